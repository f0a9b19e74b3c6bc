//! The unbounded plane: one pattern, and whichever engine advances it faster.

mod hashlife;
mod referee;
mod store;
mod tiles;

use std::sync::OnceLock;
use std::time::Instant;

use self::hashlife::HashLife;
pub(super) use self::referee::Engine;
use self::referee::Referee;
use self::store::Halt;
use self::tiles::Tiles;
use super::{Kernel, Leaf, Quadtree, STINT};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::geometry::{Coord, Rect};

/// Leaves that the tile engine computes between two looks at the clock.
const LEAVES_PER_LOOK: usize = 1000;

/// The cells are in the tree, in an engine, or in both.
pub struct Plane {
    /// Made on demand after the engines have moved on.
    tree: OnceLock<Quadtree>,
    /// Never copied: a copy of the plane starts its own.
    engines: Option<Box<Engines>>,
}

struct Engines {
    kernel: Kernel,
    /// Present only while they hold the pattern.
    tiles: Option<Tiles>,
    /// Kept when idle, for the sake of what it has learned.
    hashlife: Option<HashLife>,
    hashlife_is_current: bool,
    referee: Referee,
    /// No live cell is outside.
    envelope: Rect,
}

impl Plane {
    pub fn new(tree: Quadtree) -> Self {
        Self { tree: tree.into(), engines: None }
    }

    pub fn tree(&self) -> &Quadtree {
        self.tree.get_or_init(|| {
            self.engines.as_ref().map(|engines| engines.to_tree()).unwrap_or_default()
        })
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Quadtree)) {
        let mut tree = self.tree().clone();
        self.tree.take();
        change(&mut tree);
        if let Some(engines) = &mut self.engines {
            (engines.tiles, engines.hashlife_is_current) = (None, false);
            engines.envelope = tree.frame.rect();
        }
        self.tree = tree.into();
    }

    pub fn population(&self) -> u128 {
        match self.engines.as_ref().and_then(|engines| engines.tiles.as_ref()) {
            Some(tiles) => tiles.population().into(),
            None => self.tree().population(),
        }
    }

    /// Advances by at most `generations`, perhaps by none, and returns how many.
    ///
    /// Postcondition: the pattern is at a whole generation; after an error, the one it was at.
    pub fn advance(&mut self, generations: u64, kernel: Kernel, control: &Control) -> Result<u64> {
        self.advance_with(None, generations, kernel, control)
    }

    /// `forced` overrules the referee.
    pub(super) fn advance_with(
        &mut self,
        forced: Option<Engine>,
        generations: u64,
        kernel: Kernel,
        control: &Control,
    ) -> Result<u64> {
        let mut engines = match self.engines.take_if(|engines| engines.kernel == kernel) {
            Some(engines) => engines,
            None => Engines::new(self.tree(), kernel),
        };
        // Only near the limit is it worth looking at where the cells really are.
        let near_limit = !Rect::PLANE.encloses(engines.envelope.padded(generations.into()));
        let before = near_limit.then(|| self.tree.get_or_init(|| engines.to_tree()).clone());

        let done = match forced.unwrap_or_else(|| engines.referee.choose(generations)) {
            Engine::Tiles => engines.run_tiles(generations, &self.tree, control),
            Engine::HashLife => engines.run_hashlife(generations, &self.tree, control),
        };
        if let Ok(done @ 1..) = done {
            self.tree.take();
            engines.envelope = engines.envelope.padded(done as Coord);
        }
        self.engines = Some(engines);
        if let Some(before) = before {
            self.tree().check_reach().inspect_err(|_| *self = Self::new(before))?;
        }
        done
    }
}

impl Clone for Plane {
    fn clone(&self) -> Self {
        Self::new(self.tree().clone())
    }
}

impl Engines {
    fn new(tree: &Quadtree, kernel: Kernel) -> Box<Self> {
        let referee = Referee::new(tree.leaf_count());
        let envelope = tree.frame.rect();
        Box::new(Self {
            kernel,
            tiles: None,
            hashlife: None,
            hashlife_is_current: false,
            referee,
            envelope,
        })
    }

