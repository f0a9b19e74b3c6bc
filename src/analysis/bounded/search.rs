//! When a bounded board first repeats. Only a few copies of it are kept, however long the cycle.

use std::collections::VecDeque;

use crate::analysis::certificate::Cycle;
use crate::analysis::objects::first_return;
use crate::base::control::{Control, Task};
use crate::base::error::Result;
use crate::base::numbers::divisors;
use crate::board::Board;

/// Generations between comparisons: a multiple of the commonest periods, and of the engine's pass.
const COMPARE_EVERY: u64 = 48;

/// Of a board with more cells than this, fewer copies are kept.
const LARGE: i128 = 1 << 24;

pub struct Ending {
    /// `None` if a limit came first.
    pub cycle: Option<Cycle>,
    /// The first state that recurs, or the last that was tried.
    pub board: Board,
}

pub struct CycleSearch {
    first_generation: u64,
    /// The start. The search runs a little past the limit, for which a late generation would leave no
    /// room, so only the parity of its generation is kept.
    origin: Board,
    /// The board at the latest comparison.
    present: Board,
    /// Earlier states, ever further apart in time, the oldest first.
    milestones: VecDeque<Board>,
}

impl CycleSearch {
    pub fn new(start: &Board) -> Self {
        let origin = start.at_parity();
        let (first_generation, present) = (start.generation(), origin.clone());
        Self { first_generation, origin, present, milestones: VecDeque::new() }
    }

    /// The board as far as it has been followed.
    pub fn latest(&self) -> Board {
        self.dated(self.present.clone())
    }

    fn dated(&self, board: Board) -> Board {
        let generation = self.first_generation + self.elapsed(&board);
        board.at_generation(generation)
    }

    fn elapsed(&self, board: &Board) -> u64 {
        board.generation() - self.origin.generation()
    }

    /// A board has settled if its first repeat comes within `limit` generations, or it is empty by then.
    /// It is given up as soon as it is seen to have more than `most_cells`.
    pub fn run(
        &mut self,
        limit: u64,
        most_cells: Option<u128>,
        control: &Control,
        task: Option<&Task>,
    ) -> Result<Ending> {
        let limit = limit.min(self.origin.generations_left() / 4);
        let (mut earlier, mut cycle) = (None, None);
        while cycle.is_none() && self.elapsed(&self.present) < limit {
            if most_cells.is_some_and(|most| self.present.population() > most) {
                return Ok(Ending { cycle: None, board: self.latest() });
            }
            let generations = COMPARE_EVERY.min(limit - self.elapsed(&self.present));
            let previous = self.present.clone();
            self.present.advance(generations, control)?;
            if let Some(task) = task {
                task.advance(generations);
            }
            let mut known = std::iter::once(&previous).chain(self.milestones.iter().rev());
            let same = known.find(|known| self.present.repeats(known));
            cycle = same.map(|same| self.present.generation() - same.generation());
            if cycle != Some(generations) {
                self.keep_if_due(&previous);
                earlier = Some(previous);
            }
        }
        let found = match cycle {
            Some(cycle) => first_return(&self.present, divisors(cycle), control)?,
            // The comparisons can miss a repeat, but a board that settles in time is in its cycle by the limit.
            None => first_return(&self.present, 1..=limit.max(1), control)?,
        };
        if let Some((period, _)) = found {
            let first = self.first_in_cycle(earlier, period, control)?;
            if first.population() == 0 || self.elapsed(&first) + period <= limit {
                let cycle = Cycle::check(&first, period, control)?;
                return Ok(Ending { cycle, board: self.dated(first) });
            }
        }
        self.present.advance(limit - self.elapsed(&self.present), control)?;
        Ok(Ending { cycle: None, board: self.latest() })
    }

    /// Each milestone is a quarter later than the one before; on a large board, twice as late.
    fn keep_if_due(&mut self, board: &Board) {
        let area = board.space().rect();
        let (most, share) = if area.rows * area.cols > LARGE { (2, 1) } else { (10, 4) };
        let last = self.milestones.back().map(|last| self.elapsed(last));
        if last
            .is_none_or(|last| self.elapsed(board) >= last + (last / share).max(4 * COMPARE_EVERY))
        {
            if self.milestones.len() == most {
                self.milestones.pop_front();
            }
            self.milestones.push_back(board.clone());
        }
    }

    /// The board as it enters its cycle. Two copies a period apart go forward from the last state that
    /// is known to be before it, in steps that are halved whenever they would come to agree.
    fn first_in_cycle(
        &self,
        earlier: Option<Board>,
        period: u64,
        control: &Control,
    ) -> Result<Board> {
        let mut inside = &self.present;
        for board in earlier.iter().chain(self.milestones.iter().rev()).chain([&self.origin]) {
            let mut pair = (board.clone(), board.advanced(period, control)?);
            if pair.0.repeats(&pair.1) {
                inside = board;
                continue;
            }
            let mut end = inside.generation();
            while end - pair.0.generation() > 1 {
                let step = 1 << ((end - pair.0.generation()) / 2).ilog2();
                let behind = pair.0.advanced(step, control)?;
                let ahead = if period < step {
                    behind.advanced(period, control)?
                } else {
                    pair.1.advanced(step, control)?
                };
                if behind.repeats(&ahead) {
                    end = behind.generation()
                } else {
                    pair = (behind, ahead)
                }
            }
            return pair.0.advanced(1, control);
        }
        Ok(self.origin.clone())
    }
}
