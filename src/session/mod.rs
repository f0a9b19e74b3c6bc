//! The live board, shared between the script's thread, the player's and the window's.
//!
//! Whoever changes the board holds its lock for the whole change, however long. The window never
//! waits for that lock: it draws a [`Snapshot`], and asks for changes with a [`Request`], which the
//! player's thread carries out.

mod pace;
mod player;
mod request;
mod snapshot;
mod viewer;
mod workspace;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;

pub use self::pace::Speed;
pub use self::request::{Message, Request};
pub use self::snapshot::Snapshot;
pub use self::viewer::{Viewer, ViewerCall};
pub use self::workspace::Workspace;

use self::pace::Pace;
use self::player::Player;
use self::snapshot::Gallery;
use crate::board::Board;
use crate::control::Control;
use crate::error::Result;

pub struct Session {
    live: Mutex<Workspace>,
    gallery: Gallery,
    player: Player,
    speed: Mutex<Speed>,
    /// Counted by the script's thread alone.
    script_changes: AtomicU64,
    /// A script is advancing the live board.
    advancing: AtomicBool,
    /// A script's `run` is playing; the window ends it by clearing this.
    running: AtomicBool,
    /// For the script's work.
    pub control: Control,
    pub viewer: Viewer,
}

impl Session {
    /// `memory` is the budget in bytes; `None` is half of what is available.
    pub fn new(memory: Option<u64>, viewer: Viewer) -> Self {
        Self {
            live: Mutex::default(),
            gallery: Gallery::default(),
            player: Player::new(memory),
            speed: Mutex::default(),
            script_changes: AtomicU64::new(0),
            advancing: AtomicBool::new(false),
            running: AtomicBool::new(false),
            control: Control::with_memory(memory),
            viewer,
        }
    }

    /// For a quick look. Long work belongs on a clone, so that the window can go on.
    #[inline]
    pub fn read<T>(&self, look: impl FnOnce(&Workspace) -> T) -> T {
        look(&self.live.lock())
    }

    /// A script's change to the live board, which pauses the play.
    #[inline]
    pub fn change<T>(&self, change: impl FnOnce(&mut Workspace) -> T) -> T {
        self.player.stop();
        self.script_changes.store(self.script_changes.load(Relaxed) + 1, Relaxed);
        self.revise(change)
    }

    #[inline]
    fn revise<T>(&self, change: impl FnOnce(&mut Workspace) -> T) -> T {
        let mut live = self.live.lock();
        let result = change(&mut live);
        self.gallery.pattern_id.store(live.pattern_id, Relaxed);
        self.gallery.note_change(live.board());
        result
    }

    /// Advances a board for a script, with progress; if it is the live one, the window sees it move.
    #[inline]
    pub fn step(&self, board: &mut Board, generations: u64, is_live: bool) -> Result<()> {
        let mut task = None;
        let result = board.advance_watched(generations, &self.control, |board, done| {
            task.get_or_insert_with(|| self.control.task(generations, "generations")).advance(done);
            if is_live {
                self.advancing.store(true, Relaxed);
                self.gallery.note_change(board);
            }
        });
        self.advancing.store(false, Relaxed);
        result
    }

    /// Advances the live board by as many generations as `plan` says: at the chosen speed while a window
    /// is open, and otherwise at once. Returns false if the window ended it early.
    pub fn run(&self, plan: impl FnOnce(&Board) -> Result<u64>) -> Result<bool> {
        self.running.store(true, Relaxed);
        let board = self.change(|live| live.board().clone());
        let generations = plan(&board)
            .and_then(|generations| board.check_generations(generations).map(|()| generations));
        drop(board);
        let result = generations.and_then(|generations| self.play_for(generations));
        self.running.store(false, Relaxed);
        result
    }

    fn play_for(&self, generations: u64) -> Result<bool> {
        let task = self.control.task(generations, "generations");
        let (mut remaining, mut pace) = (generations, Pace::new());
        while remaining > 0 && self.running.load(Relaxed) {
            self.control.check()?;
            if !self.viewer.is_open() {
                drop(task);
                return self
                    .revise(|live| self.step(live.leave_start(), remaining, true))
                    .map(|()| true);
            } else if let Some(wait) = pace.wait(self.speed()) {
                std::thread::sleep(wait.min(Duration::from_millis(5)));
            } else {
                let done = self.revise(|live| {
                    pace.advance(live.leave_start(), self.speed(), remaining, &self.control)
                })?;
                remaining -= done;
                task.advance(done);
            }
        }
        Ok(remaining == 0)
    }

    pub fn speed(&self) -> Speed {
        *self.speed.lock()
    }

    pub fn set_speed(&self, speed: Speed) {
        *self.speed.lock() = speed;
    }

    /// Whether a script is in the middle of a long step, from which the window should take little time.
    pub fn is_computing(&self) -> bool {
        self.advancing.load(Relaxed)
    }

    /// Whether the board is moving, by the Go button or by a script.
    pub fn is_moving(&self) -> bool {
        self.player.is_playing() || self.running.load(Relaxed) || self.is_computing()
    }
}

/// A seed that differs each time.
pub fn fresh_seed() -> i64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) as i64
}
