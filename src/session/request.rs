//! What the window can ask of the session, and what it is told in return.

use std::path::PathBuf;

use crate::geometry::Cell;
use crate::topology::Topology;

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Step,
    Reset,
    Clear,
    Randomize,
    SetTopology(Topology),
    LoadBuiltin(&'static str),
    Open(PathBuf),
    Save(PathBuf),
    /// Toggles the cell, and starts a stroke that paints its new state.
    Toggle(Cell),
    /// Continues the stroke. Cells off the board are passed over.
    Paint(Vec<Cell>),
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Done(String),
    Notice(String),
    Failed(String),
}

impl Request {
    pub(super) fn changes_board(&self) -> bool {
        !matches!(self, Self::Save(_))
    }

    /// A pattern can go on playing while its edges change.
    pub(super) fn stops_play(&self) -> bool {
        self.changes_board() && !matches!(self, Self::SetTopology(_))
    }

    pub(super) fn starts_undo_step(&self) -> bool {
        !matches!(self, Self::Step | Self::Paint(_) | Self::Undo | Self::Redo | Self::Save(_))
    }
}
