//! Taking a board from one pass to the next: planning each, sharing it out, and putting its results in place.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::agenda::Agenda;
use super::change::Change;
use super::lookback::{Lookback, Spread};
use super::map::{Patch, PatchMap};
use super::pass::{Batch, Pass};
use super::surroundings::AllSurroundings;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Orientation};
use crate::engine::stepper::{PatchSize, Stepper};
use crate::engine::{Kernel, parallel};
use crate::rule::Rule;
use crate::topology::Space;

/// With fewer cells than this in a pass, waking another thread costs more than it saves.
const WORTH_SHARING: usize = 100_000;

/// The cells that a thread takes on at a time.
const CELLS_PER_BATCH: usize = 25_000;

/// The most that spare patches may take between passes.
const MOST_SPARE_BYTES: usize = 1 << 20;

/// Looking back starts only for a job of this many generations, and on a board of up to this size.
const WORTH_A_LOOKBACK: u64 = 500;
const MOST_BYTES_WITH_LOOKBACK: usize = 4 << 20;

pub struct Scheduler {
    space: Space,
    rule: Rule,
    all: Arc<AllSurroundings>,
    /// Made for the first pass, since preparing a rule can take a while.
    stepper: Option<Arc<Stepper>>,
    /// `None` if nothing is known of what will change.
    last_pass: Option<LastPass>,
    lookback: Lookback,
    spread: Spread,
    batches: Vec<Batch>,
}

/// The changes in one pass tell what the next has to do only if the two are of one kind.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    generations: usize,
    parity: usize,
    lag: usize,
}

#[derive(Clone)]
struct LastPass {
    kind: Kind,
    patches_changed: usize,
    /// What another pass like it has to do, but for the edits.
    agenda: Agenda,
    /// The patches that have been edited since.
    edited: FxHashSet<Cell>,
}

impl Scheduler {
    pub fn new(size: PatchSize, space: Space, rule: &Rule) -> Self {
        Self {
            space,
            rule: rule.clone(),
            all: Arc::new(AllSurroundings::new(size, space)),
            stepper: None,
            last_pass: None,
            lookback: Lookback::default(),
            spread: Spread::default(),
            batches: Vec::new(),
        }
    }

    pub fn note_edit(&mut self, positions: impl Iterator<Item = Cell>) {
        self.lookback.clear();
        if let Some(last) = &mut self.last_pass {
            last.edited.extend(positions);
        }
    }

    /// Makes one pass of a job of that many generations, and returns how many are done. If the pass
    /// changes nothing, all further ones like it are skipped. After an error nothing has changed.
    pub fn advance(
        &mut self,
        map: &mut PatchMap,
        generations: u64,
        kernel: Kernel,
        control: &Control,
    ) -> Result<u64> {
        let length = generations.min(self.longest_pass(map.size) as u64);
        let keeps_lookback = length > 1
            && length == map.size.longest_pass as u64
            && self.is_worth_a_lookback(map, generations, control);
        if !keeps_lookback {
            self.lookback.clear();
        }
        let kind =
            Kind { generations: length as usize, parity: kernel.parity, lag: self.lookback.lag() };
        let mut agenda = self.agenda(map, kind, control)?;
        let batches = self.compute(map, &mut agenda, kind, kernel, control)?;
        if keeps_lookback {
            self.lookback.record(map);
        }
        let patches_changed = self.commit(map, batches, &mut agenda);
        self.spread.record_pass(map.patches.len());
        self.last_pass =
            Some(LastPass { kind, patches_changed, agenda, edited: FxHashSet::default() });

        let will_repeat =
            patches_changed == 0 && (kernel.after(length) == kernel || map.patches.is_empty());
        let period = length * kind.lag as u64;
        let done = if will_repeat { generations - (generations - length) % period } else { length };
        if done == generations {
            // A board that is left alone should take no more memory than it needs.
            self.lookback.clear();
        }
        Ok(done)
    }

    /// Several generations can be taken at once only if the halo evolves as the cells that it shows do.
    fn longest_pass(&self, size: PatchSize) -> usize {
        let flips = [Orientation([[-1, 0], [0, 1]]), Orientation([[1, 0], [0, -1]])];
        let is_faithful = match self.space.grid() {
            Some(grid) if grid.axes().is_none() => false,
            Some(_) if self.space.is_reflecting() => {
                flips.iter().all(|flip| self.rule.symmetries().contains(flip))
            }
            _ => true,
        };
        if is_faithful { size.longest_pass } else { 1 }
    }

