//! The part of a board that a picture shows.

use crate::board::Board;
use crate::engine::Raster;
use crate::geometry::Rect;

/// What a picture shows: the grid, or on the plane the bounds with a little room round them.
pub fn framing(board: &Board) -> Rect {
    board.extent().padded(if board.grid().is_some() { 0 } else { 2 })
}

pub fn rasterize(board: &Board, area: Rect, width: usize, height: usize) -> Raster {
    let mut raster = Raster::fitting(area, width, height);
    board.draw(&mut raster);
    raster
}
