//! The list of keys. The keys work while it is shown, so that one can try them.

use super::interface::{Dialog, Reply};
use crate::window::action::Action;
use crate::window::area::{Area, Point, Scale};
use crate::window::event::{Event, Key};
use crate::window::paint::Canvas;
use crate::window::paint::theme::{ACCENT, FAINT, TEXT};
use crate::window::shortcuts::{self, DESCRIPTIONS};

/// In pixels, at a scale of 1.
const LINE_HEIGHT: i32 = 27;

#[derive(Default)]
pub struct KeyList {
    area: Area,
}

impl Dialog for KeyList {
    fn lay_out(&mut self, window: Area, scale: Scale) {
        let height = 84 + LINE_HEIGHT * DESCRIPTIONS.len() as i32;
        self.area = window.centred(scale.px(450), scale.px(height));
    }

    fn handle(&mut self, event: Event) -> Reply {
        match event {
            Event::Press(..) | Event::Key(Key::Char('?') | Key::Escape | Key::Enter) => {
                Reply::Close(Vec::new())
            }
            Event::Key(key) => match shortcuts::action_for(key) {
                Some(Action::Pan(..) | Action::Rescale(_)) | None => Reply::PassOn,
                Some(action) => Reply::Close(vec![action]),
            },
            _ => Reply::PassOn,
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: Option<Point>) {
        canvas.card(self.area, FAINT);
        let mut rest = self.area.inset(canvas.px(22));
        canvas.text(rest.take_top(canvas.px(38)), "Keys and mouse", canvas.title_pen(TEXT));
        for (key, meaning) in DESCRIPTIONS {
            let mut line = rest.take_top(canvas.px(LINE_HEIGHT));
            canvas.text(line.take_left(canvas.px(170)), key, canvas.pen(ACCENT));
            canvas.text(line, meaning, canvas.pen(TEXT));
        }
    }

    fn position_of(&self, _: &str) -> Option<Point> {
        None
    }
}
