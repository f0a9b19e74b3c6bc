//! Still lifes, oscillators and ships that fit in a box.
//!
//! Every cell of the box, in every phase of the period, is a variable that is dead, alive or not yet known.
//! The rule ties each cell to the nine round it in the phase before. The last phase is tied to the first, moved
//! by the ship's displacement. An answer is a way to set all the variables that breaks none of those ties.
//!
//! The search takes the first unknown variable and tries it dead, and then alive. After each choice it sets
//! all that the rule now forces, and at a contradiction it goes back to the last choice. This is the method
//! of David Bell's lifesrc. It misses nothing, so finding nothing proves that nothing fits in the box.
//!
//! The variables are taken one *line* at a time: a row, a column or a diagonal of the box. A line touches only
//! the few lines before it, which are called the *frontier*. Two partial answers with the same frontier can be completed
//! in the same ways, so a frontier that has led nowhere is remembered and not explored again. As long as those fit in
//! memory, the time grows exponentially with the length of a line and the period, but only in proportion to
//! the number of lines.
//!
//! `query` lists the boxes, `puzzle` sets up each, and `backtrack` searches it. `threads` shares out the work,
//! and `finds` keeps the answers in the order that one thread would have met them.

mod assignment;
mod backtrack;
mod bookmarks;
mod comparisons;
mod dead_ends;
mod finds;
mod glide;
mod puzzle;
mod query;
mod run;
mod symmetry;
mod threads;
mod variables;

pub use bookmarks::BoxProgress;
pub use query::{KnownCell, PeriodicQuery};
pub use run::search;
pub use symmetry::{Length, Symmetry};
