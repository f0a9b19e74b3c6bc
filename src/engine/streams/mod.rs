//! The tiles, for rules that have Life's glider. A glider that is far from all else is moved, not computed.
//!
//! A self-constructing pattern is mostly a tape: thousands of gliders on their way between a few small machines.
//! The tape never repeats and passes itself in the other direction, so HashLife learns little from it. Here such
//! gliders are *free*: they are off the tiles, and cost nothing until they arrive.
//!
//! The plane is cut into *sectors*. Every 32 generations a *survey* makes three things true:
//!
//! 1. Every cell on the tiles is in a *busy* sector, or is part of a known glider.
//! 2. A glider that will come near another before the next survey is in a busy sector.
//! 3. A busy sector and the eight round it are *hot*, and no free glider is in a hot sector.
//!
//! So all but plain flight starts in a busy sector. Its effects spread by at most 32 cells before the next survey,
//! and a glider flies 8. A sector's side is 64 cells, so they cannot reach a free glider.
//!
//! A survey looks only at the tiles outside the busy sectors, and at the gliders that are due. The cost of a flight
//! is therefore a few searches in sorted sets, however long it is. When the tiles are at rest, time skips ahead to
//! the next glider that is due. No survey sees the skipped time. So if the tiles' period is long, as for a gun with
//! its eater, every sector that has cells in any phase is made busy first.

mod agenda;
mod glider;
mod lines;
mod sectors;
mod spotting;
#[cfg(test)]
mod tests;
mod traffic;

use std::time::Duration;

use rustc_hash::FxHashSet;

use self::glider::Glider;
pub use self::glider::{GLIDER_PHASES, flies_in};
use self::sectors::{SIDE, Sectors, sector_of, sectors_of};
use self::spotting::spot_gliders;
use self::traffic::Traffic;
use crate::base::budget::Charge;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Coord};
use crate::engine::blocks::GENERATIONS;
use crate::engine::interface::{DirectEngine, Engine, in_passes};
use crate::engine::tiles::{Tiles, until_next_look};
use crate::engine::{Kernel, Layers};

/// The most generations from one survey to the next.
const INTERVAL: u64 = 32;

// What is left over covers the sizes of the gliders, and the offset between the tiles' two partitions.
const _: () = assert!((INTERVAL + INTERVAL / 4) as Coord + 24 <= SIDE);

/// No stream of gliders has a period this short, and in that time nothing strays far from where a survey sees it.
const SHORT_PERIOD: u64 = 2 * GENERATIONS as u64;

/// Surveying all phases of a longer period costs as much as running it this often.
const PERIODS_WORTH_A_SKIP: u64 = 8;

/// Freeing a glider costs as much as computing it for some hundred generations, so a shorter run has no surveys.
const SHORTEST_RUN: u64 = 512;

/// Sectors stay busy until all tiles are surveyed afresh. That waits for this much work for each tile.
const WORK_PER_FULL_SURVEY: usize = 512;

/// The work of surveying a tile, where that of computing one for a pass is 1.
const WORK_TO_SURVEY: usize = 8;

/// Lifting fewer gliders than this leaves too few tiles empty to matter.
const MANY_GLIDERS: usize = 32;

/// Estimates, which leave room for a glider's leaf when the pattern comes out as a quadtree.
const BYTES_PER_GLIDER: usize = 700;
const BYTES_PER_SECTOR: usize = 200;

pub struct Streams {
    tiles: Tiles,
    sectors: Sectors,
    traffic: Traffic,
    /// The generations since the pattern was loaded.
    now: u64,
    /// No pass may go beyond this time without a survey. It is 0 before the first.
    safe_until: u64,
    /// Since the last full survey.
    work: usize,
    charge: Charge,
}

impl Engine for Streams {
    fn load(&mut self, cells: &Layers, control: &Control) -> Result<()> {
        self.tiles.load(cells, control)
    }

    fn advance(
        &mut self,
        generations: u64,
        time: Duration,
        _: Kernel,
        control: &Control,
    ) -> Result<u64> {
        in_passes(self, generations, time, control, |streams, generations| {
            streams.tiles.fit_budget(control);
            Ok(until_next_look(generations, |left| streams.pass(left)))
        })
    }

    fn layers(&self, control: &Control) -> Result<Layers> {
        let free = self.traffic.free().flat_map(|glider| glider.cells(self.now));
        self.tiles.layers_with(free, control)
    }

    fn bytes(&self) -> usize {
        self.tiles.bytes() + self.charge.bytes()
    }
}

