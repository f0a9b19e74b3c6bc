//! Life-like rules as logic gates.

use std::cell::Cell;

use super::vector::{Gates, Vector, Vectorized};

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
    fn shl(self, bits: u32) -> Self {
        Self { ones: self.ones.shl(bits), twos: self.twos.shl(bits) }
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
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

/// How many of the nine cells of each 3×3 square are alive: `ones + 2 (carry + twos) + 4 fours`.
#[derive(Clone, Copy)]
struct Total<V> {
    ones: V,
    carry: V,
    twos: V,
    fours: V,
}

impl<V: Vector> Total<V> {
    #[inline(always)]
    fn of([a, b, c]: [Triple<V>; 3]) -> Self {
        Self::new(V::add3(a.ones, b.ones, c.ones), V::add3(a.twos, b.twos, c.twos))
    }

    /// Of the first three triples, and of the last three.
    #[inline(always)]
    fn of_two([a, b, c, d]: [Triple<V>; 4]) -> [Self; 2] {
        let low = V::add3_twice([a.ones, b.ones, c.ones, d.ones]);
        let high = V::add3_twice([a.twos, b.twos, c.twos, d.twos]);
        [Self::new(low[0], high[0]), Self::new(low[1], high[1])]
    }

    #[inline(always)]
    fn new((ones, carry): (V, V), (twos, fours): (V, V)) -> Self {
        Self { ones, carry, twos, fours }
    }
}

pub trait Circuit<V: Vector>: Copy {
    /// The next state of the cells `alive`, from the triples above, at and below them.
    fn next(&self, alive: V, triples: [Triple<V>; 3]) -> V;

    /// As `next`, for two rows, from the triples of those and of the rows above and below them.
    fn next_two(&self, alive: [V; 2], triples: [Triple<V>; 4]) -> [V; 2];

    /// The next state of the middle one of three rows. Only the cells at the two ends of each lane may come out wrong.
    #[inline(always)]
    fn next_row(&self, [above, level, below]: [V; 3]) -> V {
        // A Life-like rule cannot tell rows from columns, so its triples may as well be upright.
        let upright = Triple::of(above, level, below);
        self.next(level, [upright.shl(1), upright, upright.shr(1)])
    }
}

/// A circuit that adds up the whole square first.
trait ByTotal<V>: Copy {
    fn decide(&self, alive: V, total: Total<V>) -> V;
}

impl<V: Vector, C: ByTotal<V>> Circuit<V> for Adding<C> {
    #[inline(always)]
    fn next(&self, alive: V, triples: [Triple<V>; 3]) -> V {
        self.0.decide(alive, Total::of(triples))
    }

    #[inline(always)]
    fn next_two(&self, alive: [V; 2], triples: [Triple<V>; 4]) -> [V; 2] {
        let totals = Total::of_two(triples);
        [self.0.decide(alive[0], totals[0]), self.0.decide(alive[1], totals[1])]
    }
}

#[derive(Clone, Copy)]
struct Adding<C>(C);

/// As [`Vectorized`], but also compiled once for each circuit.
pub trait Routine {
    type Output;

    fn run<V: Vector>(self, circuit: impl Circuit<V>) -> Self::Output;
}

/// The numbers of neighbours that give birth, and those that let a cell survive, with a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

/// A routine with the best circuit for those counts.
pub struct WithCircuit<R>(pub Counts, pub R);

impl<R: Routine> Vectorized for WithCircuit<R> {
    type Output = R::Output;

    #[inline(always)]
    fn run<V: Vector>(self) -> R::Output {
        let Self(counts, routine) = self;
        match counts {
            Counts { birth: 0b1000, survival: 0b1100 } => match V::GATES {
                Gates::TwoInputs => routine.run::<V>(Conway),
                Gates::Select => routine.run::<V>(Adding(Conway)),
                Gates::Ternary => routine.run::<V>(TernaryConway),
            },
            Counts { birth, survival } => {
                let choices = [V::splat(0), V::splat(0), V::splat(0), V::splat(u64::MAX)];
                routine.run(Adding(Polynomial::new(birth, survival, &choices.map(Cell::new))))
            }
        }
    }
}

/// Life for gates of three inputs. They were found by a search, and mean nothing taken one at a time.
#[derive(Clone, Copy)]
struct TernaryConway;

impl<V: Vector> ByTotal<V> for TernaryConway {
    #[inline(always)]
    fn decide(&self, alive: V, Total { ones, carry, twos, fours }: Total<V>) -> V {
        let first = V::gate::<0x94>(carry, twos, fours);
        let second = V::gate::<0x82>(carry, twos, alive);
        V::gate::<0x42>(ones, first, second)
    }
}

impl<V: Vector> Circuit<V> for TernaryConway {
    #[inline(always)]
    fn next(&self, alive: V, triples: [Triple<V>; 3]) -> V {
        Adding(*self).next(alive, triples)
    }

    #[inline(always)]
    fn next_two(&self, alive: [V; 2], triples: [Triple<V>; 4]) -> [V; 2] {
        Adding(*self).next_two(alive, triples)
    }

    /// With the cells above and below at hand, the middle triple is not needed. That makes eight gates of nine.
    #[inline(always)]
    fn next_row(&self, [above, level, below]: [V; 3]) -> V {
        let upright = Triple::of(above, level, below);
        let (west, east) = (upright.shl(1), upright.shr(1));
        let (ones, carry) = V::add3(west.ones, above, below);
        let first = V::gate::<0x3e>(ones, east.ones, level);
        let second = V::gate::<0xa4>(first, level, carry);
        let third = V::gate::<0x16>(second, west.twos, east.twos);
        V::gate::<0xa8>(first, second, third)
    }
}

#[derive(Clone, Copy)]
struct Conway;

/// A cell lives if the nine are three, or four with the cell itself among them.
impl<V: Vector> ByTotal<V> for Conway {
    #[inline(always)]
    fn decide(&self, alive: V, Total { ones, carry, twos, fours }: Total<V>) -> V {
        let one_pair = carry.xor(twos);
        let two_pairs = carry.and(twos).xor(fours).without(one_pair);
        ones.select(one_pair.without(fours), two_pairs.and(alive))
    }
}

/// With gates of two inputs, adding up is wasteful. These fourteen were found by a search.
impl<V: Vector> Circuit<V> for Conway {
    #[inline(always)]
    fn next(&self, alive: V, triples @ [outer, level, inner]: [Triple<V>; 3]) -> V {
        Self::finish(alive, triples, [outer.ones.xor(level.ones), level.ones.xor(inner.ones)])
    }

    /// One difference is the other shifted, which saves a shift of the triple.
    #[inline(always)]
    fn next_row(&self, [above, level, below]: [V; 3]) -> V {
        let upright = Triple::of(above, level, below);
        let differs = upright.shl(1).ones.xor(upright.ones);
        Self::finish(level, [upright.shl(1), upright, upright.shr(1)], [differs, differs.shr(1)])
    }

    /// The gates on `b` and `c` alone come out the same for both rows, so the compiler shares them.
    #[inline(always)]
    fn next_two(&self, alive: [V; 2], [a, b, c, d]: [Triple<V>; 4]) -> [V; 2] {
        [self.next(alive[0], [a, b, c]), self.next(alive[1], [d, c, b])]
    }
}

impl Conway {
    /// The last argument says where the ones of the outer triple, and of the inner, differ from those of the middle one.
    #[inline(always)]
    fn finish<V: Vector>(
        alive: V,
        [outer, level, inner]: [Triple<V>; 3],
        [outer_differs, inner_differs]: [V; 2],
    ) -> V {
        let is_odd = inner_differs.xor(outer.ones);
        let ones_differ = outer_differs.or(inner_differs);
        let one_two = level.twos.xor(inner.twos);
        let odd_twos = one_two.xor(outer.twos);
        // These are the squares of 3, of 4 with a live centre, and the same modulo 4.
        let candidates = is_odd.or(alive).without(odd_twos.xor(ones_differ));
        candidates.and(level.twos.and(inner.twos).xor(one_two.xor(outer.ones).or(odd_twos)))
    }
}

/// Any Life-like rule, as a polynomial in the three low bits of the total, with `xor` for its sum.
///
/// Each coefficient is one of four *choices*: no cells, the live ones, the dead ones, or all. Fetching it
/// from memory by its number costs no gate.
#[derive(Clone, Copy)]
struct Polynomial<'a, V> {
    choices: &'a [Cell<V>; 4],
    /// By the set of bits that the term multiplies.
    coefficients: [usize; 8],
    /// What must be added for a total of 8, and on top of that for 9, unless they go as 0 and 1 do.
    corrections: Option<[usize; 2]>,
}

