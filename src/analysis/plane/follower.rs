//! The long way, for any pattern in any rule: step, and now and then try to prove its future.

use super::attempt::{Attempts, MOST_CELLS, Occasion, glance};
use super::checkpoints::Checkpoints;
use super::finding::Finding;
use super::long_period::{Fingerprints, Return, confirm, early_return, late_return};
use crate::analysis::ash::LONGEST_PERIOD_OF_ASH;
use crate::analysis::cache::Cache;
use crate::analysis::effort::{busy_weight, listing_cost};
use crate::analysis::limits::{DEFAULT_LIMIT, Limits};
use crate::analysis::objects::shift_between;
use crate::analysis::snapshot::Snapshot;
use crate::analysis::unsettled::Stop;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::board::Board;

/// Checkpoints are a power of two apart, at least this one. HashLife is fastest so, and the giants that
/// are built for it have such periods.
const SHORTEST_GAP: u64 = 256;

/// The gaps double from this one at first, since a spacefiller is soon too large to look at.
const FIRST_GAP: u64 = 32;

/// The periods of ordinary ash divide this.
const COMMON_PERIOD: u64 = 240;

/// Where checkpoints are further apart than this, ash is left to the next attempt.
const LONGEST_GAP_FOR_GLANCE: u64 = 1 << 13;

/// Before this generation, only ordinary ash is looked for.
const FIRST_ATTEMPT: u64 = 4 * SHORTEST_GAP;

/// Nearly all soups are ash by this generation, so until then a long period is not worth looking for.
const LONGEST_LIFE_OF_SOUP: u64 = 1 << 14;

/// A pattern of this many cells costs too much to step as far as the first attempt for nothing.
const LARGE: u128 = 20_000;

/// A pattern that costs this much to list, and stays about as large, is left to HashLife for long stretches.
const GIANT: u128 = 1_000_000;

/// Unless the user raises the limit of generations, a large machine is stepped for at most this effort, which
/// is some seconds. A soup is not, since it gets cheaper as it goes.
const MOST_STEPPING: u128 = 1_600_000_000;

/// Keeping a checkpoint and weighing it cost as much as this many generations.
const COST_OF_CHECKPOINT: u64 = 100;

/// Unless the user sets a limit, a pattern that has swollen past this is not followed further. If it
/// grows much faster than time does, the smaller figure holds.
const RUNAWAY_POPULATION: u128 = 1 << 24;
const EXPLODED_POPULATION: u128 = 500_000;

/// An analysis under way. It is kept when a limit stops it, to tell how far it came.
pub struct Follower {
    /// The pattern at each checkpoint, from the start.
    pub history: Vec<Snapshot>,
    pub checkpoints: Checkpoints,
    pub attempts: Attempts,
    fingerprints: Fingerprints,
    /// The weight of each generation so far, added up while the pattern was large.
    stepping: u128,
}

impl Follower {
    pub fn new(start: Board) -> Self {
        Self {
            checkpoints: Checkpoints::new(start.population()),
            history: vec![Snapshot::on_board(0, start)],
            attempts: Attempts::default(),
            fingerprints: Fingerprints::default(),
            stepping: 0,
        }
    }

    pub fn latest(&self) -> &Snapshot {
        &self.history[self.history.len() - 1]
    }

