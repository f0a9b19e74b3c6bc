//! The rule, as tables of which rows can lie below which.
//!
//! A table for whole rows would have 2^(3 × width) entries. But a cell depends only on the columns beside
//! it, so there is a small table for each of a few overlapping windows of columns. A window's entry is the set of
//! whole rows that suit it, and the rows that suit all windows are the intersection.

use std::ops::Range;

use super::row_set::RowSet;
use super::strip::{Row, Strip};
use crate::rule::NextStates;

/// How one generation gives the next.
#[derive(Clone, PartialEq, Eq)]
pub struct Step {
    pub table: NextStates,
    /// Whether the next generation is kept as its mirror image.
    pub is_reversed: bool,
}

pub struct Successors<const WORDS: usize> {
    strip: Strip,
    step: Step,
    /// By the window, and by what the row above, the middle row and its next generation have there.
    below: Vec<RowSet<WORDS>>,
    /// By the window, and by what the row above and the middle row have there.
    futures: Vec<RowSet<WORDS>>,
}

/// Runs of `span` columns, which overlap so that each cell has all its neighbours in one of them.
#[derive(Clone, Copy)]
struct Windows {
    width: u32,
    span: u32,
    count: u32,
}

impl Windows {
    const fn new(width: u32, span: u32) -> Self {
        Self { width, span, count: (width - 2).div_ceil(span - 2) }
    }

    #[inline]
    fn first_column(self, window: u32) -> u32 {
        window * (self.width - self.span) / (self.count - 1).max(1)
    }

    /// The columns whose next generation follows from that window.
    #[inline]
    fn decided(self, window: u32) -> Range<u32> {
        let (first, is_last) = (self.first_column(window), window + 1 == self.count);
        first + u32::from(window > 0)..first + self.span - u32::from(!is_last)
    }

    #[inline]
    fn seen(self, window: u32) -> Range<u32> {
        self.first_column(window)..self.first_column(window) + self.span
    }

    const fn pairs(self) -> usize {
        (self.count as usize) << (2 * self.span)
    }

    #[inline]
    fn pair_index(self, window: u32, above: Row, middle: Row) -> usize {
        let seen = |row| cut(row, self.seen(window));
        ((window as usize) << self.span | seen(above)) << self.span | seen(middle)
    }

    /// The rows of the strip that have no cells outside that window.
    fn rows(self, window: u32, strip: Strip) -> impl Iterator<Item = Row> + Clone {
        let rows = (0..1 << self.span).map(move |cells| cells << self.first_column(window));
        rows.take_while(move |row| strip.rows().contains(row))
    }
}

#[inline]
fn cut(row: Row, columns: Range<u32>) -> usize {
    usize::from(row) >> columns.start & ((1 << (columns.end - columns.start)) - 1)
}

impl<const WORDS: usize> Successors<WORDS> {
    const WIDTH: u32 = RowSet::<WORDS>::WIDTH;
    /// Wider windows need fewer look-ups, and narrower ones keep the tables in the processor's cache.
    const FOR_BELOW: Windows =
        Windows::new(Self::WIDTH, if matches!(Self::WIDTH, 7..=9) { 5 } else { 4 });
    /// These are wider, since the windows do not agree on a row below. The wider, the fewer false futures.
    const FOR_FUTURES: Windows = Windows::new(Self::WIDTH, 6);
    const ENTRIES_BELOW: usize = Self::FOR_BELOW.pairs() << (Self::FOR_BELOW.span - 1);
    pub const BYTES: usize = (Self::ENTRIES_BELOW + Self::FOR_FUTURES.pairs()) * 8 * WORDS;

    pub fn new(strip: Strip, step: Step) -> Self {
        let mut tables = Self {
            strip,
            step,
            below: vec![RowSet::EMPTY; Self::ENTRIES_BELOW],
            futures: vec![RowSet::EMPTY; Self::FOR_FUTURES.pairs()],
        };
        (0..Self::FOR_BELOW.count).for_each(|window| tables.fill_below(window));
        (0..Self::FOR_FUTURES.count).for_each(|window| tables.fill_futures(window));
        tables
    }

    fn fill_below(&mut self, window: u32) {
        let (windows, strip) = (Self::FOR_BELOW, self.strip);
        let rows = windows.rows(window, strip);
        let matching = self.rows_by_cells(windows.seen(window), |row| row);
        for (above, middle) in pairs_of(rows.clone()) {
            for (below, matching) in rows.clone().zip(&matching) {
                let square = [above, middle, below];
                if let Some(next) = strip.evolve(&self.step.table, square, windows.decided(window))
                {
                    self.below[Self::index_below(window, above, middle, next)].add_all(matching);
                }
            }
        }
    }