    /// Looking back takes memory, and both to start and to end it take a pass over the whole board.
    fn is_worth_a_lookback(&self, map: &PatchMap, generations: u64, control: &Control) -> bool {
        let is_busy = |last: &LastPass| 8 * last.patches_changed > map.patches.len();
        let is_time_to_start =
            generations >= WORTH_A_LOOKBACK && self.last_pass.as_ref().is_some_and(is_busy);
        (is_time_to_start || !self.lookback.is_empty())
            && !self.spread.is_fast
            && map.bytes() <= MOST_BYTES_WITH_LOOKBACK
            && control.has_room(8 * map.bytes() as u128)
    }

    /// How far a cell's influence goes in a pass.
    fn reach(&self, kind: Kind) -> usize {
        kind.generations * self.rule.range() as usize
    }

    /// What a pass has to do. Unless it is like the last, that is every patch and its neighbours.
    fn agenda(&mut self, map: &PatchMap, kind: Kind, control: &Control) -> Result<Agenda> {
        let (mut agenda, unknown) = match self.last_pass.take() {
            Some(last) if last.kind == kind => (last.agenda, last.edited),
            _ => {
                let positions = map.patches.keys().chain(self.lookback.base(map).patches.keys());
                (Agenda::default(), positions.copied().collect())
            }
        };
        let mut tasks = Vec::new();
        for position in unknown {
            control.check()?;
            self.all.around(position).wake(&Change::EVERYWHERE, self.reach(kind), &mut tasks);
            tasks.drain(..).for_each(|task| agenda.add(task));
        }
        Ok(agenda)
    }

    /// Takes the tasks off the agenda, and does them.
    fn compute(
        &mut self,
        map: &PatchMap,
        agenda: &mut Agenda,
        kind: Kind,
        kernel: Kernel,
        control: &Control,
    ) -> Result<Vec<Batch>> {
        let reach = self.reach(kind);
        let stepper =
            self.stepper.get_or_insert_with(|| Arc::new(Stepper::new(self.rule.law(), map.size)));
        let pass = Pass {
            stepper,
            map,
            base: self.lookback.base(map),
            all: &self.all,
            kernel,
            generations: kind.generations,
            reach,
        };
        let (tasks, mut batches) = (agenda.take(), std::mem::take(&mut self.batches));
        batches.resize_with(tasks.len().div_ceil(batch_len(map.size)), Batch::default);
        let mut work = tasks.chunks(batch_len(map.size)).zip(&mut batches);
        if tasks.len() * map.size.side.pow(2) >= WORTH_SHARING {
            parallel::try_for_each(work, |(tasks, batch)| pass.run(tasks, batch, control))?;
        } else {
            work.try_for_each(|(tasks, batch)| pass.run(tasks, batch, control))?;
        }
        Ok(batches)
    }

    /// Puts the new patches on the board, and the next tasks on the agenda. Returns how many patches there were.
    fn commit(
        &mut self,
        map: &mut PatchMap,
        mut batches: Vec<Batch>,
        agenda: &mut Agenda,
    ) -> usize {
        let count = batches.iter().map(|batch| batch.updates.len()).sum();
        for batch in &mut batches {
            for (position, patch) in batch.updates.drain(..) {
                batch.spares.extend(map.replace(position, patch));
            }
            batch.next_tasks.drain(..).for_each(|task| agenda.add(task));
        }
        batches.truncate(MOST_SPARE_BYTES / (batch_len(map.size) * Patch::bytes(map.size)));
        self.batches = batches;
        count
    }
}

fn batch_len(size: PatchSize) -> usize {
    CELLS_PER_BATCH.div_ceil(size.side.pow(2))
}

/// A copy has no lookback and no spare patches.
impl Clone for Scheduler {
    fn clone(&self) -> Self {
        Self {
            all: Arc::clone(&self.all),
            last_pass: self.last_pass.clone(),
            lookback: Lookback::default(),
            spread: Spread::default(),
            batches: Vec::new(),
            space: self.space,
            rule: self.rule.clone(),
            stepper: self.stepper.clone(),
        }
    }
}
