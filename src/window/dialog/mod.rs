//! What opens over the rest of the window, and takes the input until it is closed.
//!
//! A new dialog is a file here that implements [`Dialog`], and a `DialogKind` that shows it.

mod close_question;
mod comments;
mod folder;
mod form;
mod interface;
mod key_list;
mod number_picker;
mod open_picker;
mod preview;
mod recovery_picker;
mod reply;
mod report_options;
mod rule_picker;
mod save_picker;
mod size_picker;

pub use close_question::CloseQuestion;
pub use comments::CommentEditor;
pub use interface::{Attempt, Dialog};
pub use key_list::KeyList;
pub use number_picker::NumberPicker;
pub use open_picker::{OpenPicker, Purpose};
pub use recovery_picker::RecoveryPicker;
pub use reply::Reply;
pub use rule_picker::RulePicker;
pub use save_picker::SavePicker;
pub use size_picker::SizePicker;
