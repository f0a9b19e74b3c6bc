//! Pictures for a handout: one board or a strip of them, with indices and a caption.

mod content;
mod drawing;
mod layout;
mod look;

pub use content::{Figure, Room};
pub use look::{Look, Theme};
