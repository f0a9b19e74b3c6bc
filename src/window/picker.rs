//! Choosing a file, inside the window.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::error::Error;
use crate::format::Format;
use crate::session::Request;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
}

pub struct Entry {
    /// Ends in a slash for a folder.
    pub label: String,
    name: OsString,
}

pub struct Picker {
    pub purpose: Purpose,
    pub folder: PathBuf,
    pub entries: Vec<Entry>,
    pub first_entry: usize,
    /// As typed, or as chosen from the list.
    pub name: String,
    /// Why the last attempt did not go through.
    pub problem: Option<String>,
    /// For a name without one.
    pub default_extension: &'static str,
    /// The file that the user is being asked about.
    overwriting: Option<PathBuf>,
}

impl Picker {
    pub fn new(purpose: Purpose, folder: PathBuf, default_extension: &'static str) -> Self {
        let (entries, name) = (Vec::new(), String::new());
        let mut picker = Self {
            purpose,
            folder,
            entries,
            first_entry: 0,
            name,
            problem: None,
            default_extension,
            overwriting: None,
        };
        let folder = picker.folder.clone();
        picker.enter(folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(&folder));
        picker
    }

    /// What the confirming button says.
    pub fn verb(&self) -> &'static str {
        match self.purpose {
            _ if self.overwriting.is_some() => "Overwrite",
            Purpose::Open => "Open",
            Purpose::Save => "Save",
        }
    }

    pub fn edit_name(&mut self, edit: impl FnOnce(&mut String)) {
        edit(&mut self.name);
        (self.problem, self.overwriting) = (None, None);
    }

    /// A folder is entered. A file's name is taken, and at a second click confirmed.
    pub fn choose(&mut self, index: usize) -> Option<Request> {
        let Entry { label, name } = self.entries.get(index)?;
        let (label, path) = (label.clone(), self.folder.join(name));
        if label.ends_with('/') {
            self.enter(&path);
        } else if label != self.name {
            self.edit_name(|name| *name = label);
        } else if self.overwriting.is_none() {
            return self.confirm();
        }
        None
    }

    /// Takes the name of the next entry up or down, and keeps it among the `shown`.
    pub fn move_selection(&mut self, down: i32, shown: usize) {
        let current = self.entries.iter().position(|entry| entry.label == self.name);
        let index = current.map_or(0, |index| index.saturating_add_signed(down as isize));
        if let Some(label) = self.entries.get(index).map(|entry| entry.label.clone()) {
            self.edit_name(|name| *name = label);
            self.first_entry = self.first_entry.max((index + 1).saturating_sub(shown)).min(index);
        }
    }

    /// Returns what to do, once there is nothing left to ask.
    pub fn confirm(&mut self) -> Option<Request> {
        let typed = self.name.trim();
        let by_stem = |entry: &&Entry| {
            self.purpose == Purpose::Open
                && entry.label.split_once('.').is_some_and(|(stem, _)| stem == typed)
        };
        let listed = self
            .entries
            .iter()
            .find(|entry| entry.label.trim_end_matches('/') == typed.trim_end_matches('/'))
            .or_else(|| self.entries.iter().find(by_stem));
        let mut path = self
            .folder
            .join(listed.map_or_else(|| disk::expand(typed), |entry| entry.name.clone().into()));
        if self.purpose == Purpose::Save && path.extension().is_none() && !path.is_dir() {
            path.set_extension(self.default_extension);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.problem = match self.purpose {
            _ if typed.is_empty() => Some("Type a name, or choose one from the list.".to_owned()),
            _ if path.is_dir() => {
                self.name.clear();
                self.enter(&path);
                return None;
            }
            Purpose::Open if path.exists() => return Some(Request::Open(path)),
            Purpose::Open => Some(format!("There is no file named {name} there.")),
            Purpose::Save if !path.exists() || self.overwriting.as_ref() == Some(&path) => {
                return Some(Request::Save(path));
            }
            Purpose::Save => {
                self.overwriting = Some(path);
                Some(format!("{name} exists already. Overwrite it?"))
            }
        };
        None
    }

    fn enter(&mut self, folder: &Path) {
        self.overwriting = None;
        match folder.canonicalize().and_then(|folder| Ok((list(&folder)?, folder))) {
            Ok((entries, folder)) => {
                (self.entries, self.folder, self.first_entry, self.problem) =
                    (entries, folder, 0, None)
            }
            Err(cause) => self.problem = Some(Error::io("open that folder", cause).to_string()),
        }
    }
}

/// The way up, the folders, and the pattern files.
fn list(folder: &Path) -> std::io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for entry in std::fs::read_dir(folder)?.flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let is_pattern =
            Format::of_path(&path).is_ok() || matches!(&*disk::extension(&path), "txt" | "gz");
        let label = format!("{}{}", name.to_string_lossy(), if path.is_dir() { "/" } else { "" });
        if !label.starts_with('.') && (is_pattern || label.ends_with('/')) {
            entries.push(Entry { label, name });
        }
    }
    entries.sort_by_cached_key(|entry| (!entry.label.ends_with('/'), entry.label.to_lowercase()));
    entries
        .splice(..0, folder.parent().map(|_| Entry { label: "../".to_owned(), name: "..".into() }));
    Ok(entries)
}
