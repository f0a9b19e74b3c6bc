//! A line of text that the user types.

use std::cell::Cell;
use std::ops::Range;

use crate::window::area::Area;
use crate::window::event::Key;
use crate::window::paint::{Canvas, Pen};

#[derive(Default)]
pub struct Field {
    text: String,
    /// In bytes. What lies between the two is selected, so that typing replaces it.
    cursor: usize,
    anchor: usize,
    /// The x at which the text began when it was last drawn, and its pen. A click is measured by these.
    drawn: Cell<Option<(i32, Pen)>>,
}

impl Field {
    /// With all of the text selected.
    pub fn offering(text: String) -> Self {
        Self { anchor: 0, ..Self::holding(text) }
    }

    pub fn holding(text: String) -> Self {
        Self { cursor: text.len(), anchor: text.len(), text, drawn: Cell::default() }
    }

    /// Without the spaces round it.
    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn whole_text(&self) -> &str {
        &self.text
    }

    pub fn selected_text(&self) -> &str {
        &self.text[self.selection()]
    }

    fn selection(&self) -> Range<usize> {
        self.cursor.min(self.anchor)..self.cursor.max(self.anchor)
    }

    fn move_to(&mut self, place: usize, is_selecting: bool) {
        self.cursor = place;
        if !is_selecting {
            self.anchor = place;
        }
    }

    /// Puts the cursor where the pointer is.
    pub fn point_at(&mut self, x: i32, is_selecting: bool) {
        let Some((start, pen)) = self.drawn.get() else {
            return self.move_to(self.cursor, is_selecting);
        };
        let (mut place, mut left) = (0, start);
        for character in self.text.split_inclusive(|_| true) {
            let width = pen.width(character);
            if x - left <= width / 2 {
                break;
            }
            place += character.len();
            left += width;
        }
        self.move_to(place, is_selecting);
    }

    /// Returns whether the key edits the text.
    pub fn press(&mut self, key: Key) -> bool {
        let (selection, end) = (self.selection(), self.text.len());
        let before = self.text.floor_char_boundary(self.cursor.saturating_sub(1));
        let after = self.text.ceil_char_boundary((self.cursor + 1).min(end));
        let or_selection = |own| if selection.is_empty() { own } else { selection.clone() };
        let (replaced, typed) = match key {
            Key::Char(typed) | Key::Foreign { typed, .. } => (selection.clone(), Some(typed)),
            Key::Backspace => (or_selection(before..self.cursor), None),
            Key::Delete => (or_selection(self.cursor..after), None),
            Key::Ctrl('u') => (0..end, None),
            _ => {
                match key {
                    Key::Ctrl('a') => (self.anchor, self.cursor) = (0, end),
                    Key::Arrow(0, -1) => self.move_to(or_selection(before..after).start, false),
                    Key::Arrow(0, 1) => self.move_to(or_selection(before..after).end, false),
                    Key::ShiftArrow(0, right) => {
                        self.move_to(if right < 0 { before } else { after }, true)
                    }
                    Key::Home { has_shift } => self.move_to(0, has_shift),
                    Key::End { has_shift } => self.move_to(end, has_shift),
                    _ => {}
                }
                return false;
            }
        };
        let typed = String::from_iter(typed);
        self.move_to(replaced.start + typed.len(), false);
        self.text.replace_range(replaced, &typed);
        true
    }

    /// `hint` is shown while it is empty. The field that has the focus is the one that gets the keys.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Area, hint: &str, has_focus: bool) {
        let theme = canvas.theme();
        let rim = if has_focus { theme.accent } else { theme.faint };
        canvas.rounded(area, canvas.px(5), rim.mixed(theme.panel, 0.4));
        canvas.rounded(area.inset(1), canvas.px(4), theme.backdrop.mixed(theme.panel, 0.4));
        area.take_left(canvas.px(8));
        area.take_right(canvas.px(8));
        if self.text.is_empty() {
            canvas.text(area, hint, canvas.pen(theme.faint.mixed(theme.panel, 0.3)));
        }
        // A long text slides only as far as the cursor needs, so that it stays under the pointer during a click.
        let (pen, right) = (canvas.pen(theme.text), area.right() - canvas.px(2));
        let (last, to_cursor) = (
            self.drawn.get().map_or(area.x, |(start, _)| start),
            pen.width(&self.text[..self.cursor]),
        );
        let leftmost = (area.x - to_cursor).max(right - pen.width(&self.text));
        let start = last.max(leftmost).min(area.x).min(right - to_cursor);
        let x_of = |place: usize| start + pen.width(&self.text[..place]);
        self.drawn.set(Some((start, pen)));

        let line =
            |x, width| Area::new(x, area.y + canvas.px(5), width, area.height - canvas.px(10));
        let (left, right) = (x_of(self.selection().start), x_of(self.selection().end));
        let (selection, cursor) = (line(left, right - left), line(x_of(self.cursor), canvas.px(1)));
        canvas.clipped(area, |canvas| {
            if has_focus {
                canvas.fill(selection, theme.chosen);
            }
            canvas.text(Area { x: start, width: area.right() - start, ..area }, &self.text, pen);
            if has_focus {
                canvas.fill(cursor, theme.accent);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::area::Scale;
    use crate::window::paint::theme::DARK;

    #[test]
    fn a_click_in_a_long_text_selects_none_of_it() {
        let mut field = Field::holding("a long line of words ".repeat(20));
        let mut canvas = Canvas::new((300, 40), Scale::default(), &DARK);
        for is_release in [false, true] {
            field.draw(&mut canvas, Area::new(0, 0, 300, 30), "", true);
            field.point_at(150, is_release);
        }
        assert!(field.selected_text().is_empty() && field.cursor < field.text.len());
    }
}
