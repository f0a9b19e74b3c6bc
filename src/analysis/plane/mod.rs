//! The outcome of a pattern on the plane.
//!
//! At ever later checkpoints the pattern is taken apart into bodies that recur by themselves. If that
//! accounts for every cell, and no two bodies can ever meet, its future is known; running the bodies
//! backwards beside the real history then shows since when. The population is only a hint of when
//! an attempt is worth making.

mod body;
mod crossing;
mod growth;
mod survey;

use std::collections::BTreeSet;

use num_integer::Integer;

use self::body::Body;
use self::survey::Survey;
use super::object::tally;
use super::orbit::cells_of;
use super::{Kind, Outcome};
use crate::board::Board;
use crate::control::Control;
use crate::error::Result;
use crate::geometry::Cell;

/// The fewest generations whose populations are sampled at a checkpoint.
const SHORTEST_SAMPLE: u64 = 96;

/// The most cell-generations in a sample. Patterns too large for the shortest are not taken apart.
const SAMPLE_WORK: u128 = 100_000_000;

/// Larger patterns are taken apart only when their population has a rhythm.
const MOST_CELLS_UNHINTED: u128 = 50_000;

/// A pattern that has swollen past this is not followed further.
const RUNAWAY_POPULATION: u128 = 1 << 24;

pub fn analyze(start: &Board, limit: u64, control: &Control) -> Result<Outcome> {
    let task = control.task(limit, "generations");
    let mut checkpoints = vec![start.clone()];
    let mut board = start.clone();
    loop {
        let elapsed = board.generation() - start.generation();
        let is_last =
            elapsed == limit || board.population() > RUNAWAY_POPULATION.max(2 * start.population());
        // Oscillators of many periods hide the rhythm of the population, so now and then it is ignored.
        let is_thorough = is_last || checkpoints.len() % 4 == 0;
        // Sampling a large pattern is slow, and nothing that can be established grows faster than time does.
        let earlier = checkpoints[checkpoints.len().saturating_sub(2)].population();
        let is_hopeless = earlier > 10_000 && board.population() > earlier * 7 / 4;
        let outcome = if is_hopeless && !is_last {
            None
        } else {
            attempt(&checkpoints, is_thorough, control)?
        };
        if let Some(outcome) = outcome {
            let longest_period =
                outcome.objects.iter().map(|object| object.period).max().unwrap_or(0);
            if outcome.settled_at - start.generation() + longest_period <= limit {
                return Ok(outcome);
            }
            return Ok(Outcome::new(Kind::Unsettled, 0, board.advanced(limit - elapsed, control)?));
        } else if is_last {
            return Ok(Outcome::new(Kind::Unsettled, 0, board));
        }
        let leap = (elapsed / 2).max(SHORTEST_SAMPLE / 2).min(limit - elapsed);
        board.advance(leap, control)?;
        task.advance(leap);
        checkpoints.push(board.clone());
    }
}

/// Tries to establish the fate from the last of the checkpoints.
fn attempt(checkpoints: &[Board], is_thorough: bool, control: &Control) -> Result<Option<Outcome>> {
    let (start, board) = (&checkpoints[0], &checkpoints[checkpoints.len() - 1]);
    let wanted = ((board.generation() - start.generation()) / 2).clamp(SHORTEST_SAMPLE, 1 << 18);
    let length = wanted.min((SAMPLE_WORK / board.population().max(1)) as u64);
    if length < SHORTEST_SAMPLE || board.generations_left() < 16 * length {
        return Ok(None);
    }
    let horizon = length / 3;
    match rhythm(&board.history(length, control)?) {
        Some((period, gain)) if gain > 0 => {
            return growth::establish(checkpoints, period, horizon, control);
        }
        Some((_, 0)) => {}
        None if is_thorough && board.population() <= MOST_CELLS_UNHINTED => {}
        _ => return Ok(None),
    }
    let mut survey = Survey::new(board.rule(), horizon, control);
    let (bodies, loose) = survey.take_apart(&cells_of(board, control)?, 1024)?;
    let last_contact =
        if loose.is_empty() { body::last_contact(&bodies, control)? } else { f64::INFINITY };
    if last_contact >= 0.0 {
        return Ok(None);
    }

    let Some(period) = common_period(bodies.iter()) else { return Ok(None) };
    let laps = |body: &Body| (period / body.orbit.period()) as i64;
    let displacements: BTreeSet<Cell> = bodies
        .iter()
        .map(|body| {
            (body.orbit.displacement.0 * laps(body), body.orbit.displacement.1 * laps(body))
        })
        .collect();
    let (kind, displacement) = match Vec::from_iter(displacements)[..] {
        [] => (Kind::Extinct, (0, 0)),
        [(0, 0)] => (if period == 1 { Kind::Still } else { Kind::Periodic }, (0, 0)),
        [displacement] => (Kind::Spaceship, displacement),
        _ => (Kind::Dispersing, (0, 0)),
    };
    let settled = first_agreement(checkpoints, &bodies, last_contact, control)?;
    let objects = tally(survey.objects(&bodies)?);
    Ok(Some(Outcome { displacement, objects, ..Outcome::new(kind, period, settled) }))
}

/// The smallest period in which each phase of the population gains what it gained in the period
/// before; and the gain of the first. Phases can differ, as when every new ship flickers in step.
pub(super) fn rhythm(populations: &[u128]) -> Option<(u64, i128)> {
    let is_steady = |period: &usize| {
        (2 * period..populations.len())
            .all(|end| gains_steadily(populations, end - 2 * period, *period))
    };
    let period = (1..=populations.len() / 3).find(is_steady)?;
    Some((period as u64, populations[period] as i128 - populations[0] as i128))
}

fn gains_steadily(populations: &[u128], start: usize, period: usize) -> bool {
    populations[start] + populations[start + 2 * period] == 2 * populations[start + period]
}

/// `None` if it is past the limit for generations.
fn common_period<'a>(mut bodies: impl Iterator<Item = &'a Body>) -> Option<u64> {
    bodies.try_fold(1u64, |period, body| {
        let own = body.orbit.period();
        (period / period.gcd(&own)).checked_mul(own).filter(|&period| period <= 1 << 62)
    })
}

/// The board at the first generation from which it is, without a break, just these bodies. Their
/// time is counted from the last checkpoint, and after `last_contact` none comes near another.
fn first_agreement(
    checkpoints: &[Board],
    bodies: &[Body],
    last_contact: f64,
    control: &Control,
) -> Result<Board> {
    let now = checkpoints[checkpoints.len() - 1].generation();
    let time = |generation: u64| -((now - generation) as i64);
    for pair in checkpoints.windows(2).rev() {
        let (mut board, end) = (pair[0].clone(), pair[1].generation());
        // Populations rule out most generations cheaply.
        let (mut scout, mut since) = (board.clone(), board.generation());
        while scout.generation() < end {
            let expected: usize =
                bodies.iter().map(|body| body.orbit.at(time(scout.generation())).0.len()).sum();
            let differs = scout.population() != expected as u128;
            scout.advance(1, control)?;
            since = if differs { scout.generation() } else { since };
        }
        board.advance(since - board.generation(), control)?;
        while board.generation() < end {
            let time = time(board.generation());
            if !body::agree(&board, bodies.iter().flat_map(|body| body.cells_at(time)), control)? {
                since = board.generation() + 1;
            } else if time as f64 > last_contact {
                break;
            }
            board.advance(1, control)?;
        }
        if since > pair[0].generation() {
            return pair[0].advanced(since - pair[0].generation(), control);
        }
    }
    Ok(checkpoints[0].clone())
}
