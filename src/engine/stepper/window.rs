//! What a stepper works on.

use std::ops::Range;

use crate::engine::layers::layer_count;
use crate::rule::{Law, Rule};

/// The width of a window whose rows are one word each.
pub const WORD: usize = 64;

/// How a rule wants the board cut up: into square *patches*, each of which is advanced in a window that
/// also shows a *halo* of cells round it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cut {
    pub side: usize,
    pub halo: usize,
    pub layers: usize,
    /// The most generations that the halo is good for.
    pub longest_pass: usize,
}

impl Cut {
    /// `longest_side` is that of the board, if it has one.
    pub fn of(rule: Rule, longest_side: Option<i64>) -> Self {
        let layers = layer_count(rule.states());
        if let Law::Counting(law) = rule.law() {
            // With a smaller patch, most of the work would go into its halo.
            let side = (4 * law.range).clamp(128, 1024).min(longest_side.unwrap_or(i64::MAX));
            let side = (side as usize).next_multiple_of(WORD);
            return Self { side, halo: law.range as usize, layers, longest_pass: 1 };
        }
        // Four generations bring still lifes and most oscillators back, which lets their patches rest.
        Self { side: WORD - 8, halo: 4, layers, longest_pass: 4 }
    }

    /// In one row of a patch.
    pub fn words(self) -> usize {
        self.side.div_ceil(WORD)
    }

    pub fn words_in_layer(self) -> usize {
        self.side * self.words()
    }

    pub fn window_side(self) -> usize {
        self.side + 2 * self.halo
    }

    /// In one row of a window.
    pub fn window_words(self) -> usize {
        self.window_side().div_ceil(WORD)
    }
}

/// A patch with its halo.
pub struct Window<'a> {
    pub cut: Cut,
    /// Layer after layer. In each, the first word of every row, then the second, and so on.
    /// Column j is bit j mod 64 of word j / 64.
    pub cells: &'a mut [u64],
    /// Near a flat edge, where nothing may be born beyond it: for each row, the cells on the board. Only
    /// a pass of several generations needs it.
    pub on_board: Option<&'a [u64; WORD]>,
    /// In a window of one word a row, a bit for each row that may have changed by the end of the pass.
    /// The others need not be computed.
    pub rows_wanted: u64,
    /// Of the present generation.
    pub generation_parity: usize,
    /// Of the row plus the column of the patch's first cell, which tells which way its triangle points.
    pub position_parity: usize,
}

impl Window<'_> {
    /// Copies the wanted rows of the patch out of a window whose rows are one word each.
    #[inline(always)]
    pub fn copy_middle(&self, patch: &mut [u64]) {
        let Cut { side, halo, .. } = self.cut;
        for (layer, rows) in patch.chunks_exact_mut(side).zip(self.cells.chunks_exact(WORD)) {
            let mut wanted = self.rows_wanted >> halo & low_bits(side);
            while wanted != 0 {
                let first = wanted.trailing_zeros() as usize;
                let end = first + (wanted >> first).trailing_ones() as usize;
                for (cells, row) in layer[first..end].iter_mut().zip(&rows[halo + first..]) {
                    *cells = row >> halo & low_bits(side);
                }
                wanted &= u64::MAX << end;
            }
        }
    }
}

#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

/// The bits of one word of a row that are among these columns.
#[inline(always)]
pub fn mask(cols: &Range<usize>, word: usize) -> u64 {
    low_bits(cols.end.saturating_sub(64 * word)) & !low_bits(cols.start.saturating_sub(64 * word))
}
