//! A list that may be longer than its room, and its scroll bar.

use super::button::Button;
use crate::window::area::{Area, Point, Scale};
use crate::window::paint::Canvas;

/// In pixels, at a scale of 1.
pub const ENTRY_HEIGHT: i32 = 24;

const ENTRIES_PER_NOTCH: isize = 3;

#[derive(Default)]
pub struct List {
    area: Area,
    scale: Scale,
    len: usize,
    /// The entry that was scrolled to the top. If that would leave a gap at the end, more is shown.
    scrolled_to: usize,
}

impl List {
    /// Puts the list in an area, and returns those of its entries that are in view, each in its place.
    pub fn lay_out<A>(
        &mut self,
        area: Area,
        scale: Scale,
        entries: impl ExactSizeIterator<Item = Button<A>>,
    ) -> Vec<Button<A>> {
        *self = Self { area, scale, len: entries.len(), scrolled_to: self.scrolled_to };
        let mut rest = area;
        // This strip is left for the scroll bar.
        rest.take_right(scale.px(14));
        let in_view = entries.skip(self.first_shown()).take(self.room());
        in_view.map(|entry| entry.at(rest.take_top(scale.px(ENTRY_HEIGHT)))).collect()
    }

    /// It shows nothing until it is laid out again.
    pub fn hide(&mut self) {
        (self.area, self.len) = (Area::default(), 0);
    }

    pub fn has_scroll_bar_at(&self, point: Point) -> bool {
        self.area.contains(point) && point.x > self.area.right() - self.scale.px(16)
    }

    pub fn scroll_to_top(&mut self) {
        self.scrolled_to = 0;
    }

    /// Scrolls no further than it must to bring an entry into view.
    pub fn reveal(&mut self, index: usize) {
        let least = (index + 1).saturating_sub(self.room());
        self.scrolled_to = self.scrolled_to.max(least).min(index);
    }

    pub fn turn_wheel(&mut self, notches: i32) {
        let entries = -ENTRIES_PER_NOTCH * notches as isize;
        self.scroll_to(self.first_shown().saturating_add_signed(entries));
    }

    pub fn drag_scroll_bar_to(&mut self, point: Point) {
        let down = (point.y - self.area.y).max(0) as usize;
        let middle = down * self.len / self.area.height.max(1) as usize;
        self.scroll_to(middle.saturating_sub(self.room() / 2));
    }

    pub fn draw_scroll_bar(&self, canvas: &mut Canvas) {
        if self.len <= self.room() {
            return;
        }
        let width = canvas.px(6).min(self.area.width);
        let track = Area::new(self.area.right() - width, self.area.y, width, self.area.height);
        let pixels = |entries: usize| (entries * track.height as usize / self.len) as i32;
        let thumb = Area {
            y: track.y + pixels(self.first_shown()),
            height: pixels(self.room()).max(canvas.px(8)),
            ..track
        };
        let theme = canvas.theme();
        canvas.rounded(track, canvas.px(3), theme.button);
        canvas.rounded(
            thumb.kept_within(track),
            canvas.px(3),
            theme.faint.mixed(theme.button, 0.4),
        );
    }

    /// How many entries can be in view.
    fn room(&self) -> usize {
        (self.area.height / self.scale.px(ENTRY_HEIGHT)) as usize
    }

    fn first_shown(&self) -> usize {
        self.scrolled_to.min(self.len.saturating_sub(self.room()))
    }

    fn scroll_to(&mut self, index: usize) {
        self.scrolled_to = index.min(self.len.saturating_sub(self.room()));
    }
}
