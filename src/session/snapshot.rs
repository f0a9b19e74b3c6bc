//! Copies of the live board for the window, taken without holding anyone up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::Session;
use crate::board::Board;

#[derive(Default)]
pub struct Snapshot {
    pub board: Board,
    /// The session's revision when it was taken.
    pub revision: u64,
    /// Differs after each load.
    pub pattern_id: u64,
}

/// Copying the board may take at most this part of the time.
const COPYING_SHARE: u32 = 40;
const LONGEST_DELAY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Gallery {
    revision: AtomicU64,
    pub pattern_id: AtomicU64,
    /// The window found the board locked, so whoever holds it should take the next snapshot.
    wanted: AtomicBool,
    latest: Mutex<(Arc<Snapshot>, Option<Instant>)>,
}

impl Gallery {
    fn revision(&self) -> u64 {
        self.revision.load(Relaxed)
    }

    /// Precondition: the caller holds the live board's lock.
    #[inline]
    pub fn note_change(&self, board: &Board) {
        self.revision.store(self.revision() + 1, Relaxed);
        if self.wanted.load(Relaxed) {
            self.take(board);
        }
    }

    #[cold]
    fn take(&self, board: &Board) {
        self.wanted.store(false, Relaxed);
        let started = Instant::now();
        let snapshot = Arc::new(Snapshot {
            board: board.clone(),
            revision: self.revision(),
            pattern_id: self.pattern_id.load(Relaxed),
        });
        *self.latest.lock() =
            (snapshot, Some(started + (started.elapsed() * COPYING_SHARE).min(LONGEST_DELAY)));
    }
}

impl Session {
    pub fn is_current(&self, snapshot: &Snapshot) -> bool {
        snapshot.revision == self.gallery.revision()
    }

    /// The live board, or while it is busy the latest copy of it.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        let gallery = &self.gallery;
        let (latest, next_allowed) = gallery.latest.lock().clone();
        let is_too_soon = next_allowed.is_some_and(|allowed| Instant::now() < allowed);
        if self.is_current(&latest) || is_too_soon {
            return latest;
        }
        match self.live.try_lock() {
            Some(live) => gallery.take(live.board()),
            None => gallery.wanted.store(true, Relaxed),
        }
        Arc::clone(&gallery.latest.lock().0)
    }
}
