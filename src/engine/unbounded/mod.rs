//! The plane, or a tube: one pattern, and whichever engine advances it faster.

mod chooser;
mod engines;

use std::sync::Arc;

use parking_lot::Mutex;

pub(super) use self::chooser::Choice;
use self::engines::Engines;
use super::{Kernel, Layers, Quadtree};
use crate::base::budget::{self, Expendable, Rank};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Rect};
use crate::topology::Space;

/// Engines that take less memory than this are not worth reclaiming.
const WORTH_RECLAIMING: usize = 16 << 10;

pub struct Unbounded {
    space: Space,
    cells: Cells,
}

enum Cells {
    /// They have not been advanced since the plane was made or copied.
    AtRest(Layers),
    /// The engines are behind a lock so that the budget can take their memory while they are idle.
    Running(Arc<Mutex<Engines>>),
}

impl Unbounded {
    pub fn new(cells: Layers, space: Space) -> Self {
        debug_assert!(space.grid().is_none() && cells.live.lies_within(space.rect()));
        Self { space, cells: Cells::AtRest(cells) }
    }

    pub fn space(&self) -> Space {
        self.space
    }

    pub fn layers(&self) -> Layers {
        match &self.cells {
            Cells::AtRest(layers) => layers.clone(),
            Cells::Running(engines) => engines.lock().layers().clone(),
        }
    }

    pub fn layers_within(&self, area: Rect, control: &Control) -> Result<Layers> {
        match &self.cells {
            Cells::AtRest(layers) => layers.cropped(area, control),
            Cells::Running(engines) => engines.lock().layers_within(area, control),
        }
    }

    /// Whether `layers` and `clone` would return at once, with nothing to fetch from an engine.
    pub fn has_layers(&self) -> bool {
        match &self.cells {
            Cells::AtRest(_) => true,
            Cells::Running(engines) => {
                engines.try_lock().is_some_and(|engines| engines.has_layers())
            }
        }
    }

    pub fn get(&self, cell: Cell) -> u8 {
        match &self.cells {
            Cells::AtRest(layers) => layers.get(cell),
            Cells::Running(engines) => engines.lock().get(cell),
        }
    }

    pub fn set(&mut self, cell: Cell, state: u8) {
        match &mut self.cells {
            Cells::AtRest(layers) => layers.set(cell, state),
            Cells::Running(engines) => engines.lock().set(cell, state),
        }
    }

    /// Flips, in each layer, every cell that is alive in its tree. After an error nothing has changed.
    pub fn toggle_all(&mut self, trees: &[Quadtree], control: &Control) -> Result<()> {
        match &mut self.cells {
            Cells::AtRest(layers) => *layers = layers.toggled(trees, control)?,
            Cells::Running(engines) => engines.lock().toggle_all(trees, control)?,
        }
        Ok(())
    }

    /// How many cells are in one of the rule's layers.
    pub fn population(&self, layer: usize) -> u128 {
        match &self.cells {
            Cells::AtRest(layers) => layers.population_in(layer),
            Cells::Running(engines) => engines.lock().population(layer),
        }
    }

    /// Advances by at most `generations`, perhaps by none, and returns how many.
    ///
    /// Postcondition: the pattern is at a whole generation; after an error, the one it was at.
    pub fn advance(&mut self, generations: u64, kernel: Kernel, control: &Control) -> Result<u64> {
        self.advance_with(None, generations, kernel, control)
    }

    /// `forced` overrules the choice of engine, where there is a choice.
    pub(super) fn advance_with(
        &mut self,
        forced: Option<Choice>,
        generations: u64,
        kernel: Kernel,
        control: &Control,
    ) -> Result<u64> {
        let shared = match &mut self.cells {
            Cells::Running(shared) => shared,
            Cells::AtRest(layers) => {
                let engines = Engines::new(std::mem::take(layers), self.space, kernel.rule);
                self.cells = Cells::Running(Arc::new(Mutex::new(engines)));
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
impl Clone for Unbounded {
    fn clone(&self) -> Self {
        Self::new(self.layers(), self.space)
    }
}

impl Expendable for Mutex<Engines> {
    fn give_way(&self) -> bool {
        self.try_lock().is_some_and(|mut engines| engines.shut_down())
    }
}
