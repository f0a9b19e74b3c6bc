//! Since when a pattern has been nothing but its bodies.
//!
//! The bodies are run backwards beside the real history. While none touches another, agreement in one
//! generation means agreement in the next, so the first can be found by halving. Only the generations
//! in which some do touch have to be looked at one by one.

use crate::analysis::body::{self, Body};
use crate::analysis::moment::Moment;
use crate::analysis::workbench::Workbench;
use crate::control::Control;
use crate::error::Result;

pub struct Settling<'a> {
    pub bodies: &'a [Body],
    /// The moment at which the bodies were found, which is their time 0.
    pub now: u64,
    pub bench: &'a mut Workbench,
    pub control: &'a Control,
}

impl Settling<'_> {
    /// `history` is in order, and ends now.
    pub fn first_moment(&mut self, history: &[Moment]) -> Result<Moment> {
        let mut settled = history[history.len() - 1].clone();
        for earlier in history.iter().rev().skip(1) {
            if !self.agrees(earlier)? {
                settled = self.boundary(earlier.clone(), settled)?;
                break;
            }
            settled = earlier.clone();
        }
        while let Some(unsettled) = self.last_break_after(&settled)? {
            settled = self.boundary(unsettled, history[history.len() - 1].clone())?;
        }
        Ok(settled)
    }

    fn time(&self, moment: &Moment) -> i64 {
        moment.elapsed as i64 - self.now as i64
    }

    fn agrees(&self, moment: &Moment) -> Result<bool> {
        let time = self.time(moment);
        Ok(moment.population() == body::population_at(self.bodies, time)
            && *moment.cells(self.control)? == body::cells_at(self.bodies, time))
    }

    /// A moment between the two that agrees with the bodies, though the one before it does not.
    fn boundary(&mut self, mut unsettled: Moment, mut settled: Moment) -> Result<Moment> {
        while settled.elapsed - unsettled.elapsed > 1 {
            // The engines are fastest over powers of two.
            let step = 1 << (settled.elapsed - unsettled.elapsed - 1).ilog2();
            let middle = unsettled.later(step, self.bench, self.control)?;
            if self.agrees(&middle)? { settled = middle } else { unsettled = middle }
        }
        Ok(settled)
    }

    /// The last moment at which bodies that touched were not quite themselves.
    fn last_break_after(&mut self, from: &Moment) -> Result<Option<Moment>> {
        let (mut moment, mut last_break) = (from.clone(), None);
        for meeting in body::meetings(self.bodies, self.time(from).into(), self.control)? {
            while i128::from(self.time(&moment)) <= *meeting.end() {
                let gap = (meeting.start() - i128::from(self.time(&moment))).max(0) + 1;
                moment = moment.later(gap as u64, self.bench, self.control)?;
                if !self.agrees(&moment)? {
                    last_break = Some(moment.clone());
                }
            }
        }
        Ok(last_break)
    }
}
