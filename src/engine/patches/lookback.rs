//! Letting oscillators of period 3, 6 and 12 rest too.
//!
//! A pass starts from a copy of the present board, and computes only what is near a change. So whatever
//! repeats after the four generations of a pass costs nothing. But the pass can as well start from the
//! board as it was three passes before the one that it makes, and take the differences from that as its
//! changes. Then whatever repeats after twelve generations costs nothing.

use std::collections::VecDeque;

use super::map::PatchMap;

const LONG_LAG: usize = 3;

/// The board before each of the last passes, the oldest first. They share the patches that stood still.
#[derive(Default)]
pub struct Lookback(VecDeque<PatchMap>);

impl Lookback {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// How many passes there are from the board that the next one starts from to the one that it makes.
    pub fn lag(&self) -> usize {
        if self.0.len() == LONG_LAG - 1 { LONG_LAG } else { 1 }
    }

    /// The board that the next pass starts from.
    pub fn base<'a>(&'a self, present: &'a PatchMap) -> &'a PatchMap {
        if self.lag() == LONG_LAG { &self.0[0] } else { present }
    }

    /// Records the present board, and puts the base in its place for the pass to update.
    pub fn record(&mut self, present: &mut PatchMap) {
        let oldest = if self.lag() == LONG_LAG { self.0.pop_front() } else { None };
        let base = oldest.unwrap_or_else(|| present.clone());
        self.0.push_back(std::mem::replace(present, base));
    }
}

/// Whether a pattern is spreading fast. It is then chaos, and looking back would only crowd the processor's cache.
#[derive(Default)]
pub struct Spread {
    pub is_fast: bool,
    /// Since the patches were last counted, and how many they were.
    passes: u32,
    patches: Option<usize>,
}

impl Spread {
    const PASSES_PER_COUNT: u32 = 32;

    pub fn record_pass(&mut self, patches: usize) {
        if self.passes == 0 {
            self.is_fast = self
                .patches
                .replace(patches)
                .is_some_and(|before| patches > before + before / 8 + 4);
        }
        self.passes = (self.passes + 1) % Self::PASSES_PER_COUNT;
    }
}
