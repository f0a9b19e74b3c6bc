//! The line of facts along the bottom.

use crate::board::Board;
use crate::geometry::Cell;
use crate::window::area::{Area, Scale};
use crate::window::paint::Canvas;
use crate::window::view::BoardView;
use crate::words::grouped;

/// In pixels, at a scale of 1. A long rule is cut short, so that what follows it stays in view.
const ROOM_FOR_OTHERS: i32 = 780;
const LEAST_ROOM_FOR_RULE: i32 = 180;

pub struct StatusLine {
    area: Area,
    /// Counting a large board takes too long to do for every frame.
    pub population: u128,
}

impl StatusLine {
    pub fn new(board: &Board) -> Self {
        Self { area: Area::default(), population: board.population() }
    }

    /// Call this whenever the board has changed.
    pub fn recount(&mut self, board: &Board) {
        self.population = board.population();
    }

    /// Takes its room from the bottom of `rest`.
    pub fn lay_out(&mut self, rest: &mut Area, scale: Scale) {
        self.area = rest.take_bottom(scale.px(30));
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &BoardView, hovered: Option<Cell>) {
        let theme = canvas.theme();
        let mut background = self.area;
        let line = background.take_top(1);
        canvas.panel(background, line);

        let (mut rest, margin) = (self.area, canvas.px(12));
        rest.take_left(margin);
        if let Some((row, col)) = hovered {
            let text = format!("[{row}, {col}]");
            let pen = canvas.pen(theme.accent);
            canvas.text(rest.take_right(pen.width(&text) + margin), &text, pen);
            rest.take_right(margin);
        }
        let board = view.board();
        let room_for_rule =
            (self.area.width - canvas.px(ROOM_FOR_OTHERS)).max(canvas.px(LEAST_ROOM_FOR_RULE));
        let rule = canvas.pen(theme.text).shortened(&board.rule().to_string(), room_for_rule);
        // The numbers that keep changing have a least width, so that what follows them stays still.
        let fields = [
            ("Generation", grouped(board.generation()), 56),
            ("Population", grouped(self.population), 56),
            ("Rule", rule, 0),
            ("Board", board.grid_name(), 0),
            ("Zoom", view.camera().describe(), 0),
        ];
        for (name, value, least_width) in fields {
            let pen = canvas.pen(theme.text);
            if name == "Zoom" && pen.width(name) + canvas.px(7) + pen.width(&value) > rest.width {
                break;
            }
            let end_of_name = canvas.text(rest, name, canvas.pen(theme.faint));
            rest.take_left(end_of_name - rest.x + canvas.px(7));
            let end_of_value = canvas.text(rest, &value, canvas.pen(theme.text));
            rest.take_left((end_of_value - rest.x).max(canvas.px(least_width)) + canvas.px(22));
        }
    }
}
