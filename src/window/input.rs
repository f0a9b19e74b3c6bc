//! What the mouse and the keys mean.

use super::App;
use super::camera;
use super::event::{Area, Button, Event, Key, Point};
use super::layout::{Action, Layout, List};
use super::picker::Purpose;
use crate::geometry::Cell;
use crate::session::{Message, Request, Speed};

/// What the keys do, as `?` lists it.
pub const KEYS: [(&str, &str); 15] = [
    ("Space", "Go or stop"),
    ("N", "Step one generation"),
    ("R", "Reset to the start"),
    ("1 to 5", "Speed, from Slow to Max"),
    ("Click, drag", "Toggle a cell, paint"),
    ("Ctrl-Z, Ctrl-Y", "Undo, redo"),
    ("Wheel, + and −", "Zoom"),
    ("Right-drag, arrows", "Pan"),
    ("F", "Fit the board in the window"),
    ("L", "Follow the pattern"),
    ("Ctrl-O, Ctrl-S", "Open, save"),
    ("Ctrl + and Ctrl −", "Larger or smaller controls"),
    ("Ctrl-W", "Close the window"),
    ("?", "This list"),
    ("Esc", "Close a list or a message"),
];

/// Cells cannot be edited when a pixel is more than 2^this of them wide.
const COARSEST_EDIT: u32 = 4;

/// What a button that is held down has hold of.
#[derive(PartialEq)]
pub enum Grip {
    /// It acts if the button is released over it.
    Widget(Action),
    /// With the cell painted last.
    Brush(Cell),
    Board(Point),
    ScrollBar,
}

impl App {
    pub fn handle(&mut self, event: Event) {
        self.is_stale = true;
        match event {
            Event::Move(point) => self.drag(point),
            Event::Leave => self.pointer = None,
            Event::Press(button, point) => self.press(button, point),
            Event::Release(_, point) => {
                self.drag(point);
                if let Some(Grip::Widget(action)) = self.grip.take()
                    && self.layout().widget_at(point).is_some_and(|widget| widget.action == action)
                {
                    self.act(action);
                }
            }
            Event::Wheel(notches, point) => {
                let layout = self.layout();
                if self.picker.is_none() && layout.view.contains(point) {
                    self.zoom(notches, point);
                } else {
                    self.scroll(&layout, |list| list.scrolled(notches));
                }
            }
            Event::Key(key) if self.picker.is_some() => self.type_in_picker(key),
            Event::Key(Key::Char('?') | Key::Escape | Key::Enter) if self.shows_keys => {
                self.shows_keys = false
            }
            Event::Key(key) => self.key(key),
            Event::Expose => {}
        }
    }

    /// The cell at a point, if one is there to be seen.
    pub(super) fn cell_under(&self, point: Point, view: Area) -> Option<Cell> {
        let is_clear = view.contains(point) && self.picker.is_none() && !self.shows_keys;
        Some(self.camera.cell_at(point, view))
            .filter(|&cell| is_clear && self.snapshot.board.check_writable(cell).is_ok())
    }

    fn press(&mut self, button: Button, point: Point) {
        self.pointer = Some(point);
        if std::mem::take(&mut self.shows_keys) {
            return;
        }
        let layout = self.layout();
        let list = layout.dialog.as_ref().map_or(&layout.examples, |dialog| &dialog.entries);
        self.grip = if button == Button::Right {
            (layout.view.contains(point) && self.picker.is_none()).then_some(Grip::Board(point))
        } else if let Some(widget) = layout.widget_at(point) {
            Some(Grip::Widget(widget.action.clone()))
        } else if list.area.contains(point) && point.x > list.area.right() - self.px(16) {
            self.scroll(&layout, |list| list.dragged_to(point.y));
            Some(Grip::ScrollBar)
        } else {
            self.cell_under(point, layout.view).and_then(|cell| self.start_stroke(cell))
        };
    }

