//! The window's parts put together: which of them gets an event, what each action does, and the order
//! in which they are drawn.

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use super::action::Action;
use super::area::{Point, Scale};
use super::dialog::{Dialog, FilePicker, KeyList, Reply};
use super::event::Event;
use super::paint::Canvas;
use super::panel::{Choices, ControlPanels, Messages, StatusLine};
use super::shortcuts;
use super::tool::{Brush, Tool};
use super::view::BoardView;
use crate::geometry::Rect;
use crate::session::Session;

/// The size of a new window, at a scale of 1.
pub const FIRST_SIZE: (usize, usize) = (1040, 760);

/// How far an arrow key moves the view, in pixels at a scale of 1.
const PAN_STEP: i32 = 60;

pub struct App {
    session: Arc<Session>,
    canvas: Canvas,
    needs_drawing: bool,
    pointer: Option<Point>,
    /// Where the next file picker starts.
    folder: PathBuf,

    view: BoardView,
    tool: Box<dyn Tool>,
    panels: ControlPanels,
    status_line: StatusLine,
    messages: Messages,
    dialog: Option<Box<dyn Dialog>>,
}

impl App {
    pub fn new(session: Arc<Session>, size: (usize, usize), scale: Scale) -> Self {
        let view = BoardView::new(session.snapshot());
        let mut app = Self {
            session,
            canvas: Canvas::new(size, scale),
            needs_drawing: true,
            pointer: None,
            folder: std::env::current_dir().unwrap_or_else(|_| ".".into()),
            status_line: StatusLine::new(view.board()),
            view,
            tool: Box::new(Brush::default()),
            panels: ControlPanels::new(),
            messages: Messages::default(),
            dialog: None,
        };
        app.lay_out();
        app
    }

    pub fn resize(&mut self, size: (usize, usize)) {
        if size != self.canvas.size() {
            self.canvas = Canvas::new(size, self.canvas.scale());
            self.lay_out();
        }
    }

