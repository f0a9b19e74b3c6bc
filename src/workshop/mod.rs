//! Tools for those who build patterns: taking them apart, matching, rewinding and measuring them.

mod canonical;
mod components;
mod cycle;
mod cycle_stats;
mod future;
mod locate;
mod rewind;
mod rule_range;
mod shape;

pub use canonical::canonical;
pub use components::components;
pub use cycle_stats::cycle_stats;
pub use future::envelope;
pub use locate::locate;
pub use rewind::{generation_before, rewound};
pub use rule_range::rule_range;
pub use shape::canonical_cells;
