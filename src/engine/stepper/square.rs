//! Running a table over the 3×3 square, on a window whose rows are one word each.
//!
//! The table's 512 answers fit in 64 bytes, and vector instructions can look in a table of that size
//! for every byte of a vector at once. Six cells choose the byte, and the other three choose the bit.
//! So all such rules are equally fast. A table that only counts the neighbours, as those of most Generations
//! rules do, is run as a circuit instead, which is several times faster.
//!
//! Rows are taken in pairs. A cell and the one below it have six cells of their squares in common, so
//! those choose the byte for both, each in a table of its own.

use std::ops::Range;

use super::aging::{find_state_one, grow_older};
use super::window::{WORD, Window, low_bits, widened};
use crate::engine::kernel::{
    Backend, Circuit, Counts, EVERY_BYTE, Line, Routine, Vector, Vectorized, WithCircuit,
};
use crate::rule::Law;

pub struct Square {
    /// By the parity of the generation.
    tables: [Tables; 2],
    counts: [Option<Counts>; 2],
    states: usize,
}

/// For the two cells of a pair.
#[derive(Clone, Copy)]
struct Tables {
    /// The row above the pair chooses the bit.
    upper: [u8; 64],
    /// The row below the pair chooses the bit.
    lower: [u8; 64],
}

impl Tables {
    fn new(law: Law, parity: usize) -> Self {
        let mut tables = Self { upper: [0; 64], lower: [0; 64] };
        for case in 0..512usize {
            // Bit 0 of a case is the north-west cell, and bit 4 the middle.
            let thrives = match law {
                Law::Square(law) => {
                    law.tables[parity].get(case.reverse_bits() >> (usize::BITS - 9))
                }
                Law::Extended(law) => law.table.get(case.reverse_bits() >> (usize::BITS - 9)),
                Law::LifeLike { birth, survival } => {
                    let counts = if case & 16 == 0 { birth } else { survival };
                    counts >> (case & !16).count_ones() & 1 == 1
                }
                Law::Counting(_) | Law::Tree(_) => unreachable!("these laws have no table"),
            };
            tables.upper[case / 8] |= u8::from(thrives) << (case % 8);
            tables.lower[case % 64] |= u8::from(thrives) << (case / 64);
        }
        tables
    }

    /// `None` unless only the number of neighbours matters.
    fn counts(self) -> Option<Counts> {
        // By the middle cell and by whether it thrives.
        let mut numbers = [[0u16; 2]; 2];
        for case in 0..512usize {
            let thrives = usize::from(self.upper[case / 8] >> (case % 8) & 1);
            numbers[case >> 4 & 1][thrives] |= 1 << (case & !16).count_ones();
        }
        let [[stays_dead, birth], [dies, survival]] = numbers;
        (stays_dead & birth == 0 && dies & survival == 0).then_some(Counts { birth, survival })
    }
}

impl Square {
    /// Panics unless the law looks only at which cells of the 3×3 square are in state 1, or extends such a law.
    pub fn new(law: Law) -> Self {
        let tables = [0, 1].map(|parity| Tables::new(law, parity));
        Self { tables, counts: tables.map(Tables::counts), states: law.states() }
    }

    /// Writes which cells thrive, in the rows that the `remaining` generations of a pass need for the wanted ones.
    #[inline(always)]
    pub(super) fn find_thriving<V: Vector>(
        &self,
        alive: &[u64],
        parity: usize,
        rows_wanted: u64,
        remaining: usize,
        thrives: &mut [u64],
    ) {
        let (tables, mut wanted) = (self.tables[parity], widened(rows_wanted, remaining));
        if let Some(counts) = self.counts[parity] {
            return WithCircuit(counts, CountedRows { alive, wanted, thrives }).run::<V>();
        }
        while wanted != 0 {
            let row = (wanted.trailing_zeros() as usize).min(WORD - 2 * V::LANES);
            let first = ROWS.start + row;
            next_rows::<V>(&alive[first - 1..], &tables, &mut thrives[first..]);
            wanted &= !low_bits(row + 2 * V::LANES);
        }
    }

    /// With each generation one more row and column on every side of the window is wrong.
    pub fn advance(&self, window: &mut Window, generations: usize, backend: Backend) {
        backend.run(Advance { square: self, window, generations });
    }
}

/// Writes which cells thrive in the wanted rows, and in a few more.
struct CountedRows<'a> {
    alive: &'a [u64],
    wanted: u64,
    thrives: &'a mut [u64],
}

impl Routine for CountedRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, circuit: impl Circuit<V>) {
        let Self { alive, mut wanted, thrives } = self;
        while wanted != 0 {
            let row = (wanted.trailing_zeros() as usize).min(WORD - V::LANES);
            let rows = &alive[ROWS.start + row - 1..][..V::LANES + 2];
            let next = circuit.next_row([V::load(rows), V::load(&rows[1..]), V::load(&rows[2..])]);
            next.store(&mut thrives[ROWS.start + row..]);
            wanted &= !low_bits(row + V::LANES);
        }
    }
}