    fn start_stroke(&mut self, cell: Cell) -> Option<Grip> {
        if self.camera.scale > COARSEST_EDIT {
            self.say(Message::Notice("Zoom in to edit cells.".to_owned()));
            return None;
        }
        // A view that chased the new cells would slide away under the pointer.
        self.is_following = false;
        self.session.request(Request::Toggle(cell));
        Some(Grip::Brush(cell))
    }

    fn drag(&mut self, point: Point) {
        self.pointer = Some(point);
        match self.grip {
            Some(Grip::Board(from)) if from != point => {
                self.pan(from.y - point.y, from.x - point.x);
                self.grip = Some(Grip::Board(point));
            }
            Some(Grip::Brush(from)) => {
                let view = self.layout().view;
                let inside = Point {
                    x: point.x.min(view.right() - 1).max(view.x),
                    y: point.y.min(view.bottom() - 1).max(view.y),
                };
                let to = self.camera.cell_at(inside, view);
                // The view may have been moved far away in mid-stroke.
                if to != from && to.0.abs_diff(from.0).max(to.1.abs_diff(from.1)) < 1 << 17 {
                    self.session.request(Request::Paint(camera::line(from, to)));
                }
                self.grip = Some(Grip::Brush(to));
            }
            Some(Grip::ScrollBar) => self.scroll(&self.layout(), |list| list.dragged_to(point.y)),
            _ => {}
        }
    }

    /// Scrolls the picker's list if it is up, and otherwise the examples.
    fn scroll(&mut self, layout: &Layout, first: impl Fn(&List) -> usize) {
        match (&mut self.picker, &layout.dialog) {
            (Some(picker), Some(dialog)) => picker.first_entry = first(&dialog.entries),
            _ => self.first_example = first(&layout.examples),
        }
    }

    fn key(&mut self, key: Key) {
        let action = match key {
            Key::Char(' ') => Action::GoOrStop,
            Key::Char('n' | 'N') => Action::Ask(Request::Step),
            Key::Char('r' | 'R') => Action::Ask(Request::Reset),
            Key::Char('f' | 'F') => Action::Fit,
            Key::Char('l' | 'L') => Action::Follow,
            Key::Char('+' | '=') => Action::Zoom(1),
            Key::Char('-') => Action::Zoom(-1),
            Key::Char('?') => Action::ShowKeys,
            Key::Char(digit @ '1'..='5') => {
                Action::SetSpeed(Speed::NAMED[digit as usize - '1' as usize].1)
            }
            Key::Ctrl('z') => Action::Ask(Request::Undo),
            Key::Ctrl('y' | 'Z') => Action::Ask(Request::Redo),
            Key::Ctrl('o') => Action::Pick(Purpose::Open),
            Key::Ctrl('s') => Action::Pick(Purpose::Save),
            Key::Ctrl('+') => return self.rescale(0.25),
            Key::Ctrl('-') => return self.rescale(-0.25),
            Key::Arrow(down, right) => return self.pan(down * self.px(60), right * self.px(60)),
            Key::Escape => return self.toasts.clear(),
            _ => return,
        };
        self.shows_keys = false;
        self.act(action);
    }

    fn type_in_picker(&mut self, key: Key) {
        let shown = self.layout().dialog.map_or(1, |dialog| dialog.entries.shown);
        let Some(picker) = &mut self.picker else { return };
        match key {
            Key::Char(c) => picker.edit_name(|name| name.push(c)),
            Key::Backspace => picker.edit_name(|name| {
                name.truncate(name.char_indices().last().map_or(0, |(at, _)| at))
            }),
            Key::Ctrl('u' | 'a') => picker.edit_name(String::clear),
            Key::Arrow(down, 0) => picker.move_selection(down, shown),
            Key::Enter => self.act(Action::Confirm),
            Key::Escape => self.act(Action::Cancel),
            _ => {}
        }
    }
}
