//! Reading back a table from CSV or JSON.

use std::path::Path;

use serde_json::Value;

use super::csv::OTHER_SEPARATORS;
use crate::control::Control;
use crate::disk;
use crate::error::{Place, Result, bail, error};

/// A value in a table. JSON has no number for NaN or an infinity, so those are kept apart.
pub enum Field {
    Value(Value),
    NotFinite(f64),
}

/// A row: the name and the value of each column.
pub type Record = Vec<(String, Field)>;

pub fn load_table(path: &Path, control: &Control) -> Result<Vec<Record>> {
    let load = || {
        let read = match &*disk::extension(path) {
            "csv" | "tsv" => read_csv,
            "json" => read_json,
            _ => bail!("a table is loaded from a .csv, .tsv or .json file"),
        };
        let text = disk::read_text(path, control)?;
        // A short field takes far more room as a value than as text.
        let fields = text.bytes().filter(|byte| b",;\t\n".contains(byte)).count();
        control.afford(fields as u128 * 128, "this table")?;
        read(&disk::with_plain_line_ends(&text), control)
    };
    load().map_err(|error| error.in_file(path))
}

fn read_json(text: &str, control: &Control) -> Result<Vec<Record>> {
    let rows: Vec<serde_json::Map<String, Value>> = serde_json::from_str(text)
        .map_err(|cause| error!("a table in JSON is an array of objects: {cause}"))?;
    let mut wordy = std::collections::BTreeSet::new();
    for (name, value) in rows.iter().flatten() {
        if value.as_str().is_some_and(|text| not_finite(text).is_none()) {
            wordy.insert(name.clone());
        }
    }
    let field = |(name, value): (String, Value)| {
        let number = value.as_str().filter(|_| !wordy.contains(&name)).and_then(not_finite);
        (name, number.map_or(Field::Value(value), Field::NotFinite))
    };
    rows.into_iter()
        .map(|row| control.check().map(|()| row.into_iter().map(field).collect()))
        .collect()
}

fn read_csv(text: &str, control: &Control) -> Result<Vec<Record>> {
    let separator = separator(text);
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true);
    let mut lines: Vec<csv::StringRecord> = Vec::new();
    for line in reader.from_reader(text.as_bytes()).into_records() {
        control.check()?;
        let line = line.map_err(|cause| error!("{cause}"))?;
        // Spreadsheets leave rows of empty fields, which `save_table` writes only for one column.
        if line.len() == 1 || line.iter().any(|field| !field.is_empty()) {
            check_line(&line, lines.first())?;
            lines.push(line);
        }
    }
    let Some((header, rows)) = lines.split_first() else { return Ok(Vec::new()) };

    // A column holds texts unless all of it reads as something else, so "007" beside "x" stays a text.
    let data = |text: &str| data(text, separator == b';');
    let is_data = Vec::from_iter(
        (0..header.len()).map(|column| rows.iter().all(|row| data(&row[column]).is_some())),
    );
    let record = |row: &csv::StringRecord| {
        let columns = header.iter().zip(row).zip(&is_data);
        let named = columns.filter(|((name, _), _)| !name.trim().is_empty());
        let field = |((name, text), &is_data): ((&str, &str), &bool)| {
            let field = data(text).filter(|_| is_data || text.is_empty());
            (unguarded(name.trim()), field.unwrap_or_else(|| Field::Value(unguarded(text).into())))
        };
        control.check().map(|()| named.map(field).collect())
    };
    if let Some(column) = (0..header.len()).find(|&column| {
        header[column].trim().is_empty() && rows.iter().any(|row| !row[column].is_empty())
    }) {
        bail!("column {} has values but no name in the first line", column + 1);
    }
    rows.iter().map(record).collect()
}

fn check_line(line: &csv::StringRecord, header: Option<&csv::StringRecord>) -> Result<()> {
    let names = || line.iter().map(str::trim).filter(|name| !name.is_empty());
    let cause = match header {
        Some(header) if header.len() != line.len() => error!(
            "this row has {} fields, but the first line names {} columns",
            line.len(),
            header.len()
        ),
        Some(_) => return Ok(()),
        None => match names().find(|&name| names().filter(|&other| other == name).count() > 1) {
            Some(name) => error!("two columns are named {name:?}"),
            None => return Ok(()),
        },
    };
    Err(cause.at(Place { line: line.position().map_or(1, |at| at.line() as usize), column: 1 }))
}

/// The commonest one in the first line, outside quotes; a comma if there is none.
fn separator(text: &str) -> u8 {
    let header = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let unquoted = String::from_iter(header.split('"').step_by(2));
    let count = |&separator: &u8| unquoted.bytes().filter(|&byte| byte == separator).count();
    b"\t;,".iter().copied().max_by_key(count).unwrap_or(b',')
}

/// What a field is if it is no text. Where semicolons separate, a number may have a decimal comma.
fn data(text: &str, has_decimal_comma: bool) -> Option<Field> {
    let text = text.trim();
    let value = match &*text.to_ascii_lowercase() {
        "" => Value::Null,
        "true" => true.into(),
        "false" => false.into(),
        _ if text.starts_with(['[', '{']) => serde_json::from_str(text).ok()?,
        _ => {
            let number = if has_decimal_comma { text.replace(',', ".") } else { text.to_owned() };
            match number.parse() {
                Ok(number) => Value::Number(number),
                Err(_) => return not_finite(text).map(Field::NotFinite),
            }
        }
    };
    Some(Field::Value(value))
}

fn not_finite(text: &str) -> Option<f64> {
    matches!(text, "NaN" | "inf" | "-inf").then(|| text.parse().ok())?
}

/// Takes away the apostrophes that were put before what a spreadsheet could take for a formula.
fn unguarded(text: &str) -> String {
    let part = |part| match str::strip_prefix(part, '\'') {
        Some(rest) if rest.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) => rest,
        _ => part,
    };
    text.split_inclusive(OTHER_SEPARATORS).map(part).collect()
}
