//! Run-length encoding: `#` comments, a header `x = 3, y = 3, rule = B3/S23`, and a body such as
//! `bo$2bo$3o!`, where `b` is dead, `o` alive and `$` the end of a row. With more than two states,
//! `.` is dead, `A` to `X` are the states 1 to 24, `pA` to `pX` the next 24, and so on up to `yO`.

mod body;
mod header;
mod read;
mod several;
mod write;

pub use body::MAX_POPULATION;
pub use header::{has_header, is_rle};
pub use read::{after_first, read, split_rule_file};
pub use several::parts;
pub use write::write;
