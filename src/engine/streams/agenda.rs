//! When each glider is next to be looked at.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::glider::Glider;

#[derive(Default)]
pub struct Agenda {
    times: FxHashMap<Glider, u64>,
    in_order: BTreeSet<(u64, Glider)>,
}

impl Agenda {
    /// Replaces its time. `None` is never.
    pub fn set(&mut self, glider: Glider, time: Option<u64>) {
        let old = match time {
            Some(time) => self.times.insert(glider, time),
            None => self.times.remove(&glider),
        };
        if old != time {
            if let Some(old) = old {
                self.in_order.remove(&(old, glider));
            }
            self.in_order.extend(time.map(|time| (time, glider)));
        }
    }

    pub fn first_time(&self) -> Option<u64> {
        self.in_order.first().map(|&(time, _)| time)
    }

    /// Takes off a glider whose time has come.
    pub fn pop_due(&mut self, now: u64) -> Option<Glider> {
        self.first_time().filter(|&time| time <= now)?;
        let (_, glider) = self.in_order.pop_first()?;
        self.times.remove(&glider);
        Some(glider)
    }
}
