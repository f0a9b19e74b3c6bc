//! The engine for chaotic patterns on the plane. It stores [blocks](crate::engine::blocks), whose page explains
//! the two partitions and how blocks rest.
//!
//! A tile is eight blocks, one above the other, on each partition. Tiles are made where the pattern
//! goes, and each knows its neighbours, so a pass needs no hash table. A pass collects the tiles that have a
//! block awake, computes those blocks on all cores, and wakes what will be made from the ones that changed.
//!
//! Where oscillators would keep blocks awake for ever, there are more than two partitions. [`laps`] explains that.

mod flags;
mod laps;
mod map;
mod memo;
mod pass;
mod watching;

use std::time::Duration;

use self::flags::{Blocks, Index};
use self::laps::{Laps, SHORTEST_LAP};
use self::map::{Cells, ROWS, TileMap, blocks_with};
use self::memo::Memo;
use self::pass::{Pass, Task};
pub use self::watching::TileRows;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Coord};
use crate::engine::blocks::{BlockRule, GENERATIONS, HEIGHT, WIDTH, side_columns};
use crate::engine::interface::{DirectEngine, Engine, in_passes};
use crate::engine::{Builder, Kernel, Layers, Leaf};

/// Tiles that are computed between two looks at the clock.
const TILES_PER_LOOK: usize = 1000;

/// The most memory for the tiles with a long lap. The budget must have room for it several times over.
const MOST_BYTES_WITH_LONG_LAP: usize = 64 << 20;
const ROOM_TO_SPARE: u128 = 4;

/// The leaves that a tile is tall.
const LEAVES: usize = ROWS / Leaf::SIDE;

/// A cell in the coordinates of the tiles.
pub type TileCell = (Coord, Coord);

pub struct Tiles {
    map: TileMap,
    rule: BlockRule,
    /// The top left of tile (0, 0) on the first partition.
    origin: (Coord, Coord),
    /// The partition that holds the present generation.
    phase: usize,
    /// The length of the last pass from an even partition and from an odd one, or 0.
    last_pass: [u64; 2],
    /// What the last pass computed.
    tasks: Vec<Task>,
    /// How many passes in a row have had nothing to compute, since the last edit.
    idle_passes: usize,
    laps: Laps,
    /// What the budget was last found to allow a long lap. Edits may make many tiles before it is asked again.
    allowed_bytes: usize,
    memo: Memo,
}

/// Makes passes until the generations are done or it is time to look at the clock, and returns how many are done.
/// `pass` gets the generations that are left, and returns those that it did and the work that they took.
#[inline(always)]
pub fn until_next_look(generations: u64, mut pass: impl FnMut(u64) -> (u64, usize)) -> u64 {
    let (mut done, mut work) = (0, 0);
    while done < generations && work <= TILES_PER_LOOK {
        let (more_done, more_work) = pass(generations - done);
        done += more_done;
        work += more_work;
    }
    done
}

impl Engine for Tiles {
    fn load(&mut self, Layers { live: tree, .. }: &Layers, control: &Control) -> Result<()> {
        self.origin = (tree.frame.top, tree.frame.left);
        let Self { map, origin, .. } = self;
        for (top, left, leaf) in tree.leaves() {
            control.check()?;
            let ((row, col), first_row, first_col) = locate(top - origin.0, left - origin.1);
            // A leaf always lies in two tiles.
            for part in 0..2 {
                let in_tile =
                    |bits| (u64::from(bits) << first_col >> (part * WIDTH)) % (1 << WIDTH);
                let rows = Leaf(leaf.0.map(|bits| in_tile(bits) as u32));
                if !rows.is_empty() {
                    let index = map.tile_at((row, col + part as i64));
                    let cells =
                        &mut map.partitions[0].cells[index as usize].rows_mut()[first_row..];
                    cells.iter_mut().zip(rows.0).for_each(|(cells, bits)| *cells |= bits);
                    map.partitions[0].note_stale_count(index, Blocks::MAX);
                }
            }
        }
        Ok(())
    }

    fn advance(
        &mut self,
        generations: u64,
        time: Duration,
        _: Kernel,
        control: &Control,
    ) -> Result<u64> {
        in_passes(self, generations, time, control, |tiles, generations| {
            tiles.fit_budget(control);
            Ok(until_next_look(generations, |left| match tiles.period_at_rest() {
                Some(period) if period <= left => (left - left % period, 1),
                _ => (tiles.pass(left), tiles.work()),
            }))
        })
    }

