//! One board, and what became of it.

use serde_json::{Value, json};

use super::played::Played;
use crate::analysis::{self, Growth, Object, Outcome};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::board::Board;
use crate::render::{Chart, ChartOptions, Series};

/// The columns of a report in CSV.
pub const COLUMNS: [&str; 14] = [
    "pattern",
    "topology",
    "rows",
    "cols",
    "rule",
    "kind",
    "settled_at",
    "period",
    "population",
    "objects",
    "observation",
    "error",
    "already",
    "note",
];

/// A chart has every generation up to this many, and evenly spaced ones beyond.
const CHART_POINTS: u64 = 1500;

pub struct Observation {
    pub label: String,
    pub start: Board,
    pub outcome: Outcome,
    pub populations: Chart,
    /// `None` if the board was at its start.
    pub played: Option<Played>,
    /// Whether the cells at its start were no longer those of the pattern that it came from.
    pub has_edited_start: bool,
}

impl Observation {
    pub fn new(label: String, start: Board, limit: u64, control: &Control) -> Result<Self> {
        let outcome = analysis::analyze(&start, limit, control)?;
        Self::of(label, start, outcome, limit, control)
    }

    /// `outcome` is that of `start`, within that limit of generations.
    pub fn of(
        label: String,
        start: Board,
        outcome: Outcome,
        limit: u64,
        control: &Control,
    ) -> Result<Self> {
        // The chart goes on far enough to show that the board has settled.
        let elapsed = outcome.settled_at - start.generation();
        let extra = if outcome.period == 0 {
            0
        } else {
            outcome.period.clamp(10, limit.max(10)).max(elapsed / 10)
        };
        let span = (elapsed + extra).min(start.generations_left());
        let spacing = span.div_ceil(CHART_POINTS).max(1);

        let point = |board: &Board| (board.generation() as f64, board.population() as f64);
        let mut board = start.clone();
        let mut points = vec![point(&start)];
        for _ in 0..span / spacing {
            board.advance(spacing, control)?;
            points.push(point(&board));
        }
        let [x_label, y_label] = ["generation", "population"].map(str::to_owned);
        let options = ChartOptions { x_label, y_label, ..ChartOptions::default() };
        let populations =
            Chart::new(vec![Series { points, ..Series::default() }], options, control)?;
        Ok(Self { label, start, outcome, populations, played: None, has_edited_start: false })
    }

    /// Says that the board had been played or edited, if it had.
    pub fn note(&self) -> Option<String> {
        let edited =
            self.has_edited_start.then(|| "The starting cells had been edited.".to_owned());
        let played = self.played.map(|played| played.note(self.start.generation()));
        edited.into_iter().chain(played).reduce(|first, second| format!("{first} {second}"))
    }

    pub fn record(&self) -> Value {
        let outcome = &self.outcome;
        let (rows, cols) = self.start.space().lengths();
        json!({
            "pattern": self.label,
            "topology": self.start.topology().name(),
            "rows": rows,
            "cols": cols,
            "rule": self.start.rule().to_string(),
            "kind": outcome.kind.to_string(),
            "settled_at": outcome.settled_at,
            "period": outcome.period,
            "population": exactly(outcome.board.population()),
            "objects": outcome.objects_in_words(),
            "observation": outcome.to_string(),
            "already": outcome.already(),
            "note": self.note(),
        })
    }

    /// The record, with its objects as data.
    pub fn json(&self) -> Value {
        let object = |object: &Object| {
            let headings = object.headings.iter().map(
                |(displacement, count)| json!({ "displacement": displacement, "count": count }),
            );
            json!({
                "name": object.name, "apgcode": object.apgcode, "count": object.count, "period": object.period,
                "displacement": object.displacement(), "speed": object.speed(), "headings": Value::from_iter(headings),
            })
        };
        let mut record = self.record();
        record["objects"] = self.outcome.objects.iter().map(object).collect();
        record["displacement"] = json!(self.outcome.displacement);
        record["growth"] = match self.outcome.stated_growth() {
            Growth::Whole(cells) => exactly(cells),
            Growth::Fraction(cells) => cells.into(),
        };
        record["reason"] = json!(self.outcome.reason);
        record["initial_population"] = exactly(self.start.population());
        record
    }
}

/// A number, or its digits where JSON readers would round it.
pub fn exactly(population: u128) -> Value {
    u64::try_from(population).map_or_else(|_| population.to_string().into(), Value::from)
}
