//! The smallest squares that HashLife keeps, whose futures it computes instead of looking them up.

use std::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

use crate::engine::Kernel;
use crate::engine::layers::{spread, states_in_layer};
use crate::engine::leaf::{Leaf, Quarters};
use crate::engine::stepper::next_bytes;

pub trait BaseCase: Pod + PartialEq + Hash + Send + Sync {
    /// It is 2^this cells on a side, and no larger than a leaf.
    const LEVEL: u32;
    const EMPTY: Self;

    fn is_empty(&self) -> bool;

    /// The middle of four, as it is.
    fn middle(square: Quarters<&Self>) -> Self;

    /// The middle of four after some generations, at most half its side.
    fn evolve(square: Quarters<&Self>, generations: u32, kernel: Kernel) -> Self;

    /// The square at that place in a leaf's layers.
    fn read(layers: &[&Leaf], top: usize, left: usize) -> Self;

    /// Adds it at that place to a leaf's layers.
    fn write(&self, layers: &mut [Leaf], top: usize, left: usize);
}

/// For Life-like rules the kernel computes a whole leaf sooner than its parts could be looked up.
impl BaseCase for Leaf {
    const LEVEL: u32 = Leaf::LEVEL;
    const EMPTY: Self = Leaf::EMPTY;

    #[inline(always)]
    fn is_empty(&self) -> bool {
        Leaf::is_empty(self)
    }

    fn middle(square: Quarters<&Self>) -> Self {
        Leaf::window(square, 16, 16)
    }

    #[inline(always)]
    fn evolve(square: Quarters<&Self>, generations: u32, kernel: Kernel) -> Self {
        Leaf::evolve(square, generations, kernel)
    }

    fn read(layers: &[&Leaf], _: usize, _: usize) -> Self {
        *layers[0]
    }

    fn write(&self, layers: &mut [Leaf], _: usize, _: usize) {
        layers[0] = *self;
    }
}

/// For all other rules, a byte for each cell. Computing these is dearer, so the square is small.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(8))]
pub struct ByteSquare([[u8; SIDE]; SIDE]);

const SIDE: usize = 4;

type FourBytes = [[u8; 2 * SIDE]; 2 * SIDE];

impl ByteSquare {
    #[inline(always)]
    fn join(square: Quarters<&Self>) -> FourBytes {
        let mut cells = [[0; 2 * SIDE]; 2 * SIDE];
        for (index, quarter) in square.into_iter().enumerate() {
            for (row, states) in quarter.0.iter().enumerate() {
                cells[index / 2 * SIDE + row][index % 2 * SIDE..][..SIDE].copy_from_slice(states);
            }
        }
        cells
    }
}

impl Hash for ByteSquare {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.0.as_flattened());
    }
}

impl BaseCase for ByteSquare {
    const LEVEL: u32 = SIDE.ilog2();
    const EMPTY: Self = Self([[0; SIDE]; SIDE]);

    #[inline(always)]
    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    fn middle(square: Quarters<&Self>) -> Self {
        let cells = Self::join(square);
        Self(std::array::from_fn(|row| {
            std::array::from_fn(|col| cells[SIDE / 2 + row][SIDE / 2 + col])
        }))
    }

    #[inline(never)]
    fn evolve(square: Quarters<&Self>, generations: u32, kernel: Kernel) -> Self {
        const WIDTH: usize = 2 * SIDE;
        let (law, mut parity, mut cells) = (kernel.rule.law(), kernel.parity, Self::join(square));
        if generations == 2 {
            let before = cells;
            for (row, states) in cells[1..WIDTH - 1].iter_mut().enumerate() {
                let next =
                    next_bytes::<WIDTH, { WIDTH - 2 }>(law, parity, before[row..].as_flattened());
                states[1..WIDTH - 1].copy_from_slice(&next);
            }
            // What has not changed in one generation will not in the next. Most of a machine is so.
            if cells == before && !kernel.rule.strobes() {
                return Self::middle(square);
            }
            parity ^= 1;
        }
        let mut middle = Self::EMPTY;
        for (row, states) in middle.0.iter_mut().enumerate() {
            *states = next_bytes::<WIDTH, SIDE>(law, parity, &cells[row + 1..].as_flattened()[1..]);
        }
        middle
    }

    fn read(layers: &[&Leaf], top: usize, left: usize) -> Self {
        Self(std::array::from_fn(|row| {
            let values = layers.iter().enumerate().map(|(layer, leaf)| {
                spread((leaf.0[top + row] >> left) as u8) << layer.saturating_sub(1)
            });
            let states = values.sum::<u64>().to_le_bytes();
            std::array::from_fn(|col| states[col])
        }))
    }

    fn write(&self, layers: &mut [Leaf], top: usize, left: usize) {
        for (row, states) in self.0.iter().enumerate() {
            let states = std::array::from_fn(|col| states.get(col).copied().unwrap_or(0));
            for (layer, leaf) in layers.iter_mut().enumerate() {
                leaf.0[top + row] |= u32::from(states_in_layer(states, layer)) << left;
            }
        }
    }
}
