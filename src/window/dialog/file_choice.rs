//! Which file the user means: the folder that is listed, the name so far, and what is wrong with it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::error::Error;
use crate::format::Format;
use crate::session::Request;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// A name that has no extension gets this one.
    Save {
        extension: &'static str,
    },
}

/// What came of a click on an entry, or of confirming the name.
pub enum Progress {
    Undecided,
    EnteredFolder,
    Decided(Request),
}

struct Entry {
    /// It ends in a slash for a folder.
    label: String,
    name: OsString,
}

pub struct FileChoice {
    purpose: Purpose,
    folder: PathBuf,
    entries: Vec<Entry>,
    /// As typed, or as chosen from the list.
    name: String,
    /// Why the last attempt did not go through.
    problem: Option<String>,
    /// The existing file that the user is being asked about.
    to_overwrite: Option<PathBuf>,
}

impl FileChoice {
    /// Starts in `folder`, or if that is gone, in the nearest one above it.
    pub fn new(purpose: Purpose, folder: &Path) -> Self {
        let mut choice = Self {
            purpose,
            folder: folder.to_owned(),
            entries: Vec::new(),
            name: String::new(),
            problem: None,
            to_overwrite: None,
        };
        choice.enter(folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(folder));
        choice
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.iter().map(|entry| entry.label.as_str())
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    pub fn asks_to_overwrite(&self) -> bool {
        self.to_overwrite.is_some()
    }

    pub fn set_name(&mut self, name: String) {
        self.name = name;
        self.problem = None;
        self.to_overwrite = None;
    }

    /// A folder is entered. A file's name is taken, and at a second click confirmed.
    pub fn click(&mut self, index: usize) -> Progress {
        let Some(entry) = self.entries.get(index) else { return Progress::Undecided };
        if entry.label.ends_with('/') {
            self.enter(&self.folder.join(&entry.name))
        } else if entry.label != self.name {
            self.set_name(entry.label.clone());
            Progress::Undecided
        } else if self.asks_to_overwrite() {
            // One click too many must not answer that question.
            Progress::Undecided
        } else {
            self.confirm()
        }
    }

    /// Takes the name of the next entry down (1) or up (−1), and returns its index.
    pub fn move_selection(&mut self, down: i32) -> Option<usize> {
        let current = self.labels().position(|label| label == self.name);
        let index = current.map_or(0, |index| index.saturating_add_signed(down as isize));
        self.set_name(self.entries.get(index)?.label.clone());
        Some(index)
    }

    pub fn confirm(&mut self) -> Progress {
        if self.name.trim().is_empty() {
            return self.refuse("Type a name, or choose one from the list.".to_owned());
        }
        let path = self.named_path();
        if path.is_dir() {
            self.name.clear();
            return self.enter(&path);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match self.purpose {
            Purpose::Open if path.exists() => Progress::Decided(Request::Open(path)),
            Purpose::Open => self.refuse(format!("There is no file named {name} there.")),
            Purpose::Save { .. } if path.exists() && self.to_overwrite.as_ref() != Some(&path) => {
                self.to_overwrite = Some(path);
                self.refuse(format!("{name} exists already. Overwrite it?"))
            }
            Purpose::Save { .. } => Progress::Decided(Request::Save(path)),
        }
    }

    /// The file or folder that the name stands for.
    fn named_path(&self) -> PathBuf {
        let typed = self.name.trim();
        let mut path = match self.entry_named(typed) {
            Some(entry) => self.folder.join(&entry.name),
            None => self.folder.join(disk::expand(typed)),
        };
        if let Purpose::Save { extension } = self.purpose
            && path.extension().is_none()
            && !path.is_dir()
        {
            path.set_extension(extension);
        }
        path
    }

    /// A file that is to be opened may be named without its extension.
    fn entry_named(&self, typed: &str) -> Option<&Entry> {
        let has_name =
            |entry: &&Entry| entry.label.trim_end_matches('/') == typed.trim_end_matches('/');
        let has_stem =
            |entry: &&Entry| entry.label.split_once('.').is_some_and(|(stem, _)| stem == typed);
        match self.entries.iter().find(has_name) {
            None if self.purpose == Purpose::Open => self.entries.iter().find(has_stem),
            found => found,
        }
    }

    fn enter(&mut self, folder: &Path) -> Progress {
        self.to_overwrite = None;
        match folder.canonicalize().and_then(|folder| Ok((list(&folder)?, folder))) {
            Ok((entries, folder)) => {
                self.entries = entries;
                self.folder = folder;
                self.problem = None;
                Progress::EnteredFolder
            }
            Err(cause) => self.refuse(Error::io("open that folder", cause).to_string()),
        }
    }

    fn refuse(&mut self, problem: String) -> Progress {
        self.problem = Some(problem);
        Progress::Undecided
    }
}

/// The way up, the folders, and the pattern files.
fn list(folder: &Path) -> std::io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for entry in std::fs::read_dir(folder)?.flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let is_pattern = Format::of_path(&path).is_ok()
            || matches!(&*disk::extension(&path), "txt" | "gz" | "mcl" | "zip");
        let label = format!("{}{}", name.to_string_lossy(), if path.is_dir() { "/" } else { "" });
        if !label.starts_with('.') && (is_pattern || label.ends_with('/')) {
            entries.push(Entry { label, name });
        }
    }
    entries.sort_by_cached_key(|entry| (!entry.label.ends_with('/'), entry.label.to_lowercase()));
    if folder.parent().is_some() {
        entries.insert(0, Entry { label: "../".to_owned(), name: "..".into() });
    }
    Ok(entries)
}
