//! Choosing the writer for a format, and telling what that format does not keep.

use std::io::Write;
use std::path::Path;

use super::kind::Format;
use super::output::Output;
use super::{life106, macrocell, rle, typed};
use crate::board::{Board, Notices};
use crate::control::Control;
use crate::disk;
use crate::error::Result;
use crate::geometry::Size;
use crate::rule::Rule;
use crate::words;

/// A failure leaves any old file whole.
pub fn save(
    board: &Board,
    format: Format,
    path: &Path,
    control: &Control,
    notices: &mut Notices,
) -> Result<()> {
    let lost = disk::write_atomically(path, |sink| format.write(board, sink, control))?;
    if !lost.is_empty() {
        notices.push(format!(
            "a .{} file does not keep the {} of this board ({}); .rle keeps everything",
            format.extension(),
            words::listed(lost, "or"),
            board.setting()
        ));
    }
    if format == Format::Rle && !rle::golly_can_read(board) {
        notices.push(
            "Golly will misread this file, as it reads RLE only within ±2^31; it can read macrocell (.mc)"
                .to_owned(),
        );
    }
    Ok(())
}

impl Format {
    pub fn to_text(self, board: &Board, control: &Control) -> Result<String> {
        let mut text = Vec::new();
        self.write(board, &mut text, control)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// Returns the names of the things that will not come back from this format.
    fn write(
        self,
        board: &Board,
        sink: &mut dyn Write,
        control: &Control,
    ) -> Result<Vec<&'static str>> {
        let mut out = Output::new(sink);
        let tree = board.tree(control)?;
        match self {
            Self::Life | Self::Cells => typed::write(board, &tree, self, &mut out, control)?,
            Self::Life106 => life106::write(&tree, &mut out, control)?,
            Self::Rle => rle::write(board, &tree, &mut out, control)?,
            Self::Macrocell => macrocell::write(board, &tree, &mut out, control)?,
        }
        out.finish()?;
        Ok(self.losses(board))
    }

    pub(super) fn losses(self, board: &Board) -> Vec<&'static str> {
        let (grid, extent) = (board.grid(), board.extent());
        let (size, topology) = match (self, grid) {
            (Self::Rle | Self::Macrocell, _) => return Vec::new(),
            (Self::Life, Some(grid)) => (
                Size::DEFAULT.grown_for(extent) != grid.size,
                grid.edges != crate::topology::Edges::Flat,
            ),
            (Self::Life, None) => (false, true),
            (_, grid) => (grid.is_some(), grid.is_some()),
        };
        let position = self != Self::Life106 && (extent.top, extent.left) != (0, 0);
        let lost = [
            (size, "size"),
            (topology, "topology"),
            (board.rule() != Rule::LIFE, "rule"),
            (position, "position"),
        ];
        lost.into_iter().filter_map(|(is_lost, name)| is_lost.then_some(name)).collect()
    }
}
