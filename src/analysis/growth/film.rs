//! A pattern at any generation, in any order.

use std::collections::BTreeMap;

use crate::analysis::cells::{LiveCell, found_in};
use crate::analysis::certificate::Motion;
use crate::analysis::effort::{Metered, listing_cost};
use crate::analysis::work::{Guess, Miss, Work};
use crate::board::Board;

/// For each motion of a list, one bit.
pub type Mask = u32;

/// The fewest generations between two copies that are kept on the way, and the most copies.
const LEAST_GAP: u64 = 128;
const MOST_KEPT: usize = 200;

pub struct Film {
    /// By the generations that have elapsed. The first is the start.
    kept: BTreeMap<u64, Metered>,
}

impl Film {
    pub fn new(board: &Board) -> Self {
        Self { kept: BTreeMap::from([(0, Metered::new(board))]) }
    }

    /// The pattern at that time, ready to go on from there.
    pub fn at(&mut self, time: u64, work: &mut Work) -> Guess<Metered> {
        let (&known, run) = self.kept.range(..=time).next_back().ok_or(Miss::NotFound)?;
        let (mut elapsed, mut run) = (known, run.clone());
        while elapsed < time {
            elapsed = time.min(elapsed + (elapsed / 16).max(LEAST_GAP).next_multiple_of(4));
            work.advance(&mut run, elapsed)?;
            if self.kept.len() == MOST_KEPT {
                let mut every_other = [true, false].into_iter().cycle();
                self.kept.retain(|_, _| every_other.next() == Some(true));
            }
            self.kept.insert(elapsed, run.clone());
            // A copy has to be fetched from its engine, and later put into a new one.
            work.spend(listing_cost(run.board(), work.control)?, 2)?;
        }
        Ok(run)
    }

    pub fn cells_at(&mut self, time: u64, work: &mut Work) -> Guess<Vec<LiveCell>> {
        let run = self.at(time, work)?;
        work.cells(run.board())
    }

    /// For each of the cells, which are some of those at that time, the motions that carry it.
    /// No lap may be longer than the time.
    pub fn masks(
        &mut self,
        cells: &[LiveCell],
        time: u64,
        motions: &[Motion],
        work: &mut Work,
    ) -> Guess<Vec<Mask>> {
        let mut masks = vec![0; cells.len()];
        let mut bits = Vec::from_iter(motions.iter().enumerate());
        bits.sort_by_key(|(_, motion)| motion.lap);
        for same_lap in bits.chunk_by(|a, b| a.1.lap == b.1.lap) {
            let lap = same_lap[0].1.lap;
            let before = self.cells_at(time.checked_sub(lap).ok_or(Miss::NotFound)?, work)?;
            let after = self.cells_at(time + lap, work)?;
            for (bit, motion) in same_lap {
                let (down, across) = motion.shift();
                let both = found_in(cells, (-down, -across), &before).zip(found_in(
                    cells,
                    (down, across),
                    &after,
                ));
                for (mask, (was, will_be)) in masks.iter_mut().zip(both) {
                    *mask |= Mask::from(was && will_be) << bit;
                }
            }
        }
        Ok(masks)
    }
}
