//! Patterns that are not known yet: predecessors, by a SAT solver, and oscillators and ships, by
//! backtracking.
//!
//! Whatever is found is checked by stepping it, and finding nothing is a proof.

mod backward;
mod implications;
mod periodic;
mod tables;
#[cfg(test)]
mod tests;

pub use backward::{PredecessorQuery, is_orphan, predecessor};
pub use periodic::{PeriodicQuery, search};
