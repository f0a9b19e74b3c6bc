//! Finding periods in a list of populations.

use super::mixed_periods::mixed_periods;
use crate::analysis::certificate::{Formula, Table};

/// A period is believed only if it fits at least this many generations more than it takes to see it.
const LEAST_EVIDENCE: usize = 48;

/// A breeder's puffer may have any period, but what it lays mostly has one that divides one of these.
const PERIODS_OF_PRODUCTS: [usize; 4] = [60, 276, 288, 480];

/// From `since` on, taking differences over each of these periods in turn leaves nothing of the population.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodicity {
    pub periods: Vec<u64>,
    pub since: usize,
}

impl Periodicity {
    /// The shortest period in which the last of the populations repeat or grow steadily.
    pub fn of(populations: &[u64]) -> Option<Self> {
        (1..=populations.len() / 2).find_map(|period| {
            let (order, since) = (2..=3)
                .find_map(|order| Some((order, steady_since(populations, period, order)?)))?;
            Some(Self { periods: vec![period as u64; order], since })
        })
    }

    /// As `of`, or else two periods, whose common multiple may be too long to have been seen.
    pub fn of_breeder(populations: &[u64]) -> Option<Self> {
        Self::of(populations).or_else(|| {
            PERIODS_OF_PRODUCTS.into_iter().find_map(|common| {
                let times = 0..populations.len().saturating_sub(2 * common);
                let rest = Vec::from_iter(
                    times.map(|time| Table::difference(populations, time, common, 2) as i64),
                );
                let (period, since) = (1..=rest.len() / 2)
                    .find_map(|period| Some((period, steady_since(&rest, period, 1)?)))?;
                Some(Self {
                    periods: [common, common, period].map(|period| period as u64).to_vec(),
                    since,
                })
            })
        })
    }

    /// Any number of unrelated periods. This costs far more than the others.
    pub fn of_mixture(populations: &[u64]) -> Option<Self> {
        let mut rest = Vec::from_iter(populations.iter().map(|&count| count as i64));
        let periods = mixed_periods(&rest[rest.len() / 2..])?;
        for &period in &periods {
            rest =
                rest.iter().zip(&rest[period..]).map(|(earlier, later)| later - earlier).collect();
        }
        let since = rest.iter().rposition(|&left| left != 0).map_or(0, |last| last + 1);
        Some(Self { periods: periods.into_iter().map(|period| period as u64).collect(), since })
    }

    /// Its time 0 is `since`. `None` if the population shrinks, which cannot last.
    pub fn formula(&self, populations: &[u64]) -> Option<Formula> {
        let formula = Formula::extending(&populations[self.since..], &self.periods)?;
        (formula.degree() == 0 || *formula.mean_difference(formula.degree(), 1).numer() > 0)
            .then_some(formula)
    }
}

/// From when the differences of that order over that period are 0, if they have been so for long enough.
/// A short period must fit a good part of the numbers, or it may be only a stretch of a long one.
fn steady_since<T: Copy + Into<i128>>(numbers: &[T], period: usize, order: usize) -> Option<usize> {
    let starts = numbers.len().checked_sub(order * period)?;
    let misses = |&start: &usize| Table::difference(numbers, start, period, order) != 0;
    let needed = LEAST_EVIDENCE.max(period).max((numbers.len() / 3).saturating_sub(order * period));
    // A few scattered looks rule out most periods at once.
    if starts < needed || (starts - needed..starts).step_by(needed / 16).any(|start| misses(&start))
    {
        return None;
    }
    Some((0..starts).rfind(misses).map_or(0, |last| last + 1))
        .filter(|since| starts - since >= needed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_is_seen_even_if_the_products_flicker_in_step() {
        let mut populations =
            Vec::from_iter((0..200).map(|time| 50 + time / 10 * [9, 12][time as usize % 2]));
        populations[6] += 1;
        assert_eq!(
            Periodicity::of(&populations),
            Some(Periodicity { periods: vec![10, 10], since: 7 })
        );
    }
}
