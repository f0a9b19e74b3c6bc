//! The live window.
//!
//! [`App`] is all of its logic: input events and the session go in, and a frame of pixels comes out.
//! It draws its own controls, and needs no display. The [`shell`] puts it on the screen.
//!
//! The app is made of parts: the [`view`] of the board, the [`tool`] in hand, the [`panel`]s, what
//! helps to [`study`] the board, and a [`dialog`]. Each keeps its own state, takes its own input and
//! draws itself. What a part cannot do alone it returns as an [`action::Action`], which the app carries
//! out. Whatever may take longer than a frame is a [`job`].

mod action;
mod app;
mod area;
mod clipboard;
mod commands;
mod dialog;
mod event;
pub mod headless;
mod job;
mod paint;
mod panel;
mod recent;
mod settings;
mod settings_file;
mod shell;
mod study;
mod tool;
mod view;
mod widget;

pub use app::App;
pub use shell::serve;
