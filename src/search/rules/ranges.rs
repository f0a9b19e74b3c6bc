//! The rules in which a pattern is a ship or an oscillator.
//!
//! The pattern is stepped under a rule that is not yet decided. When a generation needs a transition for the first
//! time, both choices are followed. Each branch that brings the pattern back is a range of rules, and no two overlap.
//!
//! There are far too many branches to list, so those with the fewest changes from the pattern's own rule come first.
//! The search is repeated with more and more changes allowed, which is known as limited discrepancy search.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::transitions::{self, ALL, B0, COUNT, TransitionSet};
use crate::analysis::{
    Orbit, SHORT_PERIOD, WIDEST_GAP, World, cells_of, live_cells_at, oriented, unwrapped,
};
use crate::base::budget::Charge;
use crate::base::control::{Control, Task};
use crate::base::error::{Error, Result, bail};
use crate::base::geometry::{Cell, Orientation};
use crate::board::Board;
use crate::rule::{Rule, squares_with};

const USUAL_PERIOD: u64 = 10;

/// By default a pattern may gain this many cells on its way round.
const USUAL_SWELLING: u64 = 20;

/// Branches go to other threads while no more than this many changes have been made.
const CHANGES_TO_SHARE: u32 = 2;

/// What is kept of each result, with its names.
const BYTES_PER_RANGE: usize = 600;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Spaceship,
    Oscillator,
}

pub struct RulesQuery {
    pub wanted: Wanted,
    /// For both limits, `None` is a usual figure that also allows for any cycle which the pattern has now.
    pub max_period: Option<u64>,
    /// Of any phase.
    pub max_population: Option<u64>,
    pub count: u64,
}

impl Default for RulesQuery {
    fn default() -> Self {
        Self { wanted: Wanted::Spaceship, max_period: None, max_population: None, count: 10 }
    }
}

/// A rule is in the range if it has every transition of `min`, and none that `max` lacks.
pub struct RuleRange {
    pub min: String,
    pub max: String,
    /// The one that differs least from the pattern's own rule.
    pub nearest: String,
    pub period: u64,
    pub displacement: Cell,
}

/// The transitions that have been decided.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choices {
    /// How many differ from the pattern's own rule.
    changes: u32,
    live: TransitionSet,
    dead: TransitionSet,
}

/// They sort in the order in which they are given.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Find {
    changes: u32,
    period: u64,
    choices: Choices,
    displacement: Cell,
}

/// One generation, ready to be stepped under any rule.
struct Phase {
    generation: u64,
    /// Each cell that has a live one in its square, with its transition. They are in reading order.
    places: Vec<(Cell, u8)>,
    /// The transitions among them, and how often each is there.
    needed: TransitionSet,
    counts: [u32; COUNT],
}

struct Search<'a> {
    query: &'a RulesQuery,
    start: Vec<Cell>,
    own_rule: TransitionSet,
    max_period: u64,
    max_population: u64,
    /// The present pass makes no more changes than this. Whether it has had to leave out a branch for that.
    most_changes: AtomicU32,
    was_cut_short: AtomicBool,
    steps: AtomicU64,
    finds: Mutex<(BTreeSet<Find>, Charge)>,
    task: Task,
    control: &'a Control,
}

