//! The layout of a report for reading, which Markdown and HTML share.

use serde_json::Value;

use super::content::{Item, Report, verdict};
use super::observation::{Observation, exactly};
use super::table::Table;
use crate::analysis::Kind;
use crate::board::Board;
use crate::render::Chart;
use crate::words;

/// A part of a document. All text in it is plain, and is escaped when written.
pub enum Block<'a> {
    /// A heading, and what belongs on the same page as it.
    Section(String, Vec<Block<'a>>),
    Paragraph(String),
    Problem(String),
    Table(Table<'a>),
    Chart(&'a Chart),
    /// The first and the final board with their captions, and the population in between.
    Evolution([(String, &'a Board); 2], &'a Chart),
}

/// Any opening text, the summary, and then the items in the order in which they were added.
pub fn of(report: &Report) -> Vec<Block<'_>> {
    let mut blocks = Vec::from_iter(report.items.iter().filter_map(block));
    let opening = report.items.iter().take_while(|item| matches!(item, Item::Text(_))).count();
    blocks
        .splice(opening..opening, summary(&report.items).into_iter().chain(checks(&report.items)));
    blocks
}

fn summary(items: &[Item]) -> Option<Block<'_>> {
    let rows = Vec::from_iter(items.iter().filter_map(|item| match item {
        Item::Observation(observation) => {
            let Observation { label, start, outcome, .. } = &**observation;
            let period = Some(outcome.period).filter(|&period| period > 0);
            let kind = outcome.kind.to_string();
            let population = exactly(outcome.board.population());
            let [label, setting, kind, census] =
                [label.clone(), start.setting(), kind, outcome.census()].map(Value::from);
            Some([
                label,
                setting,
                kind,
                period.and(Some(outcome.settled_at)).into(),
                period.into(),
                population,
                census,
            ])
        }
        Item::Failure { label, topology, error } => {
            let [label, topology, kind, error] = [label, topology, "error", error].map(Value::from);
            Some([label, topology, kind, Value::Null, Value::Null, Value::Null, error])
        }
        _ => None,
    }));
    let table = Table::new(
        ["Pattern", "Board", "Fate", "Settled at", "Period", "Population", "Final shape"],
        rows,
    );
    (!table.is_empty()).then(|| Block::Section("Summary".to_owned(), vec![Block::Table(table)]))
}

fn checks(items: &[Item]) -> Option<Block<'_>> {
    let checks = Vec::from_iter(items.iter().filter_map(|item| match item {
        Item::Check { label, passed } => Some((label, *passed)),
        _ => None,
    }));
    let total = words::counted(checks.len() as u64, "check");
    let score = match checks.iter().filter(|(_, passed)| !passed).count() {
        0 => Block::Paragraph(format!("{total} passed.")),
        failed => Block::Problem(format!("{failed} of {total} failed.")),
    };
    let table = Table::new(
        ["Check", "Result"],
        checks.iter().map(|&(label, passed)| [label, verdict(passed)].map(Value::from)),
    );
    (!checks.is_empty())
        .then(|| Block::Section("Checks".to_owned(), vec![score, Block::Table(table)]))
}

fn block(item: &Item) -> Option<Block<'_>> {
    Some(match item {
        Item::Observation(observation) => section(observation),
        Item::Text(text) => Block::Paragraph(text.clone()),
        Item::Table(table) => Block::Table(table.clone()),
        Item::Chart(chart) => Block::Chart(chart),
        Item::Failure { .. } | Item::Check { .. } => return None,
    })
}

fn section(Observation { label, start, outcome, populations }: &Observation) -> Block<'_> {
    let captioned = |word: &str, board| {
        let cells = words::counted(Board::population(board), "cell");
        (format!("{word}: generation {}, {cells}", board.generation()), board)
    };
    let last = if outcome.kind == Kind::Unsettled { "Last" } else { "Final" };
    let objects = outcome.objects.iter().map(|object| {
        [
            object.label().into(),
            object.count.into(),
            object.apgcode.clone().into(),
            object.period.into(),
            object.motion().into(),
        ]
    });
    let mut blocks = vec![Block::Paragraph(outcome.to_string())];
    if !outcome.objects.is_empty() {
        blocks.push(Block::Table(Table::new(
            ["Object", "Count", "apgcode", "Period", "Motion"],
            objects,
        )));
    }
    blocks.push(Block::Evolution(
        [captioned("First", start), captioned(last, &outcome.board)],
        populations,
    ));
    Block::Section(format!("{label} ({})", start.setting()), blocks)
}
