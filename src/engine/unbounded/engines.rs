//! The engines of an unbounded board, and the moves of its pattern between them.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::chooser::{Choice, Chooser, Slowness};
use crate::base::budget::{self, Rank};
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::geometry::{Cell, Coord, Rect};
use crate::engine::interface::{DirectEngine, Engine, TIME_SLICE};
use crate::engine::parallel::Cores;
use crate::engine::table::{self, Direct, Role, StartLearning};
use crate::engine::{Kernel, Layers, Quadtree, layers_of, state_in};
use crate::rule::Rule;
use crate::topology::Space;

/// With more leaves than this, a pass of the direct engine could not be interrupted in time.
const MOST_LEAVES_FOR_DIRECT: u128 = 1 << 18;

/// Reading or setting one cell takes about as long as moving this much of a direct engine into quadtrees.
const BYTES_WORTH_A_CELL: usize = 64;

/// More could not be interrupted in time.
const MOST_SINGLE_CELLS: usize = 1 << 16;

/// The pattern is in the quadtrees, in one engine, or in both.
pub struct Engines {
    space: Space,
    rule: Rule,
    /// Made on demand after an engine has moved on.
    layers: Option<Layers>,
    direct_kind: Direct,
    /// Present only while it holds the pattern.
    direct: Option<Box<dyn DirectEngine>>,
    learners: Vec<Learner>,
    /// The one of those that holds the pattern.
    holder: Option<usize>,
    chooser: Chooser,
    /// No live cell is outside.
    envelope: Rect,
}

struct Learner {
    start: StartLearning,
    /// Kept when idle, for the sake of what it has learned.
    engine: Option<Box<dyn Engine>>,
}

impl Engines {
    pub fn new(layers: Layers, space: Space, rule: &Rule) -> Self {
        let direct_kind = table::roles(space, rule).find_map(|role| match role {
            Role::Direct(kind) => Some(kind),
            _ => None,
        });
        let direct_kind = direct_kind.expect("patches run every rule");
        let learners = table::learning_engines(space, rule);
        let learners = Vec::from_iter(learners.map(|start| Learner { start, engine: None }));
        let slowness = Slowness {
            direct: (direct_kind.slowness)(rule),
            switch: table::slowness_of_loading(rule),
        };
        let (leaves, repeats) = layers.live.leaf_and_repeat_counts();
        let mut chooser = Chooser::new(learners.len(), leaves, slowness);
        chooser.record_repeats(leaves, repeats);
        Self {
            space,
            rule: rule.clone(),
            direct_kind,
            direct: None,
            holder: None,
            chooser,
            learners,
            envelope: layers.live.frame.rect(),
            layers: Some(layers),
        }
    }

    pub fn has_layers(&self) -> bool {
        self.layers.is_some()
    }

    pub fn layers(&mut self) -> &Layers {
        self.layers.get_or_insert_with(|| {
            let learner = self.holder.and_then(|index| self.learners[index].engine.as_deref());
            let engine = self.direct.as_deref().map(|direct| direct as &dyn Engine).or(learner);
            // The engine is within the budget, and the quadtrees are smaller than it is.
            let layers = engine.expect("the pattern is somewhere").layers(&Control::unlimited());
            layers.expect("nothing can stop this control")
        })
    }

    pub fn get(&mut self, cell: Cell) -> u8 {
        match &self.direct {
            Some(direct) => direct.get(cell),
            None => self.layers().get(cell),
        }
    }

    /// The direct engine takes the change in place, so that editing between steps costs little.
    pub fn set(&mut self, cell: Cell, state: u8) {
        if self.get(cell) == state {
            return;
        }
        if let Some(direct) = &mut self.direct {
            direct.set(cell, state);
        }
        if let Some(layers) = &mut self.layers {
            layers.set(cell, state);
        }
        self.holder = None;
        self.envelope = self.envelope.union(Rect::cell(cell));
    }

    /// The cells of an area. A small one is read from the direct engine, which spares fetching the whole pattern.
    pub fn layers_within(&mut self, area: Rect, control: &Control) -> Result<Layers> {
        let area = area.intersection(self.space.rect());
        let count = (area.rows as u128).saturating_mul(area.cols as u128);
        if self.layers.is_some() || area.is_empty() || !self.are_few(count) {
            return self.layers().cropped(area, control);
        }
        let cols = move |row| (area.left..area.right()).map(move |col| (row as i64, col as i64));
        let cells = (area.top..area.bottom()).flat_map(cols);
        Ok(Layers::from_cells(cells.map(|cell| (cell, self.get(cell))).filter(|cell| cell.1 != 0)))
    }

