//! Test reports: what was tried, and what became of it. The same report gives the same bytes.

mod document;
mod html;
mod markdown;
mod observation;
mod table;

use std::path::Path;

use serde_json::{Value, json};

pub use self::observation::Observation;
pub use self::table::Table;
use crate::board::Notices;
use crate::disk;
use crate::error::{Result, error};
use crate::render::Chart;

pub struct Report {
    pub title: String,
    pub items: Vec<Item>,
}

pub enum Item {
    Observation(Box<Observation>),
    /// A pattern that could not be tried. The topology is empty if none was asked for.
    Failure {
        label: String,
        topology: String,
        error: String,
    },
    Text(String),
    Table(Table),
    Chart(Chart),
    Check {
        label: String,
        passed: bool,
    },
}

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
}

impl Report {
    pub fn new(title: String) -> Self {
        Self { title, items: Vec::new() }
    }

    pub fn save(&self, path: &Path, notices: &mut Notices) -> Result<()> {
        disk::save_bytes(path, self.to_text(ReportFormat::of_path(path)?, notices)?.as_bytes())
    }

    pub fn to_text(&self, format: ReportFormat, notices: &mut Notices) -> Result<String> {
        match format {
            ReportFormat::Markdown => Ok(markdown::write(&self.title, &document::of(self))),
            ReportFormat::Html => html::write(&self.title, &document::of(self)),
            ReportFormat::Json => Ok(format!("{:#}\n", self.json())),
            ReportFormat::Csv => self.csv(notices),
        }
    }

    /// CSV holds one table: the observations and checks, or if there are none the first table.
    fn csv(&self, notices: &mut Notices) -> Result<String> {
        let records = Vec::from_iter(self.items.iter().filter_map(Item::record));
        let first_table = self
            .items
            .iter()
            .find_map(|item| if let Item::Table(table) = item { Some(table) } else { None });
        let (table, kept) = match first_table {
            Some(table) if records.is_empty() => (table, 1),
            _ => (
                &Table::of_records(&records, observation::COLUMNS.map(String::from).to_vec()),
                records.len(),
            ),
        };
        if kept < self.items.len() {
            notices.push("CSV holds only one table, so the report's texts, charts and other tables are left out".to_owned());
        }
        table.csv()
    }

    fn json(&self) -> Value {
        let (mut observations, mut checks, mut texts, mut tables, mut charts) =
            (vec![], vec![], vec![], vec![], vec![]);
        for item in &self.items {
            match item {
                Item::Observation(observation) => observations.push(observation.json()),
                Item::Failure { .. } => observations.extend(item.record()),
                Item::Check { label, passed } => {
                    checks.push(json!({ "label": label, "passed": passed }))
                }
                Item::Text(text) => texts.push(text),
                Item::Table(table) => tables.push(table.json()),
                Item::Chart(chart) => {
                    let series = chart
                        .series()
                        .iter()
                        .map(|series| json!({ "name": series.name, "points": series.points }));
                    charts.push(Value::from_iter(series));
                }
            }
        }
        json!({
            "title": self.title, "observations": observations, "checks": checks,
            "texts": texts, "tables": tables, "charts": charts,
        })
    }
}

impl Item {
    /// Its row among [`observation::COLUMNS`].
    fn record(&self) -> Option<Value> {
        match self {
            Self::Observation(observation) => Some(observation.record()),
            Self::Failure { label, topology, error } => Some(
                json!({ "pattern": label, "topology": topology, "kind": "error", "error": error }),
            ),
            Self::Check { label, passed } => Some(
                json!({ "pattern": label, "kind": "check", "observation": document::verdict(*passed) }),
            ),
            _ => None,
        }
    }
}