    pub fn run(
        &mut self,
        limits: Limits,
        cache: &mut Cache,
        control: &Control,
    ) -> Result<Result<Finding, Stop>> {
        let task = control.task(limits.generations, "generations");
        let start = self.latest().board(control)?;
        let (mut board, mut next_attempt, mut seems_steady, mut returned) =
            (start.clone(), FIRST_ATTEMPT, false, None);
        if (LARGE..=MOST_CELLS).contains(&start.population()) {
            returned = early_return(&start, limits.generations, control)?;
        }
        let began_giant = listing_cost(&start, control)? > GIANT;
        loop {
            let (elapsed, stop) = (self.latest().elapsed, self.stop(limits));
            let is_giant = began_giant
                && self.checkpoints.has_kept_its_cells()
                && board.population() / 2 < start.population();
            let mut found = None;
            if seems_steady
                || returned.is_some_and(|found: Return| found.generations <= LONGEST_PERIOD_OF_ASH)
            {
                found = glance(&self.history, cache, control)?;
            }
            if let Some(returned) =
                returned.filter(|_| found.is_none() && board.population() <= MOST_CELLS)
            {
                found = confirm(returned, &self.history, cache, control)?;
            }
            // Hundreds of guns would be too costly by the first attempt.
            let is_urgent = elapsed == SHORTEST_GAP
                && start.population() > LARGE / 4
                && board.population() > start.population() / 2 * 3;
            if found.is_none() && (elapsed >= next_attempt || is_urgent || stop.is_some()) {
                let occasion = match (stop, limits.population) {
                    (None, None) => Occasion::OnTheWay,
                    (None, Some(_)) => Occasion::BelowLimit,
                    (Some(Stop::Population(_)), Some(_)) => Occasion::TooManyCells,
                    (Some(_), _) => Occasion::Last,
                };
                found = self.attempts.make(
                    &self.history,
                    &self.checkpoints,
                    occasion,
                    cache,
                    control,
                )?;
                next_attempt = elapsed.saturating_mul(if is_giant { 16 } else { 2 });
                let is_young_soup =
                    elapsed < LONGEST_LIFE_OF_SOUP && self.checkpoints.began_as_soup();
                // Short strides would keep a giant from HashLife until its next attempt, which is far off.
                let is_worthwhile = found.is_none()
                    && stop.is_none()
                    && !is_giant
                    && !is_young_soup
                    && self.checkpoints.is_level();
                self.fingerprints.renew(&self.history, is_worthwhile, control)?;
            }
            if found.is_none()
                && matches!(stop, Some(Stop::Generations(_)))
                && self.checkpoints.has_levelled_off()
                && let Some(returned) = late_return(&self.history, control)?
            {
                found = confirm(returned, &self.history, cache, control)?;
            }
            if let Some(ending) = found.map(Ok).or(stop.map(Err)) {
                return Ok(ending);
            }

            let gap = 1
                << (elapsed / if is_giant { 1 } else { 8 })
                    .max(elapsed.clamp(FIRST_GAP, SHORTEST_GAP))
                    .ilog2();
            let gap = u64::min(gap, limits.generations - elapsed);
            let may_glance =
                (SHORTEST_GAP..=if is_giant { SHORTEST_GAP } else { LONGEST_GAP_FOR_GLANCE })
                    .contains(&gap);
            (seems_steady, returned) = self.advance(&mut board, gap, may_glance, control)?;
            task.advance(gap);
            if board.population() > LARGE
                && limits.generations <= DEFAULT_LIMIT
                && !self.checkpoints.began_as_soup()
            {
                self.stepping +=
                    u128::from(gap + COST_OF_CHECKPOINT) * rough_weight(&board, control)?;
            }
            self.checkpoints.record(elapsed + gap, board.population());
            self.history.push(Snapshot::on_board(elapsed + gap, board.clone()));
            if returned.is_none() && shift_between(&start, &board, control)?.is_some() {
                returned = Some(Return { since: 0, generations: elapsed + gap });
            }
        }
    }

    /// Goes on to the next checkpoint. Returns whether the population is that of ordinary ash, and whether the
    /// pattern has been seen before.
    fn advance(
        &self,
        board: &mut Board,
        gap: u64,
        may_glance: bool,
        control: &Control,
    ) -> Result<(bool, Option<Return>)> {
        let (from, mut done, mut returned) = (self.latest().elapsed, 0, None);
        let last_stretch = if may_glance { gap.min(COMMON_PERIOD) } else { 0 };
        let mut populations = Vec::new();
        for end in [gap - last_stretch, gap] {
            while done < end {
                let stride = self.fingerprints.stride().filter(|_| returned.is_none());
                let generations = stride.unwrap_or(gap).min(end - done);
                board.advance(generations, control)?;
                done += generations;
                if stride.is_some() {
                    returned = self.fingerprints.recognise(board, from + done, control)?;
                }
            }
            populations.push(board.population());
        }
        Ok((last_stretch > 0 && populations[0] == populations[1], returned))
    }

    fn stop(&self, limits: Limits) -> Option<Stop> {
        let (first, population) = (self.history[0].population(), self.latest().population());
        let most = limits.population.unwrap_or_else(|| match self.checkpoints.is_explosive() {
            true => EXPLODED_POPULATION.max(first.saturating_mul(4)),
            false => RUNAWAY_POPULATION.max(first.saturating_mul(2)),
        });
        if self.latest().elapsed == limits.generations {
            Some(Stop::Generations(limits.generations))
        } else if population > most {
            Some(Stop::Population(most))
        } else {
            let stop = if population > MOST_CELLS { Stop::Size(MOST_CELLS) } else { Stop::Work };
            // A machine that stays as large as it was will not get dearer, so a good start is worth finishing.
            let is_well_on = self.latest().elapsed > limits.generations / 5
                && self.checkpoints.has_levelled_off();
            (self.stepping > MOST_STEPPING && !is_well_on).then_some(stop)
        }
    }
}

/// Where there are too many cells to see which are busy, all are taken to be.
fn rough_weight(board: &Board, control: &Control) -> Result<u128> {
    if board.population() > MOST_CELLS {
        Ok(board.population().min(1 << 40) / 2)
    } else {
        busy_weight(board, control)
    }
}
