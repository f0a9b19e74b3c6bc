//! Telling whether a tile holds nothing but gliders.

use rustc_hash::FxHashSet;

use super::glider::Glider;
use crate::base::geometry::Coord;
use crate::engine::tiles::{TileCell, TileRows, Tiles};

/// A glider counts only with this many dead cells round its box. Two that head the same way then never touch.
const CLEARANCE: usize = 3;

/// How far from any of a glider's cells that may reach.
const REACH: usize = 2 + CLEARANCE;

/// Adds the gliders that have a cell in the tile. Returns false as soon as it finds anything else.
pub fn spot_gliders(
    tiles: &Tiles,
    (top, left): TileCell,
    mut rows: TileRows,
    now: u64,
    gliders: &mut FxHashSet<Glider>,
) -> bool {
    for row in 0..rows.len() {
        while rows[row] != 0 {
            let cell = (top + row as Coord, left + Coord::from(rows[row].trailing_zeros()));
            let Some(glider) = glider_with(cell, tiles, now) else { return false };
            gliders.insert(glider);
            for (row, col) in glider.cells(now) {
                if let Some(bits) = rows.get_mut((row - top) as usize) {
                    *bits &= !1u32.unbounded_shl((col - left) as u32);
                }
            }
        }
    }
    true
}

fn glider_with((row, col): TileCell, tiles: &Tiles, now: u64) -> Option<Glider> {
    let (top, left) = (row - REACH as Coord, col - REACH as Coord);
    let rows = tiles.square_at::<{ 2 * REACH + 1 }>((top, left));
    // If the cell is part of a glider, then the 5×5 cells round it hold that glider and nothing else.
    let near = |row: usize| rows[CLEARANCE + row] >> CLEARANCE & 0b1_1111;
    let down = (0..3).find(|&row| near(row) != 0)?;
    let across = (near(down) | near(down + 1) | near(down + 2)).trailing_zeros() as usize;
    let bits = (0..3).map(|row| (near(down + row) >> across & 0b111) << (3 * row)).sum();
    let side = 3 + 2 * CLEARANCE;
    let with_clearance = rows[down..][..side].iter().map(|row| row >> across & ((1 << side) - 1));
    let corner = (top + (CLEARANCE + down) as Coord, left + (CLEARANCE + across) as Coord);
    Glider::in_box(bits, corner, now)
        .filter(|_| with_clearance.map(u32::count_ones).sum::<u32>() == 5)
}
