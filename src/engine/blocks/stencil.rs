//! A rule as it is run on blocks: from three rows to the next state of the middle one.

use crate::engine::Kernel;
use crate::engine::kernel::{Backend, Circuit, Routine, Vector, Vectorized};
use crate::engine::stepper::RowTable;
use crate::rule::{Law, Rule};

pub trait Stencil<V>: Copy {
    /// Only the cells at the two ends of a row may come out wrong.
    fn next(self, above: V, level: V, below: V) -> V;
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
        self.thriving(above, level, below)
    }
}
