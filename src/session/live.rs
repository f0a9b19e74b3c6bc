//! The live board behind its lock, and the copies of it that the window draws.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::board_with_past::BoardWithPast;
use super::past::{Past, Stage};
use super::recovery::Recovery;
use crate::base::control::Control;
use crate::base::english;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::board::{Board, Notices};
use crate::format::Format;
use crate::session::saving;
use crate::topology::Space;

/// Copying the board may take at most this part of the time.
const COPYING_SHARE: u32 = 40;
const LONGEST_DELAY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Snapshot {
    pub board: Board,
    /// How many changes the live board had seen when this was taken.
    revision: u64,
    pub past: Past,
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "snapshot of revision {}", self.revision)
    }
}

/// What to do if the board's own file holds something that saving over it would destroy.
#[derive(Clone, Copy, Debug)]
pub enum Losses {
    Refuse,
    /// The user has agreed to them.
    Accept,
}

impl Losses {
    /// Saves the board in the format that the path names.
    pub fn save(
        self,
        board: &Board,
        path: &Path,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        match self {
            Self::Refuse => saving::save(board, path, control, notices),
            Self::Accept => saving::save_anyway(board, path, control, notices),
        }
    }
}

/// Only the thread that holds the board's lock writes the counters.
#[derive(Default)]
pub struct LiveBoard {
    board: Mutex<BoardWithPast>,
    revision: AtomicU64,
    script_changes: AtomicU64,
    /// It has a lock of its own, so that selecting never waits for the board.
    selection: Mutex<Option<Rect>>,
    /// The window found the board locked, so whoever holds it should take the next snapshot.
    snapshot_is_wanted: AtomicBool,
    latest: Mutex<Latest>,
    pub recovery: Recovery,
}

#[derive(Clone, Default)]
struct Latest {
    snapshot: Arc<Snapshot>,
    next_allowed: Option<Instant>,
}

impl LiveBoard {
    #[inline]
    pub fn read<T>(&self, look: impl FnOnce(&BoardWithPast) -> T) -> T {
        look(&self.board.lock())
    }

    /// `None` if the board is busy.
    pub fn try_read<T>(&self, look: impl FnOnce(&BoardWithPast) -> T) -> Option<T> {
        self.board.try_lock().map(|board| look(&board))
    }

    #[inline]
    pub fn change<T>(&self, change: impl FnOnce(&mut BoardWithPast) -> T) -> T {
        let mut board = self.board.lock();
        let pattern_id = board.past().pattern_id;
        let result = change(&mut board);
        if board.past().pattern_id != pattern_id {
            self.select(None);
        }
        self.note_progress(board.present(), board.past());
        result
    }

    #[inline]
    pub fn change_by_script<T>(&self, change: impl FnOnce(&mut BoardWithPast) -> T) -> T {
        self.change(|board| {
            self.script_changes.store(self.script_changes() + 1, Relaxed);
            change(board)
        })
    }

    /// How often scripts have changed the board. Undo treats each series of these as one step.
    pub fn script_changes(&self) -> u64 {
        self.script_changes.load(Relaxed)
    }

    /// As much of it as lies in the board's space.
    pub fn selection(&self, space: Space) -> Option<Rect> {
        let area = self.selection.lock().map(|area| area.intersection(space.rect()));
        area.filter(|area| !area.is_empty())
    }

    pub fn select(&self, area: Option<Rect>) {
        *self.selection.lock() = area;
    }

    /// Saves a copy, since the board may have changed after the user was asked about it. Returns words for what it
    /// has saved.
    pub fn save(
        &self,
        Snapshot { board: present, past, .. }: &Snapshot,
        path: &Path,
        stage: Stage,
        losses: Losses,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<String> {
        let board = past.board_at_stage(stage, present, control, notices)?;
        losses.save(&board, path, control, notices)?;
        // A picture cannot be opened again.
        if Format::of_path(path).is_ok() {
            past.document.note_saved(path, board.generation(), past.drawing_at(stage, present));
            self.read(|board| self.recovery.note_save(board));
        }
        Ok(match stage {
            Stage::Start => "the start".to_owned(),
            Stage::Present if past.stages(present) == [stage] => "the board".to_owned(),
            _ => format!("generation {}", english::grouped(board.generation())),
        })
    }

    /// Lets the window see the board in the middle of a change.
    #[inline]
    pub fn note_progress(&self, board: &Board, past: &Past) {
        self.revision.store(self.revision.load(Relaxed) + 1, Relaxed);
        if self.snapshot_is_wanted.load(Relaxed) {
            self.copy(board, past);
        }
    }

    pub fn is_current(&self, snapshot: &Snapshot) -> bool {
        snapshot.revision == self.revision.load(Relaxed)
    }

    /// The newest copy that can be had without delay. If the board is free but slow to copy, it calls
    /// `copy_elsewhere`, which should have another thread call [`Self::take_snapshot`].
    pub fn snapshot(&self, copy_elsewhere: impl FnOnce()) -> Arc<Snapshot> {
        if self.needs_snapshot() {
            match self.board.try_lock() {
                Some(board) if board.present().is_quick_to_copy() => {
                    self.copy(board.present(), board.past());
                }
                Some(board) => {
                    drop(board);
                    copy_elsewhere();
                }
                None => self.snapshot_is_wanted.store(true, Relaxed),
            }
        }
        Arc::clone(&self.latest.lock().snapshot)
    }

    /// Copies the board however long that takes, unless it is busy.
    pub fn take_snapshot(&self) {
        if self.needs_snapshot()
            && let Some(board) = self.board.try_lock()
        {
            self.copy(board.present(), board.past());
        }
    }

    fn needs_snapshot(&self) -> bool {
        let latest = self.latest.lock();
        !self.is_current(&latest.snapshot)
            && latest.next_allowed.is_none_or(|allowed| Instant::now() >= allowed)
    }

    /// The caller holds the board's lock.
    pub fn snapshot_of(&self, board: &Board, past: &Past) -> Snapshot {
        Snapshot { board: board.clone(), revision: self.revision.load(Relaxed), past: past.clone() }
    }

    #[cold]
    fn copy(&self, board: &Board, past: &Past) {
        self.snapshot_is_wanted.store(false, Relaxed);
        let started = Instant::now();
        let snapshot = Arc::new(self.snapshot_of(board, past));
        let next_allowed = Some(started + (started.elapsed() * COPYING_SHARE).min(LONGEST_DELAY));
        let previous =
            std::mem::replace(&mut *self.latest.lock(), Latest { snapshot, next_allowed });
        // Freeing a large board takes time, in which the window must not wait for the lock.
        drop(previous);
    }
}
