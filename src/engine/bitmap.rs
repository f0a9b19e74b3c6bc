//! Small patterns on the plane as plain rows of bits, for searches that step millions of them a few times each.
//!
//! An [engine](super::interface) earns its speed over many generations of one pattern. A bitmap has nothing to
//! set up, and every generation is a value of its own.

use std::ops::Range;

use super::Kernel;
use super::blocks::{BlockRoutine, BlockRule, Stencil};
use super::kernel::{Line, Vector};
use crate::base::geometry::{Cell, Rect, Size};

/// The columns that a word holds. Two more bits are needed to step them.
const STRIP: i64 = 62;

/// A rectangle. It is cheaper than a [`Rect`], and only for places well within the plane.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    pub rows: Range<i64>,
    pub cols: Range<i64>,
}

impl Area {
    pub fn of(rect: Rect) -> Self {
        Self {
            rows: rect.top as i64..rect.bottom() as i64,
            cols: rect.left as i64..rect.right() as i64,
        }
    }

    #[inline]
    pub fn height(&self) -> usize {
        (self.rows.end - self.rows.start).max(0) as usize
    }

    #[inline]
    pub fn width(&self) -> usize {
        (self.cols.end - self.cols.start).max(0) as usize
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.cols.is_empty()
    }

    pub fn centre(&self) -> Cell {
        (self.rows.start.midpoint(self.rows.end), self.cols.start.midpoint(self.cols.end))
    }

    #[inline]
    pub fn padded(&self, margin: i64) -> Self {
        let pad = |range: &Range<i64>| range.start - margin..range.end + margin;
        Self { rows: pad(&self.rows), cols: pad(&self.cols) }
    }

    #[inline]
    pub fn shifted(&self, (down, across): Cell) -> Self {
        let shift = |range: &Range<i64>, by| range.start + by..range.end + by;
        Self { rows: shift(&self.rows, down), cols: shift(&self.cols, across) }
    }

    #[inline]
    pub fn intersection(&self, other: &Self) -> Self {
        let common = |a: &Range<i64>, b: &Range<i64>| a.start.max(b.start)..a.end.min(b.end);
        Self { rows: common(&self.rows, &other.rows), cols: common(&self.cols, &other.cols) }
    }

    #[inline]
    pub fn encloses(&self, other: &Self) -> bool {
        let within = |a: &Range<i64>, b: &Range<i64>| a.start <= b.start && b.end <= a.end;
        within(&self.rows, &other.rows) && within(&self.cols, &other.cols)
    }

    pub fn fits_in(&self, size: Size) -> bool {
        self.height() as i64 <= size.rows && self.width() as i64 <= size.cols
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        !self.intersection(other).is_empty()
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        let both = |a: &Range<i64>, b: &Range<i64>| a.start.min(b.start)..a.end.max(b.end);
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other.clone(),
            (_, true) => self.clone(),
            _ => Self { rows: both(&self.rows, &other.rows), cols: both(&self.cols, &other.cols) },
        }
    }

    /// The first column of each strip.
    pub fn strips(&self) -> impl Iterator<Item = i64> + use<> {
        self.cols.clone().step_by(STRIP as usize)
    }
}

/// A two-state rule on the 3×3 square, made ready for rows of bits.
pub struct RowRule(BlockRule);

impl RowRule {
    /// The words that [`Self::step`] may read and write past those that it is asked for.
    pub const SLACK: usize = Line::WORDS;

    pub fn new(kernel: Kernel) -> Option<Self> {
        BlockRule::can_run(kernel.rule).then(|| Self(BlockRule::new(kernel)))
    }

    /// Writes `len` words of the next generation. A row is `stride` words after the one above it, and `from`
    /// starts one row higher than `to`. The first and the last bit of each word may come out wrong.
    #[inline]
    pub fn step(&self, from: &[u64], to: &mut [u64], len: usize, stride: usize) {
        self.0.run(Step { from, to, len, stride });
    }
}

struct Step<'a> {
    from: &'a [u64],
    to: &'a mut [u64],
    len: usize,
    stride: usize,
}

impl BlockRoutine for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, stencil: impl Stencil<V>) {
        let Self { from, to, len, stride } = self;
        let len = len.next_multiple_of(V::LANES);
        let row = |offset: usize| from[offset..][..len].chunks_exact(V::LANES);
        let rows = row(0).zip(row(stride)).zip(row(2 * stride));
        for (((above, level), below), next) in rows.zip(to[..len].chunks_exact_mut(V::LANES)) {
            stencil.next(V::load(above), V::load(level), V::load(below)).store(next);
        }
    }
}

#[derive(Clone, Default)]
pub struct Bitmap {
    /// What the words cover.
    frame: Area,
    /// The smallest area round the live cells.
    bounds: Area,
    /// One upright strip after another. The lowest bit of a word is its leftmost cell.
    words: Vec<u64>,
}

impl Bitmap {
    pub fn from_cells(cells: &[Cell]) -> Self {
        let frame = Area::of(Rect::around(cells).unwrap_or_default());
        Self::filled(frame.clone(), |left, rows| {
            for &(row, col) in cells.iter().filter(|cell| (left..left + STRIP).contains(&cell.1)) {
                rows[(row - frame.rows.start) as usize] |= 1 << (col - left);
            }
        })
    }

