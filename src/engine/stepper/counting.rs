//! Larger than Life: adding up neighbourhoods of any size and shape.
//!
//! Replace the cells by their running sums in some direction. Then a stretch of equal weights in that
//! direction needs only its two ends: the sum at one, less the sum just before the other. Done both
//! down and across, it leaves four terms for a square of any size; done along both diagonals, a few for
//! a diamond. So the weights are differenced along whichever directions leave the least work.
//!
//! The sums wrap round, which does no harm as long as each final count fits. The loops are plain, and
//! the compiler turns them into vector instructions.

use std::cell::RefCell;

use bytemuck::Pod;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::aging::{find_state_one, grow_older};
use super::window::{WORD, Window};
use crate::engine::kernel::{Backend, Vector, Vectorized};
use crate::engine::layers::{gathered, spread};
use crate::geometry::Cell;
use crate::rule::CountingLaw;

/// The directions of running sums, each with what it costs, in terms. Along a row each sum must wait for
/// the one before, so those cannot use vectors.
const DIRECTIONS: [(Cell, usize); 5] =
    [((1, 0), 4), ((1, 1), 4), ((1, -1), 4), ((2, 0), 4), ((0, 1), 40)];

/// No set of the directions reaches further than this in all.
const MARGIN: usize = 5;

thread_local! {
    static SUMS: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

pub struct Counting {
    law: &'static CountingLaw,
    directions: Vec<Cell>,
    /// The weights that are left after differencing. Triangles have two sets, and other cells one.
    terms: Vec<Vec<(Cell, i32)>>,
    /// The most that a count can be, or `None` if it can be negative.
    largest: Option<i64>,
}

impl Counting {
    pub fn new(law: &'static CountingLaw) -> Self {
        let kinds = if law.weights[0] == law.weights[1] { 1 } else { 2 };
        let mut plans = vec![(
            0,
            Vec::new(),
            Vec::from_iter(law.weights[..kinds].iter().map(|weights| weights.to_vec())),
        )];
        let work = |(cost, _, terms): &(usize, _, Vec<Vec<(Cell, i32)>>)| {
            cost + terms.iter().map(Vec::len).sum::<usize>()
        };
        for (direction, extra) in DIRECTIONS {
            for index in 0..plans.len() {
                let (cost, directions, terms) = &plans[index];
                let terms = terms.iter().map(|terms| differenced(terms, direction)).collect();
                plans.push((cost + extra, [&directions[..], &[direction]].concat(), terms));
            }
        }
        let (_, directions, terms) = plans.into_iter().min_by_key(work).unwrap_or_default();

        let weights = || law.weights.into_iter().flatten().map(|&(_, weight)| i64::from(weight));
        let heaviest = law.state_weights.iter().copied().max().map_or(1, i64::from);
        let is_signed = weights().any(|weight| weight < 0)
            || law.state_weights.iter().any(|&weight| weight < 0);
        let total = |weights: &[(Cell, i32)]| {
            weights.iter().map(|&(_, weight)| i64::from(weight)).sum::<i64>()
        };
        let largest =
            (!is_signed).then(|| total(law.weights[0]).max(total(law.weights[1])) * heaviest);
        Self { law, directions, terms, largest }
    }

    /// Takes the patch one generation on. `window` shows it as it is.
    pub fn advance(&self, window: &Window, patch: &mut [u64], backend: Backend) {
        SUMS.with_borrow_mut(|memory| {
            backend.run(Advance { counting: self, window, patch, memory })
        });
    }
}

/// The weights which give the same count from running sums in that direction. Both are in reading order.
fn differenced(weights: &[(Cell, i32)], (down, across): Cell) -> Vec<(Cell, i32)> {
    let behind = weights
        .iter()
        .map(|&((row, col), weight)| ((row - down, col - across), weight.wrapping_neg()));
    let mut terms = Vec::from_iter(weights.iter().copied().chain(behind));
    // This sort merely merges the two halves.
    terms.sort_by_key(|&(offset, _)| offset);
    let sum = |same: &[(Cell, i32)]| {
        (same[0].0, same.iter().fold(0, |sum, term| term.1.wrapping_add(sum)))
    };
    terms.chunk_by(|a, b| a.0 == b.0).map(sum).filter(|&(_, weight)| weight != 0).collect()
}

/// An unsigned integer. The narrower it is, the more fit in a vector.
trait Count: Pod + PrimInt + WrappingAdd + WrappingSub + WrappingMul + AsPrimitive<i64> {
    fn wrapping_from(number: i32) -> Self;
}

macro_rules! count {
    ($($type:ty),+) => {$(
        impl Count for $type {
            #[inline(always)]
            fn wrapping_from(number: i32) -> Self {
                number as Self
            }
        }
    )+};
}

count!(u8, u16, u32);

struct Advance<'a> {
    counting: &'a Counting,
    window: &'a Window<'a>,
    patch: &'a mut [u64],
    memory: &'a mut Vec<u64>,
}

impl Vectorized for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.counting.largest {
            Some(..=0xff) => self.with::<u8>(),
            Some(..=0xffff) => self.with::<u16>(),
            _ => self.with::<u32>(),
        }
    }
}

