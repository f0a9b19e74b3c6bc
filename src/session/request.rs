//! What the window can ask of the session, and how it is undone.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use super::{Session, Workspace};
use crate::board::Notices;
use crate::control::Control;
use crate::error::{Result, bail};
use crate::export;
use crate::format::{Builtin, Pattern};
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
    pub(super) fn stops_play(&self) -> bool {
        !matches!(self, Self::Save(_) | Self::SetTopology(_))
    }
}

/// Earlier states of the workspace. They share their cells, so they cost little.
#[derive(Default)]
pub(super) struct History {
    past: VecDeque<Workspace>,
    future: Vec<Workspace>,
    /// The workspace as the window last left it, and the session's count of scripts' changes then.
    left_as: Option<(Workspace, u64)>,
    /// What the present stroke paints.
    ink: bool,
}

const UNDO_DEPTH: usize = 100;
const RANDOM_DENSITY: f64 = 0.35;

impl Session {
    pub(super) fn carry_out(
        &self,
        request: Request,
        history: &mut History,
        control: &Control,
    ) -> Vec<Message> {
        let mut notices = Notices::new();
        let result = match &request {
            Request::Save(path) => {
                let board = self.read(|live| live.board().clone());
                export::save(&board, path, control, &mut notices)
                    .map(|()| Some(Message::Done(format!("Saved {}", path.display()))))
            }
            _ => self.revise(|live| {
                // What scripts have done since is one step of its own, so that Undo takes back one thing.
                let changes = self.script_changes.load(Relaxed);
                if let Some((earlier, _)) =
                    history.left_as.take().filter(|(_, then)| *then != changes)
                {
                    history.record(earlier);
                }
                let result = history.apply(request, live, control, &mut notices);
                history.left_as = Some((live.clone(), changes));
                result.map(|()| None)
            }),
        };
        let outcome = result.unwrap_or_else(|error| Some(Message::Failed(error.to_string())));
        outcome.into_iter().chain(notices.into_iter().map(Message::Notice)).collect()
    }
}

impl History {
    fn apply(
        &mut self,
        request: Request,
        live: &mut Workspace,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        let is_undoable =
            !matches!(request, Request::Step | Request::Paint(_) | Request::Undo | Request::Redo);

        let before = is_undoable.then(|| live.clone());
        match request {
            Request::Step => live.leave_start().advance(1, control)?,
            Request::Reset => live.reset(control, notices)?,
            Request::Clear => live.start_from(live.board().cleared()),
            Request::Randomize => randomize(live, control)?,
            Request::SetTopology(topology) => live.set_shape(topology.into(), control, notices)?,
            Request::LoadBuiltin(name) => {
                let Some(builtin) = Builtin::named(name) else {
                    bail!("there is no built-in pattern {name:?}")
                };
                live.load(
                    Pattern::parse(builtin.text, Some(builtin.file()), control)?,
                    control,
                    notices,
                )?;
            }
            Request::Open(path) => {
                live.load(Pattern::read_file(&path, control)?, control, notices)?
            }
            Request::Save(_) => {}
            Request::Toggle((row, col)) => {
                self.ink = !live.board().is_alive(row, col);
                live.edit().set_cell(row, col, self.ink)?;
            }
            Request::Paint(cells) => {
                for (row, col) in cells {
                    live.edit().set_cell(row, col, self.ink).ok();
                }
            }
            Request::Undo => match self.past.pop_back() {
                Some(earlier) => self.future.push(std::mem::replace(live, earlier)),
                None => notices.push("nothing to undo".to_owned()),
            },
            Request::Redo => match self.future.pop() {
                Some(later) => self.past.push_back(std::mem::replace(live, later)),
                None => notices.push("nothing to redo".to_owned()),
            },
        }
        if let Some(before) = before {
            self.record(before);
        }
        Ok(())
    }

    fn record(&mut self, before: Workspace) {
        self.future.clear();
        self.past.push_back(before);
        if self.past.len() > UNDO_DEPTH {
            self.past.pop_front();
        }
    }
}

/// On the plane, which cannot be filled, a soup of the last bounded size.
fn randomize(live: &mut Workspace, control: &Control) -> Result<()> {
    let board = live.board();
    let size = Workspace::sized(board.bounded_size())?;
    let soup = size.board().randomized(RANDOM_DENSITY, super::fresh_seed(), control)?;
    live.start_from(board.cleared().with_cells(soup.tree(control)?, control)?);
    Ok(())
}
