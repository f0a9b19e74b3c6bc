//! Pictures of cells, one row a line: `.life` grids, plaintext `.cells`, and what programs print.
//!
//! One tokeniser, `split`, cuts a row into cells. Two policies stand on it, and neither calls the other:
//!
//! - `strict` reads a pattern file. It does not know the size, so it takes only the usual symbols or those
//!   that the user names. It reads the text in one way, or refuses it.
//! - `lenient` reads a student's output. It knows the size but not the symbols, so it tries every way of
//!   cutting the rows. It gives each plausible reading, and says which are doubtful.

mod comments;
pub mod lenient;
mod split;
pub mod strict;
mod style;
mod symbols;
mod write;

pub use comments::read_comment;
pub use symbols::{NamedSymbols, is_symbol};
pub use write::write;
