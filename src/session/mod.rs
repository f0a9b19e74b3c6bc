//! The live board, shared between the script's thread, the player's and the window's.
//!
//! Whoever changes the board holds its lock for the whole change, however long. The window never
//! waits for that lock: it draws a [`Snapshot`], and asks for changes with a [`Request`], which the
//! player's thread carries out.

mod activity;
mod board_with_past;
mod clip;
mod document;
mod editor;
mod for_rust;
mod live;
mod look_back;
mod mail;
mod pace;
mod past;
mod placing;
mod player;
mod recovery;
mod request;
pub mod saving;
mod state_folder;
#[cfg(test)]
mod tests;
mod timeline;
mod undo;
mod viewer;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub use self::board_with_past::{BoardWithPast, RuleAndGrid};
pub use self::clip::{Clip, Shift, Turn};
pub use self::document::{Document, Version};
pub use self::editor::fresh_seed;
pub use self::live::{Losses, Snapshot};
pub use self::look_back::{Analysis, analyze_all};
pub use self::mail::{Mail, Message};
pub use self::pace::Speed;
pub use self::past::{Past, Stage};
pub use self::placing::on_topology;
pub use self::recovery::{Claim, LostDrawing, Recovery};
pub use self::request::{Request, Source};
pub use self::state_folder::state_folder;
pub use self::viewer::{Viewer, ViewerCall};

use self::activity::Activity;
use self::live::LiveBoard;
use self::pace::Pace;
use self::player::Player;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::board::{Board, Notices};
use crate::topology::Space;

pub struct Session {
    live: Arc<LiveBoard>,
    player: Player,
    activity: Activity,
    /// For the script's work.
    pub control: Control,
    pub viewer: Viewer,
}

/// What a script calls.
impl Session {
    /// `memory` is the budget in bytes; `None` is half of what is available.
    pub fn new(memory: Option<u64>, viewer: Viewer) -> Self {
        let live = Arc::<LiveBoard>::default();
        Self {
            player: Player::new(Arc::clone(&live), memory),
            live,
            activity: Activity::default(),
            control: Control::with_memory(memory),
            viewer,
        }
    }

    /// For a quick look. Long work belongs on a clone, so that the window can go on.
    #[inline]
    pub fn read<T>(&self, look: impl FnOnce(&BoardWithPast) -> T) -> T {
        self.live.read(look)
    }

    /// A script's change to the live board, which pauses the play.
    #[inline]
    pub fn change<T>(&self, change: impl FnOnce(&mut BoardWithPast) -> T) -> T {
        self.player.stop();
        self.live.change_by_script(|live| {
            let status = live.past().document.drawing_status();
            let result = change(live);
            let document = &live.past().document;
            if document.has_replaced(status) {
                self.player.mail().note_new_board();
            }
            // Only the window has an Undo.
            if let Some(loss) = document.loss_since(status).filter(|_| self.viewer.is_open()) {
                self.player.mail().add(Message::Notice(loss.to_owned()));
            }
            result
        })
    }

    /// Advances the live board for a script, with progress. The window sees it move.
    #[inline]
    pub fn step_live(&self, live: &mut BoardWithPast, generations: u64) -> Result<()> {
        let (board, past) = live.play_on(&self.control);
        self.advance(board, generations, Some(past))
    }

    /// Advances any other board for a script, with progress.
    #[inline]
    pub fn step(&self, board: &mut Board, generations: u64) -> Result<()> {
        self.advance(board, generations, None)
    }

    /// Only the live board comes with its past.
    #[inline]
    fn advance(&self, board: &mut Board, generations: u64, past: Option<&Past>) -> Result<()> {
        // A step that fits in one time slice is over before anyone could see it or stop it.
        let mut task = None;
        let result = board.advance_watched(generations, &self.control, |board, done| {
            task.get_or_insert_with(|| self.control.task(generations, "generations")).advance(done);
            if let Some(past) = past {
                self.activity.begin_long_step();
                self.live.note_progress(board, past);
            }
        });
        if past.is_some() && task.is_some() {
            self.activity.end_long_step();
            // A Stop that came in the last moment belongs to this step, and not to the next statement.
            return result.and_then(|()| self.control.check());
        }
        result
    }

    /// Advances the live board by as many generations as `plan` says: at the chosen speed while a window
    /// is open, and otherwise at once. Returns false if the window ended it early.
    pub fn run(&self, plan: impl FnOnce(&BoardWithPast) -> Result<u64>) -> Result<bool> {
        let _run = self.activity.begin_run();
        let copy = self.change(|live| live.clone());
        let generations = plan(&copy)?;
        copy.present().check_generations(generations)?;
        drop(copy);
        self.play_for(generations)
    }

