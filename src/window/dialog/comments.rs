//! The dialog for reading and editing the pattern's name, author and comments, one line at a time.

use std::ops::ControlFlow::{Break, Continue};

use super::form::{Contents, Form, Input, Words};
use super::interface::Dialog;
use super::reply::Reply;
use crate::board::Caption;
use crate::session::Request;
use crate::window::area::{Area, Point, Scale};
use crate::window::event::{Event, Key};
use crate::window::paint::Canvas;
use crate::window::widget::Field;

/// What the first lines are.
const HEADS: [&str; 2] = ["Name", "Author"];

const ADVICE: &str =
    "Click a line to edit it. Enter adds a line, and Backspace removes an empty one.";

/// A line that is longer than this may not fit in the list, so it is shown in full below.
const LONGEST_IN_LIST: usize = 80;

pub struct CommentEditor {
    form: Form,
    /// The name, the author, and at least one line of comments.
    lines: Vec<String>,
    /// The one in the field.
    line: usize,
    original: Caption,
}

impl CommentEditor {
    pub fn new(original: Caption) -> Self {
        let heads = [&original.name, &original.author].map(|head| head.clone().unwrap_or_default());
        let mut lines = [&heads, &original.comments[..]].concat();
        lines.resize(lines.len().max(HEADS.len() + 1), String::new());
        let mut editor = Self { form: Form::new(Field::default()), lines, line: 0, original };
        editor.go_to(HEADS.len());
        editor
    }

    fn go_to(&mut self, line: usize) {
        self.line = line;
        self.form.field = Field::holding(self.lines[line].clone());
        self.form.highlight(Some(line));
    }

    fn keep_field(&mut self) {
        self.lines[self.line] = self.form.field.whole_text().trim_end().to_owned();
    }

    fn add_line(&mut self) {
        if self.line >= HEADS.len() {
            self.lines.insert(self.line + 1, String::new());
        }
        self.go_to(self.line + 1);
    }

    fn caption(&self) -> Caption {
        let head = |line: usize| Some(self.lines[line].clone()).filter(|text| !text.is_empty());
        let mut comments = self.lines[HEADS.len()..].to_vec();
        if comments != self.original.comments {
            while comments.pop_if(|line| line.is_empty()).is_some() {}
        }
        Caption { name: head(0), author: head(1), comments }
    }
}

impl Dialog for CommentEditor {
    fn lay_out(&mut self, window: Area, scale: Scale) {
        let lines = self.lines.iter().enumerate();
        let entries = lines.map(|(index, line)| (&**line, HEADS.get(index).copied().unwrap_or("")));
        self.form.lay_out((window, scale), Contents::new((760, 560), "Done"), entries);
    }

    fn handle(&mut self, event: Event) -> Reply {
        let can_remove = self.line >= HEADS.len()
            && self.lines.len() > HEADS.len() + 1
            && self.lines[self.line].is_empty();
        match event {
            Event::Key(Key::Enter) => self.add_line(),
            Event::Key(Key::Escape) if self.objects_to_closing() => {}
            Event::Key(Key::Backspace) if can_remove => {
                self.lines.remove(self.line);
                self.go_to((self.line - 1).max(HEADS.len()));
            }
            _ => match self.form.handle(event) {
                Continue(Input::Entry(line) | Input::Highlighted(line)) => self.go_to(line),
                Continue(Input::Typed | Input::Option(..)) => self.keep_field(),
                Continue(Input::Confirm) => {
                    return Reply::Attempt(Request::SetCaption(self.caption()), Vec::new());
                }
                Continue(Input::Cancel) => return Reply::Close(Vec::new()),
                Break(reply) => return reply,
            },
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) {
        for (index, line) in text.trim_end().lines().enumerate() {
            if index > 0 && self.line < HEADS.len() {
                // The name and the author have one line each.
                self.form.field.press(Key::Char(' '));
            } else if index > 0 {
                self.add_line();
            }
            let letters = line.chars().map(|c| if c.is_control() { ' ' } else { c });
            letters.for_each(|typed| _ = self.form.field.press(Key::Char(typed)));
            self.keep_field();
        }
    }

    fn objects_to_closing(&mut self) -> bool {
        let is_changed = self.caption() != self.original;
        self.form.problem = is_changed
            .then(|| "Done keeps what you have typed, and Cancel gives it up.".to_owned());
        is_changed
    }

    fn form(&mut self) -> Option<&mut Form> {
        Some(&mut self.form)
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let line = &self.lines[self.line];
        let advice = if line.chars().count() > LONGEST_IN_LIST { line } else { ADVICE };
        let hint = HEADS.get(self.line).copied().unwrap_or("A line of comments");
        self.form.draw(canvas, pointer, Words { title: "Comments", place: "", hint, advice });
    }

    fn position_of(&self, label: &str) -> Option<Point> {
        self.form.controls.position_of(label)
    }
}
