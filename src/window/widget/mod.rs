//! Buttons and lists, which the panels and the dialogs are made of.

mod button;
mod controls;
mod list;

pub use button::{BUTTON_GAP, BUTTON_HEIGHT, Button, MARGIN};
pub use controls::Controls;
pub use list::{ENTRY_HEIGHT, List};
