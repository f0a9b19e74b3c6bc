//! Looking into the tiles, for an owner that keeps track of what is where.

use super::flags::Index;
use super::map::ROWS;
use super::{TileCell, Tiles};
use crate::base::geometry::{Coord, Rect};
use crate::engine::blocks::WIDTH;

/// The cells of one tile. The lowest bit of a row is its leftmost cell.
pub type TileRows = [u32; ROWS];

impl Tiles {
    pub fn len(&self) -> usize {
        self.map.tiles.len()
    }

    /// Shows each *watched* tile that has cells, with its area on the first partition. A tile is watched from
    /// when it is made until `keep` returns false for it. Returns how many were watched.
    ///
    /// With `in_any_phase`, it is enough that a tile has cells on some partition.
    pub fn keep_watching(
        &mut self,
        in_any_phase: bool,
        mut keep: impl FnMut(&Self, Rect, &TileRows) -> bool,
    ) -> usize {
        let mut watched = Vec::new();
        self.map.watched.drain(|index, _| watched.push(index));
        for &index in &watched {
            let ((row, col), cells) =
                (self.map.tiles[index as usize].position, self.present(index));
            let (rows, cols) = (ROWS as Coord, WIDTH as Coord);
            let area =
                Rect { top: Coord::from(row) * rows, left: Coord::from(col) * cols, rows, cols };
            let is_empty = match in_any_phase {
                true => self.map.partitions.iter().all(|own| own.cells[index as usize].is_empty()),
                false => cells.is_empty(),
            };
            *self.map.watched.of(index) =
                u8::from(is_empty || keep(self, area, bytemuck::cast_ref(cells)));
        }
        watched.len()
    }

    /// Drops the empty tiles. The next two passes then compute all the others.
    pub fn drop_unused(&mut self) {
        self.shorten_lap();
        self.map.partitions[1 - self.phase].empty();
        self.map.partitions.iter_mut().for_each(|partition| partition.awake.drain(|_, _| {}));
        (self.last_pass, self.idle_passes) = ([0; 2], 0);
        self.map.clear_out();
    }

    /// Drops the tiles that are not in use, and watches all the others.
    pub fn watch_afresh(&mut self) {
        self.map.clear_out();
        (1..self.len() as Index).for_each(|index| *self.map.watched.of(index) = 1);
    }

    /// The rows of a square that has this top left, and is no wider than a tile.
    pub fn square_at<const SIDE: usize>(&self, corner: TileCell) -> [u32; SIDE] {
        let ((row, col), top, left) = self.locate(corner);
        let mut rows = [0; SIDE];
        for down in 0..=(top + SIDE - 1) / ROWS {
            for across in 0..=(left + SIDE - 1) / WIDTH {
                let tile =
                    self.present(self.map.index_of((row + down as i64, col + across as i64)));
                let (own, theirs) = if down == 0 { (0, top) } else { (ROWS - top, 0) };
                for (cells, &bits) in rows[own..].iter_mut().zip(&tile.rows()[theirs..]) {
                    *cells |= (u64::from(bits) << (across * WIDTH) >> left) as u32 % (1 << SIDE);
                }
            }
        }
        rows
    }
}
