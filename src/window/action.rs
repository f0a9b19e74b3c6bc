//! What a button, a key, a tool or a dialog can ask the app to do.

use std::path::PathBuf;
use std::sync::Arc;

use super::settings::Setting;
use crate::base::geometry::Rect;
use crate::session::{Clip, Message, Request, Snapshot, Source, Speed, Stage, Turn};
use crate::topology::Topology;

#[derive(Clone, Debug)]
pub enum Action {
    GoOrStop,
    SetSpeed(Speed),
    NextTopology,
    /// A command for the session. It clears the messages, which were about earlier ones.
    Command(Request),
    /// A tool's change to the cells. The messages stay.
    Edit(Request),

    TakeTool(ToolKind),
    /// The state that the brush paints.
    SetInk(u8),
    /// 1 is the next state, and −1 the one before.
    ShiftInk(i32),
    Select(Option<Rect>),
    SelectAll,
    Erase,
    RandomizeSelection,
    Turn(Turn),
    /// Moves the selection by `(down, right)`.
    Nudge(i32, i32),
    Cut,
    Copy,
    Paste,
    /// The clipboard's text has arrived.
    Pasted(String),
    /// Reads a pattern, to be put down on the board.
    Insert(Source),
    /// Lets cells follow the pointer until a click puts them down.
    Float(Clip),
    PutDown(Clip),

    Analyze,
    GoToSettled,
    SaveReport(ReportOrder),

    Fit,
    ToggleFollow,
    /// 1 is in, and −1 is out.
    Zoom(i32),
    /// `(down, right)`, each −1, 0 or 1.
    Pan(i32, i32),
    /// 1 makes the controls larger, and −1 smaller.
    Rescale(i32),
    /// Gives the controls the size that suits the screen.
    ResetScale,
    Set(Setting),
    ShowPage(Page),
    NextPage,

    Show(DialogKind),
    /// Open and Insert start in this folder next time.
    RememberOpenFolder(PathBuf),
    /// Every file picker starts in this file's folder next time, and a pattern file is among the recent ones.
    RememberSaved(PathBuf),

    Say(Message),
    /// Stops what is under way, drops what floats, or clears what is shown.
    Escape,
    /// Asks first, if a drawing would be lost.
    Close,
    /// Gives up the drawing.
    CloseRegardless,
}

/// What the user has asked of a report.
#[derive(Clone, Debug)]
pub struct ReportOrder {
    /// The board as the dialog showed it.
    pub snapshot: Arc<Snapshot>,
    pub path: PathBuf,
    /// Where it begins.
    pub stage: Stage,
    /// `None` is the board's own.
    pub topologies: Vec<Option<Topology>>,
    /// It may be empty.
    pub author: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    Brush,
    Selector,
    Hand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogKind {
    Open,
    Insert,
    Save,
    SaveAndClose,
    Report,
    /// Only if earlier runs have left drawings unsaved.
    Recovery,
    Rule,
    Size,
    Comments,
    Generation,
    StepSize,
    Keys,
}

/// What the sidebar shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Play,
    Edit,
    View,
    Study,
}

impl Page {
    pub const ALL: [Self; 4] = [Self::Play, Self::Edit, Self::View, Self::Study];
}
