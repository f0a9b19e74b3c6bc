//! One thread's part in finding a future.
//!
//! Every thread starts at the root, and they need no queue of work. A thread *takes* each large square whose future
//! it is about to compute. Of the nine or the four futures that it needs, it first does those that no other thread
//! has taken. Then it goes into the others, and in the same way does whatever parts of them are not yet taken.
//! No thread ever waits for another's result. If two compute the same future, they get the same id.

use std::sync::OnceLock;
use std::time::Instant;

use super::base_case::BaseCase;
use super::index::Id;
use super::memory::Halt;
use super::squares::{EMPTY, UNKNOWN};
use super::store::{Writer, try_quarters};
use crate::base::control::Control;
use crate::engine::leaf::Quarters;
use crate::engine::{Kernel, set_bits};

/// Squares are taken from this many levels above the smallest. Below that, taking costs more than it saves.
const LEVELS_UNSHARED: u32 = 3;

/// What all threads of a jump have in common.
pub struct Plan<'a> {
    /// The jump is 2^`power` generations long.
    pub power: u32,
    pub kernel: Kernel<'a>,
    pub deadline: Option<Instant>,
    pub control: &'a Control,
    /// Set by the first thread that ends, which stops the others.
    pub outcome: OnceLock<Result<Id, Halt>>,
}

pub struct Jump<'a, B> {
    writer: Writer<'a, B>,
    plan: &'a Plan<'a>,
    power: u32,
    /// A short future holds only for one length of jump and one parity, so it is stored with this tag.
    jump_tag: u32,
    /// The lowest level whose squares are taken.
    shared_level: u32,
    calls: u32,
}

impl<'a, B: BaseCase> Jump<'a, B> {
    pub fn new(writer: Writer<'a, B>, plan: &'a Plan, is_shared: bool) -> Self {
        let (power, jump_tag) = (plan.power, 2 * plan.power + plan.kernel.parity as u32);
        let shared_level = if is_shared { B::LEVEL + LEVELS_UNSHARED } else { u32::MAX };
        Self { writer, plan, power, jump_tag, shared_level, calls: 0 }
    }

    /// The middle of a square after the jump's generations, or as many as its size allows.
    #[inline(always)]
    pub fn future(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        match self.known_future(id, level) {
            UNKNOWN => self.compute(id, level),
            known => Ok(known),
        }
    }

    #[inline(always)]
    fn known_future(&self, id: Id, level: u32) -> Id {
        let branch = self.writer.squares.branch(id);
        if self.power + 2 >= level {
            return branch.future();
        }
        let (future, tag) = branch.short_future();
        if tag == self.jump_tag || id == EMPTY { future } else { UNKNOWN }
    }

    /// Replaces each square by its future.
    #[inline(always)]
    fn futures(&mut self, ids: &mut [Id], level: u32) -> Result<(), Halt> {
        if level >= self.shared_level {
            return self.share(ids, level);
        }
        for id in ids {
            *id = self.future(*id, level)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn share(&mut self, ids: &mut [Id], level: u32) -> Result<(), Halt> {
        let mut put_off = 0;
        for (index, id) in ids.iter_mut().enumerate() {
            let branch = self.writer.squares.branch(*id);
            match self.known_future(*id, level) {
                UNKNOWN if branch.take() => {
                    let future = self.compute(*id, level);
                    branch.release();
                    *id = future?;
                }
                UNKNOWN => put_off |= 1 << index,
                known => *id = known,
            }
        }
        for index in set_bits(put_off).map(|index| index as usize) {
            ids[index] = self.future(ids[index], level)?;
        }
        Ok(())
    }

    fn compute(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        self.poll()?;
        let full_speed = self.power + 2 >= level;
        let branch = self.writer.squares.branch(id);
        let quarters = branch.quarters();
        let future = if level == B::LEVEL + 1 {
            self.evolve(quarters, 1 << self.power.min(level - 2))?
        } else {
            let [nw, ne, sw, se] = quarters.map(|id| self.writer.squares.branch(id).quarters());
            let grid = [
                [nw[0], nw[1], ne[0], ne[1]],
                [nw[2], nw[3], ne[2], ne[3]],
                [sw[0], sw[1], se[0], se[1]],
                [sw[2], sw[3], se[2], se[3]],
            ];
            let mut nine = [[EMPTY; 3]; 3];
            if full_speed {
                let at = |y, x| square(&grid, y, x);
                let [north, west, centre, east, south] =
                    self.writer.join_all([at(0, 1), at(1, 0), at(1, 1), at(1, 2), at(2, 1)])?;
                nine = [
                    [quarters[0], north, quarters[1]],
                    [west, centre, east],
                    [quarters[2], south, quarters[3]],
                ];
                self.futures(nine.as_flattened_mut(), level - 1)?;
            } else {
                for (index, id) in nine.as_flattened_mut().iter_mut().enumerate() {
                    *id = middle(&mut self.writer, square(&grid, index / 3, index % 3), level - 1)?;
                }
            }
            nine.as_flattened().iter().for_each(|&id| self.writer.squares.prefetch(id));
            let at = |y, x| square(&nine, y, x);
            let mut four = self.writer.join_all([at(0, 0), at(0, 1), at(1, 0), at(1, 1)])?;
            self.futures(&mut four, level - 1)?;
            self.writer.join(four)?
        };
        if full_speed {
            branch.set_future(future);
        } else {
            branch.set_short_future(future, self.jump_tag);
        }
        Ok(future)
    }

    #[inline(always)]
    fn evolve(&mut self, [nw, ne, sw, se]: Quarters<Id>, generations: u32) -> Result<Id, Halt> {
        let squares = &self.writer.squares;
        let square = [squares.base(nw), squares.base(ne), squares.base(sw), squares.base(se)];
        self.writer.intern(&B::evolve(square, generations, self.plan.kernel))
    }

    #[inline(always)]
    fn poll(&mut self) -> Result<(), Halt> {
        self.calls = self.calls.wrapping_add(1);
        if self.calls.is_multiple_of(256) {
            let Plan { control, deadline, outcome, .. } = self.plan;
            if control.is_interrupted() {
                return Err(Halt::Interrupted);
            } else if outcome.get().is_some() || deadline.is_some_and(|end| Instant::now() > end) {
                return Err(Halt::OutOfTime);
            }
        }
        Ok(())
    }
}

/// The present middle of a square of that level.
pub fn middle<B: BaseCase>(
    writer: &mut Writer<B>,
    quarters: Quarters<Id>,
    level: u32,
) -> Result<Id, Halt> {
    let squares = writer.squares;
    if level == B::LEVEL + 1 {
        return writer.intern(&B::middle(quarters.map(|id| squares.base(id))));
    }
    writer.join(std::array::from_fn(|index| squares.branch(quarters[index]).quarters()[3 - index]))
}

/// The square of twice the side that has this one as its middle.
pub fn padded<B: BaseCase>(writer: &mut Writer<B>, id: Id, level: u32) -> Result<Id, Halt> {
    let quarters = try_quarters(|index| {
        let mut square = [EMPTY; 4];
        if level == B::LEVEL {
            square[3 - index] = id;
            return middle(writer, square, level + 1);
        }
        square[3 - index] = writer.squares.branch(id).quarters()[index];
        writer.join(square)
    })?;
    writer.join(quarters)
}

#[inline(always)]
fn square<const N: usize>(grid: &[[Id; N]; N], y: usize, x: usize) -> Quarters<Id> {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
