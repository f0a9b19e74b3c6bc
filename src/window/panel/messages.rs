//! Messages that lie over the bottom of the board for some seconds.

use std::time::{Duration, Instant};

use crate::session::Message;
use crate::window::area::Area;
use crate::window::paint::{Canvas, Pen};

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

    /// For when the board that they were about has gone. A failure still has to be read.
    pub fn remove_notices(&mut self) {
        self.shown.retain(|(message, _)| !matches!(message, Message::Notice(_)));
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

    /// Stacks them upwards from the bottom of the view. If that would hide over a quarter of it, they are
    /// set smaller, and begin at the bottom of `spare`, which lies under the view.
    pub fn draw(&self, canvas: &mut Canvas, view: Area, spare: Area) {
        let (theme, room) = (canvas.theme(), view.inset(canvas.px(14)));
        let mut padding = canvas.px(10);
        let mut cards = self.cards(room, canvas.pen(theme.text), padding);
        if cards.last().is_some_and(|top| room.bottom() - top.area.y > view.height / 4) {
            let room = Area::new(spare.x, view.y, spare.width, spare.bottom() - view.y);
            padding = canvas.px(4);
            cards = self.cards(room.inset(canvas.px(2)), canvas.small_pen(theme.text), padding);
        }
        for (Card { area, lines, pen }, message) in cards.into_iter().zip(self.newest_first()) {
            let color = match message {
                Message::Done(_) => theme.accent,
                Message::Notice(_) => theme.warm,
                Message::Failed(_) => theme.danger,
            };
            canvas.card(area, color);
            let mut inside = area.inset(padding);
            for line in lines {
                canvas.text_showing_end(
                    inside.take_top(pen.line_height()),
                    &line,
                    Pen { color, ..pen },
                );
            }
        }
    }

    /// The newest is first, and lowest.
    fn cards(&self, mut room: Area, pen: Pen, padding: i32) -> Vec<Card> {
        let card = |message: &Message| {
            let mut lines = pen.wrap(message.text(), room.width - 2 * padding);
            lines.truncate(MOST_LINES);
            let width = lines.iter().map(|line| pen.width(line)).max().unwrap_or(0) + 2 * padding;
            let height = lines.len() as i32 * pen.line_height() + 2 * padding;
            let area = room.take_bottom(height).centred(width, height);
            room.take_bottom(padding / 2);
            Card { area, lines, pen }
        };
        self.newest_first().map(card).collect()
    }
}

struct Card {
    area: Area,
    lines: Vec<String>,
    pen: Pen,
}
