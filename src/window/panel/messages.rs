//! Messages that lie over the bottom of the board for some seconds.

use std::time::{Duration, Instant};

use crate::session::Message;
use crate::window::area::Area;
use crate::window::paint::Canvas;

const MOST_MESSAGES: usize = 3;
const MOST_LINES: usize = 6;

#[derive(Default)]
pub struct Messages {
    /// The oldest is first. Each has the time at which it goes.
    shown: Vec<(Message, Instant)>,
}

impl Messages {
    /// A message that is on view already moves to the end, and stays for its full time again.
    pub fn add(&mut self, message: Message) {
        let seconds = if matches!(message, Message::Done(_)) { 4 } else { 10 };
        self.shown.retain(|(other, _)| *other != message);
        self.shown.push((message, Instant::now() + Duration::from_secs(seconds)));
        if self.shown.len() > MOST_MESSAGES {
            self.shown.remove(0);
        }
    }

    pub fn clear(&mut self) {
        self.shown.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// Removes those whose time is up, and returns whether there were any.
    pub fn remove_expired(&mut self) -> bool {
        let count = self.shown.len();
        self.shown.retain(|(_, end)| Instant::now() < *end);
        self.shown.len() < count
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Message> {
        self.shown.iter().rev().map(|(message, _)| message)
    }

    /// Stacks them upwards from the bottom of the area.
    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        let mut room = area.inset(canvas.px(14));
        let theme = canvas.theme();
        let padding = canvas.px(10);
        let line_height = canvas.px(21);
        for message in self.newest_first() {
            let (text, color) = match message {
                Message::Done(text) => (text, theme.accent),
                Message::Notice(text) => (text, theme.warm),
                Message::Failed(text) => (text, theme.danger),
            };
            let pen = canvas.pen(color);
            let mut lines = pen.wrap(text, room.width - 2 * padding);
            lines.truncate(MOST_LINES);
            let width = lines.iter().map(|line| pen.width(line)).max().unwrap_or(0) + 2 * padding;
            let height = lines.len() as i32 * line_height + 2 * padding;
            let card = room.take_bottom(height).centred(width, height);
            canvas.card(card, color);
            let mut inside = card.inset(padding);
            for line in lines {
                canvas.text_showing_end(inside.take_top(line_height), &line, pen);
            }
            room.take_bottom(canvas.px(6));
        }
    }
}
