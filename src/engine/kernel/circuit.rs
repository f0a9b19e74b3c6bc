//! Life-like rules as logic gates.

use super::vector::{Vector, Vectorized};
use crate::rule::{Law, Rule};

/// For each cell, how many of it and its west and east neighbours are alive: `ones + 2 twos`.
#[derive(Clone, Copy)]
pub struct Triple<V> {
    ones: V,
    twos: V,
}

impl<V: Vector> Triple<V> {
    #[inline(always)]
    pub fn of(west: V, cells: V, east: V) -> Self {
        let (ones, twos) = V::add3(west, cells, east);
        Self { ones, twos }
    }

    #[inline(always)]
    pub fn shl(self, bits: u32) -> Self {
        Self { ones: self.ones.shl(bits), twos: self.twos.shl(bits) }
    }

    #[inline(always)]
    pub fn shr(self, bits: u32) -> Self {
        Self { ones: self.ones.shr(bits), twos: self.twos.shr(bits) }
    }

    /// Where lanes are rows: the triples of the rows above.
    #[inline(always)]
    pub fn previous_lanes(self, before: Self) -> Self {
        Self {
            ones: self.ones.previous_lanes(before.ones),
            twos: self.twos.previous_lanes(before.twos),
        }
    }

    /// Where lanes are rows: the triples of the rows below.
    #[inline(always)]
    pub fn next_lanes(self, after: Self) -> Self {
        Self { ones: self.ones.next_lanes(after.ones), twos: self.twos.next_lanes(after.twos) }
    }
}

pub trait Circuit<V: Vector>: Copy {
    /// The next state of cells whose 3×3 squares hold `ones + 2 (carry + twos) + 4 fours`.
    fn decide(&self, alive: V, ones: V, carry: V, twos: V, fours: V) -> V;

    /// The next state of the cells `alive`, from the triples above, at and below them.
    #[inline(always)]
    fn next(&self, alive: V, [above, level, below]: [Triple<V>; 3]) -> V {
        let (ones, carry) = V::add3(above.ones, level.ones, below.ones);
        let (twos, fours) = V::add3(above.twos, level.twos, below.twos);
        self.decide(alive, ones, carry, twos, fours)
    }

    /// As `next`, for two rows, from the triples of those and of the rows above and below them.
    #[inline(always)]
    fn next_two(&self, alive: [V; 2], [a, b, c, d]: [Triple<V>; 4]) -> [V; 2] {
        let low = V::add3_twice([a.ones, b.ones, c.ones, d.ones]);
        let high = V::add3_twice([a.twos, b.twos, c.twos, d.twos]);
        [
            self.decide(alive[0], low[0].0, low[0].1, high[0].0, high[0].1),
            self.decide(alive[1], low[1].0, low[1].1, high[1].0, high[1].1),
        ]
    }
}

/// As [`Vectorized`], but also compiled once for each circuit.
pub trait Routine {
    type Output;

    fn run<V: Vector>(self, circuit: impl Circuit<V>) -> Self::Output;
}

/// A routine with the best circuit for a rule, whose law must be Life-like.
pub(super) struct WithCircuit<R>(pub Rule, pub R);

impl<R: Routine> Vectorized for WithCircuit<R> {
    type Output = R::Output;

    #[inline(always)]
    fn run<V: Vector>(self) -> R::Output {
        let Self(rule, routine) = self;
        match rule.law() {
            Law::LifeLike { birth: 0b1000, survival: 0b1100 } => routine.run::<V>(Conway),
            Law::LifeLike { birth, survival } => routine.run(Table::<V>::new(birth, survival)),
            _ => unreachable!("{rule} has no circuit"),
        }
    }
}

#[derive(Clone, Copy)]
struct Conway;

impl<V: Vector> Circuit<V> for Conway {
    #[inline(always)]
    fn decide(&self, alive: V, ones: V, carry: V, twos: V, fours: V) -> V {
        V::conway(alive, ones, carry, twos, fours)
    }
}

/// Any Life-like rule, as a tree of selections among its answers, each of them all ones or all zeros.
#[derive(Clone, Copy)]
struct Table<V> {
    /// By the number of live neighbours.
    birth: [V; 9],
    survival: [V; 9],
}

impl<V: Vector> Table<V> {
    #[inline(always)]
    fn new(birth: u16, survival: u16) -> Self {
        let mut table = Self { birth: [V::splat(0); 9], survival: [V::splat(0); 9] };
        for neighbors in 0..9 {
            let answer = |counts: u16| u64::from(counts >> neighbors & 1).wrapping_neg();
            table.birth[neighbors] = V::splat(answer(birth));
            table.survival[neighbors] = V::splat(answer(survival));
        }
        table
    }

    /// The answer for a square of 1 to 8 live cells.
    #[inline(always)]
    fn total(&self, alive: V, total: usize) -> V {
        alive.select(self.survival[total - 1], self.birth[total])
    }
}

impl<V: Vector> Circuit<V> for Table<V> {
    #[inline(always)]
    fn decide(&self, alive: V, ones: V, carry: V, twos: V, fours: V) -> V {
        // Answers by the number of pairs. An empty square stays empty, and a full one has a live centre.
        let none = ones.and(self.total(alive, 1));
        let one = ones.select(self.total(alive, 3), self.total(alive, 2));
        let two = ones.select(self.total(alive, 5), self.total(alive, 4));
        let three = ones.select(self.total(alive, 7), self.total(alive, 6));
        let four = ones.select(self.survival[8], self.total(alive, 8));

        let odd = fours.select(three, one);
        let even = carry.select(fours.select(four, two), fours.select(two, none));
        carry.xor(twos).select(odd, even)
    }
}
