//! The engine that computes every cell which may change: tiles where it can be, and otherwise patches.

use super::tiles::Tiles;
use crate::control::Control;
use crate::engine::patches::Patches;
use crate::engine::{Kernel, Layers, Leaf};
use crate::error::Result;
use crate::geometry::Cell;
use crate::rule::{Law, Rule};
use crate::topology::Space;

pub enum Direct {
    Tiles(Tiles),
    Patches(Patches),
}

fn suits_tiles(space: Space, rule: Rule) -> bool {
    space == Space::Plane && matches!(rule.law(), Law::LifeLike { .. })
}

impl Direct {
    pub fn new(cells: &Layers, space: Space, rule: Rule, control: &Control) -> Result<Self> {
        Ok(match suits_tiles(space, rule) {
            true => Self::Tiles(Tiles::new(&cells.live, control)?),
            false => Self::Patches(Patches::from_layers(cells, space, rule, control)?),
        })
    }

    /// An estimate of the memory for each leaf of the pattern.
    pub fn bytes_per_leaf(space: Space, rule: Rule) -> u128 {
        match suits_tiles(space, rule) {
            true => Tiles::BYTES_PER_LEAF,
            false => Patches::bytes_per_leaf(rule) as u128,
        }
    }

    /// A first guess at how much longer a generation takes than one of Life.
    pub fn slowness(rule: Rule) -> f64 {
        match rule.law() {
            Law::LifeLike { .. } => 1.0,
            Law::Square(_) => 8.0,
            Law::Counting(_) | Law::Tree(_) => 100.0,
        }
    }

    pub fn to_layers(&self, control: &Control) -> Result<Layers> {
        match self {
            Self::Tiles(tiles) => tiles.to_tree(control).map(Layers::from),
            Self::Patches(patches) => patches.to_layers(control),
        }
    }

    pub fn get(&self, cell: Cell) -> u8 {
        match self {
            Self::Tiles(tiles) => tiles.get(cell).into(),
            Self::Patches(patches) => patches.get(cell),
        }
    }

    /// Precondition: the cell is in another state.
    pub fn set(&mut self, cell: Cell, state: u8) {
        match self {
            Self::Tiles(tiles) => tiles.toggle(cell),
            Self::Patches(patches) => patches.set(cell, state),
        }
    }

    pub fn population(&self) -> u64 {
        match self {
            Self::Tiles(tiles) => tiles.population(),
            Self::Patches(patches) => patches.population(),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Tiles(tiles) => tiles.bytes(),
            Self::Patches(patches) => patches.bytes(),
        }
    }

    /// Advances by at least one and at most `generations`. Returns how many, and about how many leaves of
    /// Life could have been computed in the time.
    #[inline]
    pub fn pass(
        &mut self,
        generations: u64,
        kernel: Kernel,
        control: &Control,
    ) -> Result<(u64, usize)> {
        match self {
            Self::Tiles(tiles) => {
                let length = generations.min(Leaf::LONGEST_PASS.into());
                Ok((length, 1 + tiles.pass(length as u32, kernel)))
            }
            Self::Patches(patches) => {
                Ok((patches.advance_once(generations, kernel, control)?, usize::MAX / 2))
            }
        }
    }
}
