//! The names that people have given to patterns, each in its rule.
//!
//! They are all in `names.tsv`, which is read when the first one is asked for.

mod entry;
mod kinds;
mod lookup;
mod table;

pub use entry::{Category, Entry};
pub use kinds::{kinds, names_of_kind};
pub use lookup::{counted, entries, named, with_code};
