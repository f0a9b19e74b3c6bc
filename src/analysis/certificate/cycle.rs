//! The simplest claim: that a whole board comes back.

use crate::analysis::objects::first_return;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::base::numbers::divisors;
use crate::board::Board;

/// A board that has been stepped until it was the same again, perhaps in another place.
#[derive(Clone, Debug)]
pub struct Cycle {
    board: Board,
    period: u64,
    displacement: Cell,
}

impl Cycle {
    /// `None` unless the board recurs after that many generations. Its own period may be shorter.
    pub fn check(board: &Board, generations: u64, control: &Control) -> Result<Option<Self>> {
        let board = board.at_parity();
        // Any shorter period divides one of the largest divisors, so a giant is stopped and compared only at those.
        let (mut found, mut multiple) = (None, generations);
        while let Some((period, displacement)) =
            first_return(&board, largest_divisors(multiple), control)?
        {
            found = Some((period, displacement));
            if std::mem::replace(&mut multiple, period) == period {
                break;
            }
        }
        Ok(found.map(|(period, displacement)| Self { board, period, displacement }))
    }

    pub fn is_empty(&self) -> bool {
        self.board.population() == 0
    }

    pub fn period(&self) -> u64 {
        self.period
    }

    pub fn displacement(&self) -> Cell {
        self.displacement
    }

    /// It steps for less than one period.
    pub fn population_at(&self, time: u64, control: &Control) -> Result<u128> {
        Ok(self.board.advanced(time % self.period, control)?.population())
    }
}

/// The number divided by each of its primes, and the number itself, in order.
fn largest_divisors(number: u64) -> impl Iterator<Item = u64> {
    divisors(number).into_iter().filter(move |divisor| divisors(number / divisor).len() <= 2)
}
