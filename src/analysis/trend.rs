//! What the population of an unsettled pattern was seen to do. None of it is proved.

use std::fmt;
use std::time::Duration;

use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::board::Board;
use crate::engine::{Kernel, learning_engine};

/// How much HashLife may learn, for each generation of the limit and in all. It is about a second's work.
const BYTES_PER_GENERATION: u64 = 600;
const MOST_BYTES: u64 = 60 << 20;

/// The first generations say little about the later ones.
const FIRST_TELLING: u64 = 32;

/// Until a glider could have crossed the pattern and come back twice, its parts may not have met.
const TIME_FOR_EACH_CELL: u128 = 16;

#[derive(Clone, Copy)]
pub struct Sample {
    /// Generations since the analysis began.
    pub elapsed: u64,
    pub population: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrendKind {
    Bounded,
    Sublinear,
    Linear,
    Superlinear,
    Quadratic,
    Sawtooth,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    pub kind: TrendKind,
    /// The power of the time that the population goes with, or for a sawtooth its peaks. `None` if unknown.
    pub exponent: Option<f64>,
}

impl fmt::Display for TrendKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Later populations, some sixteen for each doubling of the time, as far as HashLife gets with a fixed
/// amount of memory. That does not depend on the machine, as a limit of time would.
pub fn later_populations(
    board: &Board,
    elapsed: u64,
    limit: u64,
    control: &Control,
) -> Result<Vec<Sample>> {
    let mut populations = Vec::new();
    // Jumps start from an even generation.
    let odd = board.generation() % 2;
    let board = board.clone().at_generation(odd).advanced(odd, control)?;
    let rule = board.rule();
    let Some(mut engine) = learning_engine(board.space(), &rule) else {
        return Ok(populations);
    };
    if !has_room(engine.load(&board.layers(control)?, control))? {
        return Ok(populations);
    }
    let most_bytes =
        engine.bytes() as u64 + limit.saturating_mul(BYTES_PER_GENERATION).min(MOST_BYTES);
    let (mut elapsed, mut power) = (elapsed + odd, 1);
    let mut jump = |power: u32, elapsed: &mut u64, most_bytes: u64| -> Result<bool> {
        let is_done = (engine.bytes() as u64) < most_bytes
            && has_room(engine.advance(1 << power, Duration::MAX, Kernel::new(&rule), control))?;
        if is_done {
            *elapsed += 1 << power;
            populations.push(Sample {
                elapsed: *elapsed,
                population: engine.layers(control)?.population(),
            });
        }
        Ok(is_done)
    };
    while elapsed < limit.saturating_mul(limit).min(1 << 40)
        && jump(power, &mut elapsed, most_bytes)?
    {
        // A jump cannot be cut short, so each is at most twice as long as one that was affordable.
        power = (power + 1).min((elapsed / 16).max(2).ilog2());
    }
    // A replicator has few cells at round generations, so the last jumps go to one that is not.
    while power > 2 && jump(power - 1, &mut elapsed, most_bytes)? {
        power -= 1;
    }
    Ok(populations)
}

/// A full budget only ends the look ahead.
fn has_room<T>(result: Result<T>) -> Result<bool> {
    match result {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(false),
        result => result.map(|_| true),
    }
}

impl Trend {
    pub const BOUNDED: Self = Self { kind: TrendKind::Bounded, exponent: Some(0.0) };
    const UNKNOWN: Self = Self { kind: TrendKind::Unknown, exponent: None };

    /// The checkpoints are in order. `breadth` is the longer side of the pattern at the start.
    pub fn of(points: &[Sample], breadth: u128) -> Self {
        match points.last() {
            Some(last) if last.population == 0 => return Self::BOUNDED,
            Some(last) if u128::from(last.elapsed) / TIME_FOR_EACH_CELL >= breadth => {}
            _ => return Self::UNKNOWN,
        }
        let points = &points[points.partition_point(|point| point.elapsed < FIRST_TELLING)..];
        let [first, .., last] = points else { return Self::UNKNOWN };
        let doublings = (last.elapsed / first.elapsed).ilog2();
        let found = Self::sawtooth(points).or_else(|| Self::bounded(points, doublings));
        let found = found.or_else(|| Self::power(points, doublings)).unwrap_or(Self::UNKNOWN);
        Self {
            exponent: found.exponent.map(|exponent| (exponent * 100.0).round() / 100.0),
            ..found
        }
    }

    /// It loses most of its cells again and again, from peaks that get higher.
    fn sawtooth(points: &[Sample]) -> Option<Self> {
        let (mut peaks, mut peak, mut is_falling) = (Vec::new(), points[0], false);
        for &point in points {
            if is_falling && point.population < peak.population
                || !is_falling && point.population > peak.population
            {
                peak = point;
            } else if !is_falling && point.population < peak.population / 2 {
                peaks.push(peak);
                (peak, is_falling) = (point, true);
            } else if is_falling && point.population > 2 * peak.population {
                (peak, is_falling) = (point, false);
            }
        }
        let (first, last) = (
            peaks.get(peaks.len().checked_sub(2)? / 2)?,
            peaks.iter().max_by_key(|peak| peak.population)?,
        );
        let is_recent = peaks.last()?.elapsed > points[points.len() - 1].elapsed >> 10;
        let exponent = (last.population as f64 / first.population as f64).ln()
            / (last.elapsed as f64 / first.elapsed as f64).ln();
        (is_recent && last.population > 3 * first.population && last.elapsed > first.elapsed)
            // Nothing on the plane outgrows t², so a higher figure only shows that peaks were missed.
            .then_some(Self {
                kind: TrendKind::Sawtooth,
                exponent: (exponent <= 2.0).then_some(exponent),
            })
    }

