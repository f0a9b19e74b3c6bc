//! Populations that are a polynomial in the number of laps, with one polynomial for each phase of a lap.

use num_integer::Integer;
use num_rational::Ratio;

use crate::base::numbers::divisors;

/// The polynomials have degree 2 at most, so three laps settle them.
#[derive(Clone, Debug)]
pub struct Table {
    lap: usize,
    /// For one, two or three laps. With fewer, the degree is lower.
    populations: Vec<u64>,
}

impl Table {
    /// The table of the lowest degree that gives these populations of one, two or three laps.
    pub fn through(populations: &[u64], lap: usize) -> Self {
        let laps = (populations.len() / lap).min(3);
        let misses = |degree| {
            (0..(laps - degree - 1) * lap)
                .any(|time| Self::difference(populations, time, lap, degree + 1) != 0)
        };
        let needed =
            (0..laps - 1).find(|&degree| !misses(degree)).map_or(laps, |degree| degree + 1);
        Self { lap, populations: populations[..needed * lap].to_vec() }
    }

    /// The same table, with the shortest lap that gives it.
    pub fn with_shortest_lap(self) -> Self {
        // Two polynomials of this degree that agree in three laps are the same.
        let agrees =
            |other: &Self| (0..3 * self.lap as i64).all(|time| other.at(time) == self.at(time));
        let with_lap = |lap: u64| {
            let times = 0..(self.degree() as u64 + 1) * lap;
            Self {
                lap: lap as usize,
                populations: times.map(|time| self.at(time as i64) as u64).collect(),
            }
        };
        let mut shorter =
            divisors(self.lap()).into_iter().filter(|&lap| lap < self.lap()).map(with_lap);
        shorter.find(agrees).unwrap_or(self)
    }

    /// The difference of that order, up to 3, between populations that are a lap apart. It is 0 wherever
    /// a polynomial of a lower degree fits.
    pub fn difference<T: Copy + Into<i128>>(
        populations: &[T],
        time: usize,
        lap: usize,
        order: usize,
    ) -> i128 {
        const WEIGHTS: [&[i128]; 4] = [&[1], &[-1, 1], &[1, -2, 1], &[-1, 3, -3, 1]];
        let terms = WEIGHTS[order].iter().zip(0..);
        terms.map(|(weight, laps)| weight * populations[time + laps * lap].into()).sum()
    }

    pub fn lap(&self) -> u64 {
        self.lap as u64
    }

    /// 0 if the population repeats, 1 if it grows linearly, and 2 if it grows quadratically.
    pub fn degree(&self) -> usize {
        self.populations.len() / self.lap - 1
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.populations)
    }

    /// Before time 0 it is what the population would have been, had it always grown so.
    pub fn at(&self, time: i64) -> i128 {
        let (laps, phase) = i128::from(time).div_mod_floor(&(self.lap as i128));
        let binomials = [1, laps, laps * (laps - 1) / 2];
        let term = |order| {
            binomials[order] * Self::difference(&self.populations, phase as usize, self.lap, order)
        };
        (0..=self.degree()).map(term).sum()
    }

    /// How many more cells there are that many generations after `time`.
    pub fn gain(&self, time: u64, generations: u64) -> i128 {
        self.at((time + generations) as i64) - self.at(time as i64)
    }

    /// The highest difference between populations that are `period` apart, as a mean over all phases.
    pub fn mean_difference(&self, period: u64) -> Ratio<i128> {
        let (order, lap) = (self.degree(), self.lap as i128);
        let in_phase = |phase| Self::difference(&self.populations, phase, self.lap, order);
        Ratio::new((0..self.lap).map(in_phase).sum(), lap)
            * Ratio::new(period.into(), lap).pow(order as i32)
    }
}
