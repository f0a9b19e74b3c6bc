//! The outcome of a pattern on the plane or on a tube.
//!
//! The pattern is taken apart into bodies that recur by themselves. If that accounts for every cell, and
//! no two bodies can ever meet, its future is known; running the bodies backwards beside the real history
//! then shows since when. What is left over may be guns or puffers, which is for [`growth`](super::growth).

mod attempt;
mod finding;
mod pursuit;
mod quick;
mod settling;

pub use self::finding::{Finding, Future};
use self::pursuit::Pursuit;
pub use self::quick::{Keep, find as find_quickly};
use super::limits::Limits;
use super::moment::{Form, Moment};
use super::outcome::{Fate, Outcome};
use super::reason::{Clue, Stop, reason};
use super::workbench::Workbench;
use super::world::{World, cells_of, layers_of};
use crate::board::Board;
use crate::control::Control;
use crate::error::Result;

/// More cells than this are not worth listing for the arena.
const MOST_CELLS_FOR_ARENA: u128 = 20_000;

pub fn analyze(
    start: &Board,
    limits: Limits,
    bench: &mut Workbench,
    control: &Control,
) -> Result<Outcome> {
    let mut pursuit = Pursuit::new(start.clone());
    let ending = control
        .within(limits.time, |control| follow(start, &mut pursuit, limits, bench, control))?;
    let stop = match ending {
        Some(Ok(outcome)) => return Ok(outcome),
        Some(Err(stop)) => stop,
        None => Stop::Time(limits.time.unwrap_or_default()),
    };
    let reason = reason(stop, pursuit.attempts.clue, &pursuit.populations, start.generation());
    Ok(Outcome::unsettled(pursuit.latest().board(control)?, reason))
}

fn follow(
    start: &Board,
    pursuit: &mut Pursuit,
    limits: Limits,
    bench: &mut Workbench,
    control: &Control,
) -> Result<Result<Outcome, Stop>> {
    let (world, mut finding) = (World::of(start), None);
    // The arena does not count its cells.
    if start.population() <= MOST_CELLS_FOR_ARENA && limits.population.is_none() {
        let first =
            Moment { elapsed: 0, world, form: Form::List(cells_of(start, control)?.into()) };
        finding = quick::find(&first, limits.generations, Keep::Checkpoints, bench, control)?;
    }
    let finding = match finding {
        Some(finding) => finding,
        None => match pursuit.run(limits, bench, control)? {
            Ok(finding) => finding,
            Err(stop) => return Ok(Err(stop)),
        },
    };
    let fate = finding.fate(bench, control)?;
    let needed = |(settled, fate): &(Moment, Fate)| settled.elapsed + fate.longest_period();
    pursuit.attempts.clue = fate.as_ref().map(|fate| Clue::SettlesBy(needed(fate)));
    if let Some((settled, fate)) = fate.filter(|fate| needed(fate) <= limits.generations) {
        let board = match settled.form {
            Form::List(cells) => start.with_cells(layers_of(&cells, control)?, control)?,
            Form::Board(board) => start.with_cells(board.layers(control)?, control)?,
        };
        return Ok(Ok(Outcome::new(
            fate,
            board.at_generation(start.generation() + settled.elapsed),
        )));
    }
    let rest = limits.generations - pursuit.latest().elapsed;
    let last = pursuit.latest().later(rest, bench, control)?;
    pursuit.history.push(last);
    Ok(Err(Stop::Generations(limits.generations)))
}
