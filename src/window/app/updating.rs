//! How the window catches up with the session and with its own jobs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::App;
use crate::session::Message;
use crate::window::action::{Action, Page};

/// Work that takes longer than this is mentioned.
const LONG_WORK: Duration = Duration::from_millis(400);

/// How long an action waits for a copy of the present board.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

impl App {
    /// Catches up with the session and the jobs. Returns whether there is anything new to draw.
    pub fn update(&mut self) -> bool {
        // What a request has to say is there before it counts as finished.
        let is_requesting = self.session.has_requests();
        self.take_snapshot();
        let mail = self.session.take_mail();
        if mail.is_for_new_board {
            self.messages.remove_notices();
            self.needs_drawing = true;
        }
        let mut actions = Vec::from_iter(mail.messages.into_iter().map(Action::Say));
        for result in [self.errands.finished(), self.reports.finished()].into_iter().flatten() {
            actions.extend(
                result
                    .unwrap_or_else(|error| vec![Action::Say(Message::Failed(error.to_string()))]),
            );
        }
        let reply = self.dialog.as_mut().and_then(|dialog| dialog.update());
        let has_news = reply.is_some() || !actions.is_empty();
        actions.extend(reply.and_then(|reply| self.actions_after(reply)).unwrap_or_default());
        actions.into_iter().for_each(|action| self.carry_out(action));
        self.follow_up_dialogs();

        let snapshot = Arc::clone(self.view.snapshot());
        let studied =
            self.view.selection.filter(|_| self.page == Page::Study && !self.session.is_moving());
        self.needs_drawing |= self.fate.update(&snapshot)
            | self.selected.update(&snapshot, studied, self.session.control.memory())
            | (self.settings.has_graph
                && self.graph.update(&snapshot, self.session.control.memory()))
            | self.messages.remove_expired()
            | self.panels.tooltip.update()
            | self.note_work(is_requesting || self.errands.is_busy() || self.reports.is_busy());
        if has_news || !self.panels.shows(&self.choices()) {
            self.lay_out();
        }
        self.needs_drawing |= self.view.update_colors(self.settings, self.session.is_moving());
        self.needs_drawing
    }

    /// Whether some job has yet to report, so that `update` should be called again soon.
    pub fn is_busy(&self) -> bool {
        self.view.is_coloring()
            || self.graph.is_busy()
            || self.selected.is_busy()
            || self.errands.is_busy()
            || !self.attempts.is_empty()
    }

    /// Fits the view for a script, whose last change the window may not have seen yet.
    pub fn fit_to_present(&mut self) {
        if self.session.is_current(self.view.snapshot()) {
            self.view.fit();
            self.needs_drawing = true;
        } else {
            self.view.fit_next_snapshot();
        }
    }

    /// For an action that must see what the clicks and keys before it have done.
    pub(super) fn catch_up(&mut self) {
        self.session.catch_up();
        let started = Instant::now();
        self.take_snapshot();
        // A large pattern is copied by another thread.
        while !self.session.is_moving()
            && !self.session.is_current(self.view.snapshot())
            && started.elapsed() < LONGEST_WAIT
        {
            std::thread::sleep(Duration::from_millis(1));
            self.take_snapshot();
        }
    }

    fn take_snapshot(&mut self) {
        let snapshot = self.session.snapshot();
        if !Arc::ptr_eq(&snapshot, self.view.snapshot()) {
            let rule = snapshot.board.rule();
            self.floating.take_if(|floating| floating.clip.cells().rule() != rule);
            self.status_line.recount(&snapshot.board);
            if snapshot.past.played(&snapshot.board).is_none() {
                self.messages.withdraw_offer();
            }
            let is_new_pattern = snapshot.past.pattern_id != self.view.snapshot().past.pattern_id;
            self.view.show(snapshot);
            if is_new_pattern {
                self.note_own_file();
            }
            if usize::from(self.ink) >= rule.states() {
                self.ink = 1;
                self.take_tool(self.tool_kind);
            }
            self.needs_drawing = true;
        }
        let selection = self.session.selection(self.view.board().space());
        self.needs_drawing |= std::mem::replace(&mut self.view.selection, selection) != selection;
    }

    /// Returns whether the mention of long work has come or gone.
    fn note_work(&mut self, is_working: bool) -> bool {
        let was_long = self.is_working_long();
        let since = self.work.map_or_else(Instant::now, |(since, _)| since);
        self.work = is_working.then(|| (since, since.elapsed() > LONG_WORK));
        was_long != self.is_working_long()
    }

    pub(super) fn is_working_long(&self) -> bool {
        self.work.is_some_and(|(_, is_long)| is_long)
    }
}
