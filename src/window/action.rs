//! What a button, a key, a tool or a dialog can ask the app to do.

use std::path::PathBuf;

use crate::session::{Message, Request, Speed};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    GoOrStop,
    SetSpeed(Speed),
    /// A command for the session. It clears the messages, which were about earlier ones.
    Command(Request),
    /// A tool's change to the cells. The messages stay.
    Edit(Request),

    Fit,
    ToggleFollow,
    /// 1 is in, and −1 is out.
    Zoom(i32),
    /// `(down, right)`, each −1, 0 or 1.
    Pan(i32, i32),
    /// 1 makes the controls larger, and −1 smaller.
    Rescale(i32),

    ShowOpen,
    ShowSave,
    ShowKeys,
    /// The next file picker starts in this folder.
    RememberFolder(PathBuf),

    Say(Message),
    ClearMessages,
}
