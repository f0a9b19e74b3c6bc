//! When a bounded board first repeats. Only a few copies of it are kept, however long the cycle.

use super::Kind;
use crate::board::{Board, CycleFinder};
use crate::control::{Control, Task};
use crate::error::Result;

/// Generations between comparisons: a multiple of the commonest periods, and of the engine's pass.
const COMPARE_EVERY: u64 = 48;

pub struct Fate {
    pub kind: Kind,
    pub period: u64,
    /// The first state that recurs, or the last that was tried.
    pub board: Board,
}

/// A board has settled if its first repeat comes within `limit` generations, or it is empty by then.
pub fn fate(start: &Board, limit: u64, control: &Control, task: Option<&Task>) -> Result<Fate> {
    // The search runs a little past the limit, for which a late generation would leave no room. Only the
    // generation's parity can matter.
    let origin = start.clone().at_generation(start.generation() % 2);
    let finished = |kind, period, board: Board| {
        let generation = start.generation() + board.generation() - origin.generation();
        Fate { kind, period, board: board.at_generation(generation) }
    };
    let limit = limit.min(origin.generations_left() / 4);
    let end = origin.generation() + limit;

    let (mut board, mut finder) = (origin.clone(), CycleFinder::new(&origin));
    // The board at the last comparison, and at the one before.
    let (mut previous, mut earlier) = (origin.clone(), origin.clone());
    let mut has_repeated = false;
    while !has_repeated && board.generation() < end {
        let generations = COMPARE_EVERY.min(end - board.generation());
        earlier = std::mem::replace(&mut previous, board.clone());
        board.advance(generations, control)?;
        task.inspect(|task| task.advance(generations));
        has_repeated = board.repeats(&previous)
            || finder.observe(&board, generations, Board::repeats).is_some();
    }
    // The comparisons can miss a repeat, but a board that settles in time is in its cycle by the limit.
    if let Some(period) = period(&board, limit.max(1), control)? {
        let was_in_cycle = earlier.advanced(period, control)?.repeats(&earlier);
        let first = first_in_cycle(if was_in_cycle { &origin } else { &earlier }, period, control)?;
        if first.population() == 0 {
            return Ok(finished(Kind::Extinct, period, first));
        } else if first.generation() + period <= end {
            return Ok(finished(
                if period == 1 { Kind::Still } else { Kind::Periodic },
                period,
                first,
            ));
        }
    }
    board.advance(end - board.generation(), control)?;
    Ok(finished(Kind::Unsettled, 0, board))
}

/// After how many generations the board is first as it is now, if that is at most `longest`.
pub fn period(board: &Board, longest: u64, control: &Control) -> Result<Option<u64>> {
    let mut later = board.clone();
    for period in 1..=longest {
        later.advance(1, control)?;
        if later.repeats(board) {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

/// The board as it enters its cycle. Two copies a period apart go forward until they agree, first in
/// long steps and then in shorter ones.
fn first_in_cycle(from: &Board, period: u64, control: &Control) -> Result<Board> {
    let (mut behind, mut ahead) = (from.clone(), from.advanced(period, control)?);
    if behind.repeats(&ahead) {
        return Ok(behind);
    }
    for step in [COMPARE_EVERY, 8, 1] {
        loop {
            let next = (behind.advanced(step, control)?, ahead.advanced(step, control)?);
            if next.0.repeats(&next.1) {
                break;
            }
            (behind, ahead) = next;
        }
    }
    behind.advanced(1, control)
}
