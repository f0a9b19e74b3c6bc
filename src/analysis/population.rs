//! What populations hint at.

use crate::board::Board;
use crate::control::Control;
use crate::error::Result;

/// The population in each generation of a stretch.
pub struct Sample {
    pub populations: Vec<u128>,
    /// The board at the end of it.
    pub last: Board,
}

/// A period in which each phase of the population gains what it gained in the period before. Phases can
/// differ, as when every new ship flickers in step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Periodicity {
    pub period: u64,
    /// Of the first phase.
    pub gain: i128,
}

impl Sample {
    pub fn of(board: &Board, generations: u64, control: &Control) -> Result<Self> {
        let mut sample = Self { populations: vec![board.population()], last: board.clone() };
        sample.extend(generations, control).map(|()| sample)
    }

    pub fn extend(&mut self, generations: u64, control: &Control) -> Result<()> {
        let total = self.generations() + generations;
        control.afford(u128::from(total) * 32, format_args!("{total} populations"))?;
        for _ in 0..generations {
            self.last.advance(1, control)?;
            self.populations.push(self.last.population());
        }
        Ok(())
    }

    pub fn generations(&self) -> u64 {
        self.populations.len() as u64 - 1
    }

    pub fn periodicity(&self) -> Option<Periodicity> {
        periodicity(&self.populations)
    }
}

/// The one with the shortest period, which must go at least three times into the populations.
pub fn periodicity(populations: &[u128]) -> Option<Periodicity> {
    let is_steady = |&period: &usize| {
        let mut starts = populations.windows(2 * period + 1);
        starts.all(|laps| laps[0] + laps[2 * period] == 2 * laps[period])
    };
    let period = (1..=populations.len() / 3).find(is_steady)?;
    Some(Periodicity {
        period: period as u64,
        gain: populations[period] as i128 - populations[0] as i128,
    })
}

/// The population at each checkpoint, from the start on.
pub struct PopulationHistory(Vec<Checkpoint>);

#[derive(Clone, Copy)]
pub struct Checkpoint {
    /// Generations since the analysis began.
    pub elapsed: u64,
    pub population: u128,
}

impl PopulationHistory {
    pub fn new(population: u128) -> Self {
        Self(vec![Checkpoint { elapsed: 0, population }])
    }

    pub fn record(&mut self, elapsed: u64, population: u128) {
        self.0.push(Checkpoint { elapsed, population });
    }

    /// The checkpoints from the last one that is in the first of that many equal parts of the time.
    pub fn since_first_of(&self, parts: u64) -> &[Checkpoint] {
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

    pub fn is_explosive(&self) -> bool {
        self.outgrows(3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_is_seen_even_if_the_products_flicker_in_step() {
        let populations =
            Vec::from_iter((0..200u128).map(|time| 50 + time / 10 * [9, 12][time as usize % 2]));
        assert_eq!(periodicity(&populations), Some(Periodicity { period: 10, gain: 9 }));
    }
}
