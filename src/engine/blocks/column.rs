//! The blocks of one pass, stacked for computing.
//!
//! Each run of blocks that stand one above the other is copied, with its halo, into one long column of
//! 32-bit rows. The whole column is then advanced in a single loop, with no thought for where one run ends
//! and the next begins: what goes wrong there stays in the halos.
//!
//! Each new row is written in the place of the one above it, so the work is done in place.

use super::stencil::{BlockRoutine, Stencil};
use crate::engine::kernel::{Line, Vector};

/// The longest pass, and how far apart the partitions are.
pub const GENERATIONS: usize = 4;

/// The size of a block. With its halo it is 32 cells wide, and two blocks high.
pub const WIDTH: usize = 32 - 2 * GENERATIONS;
pub const HEIGHT: usize = 2 * GENERATIONS;

pub type Block = [u32; HEIGHT];

/// The rows in the widest vector.
const LINE_ROWS: usize = 2 * Line::WORDS;

#[derive(Default)]
pub struct Column(Vec<Line>);

impl Column {
    /// Room for that many blocks, to be filled by [`joined`]. A run needs one more than it gives.
    #[inline(always)]
    pub fn sources(&mut self, blocks: usize) -> &mut [Block] {
        let lines = (blocks * HEIGHT).div_ceil(LINE_ROWS) + 1;
        if self.0.len() < lines {
            self.0.resize(lines, Line::default());
        }
        bytemuck::cast_slice_mut(&mut self.0)
    }

    /// Advances the first blocks. Each result is the middle of the source at its place and the one after.
    #[inline(always)]
    pub fn advance<V: Vector>(
        &mut self,
        blocks: usize,
        generations: u32,
        stencil: impl Stencil<V>,
    ) -> &[Block] {
        let vectors = (blocks * HEIGHT).div_ceil(2 * V::LANES);
        let words = &mut bytemuck::cast_slice_mut(&mut self.0)[..(vectors + 1) * V::LANES];
        for _ in 0..generations {
            stencil.advance(words);
        }
        bytemuck::cast_slice(&self.0)[GENERATIONS - generations as usize..].as_chunks().0
    }
}

/// The 32 columns that a new block is made from, out of two neighbours on partition `from`.
#[inline(always)]
pub fn joined(mut west: Block, east: Block, from: usize) -> Block {
    let first_column = from * (WIDTH - 2 * GENERATIONS);
    for (west, east) in west.iter_mut().zip(east) {
        *west = *west >> first_column | east << (WIDTH - first_column);
    }
    west
}

/// The columns of a block on that partition which the next pass also gives to the block beside it.
#[inline(always)]
pub fn side_columns(partition: usize) -> u32 {
    0xff << (8 * side_byte(partition))
}

/// Those columns are one byte of each row.
#[inline(always)]
fn side_byte(partition: usize) -> usize {
    partition * (WIDTH / 8 - 1)
}

/// Puts the middles of the results in up to 64 blocks of that partition. Returns a bit for each block that
/// has changed, and a bit for each that has changed in its [`side_columns`].
#[inline(always)]
pub fn keep<V: Vector>(results: &[Block], blocks: &mut [Block], partition: usize) -> [u64; 2] {
    let mut changes = [0; 2];
    for (result, block) in results.iter().zip(blocks).rev() {
        keep_one::<V>(result, block, partition, &mut changes);
    }
    changes
}

/// As [`keep`] for one block, whose two bits are put below those that `changes` has.
#[inline(always)]
pub fn keep_one<V: Vector>(
    result: &Block,
    block: &mut Block,
    partition: usize,
    changes: &mut [u64; 2],
) {
    let before = *block;
    for row in 0..HEIGHT {
        block[row] = (result[row] >> GENERATIONS) % (1 << WIDTH);
    }
    let [any, at_side] = V::differ(before, *block, side_byte(partition));
    *changes = [2 * changes[0] + u64::from(any), 2 * changes[1] + u64::from(at_side)];
}

/// Advances a square of 32×32 cells, as if nothing were round it.
pub struct Alone {
    /// For each generation, a row or a column on every side must be empty.
    pub rows: [u32; 32],
    /// At most those of a pass.
    pub generations: usize,
}

impl BlockRoutine for Alone {
    type Output = [u32; 32];

    #[inline(always)]
    fn run<V: Vector>(mut self, stencil: impl Stencil<V>) -> [u32; 32] {
        // Each generation moves the rows up by one, so they start that much lower.
        let mut lines = [Line::default(); 4];
        bytemuck::cast_slice_mut(&mut lines)[self.generations..][..32].copy_from_slice(&self.rows);
        for _ in 0..self.generations {
            stencil.advance(bytemuck::cast_slice_mut(&mut lines));
        }
        self.rows.copy_from_slice(&bytemuck::cast_slice(&lines)[..32]);
        self.rows
    }
}
