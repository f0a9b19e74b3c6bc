//! Remembering what blocks have become, under a rule that is slow to compute.
//!
//! Ships never rest, and nor do oscillators whose period does not fit the lap. So the same few blocks are computed again
//! and again. A table takes several times as long to run as a look into the memo does, so here the memo pays. It serves
//! only passes that are too small for several threads, and so it fits in the processor's cache.
//!
//! On chaos it does not pay. So it is used for a *spell* of passes, and after a poor spell it pauses, each time for
//! twice as long. It never changes a result.

use std::hash::BuildHasher;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxBuildHasher;

use crate::base::budget::Charge;
use crate::base::control::Control;
use crate::engine::blocks::{Block, Column, GENERATIONS, Stencil};
use crate::engine::hints::prefetch;
use crate::engine::kernel::Vector;

/// The passes in a spell, and in the first pause. The first half of a spell is for learning, and is not judged.
const SPELL: u32 = 48;

/// Enough for a few awake blocks with a few dozen phases each.
const BUCKETS_PER_TILE: usize = 96;
const MOST_BUCKETS: usize = 1 << 14;

/// The budget must have room for the largest memo this many times over.
const ROOM_TO_SPARE: usize = 4;

/// An entry of zeros is true under every rule that blocks can run.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct Entry {
    sources: [Block; 2],
    result: Block,
}

/// The entries for one hash, the newer first. With only one, two blocks would keep pushing each other out.
type Bucket = [Entry; 2];

/// A block that the memo does not know: its place in the column, its place among the unknown, and its bucket.
struct Unknown {
    block: usize,
    place: usize,
    bucket: usize,
}

#[derive(Default)]
pub struct Memo {
    has_room: bool,
    /// A power of two of them, or none during a pause.
    buckets: Vec<Bucket>,
    charge: Charge,
    /// The passes since the present spell or pause began, and the spells that have been poor in a row.
    passes: u32,
    poor_spells: u32,
    looks: usize,
    misses: usize,
    /// For one column at a time.
    wanted: Vec<(usize, usize)>,
    unknown: Vec<Unknown>,
    column: Column,
    results: Vec<Block>,
}

impl Memo {
    pub fn bytes(&self) -> usize {
        self.charge.bytes()
    }

    pub fn fit_budget(&mut self, control: &Control) {
        let most_bytes = MOST_BUCKETS * size_of::<Bucket>();
        self.has_room = control.has_room((ROOM_TO_SPARE * most_bytes) as u128);
        if !self.has_room {
            self.resize(0);
        }
    }

    /// The memo, if the next pass should use it. That pass has so many tiles.
    pub fn for_pass(&mut self, tiles: usize) -> Option<&mut Self> {
        self.passes = self.passes.saturating_add(1);
        let is_pause = self.buckets.is_empty();
        if self.passes >= if is_pause { SPELL << self.poor_spells.min(8) } else { SPELL } {
            let was_poor = !is_pause && 3 * self.misses > 2 * self.looks;
            if !is_pause {
                self.poor_spells = if was_poor { self.poor_spells + 1 } else { 0 };
            }
            let wanted = (tiles * BUCKETS_PER_TILE).next_power_of_two().min(MOST_BUCKETS);
            let is_used = self.has_room && !was_poor && tiles > 0;
            self.resize(if is_used { wanted.max(self.buckets.len()) } else { 0 });
            self.passes = 0;
        } else if self.passes == SPELL / 2 {
            (self.looks, self.misses) = (0, 0);
        }
        (!self.buckets.is_empty()).then_some(self)
    }

    fn resize(&mut self, buckets: usize) {
        if buckets != self.buckets.len() {
            self.buckets = bytemuck::zeroed_vec(buckets);
            self.charge.set(size_of_val(&*self.buckets));
        }
    }

    /// As [`Column::advance`] for a whole pass, but only the `wanted` results are right. They must be in order.
    #[inline(always)]
    pub fn advance<V: Vector>(
        &mut self,
        sources: &[Block],
        wanted: impl Iterator<Item = usize>,
        stencil: impl Stencil<V>,
    ) -> &[Block] {
        let pair = |block: usize| [sources[block], sources[block + 1]];
        // With the buckets found first, the processor fetches many of them from memory at once.
        self.wanted.clear();
        for block in wanted {
            let hash = FxBuildHasher.hash_one(bytemuck::bytes_of(&pair(block)));
            let bucket = hash as usize & (self.buckets.len() - 1);
            prefetch(&self.buckets[bucket][0].sources);
            prefetch(&self.buckets[bucket][0].result);
            self.wanted.push((block, bucket));
        }
        self.results.resize(sources.len(), Block::default());
        self.unknown.clear();
        let (column, mut len) = (self.column.sources(2 * self.wanted.len()), 0);
        for &(block, bucket) in &self.wanted {
            if let Some(entry) = self.buckets[bucket].iter().find(|own| own.sources == pair(block))
            {
                self.results[block] = entry.result;
                continue;
            }
            // Two unknown blocks that stand one above the other share a source.
            let place =
                len - usize::from(self.unknown.last().is_some_and(|last| last.block + 1 == block));
            column[place..][..2].copy_from_slice(&pair(block));
            self.unknown.push(Unknown { block, place, bucket });
            len = place + 2;
        }
        let computed = self.column.advance(len, GENERATIONS as u32, stencil);
        for &Unknown { block, place, bucket } in &self.unknown {
            self.results[block] = computed[place];
            let new = Entry { sources: pair(block), result: computed[place] };
            self.buckets[bucket] = [new, self.buckets[bucket][0]];
        }
        self.looks += self.wanted.len();
        self.misses += self.unknown.len();
        &self.results
    }
}

#[cfg(test)]
mod tests {
    use super::super::Tiles;
    use super::*;
    use crate::base::random::Generator;
    use crate::engine::Kernel;
    use crate::engine::interface::{DirectEngine, Engine};
    use crate::rule::Rule;

    #[test]
    fn the_tiles_give_the_same_cells_with_the_memo_and_without() {
        let (control, mut random) = (&Control::default(), Generator::new(29));
        // The last rule explodes, so its memo keeps pausing.
        for (rule, is_ash) in [("B2-a/S12", true), ("B3/S2-i34q", true), ("B2-i3/S1", false)] {
            let rule: Rule = rule.parse().unwrap();
            let mut both = [(); 2].map(|()| Tiles::new(Kernel::new(&rule)));
            both[0].fit_budget(control);
            let mut rounds_with_memo = 0;
            for round in 0..if is_ash { 40 } else { 12 } {
                let mut number = |end: i64| random.int(0, end - 1).unwrap();
                for _ in 0..if round == 0 { 8000 } else { 3 } {
                    let cell = (number(150), number(150));
                    both.iter_mut().for_each(|tiles| tiles.set(cell, 1));
                }
                // Some jobs end in a short pass, for which the memo is no use.
                let generations = 60 + number(4) as u64 * u64::from(round % 5 == 0);
                let looks_before = both[0].memo.looks;
                let cells = both.each_mut().map(|tiles| {
                    let mut left = generations;
                    while left > 0 {
                        left -= tiles.pass(left);
                    }
                    tiles.layers(control).unwrap()
                });
                assert!(cells[0].same_cells(&cells[1], control).unwrap(), "{rule}, round {round}");
                rounds_with_memo += u32::from(both[0].memo.looks != looks_before);
                assert_eq!(both[1].memo.bytes(), 0);
            }
            let expected = if is_ash { 10..40 } else { 1..8 };
            assert!(expected.contains(&rounds_with_memo), "{rule}: {rounds_with_memo}");
        }
    }
}
