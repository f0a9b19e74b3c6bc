//! The SIMD kernel that every engine shares.
//!
//! Cells are bits, and column j of a row is bit j mod 64 of word j / 64, so west is the low end.
//! One generation takes two stages of plain logic on whole vectors:
//!
//! 1. Each cell is added to its west and east neighbours, which gives a two-bit [`Triple`].
//! 2. A [`Circuit`] adds the triples of three rows, nine cells in all, and applies the rule.
//!
//! A row's triple is computed once and serves three rows. An engine says how its rows lie in memory
//! by writing a [`Routine`], generic over the [`Vector`]; a [`Kernel`] runs it with the widest
//! vectors that the processor has.

mod backend;
mod circuit;
mod diagram;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use backend::{Backend, Kernel, count_ones};
pub use circuit::{Circuit, Counts, Routine, Triple, WithCircuit};
pub use diagram::Diagram;
pub use vector::{EVERY_BYTE, Line, Vector, Vectorized, gathered};
