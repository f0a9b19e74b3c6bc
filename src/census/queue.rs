//! Which soups are handed out next, and which batches are added to the census.
//!
//! A census that gives up must do so at the same soup on any number of threads. So each of its batches ends at an
//! unsettled soup, and they are added in order.

use std::collections::BTreeMap;
use std::ops::Range;

use super::content::Census;
use super::ranges::Ranges;

pub struct Queue {
    pub waiting: Ranges,
    /// Those that are not in the census yet, if the batches must be added in order.
    in_order: Option<Ranges>,
    /// The batches that have come back, by their first soups.
    finished: BTreeMap<u64, Census>,
}

impl Queue {
    pub fn new(soups: Ranges, keeps_order: bool) -> Self {
        Self {
            in_order: keeps_order.then(|| soups.clone()),
            waiting: soups,
            finished: BTreeMap::new(),
        }
    }

    /// At most that many soups, unless the census is sure to give up before them.
    pub fn hand_out(&mut self, most: u64, census: &Census) -> Option<Range<u64>> {
        let first = self.waiting.iter().next()?.start;
        let unsettled = self.finished.range(..first).map(|(_, batch)| batch.unsettled.len());
        census.can_go_on_with(unsettled.sum()).then(|| self.waiting.take(most))?
    }

    pub fn take_back(&mut self, batch: Census) {
        batch.missing().iter().for_each(|soups| self.waiting.insert(soups));
        self.finished.extend((!batch.soups.is_empty()).then_some((batch.planned.start, batch)));
    }

    pub fn next_to_add(&mut self, census: &Census) -> Option<Census> {
        let batch = self.finished.first_entry().filter(|_| census.can_go_on_with(0))?;
        if let Some(left) = &mut self.in_order {
            if left.iter().next()?.start != *batch.key() {
                return None;
            }
            left.take(batch.get().soups.count());
        }
        Some(batch.remove())
    }
}
