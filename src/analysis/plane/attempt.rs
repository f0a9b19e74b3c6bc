//! One attempt to prove a pattern's future, and how much it may cost.
//!
//! The population is only a hint of what is worth trying. On chaos an attempt may cost a small part of
//! what the stepping has. It is given more when the population shows order, and the last gets most.

use super::checkpoints::Checkpoints;
use super::finding::Finding;
use super::log::{Log, Order};
use crate::analysis::ash::{Ash, BodyFinder, LONGEST_PERIOD_OF_ASH};
use crate::analysis::cache::Cache;
use crate::analysis::cells::{World, cells_of};
use crate::analysis::effort::{Effort, cost_of_looks, listing_cost, weight};
use crate::analysis::growth::{self, Forecast, Periodicity};
use crate::analysis::objects::body;
use crate::analysis::snapshot::Snapshot;
use crate::analysis::unsettled::Clue;
use crate::analysis::work::{Work, optional};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::board::Board;

/// The fewest and the most generations whose populations are sampled.
const SHORTEST_SAMPLE: u64 = 128;
const LONGEST_SAMPLE: u64 = 2048;

/// The [`Effort`] for a sample, and for an attempt on a pattern that may have some order.
const EFFORT_TO_SAMPLE: u64 = 4_000_000;
const EFFORT_ON_SUSPICION: u64 = 30_000_000;

/// That for a pattern whose population has shown a period, and for the last attempt.
const EFFORT_ON_EVIDENCE: u64 = 200_000_000;
const EFFORT_AT_LAST: u64 = 100_000_000;

/// That for the log of populations, over all attempts.
const EFFORT_FOR_LOG: u64 = 160_000_000;

/// Once failed attempts have cost this much, only a new period is followed up, and the last attempt is made.
/// After twice as much, the last is made only if there is a period, and it is brief.
const PATIENCE: u64 = 250_000_000;

/// What it takes, for each cell, to list a pattern's pieces at all.
const EFFORT_TO_LIST: u64 = 60;

/// How often the cells are listed, at the least and at the most, in finding a machine.
const LEAST_LOOKS: u128 = 300;
const MOST_LOOKS: u64 = 600;

/// A pattern that has grown or held its own for this long is more likely a machine than chaos.
const LONG_LIFE: u64 = 4000;

/// With more cells than this, a pattern that is still losing some is not worth an attempt yet.
const LARGE_SOUP: u128 = 1000;

/// Larger patterns are not taken apart.
pub const MOST_CELLS: u128 = 4_000_000;

pub struct Attempts {
    /// What the latest has learned.
    pub clue: Option<Clue>,
    spent: u64,
    log: Option<Log>,
    effort_for_log: Effort,
    /// The periods that have been followed up in vain.
    tried: Vec<Vec<u64>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    OnTheWay,
    /// The same where the user has set a limit of cells. What grows without showing order will reach that soon.
    BelowLimit,
    Last,
    /// The user's limit of cells has been passed. Looking further is then only for what shows its order at once.
    TooManyCells,
}

/// What the population has shown, and so what an attempt does.
struct Plan {
    order: Option<Order>,
    is_growing: bool,
    effort: u64,
}

impl Default for Attempts {
    fn default() -> Self {
        Self {
            clue: None,
            spent: 0,
            log: None,
            effort_for_log: Effort::new(EFFORT_FOR_LOG),
            tried: Vec::new(),
        }
    }
}

/// Looks only for ordinary ash, at the end of the history.
pub fn glance(
    history: &[Snapshot],
    cache: &mut Cache,
    control: &Control,
) -> Result<Option<Finding>> {
    let now = &history[history.len() - 1];
    if now.population() > MOST_CELLS {
        return Ok(None);
    }
    let mut work = Work::new(200_000 + EFFORT_TO_LIST * now.population() as u64, cache, control);
    let finder =
        BodyFinder { world: &now.world, longest_period: LONGEST_PERIOD_OF_ASH, widest_gap: 16 };
    Ok(match finder.prove(&now.cells(control)?, &mut work)? {
        Ash::Proved(proof) => Some(Finding::Ash { history: history.to_vec(), proof }),
        Ash::Meeting(_) | Ash::Unfinished => None,
    })
}

