//! Boards as SVG.

use std::fmt::Write;

use super::framing::{framing, rasterize};
use super::palette::{self, INK, PAPER, PAPER_GRID, SHADES};
use crate::board::Board;

/// The most squares along a side. Larger boards are drawn by density.
const DETAIL: usize = 256;

/// The most squares along a side at which grid lines still help.
const GRID_UP_TO: usize = 80;

/// `side` is the longer side, in pixels.
pub fn board(board: &Board, side: usize) -> String {
    let raster = rasterize(board, framing(board), DETAIL, DETAIL);
    let (width, height, longer) = (raster.width, raster.height, raster.width.max(raster.height));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
         <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n",
        (side * width).div_ceil(longer),
        (side * height).div_ceil(longer),
        board.status(),
    );

    let mut paths = vec![String::new(); SHADES];
    for y in 0..height {
        let mut x = 0;
        for run in Vec::from_iter(raster.densities(y).map(palette::shade)).chunk_by(usize::eq) {
            write!(paths[run[0]], "M{x} {y}h{0}v1h-{0}z", run.len()).ok();
            x += run.len();
        }
    }
    for (path, color) in
        paths.iter().zip(palette::shades(PAPER, INK)).skip(1).filter(|(path, _)| !path.is_empty())
    {
        writeln!(svg, "<path fill=\"{color}\" d=\"{path}\"/>").ok();
    }
    if longer <= GRID_UP_TO {
        let lines = (1..width)
            .map(|x| format!("M{x} 0v{height}"))
            .chain((1..height).map(|y| format!("M0 {y}h{width}")));
        writeln!(
            svg,
            "<path stroke=\"{PAPER_GRID}\" stroke-width=\"0.07\" d=\"{}\"/>",
            String::from_iter(lines)
        )
        .ok();
    }
    svg + "</svg>\n"
}