impl<'a, V: Vector> Polynomial<'a, V> {
    #[inline(always)]
    fn new(birth: u16, survival: u16, choices: &'a [Cell<V>; 4]) -> Self {
        // By total. No live cell has a total of 0, which is free to go as 8 does.
        let (if_alive, if_dead) = (survival << 1 | survival >> 7 & 1, birth);
        let choice = |[alive, dead]: [u16; 2], bit: usize| {
            usize::from(alive >> bit & 1 | (dead >> bit & 1) << 1)
        };
        // The Möbius transform turns a table of values into one of coefficients.
        let mut terms = if_alive & 0xff | if_dead << 8;
        for (bit, without_it) in [(1, 0x5555), (2, 0x3333), (4, 0x0f0f)] {
            terms ^= (terms & without_it) << bit;
        }
        let coefficients = std::array::from_fn(|term| choice([terms, terms >> 8], term));
        let choice = |total| choice([if_alive, if_dead], total);
        // A total of 9 has a live centre.
        let corrections = [choice(8) ^ choice(0), (choice(9) ^ choice(1)) & 1];
        Self { choices, coefficients, corrections: (corrections != [0; 2]).then_some(corrections) }
    }

    /// `first + ones × second`.
    #[inline(always)]
    fn linear(&self, ones: V, first: usize, second: usize) -> V {
        self.choices[first % 4].get().xor(ones.and(self.choices[second % 4].get()))
    }
}

