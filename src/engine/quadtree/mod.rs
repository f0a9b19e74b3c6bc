//! Patterns of any size, as immutable trees that share their equal parts.
//!
//! A node of level n is a square 2^n cells on a side: empty, a [`Leaf`] at level 5, or four nodes of
//! level n − 1. Because nodes are shared, a few thousand can stand for 10^15 cells; so everything
//! here that does not list cells visits each distinct node once. The root may stand anywhere, which
//! makes shifting free.

mod builder;
mod frame;
mod logic;
mod node;
mod path;
mod reframe;
mod tree;
mod walk;

pub use builder::Builder;
pub use frame::Frame;
pub use logic::Logic;
pub use node::{Address, Node, NodeRef};
pub use tree::Quadtree;
