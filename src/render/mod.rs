//! Boards and series as text and as pictures.

mod chart;
mod image;
pub mod palette;
pub mod svg;
pub mod text;

use std::path::Path;

pub use chart::{Chart, Series};
pub use image::save_gif;

use crate::board::{Board, Notices};
use crate::control::Control;
use crate::engine::Raster;
use crate::error::{Result, error};
use crate::format::{self, Format, file};
use crate::geometry::Rect;

/// Saves a pattern file or a picture, as the extension says.
pub fn save(board: &Board, path: &Path, control: &Control, notices: &mut Notices) -> Result<()> {
    match &*file::extension(path) {
        "png" => image::save_png(board, path),
        "svg" => file::save_bytes(path, svg::board(board, 600).as_bytes()),
        _ => {
            Format::of_path(path).map_err(|cause| {
                error!("{cause}, or in .png or .svg for a picture").in_file(path)
            })?;
            format::save(board, path, control, notices)
        }
    }
}

/// What a picture shows: the grid, or on the plane the bounds with a little room round them.
fn framing(board: &Board) -> Rect {
    board.extent().padded(if board.grid().is_some() { 0 } else { 2 })
}

fn rasterize(board: &Board, area: Rect, width: usize, height: usize) -> Raster {
    let mut raster = Raster::fitting(area, width, height);
    board.draw(&mut raster);
    raster
}
