//! Where on the plane anything but gliders may be.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::glider::{Glider, Heading, QUARTERS};
use crate::base::geometry::{Cell, Coord, Rect};
use crate::engine::tiles::TileCell;

/// The side of a sector, in cells and in quarters.
pub const SIDE: Coord = 64;
pub const SPAN: Coord = SIDE * QUARTERS;

/// Its row and its column, counted in sectors.
pub type Sector = Cell;

pub fn sector_of((row, col): TileCell) -> Sector {
    (row.div_euclid(SIDE) as i64, col.div_euclid(SIDE) as i64)
}

/// Those that the area touches.
pub fn sectors_of(area: Rect) -> impl Iterator<Item = Sector> + Clone {
    let (first, last) =
        (sector_of((area.top, area.left)), sector_of((area.bottom() - 1, area.right() - 1)));
    (first.0..last.0 + 1).flat_map(move |row| (first.1..last.1 + 1).map(move |col| (row, col)))
}

impl Glider {
    pub fn sector(self, time: u64) -> Sector {
        let (row, col) = self.heading.mirror(self.centre(time));
        sector_of((row >> 2, col >> 2))
    }
}

#[derive(Default)]
pub struct Sectors {
    busy: FxHashSet<Sector>,
    /// The busy ones and those that touch them.
    hot: FxHashSet<Sector>,
    /// Each hot one in the mirror of each heading: its diagonal, and its row.
    by_diagonal: BTreeSet<(Heading, i64, i64)>,
    newly_hot: Vec<Sector>,
}

impl Sectors {
    pub fn hot_count(&self) -> usize {
        self.hot.len()
    }

    pub fn is_busy(&self, sector: Sector) -> bool {
        self.busy.contains(&sector)
    }

    pub fn is_hot(&self, sector: Sector) -> bool {
        self.hot.contains(&sector)
    }

    pub fn make_busy(&mut self, sector: Sector) {
        if self.busy.insert(sector) {
            for near in around(sector).filter(|&near| self.hot.insert(near)) {
                self.by_diagonal.extend(diagonal_keys(near));
                self.newly_hot.push(near);
            }
        }
    }

    /// Each is given once.
    pub fn pop_newly_hot(&mut self) -> Option<Sector> {
        self.newly_hot.pop()
    }

    /// They all stay hot until [`Self::cool`], so those that are found busy again cost little.
    pub fn forget_busy(&mut self) {
        self.busy.clear();
    }

    pub fn cool(&mut self) {
        let is_cold = |sector: &Sector| !around(*sector).any(|near| self.busy.contains(&near));
        for key in self.hot.extract_if(is_cold).flat_map(diagonal_keys) {
            self.by_diagonal.remove(&key);
        }
    }

    /// The first time from `now` on at which the glider is in a hot sector, or touches a corner of one.
    pub fn arrival(&self, glider: Glider, now: u64) -> Option<u64> {
        let (now, lane) = (Coord::from(now), glider.row - glider.col);
        let (first_row, heading) = ((glider.row + now).div_euclid(SPAN) as i64, glider.heading);
        let entry_on = |diagonal: i64| {
            let ahead = self.by_diagonal.range((heading, diagonal, first_row)..);
            let entries =
                ahead.take_while(|key| (key.0, key.1) == (heading, diagonal)).map(|key| {
                    let (top, left) =
                        (Coord::from(key.2) * SPAN, Coord::from(key.2 - diagonal) * SPAN);
                    (top - glider.row, left - glider.col)
                });
            let mut to_come = entries.filter(|&(by_row, by_col)| by_row.min(by_col) + SPAN > now);
            to_come.next().map(|(by_row, by_col)| by_row.max(by_col).max(now))
        };
        // A lane runs through two diagonals of sectors by turns.
        let first = lane.div_euclid(SPAN) as i64;
        [first, first + 1].into_iter().filter_map(entry_on).min()?.try_into().ok()
    }
}

fn around((row, col): Sector) -> impl Iterator<Item = Sector> {
    (0..9).map(move |index| (row + index / 3 - 1, col + index % 3 - 1))
}

fn diagonal_keys(sector: Sector) -> [(Heading, i64, i64); 4] {
    Heading::all().map(|heading| {
        let (row, col) = heading.mirror(sector);
        (heading, row - col, row)
    })
}
