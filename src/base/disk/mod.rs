//! Bytes and text to and from files. Nothing here knows what is in them.

mod archive;
mod encoding;
pub mod glob;
mod gzip;
mod lock;
mod path;
mod read;
mod stamp;
mod unfinished;
mod write;

pub use archive::Archive;
pub use encoding::{afford_text, check_is_text, decode, with_plain_line_ends};
pub use lock::Lock;
pub use path::{expand, extension, is_standard_stream};
pub use read::{
    MAX_TEXT_BYTES, PNG_MAGIC, inflate, into_text, read, read_stream, read_text, read_unpacked_text,
};
pub use stamp::Stamp;
pub use unfinished::{remove_unfinished_files, wait_for_unfinished_files};
pub use write::{append, check_can_save, make_folder, save_bytes, write_atomically};
