//! What a recovery file holds: JSON with the board as macrocell, which keeps everything at any size.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;

use crate::base::control::Control;
use crate::base::disk;
use crate::base::error::{Error, Result};
use crate::base::json::{DRAWING, parse};
use crate::board::Board;
use crate::format::{Format, Pattern};

pub struct Recovered {
    /// The file or the named pattern that was drawn on.
    pub name: Option<PathBuf>,
    pub pattern: Pattern,
}

/// Every version of the format has this, so even a later one can be listed by its name.
#[derive(Deserialize)]
struct Label {
    name: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Contents {
    name: Option<PathBuf>,
    macrocell: String,
}

pub fn write(path: &Path, name: Option<&Path>, board: &Board, control: &Control) -> Result<()> {
    let contents = json!({
        "format": DRAWING.format,
        "version": DRAWING.version,
        "name": name.map(Path::to_string_lossy),
        "macrocell": Format::Macrocell.to_text(board, control)?,
    });
    disk::save_bytes(path, format!("{contents:#}\n").as_bytes())
}

/// `None` also if the file cannot be read.
pub fn name_in(path: &Path, control: &Control) -> Option<PathBuf> {
    parse::<Label>(&disk::read_text(path, control).ok()?).ok()?.name
}

impl Recovered {
    pub fn read(path: &Path, control: &Control) -> Result<Self> {
        let read = || {
            let text = DRAWING.text(disk::read(path, control)?, control)?;
            let Contents { name, macrocell } = parse(&text)?;
            Ok(Self { name, pattern: Pattern::parse(&macrocell, None, control)? })
        };
        read().map_err(|error: Error| error.in_file(path))
    }
}
