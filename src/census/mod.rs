//! What many soups leave behind, counted as Catagolue counts it.
//!
//! A census knows which soups it holds, and adding two gives the same whatever their order. Threads,
//! shards and resuming are all just that: small censuses that are added up.

mod batch;
mod content;
pub mod fuzzing;
pub mod json;
pub mod log;
mod news;
mod queue;
mod ranges;
mod run;
mod soup;
mod source;
pub mod table;
#[cfg(test)]
mod tests;

pub use self::content::{Census, Family, Lifetime, Tally};
pub use self::ranges::{Ranges, Shard, range_from};
pub use self::run::run;
pub use self::soup::Symmetry;
pub use self::source::{SoupLimits, Source};
