//! Choosing between the two engines by how they are doing. The choice never affects the result.
//!
//! The direct engine's cost per generation is steady and easily measured. HashLife's is not: it is
//! slow while it learns, and may then be faster by any factor. So HashLife gets a *trial*: it runs
//! until it has fallen behind the direct engine by some allowance of time. The allowance is a small part of
//! what the direct engine would need for the whole job, and grows with each trial that fails.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Direct,
    HashLife,
}

/// All times are in seconds.
pub struct EngineChooser {
    engine: Engine,
    slowness: f64,
    /// What a generation takes the direct engine.
    direct_cost: f64,
    /// What it takes to move the pattern from one engine to the other.
    switch_cost: f64,
    /// How long the direct engine runs before HashLife is tried again.
    time_to_next_trial: f64,
    /// How much further HashLife may fall behind in this trial.
    allowance: f64,
    largest_allowance: f64,
    /// The share of the job that the last trial was entitled to, before any limit.
    last_share: f64,
    /// HashLife's next jump is 2^`power` generations.
    power: u32,
    /// How often in a row a single generation has filled HashLife's store.
    overflows: u32,
}

/// First guesses for Life, for each leaf of the pattern.
const DIRECT_COST_PER_LEAF: f64 = 4e-9;
const SWITCH_COST_PER_LEAF: f64 = 300e-9;

/// The allowance, as a part of the direct engine's time for the whole job.
const ALLOWANCE_SHARE: f64 = 1.0 / 24.0;
const GROWTH_FOR_RETRIAL: f64 = 8.0;
const SMALLEST_ALLOWANCE: f64 = 100e-6;
const FIRST_LARGEST_ALLOWANCE: f64 = 0.05;
const FIRST_POWER: u32 = 6;

impl EngineChooser {
    /// `slowness` is how much longer than for Life the direct engine is likely to take.
    pub fn new(leaves: u128, slowness: f64) -> Self {
        Self {
            slowness,
            engine: Engine::Direct,
            direct_cost: leaves as f64 * DIRECT_COST_PER_LEAF * slowness,
            switch_cost: leaves as f64 * SWITCH_COST_PER_LEAF,
            time_to_next_trial: 0.0,
            allowance: 0.0,
            largest_allowance: FIRST_LARGEST_ALLOWANCE,
            last_share: 0.0,
            power: FIRST_POWER,
            overflows: 0,
        }
    }

    /// The engine to go on with, for a job of that many more generations.
    pub fn choose(&mut self, remaining: u64) -> Engine {
        let share = self.direct_cost * remaining as f64 * ALLOWANCE_SHARE;
        // If the pattern has grown much, the last trial was too short for the job as it now is.
        let is_due = self.time_to_next_trial <= 0.0 || share > GROWTH_FOR_RETRIAL * self.last_share;
        if self.engine == Engine::Direct && is_due {
            let allowance = share.min(self.largest_allowance + 4.0 * self.switch_cost);
            if allowance > SMALLEST_ALLOWANCE + self.switch_cost {
                self.engine = Engine::HashLife;
                self.allowance = allowance;
                self.last_share = share;
                // If the direct engine would take very long, HashLife is soon tried again.
                self.time_to_next_trial = allowance * if allowance < share { 2.0 } else { 12.0 };
            }
        }
        self.engine
    }

    /// How long the direct engine may run before the choice is made again.
    pub fn time_for_direct(&self) -> Duration {
        Duration::from_secs_f64(self.time_to_next_trial.clamp(200e-6, 1.0))
    }

    pub fn record_direct(&mut self, generations: u64, time_spent: Duration) {
        // A pass costs much the same however short it is.
        self.direct_cost = time_spent.as_secs_f64() / generations.max(16) as f64;
        self.switch_cost =
            self.direct_cost * SWITCH_COST_PER_LEAF / (DIRECT_COST_PER_LEAF * self.slowness);
        self.time_to_next_trial -= time_spent.as_secs_f64();
    }

    /// The pattern is too large for the direct engine, so HashLife gets a longer trial at once.
    pub fn record_no_room(&mut self, leaves: u128) {
        self.direct_cost =
            self.direct_cost.max(leaves as f64 * DIRECT_COST_PER_LEAF * self.slowness);
        self.largest_allowance *= 2.0;
        self.engine = Engine::HashLife;
        self.allowance = self.largest_allowance;
    }

    /// HashLife's next jump should be 2^this generations.
    pub fn power(&self) -> u32 {
        self.power
    }

