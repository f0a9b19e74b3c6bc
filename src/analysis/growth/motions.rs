//! Finding the motions of a growing pattern.
//!
//! A motion *carries* a cell if the cell is also there a lap earlier and a lap later, moved as the motion
//! says. A gun is carried by its own motion, the first of its gliders by theirs, and the stream between by
//! both. So of the cells that no known motion carries, the first in reading order is never in the middle of
//! a stream. Where it and its neighbours are next seen gives another motion.

use num_integer::Integer;

use super::film::Film;
use crate::analysis::cells::{LiveCell, Velocity, World};
use crate::analysis::certificate::Motion;
use crate::analysis::work::{Guess, Miss, Work, ensure};
use crate::base::geometry::{Cell, Rect};
use crate::base::numbers::divisors;
use crate::board::Board;

/// A pattern that seems to need more motions than this is taken to have no such order.
pub const MOST_MOTIONS: usize = 24;

/// The cells that are looked for together are at most this many, and this many times the rule's range apart.
const LANDMARK_CELLS: usize = 48;
const LANDMARK_RADIUS: u64 = 12;

/// In how many phases the motions must carry every cell.
const PHASES: u64 = 7;

/// The population cannot tell a phase from its mirror image, nor a glider's phases apart. So a lap may be
/// a small multiple of one of its periods, or divide one. They come in order.
pub fn laps_to_try(periods: &[u64]) -> Vec<u64> {
    let of_period = |&period: &u64| {
        [24, 20, 14, 9]
            .into_iter()
            .flat_map(move |times| divisors(times * period))
            .filter(move |&lap| lap <= 4 * period.max(16))
    };
    let mut laps = Vec::from_iter(periods.iter().flat_map(of_period));
    laps.sort_unstable();
    laps.dedup();
    laps
}

/// Looks for the motions of a pattern. Each lap is one of `laps`, or a common multiple of some.
pub struct MotionFinder<'a> {
    world: World,
    film: Film,
    laps: &'a [u64],
    /// The longest period that the population has shown.
    period: u64,
    breadth: u64,
}

impl<'a> MotionFinder<'a> {
    pub fn new(board: &Board, laps: &'a [u64], period: u64) -> Self {
        let breadth =
            board.bounds().map_or(0, |bounds| bounds.rows.max(bounds.cols).min(1000) as u64);
        Self { world: World::of(board), film: Film::new(board), laps, period, breadth }
    }

    /// Two or more motions that between them carry every cell, at that time and a little later.
    pub fn motions_from(&mut self, first: u64, work: &mut Work) -> Guess<Vec<Motion>> {
        let mut motions = Vec::new();
        self.complete(&mut motions, first, work)?;
        // A part of a machine may come back sooner than the whole, and be all that shows in one phase.
        let mut times = vec![first];
        for phase in 1..PHASES {
            let stretch = Motion::longest_lap(&motions).max(self.period);
            times.push(first + phase * stretch / PHASES + phase);
            self.complete(&mut motions, times[phase as usize], work)?;
        }
        // A landmark in a stream may have seemed to have a motion of its own. A real one is alone in
        // carrying some cell, though perhaps not in every phase.
        let mut masks = Vec::new();
        for time in times {
            if (0..motions.len()).any(|bit| !masks.contains(&(1 << bit))) {
                let cells = self.film.cells_at(time, work)?;
                masks.extend(self.film.masks(&cells, time, &motions, work)?);
            }
        }
        for bit in (0..motions.len()).rev() {
            if !masks.contains(&(1 << bit)) {
                masks.iter_mut().for_each(|mask| *mask &= !(1 << bit));
                motions.remove(bit);
            }
        }
        ensure(motions.len() > 1).map(|()| motions)
    }

    /// Adds motions, or lengthens their laps, until they carry every cell at that time.
    fn complete(&mut self, motions: &mut Vec<Motion>, time: u64, work: &mut Work) -> Guess<()> {
        let mut left = self.film.cells_at(time, work)?;
        self.drop_carried(&mut left, time, motions, work)?;
        while let Some(&first) = left.first() {
            let mut found = self.follow(&left, time, work)?;
            if let Some(known) = motions.iter().position(|known| known.velocity == found.velocity) {
                found.lap = found.lap.lcm(&motions.remove(known).lap);
            }
            motions.push(found);
            self.drop_carried(&mut left, time, &[found], work)?;
            ensure(left.first() != Some(&first) && motions.len() <= MOST_MOTIONS)?;
        }
        Ok(())
    }

    fn drop_carried(
        &mut self,
        cells: &mut Vec<LiveCell>,
        time: u64,
        motions: &[Motion],
        work: &mut Work,
    ) -> Guess<()> {
        let mut masks = self.film.masks(cells, time, motions, work)?.into_iter();
        cells.retain(|_| masks.next() == Some(0));
        Ok(())
    }

    /// The motion with the shortest lap that takes the first of the cells and its neighbours along for good.
    fn follow(&mut self, cells: &[LiveCell], time: u64, work: &mut Work) -> Guess<Motion> {
        let (first, range) = (cells[0], self.world.rule.range() as u64);
        let distance =
            |cell: &LiveCell| cell.at.0.abs_diff(first.at.0).max(cell.at.1.abs_diff(first.at.1));
        let mut landmark = Vec::from_iter(
            cells.iter().copied().filter(|cell| distance(cell) <= LANDMARK_RADIUS * range),
        );
        landmark.sort_by_key(distance);
        landmark.truncate(LANDMARK_CELLS);
        // The furthest cells are the least likely to be there by chance.
        landmark.reverse();
        let is_at = |board: &Board, shift: Cell, times: i64| {
            landmark.iter().all(|cell| board.state(cell.shifted(shift, times).at) == cell.state)
        };

        let mut run = self.film.at(time, work)?;
        for &lap in self.laps.iter().take_while(|&&lap| lap <= time) {
            // Only the cells within reach of the first can be what has become of it.
            work.advance(&mut run, time + lap)?;
            work.spend(run.board().population(), 1)?;
            let reach = Rect::cell(first.at).padded((lap * range).into());
            let later = work.cells(&run.board().cropped(reach, work.control)?)?;
            let mut shifts = Vec::from_iter(
                later.iter().map(|cell| (cell.at.0 - first.at.0, cell.at.1 - first.at.1)),
            );
            shifts.retain(|&shift| {
                self.world.is_same_after(lap, shift) && is_at(run.board(), shift, 1)
            });

            // It must have come that way, and go on for longer than a glider takes to cross the machine.
            let (back, on) = (
                (time / 4 / lap).max(1) as i64,
                (time.min(2000) + 4 * self.breadth).div_ceil(lap) as i64,
            );
            for times in [-1, -back, 2, on.max(3)] {
                if !shifts.is_empty() {
                    let other = self.film.at(time.wrapping_add_signed(times * lap as i64), work)?;
                    shifts.retain(|&shift| is_at(other.board(), shift, times));
                }
            }
            if let Some(&shift) = shifts.first() {
                return Ok(Motion { velocity: Velocity::new(shift, lap), lap });
            }
        }
        Err(Miss::NotFound)
    }
}
