//! The columns that are searched, and how one row of them changes.

use std::ops::Range;

use crate::rule::NextStates;

/// Bit n is the cell in column n. Of a symmetric ship only one half is kept, from the middle outward.
pub type Row = u16;

#[derive(Clone, Copy)]
pub struct Strip {
    pub width: u32,
    pub mirror: Mirror,
}

/// Where a ship's axis of symmetry is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mirror {
    None,
    /// On column 0.
    Odd,
    /// Just left of column 0.
    Even,
    /// On column −1, which stays empty.
    Gutter,
}

impl Strip {
    pub fn rows(self) -> Range<Row> {
        0..1 << self.width
    }

    #[inline]
    pub fn reversed(self, row: Row) -> Row {
        row.reverse_bits() >> (Row::BITS - self.width)
    }

    /// The columns of a row's live cells, in both halves.
    pub fn live_columns(self, row: Row) -> impl Iterator<Item = i64> {
        let own = (0..i64::from(self.width)).filter(move |col| row >> col & 1 == 1);
        let image = move |col: i64| match self.mirror {
            Mirror::None => None,
            Mirror::Odd => (col > 0).then_some(-col),
            Mirror::Even => Some(-1 - col),
            Mirror::Gutter => Some(-2 - col),
        };
        own.clone().chain(own.filter_map(image))
    }

    /// What the middle row becomes in these columns. `None` if a cell is born outside the strip, next to them.
    #[inline]
    pub fn evolve(self, table: &NextStates, rows: [Row; 3], columns: Range<u32>) -> Option<Row> {
        let [above, middle, below] = rows.map(|row| self.with_left_margin(row));
        // The square round column n − 1 starts at bit n.
        let lives =
            |bit: u32| table[above >> bit & 7 | (middle >> bit & 7) << 3 | (below >> bit & 7) << 6];
        let has_wall = columns.start == 0 && matches!(self.mirror, Mirror::None | Mirror::Gutter);
        let spills = has_wall && lives(0)
            || (columns.start..=columns.end).contains(&self.width) && lives(self.width + 1);
        let inside = columns.start..columns.end.min(self.width);
        (!spills).then(|| inside.map(|col| Row::from(lives(col + 1)) << col).sum())
    }

    /// From column −2 on.
    #[inline]
    fn with_left_margin(self, row: Row) -> usize {
        let row = usize::from(row);
        let margin = match self.mirror {
            Mirror::None => 0,
            Mirror::Odd => row & 2,
            Mirror::Even => (row & 1) << 1,
            Mirror::Gutter => row & 1,
        };
        row << 2 | margin
    }
}