    fn play_for(&self, generations: u64) -> Result<bool> {
        let task = self.control.task(generations, "generations");
        let (mut remaining, mut pace) = (generations, Pace::new());
        while remaining > 0 && self.activity.is_running() {
            self.control.check()?;
            if !self.viewer.is_open() {
                drop(task);
                self.live.change(|live| self.step_live(live, remaining))?;
                return Ok(true);
            } else if let Some(wait) = pace.wait(self.speed()) {
                std::thread::sleep(wait.min(Duration::from_millis(5)));
                continue;
            }
            // An edit may have ended the run while this thread waited for the board.
            let done = self.live.change(|live| match self.activity.is_running() {
                true => {
                    let (board, _) = live.play_on(&self.control);
                    pace.advance(board, self.speed(), remaining, &self.control)
                }
                false => Ok(0),
            })?;
            remaining -= done;
            task.advance(done);
        }
        Ok(remaining == 0)
    }

    pub fn save(&self, path: &Path, losses: Losses, notices: &mut Notices) -> Result<()> {
        let snapshot = self.live.read(|board| self.live.snapshot_of(board.present(), board.past()));
        self.live.save(&snapshot, path, Stage::Present, losses, &self.control, notices).map(drop)
    }

    /// Has the window show what a script is told about the live board. It belongs after the change,
    /// since a new board drops the notices that are waiting.
    pub fn pass_on(&self, notices: &Notices) {
        for notice in notices {
            self.player.mail().add(Message::Notice(notice.clone()));
        }
    }

    /// Returns once the board is at rest.
    pub fn pause(&self) {
        self.player.stop();
        self.read(|_| ());
    }

    /// Waits a moment for the window's requests, so that a line typed after a click sees it.
    pub fn catch_up(&self) {
        self.player.wait_for_requests(Duration::from_secs(1));
    }

    /// Ctrl-C: interrupts the script, and any request of the window's that it may be waiting for.
    pub fn interrupt(&self) {
        self.control.interrupt();
        self.player.interrupt_request();
    }
}

/// What the window calls. All of these return at once.
impl Session {
    /// The Go button.
    pub fn play(&self) {
        self.play_until(u64::MAX);
    }

    pub fn play_until(&self, generation: u64) {
        self.player.play_until(generation);
    }

    pub fn stop_playing(&self) {
        self.player.stop();
    }

    /// Whether the Go button has set the board going. A script's `run` is no play.
    pub fn is_playing(&self) -> bool {
        self.player.is_playing()
    }

    /// The Stop button: ends the play or a script's `run`, and interrupts its long `step`.
    pub fn stop(&self) {
        self.player.stop();
        if !self.activity.end_run() {
            self.activity.interrupt_long_step(&self.control);
        }
    }

    pub fn request(&self, request: Request) {
        self.make_way_for(&request);
        self.player.queue(request, None);
    }

    /// As `request`, but the caller hears whether it has worked, and a failure is not in the mail.
    pub fn attempt(&self, request: Request) -> Receiver<Result<()>> {
        let (reply, result) = mpsc::channel();
        self.make_way_for(&request);
        self.player.queue(request, Some(reply));
        result
    }

    fn make_way_for(&self, request: &Request) {
        if request.stops_play() {
            self.player.stop();
        }
        if request.changes_board() {
            self.activity.end_run();
        }
    }

    /// Whether a request has yet to be finished.
    pub fn has_requests(&self) -> bool {
        self.player.has_requests()
    }

    pub fn interrupt_request(&self) {
        self.player.interrupt_request();
    }

    /// As much of it as lies in the board's space.
    pub fn selection(&self, space: Space) -> Option<Rect> {
        self.live.selection(space)
    }

    pub fn select(&self, area: Option<Rect>) {
        self.live.select(area);
    }

    /// Whether cells that were edited by hand would be lost if the program ended now.
    pub fn has_unsaved_drawing(&self) -> bool {
        let is_unsaved = self.live.try_read(|live| live.past().document.has_unsaved_drawing());
        is_unsaved.unwrap_or_else(|| self.snapshot().past.document.has_unsaved_drawing())
    }

    /// What has come of the requests and the play since the last call.
    pub fn take_mail(&self) -> Mail {
        let mut mail = std::mem::take(&mut *self.player.mail());
        if let Some(error) = self.recovery().take_problem() {
            mail.add(Message::Failed(format!(
                "Your drawing is not safe until you save it: {error}"
            )));
        }
        mail
    }

    pub fn recovery(&self) -> &Recovery {
        &self.live.recovery
    }

    /// The live board, or while it is busy the latest copy of it.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.live.snapshot(|| self.player.take_snapshot())
    }

    pub fn is_current(&self, snapshot: &Snapshot) -> bool {
        self.live.is_current(snapshot)
    }

    pub fn speed(&self) -> Speed {
        self.player.speed()
    }

    pub fn set_speed(&self, speed: Speed) {
        self.player.set_speed(speed);
    }

    /// Whether a script is in the middle of a long step, from which the window should take little time.
    pub fn is_computing(&self) -> bool {
        self.activity.is_in_long_step()
    }

    /// Whether the board is moving, by the Go button or by a script.
    pub fn is_moving(&self) -> bool {
        self.is_playing() || self.activity.is_running() || self.is_computing()
    }
}
