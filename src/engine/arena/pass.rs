//! Four generations of the arena's waking blocks.
//!
//! Each run of such blocks in a strip is copied, with its halo, into one long column of 32-bit rows. The
//! whole column is then advanced in a single loop, with no thought for where one run ends and the next
//! begins: what goes wrong there stays in the halos.

use std::ops::Range;

use super::stencil::{Stencil, Work};
use crate::engine::kernel::{Line, Vector};

pub const GENERATIONS: usize = 4;

/// Of a block. With its halo it is a word wide, and two blocks high.
pub const WIDTH: usize = 32 - 2 * GENERATIONS;
pub const HEIGHT: usize = 2 * GENERATIONS;

pub const STRIPS: usize = 48;
pub const BLOCKS: usize = Blocks::BITS as usize;

/// A bit for each block of a strip.
pub type Blocks = u128;

type Block = [u32; HEIGHT];

/// The spare block keeps neighbouring strips out of the same sets of the processor's cache.
type Strip = [Block; BLOCKS + 6];

/// The rows in the widest vector. A column has that many spare rows at either end.
const SPARE_ROWS: usize = 2 * Line::WORDS;

pub struct Lattice {
    pub strips: Box<[Strip; STRIPS]>,
    /// By strip, the blocks to compute when the pattern next comes to this lattice.
    awake: [Blocks; STRIPS],
    /// A bit for each strip that has any.
    pub awake_strips: u64,
}

impl Lattice {
    pub fn new() -> Self {
        let strips = vec![[[0; HEIGHT]; BLOCKS + 6]; STRIPS].into_boxed_slice();
        let strips = strips.try_into().expect("the length is that of the array");
        Self { strips, awake: [0; STRIPS], awake_strips: 0 }
    }

    #[inline(always)]
    pub fn awake(&self) -> impl Iterator<Item = (usize, Blocks)> {
        let mut strips = self.awake_strips;
        std::iter::from_fn(move || {
            let strip = (strips != 0).then(|| strips.trailing_zeros() as usize)?;
            strips &= strips - 1;
            Some((strip, self.awake[strip]))
        })
    }

    #[inline(always)]
    pub fn wake(&mut self, strip: usize, blocks: Blocks) {
        self.awake[strip] |= blocks;
        self.awake_strips |= u64::from(blocks != 0) << strip;
    }

    /// Wakes what is made from changed blocks of the other lattice, given that this is lattice `phase`.
    /// The second set of blocks has changed in the columns that the next strip's halo takes.
    #[inline(always)]
    pub fn wake_for_change(&mut self, phase: usize, strip: usize, [any, at_side]: [Blocks; 2]) {
        if phase == 1 {
            self.wake(strip, any | any >> 1);
            self.wake(strip - 1, at_side | at_side >> 1);
        } else {
            self.wake(strip, any | any << 1);
            self.wake(strip + 1, at_side | at_side << 1);
        }
    }

    #[inline(always)]
    pub fn put_to_rest(&mut self) {
        while self.awake_strips != 0 {
            self.awake[self.awake_strips.trailing_zeros() as usize] = 0;
            self.awake_strips &= self.awake_strips - 1;
        }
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

#[derive(Default)]
pub struct Scratch {
    /// Each generation is computed from one into the other.
    columns: [Vec<Line>; 2],
    /// The strip and the blocks of each run in the column.
    runs: Vec<(usize, Range<usize>)>,
}

/// From lattice `FROM` to the other.
pub struct Pass<'a, const FROM: usize> {
    pub from: &'a mut Lattice,
    pub to: &'a mut Lattice,
    pub scratch: &'a mut Scratch,
    pub generations: u32,
}

impl<const FROM: usize> Work for Pass<'_, FROM> {
    /// The number of blocks in the column.
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self, stencil: impl Stencil<V>) -> usize {
        let Self { from, to, scratch, generations } = self;
        scratch.runs.clear();
        let mut blocks = 0;
        for (strip, awake) in to.awake() {
            for run in runs(awake) {
                blocks += run.len() + 1;
                scratch.runs.push((strip, run));
            }
        }
        to.put_to_rest();
        let lines = (blocks * HEIGHT).div_ceil(SPARE_ROWS) + 2;
        if scratch.columns[0].len() < lines {
            scratch.columns.iter_mut().for_each(|column| column.resize(lines, Line::default()));
        }
        let [column, next] = &mut scratch.columns;
        let mut column: &mut [u32] = bytemuck::cast_slice_mut(column);
        let mut next: &mut [u32] = bytemuck::cast_slice_mut(next);

        let mut free = column[SPARE_ROWS..].as_chunks_mut().0;
        for (strip, run) in &scratch.runs {
            let sources = run.start - FROM..run.end + 1 - FROM;
            let west = &from.strips[strip - FROM][sources.clone()];
            let east = &from.strips[strip + 1 - FROM][sources];
            let (wide, rest) = free.split_at_mut(west.len());
            for ((wide, west), east) in wide.iter_mut().zip(west).zip(east) {
                *wide = Self::joined(*west, *east);
            }
            free = rest;
        }
        for _ in 0..generations {
            advance(column, next, blocks * HEIGHT, stencil);
            std::mem::swap(&mut column, &mut next);
        }
        let mut results = column[SPARE_ROWS + GENERATIONS..].as_chunks().0;
        for (strip, run) in &scratch.runs {
            let changes = Self::keep(results, &mut to.strips[*strip][run.clone()]);
            from.wake_for_change(FROM, *strip, [changes[0] << run.start, changes[1] << run.start]);
            results = &results[run.len() + 1..];
        }
        blocks
    }
}

