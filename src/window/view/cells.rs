//! Drawing the cells, and the grid lines between them.
//!
//! The board is first reduced to a [`Raster`] of dots. Zoomed in, a dot is one cell and covers many
//! pixels. Zoomed out, it is one pixel and shows how many of its cells are alive. So the cost goes
//! with the pixels, however many cells there are.

use super::camera::Camera;
use crate::board::Board;
use crate::engine::Raster;
use crate::geometry::{Cell, Coord, Rect};
use crate::render::palette;
use crate::render::tiling::Paints;
use crate::render::{Scheme, Tone};
use crate::rule::Lattice;
use crate::window::area::{Area, Point};
use crate::window::paint::Canvas;
use crate::window::paint::theme::{BACKDROP, FAINT, TEXT};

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
    let scheme = Scheme::for_screen(board.rule());
    match board.rule().lattice() {
        Lattice::Square => draw_squares(canvas, board, &scheme, camera, view, area),
        _ => draw_tiles(canvas, board, &scheme, camera, view),
    }
}

/// Lights up the grid lines round a cell, which are its own last pixels and those of its neighbours.
pub fn outline(canvas: &mut Canvas, cell: Cell, camera: Camera, view: Area) {
    let area = camera.area_of(Rect::cell(cell), view).inset(-2);
    let is_inside = |x, y| camera.cell_at(Point { x, y }, view) == cell;
    for y in area.y..area.bottom() {
        for x in area.x..area.right() {
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(right, down)| is_inside(x + right, y + down));
            if corners.contains(&true) && corners.contains(&false) {
                canvas.blend(Point { x, y }, TEXT, 1.0);
            }
        }
    }
}

/// Hexagons or triangles.
fn draw_tiles(canvas: &mut Canvas, board: &Board, scheme: &Scheme, camera: Camera, view: Area) {
    let (top, left) = camera.corner(view);
    let pixels = Rect { top, left, rows: view.height.into(), cols: view.width.into() };
    let raster = camera.tiling().rasterize(board, pixels, camera.shrink());
    let paints = Paints {
        dots: Tone::all(&raster, board.rule()).map(|tone| scheme.color(tone).0).collect(),
        grid: has_grid_lines(camera).then_some(scheme.grid.0),
        off_board: BACKDROP.0,
    };
    camera.tiling().paint(&raster, &paints, pixels, canvas.rows(view));
}

fn draw_squares(
    canvas: &mut Canvas,
    board: &Board,
    scheme: &Scheme,
    camera: Camera,
    view: Area,
    area: Area,
) {
    let dot_size = camera.pixels_per_cell() as usize;
    let (top, left) = camera.corner(view);
    let rows = Span::new(top + Coord::from(area.y - view.y), area.height, dot_size);
    let cols = Span::new(left + Coord::from(area.x - view.x), area.width, dot_size);
    let shrink = camera.shrink();
    let mut raster =
        Raster::new(rows.first << shrink, cols.first << shrink, shrink, cols.count, rows.count);
    board.draw(&mut raster);

    let has_grid = has_grid_lines(camera);
    let bright = scheme.grid.mixed(FAINT, 0.14);
    let grid_color_after =
        |dot: Coord| if (dot + 1) % BRIGHT_LINE_EVERY == 0 { bright.0 } else { scheme.grid.0 };

    // All the rows of pixels in one row of dots are alike, so one is worked out and then copied.
    let mut pixels = vec![0; cols.count * dot_size];
    for (y, target) in (rows.hidden..).zip(canvas.rows(area)) {
        let (row, y_in_dot) = (y / dot_size, y % dot_size);
        if y == rows.hidden || y_in_dot == 0 {
            // With one live state there is no need to look for states, which saves time.
            if board.rule().states() == 2 {
                let shades = scheme.shades(1);
                let colors = raster.densities(row).map(|density| shades[palette::shade(density)].0);
                fill_dots(&mut pixels, dot_size, colors);
            } else {
                let colors =
                    Tone::along(&raster, row, board.rule()).map(|tone| scheme.color(tone).0);
                fill_dots(&mut pixels, dot_size, colors);
            }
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
