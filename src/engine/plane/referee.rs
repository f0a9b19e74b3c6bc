//! Choosing between the two engines by how they are doing. The choice never affects the result.
//!
//! The tile engine's cost per generation is steady and easily measured. HashLife's is not: it is
//! slow while it learns, and may then be faster by any factor. So HashLife is given a *stake*, some
//! time that it may lose against the tiles, and runs until that is gone. The stake is a small part of
//! what the tiles would need for the whole job, and grows with each attempt.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Tiles,
    HashLife,
}

/// All times are in seconds.
pub struct Referee {
    engine: Engine,
    /// What a generation takes the tile engine.
    tile_cost: f64,
    /// What it takes to move the pattern from one engine to the other.
    switch_cost: f64,
    /// How long the tiles run before HashLife is considered again.
    patience: f64,
    /// What HashLife may still lose.
    credit: f64,
    /// The most that it may be staked next time.
    stake_limit: f64,
    /// HashLife's next jump is 2^`step` generations.
    step: u32,
    /// How often in a row a single generation has filled the store.
    overflows: u32,
}

/// First guesses, for each leaf of the pattern.
const TILE_COST_PER_LEAF: f64 = 15e-9;
const SWITCH_COST_PER_LEAF: f64 = 300e-9;

/// The part of the tiles' time for the whole job that is staked on HashLife at once.
const STAKE_SHARE: f64 = 1.0 / 24.0;
const SMALLEST_STAKE: f64 = 100e-6;
const FIRST_STAKE_LIMIT: f64 = 0.05;
const FIRST_STEP: u32 = 6;

impl Referee {
    /// With more leaves than this, a hop of the tile engine could not be interrupted in time.
    pub const MOST_LEAVES: u128 = 1 << 18;

    pub fn new(leaves: u128) -> Self {
        Self {
            engine: Engine::Tiles,
            tile_cost: leaves as f64 * TILE_COST_PER_LEAF,
            switch_cost: leaves as f64 * SWITCH_COST_PER_LEAF,
            patience: 0.0,
            credit: 0.0,
            stake_limit: FIRST_STAKE_LIMIT,
            step: FIRST_STEP,
            overflows: 0,
        }
    }

    pub fn choose(&mut self, remaining: u64) -> Engine {
        if self.engine == Engine::Tiles && self.patience <= 0.0 {
            let share = self.tile_cost * remaining as f64 * STAKE_SHARE;
            let stake = share.min(self.stake_limit + 4.0 * self.switch_cost);
            if stake > SMALLEST_STAKE + self.switch_cost {
                (self.engine, self.credit) = (Engine::HashLife, stake);
                // When the tiles are hopeless, they get little more time than HashLife.
                self.patience = stake * if stake < share { 2.0 } else { 12.0 };
            }
        }
        self.engine
    }

    /// How long the tiles may run before they report back.
    pub fn patience(&self) -> Duration {
        Duration::from_secs_f64(self.patience.clamp(200e-6, 1.0))
    }

    pub fn record_tiles(&mut self, generations: u64, time: Duration) {
        // A hop costs much the same however short it is.
        self.tile_cost = time.as_secs_f64() / generations.max(16) as f64;
        self.switch_cost = self.tile_cost * SWITCH_COST_PER_LEAF / TILE_COST_PER_LEAF;
        self.patience -= time.as_secs_f64();
    }

    /// The pattern is too large for the tiles, until HashLife has lost a good deal of time on it.
    pub fn bar_tiles(&mut self, leaves: u128) {
        self.tile_cost = self.tile_cost.max(leaves as f64 * TILE_COST_PER_LEAF);
        self.stake_limit *= 2.0;
        (self.engine, self.credit) = (Engine::HashLife, self.stake_limit);
    }

    pub fn step(&self) -> u32 {
        self.step
    }

    /// How long HashLife may take over a jump; `None` is for ever.
    pub fn time_allowed(&self, step: u32) -> Option<Duration> {
        Duration::try_from_secs_f64(self.credit.max(0.0) + self.tile_time(step)).ok()
    }

    pub fn record_jump(&mut self, step: u32, time: Duration) {
        self.credit = (self.credit + self.tile_time(step) - time.as_secs_f64())
            .min(self.stake_limit.max(self.credit));
        self.step = self.step.max((step + 1).min(62));
        self.overflows = 0;
        if self.credit < 0.0 {
            self.record_defeat();
        }
    }

    pub fn record_defeat(&mut self) {
        self.engine = Engine::Tiles;
        self.stake_limit *= 1.5;
        self.step = self.step.saturating_sub(1).max(FIRST_STEP);
    }

    /// Shortens the jump. Returns false once even a single generation has failed in a clean store.
    pub fn record_full_store(&mut self, step: u32) -> bool {
        self.step = step.saturating_sub(1);
        self.overflows = if step == 0 { self.overflows + 1 } else { 0 };
        self.overflows < 3
    }

    fn tile_time(&self, step: u32) -> f64 {
        self.tile_cost * (1u64 << step).max(16) as f64
    }
}
