//! Many small patterns stepped side by side, under a two-state rule on the 3×3 square.
//!
//! This is *bit slicing*: each cell is a vector with one bit, or *lane*, for each pattern. A cell's neighbours are
//! then other vectors, so nothing is shifted, and no work is spent on columns that are of no interest.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

use bytemuck::{Pod, Zeroable};

use super::bitmap::{Area, Bitmap, set_bits};
use super::kernel::{Circuit, Diagram, Line, Routine, Triple, Vector, Vectorized};
use super::{Kernel, table};
use crate::base::geometry::Cell;
use crate::rule::Rule;

/// A set of lanes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Lanes([u64; WORDS]);

const WORDS: usize = 4;

impl Lanes {
    pub const COUNT: usize = 64 * WORDS;
    pub const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub fn range(Range { start, end }: Range<usize>) -> Self {
        let from = |lane: usize| {
            Self(from_fn(|word| {
                u64::MAX.unbounded_shl(lane.saturating_sub(64 * word).min(64) as u32)
            }))
        };
        from(start) & !from(end)
    }

    #[inline(always)]
    pub fn has(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn toggle(&mut self, lane: usize) {
        self.0[lane / 64] ^= 1 << (lane % 64);
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for word in 0..WORDS {
            set_bits(self.0[word]).for_each(|bit| visit(64 * word + bit as usize));
        }
    }
}

macro_rules! for_each_word {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )+};
}

for_each_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

/// The cells in a row and in a column. It is odd, which keeps a column out of any one set of the cache.
const SIDE: usize = 145;

/// The rim that is never computed on purpose, since a step reads and writes a little beyond its area.
const RIM: i64 = 3;

/// A set of lanes for each cell of a fixed square round a centre.
pub struct LaneGrid {
    cells: Vec<Lanes>,
    corner: Cell,
    /// All other cells are empty.
    dirty: Area,
}

impl LaneGrid {
    pub const BYTES: usize = SIDE * SIDE * size_of::<Lanes>();

    pub fn new() -> Self {
        Self { cells: vec![Lanes::NONE; SIDE * SIDE], corner: (0, 0), dirty: Area::default() }
    }

    /// Empties it, and moves it.
    pub fn reset(&mut self, (row, col): Cell) {
        let dirty = std::mem::take(&mut self.dirty);
        for row in dirty.rows.clone() {
            let first = self.index((row, dirty.cols.start));
            self.cells[first..][..dirty.width()].fill(Lanes::NONE);
        }
        self.corner = (row - SIDE as i64 / 2, col - SIDE as i64 / 2);
    }

    #[inline]
    pub fn holds(&self, area: &Area) -> bool {
        let fits = |range: &Range<i64>, first| {
            first + RIM <= range.start && range.end <= first + SIDE as i64 - RIM
        };
        fits(&area.rows, self.corner.0) && fits(&area.cols, self.corner.1)
    }

    /// Adds to the lanes the cells of the bitmap that lie in `area`, once those are shifted. It must hold them.
    #[inline]
    pub fn add(&mut self, cells: &Bitmap, area: &Area, shift: Cell, lanes: Lanes) {
        self.dirty = self.dirty.union(&area.shifted(shift));
        cells.for_each_cell_in(area, |(row, col)| {
            let index = self.index((row + shift.0, col + shift.1));
            self.cells[index] = self.cells[index] | lanes;
        });
    }

    /// The same for one lane and a list of cells, none of which may have a negative row or column.
    #[inline]
    pub fn add_list(&mut self, cells: &[Cell], area: &Area, shift: Cell, lane: usize) {
        self.dirty = self.dirty.union(&area.shifted(shift));
        let first = self.index(shift);
        for &(row, col) in cells {
            self.cells[first + row as usize * SIDE + col as usize].0[lane / 64] |= 1 << (lane % 64);
        }
    }

    /// The lanes that have any of the cells, once those are shifted.
    #[inline(always)]
    pub fn any_of(&self, cells: &[Cell], shift: Cell) -> Lanes {
        self.each_of(cells, shift).fold(Lanes::NONE, BitOr::bitor)
    }

    #[inline(always)]
    pub fn all_of(&self, cells: &[Cell], shift: Cell) -> Lanes {
        self.each_of(cells, shift).fold(!Lanes::NONE, BitAnd::bitand)
    }

    /// None of the cells may have a negative row or column.
    #[inline(always)]
    fn each_of(&self, cells: &[Cell], shift: Cell) -> impl Iterator<Item = Lanes> {
        let own = &self.cells[self.index(shift)..];
        cells.iter().map(|&(row, col)| own[row as usize * SIDE + col as usize])
    }

    #[inline(always)]
    pub fn has(&self, cell: Cell, lane: usize) -> bool {
        self.cells[self.index(cell)].has(lane)
    }

    #[inline(always)]
    fn index(&self, (row, col): Cell) -> usize {
        (row - self.corner.0) as usize * SIDE + (col - self.corner.1) as usize
    }

