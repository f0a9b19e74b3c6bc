//! Choosing the engine for an unbounded board by how each is doing. The choice never affects the result.
//!
//! The direct engine costs about the same for every generation, so its time for the whole job is easy to
//! foresee. A learning engine such as HashLife is slow at first. On a regular pattern it may then become
//! millions of times faster, and on chaos it never does. Only trying it tells which.
//!
//! So now and then a learning engine gets a *trial*, with an *allowance* of time: a 24th of what the running
//! engine would need for the rest of the job. It advances in *jumps*, each twice as long as the last. A jump
//! that is slower than the other engine would have been uses up allowance, and a faster one earns some back.
//! The trial lasts until the allowance is gone, and then the other engine takes over again.
//!
//! After a failed trial, the direct engine runs for twelve times the allowance. So on chaos the trials waste
//! less than a tenth of the time. On a vast job the allowance starts at 50 ms, and grows with each failure, so
//! that even an engine that is slow to learn gets its chance. The pause is then only twice the allowance.
//! Several learning engines take turns, and challenge each other in the same way.
//!
//! A long job may start with a trial, which is then against a mere guess at the direct engine's cost. That guess is
//! far too high where most cells are at rest or in free flight. So the direct engine gets one *probe*, as soon as
//! that costs only a 16th of the time that has been spent, and of the time that is left. It runs on a copy,
//! because a pattern that comes back to HashLife is cut into other squares, and all must be learned again.
//!
//! A large pattern that repeats parts of itself was built, and is no chaos. Merely starting the direct engine on it may
//! take longer than HashLife needs for the whole job. So it gets a *head start*: a first trial with a larger allowance,
//! against a guess that all its cells are busy.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Direct,
    /// Counted among the learning engines that can run the board.
    Learner(usize),
}

/// How much longer than for Life some things are likely to take.
#[derive(Clone, Copy)]
pub struct Slowness {
    /// A generation of the direct engine.
    pub direct: f64,
    /// Moving the pattern to a learning engine.
    pub switch: f64,
}

/// All times are in seconds.
pub struct Chooser {
    learners: usize,
    choice: Choice,
    /// The learning engine whose turn for a trial is next.
    next_learner: usize,
    /// If this trial is against another learning engine: that one, and what a generation took it.
    rival: Option<(Choice, f64)>,
    /// What a generation took in the last jump.
    jump_cost: f64,
    /// How long this trial has lasted.
    trial_time: f64,
    slowness: Slowness,
    /// What a generation takes the direct engine.
    direct_cost: f64,
    last_turn_cost: f64,
    /// What it takes to move the pattern from one engine to the other.
    switch_cost: f64,
    /// What it last took to start the direct engine.
    start_cost: f64,
    /// What a probe is likely to cost. It is `None` once the direct engine has run.
    probe_cost: Option<f64>,
    /// The leaves of a pattern that deserves a head start, until the first choice has been made.
    head_start: Option<f64>,
    /// How long the direct engine runs before the next trial.
    time_to_next_trial: f64,
    /// How much further the learning engine may fall behind in this trial.
    allowance: f64,
    largest_allowance: f64,
    /// The share of the job that the last trial was entitled to, before any limit.
    last_share: f64,
    /// The next jump is 2^`power` generations.
    power: u32,
    /// How often in a row a single generation has run out of memory.
    overflows: u32,
}

/// First guesses for Life, for each leaf of the pattern.
const DIRECT_COST_PER_LEAF: f64 = 4e-9;
const SWITCH_COST_PER_LEAF: f64 = 300e-9;
const START_COST_PER_LEAF: f64 = 4e-6;
const BUSY_COST_PER_LEAF: f64 = 24e-9;

/// A head start needs this many leaves, of which one in so many is a repeat, and a job of this many generations.
const LEAVES_FOR_HEAD_START: u128 = 4096;
const REPEATS_FOR_HEAD_START: u128 = 64;
const GENERATIONS_FOR_HEAD_START: u64 = 128;

/// What a probe may cost, as a part of the learning engine's time.
const PROBE_SHARE: f64 = 1.0 / 16.0;

/// The allowance, as a part of the direct engine's time for the whole job.
const ALLOWANCE_SHARE: f64 = 1.0 / 24.0;
/// The time between two trials, as a multiple of the allowance.
const PAUSE: f64 = 12.0;
const GROWTH_FOR_RETRIAL: f64 = 8.0;
const SMALLEST_ALLOWANCE: f64 = 100e-6;
const FIRST_LARGEST_ALLOWANCE: f64 = 0.05;
const FIRST_POWER: u32 = 6;

