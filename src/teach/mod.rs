//! What helps a learner to see why a board does what it does, and a teacher to mark programs.

mod compare;
mod diagnose;
mod explain;
pub mod marking;
mod mistakes;
mod other_rules;
mod program;

pub use compare::Comparison;
pub use diagnose::{diagnose, wrong_outputs};
pub use explain::explain;
pub use mistakes::Mistake;
