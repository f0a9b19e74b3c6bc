//! What a stepper works on.

use std::num::NonZero;
use std::ops::Range;

use crate::engine::layers::layer_count;
use crate::rule::{Law, Rule};

/// The width of a window whose rows are one word each.
pub const WORD: usize = 64;

/// The size of the square *patches* that a rule wants the board cut into. Each is advanced in a window that
/// also shows a *halo* of cells round it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PatchSize {
    pub side: usize,
    pub halo: usize,
    pub layers: usize,
    /// The most generations that the halo is good for.
    pub longest_pass: usize,
}

impl PatchSize {
    pub const NARROW_HALO: usize = 4;
    pub const NARROW_SIDE: usize = WORD - 2 * Self::NARROW_HALO;

    /// `longest_side` is that of the board, if it has one.
    pub fn of(rule: &Rule, longest_side: Option<i64>) -> Self {
        let layers = layer_count(rule.states());
        if let Law::Counting(law) = rule.law() {
            // With a smaller patch, most of the work would go into its halo.
            let side = (4 * law.range).clamp(128, 1024).min(longest_side.unwrap_or(i64::MAX));
            let side = (side as usize).next_multiple_of(WORD);
            return Self { side, halo: law.range as usize, layers, longest_pass: 1 };
        }
        // Four generations bring still lifes and most oscillators back, which lets their patches rest.
        Self { side: Self::NARROW_SIDE, halo: Self::NARROW_HALO, layers, longest_pass: 4 }
    }

    /// Whether the rows of a window are one word each.
    pub fn is_narrow(self) -> bool {
        self.side == Self::NARROW_SIDE
    }

    /// The patch that holds a row or a column, and the place in it.
    #[inline]
    pub fn split(self, index: i64) -> (i64, usize) {
        let side = self.side as i64;
        (index.div_euclid(side), index.rem_euclid(side) as usize)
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

    pub fn words_in_window_layer(self) -> usize {
        self.window_side() * self.window_side().div_ceil(WORD)
    }
}

/// A patch with its halo.
pub struct Window<'a> {
    pub size: PatchSize,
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
}

impl Window<'_> {
    /// Copies the wanted rows of the patch out of a window whose rows are one word each.
    #[inline(always)]
    pub fn copy_middle(&self, patch: &mut [u64]) {
        const SIDE: usize = PatchSize::NARROW_SIDE;
        const HALO: usize = PatchSize::NARROW_HALO;
        let wanted = self.rows_wanted >> HALO & low_bits(SIDE);
        let layers = patch.as_chunks_mut::<SIDE>().0.iter_mut();
        for (layer, rows) in layers.zip(self.cells.as_chunks::<WORD>().0) {
            for row in 0..SIDE {
                let is_wanted = wanted & 1 << row != 0;
                layer[row] =
                    if is_wanted { rows[HALO + row] >> HALO & low_bits(SIDE) } else { layer[row] };
            }
        }
    }
}

/// The stretches of consecutive rows in a set.
#[inline(always)]
pub fn runs(mut rows: u64) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let first = NonZero::new(rows)?.trailing_zeros() as usize;
        let end = first + (rows >> first).trailing_ones() as usize;
        rows &= !low_bits(end);
        Some(first..end)
    })
}

/// A set of rows, with all that are within `reach` of them.
#[inline(always)]
pub fn widened(rows: u64, reach: usize) -> u64 {
    (0..reach).fold(rows, |rows, _| rows << 1 | rows | rows >> 1)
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
