//! Saving a board as a pattern file or as a picture.

use std::path::Path;

use crate::board::{Board, Notices};
use crate::control::Control;
use crate::error::{Result, error};
use crate::format::{self, Format};
use crate::{disk, render};

/// The extension says which it is to be.
pub fn save(board: &Board, path: &Path, control: &Control, notices: &mut Notices) -> Result<()> {
    match (&*disk::extension(path), Format::of_path(path)) {
        ("png", _) => render::save_png(board, path),
        ("svg", _) => disk::save_bytes(path, render::svg::board(board, 600).as_bytes()),
        (_, Ok(format)) => format::save(board, format, path, control, notices),
        (_, Err(cause)) => Err(error!("{cause}, or in .png or .svg for a picture").in_file(path)),
    }
}