/// Up to `count` ranges of isotropic rules without B0. If there are fewer, there are no others within the limits.
pub fn rules_where(board: &Board, query: &RulesQuery, control: &Control) -> Result<Vec<RuleRange>> {
    let board = &board.unmarked_for("rules_where", control)?;
    let cells = unwrapped(&cells_of(board, control)?, board.space(), WIDEST_GAP, control)?;
    let (population, rule) = (cells.len() as u64, board.rule());
    let own_cycle = Orbit::find(&cells, &World::of(board).on_plane(), SHORT_PERIOD, control)?;
    let phases = own_cycle.map_or_else(|| vec![cells.clone()], |orbit| orbit.phases);
    let largest = phases.iter().map(Vec::len).max().unwrap_or(0) as u64;
    let max_period = query.max_period.unwrap_or(USUAL_PERIOD.max(phases.len() as u64));
    let max_population = query.max_population.unwrap_or(largest + USUAL_SWELLING);
    if cells.is_empty() || cells.iter().any(|cell| cell.state > 1) {
        bail!("rules_where needs a pattern with live cells, and with no other states");
    } else if query.count == 0 || max_period == 0 {
        bail!(
            "`count` and `max_period` must be at least 1, since [] would claim that there is no such rule"
        );
    } else if max_population < population {
        bail!(
            "`max_population` is {max_population}, but the pattern already has {population} cells"
        );
    }
    let plane = World::plane(&Rule::LIFE);
    let shape = |turn| oriented(&cells, turn, &plane);
    let is_same_turned = shape(Orientation::HALF_TURN) == shape(Orientation::IDENTITY);
    if query.wanted == Wanted::Spaceship && is_same_turned {
        // It keeps that symmetry, so it cannot go one way rather than the other.
        return Ok(Vec::new());
    }
    let own_rule = transitions::of_rule(&rule).filter(|own| own & B0 == 0);
    let search = Search {
        query,
        start: cells.iter().map(|cell| cell.at).collect(),
        own_rule: own_rule.or(transitions::of_rule(&Rule::LIFE)).unwrap_or_default(),
        max_period,
        max_population,
        most_changes: AtomicU32::new(0),
        was_cut_short: AtomicBool::new(true),
        steps: AtomicU64::new(0),
        finds: Mutex::default(),
        task: control.task(0, "generations tried"),
        control,
    };
    search.run()?;
    let finds = std::mem::take(&mut search.finds.lock().0);
    finds.iter().map(|find| search.checked(find)).collect()
}

impl Phase {
    fn of(cells: &[Cell], generation: u64) -> Self {
        let mut bits = Vec::from_iter(cells.iter().flat_map(|&cell| squares_with(cell)));
        bits.sort_unstable_by_key(|&(cell, _)| cell);
        let mut phase = Self { generation, places: Vec::new(), needed: 0, counts: [0; COUNT] };
        for square in bits.chunk_by(|a, b| a.0 == b.0) {
            let number = transitions::number(square.iter().map(|&(_, bit)| bit).sum());
            phase.places.push((square[0].0, number));
            phase.needed |= 1 << number;
            phase.counts[usize::from(number)] += 1;
        }
        phase
    }

    fn next_population(&self, live: TransitionSet) -> u64 {
        let numbers = (0..COUNT).filter(|number| (live & self.needed) >> number & 1 == 1);
        numbers.map(|number| u64::from(self.counts[number])).sum()
    }

    fn next(&self, live: TransitionSet) -> Vec<Cell> {
        self.places
            .iter()
            .filter(|(_, number)| live >> number & 1 == 1)
            .map(|&(cell, _)| cell)
            .collect()
    }
}