    /// Precondition: one of the engines holds the pattern.
    fn to_tree(&self) -> Quadtree {
        match (&self.tiles, &self.hashlife) {
            // The tiles are within the budget, and their tree is smaller than they are.
            (Some(tiles), _) => {
                tiles.to_tree(&Control::unlimited()).expect("nothing can stop this control")
            }
            (None, hashlife) => hashlife.as_ref().map(HashLife::to_tree).unwrap_or_default(),
        }
    }

    fn run_tiles(
        &mut self,
        generations: u64,
        tree: &OnceLock<Quadtree>,
        control: &Control,
    ) -> Result<u64> {
        // HashLife may be holding the other half of the budget.
        let fits = |bytes: u128| control.afford(2 * bytes, "").is_ok();
        let tiles = match self.tiles.take() {
            Some(tiles) => self.tiles.insert(tiles),
            None => {
                let tree = tree.get_or_init(|| self.to_tree());
                let leaves = tree.leaf_count();
                if !fits(leaves.saturating_mul(Tiles::BYTES_PER_LEAF))
                    || leaves > Referee::MOST_LEAVES
                {
                    self.referee.bar_tiles(leaves);
                    return Ok(0);
                }
                self.tiles.insert(Tiles::new(tree, control)?)
            }
        };
        self.hashlife_is_current = false;

        let (started, mut done, mut work) = (Instant::now(), 0, 0);
        let patience = self.referee.patience().min(STINT);
        while done < generations {
            if !fits(tiles.bytes()) {
                self.referee.bar_tiles(tiles.bytes() / Tiles::BYTES_PER_LEAF);
                return Ok(done);
            }
            let hop = (generations - done).min(Leaf::HORIZON.into());
            work += 1 + tiles.hop(hop as u32, self.kernel);
            done += hop;
            if work > LEAVES_PER_LOOK {
                work = 0;
                if started.elapsed() > patience {
                    break;
                }
            }
        }
        self.referee.record_tiles(done, started.elapsed());
        Ok(done)
    }

    /// Keeps what HashLife has learned, unless the pattern does not fit beside it.
    fn load_hashlife(&mut self, tree: &Quadtree, control: &Control) -> Result<()> {
        let budget = usize::try_from(control.memory() / 2).unwrap_or(usize::MAX);
        let hashlife = self.hashlife.get_or_insert_with(|| HashLife::new(budget));
        let mut loaded = hashlife.load(tree, control);
        if loaded == Err(Halt::Full) {
            *hashlife = HashLife::new(budget);
            loaded = hashlife.load(tree, control);
        }
        loaded.map_err(|halt| match halt {
            Halt::Full => control.refusal("this pattern"),
            _ => Error::interrupted(),
        })?;
        (self.tiles, self.hashlife_is_current) = (None, true);
        Ok(())
    }

    fn run_hashlife(
        &mut self,
        generations: u64,
        tree: &OnceLock<Quadtree>,
        control: &Control,
    ) -> Result<u64> {
        let started = Instant::now();
        if !self.hashlife_is_current {
            self.load_hashlife(tree.get_or_init(|| self.to_tree()), control)?;
        }
        let Some(hashlife) = &mut self.hashlife else { return Ok(0) };

        let step = self.referee.step().min(generations.ilog2());
        let deadline = self.referee.time_allowed(step).and_then(|time| started.checked_add(time));
        match hashlife.jump(step, self.kernel, deadline, control) {
            Ok(()) => {
                self.referee.record_jump(step, started.elapsed());
                return Ok(1 << step);
            }
            Err(Halt::Interrupted) => return Err(Error::interrupted()),
            Err(Halt::OutOfTime) => self.referee.record_defeat(),
            Err(Halt::Full) => {
                // The tree stands in if the collection is interrupted.
                tree.get_or_init(|| hashlife.to_tree());
                self.hashlife_is_current = hashlife.collect_garbage(control).is_ok();
                control.check()?;
                if !self.referee.record_full_store(step) {
                    return Err(control.refusal("this pattern"));
                }
            }
        }
        Ok(0)
    }
}