impl DirectEngine for Streams {
    fn get(&self, cell: Cell) -> u8 {
        let is_in_flight = || {
            self.traffic.free_count() > 0
                && self.traffic.covers(self.tiles.place_of(cell), self.now)
        };
        u8::from(self.tiles.get(cell) == 1 || is_in_flight())
    }

    fn set(&mut self, cell: Cell, state: u8) {
        // Without free gliders, the next survey is soon enough to find the change.
        if self.traffic.free_count() > 0 {
            self.sectors.make_busy(sector_of(self.tiles.place_of(cell)));
            self.land();
        }
        self.tiles.set(cell, state);
    }

    fn population(&self, layer: usize) -> u64 {
        self.tiles.population(layer) + 5 * self.traffic.free_count() as u64
    }
}

impl Streams {
    pub fn new(kernel: Kernel) -> Self {
        debug_assert!(flies_in(kernel.rule));
        Self {
            tiles: Tiles::new(kernel),
            sectors: Sectors::default(),
            traffic: Traffic::new(INTERVAL),
            now: 0,
            safe_until: 0,
            work: 0,
            charge: Charge::default(),
        }
    }

    /// Does some of the generations of a job, and returns how many and the work that they took.
    #[inline]
    fn pass(&mut self, generations: u64) -> (u64, usize) {
        let mut work = 0;
        let has_surveys = self.safe_until > 0 || self.now + generations >= SHORTEST_RUN;
        if has_surveys && self.now + GENERATIONS as u64 > self.safe_until {
            // A long period takes a dearer survey, which only a long skip repays.
            let is_worthwhile = |&period: &u64| {
                period <= SHORT_PERIOD
                    || period * PERIODS_WORTH_A_SKIP <= self.quiet_for(generations)
            };
            let period = self.tiles.period_at_rest().filter(is_worthwhile);
            work += self.survey(period.is_some_and(|period| period > SHORT_PERIOD));
            let quiet = self.quiet_for(generations);
            if let Some(period) =
                period.and(self.tiles.period_at_rest()).filter(|&period| period <= quiet)
            {
                let skipped = quiet - quiet % period;
                self.now += skipped;
                return (skipped, work);
            }
        }
        let done = self.tiles.pass(generations);
        self.now += done;
        self.work += self.tiles.work();
        (done, work + self.tiles.work())
    }

    /// For how many of those generations no glider is due.
    fn quiet_for(&self, generations: u64) -> u64 {
        generations.min(self.traffic.quiet_until().saturating_sub(self.now))
    }

    /// With `of_all_phases`, every sector that has cells at any time in the tiles' lap becomes busy.
    #[inline(never)]
    fn survey(&mut self, of_all_phases: bool) -> usize {
        let Self { tiles, sectors, traffic, now, .. } = self;
        let is_full = self.work > WORK_PER_FULL_SURVEY * tiles.len();
        if is_full {
            tiles.watch_afresh();
            sectors.forget_busy();
            self.work = 0;
        }
        let mut gliders = FxHashSet::default();
        let surveyed = tiles.keep_watching(of_all_phases, |tiles, area, rows| {
            let own = sectors_of(area);
            if own.clone().all(|sector| sectors.is_busy(sector)) {
                return false;
            }
            let corner = (area.top + tiles.offset(), area.left + tiles.offset());
            let is_clear = !of_all_phases && spot_gliders(tiles, corner, *rows, *now, &mut gliders);
            if !is_clear {
                own.for_each(|sector| sectors.make_busy(sector));
            }
            is_clear
        });
        traffic.set_grounded(gliders, *now);
        traffic.announce_meetings(sectors, *now);
        if is_full {
            sectors.cool();
        }
        let lifted = traffic.lift(sectors, *now);
        self.draw(&lifted, 0);
        self.land();

        self.safe_until = self.now + INTERVAL;
        self.charge.set(
            self.traffic.len() * BYTES_PER_GLIDER + self.sectors.hot_count() * BYTES_PER_SECTOR,
        );
        let work = WORK_TO_SURVEY * (1 + surveyed);
        self.work += work;
        if lifted.len() > MANY_GLIDERS.max(self.tiles.len() / 16) {
            // A whole tape has been lifted, and has left most tiles empty.
            self.tiles.drop_unused();
        }
        work
    }

    fn land(&mut self) {
        let landed = self.traffic.land(&mut self.sectors, self.now);
        self.draw(&landed, 1);
    }

    fn draw(&mut self, gliders: &[Glider], state: u8) {
        for cell in gliders.iter().flat_map(|glider| glider.cells(self.now)) {
            self.tiles.set_at(cell, state);
        }
    }
}
