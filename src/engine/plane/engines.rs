//! The two engines of a plane, and the moves of its pattern between them.

use std::time::Instant;

use super::chooser::{Engine, EngineChooser};
use super::hashlife::HashLife;
use super::store::Halt;
use super::tiles::Tiles;
use crate::budget::{self, Rank};
use crate::control::Control;
use crate::engine::{Kernel, Leaf, Quadtree, TIME_SLICE};
use crate::error::{Error, Result};
use crate::geometry::{Cell, Coord, Rect};

/// Leaves that the tile engine computes between two looks at the clock.
const LEAVES_PER_LOOK: usize = 1000;

/// With more leaves than this, a pass of the tile engine could not be interrupted in time.
const MOST_LEAVES_IN_TILES: u128 = 1 << 18;

/// The pattern is in the tree, in one engine, or in both.
pub struct Engines {
    kernel: Kernel,
    /// Made on demand after an engine has moved on.
    tree: Option<Quadtree>,
    /// Present only while they hold the pattern.
    tiles: Option<Tiles>,
    /// Kept when idle, for the sake of what it has learned.
    hashlife: Option<HashLife>,
    hashlife_is_current: bool,
    chooser: EngineChooser,
    /// No live cell is outside.
    envelope: Rect,
}

impl Engines {
    pub fn new(tree: Quadtree, kernel: Kernel) -> Self {
        Self {
            kernel,
            tiles: None,
            hashlife: None,
            hashlife_is_current: false,
            chooser: EngineChooser::new(tree.leaf_count()),
            envelope: tree.frame.rect(),
            tree: Some(tree),
        }
    }

    pub fn has_tree(&self) -> bool {
        self.tree.is_some()
    }

    pub fn tree(&mut self) -> &mut Quadtree {
        self.tree.get_or_insert_with(|| match (&self.tiles, &self.hashlife) {
            // The tiles are within the budget, and their tree is smaller than they are.
            (Some(tiles), _) => {
                tiles.to_tree(&Control::unlimited()).expect("nothing can stop this control")
            }
            (None, hashlife) => hashlife.as_ref().map(HashLife::to_tree).unwrap_or_default(),
        })
    }

    pub fn get(&mut self, cell: Cell) -> bool {
        match &self.tiles {
            Some(tiles) => tiles.get(cell),
            None => self.tree().get(cell),
        }
    }

    /// The tiles take the change in place, so that editing between steps costs little.
    pub fn set(&mut self, cell: Cell, alive: bool) {
        if self.get(cell) == alive {
            return;
        }
        if let Some(tiles) = &mut self.tiles {
            tiles.toggle(cell);
        }
        if let Some(tree) = &mut self.tree {
            tree.set(cell, alive);
        }
        self.hashlife_is_current = false;
        self.envelope = self.envelope.union(Rect::cell(cell));
    }

    /// Keeps what HashLife has learned.
    pub fn replace_pattern(&mut self, tree: Quadtree) {
        self.tiles = None;
        self.hashlife_is_current = false;
        self.envelope = tree.frame.rect();
        self.tree = Some(tree);
    }

    pub fn population(&mut self) -> u128 {
        match &self.tiles {
            Some(tiles) => tiles.population().into(),
            None => self.tree().population(),
        }
    }

    /// What the engines take, beside the tree.
    pub fn bytes(&self) -> usize {
        self.tiles.as_ref().map_or(0, Tiles::bytes)
            + self.hashlife.as_ref().map_or(0, HashLife::bytes)
    }

    /// Frees all but the tree. Returns whether there was anything to free.
    pub fn shut_down(&mut self) -> bool {
        let had_engines = self.bytes() > 0;
        self.tree();
        self.tiles = None;
        self.hashlife = None;
        self.hashlife_is_current = false;
        had_engines
    }