    /// Flips, in each layer, every cell that is alive in its tree. What the engines have learned is kept.
    pub fn toggle_all(&mut self, trees: &[Quadtree], control: &Control) -> Result<()> {
        let bytes_per_leaf = (self.direct_kind.bytes_per_leaf)(&self.rule) as u128;
        if self.are_few(trees.iter().map(Quadtree::population).fold(0, u128::saturating_add))
            && control
                .has_room(trees.iter().map(Quadtree::leaf_count).sum::<u128>() * bytes_per_leaf)
        {
            let mut flips = FxHashMap::<Cell, u16>::default();
            for (layer, tree) in trees.iter().enumerate() {
                for cell in tree.cells(control)? {
                    *flips.entry(cell).or_default() |= 1 << layer;
                }
            }
            for (cell, layers) in flips {
                let state = state_in(layers_of(self.get(cell)) ^ layers);
                self.set(cell, state);
            }
            return Ok(());
        }
        let layers = self.layers().toggled(trees, control)?;
        (self.direct, self.holder) = (None, None);
        self.envelope = layers.live.frame.rect();
        self.layers = Some(layers);
        Ok(())
    }

    /// Whether so many cells are handled sooner one by one in the direct engine than with the whole pattern.
    fn are_few(&self, cells: u128) -> bool {
        let most = |bytes: usize| (bytes / BYTES_WORTH_A_CELL).min(MOST_SINGLE_CELLS) as u128;
        self.direct.as_ref().is_some_and(|direct| cells <= most(direct.bytes()))
    }

    pub fn population(&mut self, layer: usize) -> u128 {
        match &self.direct {
            Some(direct) => direct.population(layer).into(),
            None => self.layers().population_in(layer),
        }
    }

    /// What the engines take, beside the quadtrees.
    pub fn bytes(&self) -> usize {
        let learners = self.learners.iter().filter_map(|learner| learner.engine.as_ref());
        let learned: usize = learners.map(|engine| engine.bytes()).sum();
        learned + self.direct.as_ref().map_or(0, |direct| direct.bytes())
    }

    /// Frees all but the quadtrees. Returns whether there was anything to free.
    pub fn shut_down(&mut self) -> bool {
        let had_engines = self.bytes() > 0;
        self.layers();
        self.direct = None;
        self.drop_learners();
        had_engines
    }

    fn drop_learners(&mut self) {
        self.learners.iter_mut().for_each(|learner| learner.engine = None);
        self.holder = None;
    }

    pub fn advance(
        &mut self,
        forced: Option<Choice>,
        generations: u64,
        kernel: Kernel,
        control: &Control,
    ) -> Result<u64> {
        if *kernel.rule != self.rule {
            *self = Self::new(self.layers().clone(), self.space, kernel.rule);
        }
        // Only near the limit is it worth looking at where the cells really are.
        let growth = |generations: u64| Coord::from(generations) * Coord::from(kernel.rule.range());
        let is_near_limit = !Rect::PLANE.encloses(self.envelope.padded(growth(generations)));
        let before = is_near_limit.then(|| self.layers().clone());

        if self.chooser.is_probe_due(generations) {
            self.probe(generations, kernel, control)?;
        }
        let forced = forced.filter(|_| !self.learners.is_empty());
        let done = match forced.unwrap_or_else(|| self.chooser.choose(generations)) {
            Choice::Direct => self.run_direct(generations, kernel, control)?,
            Choice::Learner(index) => self.run_learner(index, generations, kernel, control)?,
        };
        if done > 0 {
            self.layers = None;
            self.envelope = self.envelope.padded(growth(done));
        }
        if let Some(before) = before
            && let Err(error) = self.layers().live.check_reach()
        {
            *self = Self::new(before, self.space, kernel.rule);
            return Err(error);
        }
        Ok(done)
    }

    /// Times the direct engine on a copy of the pattern, if that is cheap enough.
    fn probe(&mut self, generations: u64, kernel: Kernel, control: &Control) -> Result<()> {
        let layers = self.layers().clone();
        let leaves = layers.live.leaf_count();
        let bytes = leaves.saturating_mul((self.direct_kind.bytes_per_leaf)(&self.rule) as u128);
        let can_run = leaves <= MOST_LEAVES_FOR_DIRECT && control.has_room(2 * bytes);
        self.chooser.record_size(if can_run { leaves } else { u128::MAX });
        if !self.chooser.is_probe_due(generations) {
            return Ok(());
        }
        let (started, mut direct) = (Instant::now(), (self.direct_kind.start)(self.space, kernel));
        direct.load(&layers, control)?;
        let first = direct.advance(generations, Duration::ZERO, kernel, control)?;
        let (start, started) = (started.elapsed(), Instant::now());
        let done = direct.advance(generations, start / 4, kernel.after(first), control)?;
        self.chooser.record_start(start);
        self.chooser.record_probe(done, started.elapsed());
        Ok(())
    }

