//! Computing the tiles that are awake, on all cores if they are many.

use std::cell::RefCell;
use std::ops::Range;

use super::flags::{Blocks, Index};
use super::map::{BLOCKS, Cells, Tile};
use super::memo::Memo;
use crate::engine::blocks::{BlockRoutine, BlockRule, Column, GENERATIONS, Stencil, joined, keep};
use crate::engine::kernel::Vector;
use crate::engine::parallel;

/// The tiles in one column, which then fits in the first-level cache.
const BATCH: usize = 32;

/// The tiles that a thread takes on at a time.
const SHARE: usize = 2 * BATCH;

/// With fewer tiles than this, waking another thread costs more than it saves.
const WORTH_SHARING: usize = 256;

thread_local! {
    static COLUMN: RefCell<Column> = RefCell::default();
}

pub struct Task {
    pub index: Index,
    /// From the first block that is awake to the last.
    blocks: Range<u8>,
    /// Afterwards, the blocks that have changed, and those that have at the side.
    pub changes: [Blocks; 2],
}

impl Task {
    #[inline(always)]
    pub fn new(index: Index, awake: Blocks) -> Self {
        let blocks = awake.trailing_zeros() as u8..(Blocks::BITS - awake.leading_zeros()) as u8;
        Self { index, blocks, changes: [0; 2] }
    }

    #[inline(always)]
    fn blocks(&self) -> Range<usize> {
        self.blocks.start.into()..self.blocks.end.into()
    }
}

pub struct Pass<'a> {
    pub tiles: &'a [Tile],
    /// The cells on partition `from`.
    pub sources: &'a [Cells],
    pub from: usize,
    pub generations: u32,
}

/// Some tasks, with the part of the other partition that they write to.
struct Share<'a> {
    tasks: &'a mut [Task],
    targets: &'a mut [Cells],
    /// The index of the first target.
    first: usize,
}

impl Pass<'_> {
    #[inline]
    pub fn run(
        &self,
        tasks: &mut [Task],
        mut targets: &mut [Cells],
        rule: &BlockRule,
        memo: &mut Memo,
    ) {
        debug_assert!(tasks.is_sorted_by_key(|task| task.index));
        let compute = |share: &mut Share, memo: Option<&mut Memo>| {
            COLUMN.with_borrow_mut(|column| rule.run(Compute { pass: self, share, column, memo }));
        };
        if tasks.len() < WORTH_SHARING {
            let is_slow = rule.is_table() && self.generations == GENERATIONS as u32;
            let memo = if is_slow { memo.for_pass(tasks.len()) } else { None };
            return compute(&mut Share { tasks, targets, first: 0 }, memo);
        }
        let (mut shares, mut first) = (Vec::with_capacity(tasks.len().div_ceil(SHARE)), 0);
        for tasks in tasks.chunks_mut(SHARE) {
            let end = tasks[tasks.len() - 1].index as usize + 1;
            let (own, rest) = targets.split_at_mut(end - first);
            shares.push(Share { tasks, targets: own, first });
            (targets, first) = (rest, end);
        }
        parallel::for_each(&mut shares, |share, _| compute(share, None));
    }
}

struct Compute<'a, 'b> {
    pass: &'a Pass<'a>,
    share: &'a mut Share<'b>,
    column: &'a mut Column,
    memo: Option<&'a mut Memo>,
}

impl BlockRoutine for Compute<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, stencil: impl Stencil<V>) {
        let Self { pass: &Pass { tiles, sources, from, generations }, share, column, mut memo } =
            self;
        let from = from % 2;
        for batch in share.tasks.chunks_mut(BATCH) {
            let (free, mut len) = (column.sources(BATCH * (BLOCKS + 1)), 0);
            for task in &*batch {
                let square = tiles[task.index as usize].squares[from];
                let square = square.map(|index| &sources[index as usize].0);
                // These count on from the square's northern tiles into its southern ones.
                let first = task.blocks().start + from * (BLOCKS - 1);
                for (wide, block) in free[len..][..task.blocks().len() + 1].iter_mut().zip(first..)
                {
                    let (west, block) = (block / BLOCKS % 2 * 2, block % BLOCKS);
                    *wide = joined(square[west][block], square[west + 1][block], from);
                }
                len += task.blocks().len() + 1;
            }
            let mut results = match &mut memo {
                None => column.advance(len, generations, stencil),
                Some(memo) => memo.advance(&free[..len], places_of(batch), stencil),
            };
            for task in batch {
                let blocks = &mut share.targets[task.index as usize - share.first].0[task.blocks()];
                let changes = keep::<V>(results, blocks, 1 - from);
                task.changes = changes.map(|changed| (changed as Blocks) << task.blocks.start);
                results = &results[blocks.len() + 1..];
            }
        }
    }
}

/// Where the blocks of the tasks are in their column. After each task's there is one more, for the halo.
fn places_of(batch: &[Task]) -> impl Iterator<Item = usize> {
    let mut next = 0;
    batch.iter().flat_map(move |task| {
        let places = next..next + task.blocks().len();
        next = places.end + 1;
        places
    })
}
