//! The squares of a store, as any thread may read them.

use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::base_case::BaseCase;
use super::index::{BASE_FLAG, Id, as_words};
use crate::engine::hints::prefetch;
use crate::engine::leaf::Quarters;

/// The empty square of every level. Its words are all 0, so it is its own future.
pub const EMPTY: Id = 0;
pub const UNKNOWN: Id = Id::MAX;

pub const BRANCH_WORDS: usize = 4;

/// A square above the smallest. Two words hold its quarters, which never change, and one each of its futures.
#[derive(Clone, Copy)]
pub struct Branch<'a>(&'a [AtomicU64; BRANCH_WORDS]);

/// Beside the future, this says that some thread is working on the square.
const TAKEN: u64 = 1 << 32;

impl Branch<'_> {
    #[inline(always)]
    pub fn quarters(self) -> Quarters<Id> {
        let (north, south) = (self.0[0].load(Relaxed), self.0[1].load(Relaxed));
        [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
    }

    #[inline(always)]
    pub fn has(self, quarters: Quarters<Id>) -> bool {
        let [north, south] = as_words(quarters);
        (self.0[0].load(Relaxed) ^ north) | (self.0[1].load(Relaxed) ^ south) == 0
    }

    /// Makes it a new square, of which nothing is known.
    #[inline(always)]
    pub fn write(self, quarters: Quarters<Id>) {
        let [north, south] = as_words(quarters);
        for (word, value) in self.0.iter().zip([north, south, UNKNOWN.into(), UNKNOWN.into()]) {
            word.store(value, Relaxed);
        }
    }

    /// The middle of the square, a quarter of its side in generations later.
    #[inline(always)]
    pub fn future(self) -> Id {
        self.0[2].load(Acquire) as Id
    }

    #[inline(always)]
    pub fn set_future(self, future: Id) {
        self.0[2].store(future.into(), Release);
    }

    /// The middle after some shorter time, with the tag of the jump that it is for.
    #[inline(always)]
    pub fn short_future(self) -> (Id, u32) {
        let word = self.0[3].load(Acquire);
        (word as Id, (word >> 32) as u32)
    }

    #[inline(always)]
    pub fn set_short_future(self, future: Id, jump_tag: u32) {
        self.0[3].store(u64::from(jump_tag) << 32 | u64::from(future), Release);
    }

    /// Returns false if another thread has taken it. That is only advice: both would get the same future.
    pub fn take(self) -> bool {
        // Merely reading leaves the word in the other thread's cache.
        self.0[2].load(Relaxed) & TAKEN == 0 && self.0[2].fetch_or(TAKEN, Relaxed) & TAKEN == 0
    }

    pub fn release(self) {
        self.0[2].fetch_and(!TAKEN, Relaxed);
    }
}

#[derive(Clone, Copy)]
pub struct Squares<'a, B> {
    branches: &'a [[AtomicU64; BRANCH_WORDS]],
    bases: &'a [AtomicU64],
    base: PhantomData<B>,
}

impl<'a, B: BaseCase> Squares<'a, B> {
    pub const BASE_WORDS: usize = size_of::<B>() / size_of::<u64>();

    pub fn new(branches: &'a [AtomicU64], bases: &'a [AtomicU64]) -> Self {
        Self { branches: branches.as_chunks().0, bases, base: PhantomData }
    }

    /// For how many branches and base squares there is room.
    pub fn capacities(&self) -> [usize; 2] {
        [self.branches.len(), self.bases.len() / Self::BASE_WORDS]
    }

    #[inline(always)]
    pub fn branch(&self, id: Id) -> Branch<'a> {
        Branch(&self.branches[id as usize])
    }

    /// Starts to fetch a branch. The id of a base square does no harm.
    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        prefetch(self.branches.as_ptr().wrapping_add(id as usize));
    }

    /// It is lent, since a copy would have to be made one word at a time.
    #[inline(always)]
    pub fn base(&self, id: Id) -> &'a B {
        const { assert!(size_of::<B>().is_multiple_of(8) && align_of::<B>() <= 8) };
        // SAFETY: the words have the size and the alignment of a base square, and any bits are one. They are written
        // before any thread can find the id. Only collecting garbage writes them again, and it holds no base square.
        unsafe { &*self.words_of(id).as_ptr().cast() }
    }

    /// # Safety
    ///
    /// No reference that [`Self::base`] has given for this id may be alive.
    #[inline(always)]
    pub unsafe fn write_base(&self, id: Id, base: B) {
        for (own, &word) in self.words_of(id).iter().zip(bytemuck::cast_slice(&[base])) {
            own.store(word, Relaxed);
        }
    }

    #[inline(always)]
    fn words_of(&self, id: Id) -> &'a [AtomicU64] {
        &self.bases[(id & !BASE_FLAG) as usize * Self::BASE_WORDS..][..Self::BASE_WORDS]
    }
}
