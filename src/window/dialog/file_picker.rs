//! The dialog for Open and Save.

use std::path::Path;

use super::file_choice::{FileChoice, Progress, Purpose};
use super::interface::{Dialog, Reply};
use crate::board::Board;
use crate::geometry::Size;
use crate::rule::Rule;
use crate::topology::{Edges, Grid};
use crate::window::action::Action;
use crate::window::area::{Area, Point, Scale};
use crate::window::event::{Event, Key};
use crate::window::paint::Canvas;
use crate::window::paint::theme::{ACCENT, BACKDROP, CHOSEN, FAINT, TEXT, WARM};
use crate::window::widget::{BUTTON_GAP, BUTTON_HEIGHT, Button, Controls, MARGIN};

pub struct FilePicker {
    choice: FileChoice,
    controls: Controls<Click>,
    areas: Areas,
}

#[derive(Clone, Copy, PartialEq)]
enum Click {
    /// An entry of the folder, by its index.
    Entry(usize),
    Confirm,
    Cancel,
}

/// Where the parts that are not buttons lie.
#[derive(Default)]
struct Areas {
    whole: Area,
    title: Area,
    folder: Area,
    name: Area,
    remark: Area,
}

impl FilePicker {
    pub fn for_opening(folder: &Path) -> Self {
        Self::new(Purpose::Open, folder)
    }

    /// It offers `.life` where that format keeps all of the board, and otherwise `.rle`.
    pub fn for_saving(board: &Board, folder: &Path) -> Self {
        let is_plain = board.grid() == Some(Grid { size: Size::DEFAULT, edges: Edges::Flat })
            && board.rule() == Rule::LIFE;
        Self::new(Purpose::Save { extension: if is_plain { "life" } else { "rle" } }, folder)
    }

    fn new(purpose: Purpose, folder: &Path) -> Self {
        let choice = FileChoice::new(purpose, folder);
        Self { choice, controls: Controls::new(), areas: Areas::default() }
    }

    fn click(&mut self, click: Click) -> Reply {
        let progress = match click {
            Click::Entry(index) => self.choice.click(index),
            Click::Confirm => self.choice.confirm(),
            Click::Cancel => return Reply::Close(vec![self.remember_folder()]),
        };
        match progress {
            Progress::Undecided => Reply::Stay,
            Progress::EnteredFolder => {
                self.controls.list_mut().scroll_to_top();
                Reply::Stay
            }
            Progress::Decided(request) => {
                Reply::Close(vec![self.remember_folder(), Action::Command(request)])
            }
        }
    }

    fn remember_folder(&self) -> Action {
        Action::RememberFolder(self.choice.folder().to_owned())
    }

    fn edit_name(&mut self, key: Key) {
        let mut name = self.choice.name().to_owned();
        match key {
            Key::Char(typed) => name.push(typed),
            Key::Backspace => {
                name.pop();
            }
            Key::Ctrl('u' | 'a') => name.clear(),
            _ => return,
        }
        self.choice.set_name(name);
    }

    fn draw_name(&self, canvas: &mut Canvas) {
        let mut field = self.areas.name;
        canvas.rounded(field, canvas.px(5), CHOSEN);
        canvas.rounded(field.inset(1), canvas.px(4), BACKDROP);
        field.take_left(canvas.px(8));
        field.take_right(canvas.px(8));
        let end = canvas.text_showing_end(field, self.choice.name(), canvas.pen(TEXT));
        let cursor =
            Area::new(end + 1, field.y + canvas.px(6), canvas.px(1), field.height - canvas.px(12));
        canvas.fill(cursor, ACCENT);
    }
}

impl Dialog for FilePicker {
    fn lay_out(&mut self, window: Area, scale: Scale) {
        let whole = window.centred(scale.px(560), scale.px(520));
        let mut rest = whole.inset(scale.px(20));
        let title = rest.take_top(scale.px(30));
        let folder = rest.take_top(scale.px(30));
        let mut bottom_line = rest.take_bottom(scale.px(BUTTON_HEIGHT));
        let remark = rest.take_bottom(scale.px(34));
        let name = rest.take_bottom(scale.px(BUTTON_HEIGHT));
        rest.take_bottom(scale.px(MARGIN));
        self.areas = Areas { whole, title, folder, name, remark };

        let verb = match self.choice.purpose() {
            Purpose::Open => "Open",
            Purpose::Save { .. } if self.choice.asks_to_overwrite() => "Overwrite",
            Purpose::Save { .. } => "Save",
        };
        let confirm =
            Button::primary(verb, Click::Confirm).at(bottom_line.take_right(scale.px(104)));
        bottom_line.take_right(scale.px(BUTTON_GAP));
        let cancel = Button::new("Cancel", Click::Cancel).at(bottom_line.take_right(scale.px(90)));
        let entries = self.choice.labels().enumerate().map(|(index, label)| {
            Button::entry(label, Click::Entry(index)).on_if(label == self.choice.name())
        });
        let mut buttons = vec![confirm, cancel];
        buttons.extend(self.controls.list_mut().lay_out(rest, scale, entries));
        self.controls.set_buttons(buttons);
    }

    fn handle(&mut self, event: Event) -> Reply {
        match event {
            Event::Key(Key::Enter) => return self.click(Click::Confirm),
            Event::Key(Key::Escape) => return self.click(Click::Cancel),
            Event::Key(Key::Arrow(down, 0)) => {
                if let Some(index) = self.choice.move_selection(down) {
                    self.controls.list_mut().reveal(index);
                }
            }
            Event::Key(key) => self.edit_name(key),
            _ => {
                if let Some(click) = self.controls.handle(event) {
                    return self.click(click);
                }
            }
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let (title, advice) = match self.choice.purpose() {
            Purpose::Open => ("Open a pattern", "Choose a file, or type its name.".to_owned()),
            Purpose::Save { extension } => (
                "Save the board",
                format!(
                    "Type a name. It gets .{extension}, unless you end it otherwise (.rle, .png, …)."
                ),
            ),
        };
        let (remark, remark_color) = match self.choice.problem() {
            Some(problem) => (problem, WARM),
            None => (advice.as_str(), FAINT),
        };
        let folder = self.choice.folder().to_string_lossy();

        canvas.card(self.areas.whole, FAINT);
        canvas.text(self.areas.title, title, canvas.title_pen(TEXT));
        canvas.text_showing_end(self.areas.folder, &folder, canvas.pen(FAINT));
        self.controls.draw(canvas, pointer);
        self.draw_name(canvas);
        canvas.text_showing_end(self.areas.remark, remark, canvas.pen(remark_color));
    }

    fn position_of(&self, label: &str) -> Option<Point> {
        self.controls.position_of(label)
    }
}
