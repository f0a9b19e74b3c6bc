//! Carrying out the window's requests.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use parking_lot::Mutex;

use super::board_with_past::BoardWithPast;
use super::clip::Clip;
use super::document::{Document, Version};
use super::live::LiveBoard;
use super::mail::Message;
use super::placing;
use super::recovery::{Claim, Recovery};
use super::request::{Request, Source};
use super::undo::{Moment, UndoHistory};
use crate::base::budget::{self, Rank};
use crate::base::control::Control;
use crate::base::english;
use crate::base::error::{Result, bail};
use crate::base::geometry::{Rect, Size};
use crate::board::{Board, Notices};

const RANDOM_DENSITY: f64 = 0.35;

pub struct Editor {
    /// Never locked during a request's own work, so that old steps can give way to it.
    history: Arc<Mutex<UndoHistory>>,
    /// The state that the present stroke paints.
    ink: u8,
    /// The pattern that was last seen on a bounded board when the topology changed.
    last_bounded: Option<u64>,
    /// While a request is carried out, what is to be selected after it.
    selection: Option<Rect>,
    last_put: Option<Put>,
    /// While a request is carried out, the file of the drawing that it has restored.
    restored: Option<Claim>,
}

/// Cells that have been put down, and the board without them. Until anything else happens they can be
/// moved and turned again, without taking along the cells that they have landed on.
struct Put {
    clip: Clip,
    under: Board,
    /// The version and the generation that putting them down gave.
    result: (Version, u64),
}

impl Editor {
    pub fn new() -> Self {
        let history = Arc::default();
        budget::register(Rank::Undo, Arc::<Mutex<UndoHistory>>::downgrade(&history));
        Self {
            history,
            ink: 1,
            last_bounded: None,
            selection: None,
            last_put: None,
            restored: None,
        }
    }

    /// Whether it has worked, and what else there is to say.
    pub fn carry_out(
        &mut self,
        request: Request,
        live: &LiveBoard,
        control: &Control,
    ) -> (Result<()>, Vec<Message>) {
        let (mut messages, mut notices) = (Vec::new(), Notices::new());
        let mut offer = None;
        let result = match request {
            Request::Save(snapshot, path, stage, losses) => {
                live.save(&snapshot, &path, stage, losses, control, &mut notices).map(|what| {
                    messages.push(Message::Done(format!("Saved {what} as {}", path.display())));
                })
            }
            _ => {
                let mut selected = None;
                let result = live.change(|board| {
                    selected = live.selection(board.present().space());
                    self.selection = selected;
                    self.history.lock().resume(live.script_changes());
                    let before = board.past().document.clone();
                    let (is_undo, is_setting) =
                        (matches!(request, Request::Undo), request.changes_setting());
                    let result = self.apply(request, board, control, &mut notices);
                    self.keep_drawings(board, is_undo.then_some(&before), &live.recovery);
                    if is_setting && before.version() != board.past().document.version() {
                        offer = offer_of_reset(board);
                    }
                    self.history.lock().leave(self.moment(board), live.script_changes());
                    result
                });
                // Otherwise whatever the user has selected meanwhile stays.
                if self.selection != selected {
                    live.select(self.selection);
                }
                result
            }
        };
        messages.extend(notices.into_iter().map(Message::Notice).chain(offer));
        (result, messages)
    }

    /// `undone` is the document as it was before, if the request was an Undo.
    fn keep_drawings(
        &mut self,
        board: &BoardWithPast,
        undone: Option<&Document>,
        recovery: &Recovery,
    ) {
        if let Some(claim) = self.restored.take() {
            recovery.adopt(claim, board);
        }
        recovery.follow(board);
        if let Some(undone) = undone {
            recovery.note_undo(undone, &board.past().document);
        }
    }

    /// Makes the play that is about to begin a step that can be undone.
    pub fn begin_play(&mut self, live: &LiveBoard) {
        live.read(|board| {
            self.selection = live.selection(board.present().space());
            let mut history = self.history.lock();
            history.resume(live.script_changes());
            history.record_travel(self.moment(board));
        });
    }

