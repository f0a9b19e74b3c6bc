//! The window's parts put together.
//!
//! `events` gives each event to its part, `acting` says what each action does, and `editing` does so for the
//! selection and the clipboard. `dialogs` opens and closes the dialogs, `updating` catches up with the
//! session, and `drawing` gives the parts their places and draws them in order.

mod acting;
mod dialogs;
mod drawing;
mod editing;
mod events;
#[cfg(test)]
mod tests;
mod updating;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use super::action::{Action, Page, ToolKind};
use super::area::{Point, Scale};
use super::clipboard::{Clipboard, SystemClipboard};
use super::dialog::{Attempt, Dialog};
use super::job::Queue;
use super::paint::Canvas;
use super::panel::{ControlPanels, HintLine, Messages, StatusLine};
use super::recent::RecentFiles;
use super::settings::Settings;
use super::study::{Explanation, Fate, Graph, SelectionSummary};
use super::tool::{Brush, Floating, Hand, Selector, Tool};
use super::view::{BoardView, Rulers};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::session::{Document, Message, Session};

/// The size of a new window, at a scale of 1.
pub const FIRST_SIZE: (usize, usize) = (1040, 760);

/// Everything fits in this, at a scale of 1. In a smaller window the controls shrink.
const LEAST_SIZE: (usize, usize) = (720, 520);

/// All of the window but the screen that it is on.
pub struct App {
    session: Arc<Session>,
    canvas: Canvas,
    needs_drawing: bool,
    pointer: Option<Point>,
    /// Where Open and Insert start.
    open_folder: PathBuf,
    /// Where Save starts for a board that has no file, so that browsing does not lead it astray.
    save_folder: PathBuf,
    recent_files: RecentFiles,
    /// The author of the last report, which the next Report dialog offers.
    author: String,
    is_closing: bool,

    settings: Settings,
    /// Where they are remembered.
    settings_file: Option<PathBuf>,
    /// What suits the screen.
    screen_scale: Scale,
    /// From the environment. It overrules the settings until the user chooses another.
    forced_scale: Option<Scale>,

    view: BoardView,
    rulers: Rulers,
    hint_line: HintLine,
    panels: ControlPanels,
    page: Page,
    status_line: StatusLine,
    messages: Messages,
    dialog: Option<Box<dyn Dialog>>,
    attempts: Vec<Attempt>,
    /// The play has been paused for a dialog, and goes on after it.
    resumes_play: bool,

    tool: Box<dyn Tool>,
    tool_kind: ToolKind,
    ink: u8,
    floating: Option<Floating>,
    clipboard: Arc<Mutex<dyn Clipboard>>,
    /// Jobs that use the clipboard or read a pattern, and end in some actions. Reports have a queue of their
    /// own, since they can take long.
    errands: Queue<Vec<Action>>,
    reports: Queue<Vec<Action>>,
    /// Since when a request or an errand has been under way, and whether that has been mentioned.
    work: Option<(Instant, bool)>,

    explanation: Option<Explanation>,
    fate: Fate,
    selected: SelectionSummary,
    graph: Graph,
}

impl App {
    /// With the default settings, which it does not remember.
    pub fn new(session: Arc<Session>) -> Self {
        let (settings, memory) = (Settings::default(), session.control.memory());
        let view = BoardView::new(session.snapshot(), memory);
        let folder = std::env::current_dir().unwrap_or_else(|_| ".".into());
        let mut app = Self {
            session,
            canvas: Canvas::new(FIRST_SIZE, Scale::default(), settings.theme()),
            needs_drawing: true,
            pointer: None,
            open_folder: folder.clone(),
            save_folder: folder,
            recent_files: RecentFiles::default(),
            author: String::new(),
            is_closing: false,
            settings,
            settings_file: None,
            screen_scale: Scale::default(),
            forced_scale: None,
            status_line: StatusLine::new(view.board()),
            view,
            rulers: Rulers::default(),
            hint_line: HintLine::default(),
            panels: ControlPanels::new(),
            page: Page::Play,
            messages: Messages::default(),
            dialog: None,
            attempts: Vec::new(),
            resumes_play: false,
            tool: Box::new(Brush::new(1)),
            tool_kind: ToolKind::Brush,
            ink: 1,
            floating: None,
            clipboard: Arc::new(Mutex::new(SystemClipboard::default())),
            errands: Queue::new(memory),
            reports: Queue::new(memory),
            work: None,
            explanation: None,
            fate: Fate::default(),
            selected: SelectionSummary::default(),
            graph: Graph::default(),
        };
        app.lay_out();
        app
    }

