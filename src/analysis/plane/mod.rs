//! The outcome of a pattern on the plane or on a tube.
//!
//! The pattern is stepped, and now and then a guess at its future is put to the checker. Small patterns
//! take a short cut as a [`soup`].

mod attempt;
mod checkpoints;
mod finding;
mod follower;
mod log;
mod long_period;
mod soup;

use self::follower::Follower;
pub use self::soup::run_to_ash;
use super::boundaries;
use super::cache::Cache;
use super::cells::{World, cells_of, layers_of};
use super::limits::Limits;
use super::outcome::Outcome;
use super::snapshot::{Snapshot, Storage};
use super::trend::{self, Trend};
use super::unsettled::{Clue, Stop, reason};
use super::verdict::Verdict;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::board::Board;

/// More cells than this are not worth listing for a soup.
const MOST_CELLS_OF_SOUP: u128 = 20_000;

/// Whether to look far ahead for the trend of a pattern that has not settled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Foresight {
    Wanted,
    Unwanted,
}

pub fn analyze(
    start: &Board,
    limits: Limits,
    foresight: Foresight,
    cache: &mut Cache,
    control: &Control,
) -> Result<Outcome> {
    let mut follower = Follower::new(start.clone());
    let mut populations = Vec::new();
    let ending = control.within(limits.time, |control| {
        let stop = match follow(start, &mut follower, limits, cache, control)? {
            Ok(outcome) => return Ok(Ok(outcome)),
            Err(stop) => stop,
        };
        if foresight == Foresight::Wanted && limits.population.is_none() {
            let latest = follower.latest();
            populations = trend::later_populations(
                &latest.board(control)?,
                latest.elapsed,
                limits.generations,
                control,
            )?;
        }
        Ok(Err(stop))
    })?;
    let stop = match ending {
        Some(Ok(outcome)) => return Ok(outcome),
        Some(Err(stop)) => stop,
        None => Stop::Time(limits.time.unwrap_or_default()),
    };
    let mut populations = [follower.checkpoints.all(), &populations].concat();
    let boundary = boundaries::count(start, control)?;
    populations.iter_mut().for_each(|checkpoint| checkpoint.population -= boundary);
    let breadth = start.bounds().map_or(0, |bounds| bounds.rows.max(bounds.cols) as u128);
    let trend = Trend::of(&populations, breadth);
    let seen = trend.in_words(&populations, start.generation());
    let reason = reason(stop, follower.attempts.clue, seen, start.generation());
    Ok(Outcome::unsettled(follower.latest().board(control)?, reason, trend))
}

fn follow(
    start: &Board,
    follower: &mut Follower,
    limits: Limits,
    cache: &mut Cache,
    control: &Control,
) -> Result<Result<Outcome, Stop>> {
    let (world, mut finding) = (World::of(start), None);
    // A soup does not count its cells.
    if start.population() <= MOST_CELLS_OF_SOUP && limits.population.is_none() {
        let first = Snapshot {
            elapsed: 0,
            world,
            storage: Storage::List(cells_of(start, control)?.into()),
        };
        finding = soup::find(&first, limits.generations, cache, control)?;
    }
    let finding = match finding {
        Some(finding) => finding,
        None => match follower.run(limits, cache, control)? {
            Ok(finding) => finding,
            Err(stop) => return Ok(Err(stop)),
        },
    };
    let verdict = finding.verdict(cache, control)?;
    let needed =
        |(settled, verdict): &(Snapshot, Verdict)| settled.elapsed + verdict.longest_period();
    follower.attempts.clue =
        Some(verdict.as_ref().map_or(Clue::PeriodTooLong, |found| Clue::SettlesBy(needed(found))));
    if let Some((settled, verdict)) = verdict.filter(|found| needed(found) <= limits.generations) {
        let board = match settled.storage {
            Storage::List(cells) => start.with_cells(layers_of(&cells, control)?, control)?,
            Storage::Board(board) => start.with_cells(board.layers(control)?, control)?,
        };
        let board = board.at_generation(start.generation() + settled.elapsed);
        return Outcome::settled(verdict, board, control).map(Ok);
    }
    let rest = limits.generations - follower.latest().elapsed;
    let last = follower.latest().later(rest, control)?;
    follower.history.push(last);
    Ok(Err(Stop::Generations(limits.generations)))
}
