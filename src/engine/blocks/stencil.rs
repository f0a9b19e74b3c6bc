//! A rule as it is run on blocks: from three rows to the next state of the middle one.

use crate::engine::Kernel;
use crate::engine::kernel::{Backend, Circuit, Routine, Vector, Vectorized};
use crate::engine::stepper::RowTable;
use crate::rule::{Law, Rule};

pub trait Stencil<V: Vector>: Copy {
    /// Only the cells at the two ends of a row may come out wrong.
    fn next(self, above: V, level: V, below: V) -> V;

    /// One generation of all but the last vector. Two rows share each word, and each new row is written in the place
    /// of the one above it.
    #[inline(always)]
    fn advance(self, words: &mut [u64]) {
        advance_singly(self, words);
    }
}

#[inline(always)]
fn advance_singly<V: Vector>(stencil: impl Stencil<V>, words: &mut [u64]) {
    for vector in 0..(words.len() / V::LANES).saturating_sub(1) {
        let words = &mut words[vector * V::LANES..][..2 * V::LANES];
        let [above, level, below] = V::load_staggered(words);
        stencil.next(above, level, below).store(words);
    }
}

/// Work that is compiled for each instruction set and each kind of stencil.
pub trait BlockRoutine {
    type Output;

    fn run<V: Vector>(self, stencil: impl Stencil<V>) -> Self::Output;
}

/// A rule that has been made ready to run on blocks.
pub struct BlockRule {
    rule: Rule,
    backend: Backend,
    /// A Life-like rule has a circuit instead.
    table: Option<RowTable>,
}

impl BlockRule {
    /// Whether the rule has two states, looks no further than the 3×3 square, and does not strobe.
    pub fn can_run(rule: &Rule) -> bool {
        let law = rule.law();
        matches!(law, Law::LifeLike { .. } | Law::Square(_)) && law.states() == 2 && !law.strobes()
    }

    pub fn new(Kernel { rule, backend, .. }: Kernel) -> Self {
        debug_assert!(Self::can_run(rule));
        let law = rule.law();
        let table = matches!(law, Law::Square(_)).then(|| RowTable::new(law));
        Self { rule: rule.clone(), backend, table }
    }

    /// Whether it is run as a table, which takes several times as long as a circuit.
    pub fn is_table(&self) -> bool {
        self.table.is_some()
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    #[inline]
    pub fn run<W: BlockRoutine>(&self, work: W) -> W::Output {
        match &self.table {
            None => {
                Kernel { rule: &self.rule, backend: self.backend, parity: 0 }.run(ByCircuit(work))
            }
            Some(table) => self.backend.run(ByTable(work, table)),
        }
    }
}

struct ByCircuit<W>(W);

impl<W: BlockRoutine> Routine for ByCircuit<W> {
    type Output = W::Output;

    #[inline(always)]
    fn run<V: Vector>(self, circuit: impl Circuit<V>) -> W::Output {
        self.0.run(CircuitStencil(circuit))
    }
}

#[derive(Clone, Copy)]
struct CircuitStencil<C>(C);

impl<V: Vector, C: Circuit<V>> Stencil<V> for CircuitStencil<C> {
    #[inline(always)]
    fn next(self, above: V, level: V, below: V) -> V {
        self.0.next_row([above, level, below])
    }
}

struct ByTable<'a, W>(W, &'a RowTable);

impl<W: BlockRoutine> Vectorized for ByTable<'_, W> {
    type Output = W::Output;

    #[inline(always)]
    fn run<V: Vector>(self) -> W::Output {
        self.0.run::<V>(self.1)
    }
}

impl<V: Vector> Stencil<V> for &RowTable {
    #[inline(always)]
    fn next(self, above: V, level: V, below: V) -> V {
        self.thriving(above, [level, below], below)[0]
    }

    /// A table is faster on pairs of rows. So the upper rows of two vectors go in one, and their lower rows in another.
    #[inline(always)]
    fn advance(self, words: &mut [u64]) {
        let pairs = (words.len() / V::LANES).saturating_sub(1) / 2;
        for first in (0..pairs).map(|pair| 2 * pair * V::LANES) {
            let words = &mut words[first..][..3 * V::LANES];
            let [above, upper] = exchanged(V::load(words), V::load(&words[V::LANES..]));
            let [lower, below] = exchanged(V::load(&words[1..]), V::load(&words[V::LANES + 1..]));
            let [upper, lower] = self.thriving(above, [upper, lower], below);
            let [first, second] = exchanged(upper, lower);
            first.store(words);
            second.store(&mut words[V::LANES..]);
        }
        advance_singly::<V>(self, &mut words[2 * pairs * V::LANES..]);
    }
}

/// Exchanges the high halves of the first vector's words with the low halves of the second's.
#[inline(always)]
fn exchanged<V: Vector>(first: V, second: V) -> [V; 2] {
    let low = V::splat(u32::MAX.into());
    [first.and(low).or(second.shl(32)), first.shr(32).or(second.without(low))]
}
