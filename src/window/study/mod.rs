//! What helps to understand the board: the cell under the pointer, the fate, and the population.

mod explanation;
mod fate;
mod graph;
mod labels;

pub use explanation::Explanation;
pub use fate::{Fate, save_report};
pub use graph::Graph;