    pub fn advance(
        &mut self,
        forced: Option<Engine>,
        generations: u64,
        kernel: Kernel,
        control: &Control,
    ) -> Result<u64> {
        if kernel != self.kernel {
            *self = Self::new(self.tree().clone(), kernel);
        }
        // Only near the limit is it worth looking at where the cells really are.
        let is_near_limit = !Rect::PLANE.encloses(self.envelope.padded(generations.into()));
        let before = is_near_limit.then(|| self.tree().clone());

        let done = match forced.unwrap_or_else(|| self.chooser.choose(generations)) {
            Engine::Tiles => self.run_tiles(generations, control)?,
            Engine::HashLife => self.run_hashlife(generations, control)?,
        };
        if done > 0 {
            self.tree = None;
            self.envelope = self.envelope.padded(done as Coord);
        }
        if let Some(before) = before
            && let Err(error) = self.tree().check_reach()
        {
            *self = Self::new(before, kernel);
            return Err(error);
        }
        Ok(done)
    }

    fn run_tiles(&mut self, generations: u64, control: &Control) -> Result<u64> {
        let tiles = match &mut self.tiles {
            Some(tiles) => tiles,
            None => {
                let leaves = self.tree().leaf_count();
                let bytes = leaves.saturating_mul(Tiles::BYTES_PER_LEAF);
                if leaves > MOST_LEAVES_IN_TILES || !control.make_room(bytes, Rank::Cache) {
                    self.chooser.record_no_room_for_tiles(leaves);
                    return Ok(0);
                }
                let tiles = Tiles::new(self.tree(), control)?;
                self.tiles.insert(tiles)
            }
        };
        self.hashlife_is_current = false;

        let (started, mut done, mut work) = (Instant::now(), 0, 0);
        let time_allowed = self.chooser.time_for_tiles().min(TIME_SLICE);
        while done < generations {
            // The pattern has to come out again as a quadtree, which is at most half as large.
            let has_room = || control.make_room(tiles.bytes() as u128 / 2, Rank::Cache);
            if !has_room() && (self.hashlife.take().is_none() || !has_room()) {
                self.chooser
                    .record_no_room_for_tiles(tiles.bytes() as u128 / Tiles::BYTES_PER_LEAF);
                return Ok(done);
            }
            let length = (generations - done).min(Leaf::LONGEST_PASS.into());
            work += 1 + tiles.pass(length as u32, self.kernel);
            done += length;
            if work > LEAVES_PER_LOOK {
                work = 0;
                if started.elapsed() > time_allowed {
                    break;
                }
            }
        }
        self.chooser.record_tiles(done, started.elapsed());
        Ok(done)
    }

    /// Keeps what HashLife has learned, unless the pattern does not fit beside it.
    fn load_hashlife(&mut self, control: &Control) -> Result<(), Halt> {
        let tree = self.tree().clone();
        self.tiles = None;
        let hashlife = self.hashlife.get_or_insert_with(|| HashLife::new(control));
        if let Err(halt) = hashlife.load(&tree, control) {
            *hashlife = HashLife::new(control);
            if halt != Halt::Full {
                return Err(halt);
            }
            hashlife.load(&tree, control)?;
        }
        self.hashlife_is_current = true;
        Ok(())
    }

    fn run_hashlife(&mut self, generations: u64, control: &Control) -> Result<u64> {
        let started = Instant::now();
        if !self.hashlife_is_current {
            match self.load_hashlife(control) {
                Ok(()) => {}
                Err(Halt::Full) => return self.retry_or_refuse(control),
                Err(_) => return Err(Error::interrupted()),
            }
        }
        let Some(hashlife) = &mut self.hashlife else { return Ok(0) };

        let power = self.chooser.power().min(generations.ilog2());
        let deadline = self.chooser.time_for_jump(power).and_then(|time| started.checked_add(time));
        match hashlife.jump(power, self.kernel, deadline, control) {
            Ok(()) => {
                self.chooser.record_jump(power, started.elapsed());
                return Ok(1 << power);
            }
            Err(Halt::Interrupted) => return Err(Error::interrupted()),
            Err(Halt::OutOfTime) => self.chooser.end_trial(),
            Err(Halt::Full) => {
                // An interrupted collection loses the pattern, so the tree must have it.
                self.tree.get_or_insert_with(|| hashlife.to_tree());
                self.hashlife_is_current = hashlife.collect_garbage(control).is_ok();
                control.check()?;
                if !self.chooser.record_full_store(power) {
                    return self.retry_or_refuse(control);
                }
            }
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