impl Attempts {
    /// `history` ends now.
    pub fn make(
        &mut self,
        history: &[Snapshot],
        checkpoints: &Checkpoints,
        occasion: Occasion,
        cache: &mut Cache,
        control: &Control,
    ) -> Result<Option<Finding>> {
        self.clue = None;
        let Some(plan) = self.plan(history, checkpoints, occasion, cache, control)? else {
            return Ok(None);
        };
        let mut work = Work::new(plan.effort, cache, control);
        let found = self.carry_out(&plan, history, &mut work)?;
        self.spent += work.effort.spent();
        Ok(found)
    }

    fn plan(
        &mut self,
        history: &[Snapshot],
        checkpoints: &Checkpoints,
        occasion: Occasion,
        cache: &mut Cache,
        control: &Control,
    ) -> Result<Option<Plan>> {
        let now = &history[history.len() - 1];
        let (board, population) = (now.board(control)?, now.population());
        let is_last = matches!(occasion, Occasion::Last | Occasion::TooManyCells);
        let is_early = !is_last && population > LARGE_SOUP && checkpoints.is_subsiding();
        if is_early || population > MOST_CELLS || board.generations_left() < 16 * SHORTEST_SAMPLE {
            return Ok(None);
        }
        let weight = weight(&board, control)? as u64 + 1;
        let is_explosive = population > 10_000 && checkpoints.is_explosive();
        // A soup loses most of its cells at once, and a machine does not.
        let is_machine = checkpoints.has_kept_its_cells()
            && (history[0].population() > LARGE_SOUP
                || (checkpoints.is_level() && now.elapsed > LONG_LIFE));
        let has_kept_growing =
            checkpoints.is_growing() && !checkpoints.has_collapsed() && now.elapsed > LONG_LIFE;
        let is_promising = match is_explosive {
            true => is_made_of_objects(&board, cache, control)?,
            false => is_last || checkpoints.is_climbing() || is_machine || has_kept_growing,
        };
        // A giant gun gets one sample that is long enough for its period, though it is dear.
        let is_first_look = is_machine && self.spent == 0 && now.elapsed <= LONG_LIFE;
        let (shortest, for_sample) = match is_first_look {
            true => (2 * SHORTEST_SAMPLE, EFFORT_AT_LAST),
            false => (SHORTEST_SAMPLE, EFFORT_ON_SUSPICION),
        };
        // A spacefiller shows its period at once.
        if weight * shortest > for_sample
            || (is_explosive && !is_promising && now.elapsed > LONG_LIFE)
        {
            return Ok(None);
        }
        let length =
            (now.elapsed / 16).min(EFFORT_TO_SAMPLE / weight).clamp(shortest, LONGEST_SAMPLE);
        let mut sample = Log::new(now, control)?;
        sample.extend_to(now.elapsed + length, &mut Effort::new(2 * for_sample), control)?;
        let is_new = |order: &Order| !self.tried.contains(&order.periods);
        let mut order = sample.order(Periodicity::of);
        if occasion == Occasion::TooManyCells && order.is_none() {
            return Ok(None);
        }
        if is_promising
            && !order.as_ref().is_some_and(is_new)
            && self.effort_for_log.generations_for(weight.into()) > LONGEST_SAMPLE
        {
            // A breeder is cheapest while it is young, and a period may be as long as the limit.
            let until = now.elapsed.saturating_mul(
                if now.elapsed > LONG_LIFE || is_explosive || population > LARGE_SOUP {
                    3
                } else {
                    2
                },
            );
            let log = match &mut self.log {
                Some(log) if log.end() >= now.elapsed / 2 => log,
                log => log.insert(Log::new(
                    &history[history.partition_point(|earlier| earlier.elapsed < now.elapsed / 2)],
                    control,
                )?),
            };
            let until = until.min(log.end() + (1 << 20));
            while !order.as_ref().is_some_and(is_new)
                && log.end() < until
                && self.effort_for_log.left() > 0
            {
                if !log.extend_to(
                    until.min(log.end() + (log.generations() / 8).max(256)),
                    &mut self.effort_for_log,
                    control,
                )? {
                    self.effort_for_log = Effort::new(0);
                }
                let find = if checkpoints.is_subsiding() {
                    Periodicity::of
                } else {
                    Periodicity::of_breeder
                };
                order = log.order(find).or(order);
            }
            if order.is_none() && has_kept_growing {
                order = log.order(Periodicity::of_mixture);
            }
        }

        let share = weight.saturating_mul(now.elapsed / 8).min(EFFORT_ON_SUSPICION);
        let effort = match &order {
            Some(order) if order.formula.degree() == 0 && self.spent > PATIENCE / 2 => {
                EFFORT_ON_SUSPICION
            }
            Some(_) if is_last && self.spent < 2 * PATIENCE => EFFORT_ON_EVIDENCE,
            Some(_) if is_last => EFFORT_ON_SUSPICION,
            _ if self.spent > 2 * PATIENCE => return Ok(None),
            Some(order) if self.spent < PATIENCE || is_new(order) => {
                let degree = order.formula.degree() as u64;
                let looks = if is_machine && degree == 1 { MOST_LOOKS } else { 0 };
                cost_of_looks(&board, looks, control)?.max(EFFORT_ON_EVIDENCE * degree.max(1))
            }
            _ if is_last && is_promising => EFFORT_AT_LAST,
            _ if self.spent > PATIENCE => return Ok(None),
            _ if is_promising && (is_machine || occasion != Occasion::BelowLimit) => {
                EFFORT_ON_SUSPICION
            }
            _ if is_explosive || share < EFFORT_TO_LIST * population as u64 => return Ok(None),
            _ => share,
        };
        let is_growing =
            order.as_ref().map_or(checkpoints.is_growing(), |order| order.formula.degree() > 0);
        Ok(Some(Plan { order, is_growing, effort }))
    }

