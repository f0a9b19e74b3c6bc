//! The engine for small chaotic patterns such as soups, under a two-state rule on the 3×3 square.
//!
//! It gives up the plane's size for speed. Its cells lie in a fixed [`field`] of about 1000×1000, in blocks
//! so small that little but the chaos itself is computed. Ships that have room to fly are lifted off the
//! field, and are put down again before anything can touch them, so the result is exact.

mod clusters;
mod field;
mod partition;
mod pass;
mod ship;

use std::time::Duration;

pub use self::field::PASS;
use self::field::{Area, Field};
use self::pass::Progress;
use self::ship::Ship;
use super::blocks::BlockRule;
use super::interface::Engine;
use super::{Kernel, Layers, Quadtree, set_bits};
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::base::geometry::{Cell, Rect};
use crate::rule::Rule;

/// Generations between two looks for ships.
const LIFT_EVERY: u64 = 20 * PASS;

/// Generations between two looks for ships that fly side by side, and so wake too many blocks to be noticed.
const LOOK_CLOSELY_EVERY: u64 = 4 * LIFT_EVERY;

/// Computing this many blocks takes about 20 ms.
const MOST_BLOCKS: u64 = 2_000_000;

/// With more ships than this, there is probably a gun.
const MOST_SHIPS: usize = 100;

pub struct Arena {
    field: Field,
    rule: BlockRule,
    /// Where the field's top left is on the plane.
    origin: Cell,
    flying: Vec<Ship>,
    generation: u64,
    /// Blocks computed since the pattern was loaded.
    work: u64,
}

impl Arena {
    pub fn new(kernel: Kernel) -> Self {
        let (field, rule) = (Field::new(), BlockRule::new(kernel));
        Self { field, rule, origin: (0, 0), flying: Vec::new(), generation: 0, work: 0 }
    }

    pub fn rule(&self) -> &Rule {
        self.rule.rule()
    }

    /// Whether a pattern with these bounds has room to begin.
    pub fn holds(bounds: Rect) -> bool {
        bounds.rows.max(bounds.cols) <= 800 && Rect::PLANE.encloses(bounds.padded(1 << 40))
    }

    /// Starts afresh at generation 0.
    pub fn load_list(&mut self, bounds: Rect, cells: impl Iterator<Item = Cell>) {
        debug_assert!(Self::holds(bounds));
        self.field.clear();
        self.flying.clear();
        (self.generation, self.work) = (0, 0);
        let (top, left) = Field::place_for(bounds.rows as i32, bounds.cols as i32);
        self.origin = (bounds.top as i64 - i64::from(top), bounds.left as i64 - i64::from(left));
        let on_field =
            |(row, col): Cell| ((row - self.origin.0) as i32, (col - self.origin.1) as i32);
        let mut cells = cells.map(on_field).peekable();
        while let Some((row, first)) = cells.next() {
            let (mut bits, reach) = (1, first..first + u32::BITS as i32);
            while let Some((_, col)) = cells.next_if(|at| at.0 == row && reach.contains(&at.1)) {
                bits |= 1 << (col - first);
            }
            self.field.toggle(row, first, bits);
        }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        // Single numbers are sorted much faster than pairs.
        let mut places = Vec::with_capacity(120);
        let mut add_row = |row: i32, col: i32, mut bits: u32| {
            while bits != 0 {
                let col = col + bits.trailing_zeros() as i32;
                places.push((i64::from(row) << 32) + i64::from(col));
                bits &= bits - 1;
            }
        };
        self.field.for_each_row(&mut add_row);
        self.flying.iter().for_each(|ship| ship.for_each_row(&mut add_row));
        places.sort_unstable();
        let (top, left) = self.origin;
        places.into_iter().map(move |place| {
            let col = i64::from(place as i32);
            (top + ((place - col) >> 32), left + col)
        })
    }

    /// Visits the same cells in sets, each in reading order, of which no two have a neighbour in common.
    pub fn for_each_cluster(&mut self, mut visit: impl FnMut(&[Cell])) {
        self.field.for_each_cluster(self.origin, &mut visit);
        let ((top, left), mut cells) = (self.origin, Vec::new());
        for ship in &self.flying {
            cells.clear();
            ship.for_each_row(|row, col, bits| {
                let (row, left) = (top + i64::from(row), left + i64::from(col));
                cells.extend(set_bits(bits.into()).map(|col| (row, left + i64::from(col))));
            });
            visit(&cells);
        }
    }

