//! The rows of all phases of a ship as one sequence, from its front to its back.
//!
//! The ship goes up `distance` rows in `period` generations. Row y of generation t gets the place
//! y × period + t × distance, so each row is about `distance` places before its next generation, and just
//! `period` places before the row below it. Rows that would share a place follow each other in order of time.

use num_integer::gcd;

use super::strip::{Row, Strip};
use crate::search::periods::numbers_of_parts;

pub struct Sequence {
    pub strip: Strip,
    /// With glide symmetry this is half of the ship's, after which the rows are kept reversed.
    pub period: usize,
    /// Whether the ship moves a row in each generation.
    pub is_photon: bool,
    /// The first live cell can be taken to be in one of this many places, since a ship may start from any phase.
    pub openings: usize,
    /// After this many places, the same rows have the same ways to go on.
    pub cycle: usize,
    /// By the place modulo the period.
    pub phases: Vec<Phase>,
    /// For each shorter period that a ship might have, and each phase, the row that would be the same.
    shorter_periods: Vec<Vec<Twin>>,
}

#[derive(Clone, Default)]
pub struct Phase {
    pub generation: usize,
    /// How many places away the same row is, a generation later and a generation earlier.
    pub to_later: usize,
    pub to_earlier: usize,
}

struct Twin {
    offset: isize,
    is_reversed: bool,
}

/// How a ship moves, as the rows see it.
#[derive(Clone, Copy)]
pub struct Movement {
    pub period: usize,
    /// From 1 to the period.
    pub distance: usize,
    pub glides: bool,
    /// Whether the rule tells odd generations from even ones.
    pub strobes: bool,
}

impl Sequence {
    pub fn new(strip: Strip, movement: Movement) -> Self {
        let halves = 1 + usize::from(movement.glides);
        let (period, distance) = (movement.period / halves, movement.distance / halves);
        let sharing = gcd(period, distance);
        let rank = |generation: usize| generation % period * sharing / period;
        let place = |generation: usize| generation * distance + rank(generation);
        let mut phases = vec![Phase::default(); period];
        for generation in 0..period {
            let (own, later) = (place(generation), place(generation + 1));
            phases[own % period].generation = generation;
            phases[own % period].to_later = later - own;
            phases[later % period].to_earlier = later - own;
        }

        let twins = |parts: u64| {
            let twin = |&Phase { generation, .. }: &Phase| {
                let later = generation + movement.period / parts as usize;
                let offset = rank(later) as isize - rank(generation) as isize;
                Twin { offset, is_reversed: movement.glides && later / period % 2 == 1 }
            };
            phases.iter().map(twin).collect()
        };
        let parts =
            numbers_of_parts(movement.period as u64, movement.distance as u64, movement.strobes);
        let is_uniform = sharing == 1 && !movement.glides && !movement.strobes;
        Self {
            strip,
            period,
            is_photon: period == distance,
            openings: if movement.strobes { gcd(period, 2 * distance) } else { 1 },
            cycle: if is_uniform { 1 } else { period },
            shorter_periods: parts.map(twins).collect(),
            phases,
        }
    }

    /// The rows that decide how a partial result can go on: the last two of each phase.
    #[inline]
    pub fn tail<'a>(&self, rows: &'a [Row]) -> &'a [Row] {
        &rows[rows.len().saturating_sub(2 * self.period)..]
    }

    /// Whether the rows are a whole ship, with empty space behind it.
    #[inline]
    pub fn has_ended(&self, rows: &[Row]) -> bool {
        rows.len() > 2 * self.period && self.tail(rows).iter().rev().all(|&row| row == 0)
    }

    /// A bit for each shorter period that the rows have had so far.
    pub fn shorter_periods(&self, rows: &[Row]) -> u32 {
        let fits = |twins: &Vec<Twin>| {
            rows.iter().zip(twins.iter().cycle()).enumerate().all(|(place, (&row, twin))| {
                let row = if twin.is_reversed { self.strip.reversed(row) } else { row };
                rows.get(place.wrapping_add_signed(twin.offset)).is_none_or(|&other| other == row)
            })
        };
        self.shorter_periods.iter().fold(0, |bits, twins| bits << 1 | u32::from(fits(twins)))
    }

    /// Whether the tail was the same some whole rows earlier. Any ship that follows is then found without those rows.
    pub fn has_gone_round(&self, rows: &[Row]) -> bool {
        let ends = (2 * self.period..rows.len()).step_by(self.period);
        let is_like_now = |earlier: &[Row]| {
            self.tail(earlier).iter().eq(self.tail(rows))
                && self.shorter_periods(earlier) == self.shorter_periods(rows)
        };
        rows.len().is_multiple_of(self.period) && ends.map(|end| &rows[..end]).any(is_like_now)
    }
}
