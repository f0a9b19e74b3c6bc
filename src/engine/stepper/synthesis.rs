//! Turning a table over the 3×3 square into few logic gates.
//!
//! Each signal is known by its truth table: its value in all 512 cases. To build a function, look for a
//! signal, or one gate on two signals, that is right in every case that matters. If there is none, split
//! the cases by some signal and build each half. With every split fewer cases matter, so a match gets
//! ever more likely. Good things to split by are the digits of the number of live neighbours, since
//! most rules depend on little else; several orders are tried, and the shortest result is kept.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The cells of the square in reading order, then `ZERO` and `ONE`, then the gates' outputs.
pub type Signal = u16;

pub const ZERO: Signal = 9;
pub const ONE: Signal = 10;
pub const FIRST_GATE: usize = 11;

const CENTRE: Signal = 4;
/// Clockwise, so that each corner lies between the edge of its own index and the next.
const EDGES: [Signal; 4] = [1, 5, 7, 3];
const CORNERS: [Signal; 4] = [2, 8, 6, 0];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    And,
    Or,
    Xor,
    /// The first and not the second.
    Without,
    /// The second where the first is set, and otherwise the third.
    Select,
    /// The low digit of the sum of three.
    Sum,
    /// Its high digit.
    Carry,
}

/// A gate of two inputs ignores the third.
#[derive(Clone, Copy)]
pub struct Gate(pub Operation, pub [Signal; 3]);

/// Each gate uses only earlier signals, and the last gives the answer.
pub fn synthesize(table: impl Fn(usize) -> bool) -> Vec<Gate> {
    let wanted = Cases::from_fn(table);
    let orders: [fn(&mut Netlist) -> Vec<Signal>; 5] = [
        |netlist| {
            [netlist.count(&[EDGES, CORNERS].concat()), vec![CENTRE], netlist.letters()].concat()
        },
        |netlist| {
            [netlist.count(&EDGES), netlist.count(&CORNERS), netlist.letters(), vec![CENTRE]]
                .concat()
        },
        // The hexagonal neighbourhood.
        |netlist| [netlist.count(&[0, 1, 3, 5, 7, 8]), vec![CENTRE]].concat(),
        |netlist| [netlist.count(&EDGES), vec![CENTRE]].concat(),
        |_| Vec::new(),
    ];
    let attempts = orders.map(|order| {
        let mut netlist = Netlist::new();
        let splits = [order(&mut netlist), (0..9).collect()].concat();
        let answer = netlist.build(wanted, Cases::ALL, &splits);
        netlist.only_for(answer)
    });
    attempts.into_iter().min_by_key(Vec::len).unwrap_or_default()
}