    fn fill_futures(&mut self, window: u32) {
        let (windows, strip) = (Self::FOR_FUTURES, self.strip);
        let (rows, decided) = (windows.rows(window, strip), windows.decided(window));
        let matching = self.rows_by_cells(decided.clone(), |row| self.as_kept(row));
        for (above, middle) in pairs_of(rows.clone()) {
            let next =
                |below| strip.evolve(&self.step.table, [above, middle, below], decided.clone());
            let cells = rows.clone().filter_map(next).map(|next| next >> decided.start);
            let entry = &mut self.futures[windows.pair_index(window, above, middle)];
            for cells in RowSet::<1>::of(cells).iter() {
                entry.add_all(&matching[usize::from(cells)]);
            }
        }
    }

    /// For each way to fill these columns, the rows that do so once they are changed.
    fn rows_by_cells(
        &self,
        columns: Range<u32>,
        change: impl Fn(Row) -> Row,
    ) -> Vec<RowSet<WORDS>> {
        let mut sets = vec![RowSet::EMPTY; 1 << columns.len()];
        self.strip.rows().for_each(|row| sets[cut(change(row), columns.clone())].insert(row));
        sets
    }

    #[inline]
    fn as_kept(&self, next: Row) -> Row {
        if self.step.is_reversed { self.strip.reversed(next) } else { next }
    }

    #[inline]
    fn index_below(window: u32, above: Row, middle: Row, next: Row) -> usize {
        let windows = Self::FOR_BELOW;
        windows.pair_index(window, above, middle) << (windows.span - 1)
            | cut(next, windows.decided(window))
    }

    /// Just those rows that, below these two, make the middle one become `next`.
    #[inline(always)]
    pub fn below(&self, above: Row, middle: Row, next: Row) -> RowSet<WORDS> {
        let (next, mut rows) = (self.as_kept(next), RowSet::ALL);
        for window in 0..Self::FOR_BELOW.count {
            rows = rows.intersection(&self.below[Self::index_below(window, above, middle, next)]);
        }
        rows
    }

    /// All that the middle row can become, whatever is below it, and perhaps a few rows more.
    #[inline(always)]
    pub fn futures(&self, above: Row, middle: Row) -> RowSet<WORDS> {
        let (windows, mut rows) = (Self::FOR_FUTURES, RowSet::ALL);
        for window in 0..windows.count {
            rows = rows.intersection(&self.futures[windows.pair_index(window, above, middle)]);
        }
        rows
    }

    /// What the middle row becomes, unless it would leave the strip.
    pub fn evolve(&self, rows: [Row; 3]) -> Option<Row> {
        let next = self.strip.evolve(&self.step.table, rows, 0..self.strip.width)?;
        Some(self.as_kept(next))
    }
}

fn pairs_of(rows: impl Iterator<Item = Row> + Clone) -> impl Iterator<Item = (Row, Row)> {
    rows.clone().flat_map(move |first| rows.clone().map(move |second| (first, second)))
}

#[cfg(test)]
mod tests {
    use super::super::strip::Mirror;
    use super::*;
    use crate::base::random::Generator;

    fn check<const WORDS: usize>(width: u32, mirror: Mirror, is_reversed: bool) {
        let (mut dice, strip) = (Generator::new(width.into()), Strip { width, mirror });
        // Few births keep most rows within the strip.
        let table =
            std::array::from_fn(|square| dice.float() < if square & 16 == 0 { 0.15 } else { 0.6 });
        let tables = Successors::<WORDS>::new(strip, Step { table, is_reversed });
        let mut any_row = || dice.int(0, (1 << width) - 1).unwrap() as Row;
        let squares = std::iter::repeat_with(|| [any_row(), any_row(), any_row()]).take(1000);
        let squares =
            Vec::from_iter(squares.filter_map(|rows| Some((rows, tables.evolve(rows)?))).take(12));
        assert_eq!(squares.len(), 12);
        for ([above, middle, _], next) in squares {
            let expected =
                strip.rows().filter(|&row| tables.evolve([above, middle, row]) == Some(next));
            let below = tables.below(above, middle, next);
            assert!(below.iter().eq(expected.clone()), "width {width}");
            assert!(
                std::iter::successors(below.first_from(0), |row| below.first_from(row + 1))
                    .eq(expected)
            );
            assert!(tables.futures(above, middle).contains(next), "width {width}");
        }
    }

    #[test]
    fn the_tables_of_every_width_agree_with_the_rule() {
        for (mirror, is_reversed) in [
            (Mirror::None, true),
            (Mirror::Odd, false),
            (Mirror::Even, false),
            (Mirror::Gutter, false),
        ] {
            (1..=6).for_each(|width| check::<1>(width, mirror, is_reversed));
            check::<2>(7, mirror, is_reversed);
            check::<4>(8, mirror, is_reversed);
            check::<8>(9, mirror, is_reversed);
            check::<16>(10, mirror, is_reversed);
            check::<32>(11, mirror, is_reversed);
            check::<64>(12, mirror, is_reversed);
            check::<128>(13, mirror, is_reversed);
            check::<256>(14, mirror, is_reversed);
        }
    }
}
