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

// The examples get the flag of `build.rs`, but not the allowance for it in `Cargo.toml`.
#![doc(test(attr(allow(explicit_builtin_cfgs_in_flags))))]

mod analysis;
mod base;
mod board;
mod build;
mod catalog;
mod census;
mod cli;
mod engine;
mod format;
mod render;
mod repl;
mod report;
mod rule;
mod script;
mod search;
mod session;
mod teach;
mod topology;
mod watch;
mod window;

pub use analysis::{Kind, Outcome};
pub use base::error::{Error, ErrorKind};
pub use board::Board;
pub use cli::main;
pub use rule::Rule;
pub use topology::Topology;

/// For this package's own benchmarks, tests and fuzzers. Nothing here is promised to anyone else.
#[doc(hidden)]
pub mod test_support {
    pub use crate::census::fuzzing::check_census_reader;
    pub use crate::format::fuzzing::{check_list_reader, check_printout_reader, check_reader};
    pub use crate::search::fuzzing::check_checkpoint_reader;
    pub use crate::window::App;
    pub use crate::window::headless::{window_and_stepper, window_on};
}
