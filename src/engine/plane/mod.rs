//! The unbounded plane: one pattern, and whichever engine advances it faster.

mod chooser;
mod engines;
mod hashlife;
mod store;
mod tiles;

use std::sync::Arc;

use parking_lot::Mutex;

pub(super) use self::chooser::Engine;
use self::engines::Engines;
use super::{Kernel, Logic, Quadtree};
use crate::budget::{self, Expendable, Rank};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::Cell;

/// Engines that take less memory than this are not worth reclaiming.
const WORTH_RECLAIMING: usize = 16 << 10;

pub enum Plane {
    /// It has not been advanced since it was made or copied.
    AtRest(Quadtree),
    /// The engines are behind a lock so that the budget can take their memory while they are idle.
    Running(Arc<Mutex<Engines>>),
}

impl Plane {
    pub fn new(tree: Quadtree) -> Self {
        Self::AtRest(tree)
    }

    pub fn tree(&self) -> Quadtree {
        match self {
            Self::AtRest(tree) => tree.clone(),
            Self::Running(engines) => engines.lock().tree().clone(),
        }
    }

    /// Whether `tree` and `clone` would return at once, with nothing to fetch from an engine.
    pub fn has_tree(&self) -> bool {
        match self {
            Self::AtRest(_) => true,
            Self::Running(engines) => engines.try_lock().is_some_and(|engines| engines.has_tree()),
        }
    }

    pub fn get(&self, cell: Cell) -> bool {
        match self {
            Self::AtRest(tree) => tree.get(cell),
            Self::Running(engines) => engines.lock().get(cell),
        }
    }

    pub fn set(&mut self, cell: Cell, alive: bool) {
        match self {
            Self::AtRest(tree) => tree.set(cell, alive),
            Self::Running(engines) => engines.lock().set(cell, alive),
        }
    }

    /// Flips every cell that is alive in `changes`. After an error nothing has changed.
    pub fn toggle_all(&mut self, changes: &Quadtree, control: &Control) -> Result<()> {
        let tree = self.tree().combined(changes, Logic::Xor, control)?;
        match self {
            Self::AtRest(old) => *old = tree,
            Self::Running(engines) => engines.lock().replace_pattern(tree),
        }
        Ok(())
    }

    pub fn population(&self) -> u128 {
        match self {
            Self::AtRest(tree) => tree.population(),
            Self::Running(engines) => engines.lock().population(),
        }
    }

    /// Advances by at most `generations`, perhaps by none, and returns how many.
    ///
    /// Postcondition: the pattern is at a whole generation; after an error, the one it was at.
    pub fn advance(&mut self, generations: u64, kernel: Kernel, control: &Control) -> Result<u64> {
        self.advance_with(None, generations, kernel, control)
    }

    /// `forced` overrules the choice of engine.
    pub(super) fn advance_with(
        &mut self,
        forced: Option<Engine>,
        generations: u64,
        kernel: Kernel,
        control: &Control,
    ) -> Result<u64> {
        let shared = match self {
            Self::Running(shared) => shared,
            Self::AtRest(tree) => {
                let engines = Engines::new(std::mem::take(tree), kernel);
                *self = Self::Running(Arc::new(Mutex::new(engines)));
                return self.advance_with(forced, generations, kernel, control);
            }
        };
        let mut engines = shared.lock();
        let done = engines.advance(forced, generations, kernel, control);
        // The only weak pointer to the engines is the budget's.
        if engines.bytes() > WORTH_RECLAIMING && Arc::weak_count(shared) == 0 {
            budget::register(Rank::Cache, Arc::<Mutex<Engines>>::downgrade(shared));
        }
        done
    }
}

/// A copy starts engines of its own.
impl Clone for Plane {
    fn clone(&self) -> Self {
        Self::new(self.tree())
    }
}

impl Expendable for Mutex<Engines> {
    fn give_way(&self) -> bool {
        self.try_lock().is_some_and(|mut engines| engines.shut_down())
    }
}
