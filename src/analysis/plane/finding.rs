//! A future that has been established, and the outcome that it makes.

use std::collections::BTreeSet;

use super::settling::Settling;
use crate::analysis::body::{self, Body, common_period};
use crate::analysis::growth::Growth;
use crate::analysis::moment::Moment;
use crate::analysis::outcome::{Fate, Kind};
use crate::analysis::workbench::Workbench;
use crate::control::Control;
use crate::error::Result;

pub struct Finding {
    /// In order, from the start to the moment from which the future's time is counted.
    pub history: Vec<Moment>,
    pub future: Future,
}

pub enum Future {
    /// They account for every cell, and never touch again.
    Bodies(Vec<Body>),
    Growth(Growth),
}

impl Finding {
    pub fn elapsed(&self) -> u64 {
        self.history[self.history.len() - 1].elapsed
    }

    /// The moment when it settled, and into what. `None` if its period is too long to state.
    pub fn fate(self, bench: &mut Workbench, control: &Control) -> Result<Option<(Moment, Fate)>> {
        let now = self.elapsed();
        let bodies = match self.future {
            Future::Growth(growth) => return growth.fate(&self.history, bench, control),
            Future::Bodies(bodies) => bodies,
        };
        let Some(period) = common_period(bodies.iter().map(|body| body.orbit().period())) else {
            return Ok(None);
        };
        let displacements = BTreeSet::from_iter(bodies.iter().map(|body| {
            let [rows, cols] = body.velocity().scaled(period.into());
            (rows as i64, cols as i64)
        }));
        let (kind, displacement) = match Vec::from_iter(displacements)[..] {
            [] => (Kind::Extinct, (0, 0)),
            [(0, 0)] => (if period == 1 { Kind::Still } else { Kind::Periodic }, (0, 0)),
            [displacement] => (Kind::Spaceship, displacement),
            _ => (Kind::Dispersing, (0, 0)),
        };
        let settled =
            Settling { bodies: &bodies, now, bench, control }.first_moment(&self.history)?;
        let parts = body::parts_at(&bodies, settled.elapsed as i64 - now as i64, control)?;
        Ok(Some((settled, Fate { displacement, parts, ..Fate::new(kind, period) })))
    }
}
