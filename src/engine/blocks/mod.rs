//! Advancing blocks of 24×8 cells, four generations at a time, under a two-state rule on the 3×3 square. The
//! tiles and the arena both keep their cells in such blocks.
//!
//! To know a block four generations on, one needs the four cells all round it as well: 32×16 cells. If the
//! blocks stayed where they are, those cells would come from nine blocks. So the plane is cut into blocks in
//! two ways, called *partitions*. The second lies 4 cells below and to the right of the first, and each *pass*
//! of four generations moves the pattern from one partition to the other. A new block then needs only four
//! old ones:
//!
//! ```text
//! ┌───────────┬───────────┐
//! │ A ┌───────┴───┐     B │     The new block on the second partition is made from the
//! ├───┤    new    ├───────┤     blocks A, B, C and D on the first. The way back mirrors this.
//! │ C └───────┬───┘     D │
//! └───────────┴───────────┘
//! ```
//!
//! Each partition keeps its own cells. So the one that a pass writes to still holds the pattern as it was
//! one pass ago. If A, B, C and D are as they were eight generations ago, then the new block would come out as it
//! already is, and need not be computed. It is *at rest*. A block that a pass does change *wakes* the four
//! that will be made from it.
//!
//! The cost of a pass is therefore that of the blocks near a change. Two passes, or eight generations, lead back
//! to the same partition. So still lifes, blinkers and all else whose period divides 8 cost nothing. The tiles can
//! keep more partitions, and so let other periods rest too.

mod column;
mod stencil;

pub use column::{
    Alone, Block, Column, GENERATIONS, HEIGHT, WIDTH, joined, keep, keep_one, side_columns,
};
pub use stencil::{BlockRoutine, BlockRule, Stencil};
