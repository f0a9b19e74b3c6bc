//! The back end for every processor. Two words, because most compilers can pair them up.

use super::vector::{EVERY_BYTE, Vector};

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

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        let look_up = |word: u64| {
            let entry = |place: u64| u64::from(table[(word >> place) as usize % 64]) << place;
            (0..8).fold(0, |entries, byte| entries | entry(8 * byte))
        };
        Self(look_up(self.0), look_up(self.1))
    }

    #[inline(always)]
    fn has_bit(self, bit: Self) -> Self {
        // Each binary digit of the bit's number moves it nearer to the bottom of its byte.
        let mut bytes = self;
        for digit in 0..3 {
            bytes = bit.shr(digit).filled().select(bytes.shr(1 << digit), bytes);
        }
        bytes.filled()
    }
}

impl Words {
    /// Fills each byte with its lowest bit.
    #[inline(always)]
    fn filled(self) -> Self {
        let fill = |word: u64| (word & EVERY_BYTE) * 0xff;
        Self(fill(self.0), fill(self.1))
    }
}