impl<V: Vector> ByTotal<V> for Polynomial<'_, V> {
    #[inline(always)]
    fn decide(&self, alive: V, Total { ones, carry, twos, fours }: Total<V>) -> V {
        self.choices[1].set(alive);
        self.choices[2].set(alive.xor(V::splat(u64::MAX)));
        let (second_bit, third_bit) = (carry.xor(twos), carry.and(twos).xor(fours));
        let [a, b, c, d, e, f, g, h] = self.coefficients;
        let low = self.linear(ones, a, b).xor(second_bit.and(self.linear(ones, c, d)));
        let high = self.linear(ones, e, f).xor(second_bit.and(self.linear(ones, g, h)));
        let next = low.xor(third_bit.and(high));
        match self.corrections {
            None => next,
            Some([eight, nine]) => {
                std::hint::cold_path();
                next.xor(fours.without(third_bit).and(self.linear(ones, eight, nine)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::portable::Words;
    use super::*;

    /// A processor chooses only one of them, so all are tried here on plain words.
    #[test]
    fn each_circuit_for_life_is_right_on_every_square() {
        fn check(circuit: impl Circuit<Words>) {
            for square in 0..512u64 {
                let rows = [0, 3, 6].map(|first| Words::splat(square >> first & 7));
                let triples = rows.map(|row| Triple::of(row.shl(1), row, row.shr(1)));
                let [a, b, c] = triples;
                let (is_alive, total) = (square & 16 != 0, square.count_ones());
                for next in [
                    circuit.next_row(rows),
                    circuit.next(rows[1], triples),
                    circuit.next_two([rows[1]; 2], [a, b, c, a])[0],
                    circuit.next_two([rows[1]; 2], [c, a, b, c])[1],
                ] {
                    let lives = !next.and(Words::splat(2)).is_zero();
                    assert_eq!(lives, total == 3 || (total == 4 && is_alive), "{square:09b}");
                }
            }
        }
        check(Conway);
        check(Adding(Conway));
        check(TernaryConway);
    }
}
