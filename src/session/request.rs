//! What the window can ask of the session.

use std::path::PathBuf;
use std::sync::Arc;

use super::board_with_past::RuleAndGrid;
use super::clip::{Clip, Shift, Turn};
use super::live::{Losses, Snapshot};
use super::past::Stage;
use super::recovery::Recovered;
use crate::base::control::Control;
use crate::base::error::{Result, error};
use crate::base::geometry::{Cell, Rect, Size};
use crate::board::Caption;
use crate::format::Pattern;
use crate::rule::Rule;
use crate::topology::Topology;

#[derive(Clone, Debug)]
pub enum Request {
    Step,
    StepBack,
    /// To a generation, forward or back.
    GoTo(u64),
    Reset,
    Clear,
    Randomize,
    SetTopology(Topology),
    SetRule(RuleAndGrid),
    /// From a rule to its History form, or from History or Super back.
    ToggleHistory,
    SetCaption(Caption),
    Resize(Size),
    Load(Source),
    Save(Arc<Snapshot>, PathBuf, Stage, Losses),
    /// Puts the cell in that state, or if it is in it already in state 0, and starts a stroke.
    Toggle(Cell, u8),
    /// Continues the stroke in the same state. Cells off the board are passed over.
    Paint(Vec<Cell>),
    Erase(Rect),
    RandomizeSelection,
    MoveSelection(Shift),
    TurnSelection(Turn),
    /// Adds the cells to the board, and selects them.
    Put(Clip),
    Undo,
    Redo,
}

/// Where a pattern comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    /// One that is part of the program, even if a file has its name.
    Named(&'static str),
    Text(String),
    /// The recovery file of a drawing that an earlier run left unsaved.
    Recovered(PathBuf),
}

impl Request {
    pub(super) fn changes_board(&self) -> bool {
        !matches!(self, Self::Save(..))
    }

    /// Whether it leaves the cells as they are, and changes how they go on.
    pub(super) fn changes_setting(&self) -> bool {
        matches!(
            self,
            Self::SetTopology(_) | Self::SetRule(_) | Self::ToggleHistory | Self::Resize(_)
        )
    }

    /// A pattern can go on playing while its edges change, and while History is switched.
    pub(super) fn stops_play(&self) -> bool {
        self.changes_board() && !matches!(self, Self::SetTopology(_) | Self::ToggleHistory)
    }
}

impl Source {
    pub fn read(&self, at_hand: &[Rule], control: &Control) -> Result<Pattern> {
        match self {
            Self::File(path) => Pattern::read_file(path, at_hand, control),
            Self::Text(text) => Pattern::parse_knowing(text, at_hand, control),
            Self::Recovered(path) => Ok(Recovered::read(path, control)?.pattern),
            Self::Named(name) => Pattern::built_in(name, control)?
                .ok_or_else(|| error!("there is no built-in pattern {name:?}")),
        }
    }

    pub(super) fn name(&self) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(path.clone()),
            Self::Named(name) => Some(name.into()),
            Self::Text(_) | Self::Recovered(_) => None,
        }
    }
}
