//! The cells, and the edge round them.

use super::Canvas;
use super::theme::{BACKDROP, COOL, FAINT, TEXT, VIOLET, WARM};
use crate::engine::Raster;
use crate::geometry::{Coord, Rect};
use crate::render::palette::{self, ALIVE, Color, DEAD, GRID};
use crate::topology::{Edges, Seam};
use crate::window::App;
use crate::window::event::{Area, Point};

/// The smallest cell, in pixels, that has grid lines.
const GRID_FROM: i32 = 5;

/// Every so many cells the grid line is brighter, for counting.
const MAJOR_LINES: Coord = 10;

impl App {
    pub(super) fn draw_board(&self, canvas: &mut Canvas, view: Area) {
        let grid = self.snapshot.board.grid();
        let board = grid.map_or(view, |grid| self.camera.area_of(grid.size.rect(), view));
        canvas.fill(view, BACKDROP);
        self.draw_cells(canvas, board.intersection(view), view);
        if let Some(grid) = grid {
            self.draw_edges(canvas, board, view, grid.edges);
        }
        if let Some(cell) = self.pointer.and_then(|point| self.cell_under(point, view))
            && self.camera.pixels_per_cell >= GRID_FROM
        {
            let area = self.camera.area_of(Rect::cell(cell), view);
            canvas.outline(
                Area::new(area.x - 1, area.y - 1, area.width + 1, area.height + 1),
                1,
                TEXT,
            );
        }
    }

    /// Works out one row of pixels for each row of cells, and copies it.
    fn draw_cells(&self, canvas: &mut Canvas, area: Area, view: Area) {
        let (side, scale) = (self.camera.pixels_per_cell as usize, self.camera.scale);
        let corner = self.camera.corner(view);
        // Along each axis: the first dot, how many of its pixels are out of view, and the number of dots.
        let span = |corner: Coord, offset: i32, pixels: i32| {
            let (first, side_wide) = (corner + Coord::from(offset), side as Coord);
            let hidden = first.rem_euclid(side_wide) as usize;
            (first.div_euclid(side_wide), hidden, (hidden + pixels as usize).div_ceil(side).max(1))
        };
        let (top, hidden_rows, height) = span(corner.0, area.y - view.y, area.height);
        let (left, hidden_cols, width) = span(corner.1, area.x - view.x, area.width);
        let mut raster = Raster::new(top << scale, left << scale, scale, width, height);
        self.snapshot.board.draw(&mut raster);

        let shades = palette::shades(DEAD, ALIVE);
        let has_grid = side >= GRID_FROM as usize;
        let major = GRID.mixed(FAINT, 0.14);
        let line_after = |dot: Coord| if (dot + 1) % MAJOR_LINES == 0 { major } else { GRID }.0;
        let mut line = vec![0; width * side];
        for (y, row) in (hidden_rows..).zip(canvas.rows(area)) {
            if y == hidden_rows || y % side == 0 {
                let colors =
                    raster.densities(y / side).map(|density| shades[palette::shade(density)].0);
                match side {
                    1 => line.iter_mut().zip(colors).for_each(|(pixel, color)| *pixel = color),
                    _ => {
                        line.chunks_mut(side).zip(colors).for_each(|(cell, color)| cell.fill(color))
                    }
                }
                for (cell, col) in line.chunks_mut(side).zip(left..).take_while(|_| has_grid) {
                    cell[side - 1] = line_after(col);
                }
            }
            if has_grid && y % side == side - 1 {
                row.fill(line_after(top + (y / side) as Coord));
            } else {
                row.copy_from_slice(&line[hidden_cols..][..row.len()]);
            }
        }
    }

    /// A wall is solid and a mirror double. Edges that are joined are dashed, in one colour, with arrows
    /// that are to be laid on each other.
    fn draw_edges(&self, canvas: &mut Canvas, board: Area, view: Area, edges: Edges) {
        // For the top, bottom, left and right: the colour, and 1 for an arrow to the right or down.
        let seams: [(Color, i32); 4] = match edges {
            Edges::Flat => {
                return canvas.outline(
                    board.inset(-self.px(4)),
                    self.px(4),
                    FAINT.mixed(BACKDROP, 0.35),
                );
            }
            Edges::Reflect => {
                canvas.outline(board.inset(-self.px(2)), self.px(2), WARM);
                return canvas.outline(
                    board.inset(-self.px(7)),
                    self.px(2),
                    WARM.mixed(BACKDROP, 0.5),
                );
            }
            Edges::Torus | Edges::ShiftedTorus(..) => {
                [(COOL, 1), (COOL, 1), (VIOLET, 1), (VIOLET, 1)]
            }
            Edges::Klein(Seam::TopBottom, _) => [(COOL, 1), (COOL, -1), (VIOLET, 1), (VIOLET, 1)],
            Edges::Klein(Seam::LeftRight, _) => [(COOL, 1), (COOL, 1), (VIOLET, 1), (VIOLET, -1)],
            Edges::Cross => [(COOL, 1), (COOL, -1), (VIOLET, 1), (VIOLET, -1)],
            Edges::Sphere => [(COOL, 1), (VIOLET, 1), (COOL, 1), (VIOLET, 1)],
        };
        let (thickness, dash) = (self.px(2), self.px(8));
        let mut frame = board.inset(-thickness);
        let sides = [
            frame.take_top(thickness),
            frame.take_bottom(thickness),
            frame.take_left(thickness),
            frame.take_right(thickness),
        ];
        for (index, (side, (color, way))) in sides.into_iter().zip(seams).enumerate() {
            let (mut rest, is_level) = (side.intersection(view), index < 2);
            let middle: Point = rest.centre();
            if rest.width == 0 || rest.height == 0 {
                continue;
            }
            while rest.width > 0 && rest.height > 0 {
                let take = if is_level { Area::take_left } else { Area::take_top };
                canvas.fill(take(&mut rest, dash), color);
                take(&mut rest, dash * 2 / 3);
            }
            canvas.arrowhead(middle, if is_level { (0, way) } else { (way, 0) }, self.px(7), color);
        }
    }
}
