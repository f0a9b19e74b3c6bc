//! When a bounded board first repeats. Only a few copies of it are kept, however long the cycle.

use super::Kind;
use crate::board::{Anchor, advance_dense};
use crate::control::{Control, Task};
use crate::engine::{Dense, Kernel};
use crate::error::Result;

/// Generations between comparisons: a multiple of the commonest periods, and of the engine's pass.
const STRIDE: u64 = 48;

pub struct Fate {
    pub kind: Kind,
    /// Generations from the start to `state`.
    pub elapsed: u64,
    pub period: u64,
    /// The first state that recurs, or the last that was tried.
    pub state: Dense,
}

struct Search<'a> {
    kernel: Kernel,
    control: &'a Control,
}

/// A board has settled if its first repeat comes within `limit` generations, or it is empty by then.
pub fn fate(
    start: &Dense,
    kernel: Kernel,
    limit: u64,
    control: &Control,
    task: Option<&Task>,
) -> Result<Fate> {
    let search = Search { kernel, control };
    let (mut state, mut elapsed, mut anchor) = (start.clone(), 0, Anchor::new(start));
    // The states one and two strides ago.
    let (mut previous, mut earlier) = (start.clone(), start.clone());
    let mut repeats = false;
    while !repeats && elapsed < limit {
        let stride = STRIDE.min(limit - elapsed);
        earlier = std::mem::replace(&mut previous, state.clone());
        search.advance(&mut state, stride)?;
        elapsed += stride;
        task.inspect(|task| task.advance(stride));
        repeats = state == previous || anchor.observe(&state, stride).is_some();
    }
    // Strides can step over a repeat, but a board that settles in time is in its cycle by the limit.
    if let Some(period) = search.period(&state, limit.max(1))? {
        let earlier_time = elapsed.next_multiple_of(STRIDE).saturating_sub(2 * STRIDE);
        let (time, from) = if search.after(&earlier, period)? == earlier {
            (0, start)
        } else {
            (earlier_time, &earlier)
        };
        let (wait, first) = search.entry(from, period)?;
        let kind = match period {
            1 if first.population() == 0 => Kind::Extinct,
            1 => Kind::Still,
            _ => Kind::Periodic,
        };
        if kind == Kind::Extinct || time + wait + period <= limit {
            return Ok(Fate { kind, elapsed: time + wait, period, state: first });
        }
    }
    Ok(Fate {
        kind: Kind::Unsettled,
        elapsed: limit,
        period: 0,
        state: search.after(&state, limit - elapsed)?,
    })
}

/// The period of a state that is known to be in a cycle of at most `longest` generations.
pub fn period(state: &Dense, kernel: Kernel, longest: u64, control: &Control) -> Result<u64> {
    Ok(Search { kernel, control }.period(state, longest)?.unwrap_or(longest))
}

impl Search<'_> {
    fn advance(&self, state: &mut Dense, generations: u64) -> Result<()> {
        advance_dense(state, generations, self.kernel, self.control)
    }

    fn after(&self, state: &Dense, generations: u64) -> Result<Dense> {
        let mut later = state.clone();
        self.advance(&mut later, generations).map(|()| later)
    }

    fn period(&self, state: &Dense, longest: u64) -> Result<Option<u64>> {
        let mut later = state.clone();
        for period in 1..=longest {
            self.advance(&mut later, 1)?;
            if later == *state {
                return Ok(Some(period));
            }
        }
        Ok(None)
    }

    /// How long `from` takes to enter its cycle, and the state in which it does. Two copies a period
    /// apart go forward until they agree, first in long steps and then in shorter ones.
    fn entry(&self, from: &Dense, period: u64) -> Result<(u64, Dense)> {
        let (mut behind, mut ahead, mut wait) = (from.clone(), self.after(from, period)?, 0);
        if behind == ahead {
            return Ok((0, behind));
        }
        for step in [STRIDE, 8, 1] {
            loop {
                let (next_behind, next_ahead) =
                    (self.after(&behind, step)?, self.after(&ahead, step)?);
                if next_behind == next_ahead {
                    break;
                }
                (behind, ahead, wait) = (next_behind, next_ahead, wait + step);
            }
        }
        Ok((wait + 1, self.after(&behind, 1)?))
    }
}
