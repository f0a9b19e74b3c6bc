//! Which file a board belongs to, and whether it has changed since it was loaded or saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

/// Stands for a board and all the generations that follow from it. Each edit gives a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(u64);

impl Version {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

#[derive(Clone)]
pub struct Document {
    /// Undo steps share it, so that undoing past a save counts as a change.
    file: Arc<Mutex<File>>,
    version: Version,
    /// Cells have been edited by hand, so no script could make them again.
    is_drawn: bool,
}

struct File {
    /// The path, or the name of a pattern that is not a file.
    name: Option<PathBuf>,
    saved: Version,
}

impl Default for Document {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Document {
    pub fn new(name: Option<PathBuf>) -> Self {
        let version = Version::new();
        Self { file: Arc::new(Mutex::new(File { name, saved: version })), version, is_drawn: false }
    }

    /// Without its folder.
    pub fn name(&self) -> Option<String> {
        Some(self.file.lock().name.as_ref()?.file_name()?.to_string_lossy().into_owned())
    }

    /// `None` unless it is a file.
    pub fn folder(&self) -> Option<PathBuf> {
        let path = self.file.lock().name.clone().filter(|path| path.is_file())?;
        Some(std::path::absolute(path).ok()?.parent()?.to_owned())
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// Playing is no change, since it can be done again.
    pub fn is_changed(&self) -> bool {
        self.file.lock().saved != self.version
    }

    pub fn is_unsaved_drawing(&self) -> bool {
        self.is_drawn && self.is_changed()
    }

    pub(super) fn note_edit(&mut self) {
        self.version = Version::new();
    }

    pub(super) fn set_drawn(&mut self, is_drawn: bool) {
        self.is_drawn = is_drawn;
    }

    pub(super) fn note_saved(&self, path: &Path) {
        *self.file.lock() = File { name: Some(path.to_owned()), saved: self.version };
    }
}