/// The tables for rows that are in no window, under a law that does not strobe.
#[derive(Clone, Copy)]
pub struct RowTable(Tables);

impl RowTable {
    /// The law must be one that [`Square::new`] takes.
    pub fn new(law: Law) -> Self {
        Self(Tables::new(law, 0))
    }

    /// Which cells thrive in each row of the pair.
    #[inline(always)]
    pub fn thriving<V: Vector>(&self, above: V, pair: [V; 2], below: V) -> [V; 2] {
        [answers(pair, above, &self.0.upper), answers(pair, below, &self.0.lower)]
    }
}

/// Where the window's rows are in a buffer. There is an empty line above them, and one below.
pub(super) const ROWS: Range<usize> = Line::WORDS..Line::WORDS + WORD;
pub(super) type Buffer = [Line; WORD / Line::WORDS + 2];

struct Advance<'a, 'b> {
    square: &'a Square,
    window: &'a mut Window<'b>,
    generations: usize,
}

impl Vectorized for Advance<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { square, window, generations } = self;
        let mut buffers = [Buffer::default(); 2];
        let [mut state_one, mut thrives] =
            buffers.each_mut().map(|lines| bytemuck::cast_slice_mut::<_, u64>(lines));
        find_state_one(window.cells, &mut state_one[ROWS]);
        for generation in 0..generations {
            let remaining = generations - generation - 1;
            let parity = (window.generation_parity + generation) % 2;
            square.find_thriving::<V>(state_one, parity, window.rows_wanted, remaining, thrives);
            if let Some(on_board) = window.on_board {
                for (cells, on_board) in thrives[ROWS].iter_mut().zip(on_board) {
                    *cells &= on_board;
                }
            }
            if square.states > 2 || remaining == 0 {
                grow_older::<V>(window.cells, &mut thrives[ROWS], square.states);
            }
            std::mem::swap(&mut state_one, &mut thrives);
        }
    }
}

/// Writes which cells thrive in two vectors of rows, the first of which is `rows[1]`.
#[inline(always)]
fn next_rows<V: Vector>(rows: &[u64], tables: &Tables, thrives: &mut [u64]) {
    let (above, below) = (every_other::<V>(rows), every_other::<V>(&rows[3..]));
    let pair = [every_other::<V>(&rows[1..]), every_other::<V>(&rows[2..])];
    let (mut upper, mut lower) = (V::splat(0), V::splat(0));
    if !above.or(pair[0]).or(pair[1]).or(below).is_zero() {
        upper = answers(pair, above, &tables.upper);
        lower = answers(pair, below, &tables.lower);
    }
    let even = V::load(&EVEN_LANES);
    even.select(upper, lower.previous_lanes(lower)).store(thrives);
    even.select(upper.next_lanes(upper), lower).store(&mut thrives[V::LANES..]);
}

const EVEN_LANES: [u64; 8] = [u64::MAX, 0, u64::MAX, 0, u64::MAX, 0, u64::MAX, 0];

/// Rows 0, 2, 4 and so on of two vectors: the first one's in the even lanes, the second's in the odd.
#[inline(always)]
fn every_other<V: Vector>(rows: &[u64]) -> V {
    V::load(&EVEN_LANES).select(V::load(rows), V::load(&rows[V::LANES - 1..]))
}

/// Which cells thrive in the row of the pair that is next to `beyond`.
#[inline(always)]
fn answers<V: Vector>(pair: [V; 2], beyond: V, table: &[u8; 64]) -> V {
    // Written out, so that every shift is by a constant.
    V::splat(0)
        .shift_in(answer(pair, beyond, 0, table))
        .shift_in(answer(pair, beyond, 1, table))
        .shift_in(answer(pair, beyond, 2, table))
        .shift_in(answer(pair, beyond, 3, table))
        .shift_in(answer(pair, beyond, 4, table))
        .shift_in(answer(pair, beyond, 5, table))
        .shift_in(answer(pair, beyond, 6, table))
        .shift_in(answer(pair, beyond, 7, table))
}

/// Fills every byte with the answer for one of its eight cells.
#[inline(always)]
fn answer<V: Vector>([upper, lower]: [V; 2], beyond: V, bit: u32, table: &[u8; 64]) -> V {
    let shared = three_cells(upper, bit, 0).or(three_cells(lower, bit, 3));
    shared.look_up(table).has_bit(three_cells(beyond, bit, 0))
}

/// In every byte, the cell at `bit` and those on either side of it, moved to start at bit `place`.
#[inline(always)]
fn three_cells<V: Vector>(cells: V, bit: u32, place: u32) -> V {
    let moved = if bit > place { cells.shr(bit - place - 1) } else { cells.shl(place + 1 - bit) };
    moved.and(V::splat((7 * EVERY_BYTE) << place))
}
