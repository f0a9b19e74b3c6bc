//! Running a rule's logic gates on a window whose rows are one word each.
//!
//! The gates are a list that is interpreted. Each is applied to 2048 cells at a time, beside which
//! the cost of looking at the list is small.

use std::cell::RefCell;

use super::aging::{find_state_one, grow_older};
use super::synthesis::{FIRST_GATE, Gate, ONE, Operation, synthesize};
use super::window::WORD;
use crate::engine::kernel::{Backend, Vector, Vectorized};
use crate::rule::Law;

/// Rows that go through the gates together. So few that all signals stay in the first-level cache.
const ROWS: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([u64; ROWS]);

thread_local! {
    static SIGNALS: RefCell<Vec<Block>> = const { RefCell::new(Vec::new()) };
}

pub struct Gates {
    /// By the parity of the generation.
    programs: [Vec<Gate>; 2],
    states: usize,
}

impl Gates {
    /// Precondition: the law looks only at which cells of the 3×3 square are in state 1.
    pub fn new(law: Law) -> Self {
        let program = |generation| {
            synthesize(|case| {
                let state_at = |(row, col): (i64, i64)| (case >> (4 - 3 * row - col) & 1) as u8;
                law.next_state(generation, (0, 0), state_at) == 1
            })
        };
        let even = program(0);
        let odd = if law.strobes() { program(1) } else { even.clone() };
        Self { programs: [even, odd], states: law.states() }
    }

    /// Advances layers of 64×64 cells. With each generation one more row and column on every side is wrong.
    pub fn advance(
        &self,
        cells: &mut [u64],
        on_board: Option<&[u64; WORD]>,
        parity: usize,
        generations: usize,
        backend: Backend,
    ) {
        SIGNALS.with_borrow_mut(|signals| {
            let needed = FIRST_GATE + self.programs[0].len().max(self.programs[1].len());
            if signals.len() < needed {
                signals.resize(needed, Block([0; ROWS]));
                signals[usize::from(ONE)] = Block([u64::MAX; ROWS]);
            }
            backend.run(Advance { gates: self, signals, cells, on_board, parity, generations });
        });
    }
}

struct Advance<'a> {
    gates: &'a Gates,
    signals: &'a mut [Block],
    cells: &'a mut [u64],
    on_board: Option<&'a [u64; WORD]>,
    parity: usize,
    generations: usize,
}

impl Vectorized for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { gates, signals, cells, on_board, parity, generations } = self;
        // There is an empty row above the first, and one below the last.
        let (mut state_one, mut thrives) = ([0; WORD + 2], [0; WORD]);
        for generation in parity..parity + generations {
            find_state_one(cells, &mut state_one[1..=WORD]);
            let program = &gates.programs[generation % 2];
            for top in (0..WORD).step_by(ROWS) {
                if load_square::<V>(&state_one[top..][..ROWS + 2], signals) {
                    run_program::<V>(program, signals);
                    thrives[top..][..ROWS]
                        .copy_from_slice(&signals[FIRST_GATE + program.len() - 1].0);
                } else {
                    thrives[top..][..ROWS].fill(0);
                }
            }
            if let Some(on_board) = on_board {
                for row in 0..WORD {
                    thrives[row] &= on_board[row];
                }
            }
            grow_older(cells, &thrives, gates.states);
        }
    }
}

/// Fills the first nine signals with each cell's 3×3 square. Returns whether any cell is set.
#[inline(always)]
fn load_square<V: Vector>(rows: &[u64], signals: &mut [Block]) -> bool {
    let mut any = V::splat(0);
    for (down, signals) in signals[..9].as_chunks_mut::<3>().0.iter_mut().enumerate() {
        let rows = &rows[down..][..ROWS];
        for row in (0..ROWS / V::LANES).map(|vector| vector * V::LANES) {
            let cells = V::load(&rows[row..]);
            cells.shl(1).store(&mut signals[0].0[row..]);
            cells.store(&mut signals[1].0[row..]);
            cells.shr(1).store(&mut signals[2].0[row..]);
            any = any.or(cells);
        }
    }
    !any.is_zero()
}

#[inline(always)]
fn run_program<V: Vector>(program: &[Gate], signals: &mut [Block]) {
    for (index, &Gate(operation, [a, b, c])) in program.iter().enumerate() {
        let (earlier, later) = signals.split_at_mut(FIRST_GATE + index);
        let inputs = [&earlier[usize::from(a)], &earlier[usize::from(b)], &earlier[usize::from(c)]];
        // Each arm gets a loop of its own, with the operation known.
        let output = &mut later[0];
        match operation {
            Operation::And => run_gate::<V>(Operation::And, inputs, output),
            Operation::Or => run_gate::<V>(Operation::Or, inputs, output),
            Operation::Xor => run_gate::<V>(Operation::Xor, inputs, output),
            Operation::Without => run_gate::<V>(Operation::Without, inputs, output),
            Operation::Select => run_gate::<V>(Operation::Select, inputs, output),
            Operation::Sum => run_gate::<V>(Operation::Sum, inputs, output),
            Operation::Carry => run_gate::<V>(Operation::Carry, inputs, output),
        }
    }
}

#[inline(always)]
fn run_gate<V: Vector>(operation: Operation, [a, b, c]: [&Block; 3], output: &mut Block) {
    for vector in 0..ROWS / V::LANES {
        let row = vector * V::LANES;
        let (a, b, c) = (V::load(&a.0[row..]), V::load(&b.0[row..]), V::load(&c.0[row..]));
        let result = match operation {
            Operation::And => a.and(b),
            Operation::Or => a.or(b),
            Operation::Xor => a.xor(b),
            Operation::Without => a.without(b),
            Operation::Select => a.select(b, c),
            Operation::Sum => V::add3(a, b, c).0,
            Operation::Carry => V::add3(a, b, c).1,
        };
        result.store(&mut output.0[row..]);
    }
}