    pub fn end_play(&mut self, live: &LiveBoard) {
        live.try_read(|board| {
            self.history.lock().leave(self.moment(board), live.script_changes());
        });
    }

    fn moment(&self, board: &BoardWithPast) -> Moment {
        (board.clone(), self.selection)
    }

    /// Changes the board, and the undo history to suit.
    fn apply(
        &mut self,
        request: Request,
        board: &mut BoardWithPast,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        let before = self.moment(board);
        match request {
            Request::Undo => match self.history.lock().undo(before) {
                Some(earlier) => (*board, self.selection) = earlier,
                None => notices.push("nothing to undo".to_owned()),
            },
            Request::Redo => match self.history.lock().redo(before) {
                Some(later) => (*board, self.selection) = later,
                None => notices.push("nothing to redo".to_owned()),
            },
            Request::Paint(_) => self.change(request, board, control, notices)?,
            _ => {
                let is_travel =
                    matches!(request, Request::Step | Request::StepBack | Request::GoTo(_));
                let status = board.past().document.drawing_status();
                self.change(request, board, control, notices)?;
                notices.extend(board.past().document.loss_since(status).map(str::to_owned));
                match is_travel {
                    // What has changed nothing, such as a second Reset, is not a step.
                    _ if stamp(board) == stamp(&before.0) => {}
                    true => self.history.lock().record_travel(before),
                    false => self.history.lock().record(before),
                }
            }
        }
        Ok(())
    }

    fn change(
        &mut self,
        request: Request,
        board: &mut BoardWithPast,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        let last_put = self.last_put.take().filter(|put| put.result == stamp(board));
        match request {
            Request::Step => board.play_on(control).0.advance(1, control)?,
            Request::StepBack => board.step_back(1, control)?,
            Request::GoTo(generation) => board.go_to(generation, control)?,
            Request::Reset => board.reset(control, notices)?,
            Request::Clear => board.start_from(board.present().cleared()),
            Request::Randomize => board.start_from(randomized(board.present(), control)?),
            Request::SetTopology(topology) => {
                let pattern_id = Some(board.past().pattern_id);
                if board.present().grid().is_some() {
                    self.last_bounded = pattern_id;
                }
                let had_edges = self.last_bounded == pattern_id;
                placing::set_topology(board, topology, had_edges, control, notices)?;
            }
            Request::SetRule(rule) => board.set_rule_and_grid(rule, control, notices)?,
            Request::ToggleHistory => {
                let rule = board.present().rule();
                let other = if rule.has_marks() { rule.unmarked() } else { rule.with_history()? };
                board.set_rule(&other, control, notices)?;
            }
            Request::SetCaption(caption) => board.rewrite_caption(caption),
            Request::Resize(size) => placing::resize(board, size, control, notices)?,
            Request::Load(Source::Recovered(path)) => {
                let claim = placing::recover(board, &path, control, notices)?;
                (self.restored, self.selection) = (Some(claim), None);
            }
            Request::Load(source) => {
                placing::load(board, &source, control, notices)?;
                self.selection = None;
            }
            Request::Toggle(cell, state) => {
                self.ink = if board.present().state(cell) == state { 0 } else { state };
                board.draw(|board| board.change_state(cell, self.ink.into(), control))?;
            }
            Request::Paint(mut cells) => {
                cells.retain(|&cell| board.present().check_writable(cell).is_ok());
                for cell in cells {
                    board.draw(|board| board.change_state(cell, self.ink.into(), control))?;
                }
            }
            Request::Erase(area) => board.draw(|board| {
                let clip = Clip::of(board, area.intersection(board.space().rect()), control)?;
                clip.erase_from(board, control).map(|()| clip.cells().cells_in_use() > 0)
            })?,
            Request::RandomizeSelection => {
                let (clip, under) = self.lift(board, None, control)?;
                self.put(board, &soup_in(&clip, control)?, under, control, notices)?;
            }
            Request::MoveSelection(shift) => {
                let (clip, under) = self.lift(board, last_put, control)?;
                let possible = clip.shift_within(under.space(), shift).unwrap_or_default();
                if possible == (0, 0) {
                    notices.push("the cells have reached the edge, and go no further".to_owned());
                    // Nothing has happened, so what was put down can still be lifted again.
                    self.last_put = Some(Put { clip, under, result: stamp(board) });
                } else {
                    self.put(board, &clip.shifted(possible, control)?, under, control, notices)?;
                }
            }
            Request::TurnSelection(turn) => {
                let (clip, under) = self.lift(board, last_put, control)?;
                let turned = clip.turned(turn, control, notices)?;
                self.put(board, &turned, under, control, notices)?;
            }
            Request::Put(clip) => {
                self.put(board, &clip, board.present().clone(), control, notices)?
            }
            Request::Save(..) | Request::Undo | Request::Redo => {}
        }
        Ok(())
    }

