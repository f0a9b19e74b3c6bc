//! Rows and columns of values.

use std::path::Path;

use serde_json::Value;

use super::document::Block;
use super::{ReportFormat, html, markdown};
use crate::disk;
use crate::error::{Result, error};
use crate::words;

#[derive(Clone)]
pub struct Table {
    pub columns: Vec<String>,
    /// Each as long as `columns`.
    pub rows: Vec<Vec<Value>>,
}

impl Table {
    pub fn new<const N: usize>(
        columns: [&str; N],
        rows: impl IntoIterator<Item = [Value; N]>,
    ) -> Self {
        Self {
            columns: columns.map(String::from).to_vec(),
            rows: rows.into_iter().map(Vec::from).collect(),
        }
    }

    /// Takes those fields of JSON objects; a missing one is empty.
    pub fn of_records(records: &[Value], columns: Vec<String>) -> Self {
        let rows = records
            .iter()
            .map(|record| columns.iter().map(|column| record[column].clone()).collect())
            .collect();
        Self { columns, rows }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let text = match ReportFormat::of_path(path)? {
            ReportFormat::Markdown => markdown::table(self),
            ReportFormat::Html => html::write(
                &path.file_stem().unwrap_or_default().to_string_lossy(),
                &[Block::Table(self.clone())],
            )?,
            ReportFormat::Csv => self.csv()?,
            ReportFormat::Json => format!("{:#}\n", self.json()),
        };
        disk::save_bytes(path, text.as_bytes())
    }

    /// Whether a column has numbers and nothing else, and so reads best aligned to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let mut values =
            self.rows.iter().map(|row| &row[column]).filter(|value| !value.is_null()).peekable();
        values.peek().is_some() && values.all(Value::is_number)
    }

    pub fn json(&self) -> Value {
        self.rows
            .iter()
            .map(|row| Value::from_iter(self.columns.iter().cloned().zip(row.iter().cloned())))
            .collect()
    }

    pub fn csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let header = Vec::from_iter(self.columns.iter().map(|column| Value::from(&**column)));
        for row in [&header].into_iter().chain(&self.rows).filter(|row| !row.is_empty()) {
            writer
                .write_record(row.iter().map(csv_field))
                .map_err(|cause| error!("cannot write CSV: {cause}"))?;
        }
        let bytes = writer.into_inner().map_err(|cause| error!("cannot write CSV: {cause}"))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

pub fn cell_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// An apostrophe keeps a spreadsheet from taking text for a formula.
fn csv_field(value: &Value) -> String {
    let text = words::printable(&cell_text(value));
    let is_risky = text.starts_with('\t') || text.trim_start().starts_with(['=', '+', '-', '@']);
    if value.is_string() && is_risky { format!("'{text}") } else { text }
}
