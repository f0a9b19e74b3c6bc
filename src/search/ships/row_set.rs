//! Sets of rows, with one bit for each row that there can be.

use super::strip::Row;

/// Each doubling of the words makes room for rows of one more cell.
#[derive(Clone, Copy)]
pub struct RowSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> RowSet<WORDS> {
    /// The cells of the widest row that it can hold.
    pub const WIDTH: u32 = u64::BITS.ilog2() + WORDS.ilog2();
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    pub fn of(rows: impl IntoIterator<Item = Row>) -> Self {
        let mut set = Self::EMPTY;
        rows.into_iter().for_each(|row| set.insert(row));
        set
    }

    #[inline]
    pub fn insert(&mut self, row: Row) {
        self.0[usize::from(row / 64) % WORDS] |= 1 << (row % 64);
    }

    #[inline]
    pub fn contains(&self, row: Row) -> bool {
        self.0[usize::from(row / 64) % WORDS] >> (row % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn intersection(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
        self
    }

    #[inline]
    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    /// The lowest row that is not below this one.
    #[inline]
    pub fn first_from(&self, row: Row) -> Option<Row> {
        let mut mask = u64::MAX << (row % 64);
        (row / 64..WORDS as Row).find_map(|index| {
            let word = self.0[usize::from(index)] & std::mem::replace(&mut mask, u64::MAX);
            (word != 0).then(|| 64 * index + word.trailing_zeros() as Row)
        })
    }

    /// In rising order.
    #[inline]
    pub fn iter(&self) -> Rows<'_, WORDS> {
        Rows { set: self, block: 0, filled: self.filled_words(0), index: 0, word: 0 }
    }

    /// Which of the 64 words from that one on have any rows. Most have none, and this spares a branch for each.
    #[inline]
    fn filled_words(&self, first: usize) -> u64 {
        let words = self.0[first..].iter().take(64).enumerate();
        words.fold(0, |filled, (index, &word)| filled | u64::from(word != 0) << index)
    }
}

pub struct Rows<'a, const WORDS: usize> {
    set: &'a RowSet<WORDS>,
    /// The first of the present 64 words, and which of those are still to come.
    block: usize,
    filled: u64,
    /// The present word, and what is left of it.
    index: usize,
    word: u64,
}

impl<const WORDS: usize> Iterator for Rows<'_, WORDS> {
    type Item = Row;

    #[inline]
    fn next(&mut self) -> Option<Row> {
        if self.word == 0 {
            while self.filled == 0 {
                if WORDS <= 64 || self.block + 64 >= WORDS {
                    return None;
                }
                self.block += 64;
                self.filled = self.set.filled_words(self.block);
            }
            self.index = self.block + take_lowest(&mut self.filled);
            self.word = self.set.0[self.index % WORDS];
        }
        Some((64 * self.index + take_lowest(&mut self.word)) as Row)
    }
}

#[inline]
fn take_lowest(bits: &mut u64) -> usize {
    let lowest = bits.trailing_zeros() as usize;
    *bits &= *bits - 1;
    lowest
}
