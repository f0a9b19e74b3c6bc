//! What an attempt at a proof works with, and how it gives up.

use super::cache::Cache;
use super::cells::{LiveCell, cells_of};
use super::effort::{Effort, Metered, listing_cost};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::board::Board;

pub struct Work<'a> {
    pub cache: &'a mut Cache,
    pub effort: Effort,
    pub control: &'a Control,
}

/// Why a guess has no answer.
pub enum Miss {
    /// Nothing fits, or the effort has run out.
    NotFound,
    Error(Error),
}

pub type Guess<T> = Result<T, Miss>;

impl From<Error> for Miss {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// For where there is something else to try.
pub fn optional<T>(guess: Guess<T>) -> Result<Option<T>> {
    match guess {
        Ok(answer) => Ok(Some(answer)),
        Err(Miss::NotFound) => Ok(None),
        Err(Miss::Error(error)) => Err(error),
    }
}

pub fn ensure(holds: bool) -> Guess<()> {
    if holds { Ok(()) } else { Err(Miss::NotFound) }
}

impl<'a> Work<'a> {
    pub fn new(allowance: u64, cache: &'a mut Cache, control: &'a Control) -> Self {
        cache.begin_attempt(control);
        Self { cache, effort: Effort::new(allowance), control }
    }

    /// Does a job with at most that much of the effort, so that some is left if it fails.
    pub fn with_at_most<T>(&mut self, most: u64, job: impl FnOnce(&mut Self) -> T) -> T {
        let share = Effort::new(most.min(self.effort.left()));
        let whole = std::mem::replace(&mut self.effort, share);
        let result = job(self);
        let share = std::mem::replace(&mut self.effort, whole);
        self.effort.deduct(share.spent());
        result
    }

    pub fn spend(&mut self, weight: u128, generations: u64) -> Guess<()> {
        ensure(self.effort.spend(weight, generations))
    }

    pub fn advance(&mut self, run: &mut Metered, time: u64) -> Guess<()> {
        ensure(run.advance_to(time, &mut self.effort, self.control)?)
    }

    pub fn cells(&mut self, board: &Board) -> Guess<Vec<LiveCell>> {
        self.spend(listing_cost(board, self.control)?, 1)?;
        Ok(cells_of(board, self.control)?)
    }

    pub fn cells_at(&mut self, run: &mut Metered, time: u64) -> Guess<Vec<LiveCell>> {
        self.advance(run, time)?;
        self.cells(run.board())
    }
}
