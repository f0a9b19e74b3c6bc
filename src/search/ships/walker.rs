//! Going depth first through the ways to continue one partial result.
//!
//! Rows are tried in rising order. So a partial result is also a bookmark: all that comes before it has been tried.

use super::look_ahead::{LookAhead, Stage};
use super::sequence::Sequence;
use super::strip::Row;

/// The empty space ahead of a ship, in periods.
const PADDING: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// There is no other way to go on.
    Exhausted,
    AtTarget,
    Ship,
    OutOfSteps,
}

/// A [`Walker`] for rows of any width.
pub trait Walk {
    /// Goes to the bookmark. Its first `depth` rows are never taken back.
    fn start(&mut self, partial: &[Row], depth: usize);

    /// Goes on until there are `target` rows, or a little past that many steps. Adds the steps to `steps`.
    fn walk(&mut self, target: usize, most_steps: u64, steps: &mut u64) -> Stop;

    /// Makes the next walk leave the present rows.
    fn turn_back(&mut self);

    fn rows(&self) -> &[Row];
}

pub struct Walker<'a, const WORDS: usize> {
    sequence: &'a Sequence,
    look_ahead: LookAhead<'a, WORDS>,
    /// They begin with the padding.
    rows: Vec<Row>,
    floor: usize,
    must_turn_back: bool,
}

impl<'a, const WORDS: usize> Walker<'a, WORDS> {
    pub fn new(sequence: &'a Sequence, stages: &'a [Stage<'a, WORDS>]) -> Self {
        let look_ahead = LookAhead::new(sequence, stages);
        Self { sequence, look_ahead, rows: Vec::new(), floor: 0, must_turn_back: true }
    }

    fn padding(&self) -> usize {
        PADDING * self.sequence.period
    }

    /// Returns whether the rows can still become a ship that is wanted.
    #[inline]
    fn push(&mut self, row: Row) -> bool {
        let (sequence, place) = (self.sequence, self.rows.len());
        let phase = (place as u32 % sequence.period as u32) as usize;
        self.rows.push(row);
        if !self.look_ahead.enter(&self.rows, place, phase) {
            return false;
        }
        let rows = self.rows();
        if sequence.has_ended(rows) {
            sequence.shorter_periods(rows) == 0
        } else if rows.len() == sequence.openings && rows.iter().all(|&row| row == 0) {
            false
        } else {
            phase + 1 < sequence.period || !sequence.has_gone_round(rows)
        }
    }
}

impl<const WORDS: usize> Walk for Walker<'_, WORDS> {
    fn start(&mut self, partial: &[Row], depth: usize) {
        let (fixed, rest) = partial.split_at(depth);
        self.rows.clear();
        self.rows.resize(self.padding(), 0);
        self.rows.extend(fixed);
        self.floor = self.rows.len();
        let can_go_on = self.look_ahead.restart(&self.rows);
        self.must_turn_back = !(can_go_on && rest.iter().all(|&row| self.push(row)));
    }

    fn walk(&mut self, target: usize, most_steps: u64, steps: &mut u64) -> Stop {
        let last_step = *steps + most_steps;
        loop {
            let lowest = if self.must_turn_back {
                match self.rows.len() > self.floor {
                    true => self.rows.pop().unwrap_or(0) + 1,
                    false => return Stop::Exhausted,
                }
            } else if self.sequence.has_ended(self.rows()) {
                return Stop::Ship;
            } else if self.rows().len() >= target {
                return Stop::AtTarget;
            } else if *steps >= last_step {
                return Stop::OutOfSteps;
            } else {
                0
            };
            let row = self.look_ahead.candidates(self.rows.len()).first_from(lowest);
            *steps += u64::from(row.is_some());
            self.must_turn_back = !row.is_some_and(|row| self.push(row));
        }
    }

    fn turn_back(&mut self) {
        self.must_turn_back = true;
    }

    #[inline]
    fn rows(&self) -> &[Row] {
        &self.rows[self.padding()..]
    }
}
