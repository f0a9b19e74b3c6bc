//! A pattern of at most 30×30 cells, advanced one generation at a time. It allocates nothing, so it starts
//! far sooner than a board.

use super::blocks::{Alone, BlockRule};
use super::{Kernel, set_bits};
use crate::base::geometry::{Cell, Coord, Rect};
use crate::rule::Rule;
use crate::topology::Space;

const SIDE: usize = 32;

pub struct Pocket {
    rule: BlockRule,
    rows: [u32; SIDE],
    /// Where the first row's lowest bit is on the plane.
    corner: Cell,
}

impl Pocket {
    /// The cells lie within `bounds`. It is `None` if they do not fit, or if the rule cannot be run so.
    pub fn new(
        cells: impl Iterator<Item = Cell>,
        bounds: Rect,
        space: Space,
        rule: &Rule,
    ) -> Option<Self> {
        let side = SIDE as Coord;
        let fits =
            bounds.rows.max(bounds.cols) <= side - 2 && Rect::PLANE.encloses(bounds.padded(side));
        if !fits || space != Space::Plane || !BlockRule::can_run(rule) {
            return None;
        }
        let top = (bounds.top - (side - bounds.rows) / 2) as i64;
        let left = (bounds.left - (side - bounds.cols) / 2) as i64;
        let mut rows = [0; SIDE];
        cells.for_each(|(row, col)| rows[(row - top) as usize] |= 1 << (col - left));
        Some(Self { rule: BlockRule::new(Kernel::new(rule)), rows, corner: (top, left) })
    }

    /// Advances by one generation. Returns false, and does nothing, once a cell has reached the edge.
    pub fn advance(&mut self) -> bool {
        let columns = self.rows.iter().fold(0, |any, row| any | row);
        let has_room = self.rows[0] | self.rows[SIDE - 1] | columns & (1 | 1 << (SIDE - 1)) == 0;
        if has_room {
            self.rows = self.rule.run(Alone { rows: self.rows, generations: 1 });
        }
        has_room
    }

    pub fn population(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let (top, left) = self.corner;
        (top..).zip(self.rows).flat_map(move |(row, cells)| {
            set_bits(cells.into()).map(move |col| (row, left + i64::from(col)))
        })
    }
}
