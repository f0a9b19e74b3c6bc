//! What is drawn over the cells, in their own shape.

use super::camera::Camera;
use super::cells::has_grid_lines;
use crate::base::geometry::{Cell, Rect};
use crate::board::Board;
use crate::engine::Raster;
use crate::render::Tone;
use crate::render::palette::Color;
use crate::render::tiling::Paints;
use crate::rule::Lattice;
use crate::session::Shift;
use crate::window::area::{Area, Point};
use crate::window::paint::{Canvas, blended};

/// A colour, and how many 256ths of it cover what lies under it.
type Ink = (Color, u32);

/// Lights up the grid lines round a cell, which are its own last pixels and those of its neighbours.
pub fn outline(canvas: &mut Canvas, cell: Cell, camera: Camera, view: Area) {
    let area = camera.area_of(Rect::cell(cell), view).inset(-2);
    let is_inside = |x, y| camera.cell_at(Point { x, y }, view) == cell;
    for y in area.y..area.bottom() {
        for x in area.x..area.right() {
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(right, down)| is_inside(x + right, y + down));
            if corners.contains(&true) && corners.contains(&false) {
                canvas.blend(Point { x, y }, canvas.theme().text, 1.0);
            }
        }
    }
}

pub fn tint(
    canvas: &mut Canvas,
    cell: Cell,
    ink @ (color, opacity): Ink,
    camera: Camera,
    view: Area,
) {
    let area = camera.area_of(Rect::cell(cell), view).intersection(view);
    if camera.tiling().lattice == Lattice::Square {
        let line = i32::from(has_grid_lines(camera));
        canvas.shade(
            Area::new(area.x, area.y, area.width - line, area.height - line),
            color,
            opacity,
        );
    } else {
        blend_dots(canvas, Rect::cell(cell), vec![Some(ink.0)], opacity, area, camera, view);
    }
}

/// The live cells of a board, shifted. State 1 has the ink's colour, and the others their own.
pub fn overlay(
    canvas: &mut Canvas,
    board: &Board,
    (down, right): Shift,
    (color, opacity): Ink,
    camera: Camera,
    view: Area,
) {
    let area = camera.area_of(board.extent().shifted(down, right), view).intersection(view);
    if area.is_empty() {
        return;
    }
    let (dots, shrink) = (camera.tiling().dots_under(camera.pixels(area, view)), camera.shrink());
    let (top, left) = ((dots.top << shrink) - down, (dots.left << shrink) - right);
    let mut raster = Raster::new(top, left, shrink, dots.cols as usize, dots.rows as usize);
    board.draw(&mut raster);
    let scheme = canvas.theme().scheme(&board.rule());
    let rule = board.rule();
    let colors = Tone::all(&raster, &rule).map(|tone| match tone.state {
        0 => None,
        1 => Some(color),
        state => Some(scheme.color(Tone::full(state))),
    });
    blend_dots(canvas, dots, colors.collect(), opacity, area, camera, view);
}

/// Lays the colours of those dots that have any over `area`.
fn blend_dots(
    canvas: &mut Canvas,
    dots: Rect,
    colors: Vec<Option<Color>>,
    opacity: u32,
    area: Area,
    camera: Camera,
    view: Area,
) {
    if area.is_empty() {
        return;
    }
    let paints =
        Paints { dots: colors, grid: has_grid_lines(camera).then_some(None), off_board: None };
    let mut inks = vec![None; (area.width * area.height) as usize];
    let lines = inks.chunks_mut(area.width as usize);
    camera.tiling().paint_dots(dots, &paints, camera.pixels(area, view), lines);
    for (pixel, ink) in canvas.rows(area).flatten().zip(inks) {
        if let Some(color) = ink {
            *pixel = blended(*pixel, color, opacity);
        }
    }
}
