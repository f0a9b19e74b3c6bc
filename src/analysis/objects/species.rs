//! Kinds of object, and single ones at their places.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::orbit::Orbit;
use crate::analysis::cells::{LiveCell, World, moved, top_left};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::board::Board;
use crate::catalog;
use crate::rule::Rule;
use crate::topology::Space;

/// A kind of object, as a census counts it.
#[derive(Debug, PartialEq, Eq)]
pub struct Species {
    /// An apgcode. Only one that starts with `x` spells out the cells; that of a gun or a puffer starts
    /// with `yl`. It is empty for what depends on the edges of a board.
    pub code: String,
    /// The common name, or else the code.
    pub name: String,
}

/// One object.
#[derive(Clone, Debug)]
pub struct Part {
    pub species: Arc<Species>,
    pub period: u64,
    pub displacement: Cell,
    /// In reading order.
    pub cells: Vec<LiveCell>,
}

impl Part {
    /// The top left corner of its bounds. Across a seam, it is the cell of the board that is seen there.
    pub fn corner(&self, space: Space) -> Cell {
        let corner = top_left(&self.cells);
        space.locate(corner).unwrap_or(corner)
    }

    /// The object by itself on the plane, in its place, with the rule and the generation of `whole`.
    pub fn board(&self, whole: &Board, control: &Control) -> Result<Board> {
        let board = World::of(whole).on_plane().board(&self.cells, control)?;
        Ok(board.at_generation(whole.generation()))
    }
}

impl Species {
    pub fn of(orbit: &Orbit, control: &Control) -> Result<Arc<Self>> {
        let code = orbit.apgcode(control)?;
        let name_in = |rule| catalog::with_code(&code, rule).next().map(|entry| entry.name);
        let name = match (name_in(&orbit.world.rule), name_in(&Rule::LIFE)) {
            (Some(own), _) => own,
            // Under another rule a name of Life holds only if the object does just what it does there.
            (None, Some(name)) if orbit.is_as_in_life(control)? => name,
            _ => &code,
        };
        Ok(Arc::new(Self { name: name.to_owned(), code }))
    }

    /// For a still life, an oscillator or a ship that is too large to spell out. The code is Catagolue's.
    pub fn oversized(period: u64, is_moving: bool, population: usize) -> Arc<Self> {
        let (code, name) = match period {
            _ if is_moving => (format!("ov_q{period}"), format!("period-{period} spaceship")),
            1 => (format!("ov_s{population}"), format!("{population}-cell still life")),
            _ => (format!("ov_p{period}"), format!("period-{period} oscillator")),
        };
        Arc::new(Self { code, name })
    }

    pub fn described(name: String) -> Arc<Self> {
        Arc::new(Self { code: String::new(), name })
    }

    /// The code, if it spells out the cells; otherwise empty.
    pub fn apgcode(&self) -> &str {
        if self.code.starts_with('x') { &self.code } else { "" }
    }
}

/// The species of the small orbits of one world. Blocks and blinkers turn up in one new shape after another.
#[derive(Default)]
pub struct Names(RefCell<FxHashMap<Vec<LiveCell>, Arc<Species>>>);

impl Names {
    /// These keep it to a few hundred kilobytes.
    const MOST_CELLS: usize = 8;
    const MOST_ORBITS: usize = 500;

    pub fn species_of(&self, orbit: &Orbit, control: &Control) -> Result<Arc<Species>> {
        let (cells, mut known) = (&orbit.phases[0], self.0.borrow_mut());
        if cells.len() > Self::MOST_CELLS {
            return Species::of(orbit, control);
        }
        let (top, left) = orbit.world.origin_near(cells[0].at);
        let key = Vec::from_iter(moved(cells, (-top, -left)));
        if let Some(species) = known.get(&key) {
            return Ok(Arc::clone(species));
        }
        let species = Species::of(orbit, control)?;
        if known.len() < Self::MOST_ORBITS {
            known.insert(key, Arc::clone(&species));
        }
        Ok(species)
    }
}