impl Advance<'_> {
    #[inline(always)]
    fn with<T: Count>(self) {
        let Self { counting, window, patch, memory } = self;
        let (law, cut) = (counting.law, window.cut);
        let width = cut.window_words() * WORD;
        // The terms reach a little above the window, where all sums are zero.
        let above = (MARGIN + 1) * width;
        memory.resize((above + (cut.window_side() + 1) * width) * size_of::<T>() / 8, 0);
        let sums: &mut [T] = bytemuck::cast_slice_mut(memory);
        sums[..above].fill(T::zero());
        weigh(law, window, &mut sums[above..]);
        for &(down, across) in &counting.directions {
            accumulate(sums, (down * width as i64 + across) as usize);
        }

        let mut thrives = vec![0; cut.words_in_layer()];
        for (index, thriving) in thrives.iter_mut().enumerate() {
            let (row, word) = (index / cut.words(), index % cut.words());
            let first = above + (row + cut.halo) * width + word * WORD + cut.halo;
            for (kind, terms) in counting.terms.iter().enumerate() {
                let counts = add_terms(sums, first, width, terms);
                let born = among(&counts, &law.birth[window.generation_parity]);
                let survives = among(&counts, &law.survival[window.generation_parity]);
                let of_this_kind = match counting.terms.len() {
                    1 => u64::MAX,
                    _ => 0x5555_5555_5555_5555 << ((row + window.position_parity + kind) % 2),
                };
                *thriving |= (patch[index] & survives | !patch[index] & born) & of_this_kind;
            }
        }
        grow_older(patch, &thrives, law.states);
    }
}

/// Writes what each cell of the window counts for.
#[inline(always)]
fn weigh<T: Count>(law: &CountingLaw, window: &Window, values: &mut [T]) {
    let words = window.cells.len() / window.cut.layers;
    if law.counts_only_state_one() {
        let mut state_one = vec![0; words];
        find_state_one(window.cells, &mut state_one);
        for (values, word) in values.as_chunks_mut::<WORD>().0.iter_mut().zip(state_one) {
            let bytes: [u8; WORD] =
                bytemuck::cast(word.to_le_bytes().map(|bits| spread(bits).to_le_bytes()));
            for col in 0..WORD {
                values[col] = T::wrapping_from(bytes[col].into());
            }
        }
        return;
    }
    for (index, values) in values[..words * WORD].as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut states = 0;
        for (layer, cells) in window.cells.chunks_exact(words).enumerate() {
            states += spread(cells[index / 8].to_le_bytes()[index % 8]) << layer.saturating_sub(1);
        }
        *values = states
            .to_le_bytes()
            .map(|state| T::wrapping_from(law.state_weights[usize::from(state)]));
    }
}

/// Replaces the values by their running sums, each taking in the sum that is `distance` before it.
#[inline(always)]
fn accumulate<T: Count>(values: &mut [T], distance: usize) {
    if distance == 1 {
        let mut sum = T::zero();
        for value in values {
            sum = sum.wrapping_add(value);
            *value = sum;
        }
        return;
    }
    for start in (distance..values.len()).step_by(distance) {
        let (done, rest) = values.split_at_mut(start);
        for (value, before) in rest.iter_mut().zip(&done[start - distance..]) {
            *value = value.wrapping_add(before);
        }
    }
}

/// The counts of the 64 cells from `first` on.
#[inline(always)]
fn add_terms<T: Count>(sums: &[T], first: usize, width: usize, terms: &[(Cell, i32)]) -> [T; WORD] {
    let mut counts = [T::zero(); WORD];
    for &((down, across), weight) in terms {
        let sums = &sums
            [first.wrapping_add_signed(down as isize * width as isize + across as isize)..][..WORD];
        match weight {
            1 => (0..WORD).for_each(|col| counts[col] = counts[col].wrapping_add(&sums[col])),
            -1 => (0..WORD).for_each(|col| counts[col] = counts[col].wrapping_sub(&sums[col])),
            _ => {
                let weight = T::wrapping_from(weight);
                (0..WORD).for_each(|col| {
                    counts[col] = counts[col].wrapping_add(&sums[col].wrapping_mul(&weight))
                });
            }
        }
    }
    counts
}

/// A bit for each count that is in one of the ranges.
#[inline(always)]
fn among<T: Count>(counts: &[T; WORD], ranges: &[std::ops::RangeInclusive<i32>]) -> u64 {
    let largest = T::max_value().as_().min(i32::MAX.into()) as i32;
    let mut is_among = [0u8; WORD];
    for range in ranges.iter().filter(|range| *range.start() <= largest) {
        let low = T::wrapping_from(*range.start());
        let spread = T::wrapping_from(largest.min(*range.end()) - range.start());
        for col in 0..WORD {
            is_among[col] |= u8::from(counts[col].wrapping_sub(&low) <= spread);
        }
    }
    let eights = is_among.as_chunks().0;
    u64::from_le_bytes(std::array::from_fn(|byte| gathered(u64::from_le_bytes(eights[byte]))))
}
