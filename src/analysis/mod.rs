//! What becomes of a pattern, and what it is made of in the end.
//!
//! Guessing, in [`ash`] and [`growth`], writes a certificate. The checker in [`certificate`] accepts or
//! rejects it, and [`verdict`] reads the outcome from what was accepted. What cannot be proved is unsettled.

mod analyze;
mod ash;
mod boundaries;
mod bounded;
mod cache;
mod cells;
mod certificate;
mod effort;
mod growth;
mod kind;
mod limits;
mod measures;
mod objects;
mod outcome;
mod plane;
mod remains;
mod sentence;
mod snapshot;
mod soups;
#[cfg(test)]
mod tests;
mod trend;
mod unsettled;
mod verdict;
mod work;

pub use self::analyze::{analyze, analyze_within, apgcode, period};
pub use self::cells::{
    LiveCell, UnionFind, World, cells_of, clusters_across_seams, live_cells_at, places, top_left,
    without,
};
pub use self::kind::Kind;
pub use self::limits::{DEFAULT_LIMIT, Limits};
pub use self::measures::{
    SHORT_PERIOD, canonical, canonical_cells, check_turnable, cycle_stats, envelope, oriented,
    phases_on_plane, rule_range, with_only,
};
pub use self::objects::{Object, Orbit, Part, Species, WIDEST_GAP, objects_in, unwrapped};
pub use self::outcome::{Growth, Outcome};
pub use self::remains::Remains;
pub use self::soups::{SoupResult, Soups};
