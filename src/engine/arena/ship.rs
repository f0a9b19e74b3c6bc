//! Ships that are off the arena's field, and are moved instead of computed.

use super::field::{Area, Field};
use crate::engine::blocks::{Alone, BlockRule, GENERATIONS, WIDTH};

/// With this many dead cells between two things, neither can affect the other within a pass.
const ROOM: i32 = 2 * GENERATIONS as i32;

/// A ship that has just been lifted is usually safe for this many passes.
const FIRST_PASSES_AHEAD: u32 = 3;

/// Looking further ahead costs more than it saves.
const MOST_PASSES_AHEAD: u32 = 24;

/// One or more ships whose period divides a pass, and which keep together.
pub struct Ship {
    /// The cells within the bounds, with [`GENERATIONS`] empty rows above them and columns before them.
    rows: [u32; 32],
    bounds: Area,
    /// Rows and columns in each pass.
    velocity: (i32, i32),
    /// For how many more passes it is sure to have room.
    pub safe_passes: u32,
    /// For how many passes beyond the next it will try to make sure of that.
    passes_ahead: u32,
}

impl Ship {
    /// The cells in that place with any that are near them, if they are a ship and have room.
    pub fn find(field: &Field, place: Area, rule: &BlockRule) -> Option<Self> {
        let mut bounds = field.bounds_in(&place)?;
        loop {
            if bounds.rows.len().max(bounds.cols.len()) > WIDTH {
                return None;
            }
            let wider = field.bounds_in(&bounds.padded(ROOM))?;
            if wider == bounds {
                break;
            }
            bounds = wider;
        }
        let mut rows = [0; 32];
        for (_, cells, left, bits) in field.slices(&bounds) {
            // A strip begins less than its width to the left of the bounds.
            let shift = left - bounds.cols.start + (WIDTH + GENERATIONS) as i32;
            for (row, cells) in rows[GENERATIONS..].iter_mut().zip(cells) {
                *row |= (u128::from(cells & bits) << shift >> WIDTH) as u32;
            }
        }
        let velocity = displacement(&rows, &rule.run(Alone { rows, generations: GENERATIONS }))?;
        (velocity != (0, 0)).then_some(Self {
            rows,
            bounds,
            velocity,
            safe_passes: 0,
            passes_ahead: FIRST_PASSES_AHEAD,
        })
    }

    /// The passes must be safe.
    #[inline]
    pub fn fly(&mut self, passes: u32) {
        self.bounds = self.bounds_after(passes as i32);
        self.safe_passes -= passes;
    }

    #[inline]
    fn bounds_after(&self, passes: i32) -> Area {
        let Area { rows, cols } = &self.bounds;
        let (down, across) = (self.velocity.0 * passes, self.velocity.1 * passes);
        Area {
            rows: rows.start + down..rows.end + down,
            cols: cols.start + across..cols.end + across,
        }
    }

    /// Whether nothing on the field can touch it in the next pass.
    #[inline]
    pub fn has_room(&mut self, field: &Field) -> bool {
        self.safe_passes > 0 || self.look_ahead(field)
    }

    /// Finds for how many passes nothing on the field could reach it, even at the speed of light. It looks
    /// further as the ship gets away.
    fn look_ahead(&mut self, field: &Field) -> bool {
        // What could reach it at any time on the way could also reach it at the end.
        let danger = |ship: &Self| {
            let passes = ship.passes_ahead as i32;
            ship.bounds_after(passes).padded(ROOM + passes * GENERATIONS as i32)
        };
        while !field.is_empty_in(&danger(self)) {
            if self.passes_ahead == 0 {
                return false;
            }
            self.passes_ahead /= 2;
        }
        self.safe_passes = self.passes_ahead + 1;
        self.passes_ahead = (self.safe_passes * 5 / 4).min(MOST_PASSES_AHEAD);
        true
    }

    /// Whether the two, flying on, ever come within each other's room.
    pub fn will_meet(&self, other: &Self) -> bool {
        let (own, others) = (self.bounds.padded(ROOM), &other.bounds);
        let (mut first, mut last) = (0, i32::MAX);
        for (own, others, speed) in [
            (&own.rows, &others.rows, self.velocity.0 - other.velocity.0),
            (&own.cols, &others.cols, self.velocity.1 - other.velocity.1),
        ] {
            // They overlap on this axis while the distance flown lies between these.
            let (low, high) = (others.start - own.end, others.end - own.start);
            let (entry, exit) = if speed < 0 { (-high, -low) } else { (low, high) };
            if speed != 0 {
                first = first.max(entry.div_euclid(speed.abs()));
                last = last.min(exit.div_euclid(speed.abs()));
            } else if entry >= 0 || exit <= 0 {
                return false;
            }
        }
        first <= last
    }

    /// Visits its rows, each with the position of its lowest bit.
    pub fn for_each_row(&self, mut visit: impl FnMut(i32, i32, u32)) {
        for (row, cells) in self.bounds.rows.clone().zip(&self.rows[GENERATIONS..]) {
            visit(row, self.bounds.cols.start, cells >> GENERATIONS);
        }
    }

    /// Lifts it off the field, or puts it down.
    pub fn toggle_on(&self, field: &mut Field) {
        self.for_each_row(|row, col, cells| field.toggle(row, col, cells));
    }
}

/// How far the cells have moved, if that is all that has happened to them.
fn displacement(before: &[u32; 32], after: &[u32; 32]) -> Option<(i32, i32)> {
    let top = after.iter().position(|&row| row != 0)?;
    let left = after.iter().fold(0, |any, row| any | row).trailing_zeros();
    let moved = after[top..].iter().map(|row| u64::from(row >> left)).chain(std::iter::repeat(0));
    let shape = before[GENERATIONS..].iter().map(|row| u64::from(row >> GENERATIONS));
    let is_same = shape.chain([0; GENERATIONS]).zip(moved).all(|(old, new)| old == new);
    is_same.then_some((top as i32 - GENERATIONS as i32, left as i32 - GENERATIONS as i32))
}