    fn is_empty_in(&self, area: Area) -> bool {
        area.rows.clone().all(|row| {
            let cells = &self.cells[self.index((row, area.cols.start))..][..area.width()];
            cells.iter().all(|&cell| cell == Lanes::NONE)
        })
    }
}

pub struct Slices {
    rule: Rule,
    /// A Life-like rule has a circuit instead.
    diagram: Option<Diagram>,
    now: LaneGrid,
    next: LaneGrid,
    /// No cell that matters is alive outside.
    used: Area,
    has_overflowed: bool,
}

impl Slices {
    /// `next_states` is the rule's table, by 3×3 square.
    pub fn new(rule: &Rule, next_states: &[bool; 512]) -> Self {
        Self {
            rule: rule.clone(),
            diagram: (!table::is_life_like(rule)).then(|| Diagram::new(next_states)),
            now: LaneGrid::new(),
            next: LaneGrid::new(),
            used: Area::default(),
            has_overflowed: false,
        }
    }

    /// Empties all lanes. They then have room for about 70 cells to each side of the centre.
    pub fn reset(&mut self, centre: Cell) {
        self.now.reset(centre);
        self.next.reset(centre);
        (self.used, self.has_overflowed) = (Area::default(), false);
    }

    pub fn cells(&self) -> &LaneGrid {
        &self.now
    }

    pub fn used(&self) -> &Area {
        &self.used
    }

    /// The grid in which to add cells within that area. If there is no room, the next step says so.
    #[inline]
    pub fn room_for(&mut self, area: &Area) -> Option<&mut LaneGrid> {
        if area.is_empty() || !self.now.holds(area) {
            self.has_overflowed |= !area.is_empty();
            return None;
        }
        self.used = self.used.union(area);
        Some(&mut self.now)
    }

    /// As [`LaneGrid::add`], if there is room.
    #[inline]
    pub fn add(&mut self, cells: &Bitmap, area: &Area, shift: Cell, lanes: Lanes) {
        let area = area.intersection(cells.bounds());
        if let Some(grid) = self.room_for(&area.shifted(shift)) {
            grid.add(cells, &area, shift, lanes);
        }
    }

    /// Advances by one generation, unless the patterns have outgrown their room. Only the cells in `wanted` come out
    /// right, so it must shrink on each side from one step to the next.
    pub fn step(&mut self, wanted: Option<&Area>) -> bool {
        let around = self.used.padded(1);
        let area = wanted.map_or(around.clone(), |wanted| around.intersection(wanted));
        if self.has_overflowed || area.is_empty() || !self.now.holds(&area) {
            return false;
        }
        self.next.dirty = self.next.dirty.union(&area.padded(1));
        let step = Step {
            from: bytemuck::cast_slice(&self.now.cells),
            to: bytemuck::cast_slice_mut(&mut self.next.cells),
            first: self.now.index((area.rows.start, area.cols.start)) * WORDS,
            rows: area.height(),
            words: area.width() * WORDS,
        };
        let kernel = Kernel::new(&self.rule);
        match &self.diagram {
            None => kernel.run(step),
            Some(diagram) => kernel.backend.run(ByDiagram(step, diagram)),
        }
        std::mem::swap(&mut self.now, &mut self.next);
        self.used = self.without_empty_sides(area, &around);
        true
    }

    /// Takes off again each side of `around` that has stayed empty.
    fn without_empty_sides(&self, mut area: Area, around: &Area) -> Area {
        let Area { rows, cols } = area.clone();
        let row = |row: i64| self.now.is_empty_in(Area { rows: row..row + 1, cols: cols.clone() });
        let col = |col: i64| self.now.is_empty_in(Area { rows: rows.clone(), cols: col..col + 1 });
        area.rows.start += i64::from(rows.start == around.rows.start && row(rows.start));
        area.rows.end -= i64::from(rows.end == around.rows.end && row(rows.end - 1));
        area.cols.start += i64::from(cols.start == around.cols.start && col(cols.start));
        area.cols.end -= i64::from(cols.end == around.cols.end && col(cols.end - 1));
        area
    }

    /// Adds to `crowds` the cells whose 3×3 squares have at least one live cell, and those with at least two. Each
    /// lane counts only in its own area. All grids must have one centre. Returns the bounds of the areas.
    pub fn note_crowds(&self, areas: &[(usize, Area)], crowds: &mut [LaneGrid; 2]) -> Area {
        let all = areas.iter().fold(Area::default(), |all, (_, area)| all.union(area));
        if all.is_empty() {
            return all;
        }
        debug_assert!(crowds.iter().all(|grid| grid.corner == self.now.corner && grid.holds(&all)));
        crowds.iter_mut().for_each(|grid| grid.dirty = grid.dirty.union(&all));
        let rows = lanes_along(&all.rows, areas.iter().map(|(lane, area)| (*lane, &area.rows)));
        let cols = lanes_along(&all.cols, areas.iter().map(|(lane, area)| (*lane, &area.cols)));
        let (cells, first) = (&self.now.cells, self.now.index((all.rows.start, all.cols.start)));
        Kernel::new(&self.rule).backend.run(Crowds { cells, first, masks: [&rows, &cols], crowds });
        all
    }
}