impl Chooser {
    pub fn new(learners: usize, leaves: u128, slowness: Slowness) -> Self {
        Self {
            slowness,
            learners,
            choice: Choice::Direct,
            next_learner: 0,
            rival: None,
            jump_cost: 0.0,
            trial_time: 0.0,
            direct_cost: leaves as f64 * DIRECT_COST_PER_LEAF * slowness.direct,
            switch_cost: leaves as f64 * SWITCH_COST_PER_LEAF * slowness.switch,
            last_turn_cost: f64::INFINITY,
            start_cost: 0.0,
            probe_cost: Some(probe_cost(leaves, slowness)),
            head_start: None,
            time_to_next_trial: 0.0,
            allowance: 0.0,
            largest_allowance: FIRST_LARGEST_ALLOWANCE,
            last_share: 0.0,
            power: FIRST_POWER,
            overflows: 0,
        }
    }

    /// That many of the pattern's leaves are repeats of others.
    pub fn record_repeats(&mut self, leaves: u128, repeats: u128) {
        let is_built =
            leaves >= LEAVES_FOR_HEAD_START && repeats >= leaves / REPEATS_FOR_HEAD_START;
        self.head_start = (is_built && self.learners > 0).then_some(leaves as f64);
    }

    pub fn is_probe_due(&self, remaining: u64) -> bool {
        let time = self.trial_time.min(self.jump_cost * remaining as f64);
        self.probe_cost.is_some_and(|cost| cost < PROBE_SHARE * time)
    }

    /// The pattern may have grown so much that the probe must wait.
    pub fn record_size(&mut self, leaves: u128) {
        self.probe_cost = self.probe_cost.map(|_| probe_cost(leaves, self.slowness));
    }

    /// The direct engine has run a copy of the pattern. It takes over if it was the faster.
    pub fn record_probe(&mut self, generations: u64, time_spent: Duration) {
        self.record_direct(generations, time_spent);
        if self.direct_cost < self.jump_cost {
            // A long jump that fails wastes all its time, so the next trial starts with short ones.
            (self.choice, self.rival, self.power) = (Choice::Direct, None, FIRST_POWER);
            self.time_to_next_trial = self.trial_time;
        }
    }

    /// The engine to go on with, for a job of that many more generations.
    pub fn choose(&mut self, remaining: u64) -> Choice {
        if let Some(leaves) =
            self.head_start.take().filter(|_| remaining >= GENERATIONS_FOR_HEAD_START)
        {
            self.direct_cost = leaves * BUSY_COST_PER_LEAF * self.slowness.direct;
            let allowance =
                leaves * START_COST_PER_LEAF + self.direct_cost * GENERATIONS_FOR_HEAD_START as f64;
            self.begin_trial(allowance);
            (self.last_share, self.time_to_next_trial) = (f64::INFINITY, 2.0 * allowance);
        }
        let is_direct = self.choice == Choice::Direct;
        let cost = if is_direct { self.direct_cost } else { self.jump_cost };
        let share = cost * remaining as f64 * ALLOWANCE_SHARE;
        let is_due = if is_direct {
            // If the pattern has grown much, the last trial was too short for the job as it now is.
            self.time_to_next_trial <= 0.0 || share > GROWTH_FOR_RETRIAL * self.last_share
        } else {
            self.trial_time > PAUSE * self.largest_allowance
        };
        if is_due && self.learners > usize::from(!is_direct) {
            let allowance = share.min(self.largest_allowance + 4.0 * self.switch_cost);
            if allowance > SMALLEST_ALLOWANCE + self.switch_cost {
                self.rival = (!is_direct).then_some((self.choice, cost));
                self.begin_trial(allowance);
                self.last_share = share;
                // If the direct engine would take very long, the next trial comes soon.
                self.time_to_next_trial = allowance * if allowance < share { 2.0 } else { PAUSE };
            }
        }
        self.choice
    }

    fn begin_trial(&mut self, allowance: f64) {
        let is_running = self.choice == Choice::Learner(self.next_learner);
        let index = (self.next_learner + usize::from(is_running)) % self.learners;
        (self.choice, self.next_learner) = (Choice::Learner(index), (index + 1) % self.learners);
        (self.allowance, self.trial_time) = (allowance, 0.0);
    }

