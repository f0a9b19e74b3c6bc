//! Run-length encoding: `#` comments, a header `x = 3, y = 3, rule = B3/S23`, and a body such as
//! `bo$2bo$3o!`, where `b` is dead, `o` alive and `$` the end of a row.

mod body;
mod header;
mod read;
mod write;

pub use header::is_rle;
pub use read::read;
pub use write::{golly_can_read, write};
