//! The dialog that offers the drawings which earlier runs left unsaved.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use super::form::{Contents, Form, Input, Words};
use super::interface::Dialog;
use super::preview::Preview;
use super::reply::Reply;
use crate::base::english;
use crate::rule::Rule;
use crate::session::{Claim, LostDrawing, Request, Source};
use crate::window::area::{Area, Point, Scale};
use crate::window::event::Event;
use crate::window::paint::Canvas;
use crate::window::widget::Field;

const NONE_CHOSEN: &str = "Choose a drawing first.";

const DISCARDS: [(Discard, &str); 2] = [(Discard::One, "Discard"), (Discard::All, "Discard all")];

#[derive(Clone, Copy)]
enum Discard {
    One,
    All,
}

pub struct RecoveryPicker {
    form: Form,
    /// There is at least one while the dialog is open.
    drawings: Vec<LostDrawing>,
    preview: Preview,
    /// The last thing done was a click on "Discard all", which the main button confirms.
    is_asking: bool,
    /// The budget in bytes.
    memory: u64,
}

impl RecoveryPicker {
    /// `None` if there is nothing to offer.
    pub fn new(drawings: Vec<LostDrawing>, memory: u64) -> Option<Self> {
        if drawings.is_empty() {
            return None;
        }
        let (form, preview) = (Form::new(Field::default()), Preview::default());
        let mut picker = Self { form, drawings, preview, is_asking: false, memory };
        picker.highlight(Some(0));
        Some(picker)
    }

    fn source(&self) -> Option<Source> {
        self.form.highlighted.map(|index| Source::Recovered(self.drawings[index].path.clone()))
    }

    fn highlight(&mut self, index: Option<usize>) {
        self.form.highlight(index);
        self.preview.show(self.source(), Rule::LIFE, self.memory);
    }

    fn discard(&mut self, which: Discard) -> Reply {
        match (which, self.form.highlighted) {
            (Discard::One, Some(index)) => self.remove(index, 1),
            (Discard::One, None) => self.form.refuse(NONE_CHOSEN),
            (Discard::All, _) => {
                self.is_asking = true;
                self.form.refuse(format!("Remove all {} drawings for good?", self.drawings.len()))
            }
        }
    }

    /// Removes that many drawings from the index on, and closes the dialog after the last.
    fn remove(&mut self, index: usize, count: usize) -> Reply {
        for _ in 0..count {
            if let Err(error) = Claim::on(&self.drawings[index].path).and_then(Claim::remove) {
                self.highlight(Some(index));
                return self.form.refuse(error);
            }
            self.drawings.remove(index);
        }
        // With none chosen, the second half of a double click cannot remove another.
        self.highlight(None);
        if self.drawings.is_empty() { Reply::Close(Vec::new()) } else { Reply::Stay }
    }
}

fn ago(age: Duration) -> String {
    let seconds = age.as_secs();
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => format!("{} ago", english::counted(seconds / length, unit)),
        None => "just now".to_owned(),
    }
}

impl Dialog for RecoveryPicker {
    fn lay_out(&mut self, window: Area, scale: Scale) {
        let labels = DISCARDS.into_iter().take(self.drawings.len());
        let contents = Contents {
            has_field: false,
            has_preview: true,
            cancel: "Not now",
            options: vec![labels.map(|(_, label)| (label.to_owned(), false)).collect()],
            ..Contents::new((620, 460), if self.is_asking { "Remove all" } else { "Restore" })
        };
        let ages = Vec::from_iter(self.drawings.iter().map(|drawing| ago(drawing.age)));
        let names =
            self.drawings.iter().map(|drawing| drawing.name.as_deref().unwrap_or("untitled"));
        self.form.lay_out((window, scale), contents, names.zip(ages.iter().map(String::as_str)));
    }

    fn handle(&mut self, event: Event) -> Reply {
        let input = match self.form.handle(event) {
            Continue(input) => input,
            Break(reply) => return reply,
        };
        let was_asking = std::mem::take(&mut self.is_asking);
        match (input, self.source()) {
            (Input::Entry(index) | Input::Highlighted(index), _) => self.highlight(Some(index)),
            (Input::Option(_, index), _) => return self.discard(DISCARDS[index].0),
            (Input::Confirm, _) if was_asking => return self.remove(0, self.drawings.len()),
            (Input::Confirm, Some(source)) => {
                return Reply::Attempt(Request::Load(source), Vec::new());
            }
            (Input::Confirm, None) => return self.form.refuse(NONE_CHOSEN),
            (Input::Cancel, _) => return Reply::Close(Vec::new()),
            (Input::Typed, _) => {}
        }
        Reply::Stay
    }

    fn update(&mut self) -> Option<Reply> {
        self.preview.update().then_some(Reply::Stay)
    }

    fn form(&mut self) -> Option<&mut Form> {
        Some(&mut self.form)
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let title =
            if self.drawings.len() == 1 { "An unsaved drawing" } else { "Unsaved drawings" };
        let advice = "lifelab keeps a drawing until you save or discard it. Open leads back here.";
        self.form.draw(canvas, pointer, Words { title, place: "", hint: "", advice });
        self.preview.draw(canvas, self.form.preview_area());
    }

    fn position_of(&self, label: &str) -> Option<Point> {
        self.form.controls.position_of(label)
    }
}
