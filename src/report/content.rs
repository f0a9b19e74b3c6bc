//! What a report holds.

use serde_json::{Value, json};

use super::observation::Observation;
use super::player::Player;
use super::table::Table;
use crate::render::{Chart, Figure};

pub struct Report {
    pub title: String,
    pub author: Option<String>,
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
    Heading(String),
    Text(String),
    Picture(Box<Figure>),
    Player(Box<Player>),
    Table(Table<'static>),
    Chart(Box<Chart>),
    Check {
        label: String,
        passed: bool,
    },
}

impl Report {
    pub fn new(title: String) -> Self {
        Self { title, author: None, items: Vec::new() }
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table<'static>> {
        self.items.iter().filter_map(|item| match item {
            Item::Table(table) => Some(table),
            _ => None,
        })
    }
}

impl Item {
    pub fn observation(&self) -> Option<&Observation> {
        match self {
            Self::Observation(observation) => Some(observation),
            _ => None,
        }
    }

    /// The label of the pattern that was tried, with or without success.
    pub fn trial(&self) -> Option<&str> {
        match self {
            Self::Observation(observation) => Some(&observation.label),
            Self::Failure { label, .. } => Some(label),
            _ => None,
        }
    }

    /// Its row in a CSV file, as a JSON object, if it has one.
    pub fn record(&self) -> Option<Value> {
        match self {
            Self::Observation(observation) => Some(observation.record()),
            Self::Failure { label, topology, error } => Some(
                json!({ "pattern": label, "topology": topology, "kind": "error", "error": error }),
            ),
            Self::Check { label, passed } => {
                Some(json!({ "pattern": label, "kind": "check", "observation": verdict(*passed) }))
            }
            _ => None,
        }
    }
}

pub fn verdict(passed: bool) -> &'static str {
    if passed { "passed" } else { "FAILED" }
}