    fn run_direct(&mut self, generations: u64, kernel: Kernel, control: &Control) -> Result<u64> {
        // With no other engine to turn to, this one goes on until the budget refuses.
        let can_give_up = !self.learners.is_empty();
        let bytes_per_leaf = (self.direct_kind.bytes_per_leaf)(&self.rule) as u128;
        let (started, is_start) = (Instant::now(), self.direct.is_none());
        if is_start {
            let layers = self.layers().clone();
            let leaves = layers.live.leaf_count();
            let bytes = leaves.saturating_mul(bytes_per_leaf);
            if !can_give_up {
                control.afford(bytes, "this pattern")?;
            } else if leaves > MOST_LEAVES_FOR_DIRECT || !control.make_room(bytes, Rank::Cache) {
                self.chooser.record_no_room(leaves);
                return Ok(0);
            }
            let mut direct = (self.direct_kind.start)(self.space, kernel);
            direct.load(&layers, control)?;
            (self.direct, self.holder) = (Some(direct), None);
        }

        // The pattern has to come out again as quadtrees, which are at most half as large.
        let bytes = self.direct.as_ref().map_or(0, |direct| direct.bytes()) as u128;
        if can_give_up && !control.make_room(bytes / 2, Rank::Cache) {
            self.drop_learners();
            if !control.make_room(bytes / 2, Rank::Cache) {
                self.chooser.record_no_room(bytes / bytes_per_leaf);
                return Ok(0);
            }
        }
        let Some(direct) = &mut self.direct else { return Ok(0) };
        if is_start {
            let done = direct.advance(generations, Duration::ZERO, kernel, control)?;
            self.chooser.record_start(started.elapsed());
            return Ok(done);
        }
        let (started, time) = (Instant::now(), self.chooser.time_for_direct().min(TIME_SLICE));
        let done = direct.advance(generations, time, kernel, control)?;
        self.chooser.record_direct(done, started.elapsed());
        Ok(done)
    }

    /// That learning engine, with the pattern in it.
    fn loaded(&mut self, index: usize, control: &Control) -> Result<&mut dyn Engine> {
        let layers = (self.holder != Some(index)).then(|| self.layers().clone());
        let Learner { start, engine } = &mut self.learners[index];
        let engine = engine.get_or_insert_with(|| start(&self.rule, Cores::All));
        if let Some(layers) = layers {
            (self.direct, self.holder) = (None, None);
            engine.load(&layers, control)?;
            self.holder = Some(index);
        }
        Ok(&mut **engine)
    }

    fn run_learner(
        &mut self,
        index: usize,
        generations: u64,
        kernel: Kernel,
        control: &Control,
    ) -> Result<u64> {
        let (started, power) = (Instant::now(), self.chooser.power().min(generations.ilog2()));
        let time = self.chooser.time_for_jump(power);
        let engine = match self.loaded(index, control) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                return self.retry_or_refuse(control);
            }
            engine => engine?,
        };
        match engine.advance(1 << power, time.saturating_sub(started.elapsed()), kernel, control) {
            Ok(0) => self.chooser.end_trial(),
            Ok(done) => {
                self.chooser.record_jump(done.ilog2(), started.elapsed());
                return Ok(done);
            }
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                // Loading the pattern again lets the engine forget what it can spare.
                self.layers();
                self.holder = None;
                let has_room = self.loaded(index, control).is_ok();
                control.check()?;
                if !(has_room && self.chooser.record_full_store(power)) {
                    return self.retry_or_refuse(control);
                }
            }
            Err(error) => return Err(error),
        }
        Ok(0)
    }

    /// The pattern itself has no room. It gets another try if giving up undo steps frees any.
    fn retry_or_refuse(&mut self, control: &Control) -> Result<u64> {
        self.shut_down();
        let before = budget::in_use();
        match budget::reclaim(Rank::Undo, || budget::in_use() < before - before / 8) {
            true => Ok(0),
            false => Err(control.refusal("this pattern")),
        }
    }
}
