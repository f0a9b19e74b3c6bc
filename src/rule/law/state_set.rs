//! Sets of the 256 states.

use std::array;

use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(states: impl IntoIterator<Item = u8>) -> Self {
        let mut words = [0; 4];
        for state in states {
            words[usize::from(state / 64)] |= 1 << (state % 64);
        }
        Self(words)
    }

    pub fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    pub fn states(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let index = self.0.iter().position(|&word| word != 0)?;
            let bit = self.0[index].trailing_zeros();
            self.0[index] ^= 1 << bit;
            Some(64 * index as u8 + bit as u8)
        })
    }

    /// Divides these states into the classes that none of `sets` tells apart.
    pub fn split_by(self, sets: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut seen = FxHashSet::default();
        let mut classes = vec![self];
        for set in sets.filter(|&set| seen.insert(set)) {
            for index in 0..classes.len() {
                let class = classes[index];
                let inside = Self(array::from_fn(|word| class.0[word] & set.0[word]));
                if inside != class && inside != Self::default() {
                    classes[index] = inside;
                    classes.push(Self(array::from_fn(|word| class.0[word] & !set.0[word])));
                }
            }
        }
        classes
    }
}
