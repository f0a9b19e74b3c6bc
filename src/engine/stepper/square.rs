//! Running a table over the 3×3 square, on a window whose rows are one word each.
//!
//! The table's 512 answers fit in 64 bytes, and vector instructions can look in a table of that size
//! for every byte of a vector at once. The three cells above and the three in a cell's own row choose
//! the byte, and the three below choose the bit. So all such rules are equally fast.

use super::aging::{find_state_one, grow_older};
use super::window::{WORD, Window};
use crate::engine::kernel::{Backend, EVERY_BYTE, Vector, Vectorized};
use crate::geometry::Cell;
use crate::rule::Law;

pub struct Square {
    /// By the parity of the generation.
    tables: [[u8; 64]; 2],
    states: usize,
}

impl Square {
    /// Precondition: the law looks only at which cells of the 3×3 square are in state 1.
    pub fn new(law: Law) -> Self {
        let mut tables = [[0; 64]; 2];
        for (generation, table) in (0..).zip(&mut tables) {
            for case in 0..512 {
                let state_at = |(row, col): Cell| (case >> (4 + 3 * row + col) & 1) as u8;
                let thrives = law.next_state(generation, (0, 0), state_at) == 1;
                table[case % 64] |= u8::from(thrives) << (case / 64);
            }
        }
        Self { tables, states: law.states() }
    }

    /// With each generation one more row and column on every side of the window is wrong.
    pub fn advance(&self, window: &mut Window, generations: usize, backend: Backend) {
        backend.run(Advance { square: self, window, generations });
    }
}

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
        // There is an empty row above the first, and one below the last.
        let (mut state_one, mut thrives) = ([0; WORD + 2], [0; WORD]);
        for generation in 0..generations {
            find_state_one(window.cells, &mut state_one[1..=WORD]);
            let table = square.tables[(window.generation_parity + generation) % 2];
            // What the later generations of this pass will look at.
            let wanted = widened(window.rows_wanted, generations - generation - 1);
            for row in (0..WORD / V::LANES).map(|vector| vector * V::LANES) {
                if wanted >> row & ((1 << V::LANES) - 1) != 0 {
                    next_rows::<V>(&state_one[row..], &table).store(&mut thrives[row..]);
                }
            }
            for (cells, on_board) in thrives.iter_mut().zip(window.on_board.into_iter().flatten()) {
                *cells &= on_board;
            }
            grow_older(window.cells, &thrives, square.states);
        }
    }
}

/// A set of rows, with all that are within `reach` of them.
#[inline(always)]
fn widened(rows: u64, reach: usize) -> u64 {
    (0..reach).fold(rows, |rows, _| rows << 1 | rows | rows >> 1)
}

/// Which cells thrive in a vector of rows, the first of which is `rows[1]`.
#[inline(always)]
fn next_rows<V: Vector>(rows: &[u64], table: &[u8; 64]) -> V {
    let rows = [V::load(rows), V::load(&rows[1..]), V::load(&rows[2..])];
    if rows[0].or(rows[1]).or(rows[2]).is_zero() {
        return V::splat(0);
    }
    // Written out, so that every shift is by a constant.
    let low = next_bits(rows, 0, table).or(next_bits(rows, 1, table));
    let low = low.or(next_bits(rows, 2, table)).or(next_bits(rows, 3, table));
    let high = next_bits(rows, 4, table).or(next_bits(rows, 5, table));
    low.or(high).or(next_bits(rows, 6, table)).or(next_bits(rows, 7, table))
}

/// The answers for one of the eight cells of every byte.
#[inline(always)]
fn next_bits<V: Vector>([above, level, below]: [V; 3], bit: u32, table: &[u8; 64]) -> V {
    let byte = three_cells(above, bit, 0).or(three_cells(level, bit, 3)).look_up(table);
    byte.has_bit(three_cells(below, bit, 0)).and(V::splat(EVERY_BYTE << bit))
}

/// In every byte, the cell at `bit` and those on either side of it, moved to start at bit `place`.
#[inline(always)]
fn three_cells<V: Vector>(cells: V, bit: u32, place: u32) -> V {
    let moved = if bit > place { cells.shr(bit - place - 1) } else { cells.shl(place + 1 - bit) };
    moved.and(V::splat((7 * EVERY_BYTE) << place))
}
