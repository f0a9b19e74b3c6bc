//! What the app needs of a dialog.

use std::sync::mpsc::Receiver;

use super::form::Form;
use super::reply::Reply;
use crate::base::error::Result;
use crate::window::action::Action;
use crate::window::area::{Area, Point, Scale};
use crate::window::event::{Event, Key};
use crate::window::paint::Canvas;

pub trait Dialog {
    /// Finds its place in the window. This is called after every event, so its buttons are up to date.
    fn lay_out(&mut self, window: Area, scale: Scale);

    /// It sees every event before the rest of the window does.
    fn handle(&mut self, event: Event) -> Reply;

    /// Types the text's first line into the field.
    fn paste(&mut self, text: &str) {
        const LONGEST: usize = 1000;
        for typed in text.trim().chars().take_while(|c| !c.is_control()).take(LONGEST) {
            self.handle(Event::Key(Key::Char(typed)));
        }
    }

    /// If closing would lose what has been typed, it shows a warning and returns true.
    fn objects_to_closing(&mut self) -> bool {
        false
    }

    /// Looks after its jobs. `None` if nothing has changed.
    fn update(&mut self) -> Option<Reply> {
        None
    }

    /// The app copies the selected text from it, and shows in it why a [`Reply::Attempt`] has failed.
    fn form(&mut self) -> Option<&mut Form> {
        None
    }

    /// The rest of the window has been drawn and dimmed already.
    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>);

    /// The middle of its button with that label.
    fn position_of(&self, label: &str) -> Option<Point>;
}

/// A dialog that is out of sight while its request is carried out. It comes back if that fails.
pub struct Attempt {
    pub dialog: Box<dyn Dialog>,
    pub result: Receiver<Result<()>>,
    pub on_success: Vec<Action>,
}
