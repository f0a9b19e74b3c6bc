//! Still lifes, oscillators and ships that fit in a box.
//!
//! A `query` becomes a list of boxes, and each box a `puzzle`. The `threads` `backtrack` through it,
//! and keep the first `finds` in the order that one thread would have met them.

mod assignment;
mod backtrack;
mod comparisons;
mod dead_ends;
mod finds;
mod layout;
mod puzzle;
mod query;
mod run;
mod symmetry;
mod threads;

pub use query::PeriodicQuery;
pub use run::search;
