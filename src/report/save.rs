//! Saving reports and tables in the format that a file's name asks for.

use std::io::Write;
use std::path::Path;

use super::block::Block;
use super::content::Report;
use super::output::{self, Output};
use super::table::Table;
use super::{csv, document, html, json, markdown};
use crate::base::control::Control;
use crate::base::disk;
use crate::base::error::{Result, error};
use crate::base::json::check_holds_no_work;
use crate::board::Notices;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReportFormat {
    Markdown,
    Html,
    Csv,
    Json,
}

impl ReportFormat {
    pub fn of_path(path: &Path) -> Result<Self> {
        Ok(match &*disk::extension(path) {
            "md" | "markdown" => Self::Markdown,
            "html" | "htm" => Self::Html,
            "csv" => Self::Csv,
            "json" => Self::Json,
            _ => {
                return Err(error!(
                    "the name must end in .md, .html, .csv or .json to choose a format"
                )
                .in_file(path));
            }
        })
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Html => "html",
            Self::Csv => "csv",
            Self::Json => "json",
        }
    }
}

pub fn save_report(
    report: &Report,
    path: &Path,
    control: &Control,
    notices: &mut Notices,
) -> Result<()> {
    let format = ReportFormat::of_path(path)?;
    check_holds_no_work(path)?;
    disk::write_atomically(path, |file| write_report(report, format, file, control, notices))
}

pub fn report_as_markdown(report: &Report, control: &Control) -> Result<String> {
    output::text(control, |out| {
        markdown::write(&report.title, &document::of(report, control)?, out)
    })
}

pub fn table_as_csv(table: &Table, control: &Control) -> Result<String> {
    output::text(control, |out| csv::write_table(table, out))
}

fn write_report(
    report: &Report,
    format: ReportFormat,
    sink: &mut dyn Write,
    control: &Control,
    notices: &mut Notices,
) -> Result<()> {
    let mut out = Output::new(sink, control);
    match format {
        ReportFormat::Markdown => {
            markdown::write(&report.title, &document::of(report, control)?, &mut out)?
        }
        ReportFormat::Html => {
            html::write(&report.title, &document::of(report, control)?, &mut out)?
        }
        ReportFormat::Csv => csv::write_report(report, &mut out, notices)?,
        ReportFormat::Json => json::write_report(report, &mut out)?,
    }
    out.finish()
}

pub fn save_table(table: &Table, path: &Path, control: &Control) -> Result<()> {
    let format = ReportFormat::of_path(path)?;
    check_holds_no_work(path)?;
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    disk::write_atomically(path, |file| {
        let mut out = Output::new(file, control);
        match format {
            ReportFormat::Markdown => markdown::write_table(table, &mut out)?,
            ReportFormat::Html => html::write(&title, &[Block::Table(table.clone())], &mut out)?,
            ReportFormat::Csv => csv::write_table(table, &mut out)?,
            ReportFormat::Json => json::write_table(table, &mut out)?,
        }
        out.finish()
    })
}
