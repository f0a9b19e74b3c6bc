//! Cells in memory, and the ways of advancing them.
//!
//! Every engine implements the `interface`, and the `table` says which engine runs what. The layers above
//! see no engine. They hold cells as [`Bounded`], [`Unbounded`] or a [`Soup`], each of which picks its
//! engines from the table. A [`Pocket`] steps a few cells without any. Patterns are read, written, compared and
//! combined as [`Layers`] of [`Quadtree`]s.

mod arena;
mod bitmap;
mod blocks;
mod bounded;
mod by_leaves;
mod hashlife;
mod hints;
mod interface;
mod kernel;
mod layers;
mod leaf;
mod narrow;
mod panels;
mod parallel;
mod patches;
mod pocket;
mod quadtree;
mod random;
mod raster;
mod slices;
mod soup;
mod stepper;
mod streams;
mod table;
#[cfg(test)]
pub mod tests;
mod tiles;
mod unbounded;

pub use bitmap::{Area, Bitmap, RowRule, set_bits};
pub use bounded::Bounded;
pub use kernel::Kernel;
pub use layers::{Layers, LayersBuilder, MOST_LAYERS, layers_of, state_in};
pub use leaf::Leaf;
pub use pocket::Pocket;
pub use quadtree::{Address, Builder, Frame, Logic, Node, NodeRef, Quadtree};
pub use raster::Raster;
pub use slices::{LaneGrid, Lanes, Slices};
pub use soup::Soup;
pub use streams::GLIDER_PHASES;
pub use table::learning_engine;
pub use unbounded::Unbounded;
