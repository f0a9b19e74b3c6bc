//! Orthogonal ships of a given width and any length.
//!
//! The rows of all phases are put in one [`sequence`], as in David Eppstein's gfind. Each row then depends only
//! on the two periods of rows before it, which are the *tail* of a *partial result*. A ship is a way from the
//! empty tail back to the empty tail. There are only so many tails, so the search ends, and it leaves out nothing
//! but detours. Finding nothing therefore proves that no ship of that width exists.
//!
//! The time grows exponentially with the width and the period. [`successors`] gives the rows that can come next as
//! sets of bits, [`look_ahead`] drops those that soon fail, and a [`walker`] tries the rest depth first. The
//! [`frontier`] shares out the walks so that short ships are found first.

mod frontier;
mod look_ahead;
mod query;
mod row_set;
mod run;
mod sequence;
mod strip;
mod successors;
mod walker;

pub use query::ShipQuery;
pub use run::{ShipProgress, search_ships};
