//! The files that were last opened or saved.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::settings_file::{read_entries, write_entries};
use crate::base::error::Result;

const MOST_FILES: usize = 12;
const KEY: &str = "recent";

/// The latest comes first.
#[derive(Default)]
pub struct RecentFiles(Vec<PathBuf>);

impl RecentFiles {
    /// Takes those of the settings file, to which other windows may have added.
    pub fn load(&mut self, settings: &Path) -> Result<()> {
        if let Some(Value::Array(paths)) = read_entries(settings)?.get(KEY) {
            self.0 = paths
                .iter()
                .filter_map(Value::as_str)
                .map(PathBuf::from)
                .take(MOST_FILES)
                .collect();
        }
        Ok(())
    }

    pub fn add(&mut self, path: PathBuf, settings: Option<&Path>) -> Result<()> {
        settings.map(|settings| self.load(settings)).transpose()?;
        if self.0.first() == Some(&path) {
            return Ok(());
        }
        self.0.retain(|other| *other != path);
        self.0.insert(0, path);
        self.0.truncate(MOST_FILES);
        let paths = Value::from_iter(self.0.iter().filter_map(|path| path.to_str()));
        settings.map_or(Ok(()), |settings| write_entries(settings, [(KEY, paths)]))
    }

    pub fn still_there(&self) -> Vec<PathBuf> {
        self.0.iter().filter(|path| path.is_file()).cloned().collect()
    }
}
