//! What helps a learner to see why a board does what it does.

mod compare;
mod diagnose;
mod explain;
mod other_rules;
mod program;

pub use compare::Comparison;
pub use diagnose::diagnose;
pub use explain::explain;