    /// Takes the settings from a file, and keeps them there. One that cannot be read is left alone.
    pub(super) fn remember_settings_in(&mut self, path: PathBuf) {
        match Settings::load(&path) {
            Ok(settings) => (self.settings, self.settings_file) = (settings, Some(path)),
            Err(error) => self.messages.add(Message::Failed(format!(
                "{error}. Until that is mended, settings are not remembered."
            ))),
        }
        self.note_own_file();
        self.lay_out();
    }

    /// Puts the board's file, if it has one, first among the recent ones.
    fn note_own_file(&mut self) {
        if let Some(path) = self.document().path() {
            self.note_recent_file(path);
        }
    }

    fn note_recent_file(&mut self, path: PathBuf) {
        let result = self.recent_files.add(path, self.settings_file.as_deref());
        self.stop_remembering_if_failed(result);
    }

    fn stop_remembering_if_failed(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.messages.add(Message::Failed(format!("Settings cannot be remembered: {error}")));
            self.settings_file = None;
        }
    }

    /// Returns the size for a new window on such a screen.
    pub(super) fn suit_screen(
        &mut self,
        screen_scale: Scale,
        forced_scale: Option<Scale>,
    ) -> (usize, usize) {
        (self.screen_scale, self.forced_scale) = (screen_scale, forced_scale);
        self.lay_out();
        self.wanted_scale().size(FIRST_SIZE)
    }

    /// The size is in pixels.
    pub fn resize(&mut self, size: (usize, usize)) {
        if size != self.canvas.size() {
            self.canvas = Canvas::new(size, self.canvas.scale(), self.canvas.theme());
            self.lay_out();
        }
    }

    /// Such as `lifelab: glider.life (changed)`. The last word means that there is an unsaved drawing.
    pub fn title(&self) -> String {
        let document = self.document();
        let changed = if document.has_unsaved_drawing() { " (changed)" } else { "" };
        format!("lifelab: {}{changed}", document.title())
    }

    /// Whether the window is to close now. It says so once.
    pub(super) fn take_closing(&mut self) -> bool {
        std::mem::take(&mut self.is_closing)
    }

    /// Where the button with that label is. A dialog's button comes before one that lies under it.
    pub fn position_of(&self, label: &str) -> Option<(i32, i32)> {
        let in_dialog = self.dialog.as_ref().and_then(|dialog| dialog.position_of(label));
        let Point { x, y } = in_dialog
            .or_else(|| self.messages.controls.position_of(label))
            .or_else(|| self.panels.controls.position_of(label))?;
        Some((x, y))
    }

    /// Where the middle of a cell is.
    pub fn position_of_cell(&self, row: i64, col: i64) -> (i32, i32) {
        let Point { x, y } = self.view.area_of(Rect::cell((row, col))).centre();
        (x, y)
    }

    /// For quick work on the window's own thread, which Ctrl-C at the prompt must not stop.
    fn control(&self) -> Control {
        Control::with_memory(Some(self.session.control.memory()))
    }

    fn document(&self) -> &Document {
        &self.view.snapshot().past.document
    }

    fn wanted_scale(&self) -> Scale {
        self.forced_scale.or(self.settings.scale).unwrap_or(self.screen_scale)
    }

    fn take_tool(&mut self, kind: ToolKind) {
        self.tool_kind = kind;
        self.tool = match kind {
            ToolKind::Brush => Box::new(Brush::new(self.ink)),
            ToolKind::Selector => Box::new(Selector::new(self.control())),
            ToolKind::Hand => Box::new(Hand),
        };
    }
}
