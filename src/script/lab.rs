//! What a script function is given: the laboratory, and the board that it is to act on.

use std::cell::Cell;
use std::ops::Deref;
use std::sync::Arc;

use super::Stop;
use crate::board::{Board, Notices};
use crate::console::Console;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::session::{Session, Workspace};

pub struct Lab {
    pub session: Arc<Session>,
    pub console: Console,
    pub args: Vec<String>,
    /// Set when a script changes the live board; the prompt clears it.
    pub has_changed_board: Cell<bool>,
    pub has_failed_check: Cell<bool>,
}

impl Lab {
    pub fn new(session: Arc<Session>, args: Vec<String>) -> Self {
        let console = Console::new(&session);
        Self {
            session,
            console,
            args,
            has_changed_board: Cell::new(false),
            has_failed_check: Cell::new(false),
        }
    }

    pub fn control(&self) -> &Control {
        &self.session.control
    }

    /// Reports an error that has no place in a script.
    pub fn stop(&self, error: &Error) -> Stop {
        if error.is_closed_pipe() {
            Stop::ClosedPipe
        } else if error.is_interrupted() {
            // The terminal has echoed `^C` on this line.
            self.console.remark(if self.console.err.is_terminal {
                "\rinterrupted"
            } else {
                "interrupted"
            });
            Stop::Interrupted
        } else {
            self.console.error(&error.to_string());
            Stop::Failed
        }
    }

    /// Shows the notices that `work` leaves.
    pub fn noting<T>(&self, work: impl FnOnce(&mut Notices) -> T) -> T {
        let mut notices = Notices::new();
        let result = work(&mut notices);
        notices.iter().for_each(|notice| self.console.notice(notice));
        result
    }
}

/// How a function stands to boards, which decides the forms in which it is registered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Free,
    Reads,
    Changes,
}

/// The first parameter of a function that has no board of its own.
pub struct Free<'a>(&'a Lab);

/// The first parameter of a function that looks at a board: a value, or else the live one.
pub struct Reads<'a>(&'a Lab, Option<&'a Workspace>);

/// The first parameter of a function that changes a board: a value, or else the live one.
pub struct Changes<'a>(&'a Lab, Option<&'a mut Workspace>);

impl<'a> Free<'a> {
    pub const ROLE: Role = Role::Free;

    pub fn new(lab: &'a Lab, _: Option<&'a mut Workspace>) -> Self {
        Self(lab)
    }
}

impl<'a> Reads<'a> {
    pub const ROLE: Role = Role::Reads;

    pub fn new(lab: &'a Lab, value: Option<&'a mut Workspace>) -> Self {
        Self(lab, value.map(|value| &*value))
    }

    /// For quick work.
    #[inline]
    pub fn look<T>(&self, look: impl FnOnce(&Board) -> T) -> T {
        match self.1 {
            Some(value) => look(value.board()),
            None => self.session.read(|live| look(live.board())),
        }
    }

    /// A copy, for work that should not hold up the window.
    pub fn board(&self) -> Board {
        self.look(Board::clone)
    }
}

impl<'a> Changes<'a> {
    pub const ROLE: Role = Role::Changes;

    pub fn new(lab: &'a Lab, value: Option<&'a mut Workspace>) -> Self {
        Self(lab, value)
    }

    #[inline]
    pub fn change(
        self,
        change: impl FnOnce(&mut Workspace, &Control, &mut Notices) -> Result<()>,
    ) -> Result<()> {
        let Self(lab, value) = self;
        lab.noting(|notices| match value {
            Some(value) => change(value, lab.control(), notices),
            None => lab.session.change(|live| {
                let generation = live.board().generation();
                let result = change(live, lab.control(), notices);
                lab.has_changed_board
                    .update(|had| had || result.is_ok() || live.board().generation() != generation);
                result
            }),
        })
    }

    #[inline]
    pub fn step(self, generations: u64) -> Result<()> {
        let (lab, is_live) = (self.0, self.1.is_none());
        self.change(|workspace, _, _| {
            // Only a step that is taken leaves the start.
            workspace.board().check_generations(generations)?;
            if generations == 0 {
                Ok(())
            } else {
                lab.session.step(workspace.leave_start(), generations, is_live)
            }
        })
    }

    /// As `step`, for as many generations as `plan` says, but the live board plays in an open window.
    pub fn run(self, plan: impl FnOnce(&Board, &Control) -> Result<u64>) -> Result<()> {
        if let Some(value) = &self.1 {
            let generations = plan(value.board(), self.control())?;
            return self.step(generations);
        }
        self.has_changed_board.set(true);
        if !self.session.run(|board| plan(board, self.control()))? {
            let generation = self.session.read(|live| live.board().generation());
            self.console
                .notice(&format!("the run was stopped in the window, at generation {generation}"));
        }
        Ok(())
    }
}

macro_rules! deref_to_lab {
    ($($receiver:ident),+) => {$(
        impl Deref for $receiver<'_> {
            type Target = Lab;

            fn deref(&self) -> &Lab {
                self.0
            }
        }
    )+};
}

deref_to_lab!(Free, Reads, Changes);
