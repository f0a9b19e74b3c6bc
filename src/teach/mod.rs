//! What helps a learner to see why a board does what it does.

mod explain;

pub use explain::explain;
