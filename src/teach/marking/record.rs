//! Which files marking has written, so that it never replaces a teacher's work.
//!
//! A hidden file in the folder holds the digest of each. Times would not do, since copying a folder resets them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::base::error::{Error, Result, error};
use crate::base::numbers::hexadecimal;
use crate::base::{disk, english};

const FILE_NAME: &str = ".lifelab-marks";

pub struct Record {
    folder: PathBuf,
    digests: BTreeSet<String>,
}

impl Record {
    /// A record that is missing or unreadable vouches for no file.
    pub fn of(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(FILE_NAME)).unwrap_or_default();
        Self { folder: folder.to_owned(), digests: text.lines().map(str::to_owned).collect() }
    }

    /// Refuses if the folder has files of these names that are not as marking wrote them.
    pub fn check_may_replace<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut foreign = Vec::new();
        for name in names {
            let path = self.folder.join(name);
            if path.is_file() && !self.digests.contains(&digest(&path)?) {
                foreign.push(name);
            }
        }
        if foreign.is_empty() {
            return Ok(());
        }
        let why = match self.digests.is_empty() {
            true => format!("may be your own work, since the hidden record {FILE_NAME} is missing"),
            false => "changed after marking".to_owned(),
        };
        let cause = error!(
            "marking would replace {}, which {why}; move your work away, or choose another folder with -o",
            english::listed(foreign, "and")
        );
        Err(cause.in_file(&self.folder))
    }

    /// Each file is added as soon as it is written, so that a run that was stopped can be repeated.
    pub fn add(&mut self, name: &str) -> Result<()> {
        let digest = digest(&self.folder.join(name))?;
        let line = format!("{digest}\n");
        if self.digests.insert(digest) {
            disk::append(&self.folder.join(FILE_NAME), line.as_bytes())?;
        }
        Ok(())
    }
}

fn digest(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|cause| Error::io("read it", cause).in_file(path))?;
    Ok(hexadecimal(&Sha256::digest(bytes)))
}
