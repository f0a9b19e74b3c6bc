//! Carrying out the window's requests.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use parking_lot::Mutex;

use super::live::LiveBoard;
use super::request::{Message, Request};
use super::undo::UndoHistory;
use super::workspace::Workspace;
use crate::board::{Board, Notices};
use crate::budget::{self, Rank};
use crate::control::Control;
use crate::error::{Result, bail};
use crate::export;
use crate::format::Pattern;

const RANDOM_DENSITY: f64 = 0.35;

pub struct Editor {
    /// Never locked during a request's own work, so that old steps can give way to it.
    history: Arc<Mutex<UndoHistory>>,
    /// Whether the present stroke paints live cells or dead ones.
    paints_life: bool,
}

impl Editor {
    pub fn new() -> Self {
        let history = Arc::default();
        budget::register(Rank::Undo, Arc::<Mutex<UndoHistory>>::downgrade(&history));
        Self { history, paints_life: true }
    }

    pub fn carry_out(
        &mut self,
        request: Request,
        live: &LiveBoard,
        control: &Control,
    ) -> Vec<Message> {
        let (mut messages, mut notices) = (Vec::new(), Notices::new());
        let result = match request {
            Request::Save(path) => {
                // A copy is saved, so that the board can play on meanwhile.
                let board = live.read(|workspace| workspace.board().clone());
                export::save(&board, &path, control, &mut notices)
                    .map(|()| messages.push(Message::Done(format!("Saved {}", path.display()))))
            }
            _ => live.change(|workspace| {
                self.history.lock().resume(live.script_changes());
                let result = self.apply(request, workspace, control, &mut notices);
                self.history.lock().leave(workspace, live.script_changes());
                result
            }),
        };
        messages.extend(result.err().map(|error| Message::Failed(error.to_string())));
        messages.extend(notices.into_iter().map(Message::Notice));
        messages
    }

    fn apply(
        &mut self,
        request: Request,
        workspace: &mut Workspace,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        let before = request.starts_undo_step().then(|| workspace.clone());
        match request {
            Request::Step => workspace.leave_start().advance(1, control)?,
            Request::Reset => workspace.reset(control, notices)?,
            Request::Clear => workspace.start_from(workspace.board().cleared()),
            Request::Randomize => workspace.start_from(randomized(workspace.board(), control)?),
            Request::SetTopology(topology) => {
                workspace.set_shape(topology.into(), control, notices)?
            }
            Request::LoadBuiltin(name) => {
                let Some(pattern) = Pattern::built_in(name, control)? else {
                    bail!("there is no built-in pattern {name:?}")
                };
                workspace.load(pattern, control, notices)?;
            }
            Request::Open(path) => {
                workspace.load(Pattern::read_file(&path, control)?, control, notices)?;
            }
            Request::Save(_) => {}
            Request::Toggle(cell @ (row, col)) => {
                self.paints_life = !workspace.board().is_alive(row, col);
                workspace.edit().write_cell(cell, self.paints_life, control)?;
            }
            Request::Paint(mut cells) => {
                cells.retain(|&cell| workspace.board().check_writable(cell).is_ok());
                for cell in cells {
                    workspace.edit().write_cell(cell, self.paints_life, control)?;
                }
            }
            Request::Undo if self.history.lock().undo(workspace) => {}
            Request::Undo => notices.push("nothing to undo".to_owned()),
            Request::Redo if self.history.lock().redo(workspace) => {}
            Request::Redo => notices.push("nothing to redo".to_owned()),
        }
        if let Some(before) = before {
            self.history.lock().record(before);
        }
        Ok(())
    }
}

/// What is infinite cannot be filled, so that way the soup has the last bounded size.
fn randomized(board: &Board, control: &Control) -> Result<Board> {
    if board.grid().is_some() {
        return board.randomized(RANDOM_DENSITY, fresh_seed(), control);
    }
    let (last, (rows, cols)) = (board.bounded_size(), board.space().lengths());
    let (rows, cols) = (rows.unwrap_or(last.rows), cols.unwrap_or(last.cols));
    let soup = Board::new(rows, cols)?.randomized(RANDOM_DENSITY, fresh_seed(), control)?;
    board.cleared().with_cells(soup.tree(control)?, control)
}

/// A seed that differs each time.
pub fn fresh_seed() -> i64 {
    RandomState::new().hash_one(()) as i64
}
