//! The window's parts put together: which of them gets an event, and how they catch up with the session.
//!
//! `acting` says what each action does, `editing` does so for the selection and the clipboard,
//! `dialogs` opens and closes those, and `drawing` gives the parts their places and draws them in order.

mod acting;
mod dialogs;
mod drawing;
mod editing;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::action::{Action, Page, ToolKind};
use super::area::{Point, Scale};
use super::clipboard::{Clipboard, SystemClipboard};
use super::commands;
use super::dialog::{Attempt, Dialog, Reply};
use super::event::{Event, Key, MouseButton};
use super::job::Queue;
use super::paint::Canvas;
use super::panel::{Caption, ControlPanels, Messages, StatusLine};
use super::settings::Settings;
use super::study::{Explanation, Fate, Graph};
use super::tool::{Brush, Floating, Selector, Tool};
use super::view::{BoardView, Rulers};
use crate::control::Control;
use crate::geometry::Rect;
use crate::session::{Document, Message, Session};

/// The size of a new window, at a scale of 1.
pub const FIRST_SIZE: (usize, usize) = (1040, 760);

/// Everything fits in this, at a scale of 1. In a smaller window the controls shrink.
const LEAST_SIZE: (usize, usize) = (720, 520);

/// Work that takes longer than this is mentioned.
const LONG_WORK: Duration = Duration::from_millis(400);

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
    caption: Caption,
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
    /// Each errand ends in some actions. Reports have a queue of their own, since they can take long.
    errands: Queue<Vec<Action>>,
    reports: Queue<Vec<Action>>,
    /// Since when a request or an errand has been under way, and whether that has been mentioned.
    work: Option<(Instant, bool)>,

    explanation: Option<Explanation>,
    fate: Fate,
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
            is_closing: false,
            settings,
            settings_file: None,
            screen_scale: Scale::default(),
            forced_scale: None,
            status_line: StatusLine::new(view.board()),
            view,
            rulers: Rulers::default(),
            caption: Caption::default(),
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
        self.lay_out();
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

    /// `lifelab: glider.life (changed)`. It says so just when closing would ask.
    pub fn title(&self) -> String {
        let document = self.document();
        let changed = if document.has_unsaved_drawing() { " (changed)" } else { "" };
        format!("lifelab: {}{changed}", document.title())
    }

    /// Whether the window is to close now. It says so once.
    pub(super) fn take_closing(&mut self) -> bool {
        std::mem::take(&mut self.is_closing)
    }

    /// Catches up with the session and the jobs. Returns whether there is anything new to draw.
    pub fn update(&mut self) -> bool {
        // What a request has to say is there before it counts as finished.
        let is_requesting = self.session.has_requests();
        self.take_snapshot();
        let mail = self.session.take_mail();
        if mail.is_for_new_board {
            self.messages.remove_notices();
            self.needs_drawing = true;
        }
        let mut actions = Vec::from_iter(mail.messages.into_iter().map(Action::Say));
        for result in [self.errands.finished(), self.reports.finished()].into_iter().flatten() {
            actions.extend(
                result
                    .unwrap_or_else(|error| vec![Action::Say(Message::Failed(error.to_string()))]),
            );
        }
        let reply = self.dialog.as_mut().and_then(|dialog| dialog.update());
        let has_news = reply.is_some() || !actions.is_empty();
        actions.extend(reply.and_then(|reply| self.actions_after(reply)).unwrap_or_default());
        actions.into_iter().for_each(|action| self.carry_out(action));
        self.follow_up_dialogs();

        let snapshot = Arc::clone(self.view.snapshot());
        self.needs_drawing |= self.fate.update(&snapshot)
            | (self.settings.has_graph
                && self.graph.update(&snapshot, self.session.control.memory()))
            | self.messages.remove_expired()
            | self.panels.tooltip.update()
            | self.note_work(is_requesting || self.errands.is_busy() || self.reports.is_busy());
        if has_news || !self.panels.shows(&self.choices()) {
            self.lay_out();
        }
        self.needs_drawing |= self.view.update_colors(self.settings, self.session.is_moving());
        self.needs_drawing
    }

    /// Whether some job has yet to report, so that `update` should be called again soon.
    pub fn is_busy(&self) -> bool {
        self.view.is_coloring()
            || self.graph.is_busy()
            || self.errands.is_busy()
            || !self.attempts.is_empty()
    }

    /// Fits the view for a script, whose last change the window may not have seen yet.
    pub fn fit_to_present(&mut self) {
        if self.session.is_current(self.view.snapshot()) {
            self.view.fit();
            self.needs_drawing = true;
        } else {
            self.view.fit_next_snapshot();
        }
    }

    /// Gives an event to the part that it is for, and carries out what comes of it.
    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Event::Move(point) | Event::Press(_, point) | Event::Release(_, point) => {
                self.pointer = Some(point);
            }
            Event::Leave => self.pointer = None,
            _ => {}
        }
        let reply = match &mut self.dialog {
            Some(dialog) if event != Event::Key(Key::Ctrl('w')) => dialog.handle(event),
            _ => Reply::PassOn,
        };
        let actions = self.actions_after(reply);
        for action in actions.unwrap_or_else(|| Vec::from_iter(self.handle_outside_dialog(event))) {
            self.carry_out(action);
        }
        self.follow_up_dialogs();
        self.lay_out();
    }

    /// Types a key with no modifier.
    pub fn press(&mut self, key: char) {
        self.handle(Event::Key(Key::Char(key)));
    }

    /// Where the button with that label is. A dialog's button comes before one that lies under it.
    pub fn position_of(&self, label: &str) -> Option<(i32, i32)> {
        let in_dialog = self.dialog.as_ref().and_then(|dialog| dialog.position_of(label));
        let Point { x, y } = in_dialog.or_else(|| self.panels.controls.position_of(label))?;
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

    fn take_snapshot(&mut self) {
        let snapshot = self.session.snapshot();
        if !Arc::ptr_eq(&snapshot, self.view.snapshot()) {
            let rule = snapshot.board.rule();
            self.floating.take_if(|floating| floating.clip.cells().rule() != rule);
            self.status_line.recount(&snapshot.board);
            self.view.show(snapshot);
            if usize::from(self.ink) >= rule.states() {
                self.ink = 1;
                self.take_tool(self.tool_kind);
            }
            self.needs_drawing = true;
        }
        let selection = self.session.selection(self.view.board().space());
        self.needs_drawing |= std::mem::replace(&mut self.view.selection, selection) != selection;
    }

    /// Returns whether the mention of long work has come or gone.
    fn note_work(&mut self, is_working: bool) -> bool {
        let was_long = self.is_working_long();
        let since = self.work.map_or_else(Instant::now, |(since, _)| since);
        self.work = is_working.then(|| (since, since.elapsed() > LONG_WORK));
        was_long != self.is_working_long()
    }

    fn is_working_long(&self) -> bool {
        self.work.is_some_and(|(_, is_long)| is_long)
    }

    fn handle_outside_dialog(&mut self, event: Event) -> Option<Action> {
        match (event, &self.floating) {
            (Event::Key(Key::Enter), Some(floating)) => {
                Some(floating.put_down(&self.view, self.floating_point(), &self.control()))
            }
            (Event::Press(MouseButton::Left, point), Some(floating))
                if self.view.area().contains(point) =>
            {
                Some(floating.put_down(&self.view, point, &self.control()))
            }
            (Event::Key(key), _) => commands::action_for(key),
            (Event::Repeat(key), _) => commands::action_for(key).filter(commands::repeats),
            (Event::Wheel(_, point), _) if self.view.area().contains(point) => {
                self.view.handle(event);
                None
            }
            (Event::Wheel(..), _) => self.panels.handle(event),
            // A drag goes on outside the part in which it began, so every part hears of the mouse.
            _ => {
                self.view.handle(event);
                let from_tool = self.tool.handle(event, &mut self.view);
                let from_panels = self.panels.handle(event);
                from_tool.or(from_panels)
            }
        }
    }

    /// Floating cells wait in the middle of the view while the pointer is elsewhere.
    fn floating_point(&self) -> Point {
        let area = self.view.area();
        self.pointer.filter(|&point| area.contains(point)).unwrap_or(area.centre())
    }

    fn take_tool(&mut self, kind: ToolKind) {
        self.tool_kind = kind;
        self.tool = match kind {
            ToolKind::Brush => Box::new(Brush::new(self.ink)),
            ToolKind::Selector => Box::new(Selector::new(self.control())),
        };
    }
}
