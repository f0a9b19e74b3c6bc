//! What opens over the rest of the window, and takes the input until it is closed.
//!
//! A new dialog is a file here that implements [`Dialog`], and an `Action` that shows it.

mod file_choice;
mod file_picker;
mod interface;
mod key_list;

pub use file_picker::FilePicker;
pub use interface::{Dialog, Reply};
pub use key_list::KeyList;
