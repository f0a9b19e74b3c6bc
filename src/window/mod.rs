//! The live window.
//!
//! [`App`] is all of its logic: input events and the session go in, and a frame of pixels comes out.
//! It draws its own controls, and needs no display. The [`shell`] puts it on the screen.
//!
//! The app is made of parts: the [`view`] of the board, the [`tool`] in hand, the [`panel`]s and a
//! [`dialog`]. Each keeps its own state, takes its own input and draws itself. What a part cannot do
//! alone it returns as an [`action::Action`], which the app carries out.

mod action;
mod app;
mod area;
mod dialog;
mod event;
mod paint;
mod panel;
mod shell;
mod shortcuts;
mod tool;
mod view;
mod widget;

pub use app::{App, FIRST_SIZE};
pub use area::Scale;
pub use shell::serve;