    /// Catches up with the session. Returns whether there is anything new to draw.
    pub fn update(&mut self) -> bool {
        let snapshot = self.session.snapshot();
        if !Arc::ptr_eq(&snapshot, self.view.snapshot()) {
            self.status_line.recount(&snapshot.board);
            self.view.show(snapshot);
            self.needs_drawing = true;
        }
        if !self.panels.shows(self.choices()) {
            self.lay_out();
        }
        for message in self.session.take_messages() {
            self.messages.add(message);
            self.needs_drawing = true;
        }
        if self.messages.remove_expired() {
            self.needs_drawing = true;
        }
        self.needs_drawing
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

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Move(point) | Event::Press(_, point) | Event::Release(_, point) => {
                self.pointer = Some(point);
            }
            Event::Leave => self.pointer = None,
            _ => {}
        }
        let reply = self.dialog.as_mut().map_or(Reply::PassOn, |dialog| dialog.handle(event));
        let actions = match reply {
            Reply::Stay => Vec::new(),
            Reply::PassOn => Vec::from_iter(self.handle_outside_dialog(event)),
            Reply::Close(actions) => {
                self.dialog = None;
                actions
            }
        };
        for action in actions {
            self.carry_out(action);
        }
        self.lay_out();
    }

    /// The frame, row by row, as `0xRRGGBB`. Its cost goes with its pixels, not with the board's cells.
    pub fn draw(&mut self) -> &[u32] {
        let pointer = if self.dialog.is_none() { self.pointer } else { None };
        let hovered_cell = pointer.and_then(|point| self.view.cell_at(point));
        let is_dragging = self.view.is_dragging() || self.tool.is_dragging();

        let canvas = &mut self.canvas;
        canvas.clipped(self.view.area(), |canvas| {
            self.view.draw(canvas);
            self.tool.draw(canvas, &self.view, hovered_cell);
        });
        self.status_line.draw(canvas, &self.view, hovered_cell);
        self.panels.draw(canvas, if is_dragging { None } else { pointer });
        self.messages.draw(canvas, self.view.area());
        if let Some(dialog) = &self.dialog {
            canvas.dim();
            dialog.draw(canvas, self.pointer);
        }
        self.needs_drawing = false;
        self.canvas.pixels()
    }

    /// Where the button with that label is. A dialog's button comes before one that lies under it.
    pub fn position_of(&self, label: &str) -> Option<(i32, i32)> {
        let in_dialog = self.dialog.as_ref().and_then(|dialog| dialog.position_of(label));
        let Point { x, y } = in_dialog.or_else(|| self.panels.position_of(label))?;
        Some((x, y))
    }

    /// Where the middle of a cell is.
    pub fn position_of_cell(&self, row: i64, col: i64) -> (i32, i32) {
        let Point { x, y } = self.view.area_of(Rect::cell((row, col))).centre();
        (x, y)
    }

    fn handle_outside_dialog(&mut self, event: Event) -> Option<Action> {
        match event {
            Event::Key(key) => shortcuts::action_for(key),
            Event::Wheel(_, point) if self.view.area().contains(point) => {
                self.view.handle(event);
                None
            }
            Event::Wheel(..) => self.panels.handle(event),
            // A drag goes on outside the part in which it began, so every part hears of the mouse.
            _ => {
                self.view.handle(event);
                let from_tool = self.tool.handle(event, &mut self.view);
                let from_panels = self.panels.handle(event);
                from_tool.or(from_panels)
            }
        }
    }

    fn carry_out(&mut self, action: Action) {
        match action {
            // A Stop that comes just after a run has ended must not start the play.
            Action::GoOrStop if self.session.is_moving() || self.panels.shows_stop() => {
                self.session.stop()
            }
            Action::GoOrStop => self.session.play(),
            Action::SetSpeed(speed) => self.session.set_speed(speed),
            Action::Command(request) => {
                self.messages.clear();
                self.session.request(request);
            }
            Action::Edit(request) => self.session.request(request),

            Action::Fit => self.view.fit(),
            Action::ToggleFollow => self.view.set_following(!self.view.is_following()),
            Action::Zoom(direction) => self.view.zoom(direction, self.view.area().centre()),
            Action::Pan(down, right) => {
                let step = self.canvas.px(PAN_STEP);
                self.view.pan(down * step, right * step);
            }
            Action::Rescale(steps) => {
                self.canvas = Canvas::new(self.canvas.size(), self.canvas.scale().stepped(steps));
            }

            Action::ShowOpen => self.show(FilePicker::for_opening(&self.folder)),
            Action::ShowSave => self.show(FilePicker::for_saving(self.view.board(), &self.folder)),
            Action::ShowKeys => self.show(KeyList::default()),
            Action::RememberFolder(folder) => self.folder = folder,

            Action::Say(message) => self.messages.add(message),
            Action::ClearMessages => self.messages.clear(),
        }
    }

    fn show(&mut self, dialog: impl Dialog + 'static) {
        // A key can open a dialog in mid-drag, and the mouse button's release then goes to the dialog.
        self.view.end_drag();
        self.tool.end_drag();
        self.panels.end_drag();
        self.dialog = Some(Box::new(dialog));
    }

    /// Gives each part its place, and brings the buttons up to date. The view gets what is left over.
    fn lay_out(&mut self) {
        let (window, scale) = (self.canvas.area(), self.canvas.scale());
        let mut rest = window;
        self.status_line.lay_out(&mut rest, scale);
        self.panels.lay_out(&mut rest, scale, self.choices());
        self.view.lay_out(rest);
        if let Some(dialog) = &mut self.dialog {
            dialog.lay_out(window, scale);
        }
        self.needs_drawing = true;
    }

    fn choices(&self) -> Choices {
        let space = self.view.board().space();
        Choices {
            is_moving: self.session.is_moving(),
            is_following: self.view.is_following(),
            speed: self.session.speed(),
            topology: space.tube().is_none().then(|| space.topology()),
        }
    }
}
