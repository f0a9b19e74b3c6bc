//! Positions and rectangles. Rows run downward.

use std::fmt;
use std::ops::Range;

/// `(row, col)`.
pub type Cell = (i64, i64);

/// Wide enough that sums and differences of plane coordinates cannot overflow.
pub type Coord = i128;

/// The largest generation, and the largest distance of a cell from the origin along an axis.
pub const REACH: i64 = 1 << 62;

pub const NEIGHBORHOOD: [Cell; 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A turn or a flip about the cell (0, 0), as the matrix that multiplies `(row, col)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orientation(pub [[i64; 2]; 2]);

impl Orientation {
    pub const IDENTITY: Self = Self([[1, 0], [0, 1]]);
    pub const HALF_TURN: Self = Self([[-1, 0], [0, -1]]);
    pub const FLIP_ROWS: Self = Self([[-1, 0], [0, 1]]);
    pub const FLIP_COLS: Self = Self([[1, 0], [0, -1]]);
    const TRANSPOSITION: Self = Self([[0, 1], [1, 0]]);

    /// No turn and the three clockwise quarter turns, then the same after a transposition.
    pub const OF_SQUARE: [Self; 8] = Self([[0, 1], [-1, 0]]).with_flips();

    /// The same for the six turns of a hexagon, whose cells do not touch to the north-east.
    pub const OF_HEXAGON: [Self; 12] = Self([[0, 1], [-1, 1]]).with_flips();

    pub const fn apply(self, (row, col): Cell) -> Cell {
        let [[a, b], [c, d]] = self.0;
        (a * row + b * col, c * row + d * col)
    }

    /// Whether it makes a mirror image.
    pub const fn is_flip(self) -> bool {
        let [[a, b], [c, d]] = self.0;
        a * d - b * c < 0
    }

    /// This orientation followed by `next`.
    pub const fn then(self, next: Self) -> Self {
        let down = next.apply(self.apply((1, 0)));
        let right = next.apply(self.apply((0, 1)));
        Self([[down.0, right.0], [down.1, right.1]])
    }

    /// The `N / 2` repeats of this turn, and their mirror images.
    const fn with_flips<const N: usize>(self) -> [Self; N] {
        let mut all = [Self::IDENTITY; N];
        let mut index = 1;
        while index < N {
            all[index] =
                if index == N / 2 { Self::TRANSPOSITION } else { all[index - 1].then(self) };
            index += 1;
        }
        all
    }
}

/// The dimensions of a bounded board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: i64,
    pub cols: i64,
}

impl Size {
    pub const DEFAULT: Self = Self { rows: 50, cols: 50 };

    pub fn contains(self, (row, col): Cell) -> bool {
        (0..self.rows).contains(&row) && (0..self.cols).contains(&col)
    }

    pub fn rect(self) -> Rect {
        Rect { top: 0, left: 0, rows: self.rows.into(), cols: self.cols.into() }
    }

    /// The smallest size that is at least this one and has room for `rect`.
    pub fn grown_for(self, rect: Rect) -> Self {
        let at_least = |own: i64, needed: Coord| own.max(needed.min(i64::MAX.into()) as i64);
        Self { rows: at_least(self.rows, rect.rows), cols: at_least(self.cols, rect.cols) }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub top: Coord,
    pub left: Coord,
    pub rows: Coord,
    pub cols: Coord,
}

impl Rect {
    /// Every position that a cell on the plane may have.
    pub const PLANE: Self = Self::square(-(REACH as Coord), -(REACH as Coord), (1 << 63) + 1);

    pub const fn square(top: Coord, left: Coord, side: Coord) -> Self {
        Self { top, left, rows: side, cols: side }
    }

    pub fn cell((row, col): Cell) -> Self {
        Self::square(row.into(), col.into(), 1)
    }

    pub fn spanning(rows: Range<Coord>, cols: Range<Coord>) -> Self {
        Self {
            top: rows.start,
            left: cols.start,
            rows: (rows.end - rows.start).max(0),
            cols: (cols.end - cols.start).max(0),
        }
    }

    /// The bounding box, if there are any cells.
    pub fn around(cells: &[Cell]) -> Option<Self> {
        Self::around_each(cells.iter().copied())
    }

    pub(crate) fn around_each(mut cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let first = cells.next()?;
        let (low, high) = cells.fold((first, first), |(low, high), (row, col)| {
            ((low.0.min(row), low.1.min(col)), (high.0.max(row), high.1.max(col)))
        });
        Some(Self::cell(low).union(Self::cell(high)))
    }

    /// The first row below.
    pub fn bottom(self) -> Coord {
        self.top + self.rows
    }

    /// The first column to the right.
    pub fn right(self) -> Coord {
        self.left + self.cols
    }

    pub fn is_empty(self) -> bool {
        self.rows == 0 || self.cols == 0
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn union(self, other: Self) -> Self {
        Self::spanning(
            self.top.min(other.top)..self.bottom().max(other.bottom()),
            self.left.min(other.left)..self.right().max(other.right()),
        )
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::spanning(
            self.top.max(other.top)..self.bottom().min(other.bottom()),
            self.left.max(other.left)..self.right().min(other.right()),
        )
    }

    pub fn padded(self, margin: Coord) -> Self {
        Self::spanning(
            self.top - margin..self.bottom() + margin,
            self.left - margin..self.right() + margin,
        )
    }

    pub fn shifted(self, rows: Coord, cols: Coord) -> Self {
        Self { top: self.top + rows, left: self.left + cols, ..self }
    }
}