impl<const FROM: usize> Pass<'_, FROM> {
    /// Where the 32 columns begin in the two strips that they are cut from.
    const FIRST_COLUMN: usize = FROM * (WIDTH - 2 * GENERATIONS);

    /// The columns of a new block that the neighbouring strip takes in the next pass.
    const SIDE: u32 = 0xff << ((1 - FROM) * (WIDTH - 2 * GENERATIONS));

    #[inline(always)]
    fn joined(mut west: Block, east: Block) -> Block {
        for (west, east) in west.iter_mut().zip(east) {
            *west = *west >> Self::FIRST_COLUMN | east << (WIDTH - Self::FIRST_COLUMN);
        }
        west
    }

    /// Puts the middle of the results in place. Returns which blocks that has changed, and which at the side.
    #[inline(always)]
    fn keep(results: &[Block], blocks: &mut [Block]) -> [Blocks; 2] {
        let (mut any, mut at_side) = (0, 0);
        for (result, block) in results.iter().zip(blocks).rev() {
            let (mut new, mut changes) = (*result, 0);
            for (new, old) in new.iter_mut().zip(*block) {
                *new = (*new >> GENERATIONS) % (1 << WIDTH);
                changes |= *new ^ old;
            }
            *block = new;
            any = any << 1 | Blocks::from(changes != 0);
            at_side = at_side << 1 | Blocks::from(changes & Self::SIDE != 0);
        }
        [any, at_side]
    }
}

/// The first of up to 24 rows, each at most 24 cells wide and 4 cells from the left, a pass later.
pub struct Alone(pub [u32; 32]);

impl Work for Alone {
    type Output = [u32; 32];

    #[inline(always)]
    fn run<V: Vector>(mut self, stencil: impl Stencil<V>) -> [u32; 32] {
        let [column, next] = &mut [[0; 32 + 2 * SPARE_ROWS]; 2];
        column[SPARE_ROWS..][..32].copy_from_slice(&self.0);
        for _ in 0..GENERATIONS / 2 {
            advance(column, next, 32, stencil);
            advance(next, column, 32, stencil);
        }
        self.0.copy_from_slice(&column[SPARE_ROWS..][..32]);
        self.0
    }
}

/// One generation of that many rows, which begin after the spare ones. Two rows share each lane.
#[inline(always)]
fn advance<V: Vector>(from: &[u32], to: &mut [u32], rows: usize, stencil: impl Stencil<V>) {
    let step = 2 * V::LANES;
    let len = rows.next_multiple_of(step);
    let above = from[SPARE_ROWS - 1..][..len].chunks_exact(step);
    let level = from[SPARE_ROWS..][..len].chunks_exact(step);
    let below = from[SPARE_ROWS + 1..][..len].chunks_exact(step);
    let next = to[SPARE_ROWS..][..len].chunks_exact_mut(step);
    for (((above, level), below), next) in above.zip(level).zip(below).zip(next) {
        let mut words = [0; Line::WORDS];
        stencil.next(load(above), load(level), load(below)).store(&mut words);
        next.copy_from_slice(&bytemuck::cast_slice(&words)[..step]);
    }
}

#[inline(always)]
fn load<V: Vector>(rows: &[u32]) -> V {
    let mut words = [0; Line::WORDS];
    bytemuck::cast_slice_mut(&mut words)[..2 * V::LANES].copy_from_slice(rows);
    V::load(&words)
}
