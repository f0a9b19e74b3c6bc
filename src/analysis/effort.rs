//! How much work an attempt at a proof may do. It is counted, not timed, so that the result is the same
//! on every machine. A unit is about ten nanoseconds.

use rustc_hash::FxHashSet;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::board::Board;
use crate::engine::Logic;
use crate::topology::Space;

/// What is left of an allowance.
pub struct Effort {
    left: u64,
    spent: u64,
}

impl Effort {
    /// What a generation costs besides its cells.
    const OVERHEAD: u64 = 60;

    pub fn new(allowance: u64) -> Self {
        Self { left: allowance, spent: 0 }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Makes sure that there is this much left.
    pub fn top_up(&mut self, allowance: u64) {
        self.left = self.left.max(allowance);
    }

    /// For how many single generations of that weight there is enough left.
    pub fn generations_for(&self, weight: u128) -> u64 {
        (u128::from(self.left) / (weight + u128::from(Self::OVERHEAD))) as u64
    }

    /// Pays for that many single generations of that weight, and returns whether there was enough.
    /// If not, nothing is left.
    #[must_use]
    pub fn spend(&mut self, weight: u128, generations: u64) -> bool {
        let is_enough = generations <= self.generations_for(weight);
        if is_enough {
            self.deduct(generations * (weight as u64 + Self::OVERHEAD));
        } else {
            self.left = 0;
        }
        is_enough
    }

    /// Pays for work that was done under an allowance of its own.
    pub fn deduct(&mut self, cost: u64) {
        self.left = self.left.saturating_sub(cost);
        self.spent += cost;
    }
}

/// What one generation of the board costs, with counting its cells.
pub fn weight(board: &Board, control: &Control) -> Result<u128> {
    Ok(busy_weight(board, control)? + board.population() / 48)
}

/// What one generation of the board costs. What is still or of period 2 costs the engines next to
/// nothing, while a lone glider keeps whole tiles busy.
pub fn busy_weight(board: &Board, control: &Control) -> Result<u128> {
    /// Beyond this many, the tiles no longer fit in the processor's cache, and cost four times as much.
    const CACHED_TILES: usize = 2000;
    // A tube has a slower engine.
    let per_busy_tile = if board.space() == Space::Plane { 10 } else { 100 };
    let later = board.advanced(board.generations_left().min(2), control)?;
    let changes = board.tree(control)?.combined(&later.tree(control)?, Logic::Xor, control)?;
    let mut tiles = FxHashSet::default();
    changes.for_each_run(control, |(row, col), _| {
        tiles.insert((row >> 5, col >> 5));
        Ok(())
    })?;
    Ok(per_busy_tile * (tiles.len() + 3 * tiles.len().saturating_sub(CACHED_TILES)) as u128)
}

/// What it takes to fetch the cells from their engine, list them and look at each.
pub fn listing_cost(board: &Board, control: &Control) -> Result<u128> {
    const PER_CELL: u128 = 4;
    const PER_LEAF: u128 = 40;
    let leaves = board.tree(control)?.leaf_count();
    Ok(PER_CELL
        .saturating_mul(board.population())
        .saturating_add(PER_LEAF.saturating_mul(leaves) + 200))
}

/// What that many looks at the cells cost. Beyond some hundred thousand cells, no more is allowed for them.
pub fn cost_of_looks(board: &Board, looks: u64, control: &Control) -> Result<u64> {
    const DEAREST_LOOK: u128 = 3_000_000;
    Ok(looks * listing_cost(board, control)?.min(DEAREST_LOOK) as u64)
}

/// A board whose generations are paid for.
#[derive(Clone)]
pub struct Metered {
    board: Board,
    elapsed: u64,
    weight: u128,
    /// When the weight is next due to be measured, since a pattern may grow.
    next_weighing: u64,
}

impl Metered {
    /// How many generations the engines do, in long steps, for the effort of a single one.
    const LONG_STEP_SAVING: u64 = 4;

    pub fn new(board: &Board) -> Self {
        let board = board.at_parity();
        Self { board, elapsed: 0, weight: 0, next_weighing: 0 }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Goes on until that many generations have elapsed. Returns whether the effort was enough.
    pub fn advance_to(
        &mut self,
        time: u64,
        effort: &mut Effort,
        control: &Control,
    ) -> Result<bool> {
        while self.elapsed < time {
            if self.elapsed == self.next_weighing {
                self.weight = weight(&self.board, control)?;
                self.next_weighing += (self.elapsed / 2).max(512).next_multiple_of(4);
                if (time - self.elapsed) / Self::LONG_STEP_SAVING
                    > effort.generations_for(self.weight)
                {
                    return Ok(false);
                }
            }
            let generations = time.min(self.next_weighing) - self.elapsed;
            if !effort.spend(self.weight, generations.div_ceil(Self::LONG_STEP_SAVING)) {
                return Ok(false);
            }
            self.board.advance(generations, control)?;
            self.elapsed += generations;
        }
        Ok(true)
    }
}
