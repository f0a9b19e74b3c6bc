//! The layout of a report for reading, which Markdown and HTML share.

use serde_json::Value;

use super::block::Block;
use super::content::{Item, Report, verdict};
use super::observation::{Observation, exactly};
use super::table::Table;
use super::{sections, terms};
use crate::analysis::Kind;
use crate::base::control::Control;
use crate::base::english;
use crate::base::error::Result;

/// The author, any opening text, the summary, the items in the order in which they were added, and the
/// terms that they use.
pub fn of<'a>(report: &'a Report, control: &Control) -> Result<Vec<Block<'a>>> {
    let items = report.items();
    let (opening, rest) =
        items.split_at(items.iter().take_while(|item| matches!(item, Item::Text(_))).count());
    let mut blocks =
        Vec::from_iter(report.author.iter().map(|name| Block::Paragraph(format!("By {name}"))));
    add_items(opening, &mut blocks, control)?;
    blocks.extend(summary(items).into_iter().chain(checks(items)));
    for run in rest.chunk_by(|a, b| a.trial().is_some() && a.trial() == b.trial()) {
        blocks.extend(sections::contrast(&observations(run), control)?);
        add_items(run, &mut blocks, control)?;
    }
    let observations = observations(items);
    if !observations.is_empty() {
        let terms = Block::Terms(terms::used_by(&observations));
        blocks.push(Block::Section("Terms".to_owned(), vec![terms]));
    }
    Ok(blocks)
}

fn observations(items: &[Item]) -> Vec<&Observation> {
    items.iter().filter_map(Item::observation).collect()
}

fn summary(items: &[Item]) -> Option<Block<'_>> {
    let rows = Vec::from_iter(items.iter().filter_map(|item| match item {
        Item::Observation(observation) => {
            let Observation { label, start, outcome, .. } = &**observation;
            let is_settled = outcome.period > 0;
            let has_period = is_settled && outcome.kind != Kind::Extinct;
            let kind = outcome.kind.to_string();
            let population = exactly(outcome.board.population());
            let [label, setting, kind, census] =
                [label.clone(), start.setting(), kind, outcome.objects_in_words()].map(Value::from);
            let settled_at = match outcome.already() {
                true => format!("by {}", outcome.settled_at).into(),
                false => Value::from(is_settled.then_some(outcome.settled_at)),
            };
            Some([
                label,
                setting,
                kind,
                settled_at,
                has_period.then_some(outcome.period).into(),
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
    let note =
        |observation: &Observation| Some(format!("{}: {}", observation.label, observation.note()?));
    let mut notes = Vec::from_iter(observations(items).into_iter().filter_map(note));
    notes.dedup();
    (!table.is_empty()).then(|| {
        let blocks =
            [Block::Table(table)].into_iter().chain(notes.into_iter().map(Block::Paragraph));
        Block::Section("Summary".to_owned(), blocks.collect())
    })
}

fn checks(items: &[Item]) -> Option<Block<'_>> {
    let checks = Vec::from_iter(items.iter().filter_map(|item| match item {
        Item::Check { label, passed, .. } => Some((label, *passed)),
        _ => None,
    }));
    let total = english::counted(checks.len() as u64, "check");
    let score = match checks.iter().filter(|(_, passed)| !passed).count() {
        0 => Block::Paragraph(format!("{total} passed.")),
        failed => Block::Problem(format!("{failed} of {total} failed.")),
    };
    let table = Table::new(
        ["Check", "Result"],
        checks.iter().map(|&(label, passed)| [label, verdict(passed)].map(Value::from)),
    );
    let mut blocks = vec![score, Block::Table(table)];
    for item in items {
        if let Item::Check { label, details, .. } = item
            && !details.is_empty()
        {
            blocks.extend([Block::Problem(label.clone()), Block::Code(details)]);
        }
    }
    (!checks.is_empty()).then(|| Block::Section("Checks".to_owned(), blocks))
}

fn add_items<'a>(items: &'a [Item], blocks: &mut Vec<Block<'a>>, control: &Control) -> Result<()> {
    for item in items {
        let block = match item {
            Item::Observation(observation) => sections::observation(observation, control)?,
            Item::Heading(text) => Block::Heading(text),
            Item::Text(text) => Block::Paragraph(text.clone()),
            Item::Code(text) => Block::Code(text),
            Item::List(items) => Block::List(items),
            Item::Link(link) => Block::Link(link),
            Item::Table(table) => Block::Table(table.clone()),
            Item::Chart(chart) => Block::Chart(chart),
            Item::Player(player) => Block::Player(player),
            Item::Picture(figure) => match blocks.last_mut() {
                Some(Block::Figures(figures)) => {
                    figures.push((**figure).clone());
                    continue;
                }
                _ => Block::Figures(vec![(**figure).clone()]),
            },
            Item::Failure { .. } | Item::Check { .. } => continue,
        };
        blocks.push(block);
    }
    Ok(())
}