/// A set of the 512 ways to fill the square, numbered as in a rule's table.
#[derive(Clone, Copy, PartialEq)]
struct Cases([u64; 8]);

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl $trait for Cases {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Cases {
    type Output = Self;

    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl Cases {
    const NONE: Self = Self([0; 8]);
    const ALL: Self = Self([u64::MAX; 8]);

    fn from_fn(holds: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| {
            (0..64).map(|bit| u64::from(holds(64 * word + bit)) << bit).sum()
        }))
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

struct Netlist {
    gates: Vec<Gate>,
    /// For each signal, the cases in which it is set.
    truth: Vec<Cases>,
}

impl Netlist {
    fn new() -> Self {
        let cells = (0..9).map(|cell| Cases::from_fn(|case| case >> (8 - cell) & 1 == 1));
        Self { gates: Vec::new(), truth: cells.chain([Cases::NONE, Cases::ALL]).collect() }
    }

    fn add(&mut self, operation: Operation, inputs: [Signal; 3]) -> Signal {
        let [a, b, c] = inputs.map(|signal| self.truth[usize::from(signal)]);
        let truth = match operation {
            Operation::And => a & b,
            Operation::Or => a | b,
            Operation::Xor => a ^ b,
            Operation::Without => a & !b,
            Operation::Select => a & b | !a & c,
            Operation::Sum => a ^ b ^ c,
            Operation::Carry => a & b | c & (a | b),
        };
        self.find(truth, Cases::ALL).unwrap_or_else(|| {
            self.gates.push(Gate(operation, inputs));
            self.truth.push(truth);
            self.truth.len() as Signal - 1
        })
    }

    /// The binary digits of how many of these signals are set, lowest first.
    fn count(&mut self, signals: &[Signal]) -> Vec<Signal> {
        let (mut digits, mut column) = (Vec::new(), signals.to_vec());
        while let Some(mut sum) = column.pop() {
            let mut carries = Vec::new();
            while let Some(second) = column.pop() {
                let (operations, third) = match column.pop() {
                    Some(third) => ([Operation::Sum, Operation::Carry], third),
                    None => ([Operation::Xor, Operation::And], ZERO),
                };
                carries.push(self.add(operations[1], [sum, second, third]));
                sum = self.add(operations[0], [sum, second, third]);
            }
            digits.push(sum);
            column = carries;
        }
        digits
    }

    /// Signals that do not change when the square is turned, and that help to tell apart the letters of
    /// an isotropic rule.
    fn letters(&mut self) -> Vec<Signal> {
        let mut letters = [self.count(&EDGES), self.count(&CORNERS)].concat();
        for [a, b, c, d] in [EDGES, CORNERS] {
            let unlike = [[a, c, ZERO], [b, d, ZERO]].map(|pair| self.add(Operation::Xor, pair));
            letters.push(self.add(Operation::Or, [unlike[0], unlike[1], ZERO]));
        }
        // Whether some live corner has both of its edges alive; and whether some has just one.
        for operation in [Operation::And, Operation::Xor] {
            let mut any = ZERO;
            for (index, corner) in CORNERS.into_iter().enumerate() {
                let edges = self.add(operation, [EDGES[index], EDGES[(index + 1) % 4], ZERO]);
                let here = self.add(Operation::And, [corner, edges, ZERO]);
                any = self.add(Operation::Or, [any, here, ZERO]);
            }
            letters.push(any);
        }
        letters
    }

    /// A signal that is as `wanted` in the cases that matter.
    fn find(&self, wanted: Cases, matter: Cases) -> Option<Signal> {
        let fits = |&truth: &Cases| ((truth ^ wanted) & matter).is_empty();
        let constant =
            [ZERO, ONE].into_iter().find(|&signal| fits(&self.truth[usize::from(signal)]));
        constant.or_else(|| self.truth.iter().position(fits).map(|signal| signal as Signal))
    }

    /// As `find`, with one new gate of two inputs.
    fn find_with_gate(&mut self, wanted: Cases, matter: Cases) -> Option<Signal> {
        let (on, off) = (wanted & matter, !wanted & matter);
        let those = |is_such: &dyn Fn(Cases) -> bool| {
            Vec::from_iter(
                (0..).zip(self.truth.iter().copied()).filter(|&(_, truth)| is_such(truth)),
            )
        };
        let covering = those(&|truth| (on & !truth).is_empty());
        let within = those(&|truth| (off & truth).is_empty());
        let outside = those(&|truth| (on & truth).is_empty());
        let pair = |firsts: &[(Signal, Cases)],
                    seconds: &[(Signal, Cases)],
                    gate: fn(Cases, Cases) -> Cases| {
            firsts.iter().find_map(|&(a, first)| {
                let fits = |&&(_, second): &&(Signal, Cases)| gate(first, second) & matter == on;
                seconds.iter().find(fits).map(|&(b, _)| [a, b, ZERO])
            })
        };
        let (operation, inputs) = None
            .or_else(|| Some((Operation::And, pair(&covering, &covering, |a, b| a & b)?)))
            .or_else(|| Some((Operation::Or, pair(&within, &within, |a, b| a | b)?)))
            .or_else(|| Some((Operation::Without, pair(&covering, &outside, |a, b| a & !b)?)))?;
        Some(self.add(operation, inputs))
    }

    /// Precondition: the signals to split by tell apart all the cases that matter.
    fn build(&mut self, wanted: Cases, matter: Cases, splits: &[Signal]) -> Signal {
        if let Some(signal) =
            self.find(wanted, matter).or_else(|| self.find_with_gate(wanted, matter))
        {
            return signal;
        }
        let halves = |split: Signal| {
            let truth = self.truth[usize::from(split)];
            [matter & truth, matter & !truth]
        };
        let splits = Vec::from_iter(
            splits.iter().copied().filter(|&split| !halves(split).contains(&matter)),
        );
        // A split that settles one of its halves at once is better than the next in order.
        let settles = |&&split: &&Signal| {
            halves(split)
                .into_iter()
                .any(|half| matches!(self.find(wanted, half), Some(ZERO | ONE)))
        };
        let split = *splits.iter().take(5).find(settles).unwrap_or(&splits[0]);
        let [set, clear] = halves(split).map(|half| self.build(wanted, half, &splits));
        match (set, clear) {
            (_, ZERO) => self.add(Operation::And, [split, set, ZERO]),
            (ZERO, _) => self.add(Operation::Without, [clear, split, ZERO]),
            (ONE, _) => self.add(Operation::Or, [split, clear, ZERO]),
            _ => self.add(Operation::Select, [split, set, clear]),
        }
    }

    /// The gates that the answer needs, numbered afresh.
    fn only_for(mut self, mut answer: Signal) -> Vec<Gate> {
        if usize::from(answer) < FIRST_GATE {
            self.gates.push(Gate(Operation::Or, [answer, answer, ZERO]));
            answer = (FIRST_GATE + self.gates.len() - 1) as Signal;
        }
        let mut is_needed = vec![false; FIRST_GATE + self.gates.len()];
        is_needed[usize::from(answer)] = true;
        for (index, Gate(_, inputs)) in self.gates.iter().enumerate().rev() {
            if is_needed[FIRST_GATE + index] {
                inputs.iter().for_each(|&input| is_needed[usize::from(input)] = true);
            }
        }
        let (mut kept, mut new_signals) = (Vec::new(), Vec::from_iter(0..FIRST_GATE as Signal));
        for (&Gate(operation, inputs), &is_needed) in
            self.gates.iter().zip(&is_needed[FIRST_GATE..])
        {
            new_signals.push((FIRST_GATE + kept.len()) as Signal);
            if is_needed {
                kept.push(Gate(operation, inputs.map(|input| new_signals[usize::from(input)])));
            }
        }
        kept
    }
}
