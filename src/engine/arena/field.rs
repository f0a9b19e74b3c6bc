//! The arena's cells, and which blocks of them need computing.
//!
//! The field is cut into upright strips, and those into [blocks](crate::engine::blocks).

use std::ops::Range;

use super::clusters::for_each_cluster;
use super::partition::{BLOCKS, Blocks, Cells, Partition, STRIPS, runs};
use super::pass::{Passes, Progress, Scratch};
use crate::base::geometry::Cell;
use crate::engine::blocks::{BlockRule, GENERATIONS, HEIGHT, WIDTH};

/// Generations in a pass.
pub const PASS: u64 = GENERATIONS as u64;

/// A rectangle on the field, or beyond it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub rows: Range<i32>,
    pub cols: Range<i32>,
}

impl Area {
    pub fn padded(&self, margin: i32) -> Self {
        let pad = |range: &Range<i32>| range.start - margin..range.end + margin;
        Self { rows: pad(&self.rows), cols: pad(&self.cols) }
    }
}

pub struct Field {
    partitions: [Partition; 2],
    /// The partition that holds the present generation.
    phase: usize,
    /// By strip, the blocks that may have cells on either partition.
    used: [Blocks; STRIPS],
    scratch: Scratch,
}

impl Field {
    pub const BYTES: usize = 2 * size_of::<Cells>();

    pub fn new() -> Self {
        let partitions = [Partition::new(), Partition::new()];
        Self { partitions, phase: 0, used: [0; STRIPS], scratch: Scratch::new() }
    }

    /// The top left for a pattern of that size, in the middle of the field and of its strips.
    pub fn place_for(rows: i32, cols: i32) -> (i32, i32) {
        let (middle_row, middle_col) = (BLOCKS / 2 * HEIGHT, STRIPS / 2 * WIDTH + WIDTH / 2);
        (middle_row as i32 - rows / 2, middle_col as i32 - cols / 2)
    }

    pub fn clear(&mut self) {
        for (strip, used) in self.used.iter_mut().enumerate() {
            for run in runs(std::mem::take(used)) {
                for partition in &mut self.partitions {
                    partition.strip_mut(strip)[run.clone()].fill([0; HEIGHT]);
                }
            }
        }
        self.partitions.iter_mut().for_each(Partition::put_to_rest);
        self.phase = 0;
    }

    /// How far the present partition is from the first, down and across.
    fn offset(&self) -> i32 {
        (self.phase * GENERATIONS) as i32
    }

    /// Flips the cells that `bits` marks, from `col` to the right.
    #[inline]
    pub fn toggle(&mut self, row: i32, col: i32, bits: u32) {
        let (row, col) = ((row - self.offset()) as usize, (col - self.offset()) as usize);
        let (mut strip, mut bits) = (col / WIDTH, u64::from(bits) << (col % WIDTH));
        while bits != 0 {
            let cells = bits as u32 % (1 << WIDTH);
            self.partitions[self.phase].strip_mut(strip)[row / HEIGHT][row % HEIGHT] ^= cells;
            self.note_edit(strip, row / HEIGHT);
            (strip, bits) = (strip + 1, bits >> WIDTH);
        }
    }

    /// Wakes what is made from this block, and the block itself, which is no longer what its own sources give.
    #[inline]
    fn note_edit(&mut self, strip: usize, block: usize) {
        let bit = 1 << block;
        self.used[strip] |= bit;
        self.partitions[self.phase].wake(strip, bit);
        self.partitions[1 - self.phase].wake_for_change(1 - self.phase, strip, bit, [1; 2]);
    }

    /// Makes that many passes, but stops sooner if all comes to rest, or if the next pass would reach the rim.
    pub fn advance(&mut self, passes: u32, rule: &BlockRule) -> Progress {
        self.run(passes, GENERATIONS as u32, rule)
    }

    /// A pass of fewer generations. Returns false at the rim.
    pub fn short_pass(&mut self, generations: u32, rule: &BlockRule) -> bool {
        self.wake_all();
        let is_done = self.run(1, generations, rule).passes == 1;
        self.wake_all();
        is_done
    }

    /// Forgets which blocks are at rest.
    fn wake_all(&mut self) {
        for strip in 0..STRIPS {
            for block in runs(self.used[strip]).flatten() {
                let has_cells =
                    |partition: &Partition| partition.strip(strip)[block] != [0; HEIGHT];
                if self.partitions.iter().any(has_cells) {
                    self.note_edit(strip, block);
                    self.partitions[1 - self.phase].wake(strip, 1 << block);
                }
            }
        }
    }

    fn run(&mut self, most: u32, generations: u32, rule: &BlockRule) -> Progress {
        let Self { partitions, phase, used, scratch } = self;
        rule.run(Passes { partitions, phase, used, scratch, most, generations })
    }

    pub fn is_at_rest(&self) -> bool {
        self.partitions.iter().all(Partition::is_at_rest)
    }

    /// A hash of the blocks that are not at rest.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = 0u64;
        for (strip, blocks) in self.partitions[1 - self.phase].awake() {
            for run in runs(blocks) {
                let rows = self.partitions[self.phase].strip(strip)[run.clone()].as_flattened();
                let sum = rows.iter().fold(run.start as u32, |sum, &row| sum.wrapping_add(row));
                hash = (hash ^ u64::from(sum)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(20);
            }
        }
        hash
    }

