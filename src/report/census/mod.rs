//! Saving a census in the format that a file's name asks for.

mod page;

use std::path::Path;

use super::csv;
use super::output::Output;
use super::table::Table;
use crate::base::control::Control;
use crate::base::disk;
use crate::base::disk::Lock;
use crate::base::error::{Result, bail, error};
use crate::census::{Census, Tally, json, log, table};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CensusFormat {
    Json,
    Csv,
    Html,
    Log,
}

impl CensusFormat {
    pub fn of_path(path: &Path) -> Result<Self> {
        match &*disk::extension(path) {
            "json" => Ok(Self::Json),
            "csv" => Ok(Self::Csv),
            "html" | "htm" => Ok(Self::Html),
            "txt" => Ok(Self::Log),
            _ => Err(error!("the name must end in .json, .csv, .html or .txt to choose a format")
                .in_file(path)),
        }
    }
}

/// A file that no other run can write a census to while this lives.
pub struct CensusFile<'a> {
    pub path: &'a Path,
    pub format: CensusFormat,
    _lock: Lock,
}

impl<'a> CensusFile<'a> {
    /// Fails as a save would, so that long work need not be done first.
    pub fn claim(path: &'a Path) -> Result<Self> {
        let format = CensusFormat::of_path(path)?;
        disk::check_can_save(path)?;
        Ok(Self { path, format, _lock: Lock::take(path)? })
    }

    /// The census that it holds now, if it is JSON and has been written.
    pub fn saved(&self, control: &Control) -> Result<Option<Census>> {
        let is_written = self.path.metadata().is_ok_and(|file| file.len() > 0);
        let can_load = self.format == CensusFormat::Json && is_written;
        can_load.then(|| json::load(self.path, control)).transpose()
    }

    /// Refuses to replace JSON with a census that lacks any of its soups. The file is read again each
    /// time, because other programs do not heed the lock.
    pub fn save(&self, census: &Census, control: &Control) -> Result<()> {
        let check = |old: Option<Census>| old.map_or(Ok(()), |old| census.check_covers(&old));
        if let Err(cause) = self.saved(control).and_then(check) {
            control.check()?;
            let cause = cause.in_file(self.path);
            bail!("will not replace {cause}; remove the file, or choose another");
        }
        disk::write_atomically(self.path, |file| {
            let mut out = Output::new(file, control);
            match self.format {
                CensusFormat::Json => out.put_json(&json::document(census))?,
                CensusFormat::Csv => csv::write_table(&objects(census), &mut out)?,
                CensusFormat::Html => page::write(census, &mut out)?,
                CensusFormat::Log => out.put(&log::text(census))?,
            }
            out.finish()
        })
    }
}

fn objects(census: &Census) -> Table<'static> {
    let row = |Tally { name, apgcode, count, samples }: &Tally| {
        [
            name.as_str().into(),
            apgcode.as_str().into(),
            (*count).into(),
            table::spaced(samples).into(),
        ]
    };
    Table::new(["name", "apgcode", "count", "samples"], census.objects().into_iter().map(row))
}
