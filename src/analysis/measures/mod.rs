//! Figures and forms of a pattern that is taken as one object.

mod canonical;
mod cell_lists;
mod cycle;
mod cycle_stats;
mod future;
mod rule_range;

pub use canonical::canonical;
pub use cell_lists::{canonical_cells, check_turnable, oriented, with_only};
pub use cycle::{SHORT_PERIOD, phases_on_plane};
pub use cycle_stats::cycle_stats;
pub use future::envelope;
pub use rule_range::rule_range;
