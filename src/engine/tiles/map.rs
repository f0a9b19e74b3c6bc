//! Which tiles there are, how they are linked, and which are awake.

use std::cell::RefCell;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use super::flags::{Blocks, Flags, Index};
use crate::base::budget::Charge;
use crate::base::geometry::Cell;
use crate::engine::blocks::{Block, HEIGHT};
use crate::engine::kernel::count_ones;
use crate::engine::leaf::Quarters;

pub const BLOCKS: usize = Blocks::BITS as usize;
pub const ROWS: usize = BLOCKS * HEIGHT;

/// The tile that stands for every missing one, and stays empty.
const VOID: Index = 0;

/// The offsets of a tile's squares.
const SQUARES: [Quarters<Cell>; 2] =
    [[(0, 0), (0, 1), (1, 0), (1, 1)], [(-1, -1), (-1, 0), (0, -1), (0, 0)]];

/// A tile on one partition.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Cells(pub [Block; BLOCKS]);

impl Cells {
    pub fn rows(&self) -> &[u32] {
        self.0.as_flattened()
    }

    pub fn rows_mut(&mut self) -> &mut [u32] {
        self.0.as_flattened_mut()
    }

    pub fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    pub fn words(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }
}

/// The blocks that have a live cell in one of those columns.
pub fn blocks_with(cells: &Cells, columns: u32) -> Blocks {
    let has_any = |block: &Block| block.iter().fold(0, |any, row| any | row) & columns != 0;
    cells.0.iter().rfold(0, |blocks, block| blocks << 1 | Blocks::from(has_any(block)))
}

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub position: Cell,
    /// By the partition that a pass starts from, the tiles that this one is made from: those to the south-east
    /// of it, then those to the north-west. They are also the tiles that the result goes on to affect.
    pub squares: [Quarters<Index>; 2],
}

#[derive(Clone, Default)]
pub struct Partition {
    pub cells: Vec<Cells>,
    /// The blocks to compute when the pattern next comes here.
    pub awake: Flags,
    counts: RefCell<Counts>,
}

#[derive(Clone, Default)]
struct Counts {
    /// The blocks that have changed since their tiles were counted.
    stale: Flags,
    by_tile: Vec<u16>,
    total: u64,
}

impl Partition {
    /// Counts only the tiles that have changed since it was last asked.
    pub fn population(&self) -> u64 {
        let Counts { stale, by_tile, total } = &mut *self.counts.borrow_mut();
        stale.drain(|index, _| {
            let count = count_ones(self.cells[index as usize].words());
            *total += count;
            *total -= u64::from(std::mem::replace(&mut by_tile[index as usize], count as u16));
        });
        *total
    }

    #[inline(always)]
    pub fn note_stale_count(&mut self, index: Index, blocks: Blocks) {
        *self.counts.get_mut().stale.of(index) |= blocks;
    }

    pub fn empty(&mut self) {
        self.cells.fill(Cells::zeroed());
        let counts = self.counts.get_mut();
        counts.by_tile.fill(0);
        counts.total = 0;
    }

    fn is_in_use(&mut self, index: Index) -> bool {
        *self.awake.of(index) != 0 || blocks_with(&self.cells[index as usize], u32::MAX) != 0
    }

    fn move_tile(&mut self, from: Index, to: Index) {
        self.cells[to as usize] = self.cells[from as usize];
        *self.awake.of(to) = *self.awake.of(from);
        let counts = self.counts.get_mut();
        *counts.stale.of(to) = *counts.stale.of(from);
        counts.by_tile[to as usize] = counts.by_tile[from as usize];
    }
}

pub struct TileMap {
    pub tiles: Vec<Tile>,
    /// A ring, in which the first and the second way to cut the plane take turns.
    pub partitions: Vec<Partition>,
    /// Set for each new tile. It is for the owner of the tiles to take them off.
    pub watched: Flags,
    indices: FxHashMap<Cell, Index>,
    /// The number of tiles at which to clear out the empty ones.
    crowded: usize,
    charge: Charge,
}

impl TileMap {
    const LEAST_CROWD: usize = 64;

    pub fn new() -> Self {
        let mut map = Self {
            tiles: Vec::new(),
            partitions: vec![Partition::default(); 2],
            watched: Flags::default(),
            indices: FxHashMap::default(),
            crowded: Self::LEAST_CROWD,
            charge: Charge::default(),
        };
        map.push(Tile::default());
        map
    }

    pub fn bytes(&self) -> usize {
        self.charge.bytes()
    }

    /// The passes that lead once round the ring.
    #[inline(always)]
    pub fn lap(&self) -> usize {
        self.partitions.len()
    }

    #[inline(always)]
    pub fn after(&self, phase: usize) -> usize {
        if phase + 1 == self.lap() { 0 } else { phase + 1 }
    }

    /// Goes on round the same ring until it has that many partitions, which must be a multiple. Each copy is
    /// awake where its original is, so what is at rest is still what its sources give.
    pub fn lengthen_lap(&mut self, lap: usize) {
        for original in 0..lap - self.lap() {
            self.partitions.push(self.partitions[original].clone());
        }
        self.fit_to_tiles();
    }

    /// Keeps only that partition and the one before it. Which blocks of the earlier are at rest is no longer known.
    pub fn shorten_lap(&mut self, phase: usize) {
        let earlier = (phase + self.lap() - 1) % self.lap();
        self.partitions.rotate_left(earlier);
        self.partitions.truncate(2);
        self.partitions.rotate_left(earlier % 2);
        self.fit_to_tiles();
    }

