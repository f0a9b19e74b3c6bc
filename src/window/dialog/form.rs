//! What the pickers share: a title, a field, a list, a remark and two buttons.

use std::ops::ControlFlow::{self, Break, Continue};

use super::reply::Reply;
use crate::window::action::Action;
use crate::window::area::{Area, Point, Scale};
use crate::window::event::{Event, Key};
use crate::window::paint::Canvas;
use crate::window::widget::{BUTTON_GAP, BUTTON_HEIGHT, Button, Controls, Field, side_by_side};

pub struct Form {
    pub field: Field,
    /// A field under the list, with its hint. Tab or a click takes the keys there.
    pub second_field: Option<(Field, &'static str)>,
    is_in_second_field: bool,
    /// The mouse is selecting text in the field that has the keys.
    is_selecting: bool,
    /// Why the last attempt did not go through. It stands in the place of the advice.
    pub problem: Option<String>,
    /// The entry that is highlighted.
    pub highlighted: Option<usize>,
    pub controls: Controls<Input>,
    entry_count: usize,
    areas: Areas,
}

/// What the user has done to a form.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Typed,
    /// A click on an entry of the list, by its index.
    Entry(usize),
    /// An arrow key has highlighted that entry.
    Highlighted(usize),
    /// A click on an option, by its row and its place in that.
    Option(usize, usize),
    Confirm,
    Cancel,
}

/// The labels of some buttons, each with whether it is on.
pub type OptionRow = Vec<(String, bool)>;

/// What differs between forms.
pub struct Contents {
    /// At a scale of 1.
    pub size: (i32, i32),
    /// The label of the button that confirms.
    pub verb: &'static str,
    /// The label of the one that does not.
    pub cancel: &'static str,
    /// They stand under the list.
    pub options: Vec<OptionRow>,
    pub has_field: bool,
    pub has_preview: bool,
}

impl Contents {
    /// With neither options nor a preview.
    pub fn new(size: (i32, i32), verb: &'static str) -> Self {
        Self {
            size,
            verb,
            cancel: "Cancel",
            options: Vec::new(),
            has_field: true,
            has_preview: false,
        }
    }
}

pub struct Words<'a> {
    pub title: &'a str,
    /// Beside the title, such as the folder.
    pub place: &'a str,
    /// In the empty field.
    pub hint: &'a str,
    pub advice: &'a str,
}

/// Where the parts that are not buttons lie.
#[derive(Default)]
struct Areas {
    whole: Area,
    title: Area,
    field: Area,
    second_field: Area,
    preview: Area,
    remark: Area,
}

impl Form {
    pub fn new(field: Field) -> Self {
        let (controls, areas) = (Controls::new(), Areas::default());
        Self {
            field,
            second_field: None,
            is_in_second_field: false,
            is_selecting: false,
            problem: None,
            highlighted: None,
            controls,
            entry_count: 0,
            areas,
        }
    }

    pub fn preview_area(&self) -> Area {
        self.areas.preview
    }