    /// The selected cells, and the board without them.
    fn lift(
        &self,
        board: &BoardWithPast,
        last_put: Option<Put>,
        control: &Control,
    ) -> Result<(Clip, Board)> {
        let Some(area) = self.selection else { bail!("nothing is selected") };
        let mut board = board.present().clone();
        match last_put.filter(|put| put.clip.area().intersection(board.space().rect()) == area) {
            Some(Put { clip, under, .. }) => Ok((clip, under)),
            None => {
                let clip = Clip::of(&board, area, control)?;
                clip.erase_from(&mut board, control).map(|()| (clip, board))
            }
        }
    }

    /// Makes the board `under` with the clip on it, and selects that.
    fn put(
        &mut self,
        board: &mut BoardWithPast,
        clip: &Clip,
        under: Board,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        let mut changed = under.clone();
        let clip = clip.put_on(&mut changed, control)?;
        let merged =
            (under.population() + clip.cells().population()).saturating_sub(changed.population());
        if merged > 0 {
            let cells = english::counted(merged, "live cell");
            notices.push(format!("{cells} lay in the way and merged; Undo parts them again"));
        }
        board.draw(|board| {
            let is_same = match board.grid() {
                Some(_) => changed.repeats(board),
                None => changed.same_states(board, control)?,
            };
            *board = changed;
            Ok(!is_same)
        })?;
        self.selection = Some(clip.area());
        self.last_put = Some(Put { clip, under, result: stamp(board) });
        Ok(())
    }
}

/// A user who changes the setting of a played board mostly wants to see its start under the new one.
fn offer_of_reset(board: &BoardWithPast) -> Option<Message> {
    let played = board.past().played(board.present())?;
    Some(Message::OfferOfReset(format!(
        "The change holds only from generation {} on. Reset tries it from the start.",
        english::grouped(played.to)
    )))
}

/// Two boards have the same stamp only if they are at the same generation of the same version.
fn stamp(board: &BoardWithPast) -> (Version, u64) {
    (board.past().document.version(), board.present().generation())
}

/// In a direction in which the board is infinite, the soup has the last bounded size.
fn randomized(board: &Board, control: &Control) -> Result<Board> {
    if board.grid().is_some() {
        return board.randomized(RANDOM_DENSITY, fresh_seed(), control);
    }
    with_soup(&board.cleared(), board.finite_size().rect(), control)
}

fn soup_in(clip: &Clip, control: &Control) -> Result<Clip> {
    Clip::of(&with_soup(clip.cells(), clip.area(), control)?, clip.area(), control)
}

/// The board with random cells in `area`, and no others.
fn with_soup(board: &Board, area: Rect, control: &Control) -> Result<Board> {
    let Size { rows, cols } = Size { rows: 1, cols: 1 }.grown_for(area);
    let soup = Board::new(rows, cols)?.randomized(RANDOM_DENSITY, fresh_seed(), control)?;
    board.with_cells(soup.tree(control)?.shifted(area.top, area.left), control)
}

/// A seed that differs each time.
pub fn fresh_seed() -> i64 {
    RandomState::new().hash_one(()) as i64
}