/// For each place of `all`, the lanes whose ranges have it.
fn lanes_along<'a>(
    all: &Range<i64>,
    ranges: impl Iterator<Item = (usize, &'a Range<i64>)>,
) -> Vec<Lanes> {
    let mut masks = vec![Lanes::NONE; (all.end - all.start) as usize + 1];
    for (lane, range) in ranges {
        masks[(range.start - all.start) as usize].toggle(lane);
        masks[(range.end - all.start) as usize].toggle(lane);
    }
    // So far each lane is only where its range begins and ends.
    masks.pop();
    (1..masks.len()).for_each(|index| masks[index] = masks[index] ^ masks[index - 1]);
    masks
}

const ROW: usize = SIDE * WORDS;

/// Each row is on a page of its own, and the processor keeps track of only a few dozen pages.
const BAND: usize = 16;

/// Within a band of rows it goes down one column of words after another, so that each row's sums serve three rows.
struct Step<'a> {
    from: &'a [u64],
    to: &'a mut [u64],
    first: usize,
    rows: usize,
    words: usize,
}

impl Routine for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, circuit: impl Circuit<V>) {
        let Self { from, to, first, rows, words } = self;
        let bands = (0..rows).step_by(BAND).map(|row| (first + row * ROW, BAND.min(rows - row)));
        for (first, rows) in bands {
            for top in (first..first + words).step_by(V::LANES) {
                let (mut above, mut level) =
                    (triple::<V>(&from[top - ROW - WORDS..]), triple(&from[top - WORDS..]));
                let (sources, targets) = (&from[top - WORDS..], &mut to[top..]);
                for pair in 0..rows.div_ceil(2) {
                    let source = &sources[2 * pair * ROW..][..2 * ROW + 2 * WORDS + Line::WORDS];
                    let target = &mut targets[2 * pair * ROW..][..ROW + Line::WORDS];
                    let (below, further) = (triple(&source[ROW..]), triple(&source[2 * ROW..]));
                    let alive = [V::load(&source[WORDS..]), V::load(&source[ROW + WORDS..])];
                    let next = circuit.next_two(alive, [above, level, below, further]);
                    next[0].store(target);
                    next[1].store(&mut target[ROW..]);
                    (above, level) = (below, further);
                }
            }
        }
    }
}

/// Of three cells in a row.
#[inline(always)]
fn triple<V: Vector>(words: &[u64]) -> Triple<V> {
    Triple::of(V::load(words), V::load(&words[WORDS..]), V::load(&words[2 * WORDS..]))
}

struct ByDiagram<'a>(Step<'a>, &'a Diagram);

impl Vectorized for ByDiagram<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(Step { from, to, first, rows, words }, diagram) = self;
        let mut scratch = Diagram::scratch::<V>();
        for left in (first..).step_by(ROW).take(rows) {
            for at in (left..left + words).step_by(V::LANES) {
                let mut square = [V::splat(0); 9];
                for (bit, cell) in square.iter_mut().enumerate() {
                    *cell = V::load(&from[at - ROW - WORDS + bit / 3 * ROW + bit % 3 * WORDS..]);
                }
                diagram.next(&square, &mut scratch).store(&mut to[at..]);
            }
        }
    }
}

struct Crowds<'a> {
    cells: &'a [Lanes],
    first: usize,
    masks: [&'a [Lanes]; 2],
    crowds: &'a mut [LaneGrid; 2],
}

impl Vectorized for Crowds<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { cells, first, masks: [rows, cols], crowds: [one, two] } = self;
        for (&row_mask, left) in rows.iter().zip((first..).step_by(SIDE)) {
            let row = |first: usize| &cells[first - 1..][..cols.len() + 2];
            let (above, level, below) = (row(left - SIDE), row(left), row(left + SIDE));
            let column = |col: usize| one_and_two(above[col], level[col], below[col]);
            let (ones, twos) =
                (&mut one.cells[left..][..cols.len()], &mut two.cells[left..][..cols.len()]);
            let (mut west, mut middle) = (column(0), column(1));
            for col in 0..cols.len() {
                let (east, mask) = (column(col + 2), row_mask & cols[col]);
                let (any, in_two_columns) = one_and_two(west.0, middle.0, east.0);
                ones[col] = ones[col] | any & mask;
                twos[col] = twos[col] | (in_two_columns | west.1 | middle.1 | east.1) & mask;
                (west, middle) = (middle, east);
            }
        }
    }
}

/// The lanes that are in at least one of the three, and in at least two.
#[inline(always)]
fn one_and_two(a: Lanes, b: Lanes, c: Lanes) -> (Lanes, Lanes) {
    (a | b | c, a & b | (a | b) & c)
}
