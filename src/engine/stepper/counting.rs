//! Larger than Life: adding up neighbourhoods from running sums, by the law's differences.

use std::cell::RefCell;
use std::ops::Range;

use super::aging::{find_state_one, grow_older};
use super::sums::{
    Count, Span, Terms, accumulate, among, row_len, spans, weigh_bits, weigh_states,
};
use super::window::{PatchSize, WORD, Window, mask};
use crate::base::geometry::Cell;
use crate::engine::kernel::{Backend, Line, Vector, Vectorized};
use crate::rule::{ALONG_ROWS, CountingLaw};

/// The terms reach up to this far above a window's first row, where all sums are zero.
const ROWS_ABOVE: usize = 6;

thread_local! {
    static SUMS: RefCell<Vec<Line>> = const { RefCell::new(Vec::new()) };
}

pub struct Counting {
    /// What is left of the weights after differencing. Triangles have two sets, and other cells one.
    terms: Vec<Terms>,
    /// By the parity of the generation.
    birth: [Vec<Span>; 2],
    survival: [Vec<Span>; 2],
    /// The most that a count can be. If it can be negative, the most that a rule can name.
    largest: i32,
}

impl Counting {
    pub fn new(law: &CountingLaw, size: PatchSize) -> Self {
        let width = row_len(size);
        let first_cell = ((ROWS_ABOVE + size.halo) * width + size.halo) as i64;
        let index = |(down, across): Cell| (first_cell + down * width as i64 + across) as usize;
        let terms = law.differences().terms.iter().map(|terms| Terms::new(terms, index)).collect();

        let weights = || law.weights[0].iter().map(|&(_, weight)| i64::from(weight));
        let heaviest = law.state_weights.iter().copied().max().map_or(1, i64::from);
        let is_signed = weights().any(|weight| weight < 0)
            || law.state_weights.iter().any(|&weight| weight < 0);
        let total = |weights: &[(Cell, i32)]| {
            weights.iter().map(|&(_, weight)| i64::from(weight)).sum::<i64>()
        };
        let largest = total(&law.weights[0]) * heaviest;
        let largest = if is_signed { i32::MAX } else { largest.try_into().unwrap_or(i32::MAX) };
        let possible = if is_signed { i32::MIN } else { 0 }..=largest;
        let [birth, survival] = [&law.birth, &law.survival]
            .map(|by_parity| by_parity.each_ref().map(|counts| spans(counts, &possible)));
        Self { terms, birth, survival, largest }
    }

    /// Takes the patch one generation on. `window` shows it as it is.
    pub fn advance(&self, law: &CountingLaw, window: &Window, patch: &mut [u64], backend: Backend) {
        SUMS.with_borrow_mut(|memory| {
            backend.run(Advance { counting: self, law, window, patch, memory })
        });
    }
}

struct Advance<'a> {
    counting: &'a Counting,
    law: &'a CountingLaw,
    window: &'a Window<'a>,
    patch: &'a mut [u64],
    memory: &'a mut Vec<Line>,
}

impl Vectorized for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.counting.largest {
            0..=0xff => self.with::<V, u8>(),
            0x100..=0xffff => self.with::<V, u16>(),
            _ => self.with::<V, u32>(),
        }
    }
}

impl Advance<'_> {
    #[inline(always)]
    fn with<V: Vector, T: Count>(self) {
        let Self { counting, law, window, patch, memory } = self;
        let (directions, size) = (&law.differences().directions, window.size);
        let near_life = Vec::from_iter((0..size.words()).map(|word| rows_near_life(window, word)));
        let used = near_life.iter().filter(|rows| !rows.is_empty()).cloned();
        let rows = used.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        let width = row_len(size);
        let window_rows = rows.start..rows.end + 2 * size.halo;
        let above = ROWS_ABOVE * width;
        // The terms also reach into the row below the last.
        let len = above + (window_rows.len() + 1) * width;
        let lines = (len * size_of::<T>()).div_ceil(size_of::<Line>());
        memory.resize(memory.len().max(2 * lines), Line::default());
        let (sums, scratch) = memory.split_at_mut(lines);
        let sums: &mut [T] = &mut bytemuck::cast_slice_mut(sums)[..len];
        sums[..above].fill(T::zero());

        let along_rows = directions.contains(&ALONG_ROWS);
        if law.counts_only_state_one() {
            let mut state_one = vec![0; window.cells.len() / size.layers];
            find_state_one(window.cells, &mut state_one);
            weigh_bits(&state_one, size, window_rows, along_rows, &mut sums[above..], scratch);
        } else {
            weigh_states(law, window, window_rows, along_rows, &mut sums[above..]);
        }
        for &(down, across) in directions.iter().filter(|&&way| way != ALONG_ROWS) {
            accumulate(sums, (down * width as i64 + across) as usize);
        }

        let birth = &counting.birth[window.generation_parity];
        let survival = &counting.survival[window.generation_parity];
        let mut thrives = vec![0; size.words_in_layer()];
        for (kind, terms) in counting.terms.iter().enumerate() {
            for (word, own_rows) in near_life.iter().enumerate() {
                for row in own_rows.clone() {
                    // A patch's side is even, so the triangles in its corner always point the same way.
                    let of_this_kind = match counting.terms.len() {
                        1 => u64::MAX,
                        _ => 0x5555_5555_5555_5555 << ((row + kind) % 2),
                    };
                    let counts = terms.counts(&sums[(row - rows.start) * width + word * WORD..]);
                    let (index, born) = (word * size.side + row, among::<V, T>(&counts, birth));
                    let survives = among::<V, T>(&counts, survival);
                    thrives[index] |=
                        (patch[index] & survives | !patch[index] & born) & of_this_kind;
                }
            }
        }
        grow_older::<V>(patch, &mut thrives, law.states);
    }
}

/// The rows in which that word of the patch has a live cell within range. In the others nothing is born.
#[inline(always)]
fn rows_near_life(window: &Window, word: usize) -> Range<usize> {
    let size = window.size;
    let cols = word * WORD..(word + 1) * WORD + 2 * size.halo;
    let (mut top, mut bottom) = (size.window_side(), 0);
    for strip in word..cols.end.div_ceil(WORD) {
        let rows = &window.cells[strip * size.window_side()..][..size.window_side()];
        let seen = mask(&cols, strip);
        let has_life = |cells: &u64| cells & seen != 0;
        top = rows[..top].iter().position(has_life).unwrap_or(top);
        bottom += rows[bottom..].iter().rposition(has_life).map_or(0, |row| row + 1);
    }
    let end = bottom.min(size.side);
    top.saturating_sub(2 * size.halo).min(end)..end
}
