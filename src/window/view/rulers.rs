//! The numbers of the rows and columns, along the left and the top of the view.

use super::board_view::BoardView;
use crate::geometry::{Cell, Coord, Rect};
use crate::window::area::{Area, Point, Scale};
use crate::window::paint::Canvas;

#[derive(Default)]
pub struct Rulers {
    top: Area,
    left: Area,
}

impl Rulers {
    /// Takes their room from the top and the left of `rest`.
    pub fn lay_out(rest: &mut Area, scale: Scale) -> Self {
        Self { top: rest.take_top(scale.px(22)), left: rest.take_left(scale.px(48)) }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &BoardView, hovered: Option<Cell>) {
        if self.left.is_empty() {
            return;
        }
        canvas.panel(self.top, self.top.sides(1)[1]);
        canvas.panel(self.left, Area { x: self.left.right() - 1, width: 1, ..self.left });
        let (area, board) = (view.area(), view.board().space().rect());
        let cell_at = |x, y| Rect::cell(view.cell_nearest(Point { x, y }));
        // Columns may slant, so they are numbered along the first row that is in view.
        let row = cell_at(area.x, area.y).top.clamp(board.top, board.bottom() - 1);
        let y = view.area_of(Rect::square(row, 0, 1)).centre().y;
        let cols = cell_at(area.x, y).union(cell_at(area.right(), y));
        let rows = cell_at(area.x, area.y).union(cell_at(area.x, area.bottom()));

        let (theme, tick) = (canvas.theme(), canvas.px(4));
        let pen = canvas.small_pen(theme.faint);
        let widest = pen.width(&cols.left.to_string()).max(pen.width(&cols.right().to_string()));
        let label = |canvas: &mut Canvas, area: Area, number: Coord, is_hovered: bool| {
            if is_hovered {
                canvas.rounded(area, canvas.px(3), theme.chosen);
            }
            let pen = canvas.small_pen(if is_hovered { theme.strongest } else { theme.faint });
            // Of a number that is too long, the last digits tell the most.
            let mut text = number.to_string();
            while pen.width(&text) > area.width && text.len() > "…".len() + 1 {
                text = format!("…{}", &text.trim_start_matches('…')[1..]);
            }
            canvas.centred_text(area, &text, pen);
        };

        let width = widest + canvas.px(10);
        let numbered = ticks(cols.left, cols.right(), area.width / (width + tick));
        let numbered = numbered.filter(|col| (board.left..board.right()).contains(col));
        canvas.clipped(Area { x: area.x, width: area.width, ..self.top }, |canvas| {
            let x_of = |col| view.area_of(Rect::square(row, col, 1)).centre().x;
            for (col, x, is_hovered) in placed(numbered, hovered.map(|(_, col)| col), x_of, width) {
                canvas.fill(Area::new(x, self.top.bottom() - tick, 1, tick), theme.faint);
                let place =
                    Area::new(x - width / 2, self.top.y + 1, width, self.top.height - tick - 1);
                label(canvas, place, col, is_hovered);
            }
        });

        let height = pen.line_height();
        let numbered = ticks(rows.top, rows.bottom(), area.height / (height + tick));
        let numbered = numbered.filter(|row| (board.top..board.bottom()).contains(row));
        canvas.clipped(self.left, |canvas| {
            let y_of = |row| view.area_of(Rect::square(row, cols.left, 1)).centre().y;
            for (row, y, is_hovered) in placed(numbered, hovered.map(|(row, _)| row), y_of, height)
            {
                canvas.fill(Area::new(self.left.right() - tick, y, tick, 1), theme.faint);
                let place =
                    Area::new(self.left.x + 1, y - height / 2, self.left.width - tick - 2, height);
                label(canvas, place, row, is_hovered);
            }
        });
    }
}

/// The multiples of 1, 2 or 5 times a power of ten from `start` to `end`, and at most about `most`.
fn ticks(start: Coord, end: Coord, most: i32) -> impl Iterator<Item = Coord> {
    let mut steps = (0..21).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)));
    let step =
        steps.find(|step| step * Coord::from(most.max(1)) >= end - start).unwrap_or(Coord::MAX);
    (start.div_euclid(step)..=end.div_euclid(step)).map(move |index| index * step)
}

/// Each number with its pixel, and whether it is the hovered one. That one has `room` pixels to itself.
fn placed(
    numbers: impl Iterator<Item = Coord>,
    hovered: Option<i64>,
    pixel_of: impl Fn(Coord) -> i32,
    room: i32,
) -> impl Iterator<Item = (Coord, i32, bool)> {
    let hovered = hovered.map(|number| (number.into(), pixel_of(number.into()), true));
    let is_clear =
        move |pixel: i32| hovered.is_none_or(|(_, other, _)| (pixel - other).abs() >= room);
    let others = numbers.map(move |number| (number, pixel_of(number), false));
    others.filter(move |&(_, pixel, _)| is_clear(pixel)).chain(hovered)
}