    /// Returns false, at some earlier generation, if the pattern outgrows the field.
    pub fn advance_by(&mut self, generations: u64) -> bool {
        let end = self.generation + generations;
        while self.generation + PASS <= end {
            if !self.advance_towards(end) {
                return false;
            }
        }
        if self.generation < end {
            // Ships move in whole passes, and what is at rest over a whole pass may not be over a part.
            if !self.flying.is_empty() {
                let cells = Vec::from_iter(self.cells());
                let Some(bounds) = Rect::around(&cells).filter(|&bounds| Self::holds(bounds))
                else {
                    return false;
                };
                let generation = self.generation;
                self.load_list(bounds, cells.into_iter());
                self.generation = generation;
            }
            if !self.field.short_pass((end - self.generation) as u32, &self.rule) {
                return false;
            }
            self.generation = end;
        }
        true
    }

    /// Whether all on the field has a period that divides two passes.
    pub fn is_at_rest(&self) -> bool {
        self.field.is_at_rest()
    }

    /// A hash of what is on the field and not at rest.
    pub fn fingerprint(&self) -> u64 {
        self.field.fingerprint()
    }

    /// Whether the pattern has cost so much that another engine would suit it better.
    pub fn is_overworked(&self) -> bool {
        self.work > MOST_BLOCKS || self.flying.len() > MOST_SHIPS
    }

    /// Makes one or more of the whole passes before that generation, and stops if all comes to rest. Returns false,
    /// and leaves the pattern as it is, at the edge of the field.
    pub fn advance_towards(&mut self, end: u64) -> bool {
        // A ship that is put down may be in the way of one that was looked at before it.
        while let Some(index) = self.flying.iter_mut().position(|ship| !ship.has_room(&self.field))
        {
            self.flying.swap_remove(index).toggle_on(&mut self.field);
            self.flying.iter_mut().for_each(|ship| ship.safe_passes = 0);
        }
        let end = end.min((self.generation + 1).next_multiple_of(LIFT_EVERY));
        let wanted = ((end - self.generation) / PASS).max(1) as u32;
        let safe = self.flying.iter().fold(wanted, |passes, ship| passes.min(ship.safe_passes));
        let Progress { passes, blocks } = self.field.advance(safe, &self.rule);
        if passes == 0 {
            return false;
        }
        self.work += blocks as u64;
        self.generation += u64::from(passes) * PASS;
        self.flying.iter_mut().for_each(|ship| ship.fly(passes));
        if self.generation.is_multiple_of(LIFT_EVERY) {
            self.lift_ships();
        }
        true
    }

    fn lift_ships(&mut self) {
        let mut places: Vec<Area> = Vec::new();
        self.field.for_each_possible_ship(|area| places.push(area));
        if self.generation.is_multiple_of(LOOK_CLOSELY_EVERY) {
            self.field.for_each_outlying_block(|area| places.push(area));
        }
        for place in places {
            if let Some(ship) = Ship::find(&self.field, place, &self.rule)
                && !self.flying.iter().any(|other| ship.will_meet(other))
            {
                ship.toggle_on(&mut self.field);
                self.flying.push(ship);
            }
        }
    }
}

impl Engine for Arena {
    fn load(&mut self, cells: &Layers, control: &Control) -> Result<()> {
        let bounds = cells.bounds().unwrap_or_default();
        if !Self::holds(bounds) {
            bail!("this pattern is too large for a soup");
        }
        self.load_list(bounds, cells.live.cells(control)?.into_iter());
        Ok(())
    }

    /// It advances no further once the pattern has reached the edge of the field.
    fn advance(&mut self, generations: u64, _: Duration, _: Kernel, _: &Control) -> Result<u64> {
        let before = self.generation;
        self.advance_by(generations.min(LIFT_EVERY));
        Ok(self.generation - before)
    }

    fn layers(&self, _: &Control) -> Result<Layers> {
        Ok(Quadtree::from_cells(&Vec::from_iter(self.cells())).into())
    }

    fn bytes(&self) -> usize {
        Field::BYTES
    }
}
