//! The long way, for any pattern in any rule: step, and now and then try to establish its future.

use super::attempt::{Attempts, glance};
use super::finding::Finding;
use crate::analysis::limits::Limits;
use crate::analysis::moment::Moment;
use crate::analysis::population::PopulationHistory;
use crate::analysis::reason::Stop;
use crate::analysis::workbench::Workbench;
use crate::board::Board;
use crate::control::Control;
use crate::error::Result;

/// Checkpoints are a multiple of this apart, which the commonest periods and the engines' passes divide.
const CHECKPOINT_GAP: u64 = 240;

/// Before this generation, only ordinary ash is looked for.
const FIRST_ATTEMPT: u64 = 4 * CHECKPOINT_GAP;

/// Unless the user sets a limit, a pattern that has swollen past this is not followed further. If it
/// grows faster than time does, which nothing that can be established does, the smaller figure holds.
const RUNAWAY_POPULATION: u128 = 1 << 24;
const EXPLODED_POPULATION: u128 = 500_000;

/// An analysis under way. It is kept when a limit stops it, to tell how far it came.
pub struct Pursuit {
    /// The checkpoints, from the start.
    pub history: Vec<Moment>,
    pub populations: PopulationHistory,
    pub attempts: Attempts,
}

impl Pursuit {
    pub fn new(start: Board) -> Self {
        let populations = PopulationHistory::new(start.population());
        Self {
            history: vec![Moment::on_board(0, start)],
            populations,
            attempts: Attempts::default(),
        }
    }

    pub fn latest(&self) -> &Moment {
        &self.history[self.history.len() - 1]
    }

    pub fn run(
        &mut self,
        limits: Limits,
        bench: &mut Workbench,
        control: &Control,
    ) -> Result<Result<Finding, Stop>> {
        let task = control.task(limits.generations, "generations");
        let mut board = self.latest().board(control)?;
        let (mut next_attempt, mut seems_steady) = (FIRST_ATTEMPT, false);
        loop {
            let (now, stop) = (self.latest().clone(), self.stop(limits));
            let elapsed = now.elapsed;
            let mut found = None;
            if seems_steady {
                found = glance(&now, bench, control)?.map(|future| (now.clone(), future));
            }
            if found.is_none() && (elapsed >= next_attempt || stop.is_some()) {
                found =
                    self.attempts.make(&now, &self.populations, stop.is_some(), bench, control)?;
                next_attempt = 2 * elapsed;
            }
            if let Some((moment, future)) = found {
                let mut history = self.history.clone();
                history.extend((moment.elapsed > elapsed).then_some(moment));
                return Ok(Ok(Finding { history, future }));
            } else if let Some(stop) = stop {
                return Ok(Err(stop));
            }

            let gap = (elapsed / 8).next_multiple_of(CHECKPOINT_GAP).max(CHECKPOINT_GAP);
            let gap = gap.min(limits.generations - elapsed);
            board.advance(gap.saturating_sub(CHECKPOINT_GAP), control)?;
            let before = board.population();
            board.advance(gap.min(CHECKPOINT_GAP), control)?;
            task.advance(gap);
            seems_steady = board.population() == before;
            self.populations.record(elapsed + gap, board.population());
            self.history.push(Moment::on_board(elapsed + gap, board.clone()));
        }
    }

    fn stop(&self, limits: Limits) -> Option<Stop> {
        let (first, population) = (self.history[0].population(), self.latest().population());
        let most = limits.population.unwrap_or_else(|| match self.populations.is_explosive() {
            true => EXPLODED_POPULATION.max(first.saturating_mul(4)),
            false => RUNAWAY_POPULATION.max(first.saturating_mul(2)),
        });
        if self.latest().elapsed == limits.generations {
            Some(Stop::Generations(limits.generations))
        } else {
            (population > most).then_some(Stop::Population(most))
        }
    }
}
