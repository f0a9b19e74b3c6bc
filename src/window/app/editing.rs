//! The actions on the selection, the clipboard and the floating cells.

use std::sync::Arc;

use super::App;
use crate::base::english;
use crate::base::error::error;
use crate::base::geometry::Rect;
use crate::board::Notices;
use crate::format;
use crate::session::{Clip, Message, Request, Source, Turn};
use crate::window::action::{Action, Page, ToolKind};
use crate::window::tool::Floating;

const NOTHING_SELECTED: &str =
    "Nothing is selected: take Select and drag over some cells, or click All.";

impl App {
    pub(super) fn select(&mut self, area: Option<Rect>) {
        self.session.select(area);
        self.view.selection = self.session.selection(self.view.board().space());
    }

    pub(super) fn select_all(&mut self) {
        self.catch_up();
        self.select(Some(self.view.board().extent()));
        // The Study page describes the selection, so it stays in view.
        if self.page != Page::Study {
            self.carry_out(Action::TakeTool(ToolKind::Selector));
        }
    }

    pub(super) fn on_selection(&mut self, request: impl FnOnce(Rect) -> Request) {
        self.catch_up();
        match self.view.selection {
            Some(area) => self.command(request(area)),
            None => self.notify(NOTHING_SELECTED),
        }
    }

    /// Turns what floats, or else what is selected.
    pub(super) fn turn(&mut self, turn: Turn) {
        let Some(floating) = &self.floating else {
            return self.on_selection(|_| Request::TurnSelection(turn));
        };
        let mut notices = Notices::new();
        match floating.clip.turned(turn, &self.control(), &mut notices) {
            Ok(clip) => self.floating = Some(Floating::by_middle(clip)),
            Err(error) => self.messages.add(Message::Failed(error.to_string())),
        }
        notices.iter().for_each(|notice| self.notify(notice));
    }

    /// The cells are erased only once the clipboard has them.
    pub(super) fn cut(&mut self) {
        if self.session.is_moving() {
            self.session.stop();
            self.session.pause();
        }
        self.catch_up();
        match self.view.selection {
            Some(area) => self.copy_area(area, "Cut", Some(Action::Edit(Request::Erase(area)))),
            None => self.notify(NOTHING_SELECTED),
        }
    }

    /// With nothing selected, it copies everything.
    pub(super) fn copy(&mut self) {
        self.catch_up();
        self.copy_area(self.view.selection.unwrap_or(self.view.board().extent()), "Copied", None);
    }

    fn copy_area(&mut self, area: Rect, verb: &'static str, then: Option<Action>) {
        let (board, clipboard) = (self.view.board().clone(), Arc::clone(&self.clipboard));
        self.errands.add(move |control| {
            let clip = Clip::of(&board, area, control)?;
            let population = clip.cells().cells_in_use();
            if population == 0 {
                let notice = "There are no live cells there, so the clipboard stays as it was.";
                return Ok(vec![Action::Say(Message::Notice(notice.to_owned()))]);
            }
            // The whole board is posted with its grid and its comments.
            let is_whole = then.is_none() && area.encloses(board.extent());
            let text = format::plain_rle(if is_whole { &board } else { clip.cells() }, control)?;
            clipboard.lock().set_text(text)?;
            let done = Message::Done(format!("{verb} {}", english::counted(population, "cell")));
            Ok(then.into_iter().chain([Action::Say(done)]).collect())
        });
    }

    pub(super) fn copy_text(&mut self, text: String) {
        let clipboard = Arc::clone(&self.clipboard);
        self.errands.add(move |_| clipboard.lock().set_text(text).map(|()| Vec::new()));
    }

    pub(super) fn paste(&mut self) {
        let clipboard = Arc::clone(&self.clipboard);
        self.errands.add(move |_| Ok(vec![Action::Pasted(clipboard.lock().text()?)]));
    }

    /// The text goes to the open dialog. If there is none, it is read as a pattern.
    pub(super) fn take_pasted(&mut self, text: String) {
        match &mut self.dialog {
            Some(dialog) => dialog.paste(&text),
            None => self.insert(Source::Text(text)),
        }
    }

    /// The pattern floats. But on an empty board, one that needs another rule or more room is opened.
    pub(super) fn insert(&mut self, source: Source) {
        self.catch_up();
        let board = self.view.board();
        let (rule, space, is_empty) = (board.rule(), board.space(), board.cells_in_use() == 0);
        self.messages.clear();
        self.errands.add(move |control| {
            let pattern =
                source.read(std::slice::from_ref(&rule), control).map_err(
                    |cause| match source {
                        Source::Text(_) => error!("the text cannot be read as a pattern: {cause}"),
                        _ => cause,
                    },
                )?;
            let (has_other_rule, mut notices) = (
                pattern.rule.as_ref().is_some_and(|own| ![&rule, &rule.unmarked()].contains(&own)),
                Notices::new(),
            );
            let clip = Clip::of_pattern(pattern, &rule, control, &mut notices)?;
            if is_empty && (has_other_rule || clip.shift_within(space, (0, 0)).is_none()) {
                return Ok(vec![Action::Command(Request::Load(source))]);
            }
            let notices = notices.into_iter().map(Message::Notice).map(Action::Say);
            Ok(notices.chain([Action::Float(clip)]).collect())
        });
    }

    pub(super) fn float(&mut self, clip: Clip) {
        self.tool.end_drag();
        self.floating = Some(Floating::by_middle(clip));
    }

    pub(super) fn put_down(&mut self, clip: Clip) {
        self.floating = None;
        self.view.set_following(false);
        self.command(Request::Put(clip));
    }
}