    /// How long the direct engine may run before the choice is made again.
    pub fn time_for_direct(&self) -> Duration {
        let time = if self.learners == 0 { f64::INFINITY } else { self.time_to_next_trial };
        Duration::from_secs_f64(time.clamp(200e-6, 1.0))
    }

    pub fn record_direct(&mut self, generations: u64, time_spent: Duration) {
        // A pass costs much the same however short it is.
        let cost = time_spent.as_secs_f64() / generations.max(16) as f64;
        // One slow turn may be an accident, and a learning engine that beats it would never be stopped.
        self.direct_cost = cost.min(std::mem::replace(&mut self.last_turn_cost, cost));
        let leaves = self.direct_cost / (DIRECT_COST_PER_LEAF * self.slowness.direct);
        self.switch_cost =
            self.start_cost.max(leaves * SWITCH_COST_PER_LEAF * self.slowness.switch);
        self.time_to_next_trial -= time_spent.as_secs_f64();
        self.probe_cost = None;
    }

    /// The direct engine has been loaded, and has done its first generations. Those tell little of the later ones.
    pub fn record_start(&mut self, time_spent: Duration) {
        (self.start_cost, self.last_turn_cost) = (time_spent.as_secs_f64(), f64::INFINITY);
    }

    /// The pattern is too large for the direct engine, so a learning one gets a longer trial at once.
    pub fn record_no_room(&mut self, leaves: u128) {
        self.direct_cost =
            self.direct_cost.max(leaves as f64 * DIRECT_COST_PER_LEAF * self.slowness.direct);
        self.largest_allowance *= 2.0;
        self.probe_cost = None;
        self.begin_trial(self.largest_allowance);
    }

    /// The next jump should be 2^this generations.
    pub fn power(&self) -> u32 {
        self.power
    }

    /// How long a jump may take.
    pub fn time_for_jump(&self, power: u32) -> Duration {
        let time = self.allowance.max(0.0) + self.time_to_beat(power);
        Duration::try_from_secs_f64(time).unwrap_or(Duration::MAX)
    }

    pub fn record_jump(&mut self, power: u32, time_spent: Duration) {
        let time_saved = self.time_to_beat(power) - time_spent.as_secs_f64();
        self.allowance =
            (self.allowance + time_saved).min(self.largest_allowance.max(self.allowance));
        self.power = self.power.max((power + 1).min(62));
        self.overflows = 0;
        self.jump_cost = time_spent.as_secs_f64() / (1u64 << power) as f64;
        self.trial_time += time_spent.as_secs_f64();
        if self.allowance < 0.0 {
            self.end_trial();
        }
    }

    /// The allowance is used up.
    pub fn end_trial(&mut self) {
        self.choice = self.rival.take().map_or(Choice::Direct, |(choice, _)| choice);
        (self.allowance, self.trial_time) = (self.largest_allowance, 0.0);
        self.largest_allowance *= 1.5;
        self.power = self.power.saturating_sub(1).max(FIRST_POWER);
    }

    /// Shortens the jump. Returns false once even a single generation has failed in a clean store.
    pub fn record_full_store(&mut self, power: u32) -> bool {
        self.power = power.saturating_sub(1);
        self.overflows = if power == 0 { self.overflows + 1 } else { 0 };
        self.overflows < 3
    }

    fn time_to_beat(&self, power: u32) -> f64 {
        self.rival.map_or(self.direct_cost, |(_, cost)| cost) * (1u64 << power).max(16) as f64
    }
}

/// A probe starts the direct engine, and runs it for a few dozen generations.
fn probe_cost(leaves: u128, slowness: Slowness) -> f64 {
    1e-3 + leaves as f64 * (START_COST_PER_LEAF + 32.0 * DIRECT_COST_PER_LEAF * slowness.direct)
}

#[cfg(test)]
mod tests {
    use super::*;

    const DIRECT_COST: f64 = 10e-6;
    const LIFE: Slowness = Slowness { direct: 1.0, switch: 1.0 };

    /// Plays through a job on engines of made-up speeds. Returns the seconds that each engine has had,
    /// the direct one first.
    fn simulate<const N: usize>(remaining: u64, costs: [&dyn Fn(u64) -> f64; N]) -> Vec<f64> {
        simulate_with_leaves(500, remaining, costs)
    }

