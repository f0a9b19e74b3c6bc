//! Advancing blocks of 24×8 cells, four generations at a time, under a two-state rule on the 3×3 square.
//!
//! The plane's tiles and the arena both keep their cells in such blocks, on two *lattices*. The second is 4
//! cells down and to the right of the first, and each *pass* moves the pattern from one to the other. So a
//! new block is the evolved middle of just four old ones. If those are as they were two passes ago, then so
//! is the result, and it is still in place: everything whose period divides 8 costs nothing.

mod column;
mod stencil;

pub use column::{Alone, Block, Column, GENERATIONS, HEIGHT, WIDTH, joined, keep, side_columns};
pub use stencil::{Runner, Stencil, Work};
