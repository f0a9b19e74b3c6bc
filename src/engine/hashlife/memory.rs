//! The memory of a store: words that all threads share, handed out within the budget.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::base::budget::{self, Charge, Rank};
use crate::base::control::Control;
use crate::base::error::Error;
use crate::engine::hints::prefer_huge_pages;

/// Why work was abandoned. What has been learned stays in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The store must be enlarged, which needs all threads to stop.
    Cramped,
    Full,
    Interrupted,
    OutOfTime,
}

impl Halt {
    pub fn into_error(self, control: &Control) -> Error {
        if self == Self::Interrupted {
            Error::interrupted()
        } else {
            control.refusal("this pattern")
        }
    }
}

/// Starts on a cache line, and is zero at first. The system provides a page only when it is first used.
#[derive(Default)]
pub struct Words {
    reserved: Box<[AtomicU64]>,
    start: usize,
}

const CACHE_LINE: usize = 64;
const WORD: usize = size_of::<u64>();

/// An allocator may clear a smaller piece by writing to all of it.
const LEAST_RESERVATION: usize = 64 << 20;

/// So many bytes come before the first huge page. Small pages are slow to get, so a large budget has few of them.
const LEAD: usize = 2 << 20;
const LEAD_OF_LARGE_BUDGET: usize = 128 << 10;
const LARGE_BUDGET: u64 = 1 << 30;

impl Words {
    #[inline]
    pub fn all(&self) -> &[AtomicU64] {
        &self.reserved[self.start..]
    }

    /// Makes sure of that many. If it can, it takes enough address space that it never has to move again.
    pub fn reserve(&mut self, words: usize, control: &Control) -> Result<(), Halt> {
        if words <= self.all().len() {
            return Ok(());
        }
        let plenty = usize::try_from(control.memory() / 2).unwrap_or(usize::MAX);
        let plenty = plenty.max(LEAST_RESERVATION) / WORD;
        let sizes = [(plenty > words && budget::address_space_limit().is_none()).then_some(plenty)];
        let larger = sizes.into_iter().flatten().chain([2 * words]).find_map(|words| {
            bytemuck::allocation::try_zeroed_slice_box(words + CACHE_LINE / WORD).ok()
        });
        let reserved: Box<[AtomicU64]> = larger.ok_or(Halt::Full)?;
        let lead = if control.memory() < LARGE_BUDGET { LEAD } else { LEAD_OF_LARGE_BUDGET };
        let unused = prefer_huge_pages(&reserved, lead) / WORD;
        let unused = if unused + words + CACHE_LINE / WORD <= reserved.len() { unused } else { 0 };
        let start = unused + reserved[unused..].as_ptr().align_offset(CACHE_LINE);
        let larger = Self { reserved, start };
        for (new, old) in larger.all().iter().zip(self.all()) {
            new.store(old.load(Relaxed), Relaxed);
        }
        *self = larger;
        Ok(())
    }
}

/// How much of an array of items has been handed out.
#[derive(Default)]
pub struct Supply {
    /// Item 0 is never handed out.
    used: usize,
    /// The most items that it has been asked to have.
    pub wanted: usize,
    /// Ranges that were given back.
    spare: Vec<Range<usize>>,
}

impl Supply {
    /// The end of what has been handed out.
    pub fn end(&self) -> usize {
        self.used + 1
    }

    /// Takes back everything from `end` on.
    pub fn truncate(&mut self, end: usize) {
        self.used = end - 1;
        self.spare.clear();
    }

    pub fn give_back(&mut self, items: Range<usize>) {
        self.spare.extend((!items.is_empty()).then_some(items));
    }

    /// Any range that was given back.
    pub fn take_spare(&mut self) -> Option<Range<usize>> {
        self.spare.pop()
    }

    /// Just so many of those that were given back.
    pub fn take_spare_of(&mut self, len: usize) -> Option<Range<usize>> {
        let mut range = self.spare.swap_remove(self.spare.iter().position(|own| own.len() >= len)?);
        range.end -= len;
        self.give_back(range.clone());
        Some(range.end..range.end + len)
    }
}

/// The three arrays of a store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Branches,
    Bases,
    Buckets,
}

/// What a store has handed out, and what the budget has allowed it.
pub struct Accounts {
    supplies: [Supply; 3],
    item_bytes: [usize; 3],
    /// Memory that it has once touched stays with it.
    charge: Charge,
}

/// So that ids leave room for a flag, and a table's place fits in half a word.
const MOST_ITEMS: usize = 1 << 29;

impl Accounts {
    pub fn new(item_words: [usize; 3]) -> Self {
        let item_bytes = item_words.map(|words| words * WORD);
        Self { supplies: Default::default(), item_bytes, charge: Charge::default() }
    }

    pub fn supply(&mut self, part: Part) -> &mut Supply {
        &mut self.supplies[part as usize]
    }

    pub fn bytes(&self) -> usize {
        self.supplies.iter().zip(self.item_bytes).map(|(supply, bytes)| supply.used * bytes).sum()
    }

    pub fn allowed_bytes(&self) -> usize {
        self.charge.bytes()
    }

    /// Hands out fresh items from an array that has room for `capacity`.
    pub fn take_fresh(
        &mut self,
        part: Part,
        len: usize,
        capacity: usize,
        control: &Control,
    ) -> Result<Range<usize>, Halt> {
        let bytes = self.bytes() + len * self.item_bytes[part as usize];
        let items = self.supply(part).end()..self.supply(part).end() + len;
        if items.end > MOST_ITEMS {
            return Err(Halt::Full);
        } else if bytes > self.charge.bytes() {
            // The store takes at most half of what the boards leave, because its pattern has to come out again.
            let bytes = bytes + bytes / 16;
            if !control.make_room((2 * bytes - self.charge.bytes()) as u128, Rank::Cache) {
                return Err(Halt::Full);
            }
            self.charge.set(bytes);
        }
        let supply = self.supply(part);
        supply.wanted = supply.wanted.max(items.end);
        if items.end > capacity {
            return Err(Halt::Cramped);
        }
        supply.used += len;
        Ok(items)
    }
}