    fn carry_out(
        &mut self,
        plan: &Plan,
        history: &[Snapshot],
        work: &mut Work,
    ) -> Result<Option<Finding>> {
        let now = &history[history.len() - 1];
        let horizon = now.elapsed.saturating_mul(2).clamp(256, 1 << 24);
        let hints = plan.order.as_ref().map_or(&[][..], |order| &order.periods);
        if !plan.is_growing {
            let longest_period = hints
                .iter()
                .max()
                .map_or(now.elapsed / 48, |period| 4 * period)
                .clamp(LONGEST_PERIOD_OF_ASH, 1 << 12);
            let finder = BodyFinder { world: &now.world, longest_period, widest_gap: 1024 };
            let cells = now.cells(work.control)?;
            let most = EFFORT_ON_SUSPICION.min(plan.effort / 2) + cells.len() as u64;
            match work.with_at_most(most, |work| finder.prove(&cells, work))? {
                Ash::Proved(proof) => {
                    return Ok(Some(Finding::Ash { history: history.to_vec(), proof }));
                }
                Ash::Meeting(time) => {
                    self.clue = Some(Clue::Meeting(i128::from(now.elapsed) + time));
                    // A machine may be nothing but gliders and still lifes in one phase.
                    if time > horizon.into() {
                        return Ok(None);
                    }
                }
                Ash::Unfinished => {}
            }
        }

        // Without a period, a large machine takes more looks than the effort allows.
        if hints.is_empty()
            && listing_cost(&now.board(work.control)?, work.control)? * LEAST_LOOKS
                > plan.effort.into()
        {
            return Ok(None);
        }
        let early = plan
            .order
            .as_ref()
            .map(|order| order.history_up_to_its_start(history, work))
            .transpose()?;
        let history = early
            .as_deref()
            .filter(|_| !self.tried.iter().any(|tried| tried == hints))
            .unwrap_or(history);
        let board = history[history.len() - 1].board(work.control)?;
        self.tried.push(hints.to_vec());
        let forecast = Forecast::of(&board, horizon, hints, plan.is_growing, work);
        let found =
            optional(forecast.and_then(|forecast| growth::prove(&forecast, history, work)))?;
        Ok(found.map(|(settled, proof)| Finding::Machines { settled, proof }))
    }
}

/// Whether a piece from the middle of a fast-growing pattern is mostly still lifes, oscillators and ships,
/// as a breeder's field is. An explosion has few of those.
fn is_made_of_objects(board: &Board, cache: &mut Cache, control: &Control) -> Result<bool> {
    const ROWS: i128 = 48;
    let Some(bounds) = board.bounds() else { return Ok(false) };
    let band = Rect { top: bounds.top + (bounds.rows - ROWS) / 2, rows: ROWS, ..bounds };
    let cells = cells_of(&board.cropped(band, control)?, control)?;
    let finder = BodyFinder { world: &World::of(board), longest_period: 4, widest_gap: 0 };
    let bodies =
        finder.take_apart(&cells, &mut Work::new(EFFORT_TO_SAMPLE / 16, cache, control))?.bodies;
    Ok(3 * body::population_at(&bodies, 0) >= cells.len() as u128)
}
