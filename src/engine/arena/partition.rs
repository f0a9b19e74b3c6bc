//! The arena's cells on one partition, and which of its blocks are awake.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::engine::blocks::Block;
use crate::engine::set_bits;

pub const STRIPS: usize = 48;
pub const BLOCKS: usize = Blocks::BITS as usize;

/// A bit for each block of a strip.
pub type Blocks = u128;

/// From one strip to the next. The spare blocks keep neighbouring strips out of the same sets of the processor's cache.
pub const PITCH: usize = BLOCKS + 6;

/// A *place* is the number of a block among those of all strips. It is less than this power of two.
pub const PLACES: usize = (STRIPS * PITCH).next_power_of_two();

/// The rim is kept empty, so that a ship beside any live cell is still wholly on the field.
const INNER_STRIPS: u64 = (1 << (STRIPS - 3)) - (1 << 3);
const INNER_BLOCKS: Blocks = Blocks::MAX << 12 >> 6;

/// By place. Each place has one more to its east, so that neither needs its bounds checked.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Cells(pub [Block; PLACES + PITCH]);

pub struct Partition {
    pub cells: Box<Cells>,
    /// By strip, the blocks to compute when the pattern next comes to this partition.
    awake: [Blocks; STRIPS],
    /// A bit for each strip that has any.
    awake_strips: u64,
    /// Those of all strips together.
    awake_anywhere: Blocks,
}

impl Partition {
    pub fn new() -> Self {
        let cells = bytemuck::zeroed_box();
        Self { cells, awake: [0; STRIPS], awake_strips: 0, awake_anywhere: 0 }
    }

    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &[Block] {
        &self.cells.0[strip * PITCH..][..BLOCKS]
    }

    #[inline(always)]
    pub fn strip_mut(&mut self, strip: usize) -> &mut [Block] {
        &mut self.cells.0[strip * PITCH..][..BLOCKS]
    }

    pub fn is_at_rest(&self) -> bool {
        self.awake_strips == 0
    }

    #[inline(always)]
    pub fn is_awake_at_rim(&self) -> bool {
        self.awake_anywhere & !INNER_BLOCKS != 0 || self.awake_strips & !INNER_STRIPS != 0
    }

    #[inline(always)]
    pub fn awake(&self) -> impl Iterator<Item = (usize, Blocks)> {
        set_bits(self.awake_strips).map(|strip| (strip as usize, self.awake[strip as usize]))
    }

    /// No strip past the last has any.
    #[inline(always)]
    pub fn awake_in(&self, strip: usize) -> Blocks {
        self.awake.get(strip).copied().unwrap_or(0)
    }

    /// The strips that have awake blocks, a bit for each. The caller must [take](Self::take_awake_in) all those.
    #[inline(always)]
    pub fn take_awake_strips(&mut self) -> u64 {
        self.awake_anywhere = 0;
        std::mem::take(&mut self.awake_strips)
    }

    #[inline(always)]
    pub fn take_awake_in(&mut self, strip: usize) -> Blocks {
        std::mem::take(&mut self.awake[strip])
    }

    #[inline(always)]
    pub fn wake(&mut self, strip: usize, blocks: Blocks) {
        self.awake[strip] |= blocks;
        self.awake_strips |= u64::from(blocks != 0) << strip;
        self.awake_anywhere |= blocks;
    }

    /// Wakes what is made from changed blocks of the other partition, given that this is partition `phase`.
    ///
    /// The second set of blocks has changed in the columns that the next strip's halo takes. In both, the lowest bit
    /// stands for the block that `first` has.
    #[inline(always)]
    pub fn wake_for_change(
        &mut self,
        phase: usize,
        strip: usize,
        first: Blocks,
        changes: [u32; 2],
    ) {
        // Multiplying is much cheaper than shifting a number of two words.
        let [any, at_side] = changes.map(u64::from).map(|bits| bits | bits << 1);
        self.wake(strip, Blocks::from(any) * (first >> phase));
        self.wake(strip + 1 - 2 * phase, Blocks::from(at_side) * (first >> phase));
    }

    pub fn put_to_rest(&mut self) {
        set_bits(self.take_awake_strips()).for_each(|strip| self.awake[strip as usize] = 0);
    }
}

/// The runs of set bits.
#[inline(always)]
pub fn runs(mut blocks: Blocks) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = (blocks != 0).then(|| blocks.trailing_zeros())?;
        // Adding the lowest bit carries through the run, to the first bit past it.
        let carried = blocks.wrapping_add(blocks & blocks.wrapping_neg());
        blocks &= carried;
        Some(start as usize..carried.trailing_zeros() as usize)
    })
}
