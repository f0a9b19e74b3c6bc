//! Drawing the cells, and the grid lines between them.
//!
//! The board is first reduced to a [`Raster`] of dots. Zoomed in, a dot is one cell and covers a square
//! of pixels. Zoomed out, it is one pixel and shows how many of its cells are alive. So the cost goes
//! with the pixels, however many cells there are.

use super::camera::Camera;
use crate::board::Board;
use crate::engine::Raster;
use crate::geometry::Coord;
use crate::render::palette::{self, ALIVE, DEAD, GRID};
use crate::window::area::Area;
use crate::window::paint::Canvas;
use crate::window::paint::theme::FAINT;

/// The smallest cell, in pixels, that has grid lines.
const SMALLEST_WITH_GRID: i32 = 5;

/// Every so many cells the grid line is brighter, for counting.
const BRIGHT_LINE_EVERY: Coord = 10;

pub fn has_grid_lines(camera: Camera) -> bool {
    camera.pixels_per_cell() >= SMALLEST_WITH_GRID
}

/// The dots that are at least partly in view, along one axis.
struct Span {
    first: Coord,
    count: usize,
    /// How many pixels of the first dot are out of view.
    hidden: usize,
}

impl Span {
    /// For so many pixels from `start`, which is counted from the cell (0, 0).
    fn new(start: Coord, pixels: i32, dot_size: usize) -> Self {
        let hidden = start.rem_euclid(dot_size as Coord) as usize;
        let count = (hidden + pixels as usize).div_ceil(dot_size).max(1);
        Self { first: start.div_euclid(dot_size as Coord), count, hidden }
    }
}

/// Fills `area`, which is the part of the camera's `view` that the board covers.
pub fn draw(canvas: &mut Canvas, board: &Board, camera: Camera, view: Area, area: Area) {
    let dot_size = camera.pixels_per_cell() as usize;
    let (top, left) = camera.corner(view);
    let rows = Span::new(top + Coord::from(area.y - view.y), area.height, dot_size);
    let cols = Span::new(left + Coord::from(area.x - view.x), area.width, dot_size);
    let shrink = camera.shrink();
    let mut raster =
        Raster::new(rows.first << shrink, cols.first << shrink, shrink, cols.count, rows.count);
    board.draw(&mut raster);

    let shades = palette::shades(DEAD, ALIVE);
    let has_grid = has_grid_lines(camera);
    let bright = GRID.mixed(FAINT, 0.14);
    let grid_color_after =
        |dot: Coord| if (dot + 1) % BRIGHT_LINE_EVERY == 0 { bright.0 } else { GRID.0 };

    // All the rows of pixels in one row of dots are alike, so one is worked out and then copied.
    let mut pixels = vec![0; cols.count * dot_size];
    for (y, target) in (rows.hidden..).zip(canvas.rows(area)) {
        let (row, y_in_dot) = (y / dot_size, y % dot_size);
        if y == rows.hidden || y_in_dot == 0 {
            let colors = raster.densities(row).map(|density| shades[palette::shade(density)].0);
            fill_dots(&mut pixels, dot_size, colors);
            if has_grid {
                for (dot, col) in pixels.chunks_mut(dot_size).zip(cols.first..) {
                    dot[dot_size - 1] = grid_color_after(col);
                }
            }
        }
        if has_grid && y_in_dot == dot_size - 1 {
            target.fill(grid_color_after(rows.first + row as Coord));
        } else {
            target.copy_from_slice(&pixels[cols.hidden..][..target.len()]);
        }
    }
}

/// Gives each colour to the next `dot_size` pixels.
fn fill_dots(pixels: &mut [u32], dot_size: usize, colors: impl Iterator<Item = u32>) {
    // Dots of one pixel are by far the most numerous, so they have a loop of their own.
    if dot_size == 1 {
        for (pixel, color) in pixels.iter_mut().zip(colors) {
            *pixel = color;
        }
    } else {
        for (dot, color) in pixels.chunks_mut(dot_size).zip(colors) {
            dot.fill(color);
        }
    }
}
