//! Chance and statistics, for experiments.

mod generator;
mod summary;

pub use generator::Generator;
pub use summary::Summary;