    /// What the tiles would take with that many partitions. The table of indices and the tasks add a little.
    pub fn bytes_with(&self, lap: usize) -> usize {
        self.tiles.capacity() * (size_of::<Tile>() + 40 + lap * (size_of::<Cells>() + 4))
    }

    pub fn index_of(&self, position: Cell) -> Index {
        self.indices.get(&position).copied().unwrap_or(VOID)
    }

    /// Makes the tile if it is missing.
    #[inline(never)]
    pub fn tile_at(&mut self, position @ (row, col): Cell) -> Index {
        let index = *self.indices.entry(position).or_insert(self.tiles.len() as Index);
        if index as usize == self.tiles.len() {
            self.push(Tile { position, ..Tile::default() });
            *self.watched.of(index) = 1;
            for (from, square) in SQUARES.into_iter().enumerate() {
                for (corner, (down, across)) in square.into_iter().enumerate() {
                    if let Some(&neighbor) = self.indices.get(&(row + down, col + across)) {
                        self.tiles[index as usize].squares[from][corner] = neighbor;
                        self.tiles[neighbor as usize].squares[1 - from][3 - corner] = index;
                    }
                }
            }
        }
        index
    }

    fn push(&mut self, tile: Tile) {
        self.tiles.push(tile);
        self.fit_to_tiles();
    }

    fn fit_to_tiles(&mut self) {
        self.watched.resize(self.tiles.len());
        for partition in &mut self.partitions {
            partition.cells.resize(self.tiles.len(), Cells::zeroed());
            partition.awake.resize(self.tiles.len());
            partition.counts.get_mut().stale.resize(self.tiles.len());
            partition.counts.get_mut().by_tile.resize(self.tiles.len(), 0);
        }
        self.charge.set(self.bytes_with(self.lap()));
    }

    /// Wakes what is made from changed blocks of a tile on that partition. The second set of blocks has
    /// changed in the columns that the tile beside it takes.
    #[inline(always)]
    pub fn note_change(&mut self, index: Index, partition: usize, [any, at_side]: [Blocks; 2]) {
        self.partitions[partition].note_stale_count(index, any);
        let (next, other) = (self.after(partition), 1 - partition % 2);
        // Each block affects two. Those of the northern tile are in the low byte.
        let spread = |blocks: Blocks| {
            ((u16::from(blocks) | u16::from(blocks) << 1) << (other * (BLOCKS - 1))).to_le_bytes()
        };
        let [west, east] = if other == 0 { [any, at_side] } else { [at_side, any] }.map(spread);
        let affected = [west[0], east[0], west[1], east[1]];
        let awake = &mut self.partitions[next].awake;
        for (neighbor, blocks) in
            self.tiles[index as usize].squares[other].into_iter().zip(affected)
        {
            *awake.of(neighbor) |= blocks;
        }
        if *awake.of(VOID) != 0 {
            self.wake_missing(index, next, affected);
        }
    }

    /// Makes the tiles of a square that have blocks to wake.
    #[cold]
    fn wake_missing(&mut self, index: Index, partition: usize, affected: Quarters<Blocks>) {
        *self.partitions[partition].awake.of(VOID) = 0;
        let (row, col) = self.tiles[index as usize].position;
        for ((down, across), blocks) in SQUARES[partition % 2].into_iter().zip(affected) {
            if blocks != 0 {
                let neighbor = self.tile_at((row + down, col + across));
                *self.partitions[partition].awake.of(neighbor) |= blocks;
            }
        }
    }

    /// Drops the tiles that are empty and at rest, once there may be many.
    #[inline]
    pub fn clear_out_if_crowded(&mut self) {
        if self.tiles.len() > self.crowded {
            self.clear_out();
        }
    }

    pub fn clear_out(&mut self) {
        let (mut new_indices, mut kept) = (vec![VOID; self.tiles.len()], 1);
        for (new, old) in new_indices.iter_mut().zip(0..).skip(1) {
            if self.partitions.iter_mut().any(|partition| partition.is_in_use(old)) {
                self.tiles[kept as usize] = self.tiles[old as usize];
                if old != kept {
                    self.partitions.iter_mut().for_each(|partition| partition.move_tile(old, kept));
                }
                *self.watched.of(kept) = *self.watched.of(old);
                *new = kept;
                kept += 1;
            } else {
                for counts in self.partitions.iter_mut().map(|own| own.counts.get_mut()) {
                    counts.total -= u64::from(counts.by_tile[old as usize]);
                }
            }
        }
        self.tiles.truncate(kept as usize);
        self.crowded = self.tiles.len() * 3 / 2 + Self::LEAST_CROWD;
        if self.tiles.capacity() > 4 * self.crowded {
            self.tiles.shrink_to_fit();
            for partition in &mut self.partitions {
                partition.cells.truncate(kept as usize);
                partition.cells.shrink_to_fit();
            }
        }
        self.fit_to_tiles();
        self.indices.retain(|_, index| {
            *index = new_indices[*index as usize];
            *index != VOID
        });
        self.indices.shrink_to(4 * self.crowded);
        for tile in &mut self.tiles {
            tile.squares = tile.squares.map(|square| square.map(|old| new_indices[old as usize]));
        }
    }
}
