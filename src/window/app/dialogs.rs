//! Opening dialogs, and what follows when they are answered.

use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::App;
use crate::base::disk;
use crate::session::{Message, Request};
use crate::window::action::{Action, DialogKind};
use crate::window::dialog::{
    Attempt, CloseQuestion, CommentEditor, Dialog, KeyList, NumberPicker, OpenPicker, Purpose,
    RecoveryPicker, Reply, RulePicker, SavePicker, SizePicker,
};

/// Most refusals come within this time, so the dialog does not seem to close and open again.
const QUICK_ANSWER: Duration = Duration::from_millis(100);

impl App {
    pub(in crate::window) fn show_dialog(&mut self, kind: DialogKind) {
        // What is saved must be the generation that the dialog names.
        if matches!(kind, DialogKind::Save | DialogKind::Report) && self.session.is_playing() {
            self.session.pause();
            self.resumes_play = true;
        } else if kind == DialogKind::Generation {
            self.session.stop_playing();
        }
        self.catch_up();
        let is_behind = !self.session.is_moving() && !self.session.is_current(self.view.snapshot());
        if is_behind
            && matches!(kind, DialogKind::Save | DialogKind::SaveAndClose | DialogKind::Report)
        {
            return self.notify("The board is still being copied. Try again in a moment.");
        } else if matches!(kind, DialogKind::Open | DialogKind::Insert) {
            let result =
                self.settings_file.as_ref().map_or(Ok(()), |path| self.recent_files.load(path));
            self.stop_remembering_if_failed(result);
        }
        let (snapshot, board) = (self.view.snapshot(), self.view.board());
        let (rule, memory) = (board.rule(), self.session.control.memory());
        let open = |purpose| {
            OpenPicker::new(purpose, &self.open_folder, &rule, memory)
                .offering(self.recent_files.still_there())
        };
        let save = |then| SavePicker::for_board(snapshot, &self.home_folder(), then, memory);
        match kind {
            DialogKind::Open => {
                let has_lost_drawings = !self.session.recovery().lost_drawings().is_empty();
                self.show(open(Purpose::Open).leading_to_recovery(has_lost_drawings))
            }
            DialogKind::Insert => self.show(open(Purpose::Insert)),
            DialogKind::Save => self.show(save(None)),
            // If what is saved is not the drawing, closing asks again.
            DialogKind::SaveAndClose => self.show(save(Some(Action::Close))),
            DialogKind::Report => {
                self.show(SavePicker::for_report(snapshot, &self.save_folder, &self.author))
            }
            DialogKind::Recovery => {
                let drawings = self.session.recovery().lost_drawings();
                if let Some(picker) = RecoveryPicker::new(drawings, memory) {
                    self.show(picker);
                }
            }
            DialogKind::Rule => self.show(RulePicker::new(&rule, memory)),
            DialogKind::Size => self.show(SizePicker::new(board)),
            DialogKind::Comments => self.show(CommentEditor::new(board.caption())),
            DialogKind::Generation => {
                let first = *snapshot.past.generations(board).start();
                self.show(NumberPicker::for_generation(first, board.generation()))
            }
            DialogKind::StepSize => self.show(NumberPicker::for_step_size(self.session.speed())),
            DialogKind::Keys => self.show(KeyList::default()),
        }
    }

    /// Closes the window, unless that would lose a drawing or a report.
    pub(in crate::window) fn ask_to_close(&mut self) {
        self.catch_up();
        if self.dialog.as_mut().is_some_and(|dialog| dialog.objects_to_closing()) {
            self.needs_drawing = true;
        } else if self.reports.is_busy() {
            self.notify("A report is still being made. Wait for it, or give it up with Esc.");
            self.needs_drawing = true;
        } else if !self.session.viewer.has_prompt() && self.session.has_unsaved_drawing() {
            self.session.stop_playing();
            self.show(CloseQuestion::new());
        } else {
            self.is_closing = true;
        }
    }

    /// `None` if the event is for the rest of the window.
    pub(super) fn actions_after(&mut self, reply: Reply) -> Option<Vec<Action>> {
        match reply {
            Reply::PassOn => None,
            Reply::Stay => Some(Vec::new()),
            Reply::Do(action) => Some(vec![action]),
            Reply::Close(actions) => {
                self.dialog = None;
                Some(actions)
            }
            Reply::Attempt(request, on_success) => {
                self.attempt(request, on_success);
                Some(Vec::new())
            }
        }
    }

    /// Ends the attempts that have their answer, and lets the play go on once no dialog is left.
    pub(super) fn follow_up_dialogs(&mut self) {
        for attempt in std::mem::take(&mut self.attempts) {
            self.await_answer(attempt, Duration::ZERO);
        }
        if self.dialog.is_none()
            && self.attempts.is_empty()
            && std::mem::take(&mut self.resumes_play)
        {
            self.session.play();
        }
    }

    fn attempt(&mut self, request: Request, on_success: Vec<Action>) {
        let Some(dialog) = self.dialog.take() else { return };
        self.messages.clear();
        let result = self.session.attempt(request);
        self.await_answer(Attempt { dialog, result, on_success }, QUICK_ANSWER);
    }

    fn await_answer(&mut self, mut attempt: Attempt, longest: Duration) {
        match attempt.result.recv_timeout(longest) {
            Err(RecvTimeoutError::Timeout) => return self.attempts.push(attempt),
            // A later jump has replaced this one, or the player has run into a bug, which it reports itself.
            Err(RecvTimeoutError::Disconnected) => {}
            Ok(Ok(())) => attempt.on_success.into_iter().for_each(|action| self.carry_out(action)),
            Ok(Err(error)) if error.is_interrupted() || self.dialog.is_some() => {
                self.messages.add(Message::Failed(error.to_string()));
            }
            Ok(Err(error)) => {
                if let Some(form) = attempt.dialog.form() {
                    form.refuse(error);
                }
                self.show_boxed(attempt.dialog);
            }
        }
        self.lay_out();
    }

    /// That of the board's own file, unless that cannot be written, as in a collection of patterns.
    fn home_folder(&self) -> PathBuf {
        let own = self.document().path().filter(|path| disk::check_can_save(path).is_ok());
        own.and_then(|path| Some(path.parent()?.to_owned()))
            .unwrap_or_else(|| self.save_folder.clone())
    }

    fn show(&mut self, dialog: impl Dialog + 'static) {
        self.show_boxed(Box::new(dialog));
    }

    fn show_boxed(&mut self, dialog: Box<dyn Dialog>) {
        // A key can open a dialog in mid-drag, and the mouse button's release then goes to the dialog.
        self.view.end_drag();
        self.tool.end_drag();
        self.panels.end_drag();
        self.messages.controls.end_drag();
        self.dialog = Some(dialog);
        self.lay_out();
    }
}
