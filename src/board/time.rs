//! Advancing a board.

use super::{Board, Cells};
use crate::control::Control;
use crate::engine::{Dense, Kernel};
use crate::error::{Result, bail};

/// Shorter runs are over before a search for a cycle could pay.
const WORTH_WATCHING: u64 = 20_000;

/// The watch keeps a second copy of the cells, which a larger board cannot spare.
const WATCH_UP_TO_BYTES: u128 = 8 << 20;

/// Generations between two looks for a cycle: a multiple of the commonest periods.
const STRIDE: u64 = 240;

/// Brent's way of noticing a cycle: keep one earlier state, and move it up each time its age has
/// reached twice what it did before.
pub struct Anchor {
    state: Dense,
    age: u64,
    lifetime: u64,
}

impl Anchor {
    pub fn new(state: &Dense) -> Self {
        Self { state: state.clone(), age: 0, lifetime: 1 }
    }

    /// Takes the state `elapsed` generations after the last. If it is one that has been seen, returns
    /// how long ago, which is a multiple of the period.
    pub fn observe(&mut self, state: &Dense, elapsed: u64) -> Option<u64> {
        self.age += elapsed;
        if *state == self.state {
            return Some(self.age);
        }
        if self.age >= self.lifetime {
            *self = Self { lifetime: 2 * self.age, ..Self::new(state) };
        }
        None
    }
}

#[inline]
pub fn advance_dense(
    dense: &mut Dense,
    mut generations: u64,
    kernel: Kernel,
    control: &Control,
) -> Result<()> {
    while generations > 0 {
        control.check()?;
        generations -= dense.advance(generations, kernel, control)?;
    }
    Ok(())
}

impl Board {
    pub(crate) fn advance(&mut self, generations: u64, control: &Control) -> Result<()> {
        self.advance_watched(generations, control, |_, _| {})
    }

    pub(crate) fn advanced(&self, generations: u64, control: &Control) -> Result<Self> {
        let mut board = self.clone();
        board.advance(generations, control).map(|()| board)
    }

    /// Advances, and on the way calls `watch` with the board and the generations since the last call.
    ///
    /// Postcondition: even after an error the board is at a whole generation, and says which.
    #[inline]
    pub(crate) fn advance_watched(
        &mut self,
        generations: u64,
        control: &Control,
        mut watch: impl FnMut(&Self, u64),
    ) -> Result<()> {
        self.check_generations(generations)?;
        let kernel = Kernel::new(self.rule);
        let end = self.generation + generations;
        let mut anchor = None;
        let mut next_look = self.generation;
        while self.generation < end {
            control.check()?;
            let remaining = end - self.generation;
            let done = match &mut self.cells {
                Cells::Plane(plane, _) => plane.advance(remaining, kernel, control)?,
                Cells::Bounded(dense)
                    if remaining < WORTH_WATCHING || dense.bytes() > WATCH_UP_TO_BYTES =>
                {
                    anchor = None;
                    dense.advance(remaining, kernel, control)?
                }
                Cells::Bounded(dense) => {
                    if anchor.is_none() {
                        next_look = self.generation + STRIDE;
                    }
                    let watching = anchor.get_or_insert_with(|| Anchor::new(dense));
                    let mut done = dense.advance(next_look - self.generation, kernel, control)?;
                    if self.generation + done == next_look {
                        next_look += STRIDE;
                        if let Some(cycle) = watching.observe(dense, STRIDE) {
                            done = remaining - (remaining - done) % cycle;
                            anchor = None;
                        }
                    }
                    done
                }
            };
            self.generation += done;
            if self.generation < end {
                watch(self, done);
            }
        }
        Ok(())
    }

    pub(crate) fn check_generations(&self, generations: u64) -> Result<()> {
        if generations > self.generations_left() {
            bail!("generation {} plus {generations} is past the limit of 2^62", self.generation);
        }
        Ok(())
    }

    /// The populations of this generation and of the next `generations`.
    pub(crate) fn history(&self, generations: u64, control: &Control) -> Result<Vec<u128>> {
        control.afford(u128::from(generations) * 32, format_args!("{generations} populations"))?;
        let task = control.task(generations, "generations");
        let mut board = self.clone();
        let mut populations = vec![board.population()];
        for _ in 0..generations {
            board.advance(1, control)?;
            populations.push(board.population());
            task.advance(1);
        }
        Ok(populations)
    }
}