    /// Neither its highs nor its lows have risen over several doublings of the time.
    fn bounded(points: &[Sample], doublings: u32) -> Option<Self> {
        let end = points[points.len() - 1].elapsed;
        let span = (doublings / 3).max(3);
        let range = |from: u64, to: u64| {
            let within = points.iter().filter(|point| (from..=to).contains(&point.elapsed));
            Some((
                within.clone().map(|point| point.population).min()?,
                within.map(|point| point.population).max()?,
            ))
        };
        let (earlier, later) = (range(end >> (2 * span), end >> span)?, range(end >> span, end)?);
        let slack = (earlier.1 - earlier.0) / 16;
        (doublings >= 6 && later.0 <= earlier.0 + slack && later.1 <= earlier.1 + slack)
            .then_some(Self::BOUNDED)
    }

    /// The gains from one stretch of time to the next are compared, and not the populations, so that a
    /// large machine does not hide its growth. Two such comparisons must agree.
    fn power(points: &[Sample], doublings: u32) -> Option<Self> {
        let span = (doublings / 6).max(1);
        let end = points[points.len() - 1].elapsed;
        let mean =
            |back: u32| mean_population(points, end >> (span * (back + 1)), end >> (span * back));
        let [a, b, c, d] = [mean(3)?, mean(2)?, mean(1)?, mean(0)?];
        if !(a < b && b < c && c < d) {
            return None;
        }
        let [earlier, exponent] =
            [(c - b) / (b - a), (d - c) / (c - b)].map(|ratio| ratio.log2() / f64::from(span));
        let drift = (exponent - earlier).abs();
        let late = &points[points.partition_point(|point| point.elapsed < end >> (3 * span))..];
        let kind = match exponent {
            -0.15..0.85 if drift < 0.15 => TrendKind::Sublinear,
            0.988..1.012 if drift < 0.03 && is_straight(late) => TrendKind::Linear,
            1.04..1.88 if drift < 0.04 => TrendKind::Superlinear,
            1.95..2.05 if drift < 0.08 => TrendKind::Quadratic,
            _ => return None,
        };
        Some(Self { kind, exponent: Some(exponent.max(0.0)) })
    }

    /// For the reason of an outcome. `first_generation` is that of the start.
    pub fn in_words(self, points: &[Sample], first_generation: u64) -> Option<String> {
        let end = points.last().filter(|last| last.elapsed > 0)?.elapsed;
        let late =
            points.iter().filter(|point| point.elapsed > end / 8).map(|point| point.population);
        let (least, most) = (late.clone().min()?, late.max()?);
        if let Some(empty) = points.iter().find(|point| point.population == 0) {
            return Some(format!(
                "it dies out by generation {}",
                first_generation.saturating_add(empty.elapsed)
            ));
        }
        let exponent = self.exponent.unwrap_or(0.0);
        let [from, to] = [end / 8, end].map(|elapsed| first_generation.saturating_add(elapsed));
        let seen = match self.kind {
            TrendKind::Bounded | TrendKind::Unknown => {
                return Some(format!(
                    "samples of its population from generation {from} to {to} lie between {least} and {most}"
                ));
            }
            TrendKind::Sublinear if exponent < 0.1 => "grows about as log t".to_owned(),
            TrendKind::Sublinear | TrendKind::Superlinear => format!("grows about as t^{exponent}"),
            TrendKind::Linear => "grows about as t".to_owned(),
            TrendKind::Quadratic => "grows about as t²".to_owned(),
            TrendKind::Sawtooth => "rises and falls, to ever higher peaks".to_owned(),
        };
        Some(format!("in samples as far as generation {to} its population {seen}"))
    }
}

/// Whether the samples keep to the line through the first and the last. Chance blurs a gain by about its square root.
/// A larger bend is real, as that of t log t is.
fn is_straight(points: &[Sample]) -> bool {
    let [first, .., last] = points else { return false };
    let gain = last.population as f64 - first.population as f64;
    points.iter().all(|point| {
        let share = (point.elapsed - first.elapsed) as f64 / (last.elapsed - first.elapsed) as f64;
        (first.population as f64 + share * gain - point.population as f64).abs() < 2.0 * gain.sqrt()
    })
}

/// Over that stretch of time, with straight lines between the checkpoints. `None` if they do not cover it.
fn mean_population(points: &[Sample], from: u64, to: u64) -> Option<f64> {
    let mut area = 0.0;
    for [a, b] in points.array_windows() {
        let (left, right) = (a.elapsed.max(from), b.elapsed.min(to));
        if left < right {
            let share = (left.midpoint(right) - a.elapsed) as f64 / (b.elapsed - a.elapsed) as f64;
            area += (right - left) as f64
                * (a.population as f64 * (1.0 - share) + b.population as f64 * share);
        }
    }
    (points[0].elapsed <= from && from < to).then(|| area / (to - from) as f64)
}
