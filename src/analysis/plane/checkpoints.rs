//! What the population at the checkpoints hints at.

use crate::analysis::trend::Sample;

/// From the start on.
pub struct Checkpoints(Vec<Sample>);

impl Checkpoints {
    pub fn new(population: u128) -> Self {
        Self(vec![Sample { elapsed: 0, population }])
    }

    pub fn all(&self) -> &[Sample] {
        &self.0
    }

    pub fn record(&mut self, elapsed: u64, population: u128) {
        self.0.push(Sample { elapsed, population });
    }

    /// The checkpoints from the last one that is in the first of that many equal parts of the time.
    fn since_first_of(&self, parts: u64) -> &[Sample] {
        let end = self.0[self.0.len() - 1].elapsed;
        &self.0[self.0.partition_point(|point| point.elapsed <= end / parts) - 1..]
    }

    /// Whether, over the second half of the time, the population has grown faster than time to the power
    /// of that many halves. It is in whole numbers, as the result of an analysis depends on it.
    fn outgrows(&self, halves: u32) -> bool {
        let stretch = self.since_first_of(2);
        let (then, now) = (stretch[0], stretch[stretch.len() - 1]);
        let ratio = |new: u128, old: u128| (new.saturating_mul(64) / old.max(1)).min(1 << 20);
        let time = ratio(now.elapsed.into(), then.elapsed.into());
        let population = ratio(now.population, then.population);
        then.elapsed > 0
            && population.pow(2) * 64u128.pow(halves) > time.pow(halves) * 64u128.pow(2)
    }

    pub fn is_growing(&self) -> bool {
        self.outgrows(1)
    }

    /// Whether it has grown between each two of the later checkpoints, as chaos seldom does.
    pub fn is_climbing(&self) -> bool {
        self.since_first_of(4).is_sorted_by(|a, b| a.population < b.population)
    }

    /// Whether it has lost a quarter between two of the later checkpoints, as steady growth never does.
    pub fn has_collapsed(&self) -> bool {
        let mut pairs = self.since_first_of(8).array_windows();
        pairs.any(|[old, new]| new.population < old.population - old.population / 4)
    }

    /// Whether it has fallen since half the time, as that of a large soup does until nearly the end.
    pub fn is_subsiding(&self) -> bool {
        let stretch = self.since_first_of(2);
        let (old, new) = (stretch[0].population, stretch[stretch.len() - 1].population);
        new < old - old / 64
    }

    /// Whether the highs of the later checkpoints are no higher than those before them, give or take.
    pub fn is_level(&self) -> bool {
        let (all, later) = (self.since_first_of(4), self.since_first_of(2));
        let highest =
            |points: &[Sample]| points.iter().map(|point| point.population).max().unwrap_or(0);
        let (old, new) = (highest(&all[..=all.len() - later.len()]), highest(later));
        new.abs_diff(old) <= old / 8
    }

    /// Whether the later checkpoints have no more cells than some of the earlier ones, give or take.
    pub fn has_levelled_off(&self) -> bool {
        let (earlier, later) = self.0.split_at(self.0.len() + 1 - self.since_first_of(2).len());
        let highest = |points: &[Sample]| points.iter().map(|point| point.population).max();
        highest(later) <= highest(earlier).map(|old| old + old / 16)
    }

    /// Whether it has always had three quarters of the cells that it began with.
    pub fn has_kept_its_cells(&self) -> bool {
        self.0.iter().all(|point| point.population >= self.0[0].population / 4 * 3)
    }

    /// Whether it lost a quarter of its cells in its first generations.
    pub fn began_as_soup(&self) -> bool {
        const FIRST_GENERATIONS: u64 = 256;
        let mut first = self.0.iter().take_while(|point| point.elapsed <= FIRST_GENERATIONS);
        first.any(|point| point.population < self.0[0].population / 4 * 3)
    }

    pub fn is_explosive(&self) -> bool {
        self.outgrows(3)
    }
}
