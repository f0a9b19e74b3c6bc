//! The first few different answers in the order of the search, however the threads come upon them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::backtrack::Path;
use crate::analysis::LiveCell;
use crate::base::budget::Charge;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;

/// The number of a box, and the choices that were made in it.
pub type Position = (usize, Path);

pub struct Find {
    /// The first phase.
    pub cells: Vec<LiveCell>,
    /// The same for every position, orientation and phase.
    pub canonical: Vec<LiveCell>,
}

pub struct Finds {
    wanted: u64,
    in_order: BTreeMap<Position, Find>,
    /// Where each of those is, by its canonical cells.
    positions: FxHashMap<Vec<LiveCell>, Position>,
    charge: Charge,
}

impl Finds {
    pub fn new(wanted: u64) -> Self {
        Self {
            wanted,
            in_order: BTreeMap::new(),
            positions: FxHashMap::default(),
            charge: Charge::default(),
        }
    }

    pub fn add(&mut self, position: Position, find: Find, control: &Control) -> Result<()> {
        match self.positions.get(&find.canonical) {
            Some(earlier) if *earlier < position => return Ok(()),
            Some(later) => {
                self.in_order.remove(later);
            }
            None => {
                const TABLE_ENTRIES: usize = 400;
                let bytes = 3 * size_of_val(&*find.cells) + 2 * position.1.len() + TABLE_ENTRIES;
                control.afford(bytes as u128, "the patterns that this search finds")?;
                self.charge.set(self.charge.bytes() + bytes);
            }
        }
        self.positions.insert(find.canonical.clone(), position.clone());
        self.in_order.insert(position, find);
        if self.in_order.len() as u64 > self.wanted
            && let Some((_, last)) = self.in_order.pop_last()
        {
            self.positions.remove(&last.canonical);
        }
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        self.in_order.len() as u64 == self.wanted
    }

    /// Whether an answer after that position could still be among the first.
    pub fn wants_more_after(&self, position: &Position) -> bool {
        !self.is_full() || self.in_order.last_key_value().is_some_and(|(last, _)| position < last)
    }

    pub fn with_positions(&self) -> Vec<(Position, Vec<Cell>)> {
        let places = |find: &Find| find.cells.iter().map(|cell| cell.at).collect();
        self.in_order.iter().map(|(position, find)| (position.clone(), places(find))).collect()
    }

    pub fn in_order(&self) -> impl Iterator<Item = &Find> {
        self.in_order.values()
    }
}
