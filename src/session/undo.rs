//! Earlier and later states of the workspace. They share their cells, so most cost little.

use std::collections::VecDeque;

use parking_lot::Mutex;

use super::workspace::Workspace;
use crate::budget::Expendable;

const MOST_STEPS: usize = 100;

#[derive(Default)]
pub struct UndoHistory {
    /// Oldest first.
    past: VecDeque<Workspace>,
    /// Furthest first.
    future: VecDeque<Workspace>,
    /// The workspace as the window last left it, and the count of scripts' changes then.
    left_as: Option<(Workspace, u64)>,
}

impl UndoHistory {
    /// Makes `before` the state that the next Undo restores.
    pub fn record(&mut self, before: Workspace) {
        self.future.clear();
        self.past.push_back(before);
        if self.past.len() > MOST_STEPS {
            self.past.pop_front();
        }
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self, present: &mut Workspace) -> bool {
        let Some(earlier) = self.past.pop_back() else { return false };
        self.future.push_back(std::mem::replace(present, earlier));
        true
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self, present: &mut Workspace) -> bool {
        let Some(later) = self.future.pop_back() else { return false };
        self.past.push_back(std::mem::replace(present, later));
        true
    }

    /// To be called when the window has changed the workspace.
    pub fn leave(&mut self, present: &Workspace, script_changes: u64) {
        self.left_as = Some((present.clone(), script_changes));
    }

    /// To be called before the window changes the workspace. All that scripts have done since it last
    /// did becomes one step.
    pub fn resume(&mut self, script_changes: u64) {
        if let Some((earlier, changes_then)) = self.left_as.take()
            && changes_then != script_changes
        {
            self.record(earlier);
        }
    }
}

/// The oldest step goes first.
impl Expendable for Mutex<UndoHistory> {
    fn give_way(&self) -> bool {
        self.try_lock().is_some_and(|mut history| {
            history.past.pop_front().is_some()
                || history.future.pop_front().is_some()
                || history.left_as.take().is_some()
        })
    }
}