    /// Each entry is a label and its detail.
    pub fn lay_out<'a>(
        &mut self,
        (window, scale): (Area, Scale),
        contents: Contents,
        entries: impl ExactSizeIterator<Item = (&'a str, &'a str)>,
    ) {
        let whole =
            window.inset(scale.px(8)).centred(scale.px(contents.size.0), scale.px(contents.size.1));
        let (mut rest, gap) = (whole.inset(scale.px(18)), scale.px(8));
        let title = rest.take_top(scale.px(30));
        rest.take_top(gap);
        let field = rest.take_top(if contents.has_field { scale.px(BUTTON_HEIGHT) } else { 0 });
        rest.take_top(if contents.has_field { gap } else { 0 });

        let mut last_line = rest.take_bottom(scale.px(BUTTON_HEIGHT));
        let confirm = Button::new(contents.verb, Input::Confirm)
            .primary()
            .at(last_line.take_right(scale.px(104)));
        last_line.take_right(scale.px(BUTTON_GAP));
        let cancel =
            Button::new(contents.cancel, Input::Cancel).at(last_line.take_right(scale.px(90)));
        let mut buttons = vec![confirm, cancel];
        let remark = rest.take_bottom(scale.px(46));
        rest.take_bottom(gap);
        let mut second_field = Area::default();
        if self.second_field.is_some() {
            second_field = rest.take_bottom(scale.px(BUTTON_HEIGHT));
            rest.take_bottom(gap);
        }
        for (row, options) in contents.options.iter().enumerate().rev() {
            let options = options.iter().enumerate().map(|(index, (label, is_on))| {
                Button::new(label, Input::Option(row, index)).on_if(*is_on)
            });
            buttons.extend(side_by_side(
                options.collect(),
                rest.take_bottom(scale.px(BUTTON_HEIGHT)),
                BUTTON_GAP,
                scale,
            ));
            rest.take_bottom(gap);
        }
        let preview = rest.take_right(if contents.has_preview { rest.width * 2 / 5 } else { 0 });
        rest.take_right(if contents.has_preview { gap } else { 0 });
        self.areas = Areas { whole, title, field, second_field, preview, remark };

        self.entry_count = entries.len();
        let entries = entries.enumerate().map(|(index, (label, detail))| {
            Button::entry(label, Input::Entry(index))
                .detail(detail)
                .on_if(self.highlighted == Some(index))
        });
        buttons.extend(self.controls.list_mut().lay_out(rest, scale, entries));
        self.controls.set_buttons(buttons);
    }

    /// It breaks off with a reply if it has dealt with the event by itself.
    pub fn handle(&mut self, event: Event) -> ControlFlow<Reply, Input> {
        let input = match event {
            Event::Key(Key::Enter) => Some(Input::Confirm),
            Event::Key(Key::Escape) => Some(Input::Cancel),
            Event::Key(Key::Ctrl('v')) => return Break(Reply::Do(Action::Paste)),
            Event::Key(Key::Arrow(down, 0)) | Event::Repeat(Key::Arrow(down, 0)) => {
                let index =
                    self.highlighted.map_or(0, |index| index.saturating_add_signed(down as isize));
                (index < self.entry_count).then(|| {
                    self.highlight(Some(index));
                    Input::Highlighted(index)
                })
            }
            Event::Key(Key::Tab) => {
                self.is_in_second_field ^= self.second_field.is_some();
                None
            }
            Event::Press(_, point)
                if self.areas.field.contains(point) || self.areas.second_field.contains(point) =>
            {
                (self.is_in_second_field, self.is_selecting) =
                    (self.areas.second_field.contains(point), true);
                self.focused_field().point_at(point.x, false);
                None
            }
            Event::Move(point) | Event::Release(_, point) if self.is_selecting => {
                self.is_selecting = matches!(event, Event::Move(_));
                self.focused_field().point_at(point.x, true);
                None
            }
            Event::Key(key) | Event::Repeat(key) => self.focused_field().press(key).then(|| {
                self.problem = None;
                Input::Typed
            }),
            _ => self.controls.handle(event),
        };
        input.map_or(Break(Reply::Stay), Continue)
    }

    /// As `handle`, where each entry only fills in the field. A second click on it confirms.
    /// Returns `None` when the user confirms, since only the dialog knows the reply to that.
    pub fn handle_suggesting(&mut self, event: Event, entries: &[&str]) -> Option<Reply> {
        match self.handle(event) {
            Break(reply) => return Some(reply),
            Continue(Input::Cancel) => return Some(Reply::Close(Vec::new())),
            Continue(Input::Confirm) => return None,
            Continue(Input::Entry(index)) if self.highlighted == Some(index) => return None,
            Continue(Input::Entry(index) | Input::Highlighted(index)) => {
                self.highlight(Some(index));
                self.field = Field::holding(entries[index].to_owned());
            }
            Continue(Input::Typed | Input::Option(..)) => self.highlighted = None,
        }
        Some(Reply::Stay)
    }

    pub fn selected_text(&mut self) -> Option<String> {
        Some(self.focused_field().selected_text().to_owned()).filter(|text| !text.is_empty())
    }

    fn focused_field(&mut self) -> &mut Field {
        match &mut self.second_field {
            Some((field, _)) if self.is_in_second_field => field,
            _ => &mut self.field,
        }
    }

    /// Scrolls to the entry, or with `None` to the top.
    pub fn highlight(&mut self, index: Option<usize>) {
        (self.highlighted, self.problem) = (index, None);
        self.controls.list_mut().reveal(index.unwrap_or(0));
    }

    pub fn refuse(&mut self, problem: impl ToString) -> Reply {
        self.problem = Some(problem.to_string());
        Reply::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>, words: Words) {
        let theme = canvas.theme();
        canvas.card(self.areas.whole, theme.faint);
        let mut line = self.areas.title;
        let end = canvas.text(line, words.title, canvas.title_pen(theme.text));
        line.take_left(end - line.x + canvas.px(16));
        canvas.text_showing_end(line, words.place, canvas.small_pen(theme.faint));
        if !self.areas.field.is_empty() {
            self.field.draw(canvas, self.areas.field, words.hint, !self.is_in_second_field);
        }
        if let Some((field, hint)) = &self.second_field {
            field.draw(canvas, self.areas.second_field, hint, self.is_in_second_field);
        }
        self.controls.draw(canvas, pointer);

        let (remark, color) = match &self.problem {
            Some(problem) => (problem.as_str(), theme.warm),
            None => (words.advice, theme.faint),
        };
        // A long remark runs up over the list.
        let pen = canvas.small_pen(color);
        let needed = pen.wrap(remark, self.areas.remark.width).len() as i32 * pen.line_height();
        let height =
            self.areas.remark.height.max(needed + canvas.px(4)).min(self.areas.whole.height / 2);
        let mut area = Area { y: self.areas.remark.bottom() - height, height, ..self.areas.remark };
        canvas.fill(area, theme.panel);
        canvas.paragraph(&mut area, remark, pen);
    }
}