    fn layers(&self, control: &Control) -> Result<Layers> {
        self.layers_with(std::iter::empty(), control)
    }

    fn bytes(&self) -> usize {
        self.map.bytes() + self.memo.bytes()
    }
}

impl DirectEngine for Tiles {
    fn get(&self, cell: Cell) -> u8 {
        let (position, row, col) = self.locate(self.place_of(cell));
        (self.present(self.map.index_of(position)).rows()[row] >> col & 1) as u8
    }

    fn set(&mut self, cell: Cell, state: u8) {
        self.set_at(self.place_of(cell), state);
    }

    fn population(&self, _: usize) -> u64 {
        self.map.partitions[self.phase].population()
    }
}

impl Tiles {
    /// An estimate of the memory for each leaf of the pattern, with the empty tiles round it.
    pub const BYTES_PER_LEAF: usize = 1500;

    pub fn new(kernel: Kernel) -> Self {
        let (map, rule) = (TileMap::new(), BlockRule::new(kernel));
        Self {
            map,
            rule,
            origin: (0, 0),
            phase: 0,
            last_pass: [0; 2],
            tasks: Vec::new(),
            idle_passes: 0,
            laps: Laps::new(),
            allowed_bytes: 0,
            memo: Memo::default(),
        }
    }

    /// A *place* is counted from the top left of tile (0, 0) on the first partition.
    pub fn place_of(&self, (row, col): Cell) -> TileCell {
        (Coord::from(row) - self.origin.0, Coord::from(col) - self.origin.1)
    }

    pub fn set_at(&mut self, place: TileCell, state: u8) {
        if self.map.lap() > SHORTEST_LAP && self.map.bytes() > self.allowed_bytes {
            self.shorten_lap();
        }
        let (position, row, col) = self.locate(place);
        let (index, block) = (self.map.tile_at(position), 1 << (row / HEIGHT));
        let cells = &mut self.map.partitions[self.phase].cells[index as usize].rows_mut()[row];
        *cells = *cells & !(1 << col) | u32::from(state) << col;
        self.map.note_change(index, self.phase, [block; 2]);
        // The block is no longer what its own sources give.
        *self.map.partitions[self.phase].awake.of(index) |= block;
        self.idle_passes = 0;
    }

    /// Its cells, and some more.
    pub fn layers_with(
        &self,
        more: impl Iterator<Item = TileCell>,
        control: &Control,
    ) -> Result<Layers> {
        let mut builder = Builder::new(control);
        for (tile, cells) in self.map.tiles.iter().zip(&self.map.partitions[self.phase].cells) {
            let left = Coord::from(tile.position.1) * WIDTH as Coord;
            let (col, shift) = ((left >> Leaf::LEVEL) as i64, left as usize % Leaf::SIDE);
            let halves = cells.rows().as_chunks().0.iter().zip(tile.position.0 * LEAVES as i64..);
            for (rows, row) in halves.filter(|(rows, _)| !Leaf(**rows).is_empty()) {
                for part in 0..2 {
                    let in_leaf = |bits| (u64::from(bits) << shift >> (part * Leaf::SIDE)) as u32;
                    builder.add_leaf((row, col + part as i64), &Leaf(rows.map(in_leaf)))?;
                }
            }
        }
        let offset = self.offset();
        for (row, col) in more.map(|(row, col)| (row - offset, col - offset)) {
            let [down, across] = [row, col].map(|cells| cells as usize % Leaf::SIDE);
            let at = ((row >> Leaf::LEVEL) as i64, (col >> Leaf::LEVEL) as i64);
            builder.leaf_at(at)?.0[down] |= 1 << across;
        }
        Ok(builder.finish()?.shifted(self.origin.0 + offset, self.origin.1 + offset).into())
    }

    /// Spends memory to save time in later passes, as far as the budget allows.
    #[inline]
    pub fn fit_budget(&mut self, control: &Control) {
        if self.rule.is_table() {
            self.memo.fit_budget(control);
        }
        let is_affordable = |map: &TileMap, lap: usize| {
            let bytes = map.bytes_with(lap);
            bytes <= MOST_BYTES_WITH_LONG_LAP && control.has_room(ROOM_TO_SPARE * bytes as u128)
        };
        let lap = self.map.lap();
        match self.laps.take_wanted() {
            Some(SHORTEST_LAP) => self.shorten_lap(),
            Some(longer) if is_affordable(&self.map, longer) => {
                self.map.lengthen_lap(longer);
                self.laps.start_afresh(&self.map, self.tasks.len());
            }
            // The tiles may have doubled before it is given up.
            _ if lap > SHORTEST_LAP && !is_affordable(&self.map, lap / 2) => self.shorten_lap(),
            _ => {}
        }
        self.allowed_bytes = 2 * self.map.bytes();
    }

