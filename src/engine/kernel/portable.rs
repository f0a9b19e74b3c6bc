//! The back end for every processor. Two words, because most compilers can pair them up.

use super::Vector;

#[derive(Clone, Copy)]
pub struct Words(u64, u64);

impl Vector for Words {
    const LANES: usize = 2;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(word, word)
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(words[0], words[1])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&[self.0, self.1]);
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits, self.1 << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits, self.1 >> bits)
    }

    #[inline(always)]
    fn previous_lanes(self, before: Self) -> Self {
        Self(before.1, self.0)
    }

    #[inline(always)]
    fn next_lanes(self, after: Self) -> Self {
        Self(self.1, after.0)
    }
}