    /// Visits each group of awake blocks that is small enough to be a ship. The area is two strips wide,
    /// from the first strip of the group.
    pub fn for_each_possible_ship(&self, mut visit: impl FnMut(Area)) {
        const MOST_BLOCKS: usize = 5;
        let (at, partition) =
            (|cell: usize| cell as i32 + self.offset(), &self.partitions[1 - self.phase]);
        for (strip, blocks) in partition.awake() {
            let west = partition.awake_in(strip - 1);
            for run in runs(blocks | partition.awake_in(strip + 1)) {
                let span = Blocks::MAX >> (BLOCKS - run.len()) << run.start;
                if run.len() <= MOST_BLOCKS && blocks & span != 0 && west & span == 0 {
                    let rows = at(run.start * HEIGHT)..at(run.end * HEIGHT);
                    visit(Area { rows, cols: at(strip * WIDTH)..at((strip + 2) * WIDTH) });
                }
            }
        }
    }

    /// Visits each awake block that is far from the middle.
    pub fn for_each_outlying_block(&self, mut visit: impl FnMut(Area)) {
        let at = |cell: usize| cell as i32 + self.offset();
        let is_outlying = |index: usize, len: usize| index.abs_diff(len / 2) > len / 5;
        for (strip, blocks) in self.partitions[1 - self.phase].awake() {
            for block in runs(blocks).flatten() {
                if is_outlying(strip, STRIPS) || is_outlying(block, BLOCKS) {
                    let rows = at(block * HEIGHT)..at((block + 1) * HEIGHT);
                    visit(Area { rows, cols: at(strip * WIDTH)..at((strip + 1) * WIDTH) });
                }
            }
        }
    }

    /// Visits the rows of blocks that have cells, each with the position of its lowest bit.
    pub fn for_each_row(&self, mut visit: impl FnMut(i32, i32, u32)) {
        for (strip, &used) in self.used.iter().enumerate() {
            let blocks = self.partitions[self.phase].strip(strip);
            for block in runs(used).flatten().filter(|&block| blocks[block] != [0; HEIGHT]) {
                let (top, left) = ((block * HEIGHT) as i32, (strip * WIDTH) as i32);
                for (row, &cells) in (top..).zip(&blocks[block]) {
                    visit(row + self.offset(), left + self.offset(), cells);
                }
            }
        }
    }

    /// Visits each cluster, given the place on the plane of the field's top left.
    pub fn for_each_cluster(&mut self, (top, left): Cell, visit: impl FnMut(&[Cell])) {
        let corner = (top + i64::from(self.offset()), left + i64::from(self.offset()));
        for_each_cluster(&mut self.partitions[self.phase], &self.used, corner, visit);
    }

    /// The parts of strips that an area covers: the first of their rows, those rows, the column of their
    /// lowest bit, and the bits that are in the area. Parts that have never had cells are left out.
    #[inline]
    pub fn slices(&self, area: &Area) -> impl Iterator<Item = (i32, &[u32], i32, u32)> {
        let offset = self.offset();
        let clip = move |range: &Range<i32>, len: usize| {
            let clip = |at: i32| (at - offset).clamp(0, len as i32 - 1) as usize;
            clip(range.start)..clip(range.end)
        };
        let (rows, cols) = (clip(&area.rows, BLOCKS * HEIGHT), clip(&area.cols, STRIPS * WIDTH));
        let blocks =
            Blocks::MAX << (rows.start / HEIGHT) & Blocks::MAX >> (BLOCKS - 1 - rows.end / HEIGHT);
        let strips = cols.start / WIDTH..cols.end.div_ceil(WIDTH);
        strips.filter(move |&strip| self.used[strip] & blocks != 0).map(move |strip| {
            let below = |col: usize| (1 << col.saturating_sub(strip * WIDTH).min(WIDTH)) - 1;
            let cells = &self.partitions[self.phase].strip(strip).as_flattened()[rows.clone()];
            let (top, left) = (rows.start as i32, (strip * WIDTH) as i32);
            (top + offset, cells, left + offset, below(cols.end) ^ below(cols.start))
        })
    }

    #[inline]
    pub fn is_empty_in(&self, area: &Area) -> bool {
        self.slices(area).all(|(_, rows, _, bits)| any_of(rows) & bits == 0)
    }

    /// The bounds of the cells in an area.
    pub fn bounds_in(&self, area: &Area) -> Option<Area> {
        let bounds = self.slices(area).filter_map(|(top, rows, left, bits)| {
            let cols = any_of(rows) & bits;
            let first = rows.iter().position(|row| row & cols != 0)? as i32;
            let last = rows.iter().rposition(|row| row & cols != 0)? as i32;
            let cols = left + cols.trailing_zeros() as i32..left + cols.ilog2() as i32 + 1;
            Some(Area { rows: top + first..top + last + 1, cols })
        });
        let union = |a: Range<i32>, b: Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        bounds.reduce(|a, b| Area { rows: union(a.rows, b.rows), cols: union(a.cols, b.cols) })
    }
}

#[inline]
fn any_of(rows: &[u32]) -> u32 {
    rows.iter().fold(0, |any, row| any | row)
}
