//! Listing the field's cells cluster by cluster, which spares the analysis sorting them into clusters.
//!
//! It is a flood fill. A cell is taken off the field when it is listed, so none is listed twice, and the fill goes
//! on until no cell is left. Then all are put back.

use super::partition::{Blocks, PITCH, Partition, STRIPS, runs};
use crate::base::geometry::Cell;
use crate::engine::blocks::{Block, HEIGHT, WIDTH};
use crate::engine::set_bits;

/// Cells that are at most this far apart have a neighbour in common.
const REACH: usize = 2;
const SIDE: usize = 2 * REACH + 1;

/// From a row of one strip to the same row of the next.
const STRIDE: usize = PITCH * HEIGHT;

/// Visits each cluster, with its cells in reading order. `corner` is the place on the plane of the partition's top left.
pub fn for_each_cluster(
    partition: &mut Partition,
    used: &[Blocks; STRIPS],
    corner: Cell,
    mut visit: impl FnMut(&[Cell]),
) {
    let blocks = &mut partition.cells.0;
    let (occupied, mut cluster) = (occupied(blocks, used), Vec::with_capacity(64));
    for &(place, _) in &occupied {
        let (top, left) = ((place % PITCH * HEIGHT) as i64, (place / PITCH * WIDTH) as i64);
        while let Some(row) = set_bits(rows_with_cells(&blocks[place])).next() {
            let cells = &mut blocks[place][row as usize];
            cluster.clear();
            cluster.push((top + i64::from(row), left + i64::from(cells.trailing_zeros())));
            *cells &= *cells - 1;
            let mut searched = 0;
            while let Some(&centre) = cluster.get(searched) {
                take_cells_near(centre, blocks.as_flattened_mut(), &mut cluster);
                searched += 1;
            }
            cluster.sort_unstable();
            cluster.iter_mut().for_each(|cell| *cell = (corner.0 + cell.0, corner.1 + cell.1));
            visit(&cluster);
        }
    }
    for (place, block) in occupied {
        blocks[place] = block;
    }
}

/// The blocks that have cells, with their places.
fn occupied(blocks: &[Block], used: &[Blocks; STRIPS]) -> Vec<(usize, Block)> {
    let mut occupied = Vec::with_capacity(30);
    for (strip, &used) in used.iter().enumerate() {
        for place in runs(used).flatten().map(|block| strip * PITCH + block) {
            // Taking an empty block off again is cheaper than a branch that the processor cannot foresee.
            occupied.push((place, blocks[place]));
            occupied.truncate(occupied.len() - usize::from(blocks[place] == [0; HEIGHT]));
        }
    }
    occupied
}

fn rows_with_cells(block: &Block) -> u64 {
    block.iter().rfold(0, |rows, &cells| rows << 1 | u64::from(cells != 0))
}

/// Moves the cells within reach of the centre from the field to the cluster.
#[inline]
fn take_cells_near((row, col): Cell, rows: &mut [u32], cluster: &mut Vec<Cell>) {
    let (top, left) = (row as usize - REACH, col as usize - REACH);
    let (west, east) = rows[left / WIDTH * STRIDE + top..][..STRIDE + SIDE].split_at_mut(STRIDE);
    let (window, mut taken) = (((1 << SIDE) - 1) << (left % WIDTH), 0);
    // Each row gets a byte of `taken`.
    for down in 0..SIDE {
        let cells = (u64::from(west[down]) | u64::from(east[down]) << WIDTH) & window;
        west[down] &= !cells as u32;
        east[down] &= !(cells >> WIDTH) as u32;
        taken |= cells >> (left % WIDTH) << (8 * down);
    }
    for bit in set_bits(taken).map(|bit| bit as usize) {
        cluster.push(((top + bit / 8) as i64, (left + bit % 8) as i64));
    }
}
