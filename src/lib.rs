//! A laboratory for Conway's Game of Life.
//!
//! lifelab is first of all a program; this is the small part of it that Rust programs can use.
//!
//! ```
//! use lifelab::{Board, Kind, Topology};
//!
//! let (mut board, _notices) = Board::load("glider")?;
//! board.set_topology(Topology::Torus)?;
//! board.step(1000)?;
//! let outcome = board.analyze(100_000)?;
//! assert_eq!((outcome.kind(), outcome.period()), (Kind::Periodic, 200));
//! # Ok::<(), lifelab::Error>(())
//! ```

mod analysis;
mod api;
mod board;
mod budget;
mod catalog;
mod census;
mod cli;
mod console;
mod control;
mod disk;
mod engine;
mod error;
mod experiment;
mod export;
mod format;
mod geometry;
#[doc(hidden)]
pub mod internals;
mod render;
mod repl;
mod report;
mod rule;
mod script;
mod search;
mod session;
mod teach;
mod text;
mod topology;
mod watch;
mod window;
mod words;
mod workshop;

pub use analysis::{Kind, Outcome};
pub use board::Board;
pub use cli::main;
pub use error::Error;
pub use rule::Rule;
pub use topology::Topology;
