//! The outcome of a pattern on the plane or on a tube.
//!
//! At ever later checkpoints the pattern is taken apart into bodies that recur by themselves. If that
//! accounts for every cell, and no two bodies can ever meet, its future is known; running the bodies
//! backwards beside the real history then shows since when. The population is only a hint of when
//! an attempt is worth making.

mod body;
mod crossing;
mod growth;
mod overlap;
mod population;
mod survey;

use std::collections::BTreeSet;

use self::body::{Body, common_period};
use self::survey::Survey;
use super::object::tally;
use super::world::{World, cells_of};
use super::{Kind, Outcome};
use crate::board::Board;
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Cell, Coord};

/// The fewest generations whose populations are sampled at a checkpoint.
const SHORTEST_SAMPLE: u64 = 96;

/// The most cell-generations in a sample. Patterns too large for the shortest are not taken apart.
const SAMPLE_WORK: u128 = 100_000_000;

/// Larger patterns are taken apart only when their population has a period.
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
        // Oscillators of many periods hide the period of the population, so now and then it is ignored.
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
        let gap = (elapsed / 2).max(SHORTEST_SAMPLE / 2).min(limit - elapsed);
        board.advance(gap, control)?;
        task.advance(gap);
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
    let longest_period = length / 3;
    match population::period_and_gain(&board.history(length, control)?) {
        Some((period, gain)) if gain > 0 => {
            return growth::establish(checkpoints, period, longest_period, control);
        }
        Some((_, 0)) => {}
        None if is_thorough && board.population() <= MOST_CELLS_UNHINTED => {}
        _ => return Ok(None),
    }
    let mut survey = Survey::new(World::of(board), longest_period, control);
    let (bodies, loose) = survey.take_apart(&cells_of(board, control)?, 1024)?;
    if !loose.is_empty() {
        return Ok(None);
    }
    let last_contact = body::last_contact(&bodies, control)?;
    if last_contact >= Some(0) {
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

/// The board at the first generation from which it is, without a break, just these bodies. Their
/// time is counted from the last checkpoint, and after `last_contact` none comes near another.
fn first_agreement(
    checkpoints: &[Board],
    bodies: &[Body],
    last_contact: Option<Coord>,
    control: &Control,
) -> Result<Board> {
    let now = checkpoints[checkpoints.len() - 1].generation();
    let time = |generation: u64| -((now - generation) as i64);
    for pair in checkpoints.windows(2).rev() {
        let (mut board, end) = (pair[0].clone(), pair[1].generation());
        // Populations rule out most generations cheaply.
        let (mut ahead, mut since) = (board.clone(), board.generation());
        while ahead.generation() < end {
            let expected: usize =
                bodies.iter().map(|body| body.orbit.at(time(ahead.generation())).0.len()).sum();
            let differs = ahead.population() != expected as u128;
            ahead.advance(1, control)?;
            since = if differs { ahead.generation() } else { since };
        }
        board.advance(since - board.generation(), control)?;
        while board.generation() < end {
            let time = time(board.generation());
            if !body::agree(&board, bodies.iter().flat_map(|body| body.cells_at(time)), control)? {
                since = board.generation() + 1;
            } else if Some(time.into()) > last_contact {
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