    fn shorten_lap(&mut self) {
        if self.map.lap() > SHORTEST_LAP {
            self.map.shorten_lap(self.phase);
            self.phase %= 2;
            // The next pass must compute everything.
            (self.last_pass[self.phase], self.idle_passes) = (0, 0);
        }
        self.laps.start_afresh(&self.map, 0);
    }

    /// What the last pass has cost, counted in tiles.
    pub fn work(&self) -> usize {
        1 + self.tasks.len()
    }

    /// After how many generations all is as it is now, if nothing is awake.
    pub fn period_at_rest(&self) -> Option<u64> {
        let rounds = self.map.lap() as u64 / 2;
        (self.idle_passes >= self.map.lap()).then(|| rounds * self.last_pass.iter().sum::<u64>())
    }

    /// Makes one pass of a job of that many generations, and returns its length.
    pub fn pass(&mut self, generations: u64) -> u64 {
        let length = self.length_of_pass(generations);
        self.map.clear_out_if_crowded();
        if self.last_pass[self.phase % 2] != length {
            self.shorten_lap();
            (self.last_pass[self.phase], self.idle_passes) = (length, 0);
            self.wake_all();
        }
        let (from, to) = (self.phase, self.map.after(self.phase));
        let TileMap { tiles, partitions, .. } = &mut self.map;
        let [sources, targets] = partitions.get_disjoint_mut([from, to]).expect("a ring has two");
        self.tasks.clear();
        targets.awake.drain(|index, blocks| self.tasks.push(Task::new(index, blocks)));
        let (sources, generations) = (&sources.cells[..], length as u32);
        Pass { tiles, sources, from, generations }.run(
            &mut self.tasks,
            &mut targets.cells,
            &self.rule,
            &mut self.memo,
        );
        for task in &self.tasks {
            self.map.note_change(task.index, to, task.changes);
        }
        self.phase = to;
        self.idle_passes = if self.tasks.is_empty() { self.idle_passes + 1 } else { 0 };
        self.laps.record_pass(&self.map, to, &self.tasks);
        length
    }

    /// A pass of another length than the last has to compute everything. Where most is at rest, it is
    /// cheaper to cut the whole job into short passes of one length, which the next such job keeps.
    fn length_of_pass(&self, generations: u64) -> u64 {
        let last = self.last_pass[1 - self.phase % 2];
        let fitting = (1..=last)
            .rfind(|&length| last.is_multiple_of(length) && generations.is_multiple_of(length));
        let is_cheap = |length: &u64| {
            let work = (generations / length).saturating_mul(1 + self.tasks.len() as u64);
            work <= 4 * self.map.tiles.len() as u64
        };
        fitting.filter(is_cheap).unwrap_or(generations.min(GENERATIONS as u64))
    }

    /// Forgets which blocks of the next pass are at rest. The lap must be the shortest.
    fn wake_all(&mut self) {
        let (from, to) = (self.phase, 1 - self.phase);
        for index in 1..self.map.tiles.len() as Index {
            let occupied = |partition: usize, columns| {
                blocks_with(&self.map.partitions[partition].cells[index as usize], columns)
            };
            let sources = [occupied(from, u32::MAX), occupied(from, side_columns(from))];
            let own = occupied(to, u32::MAX);
            *self.map.partitions[to].awake.of(index) |= own;
            self.map.note_change(index, from, sources);
        }
    }

    fn present(&self, index: Index) -> &Cells {
        &self.map.partitions[self.phase].cells[index as usize]
    }

    /// How far the present partition lies below the first, and to its right.
    pub fn offset(&self) -> Coord {
        (self.phase % 2 * GENERATIONS) as Coord
    }

    fn locate(&self, (row, col): TileCell) -> (Cell, usize, usize) {
        locate(row - self.offset(), col - self.offset())
    }
}

/// The tile at these offsets from the origin, and the row and the column in it.
fn locate(row: Coord, col: Coord) -> (Cell, usize, usize) {
    let (rows, cols) = (ROWS as Coord, WIDTH as Coord);
    let position = (row.div_euclid(rows) as i64, col.div_euclid(cols) as i64);
    (position, row.rem_euclid(rows) as usize, col.rem_euclid(cols) as usize)
}
