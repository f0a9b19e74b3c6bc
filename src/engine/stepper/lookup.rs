//! Advancing cells that are a byte each, by looking up what each becomes.

use std::ops::Range;

use super::window::{WORD, Window};
use crate::engine::layers::{spread, states_in_layer};
use crate::rule::Law;

/// One generation of part of a grid that is `WIDTH` bytes wide. The part must not touch the grid's
/// border, and its rows are at most 64 cells long.
#[inline(always)]
pub fn step_bytes<const WIDTH: usize>(
    law: Law,
    parity: usize,
    cells: &[u8],
    next: &mut [u8],
    rows: Range<usize>,
    cols: Range<usize>,
) {
    for row in rows {
        let first = row * WIDTH + cols.start;
        let next = &mut next[first..][..cols.len()];
        let corner = &cells[first - WIDTH - 1..];
        match law {
            Law::Tree(tree) => tree.next_row::<WIDTH>(corner, next),
            Law::Square(square) => {
                let column = |col: usize| {
                    let is_one = |down: usize| usize::from(corner[down * WIDTH + col] == 1);
                    is_one(0) << 6 | is_one(1) << 3 | is_one(2)
                };
                let mut case = column(0) << 1 | column(1);
                for (col, next) in next.iter_mut().enumerate() {
                    case = (case & 0b011_011_011) << 1 | column(col + 2);
                    *next = law.aged(corner[WIDTH + col + 1], square.tables[parity].get(case));
                }
            }
            Law::LifeLike { .. } | Law::Counting(_) => unreachable!("these laws have faster ways"),
        }
    }
}

/// Advances a window whose rows are one word each.
pub fn advance(law: Law, window: &mut Window, generations: usize) {
    let (mut cells, mut next) = ([[0u8; WORD]; WORD], [[0u8; WORD]; WORD]);
    let live = &window.cells[..WORD];
    let Some(top) = live.iter().position(|&row| row != 0) else { return };
    let bottom = live.iter().rposition(|&row| row != 0).unwrap_or(top) + 1;
    let columns = live.iter().fold(0, |any, row| any | row);
    let (left, right) =
        (columns.trailing_zeros() as usize, WORD - columns.leading_zeros() as usize);

    for (layer, rows) in window.cells.chunks_exact(WORD).enumerate() {
        for row in top..bottom {
            for (states, bits) in
                cells[row].as_chunks_mut().0.iter_mut().zip(rows[row].to_le_bytes())
            {
                let value = spread(bits) << layer.saturating_sub(1);
                *states = (u64::from_le_bytes(*states) + value).to_le_bytes();
            }
        }
    }
    let (mut cells, mut next) = (&mut cells, &mut next);
    for generation in 1..=generations {
        // Life spreads by a cell each generation, and what is right shrinks by one.
        let margin = window.cut.halo - (generations - generation);
        let span = |start: usize, end: usize| {
            start.saturating_sub(generation).max(margin)..(end + generation).min(WORD - margin)
        };
        let (rows, cols) = (span(top, bottom), span(left, right));
        *next = [[0; WORD]; WORD];
        if !cols.is_empty() {
            step_bytes::<WORD>(law, 0, cells.as_flattened(), next.as_flattened_mut(), rows, cols);
        }
        for (states, on_board) in next.iter_mut().zip(window.on_board.into_iter().flatten()) {
            for (states, bits) in states.as_chunks_mut().0.iter_mut().zip(on_board.to_le_bytes()) {
                *states = (u64::from_le_bytes(*states) & (spread(bits) * 0xff)).to_le_bytes();
            }
        }
        std::mem::swap(&mut cells, &mut next);
    }
    for (layer, rows) in window.cells.chunks_exact_mut(WORD).enumerate() {
        for (row, states) in rows.iter_mut().zip(cells.iter()) {
            let eights = states.as_chunks().0;
            *row = u64::from_le_bytes(std::array::from_fn(|byte| {
                states_in_layer(eights[byte], layer)
            }));
        }
    }
}
