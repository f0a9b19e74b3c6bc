//! Four generations of the arena's waking blocks.
//!
//! A soup has only some twenty of them, in a few short runs. A loop over one run would end where the processor does
//! not expect it, which costs as much as a block does. So the places of all runs are listed first, and each later
//! step is one loop over that list.

use super::partition::{Blocks, PITCH, PLACES, Partition, STRIPS};
use crate::engine::blocks::{BlockRoutine, Column, Stencil, joined, keep_one};
use crate::engine::kernel::Vector;
use crate::engine::set_bits;

/// The places that are listed for each run, wanted or not. A run that needs more is cut in two.
const GROUP: usize = 16;

/// The most places in a list, which is as many as a word has bits for their changes.
const BATCH: usize = u64::BITS as usize;

/// It is added to the place after each run, whose cells are needed but whose result is garbage.
const HALO: u16 = PLACES as u16;

/// A place beyond the last strip, for that garbage.
const WASTE: usize = PLACES - 1;

const FIRST_GROUP: [u16; GROUP] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Awake blocks that stand one above the other.
#[derive(Clone, Copy, Default)]
struct Run {
    /// The bit of its first block.
    first: Blocks,
    strip: usize,
    len: usize,
}

pub struct Scratch {
    column: Column,
    runs: [Run; BATCH / 2],
    /// For each block of the column.
    places: [u16; BATCH],
}

impl Scratch {
    pub fn new() -> Self {
        let (column, runs) = (Column::default(), Default::default());
        Self { column, runs, places: [0; BATCH] }
    }
}

/// One pass after another, since choosing the instruction set and the circuit costs as much as a block or two.
pub struct Passes<'a> {
    pub partitions: &'a mut [Partition; 2],
    /// The partition that holds the present generation.
    pub phase: &'a mut usize,
    /// By strip, the blocks that have ever been computed.
    pub used: &'a mut [Blocks; STRIPS],
    pub scratch: &'a mut Scratch,
    pub most: u32,
    /// In each pass.
    pub generations: u32,
}

pub struct Progress {
    pub passes: u32,
    /// Those that were computed, with their halos.
    pub blocks: usize,
}

impl BlockRoutine for Passes<'_> {
    type Output = Progress;

    #[inline(always)]
    fn run<V: Vector>(self, stencil: impl Stencil<V>) -> Progress {
        let Self { partitions, phase, used, scratch, most, generations } = self;
        let mut progress = Progress { passes: 0, blocks: 0 };
        while progress.passes < most && !partitions[1 - *phase].is_awake_at_rim() {
            let [first, second] = partitions;
            progress.blocks += match phase {
                0 => Pass::<0> { from: first, to: second, used, scratch, generations }.run(stencil),
                _ => Pass::<1> { from: second, to: first, used, scratch, generations }.run(stencil),
            };
            (progress.passes, *phase) = (progress.passes + 1, 1 - *phase);
            if partitions[1 - *phase].is_at_rest() {
                break;
            }
        }
        progress
    }
}

/// From partition `FROM` to the other.
struct Pass<'a, const FROM: usize> {
    from: &'a mut Partition,
    to: &'a mut Partition,
    used: &'a mut [Blocks; STRIPS],
    scratch: &'a mut Scratch,
    generations: u32,
}

impl<const FROM: usize> Pass<'_, FROM> {
    /// Returns the number of blocks that it has computed.
    #[inline(always)]
    fn run<V: Vector>(mut self, stencil: impl Stencil<V>) -> usize {
        let (mut strips, mut unlisted) = (set_bits(self.to.take_awake_strips()), (0, 0));
        let mut total = 0;
        loop {
            let (runs, blocks) = self.list(&mut strips, &mut unlisted);
            let changes = self.compute(blocks, stencil);
            self.wake(runs, changes);
            total += blocks;
            if unlisted.1 == 0 {
                return total;
            }
        }
    }

    /// Fills a batch, and returns its runs and its blocks. `unlisted` is the strip in hand, with the blocks of it
    /// that are left for the next batch.
    #[inline(always)]
    fn list(
        &mut self,
        strips: &mut impl Iterator<Item = u32>,
        unlisted: &mut (usize, Blocks),
    ) -> (usize, usize) {
        let Scratch { runs, places, .. } = self.scratch;
        let ((mut strip, mut awake), mut count, mut blocks) = (*unlisted, 0, 0);
        loop {
            if awake == 0 {
                let Some(next) = strips.next() else { break };
                strip = next as usize;
                awake = self.to.take_awake_in(strip);
                self.used[strip] |= awake;
            }
            if blocks > BATCH - GROUP {
                break;
            }
            let first = awake & awake.wrapping_neg();
            let (start, mut later) = (awake.trailing_zeros(), awake & (awake + first));
            let mut len = (awake ^ later).count_ones() as usize;
            if len >= GROUP {
                std::hint::cold_path();
                (len, later) = (GROUP - 1, awake & Blocks::MAX << (GROUP - 1) << start);
            }
            (runs[count % runs.len()], awake) = (Run { first, strip, len }, later);

            // Four places share a word, and are moved by one addition.
            let place = strip * PITCH + start as usize;
            let mut group: [u64; GROUP / 4] = bytemuck::cast(FIRST_GROUP);
            group.iter_mut().for_each(|four| *four += place as u64 * 0x0001_0001_0001_0001);
            places[blocks..][..GROUP].copy_from_slice(bytemuck::cast_slice(&group));
            places[blocks + len] = (place + len) as u16 + HALO;
            (count, blocks) = (count + 1, blocks + len + 1);
        }
        *unlisted = (strip, awake);
        (count, blocks)
    }

    /// Returns a bit for each listed block that has changed, and a bit for each that has at its side.
    #[inline(always)]
    fn compute<V: Vector>(&mut self, blocks: usize, stencil: impl Stencil<V>) -> [u64; 2] {
        let Scratch { column, places, .. } = self.scratch;
        let (from, to) = (&self.from.cells.0, &mut self.to.cells.0);
        for (wide, &place) in column.sources(BATCH).iter_mut().zip(&places[..blocks]) {
            let west = usize::from(place).wrapping_sub(FROM * (PITCH + 1)) % PLACES;
            *wide = joined(from[west], from[west + PITCH], FROM);
        }
        let results = column.advance(blocks, self.generations, stencil);
        let mut changes = [0; 2];
        for (result, &place) in results.iter().zip(&places[..blocks.saturating_sub(1)]).rev() {
            keep_one::<V>(result, &mut to[usize::from(place).min(WASTE)], 1 - FROM, &mut changes);
        }
        changes
    }

    #[inline(always)]
    fn wake(&mut self, runs: usize, mut changes: [u64; 2]) {
        for &Run { first, strip, len } in &self.scratch.runs[..runs] {
            let own = changes.map(|bits| bits as u32 % (1 << len));
            self.from.wake_for_change(FROM, strip, first, own);
            changes = changes.map(|bits| bits >> (len + 1));
        }
    }
}
