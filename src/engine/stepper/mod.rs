//! Advancing a square of cells under any rule. It knows nothing of boards or their edges.
//!
//! A [`Stepper`] is a rule made ready to run, in one of these ways:
//!
//! - a table over the 3×3 `square` is looked up for whole vectors of cells;
//! - a Larger than Life rule is `counting`, by running sums;
//! - `history` adds its marks to such a table, with logic on whole layers;
//! - any other rule, such as a rule file, is a `lookup` for each cell.
//!
//! A new kind of law gets a file here, and an arm in `Stepper`. The engines need no change.

mod aging;
mod any;
mod counting;
mod history;
mod lookup;
mod square;
mod sums;
mod window;

pub use any::Stepper;
pub use lookup::next_bytes;
pub use square::RowTable;
pub use window::{PatchSize, WORD, Window, low_bits, mask, widened};
