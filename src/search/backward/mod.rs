//! Running backward: the states of earlier cells are the variables of a SAT problem.

mod area;
mod clauses;
mod counter;
mod formula;
mod orphan;
mod predecessor;

pub use orphan::is_orphan;
pub use predecessor::{PredecessorQuery, predecessor};
