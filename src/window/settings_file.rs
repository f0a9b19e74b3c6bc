//! The JSON file in which the window remembers its settings and its recent files.

use std::path::Path;

use serde_json::{Map, Value};

use crate::base::control::Control;
use crate::base::disk;
use crate::base::error::{Error, Result, bail};

/// The file's other entries stay in it, also those that this release does not know.
pub fn write_entries<const N: usize>(path: &Path, own: [(&str, Value); N]) -> Result<()> {
    let mut entries = read_entries(path)?;
    entries.extend(own.map(|(key, value)| (key.to_owned(), value)));
    std::fs::create_dir_all(path.parent().unwrap_or(path))
        .map_err(|cause| Error::io("make its folder", cause).in_file(path))?;
    disk::save_bytes(path, format!("{:#}\n", Value::Object(entries)).as_bytes())
}

pub fn read_entries(path: &Path) -> Result<Map<String, Value>> {
    if !path.exists() {
        return Ok(Map::new());
    }
    let read = || match serde_json::from_str(&disk::read_text(path, &Control::default())?) {
        Ok(entries) => Ok(entries),
        Err(cause) => bail!("{cause}"),
    };
    read().map_err(|error: Error| error.in_file(path))
}
