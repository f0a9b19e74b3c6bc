//! The live window.
//!
//! [`App`] is all of its logic: input events and the session go in, and a frame of pixels comes out.
//! It draws its own controls, and needs no display. The [`shell`] puts it on the screen.

mod app;
mod camera;
mod draw;
mod event;
mod input;
mod layout;
mod picker;
mod shell;
#[cfg(test)]
mod tests;

pub use app::App;
pub use shell::serve;

/// At a scale of 1.
pub const FIRST_SIZE: (usize, usize) = (1040, 760);
