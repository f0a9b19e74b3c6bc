//! How far an analysis may go.

use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::board::Board;
use crate::control::Control;
use crate::engine::Logic;
use crate::error::Result;

/// How many generations an analysis looks ahead, unless it is told otherwise.
pub const DEFAULT_LIMIT: u64 = 100_000;

/// What the user may set.
#[derive(Clone, Copy)]
pub struct Limits {
    pub generations: u64,
    /// `None` leaves it to how the pattern grows.
    pub population: Option<u128>,
    pub time: Option<Duration>,
}

impl Limits {
    pub fn of(generations: u64) -> Self {
        Self { generations, population: None, time: None }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::of(DEFAULT_LIMIT)
    }
}

/// What is left for one attempt at a proof, in cells stepped by a single generation. It is counted, not
/// timed, so that the result is the same on every machine.
pub struct Effort {
    left: u64,
    /// More, for when there is a good sign.
    reserve: u64,
    spent: u64,
}

impl Effort {
    /// What a generation costs besides its cells.
    const OVERHEAD: u64 = 30;

    pub fn new(allowance: u64) -> Self {
        Self { left: allowance, reserve: 0, spent: 0 }
    }

    pub fn set_reserve(&mut self, reserve: u64) {
        self.reserve = reserve;
    }

    pub fn draw_on_reserve(&mut self) {
        self.left += std::mem::take(&mut self.reserve);
    }

    /// Makes sure that there is this much left.
    pub fn top_up(&mut self, allowance: u64) {
        self.left = self.left.max(allowance);
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// For how many single generations of that many cells there is enough left.
    pub fn generations_for(&self, cells: u128) -> u64 {
        (u128::from(self.left) / (cells + u128::from(Self::OVERHEAD))) as u64
    }

    /// Returns whether there was enough. If not, nothing is left.
    pub fn spend(&mut self, cells: u128, generations: u64) -> bool {
        let is_enough = generations <= self.generations_for(cells);
        if is_enough {
            let cost = generations * (cells as u64 + Self::OVERHEAD);
            self.left -= cost;
            self.spent += cost;
        } else {
            self.left = 0;
        }
        is_enough
    }
}

/// For how many cells a generation of the board counts. What is still or of period 2 costs the engines
/// next to nothing, while a lone glider keeps whole tiles busy.
pub fn weight(board: &Board, control: &Control) -> Result<u128> {
    const PER_BUSY_TILE: u128 = 12;
    let later = board.advanced(board.generations_left().min(2), control)?;
    let changes = board.tree(control)?.combined(&later.tree(control)?, Logic::Xor, control)?;
    let mut tiles = FxHashSet::default();
    changes.for_each_run(control, |(row, col), _| {
        tiles.insert((row >> 5, col >> 5));
        Ok(())
    })?;
    Ok(PER_BUSY_TILE * tiles.len() as u128 + board.population() / 32)
}