    fn simulate_with_leaves<const N: usize>(
        leaves: u128,
        mut remaining: u64,
        costs: [&dyn Fn(u64) -> f64; N],
    ) -> Vec<f64> {
        let (mut chooser, mut spent) = (Chooser::new(N, leaves, LIFE), vec![0.0; N + 1]);
        while remaining > 0 {
            if chooser.is_probe_due(remaining) {
                chooser.record_probe(1000, Duration::from_secs_f64(1000.0 * DIRECT_COST));
            }
            let Choice::Learner(index) = chooser.choose(remaining) else {
                let affordable = chooser.time_for_direct().as_secs_f64().min(0.008) / DIRECT_COST;
                let generations = remaining.min(affordable as u64);
                let time = generations as f64 * DIRECT_COST;
                chooser.record_direct(generations, Duration::from_secs_f64(time));
                spent[0] += time;
                remaining -= generations;
                continue;
            };
            let power = chooser.power().min(remaining.ilog2());
            let allowed = chooser.time_for_jump(power).as_secs_f64();
            let time = costs[index](1 << power);
            spent[1 + index] += time.min(allowed);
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
        assert_eq!(simulate(100, [&|_| 0.0])[1], 0.0);
    }

    #[test]
    fn on_chaos_hashlife_wastes_a_small_share_of_the_time() {
        for generations in [10_000, 100_000] {
            let spent = simulate(generations, [&|jump| 30.0 * DIRECT_COST * jump as f64]);
            assert!(spent[1] > 0.0 && spent[1] < spent[0] / 6.0, "{spent:?}");
        }
    }

    #[test]
    fn on_a_regular_pattern_hashlife_takes_over_even_if_it_is_slow_to_learn() {
        for cost_of_any_jump in [0.001, 2.0] {
            let spent = simulate(1 << 50, [&|_| cost_of_any_jump]);
            assert!(spent[0] + spent[1] < 150.0 * cost_of_any_jump, "{spent:?}");
        }
    }

    #[test]
    fn a_probe_finds_out_that_the_direct_engine_is_much_faster_than_was_guessed() {
        // The guess is 40 times too high, and the direct engine needs 1000 seconds.
        let total = |share: f64| {
            let cost = |jump| share * DIRECT_COST * jump as f64;
            simulate_with_leaves(100_000, 100_000_000, [&cost]).iter().sum::<f64>()
        };
        assert!(total(5.0) < 1400.0 && total(0.2) < 210.0, "{} {}", total(5.0), total(0.2));
    }

    #[test]
    fn the_faster_of_two_learning_engines_takes_over_whichever_comes_first() {
        let at = |share: f64| move |jump: u64| share * DIRECT_COST * jump as f64;
        let (slower, faster) = (at(0.1), at(0.001));
        // The slower would need 1100 seconds, and the faster 11.
        for spent in [simulate(1 << 30, [&slower, &faster]), simulate(1 << 30, [&faster, &slower])]
        {
            assert!(spent.iter().sum::<f64>() < 25.0, "{spent:?}");
        }
    }

    #[test]
    fn hashlife_is_tried_again_as_soon_as_the_pattern_has_grown_much() {
        let mut chooser = Chooser::new(1, 10, LIFE);
        assert_eq!(chooser.choose(1 << 20), Choice::Learner(0));
        chooser.end_trial();
        chooser.record_direct(1000, Duration::from_micros(300));
        assert_eq!(chooser.choose(1 << 20), Choice::Direct);
        for _ in 0..2 {
            chooser.record_direct(1000, Duration::from_micros(3000));
        }
        assert_eq!(chooser.choose(1 << 20), Choice::Learner(0));
    }

    #[test]
    fn only_a_large_pattern_with_repeats_starts_a_middling_job_on_hashlife() {
        let first_choice = |leaves, repeats, generations| {
            let mut chooser = Chooser::new(1, leaves, LIFE);
            chooser.record_repeats(leaves, repeats);
            chooser.choose(generations)
        };
        assert_eq!(first_choice(100_000, 50_000, 256), Choice::Learner(0));
        for (leaves, repeats, generations) in
            [(100_000, 0, 256), (100, 50, 256), (100_000, 50_000, 1)]
        {
            assert_eq!(first_choice(leaves, repeats, generations), Choice::Direct);
        }
    }

    #[test]
    fn a_full_store_shortens_the_jump_until_nothing_is_left_to_try() {
        let mut chooser = Chooser::new(1, 1, LIFE);
        let mut powers = vec![chooser.power()];
        while chooser.record_full_store(chooser.power()) {
            powers.push(chooser.power());
        }
        assert_eq!(powers, [6, 5, 4, 3, 2, 1, 0, 0, 0]);
    }
}
