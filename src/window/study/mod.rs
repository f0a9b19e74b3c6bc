//! What helps to understand the board: the cell under the pointer, the selection, the fate, and the population.

mod explanation;
mod fate;
mod graph;
mod labels;
mod report;
mod selection;

pub use explanation::Explanation;
pub use fate::Fate;
pub use graph::Graph;
pub use report::save_report;
pub use selection::SelectionSummary;