    /// `fill` gets the first column of each strip, and its rows with some slack after them.
    #[inline]
    fn filled(frame: Area, mut fill: impl FnMut(i64, &mut [u64])) -> Self {
        let (height, strips) = (frame.height(), frame.width().div_ceil(STRIP as usize));
        let (mut words, mut bounds) = (vec![0; strips * height + RowRule::SLACK], Area::default());
        for (left, first) in frame.strips().zip((0..).step_by(height.max(1))) {
            let (top, mut cols) = (frame.rows.start, 0);
            words[first..][..height].fill(0);
            fill(left, &mut words[first..]);
            let rows = &mut words[first..][..height];
            for row in &mut *rows {
                *row %= 1 << STRIP;
                cols |= *row;
            }
            if cols != 0 {
                let empty = |rows: &mut dyn Iterator<Item = &u64>| {
                    rows.take_while(|&&row| row == 0).count() as i64
                };
                bounds = bounds.union(&Area {
                    rows: top + empty(&mut rows.iter())
                        ..frame.rows.end - empty(&mut rows.iter().rev()),
                    cols: left + i64::from(cols.trailing_zeros())
                        ..left + i64::from(cols.ilog2()) + 1,
                });
            }
        }
        Self { frame, bounds, words }
    }

    pub fn bounds(&self) -> &Area {
        &self.bounds
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.words)
    }

    /// Flips the bits of `rows` where it has a live cell. They are 64 columns wide, with `corner` at their top left.
    #[inline]
    pub fn toggle_in(&self, (top, left): Cell, rows: &mut [u64]) {
        let first = self.bounds.rows.start.max(top);
        let end = self.bounds.rows.end.min(top + rows.len() as i64);
        if first >= end {
            return;
        }
        let rows = &mut rows[(first - top) as usize..(end - top) as usize];
        let mut start = (first - self.frame.rows.start) as usize;
        for strip in self.frame.strips() {
            let pairs = rows.iter_mut().zip(&self.words[start..]);
            match strip - left {
                right @ 0..64 => pairs.for_each(|(row, word)| *row ^= word << right),
                right @ -63..0 => pairs.for_each(|(row, word)| *row ^= word >> -right),
                _ => {}
            }
            start += self.frame.height();
        }
    }

    /// `scratch` only saves allocating.
    pub fn next(&self, rule: &RowRule, scratch: &mut Vec<u64>) -> Self {
        let frame = self.bounds.padded(1);
        let (top, height) = (frame.rows.start, frame.height());
        Self::filled(frame, |left, rows| {
            scratch.clear();
            scratch.resize(height + 2 + RowRule::SLACK, 0);
            self.toggle_in((top - 1, left - 1), scratch);
            rule.step(scratch, rows, height, 1);
            rows[..height].iter_mut().for_each(|row| *row >>= 1);
        })
    }

    /// With the cells of `other` flipped, after those have been shifted.
    pub fn toggled(&self, other: &Self, shift: Cell) -> Self {
        let frame = self.bounds.union(&other.bounds.shifted(shift));
        let (top, height) = (frame.rows.start, frame.height());
        Self::filled(frame, |left, rows| {
            self.toggle_in((top, left), &mut rows[..height]);
            other.toggle_in((top - shift.0, left - shift.1), &mut rows[..height]);
        })
    }

    /// Two bitmaps have the same shape just if they are the same but for their place.
    pub fn shape(&self) -> Box<[u64]> {
        let (top, height) = (self.bounds.rows.start, self.bounds.height());
        let mut words = Self::filled(self.bounds.clone(), |left, rows| {
            self.toggle_in((top, left), &mut rows[..height]);
        })
        .words;
        words.truncate(words.len() - RowRule::SLACK);
        words.push(height as u64);
        words.into()
    }

    /// In no certain order.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.for_each_cell_in(&self.bounds, |cell| cells.push(cell));
        cells
    }

    /// In no certain order.
    #[inline]
    pub fn for_each_cell_in(&self, area: &Area, mut visit: impl FnMut(Cell)) {
        let Area { rows, cols } = area.intersection(&self.bounds);
        for (left, words) in self.frame.strips().zip(self.words.chunks(self.frame.height().max(1)))
        {
            let before = |col: i64| (1u64 << (col - left).clamp(0, STRIP)) - 1;
            let wanted = before(cols.end) & !before(cols.start);
            for row in rows.clone() {
                for bit in set_bits(words[(row - self.frame.rows.start) as usize] & wanted) {
                    visit((row, left + i64::from(bit)));
                }
            }
        }
    }

    /// Visits each dead cell of the area that has a live neighbour, with its 3×3 square. Bit 0 of that is the
    /// north-west cell, and the others follow in reading order.
    #[inline]
    pub fn for_each_neighbor(
        &self,
        area: &Area,
        scratch: &mut Vec<u64>,
        mut visit: impl FnMut(Cell, usize),
    ) {
        let area = area.intersection(&self.bounds.padded(1));
        for left in area.strips() {
            scratch.clear();
            scratch.resize(area.height() + 2, 0);
            self.toggle_in((area.rows.start - 1, left - 1), scratch);
            let wanted = (1 << (area.cols.end - left).min(STRIP)) - 1;
            for (row, &[above, level, below]) in area.rows.clone().zip(scratch.array_windows()) {
                let any = above | level | below;
                for bit in set_bits((any | any >> 1 | any >> 2) & !(level >> 1) & wanted) {
                    let square =
                        above >> bit & 7 | (level >> bit & 7) << 3 | (below >> bit & 7) << 6;
                    visit((row, left + i64::from(bit)), square as usize);
                }
            }
        }
    }
}

/// Their places, from the lowest.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
