//! What a control does and its key, shown once the pointer has rested on it.

use std::time::{Duration, Instant};

use crate::window::area::Area;
use crate::window::paint::Canvas;

const DELAY: Duration = Duration::from_millis(450);

#[derive(Default)]
pub struct Tooltip {
    /// The control under the pointer, and since when. A click takes the time away, and so the tooltip.
    hovered: Option<(Area, Option<Instant>)>,
    is_shown: bool,
}

impl Tooltip {
    pub fn hover(&mut self, control: Option<Area>) {
        if control != self.hovered.map(|(area, _)| area) {
            self.hovered = control.map(|area| (area, Some(Instant::now())));
            // Whoever is reading one tooltip after another should not wait for each.
            self.is_shown &= control.is_some();
        }
    }

    pub fn dismiss(&mut self) {
        *self = Self { hovered: self.hovered.map(|(area, _)| (area, None)), is_shown: false };
    }

    /// Returns whether it has just appeared.
    pub fn update(&mut self) -> bool {
        let is_due =
            self.hovered.and_then(|(_, since)| since).is_some_and(|since| since.elapsed() > DELAY);
        is_due && !std::mem::replace(&mut self.is_shown, true)
    }

    pub fn draw(&self, canvas: &mut Canvas, (about, key): (&str, &str)) {
        let Some((control, _)) = self.hovered.filter(|_| self.is_shown) else { return };
        let (theme, padding) = (canvas.theme(), canvas.px(9));
        let (pen, key_pen) = (canvas.small_pen(theme.text), canvas.small_pen(theme.accent));
        let (width, height) = (pen.width(about) + pen.width(key) + 3 * padding, canvas.px(28));
        let has_room_below = control.bottom() + 2 * height < canvas.area().bottom() - canvas.px(16);
        let y = if has_room_below {
            control.bottom() + canvas.px(5)
        } else {
            control.y - height - canvas.px(5)
        };
        let mut card =
            Area::new(control.x, y, width, height).kept_within(canvas.area().inset(canvas.px(4)));
        canvas.card(card, theme.faint);
        card.take_left(padding);
        canvas.text(card.take_right(pen.width(key) + padding), key, key_pen);
        canvas.text(card, about, pen);
    }
}