    /// How long HashLife may take over a jump; `None` is for ever.
    pub fn time_for_jump(&self, power: u32) -> Option<Duration> {
        Duration::try_from_secs_f64(self.allowance.max(0.0) + self.direct_time(power)).ok()
    }

    pub fn record_jump(&mut self, power: u32, time_spent: Duration) {
        let time_saved = self.direct_time(power) - time_spent.as_secs_f64();
        self.allowance =
            (self.allowance + time_saved).min(self.largest_allowance.max(self.allowance));
        self.power = self.power.max((power + 1).min(62));
        self.overflows = 0;
        if self.allowance < 0.0 {
            self.end_trial();
        }
    }

    /// HashLife has used up its allowance.
    pub fn end_trial(&mut self) {
        self.engine = Engine::Direct;
        self.largest_allowance *= 1.5;
        self.power = self.power.saturating_sub(1).max(FIRST_POWER);
    }

    /// Shortens the jump. Returns false once even a single generation has failed in a clean store.
    pub fn record_full_store(&mut self, power: u32) -> bool {
        self.power = power.saturating_sub(1);
        self.overflows = if power == 0 { self.overflows + 1 } else { 0 };
        self.overflows < 3
    }

    fn direct_time(&self, power: u32) -> f64 {
        self.direct_cost * (1u64 << power).max(16) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DIRECT_COST: f64 = 10e-6;

    /// Plays through a job on engines of made-up speeds. Returns the seconds that each engine has had.
    fn simulate(mut remaining: u64, jump_cost: impl Fn(u64) -> f64) -> [f64; 2] {
        let (mut chooser, mut spent) = (EngineChooser::new(500, 1.0), [0.0; 2]);
        while remaining > 0 {
            let engine = chooser.choose(remaining);
            if engine == Engine::Direct {
                let affordable = chooser.time_for_direct().as_secs_f64().min(0.008) / DIRECT_COST;
                let generations = remaining.min(affordable as u64);
                let time = generations as f64 * DIRECT_COST;
                chooser.record_direct(generations, Duration::from_secs_f64(time));
                spent[0] += time;
                remaining -= generations;
                continue;
            }
            let power = chooser.power().min(remaining.ilog2());
            let allowed = chooser.time_for_jump(power).unwrap().as_secs_f64();
            let time = jump_cost(1 << power);
            spent[1] += time.min(allowed);
            if time > allowed {
                chooser.end_trial();
            } else {
                chooser.record_jump(power, Duration::from_secs_f64(time));
                remaining -= 1 << power;
            }
        }
        spent
    }

    #[test]
    fn a_short_job_never_starts_hashlife() {
        assert_eq!(simulate(100, |_| 0.0)[1], 0.0);
    }

    #[test]
    fn on_chaos_hashlife_wastes_a_small_share_of_the_time() {
        for generations in [10_000, 100_000] {
            let [direct, hashlife] = simulate(generations, |jump| 30.0 * DIRECT_COST * jump as f64);
            assert!(hashlife > 0.0 && hashlife < direct / 6.0, "{hashlife} against {direct}");
        }
    }

    #[test]
    fn on_a_regular_pattern_hashlife_takes_over_even_if_it_is_slow_to_learn() {
        for cost_of_any_jump in [0.001, 2.0] {
            let [direct, hashlife] = simulate(1 << 50, |_| cost_of_any_jump);
            assert!(direct + hashlife < 150.0 * cost_of_any_jump, "{direct} and {hashlife}");
        }
    }

    #[test]
    fn hashlife_is_tried_again_as_soon_as_the_pattern_has_grown_much() {
        let mut chooser = EngineChooser::new(10, 1.0);
        assert_eq!(chooser.choose(1 << 20), Engine::HashLife);
        chooser.end_trial();
        chooser.record_direct(1000, Duration::from_micros(300));
        assert_eq!(chooser.choose(1 << 20), Engine::Direct);
        chooser.record_direct(1000, Duration::from_micros(3000));
        assert_eq!(chooser.choose(1 << 20), Engine::HashLife);
    }

    #[test]
    fn a_full_store_shortens_the_jump_until_nothing_is_left_to_try() {
        let mut chooser = EngineChooser::new(1, 1.0);
        let mut powers = vec![chooser.power()];
        while chooser.record_full_store(chooser.power()) {
            powers.push(chooser.power());
        }
        assert_eq!(powers, [6, 5, 4, 3, 2, 1, 0, 0, 0]);
    }
}
