//! Pattern files. Each format has a module that reads it and, where lifelab saves it, writes it.

pub mod apgcode;
mod builtin;
pub mod encoding;
pub mod file;
mod life105;
mod life106;
mod macrocell;
mod preamble;
mod rle;
#[cfg(test)]
mod tests;
mod text;
mod typed;

use std::io::Write;
use std::path::Path;
use std::str::FromStr;

pub use builtin::{BUILTINS, Builtin};

use self::text::Text;
use crate::board::{Board, Caption, Notices};
use crate::control::Control;
use crate::engine::Quadtree;
use crate::error::{Error, Result, bail};
use crate::geometry::Size;
use crate::rule::Rule;
use crate::topology::Shape;
use crate::words;

/// The most text that a pattern may have. Nothing larger is saved, because it could not be opened.
const MAX_TEXT_BYTES: u64 = 1 << 30;

/// What a file says. `None` is what it leaves open.
#[derive(Clone, Default)]
pub struct Pattern {
    /// In the coordinates of the board, where a grid is stated.
    pub cells: Quadtree,
    pub shape: Option<Shape>,
    pub rule: Option<Rule>,
    pub generation: u64,
    /// The rows and columns of a typed grid, which is a picture of a bounded board.
    pub typed_extent: Option<Size>,
    pub caption: Caption,
    pub notices: Notices,
}

impl Pattern {
    /// Opens a file, a built-in pattern or an apgcode, in that order of preference.
    pub fn open(source: &str, control: &Control) -> Result<Self> {
        let path = file::expand(source);
        if !path.is_file() {
            if let Some(builtin) = Builtin::named(source) {
                return Self::parse(builtin.text, Some(builtin.file()), control);
            } else if apgcode::is_apgcode(source) {
                return apgcode::read(source, control);
            } else if !path.exists() {
                return Err(file::not_found(source));
            }
        }
        Self::read_file(&path, control)
    }

    pub fn read_file(path: &Path, control: &Control) -> Result<Self> {
        let read = || Self::decode(file::read(path, control)?, Some(path), control);
        read().map_err(|error| error.in_file(path))
    }

    /// Takes text in any usual encoding, gzipped or not.
    pub fn decode(bytes: Vec<u8>, path: Option<&Path>, control: &Control) -> Result<Self> {
        Self::parse(&encoding::decode(file::inflate(bytes, control)?)?, path, control)
    }

    /// Tells the format by the content, and only where that leaves a doubt by the file's extension.
    pub fn parse(text: &str, path: Option<&Path>, control: &Control) -> Result<Self> {
        let text = encoding::with_plain_line_ends(text);
        let text = Text(&text);
        let named = path.and_then(|path| Format::of_path(path).ok());
        let first = text.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
        let signature = first.chars().take(24).collect::<String>().to_lowercase().replace(' ', "");

        if signature.starts_with("[m2]") {
            macrocell::read(text, control)
        } else if signature.starts_with("#life1.06") {
            life106::read(text, control)
        } else if signature.starts_with("#life1.05") {
            life105::read(text, control)
        } else if signature.starts_with("#mcell") {
            bail!("the MCell format is not supported")
        } else if apgcode::is_apgcode(text.0.trim()) {
            apgcode::read(text.0.trim(), control)
        } else if first.is_empty() && matches!(named, Some(Format::Rle | Format::Macrocell)) {
            bail!("the file is empty")
        } else if rle::is_rle(text, named == Some(Format::Rle)) {
            rle::read(text, control)
        } else if life105::has_blocks(text) {
            life105::read(text, control)
        } else {
            typed::read(text, named, control)
        }
    }
}

/// The formats that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Life,
    Cells,
    Life106,
    Rle,
    Macrocell,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Life, Self::Rle, Self::Cells, Self::Life106, Self::Macrocell];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Life => "life",
            Self::Cells => "cells",
            Self::Life106 => "lif",
            Self::Rle => "rle",
            Self::Macrocell => "mc",
        }
    }

    /// Looks past a final `.gz`.
    pub fn of_path(path: &Path) -> Result<Self> {
        let plain =
            if file::extension(path) == "gz" { path.with_extension("") } else { path.to_owned() };
        let extension = file::extension(&plain);
        match Self::ALL.into_iter().find(|format| format.extension() == extension) {
            Some(format) => Ok(format),
            None => bail!(
                "the name must end in {} to choose a format",
                words::listed(Self::ALL.map(|format| format!(".{}", format.extension())), "or")
            ),
        }
    }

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
        let mut out = file::Output::new(sink);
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

    fn losses(self, board: &Board) -> Vec<&'static str> {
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

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match &*words::folded(text).replace('.', "") {
            "life" => Self::Life,
            "cells" | "plaintext" => Self::Cells,
            "lif" | "life106" => Self::Life106,
            "rle" => Self::Rle,
            "mc" | "macrocell" => Self::Macrocell,
            _ => bail!(
                "there is no format {text:?}, only {}",
                words::listed(Self::ALL.map(Self::extension), "and")
            ),
        })
    }
}

/// Saves in the format that the extension names. A failure leaves any old file whole.
pub fn save(board: &Board, path: &Path, control: &Control, notices: &mut Notices) -> Result<()> {
    let format = Format::of_path(path).map_err(|error| error.in_file(path))?;
    let lost = file::write_atomically(path, |sink| format.write(board, sink, control))?;
    if !lost.is_empty() {
        notices.push(format!(
            "a .{} file does not keep the {} of this board ({}); .rle keeps everything",
            format.extension(),
            words::listed(lost, "or"),
            board.setting()
        ));
    }
    Ok(())
}
