//! Saving a census in the format that a file's name asks for.

mod page;

use std::path::Path;

use super::csv;
use super::output::Output;
use super::table::Table;
use crate::census::{Census, Tally, json, log, table};
use crate::control::Control;
use crate::disk;
use crate::error::{Result, error};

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

pub fn save_census(census: &Census, path: &Path, control: &Control) -> Result<()> {
    let format = CensusFormat::of_path(path)?;
    disk::write_atomically(path, |file| {
        let mut out = Output::new(file, control);
        match format {
            CensusFormat::Json => out.put_json(&json::document(census))?,
            CensusFormat::Csv => csv::write_table(&objects(census), &mut out)?,
            CensusFormat::Html => page::write(census, &mut out)?,
            CensusFormat::Log => out.put(&log::text(census))?,
        }
        out.finish()
    })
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
