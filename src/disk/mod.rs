//! Bytes and text to and from files. Nothing here knows what is in them.

mod encoding;
mod path;
mod read;
mod write;

pub use encoding::{decode, with_plain_line_ends};
pub use path::{expand, extension};
pub use read::{MAX_TEXT_BYTES, inflate, read, read_stream, read_text};
pub use write::{save_bytes, write_atomically};
