//! What rules compute, as plain data.

mod any;
mod counting;
mod decisions;
mod differences;
mod extended;
mod lookup;
mod square;
mod state_set;
mod transitions;
mod tree;

pub use any::Law;
pub use counting::CountingLaw;
pub(super) use counting::{Counts, Weights};
pub use differences::ALONG_ROWS;
pub use extended::{BOUNDARY, ExtendedLaw, Extension};
pub use lookup::{
    NextStates, live_offsets, square_table, squares_with, turned_square, turned_table,
};

pub(super) use decisions::Nodes;
pub use square::{SquareLaw, Table, square_index};
pub(super) use square::{compass, moved};
pub(super) use state_set::StateSet;
pub(super) use transitions::Transitions;
pub use tree::Tree;