impl Search<'_> {
    fn run(&self) -> Result<()> {
        // With B1c every pattern spreads for ever.
        let root = Choices { changes: 0, live: 0, dead: B0 | transitions::b1c() };
        let (first, mut most_changes, mut increase, mut last_steps) =
            (Phase::of(&self.start, 0), 0, 1, 0);
        while self.was_cut_short.swap(false, Relaxed)
            && (self.finds.lock().0.len() as u64) < self.query.count
        {
            self.task.describe(format!("up to {most_changes} changes of the rule"));
            self.most_changes.store(most_changes, Relaxed);
            self.decide(&first, root)?;
            // Once the passes hardly grow, each would only repeat the last.
            let steps = self.steps.swap(0, Relaxed);
            increase *= if steps < last_steps + last_steps / 2 { 2 } else { 1 };
            (most_changes, last_steps) = (most_changes + increase, steps);
        }
        Ok(())
    }

    /// Follows both choices for each transition that the phase needs, and then steps it.
    fn decide(&self, phase: &Phase, choices: Choices) -> Result<()> {
        let is_last = phase.generation + 1 == self.max_period;
        let most_cells = if is_last { self.start.len() as u64 } else { self.max_population };
        let open = phase.needed & !(choices.live | choices.dead);
        if phase.next_population(choices.live) > most_cells {
            return Ok(());
        } else if open == 0 {
            return self.step(phase, choices);
        }
        let transition = 1 << open.trailing_zeros();
        let (live, dead) = (transition & self.own_rule, transition & !self.own_rule);
        let kept = Choices { live: choices.live | live, dead: choices.dead | dead, ..choices };
        let changed = Choices {
            changes: choices.changes + 1,
            live: choices.live | dead,
            dead: choices.dead | live,
        };
        if changed.changes > self.most_changes.load(Relaxed) {
            self.was_cut_short.store(true, Relaxed);
            self.decide(phase, kept)
        } else if changed.changes <= CHANGES_TO_SHARE {
            let (first, second) =
                rayon::join(|| self.decide(phase, kept), || self.decide(phase, changed));
            first.and(second)
        } else {
            self.decide(phase, kept).and_then(|()| self.decide(phase, changed))
        }
    }

    /// Steps until the pattern is back, has failed, or needs a new transition.
    fn step(&self, phase: &Phase, choices: Choices) -> Result<()> {
        let (mut cells, mut earlier) = (phase.next(choices.live), Vec::new());
        for generation in phase.generation + 1..=self.max_period {
            self.count_step()?;
            if let Some(displacement) = shift_between(&self.start, &cells) {
                let find =
                    Find { changes: choices.changes, period: generation, choices, displacement };
                return self.add(find);
            }
            let is_lost = cells.is_empty() || shift_between(&earlier, &cells).is_some();
            if is_lost || generation == self.max_period || cells.len() as u64 > self.max_population
            {
                break;
            }
            let phase = Phase::of(&cells, generation);
            if phase.needed & !(choices.live | choices.dead) != 0 {
                return self.decide(&phase, choices);
            } else if generation.is_power_of_two() {
                // If it comes back to this, it is in a cycle that the start is not in.
                earlier = cells;
            }
            cells = phase.next(choices.live);
        }
        Ok(())
    }

    fn count_step(&self) -> Result<()> {
        const AT_A_TIME: u64 = 1024;
        if self.steps.fetch_add(1, Relaxed).is_multiple_of(AT_A_TIME) {
            self.task.advance(AT_A_TIME);
        }
        self.control.check()
    }

    fn add(&self, find: Find) -> Result<()> {
        let is_wanted = match self.query.wanted {
            Wanted::Spaceship => find.displacement != (0, 0),
            Wanted::Oscillator => find.displacement == (0, 0) && find.period > 1,
        };
        let (finds, charge) = &mut *self.finds.lock();
        finds.extend(is_wanted.then_some(find));
        if finds.len() as u64 > self.query.count {
            finds.pop_last();
        }
        if let Some(last) = finds.last().filter(|_| finds.len() as u64 == self.query.count) {
            self.most_changes.fetch_min(last.changes, Relaxed);
        }
        charge.set(finds.len() * BYTES_PER_RANGE);
        self.control.afford(0, "these ranges of rules")
    }

    /// The pattern is stepped in the least and the greatest rule of the range.
    fn checked(&self, find: &Find) -> Result<RuleRange> {
        let Find { period, displacement, choices: Choices { live, dead, .. }, .. } = *find;
        let [min, max, nearest] =
            [live, ALL & !dead, live | self.own_rule & !dead].map(transitions::spelled);
        for name in [&min, &max] {
            let world = World::plane(&name.parse()?);
            let orbit =
                Orbit::find(&live_cells_at(self.start.clone()), &world, period, self.control)?;
            if orbit
                .is_none_or(|orbit| (orbit.period(), orbit.displacement) != (period, displacement))
            {
                return Err(Error::bug("the search found a rule that fails when it is stepped"));
            }
        }
        Ok(RuleRange { min, max, nearest, period, displacement })
    }
}

/// How far the cells have moved, if that is all that has changed. Both lists are in reading order.
fn shift_between(earlier: &[Cell], later: &[Cell]) -> Option<Cell> {
    let shift = |(from, to): (&Cell, &Cell)| (to.0 - from.0, to.1 - from.1);
    let mut shifts = earlier.iter().zip(later).map(shift);
    shifts
        .next()
        .filter(|&first| earlier.len() == later.len() && shifts.all(|other| other == first))
}
