//! Buttons, lists and fields, which the panels and the dialogs are made of.

mod button;
mod controls;
mod field;
mod list;

pub use button::{BUTTON_GAP, BUTTON_HEIGHT, Button, MARGIN, side_by_side};
pub use controls::Controls;
pub use field::Field;
pub use list::{ENTRY_HEIGHT, List};
