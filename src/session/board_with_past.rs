//! A board together with what it started from and what its user has chosen for it.

use std::path::PathBuf;
use std::sync::Arc;

use super::document::Document;
use super::past::{Past, Stage, Start, has_same_grid};
use super::timeline::{SmallEdit, Timeline};
use crate::base::control::Control;
use crate::base::english;
use crate::base::error::{Result, bail};
use crate::base::geometry::{Cell, Size};
use crate::board::{Board, Caption, Notices, Origin, PasteMode};
use crate::format::{Choices, Pattern, Reading};
use crate::report::Changed;
use crate::rule::{Rule, RuleSearch};
use crate::topology::Shape;

/// What scripts call a `Board`, live or not. A method that fails changes nothing.
#[derive(Clone, Default)]
pub struct BoardWithPast {
    board: Board,
    choices: Choices,
    /// The last rule from a file that `set_rule` has replaced, so that its name still leads back to it.
    former_rule: Option<Rule>,
    past: Past,
}

/// A rule, and the grid that may follow it, as in `B3/S23:T20,20`.
#[derive(Clone, Debug)]
pub struct RuleAndGrid(Rule, Option<Shape>);

impl RuleAndGrid {
    pub fn of(board: &Board) -> Self {
        Self(board.rule(), None)
    }

    /// The text may name one of the rules `at_hand`, wherever its file is.
    pub fn find(text: &str, at_hand: &[Rule], control: &Control) -> Result<Self> {
        // What follows a colon in a path is no grid.
        let with_grid =
            text.rfind(':').and_then(|at| Some((&text[..at], Some(text[at..].parse().ok()?))));
        let (rule, shape) = with_grid.unwrap_or((text, None));
        Ok(Self(
            Rule::find(rule, &RuleSearch { at_hand, ..RuleSearch::default() }, control)?,
            shape,
        ))
    }
}

impl From<Board> for BoardWithPast {
    fn from(board: Board) -> Self {
        Self { board, choices: Choices::default(), former_rule: None, past: Past::default() }
    }
}

impl BoardWithPast {
    pub fn present(&self) -> &Board {
        &self.board
    }

    /// The rules that can be named here even if their files are in no folder that is searched.
    pub fn rules_at_hand(&self) -> Vec<Rule> {
        let others = self.choices.rule.iter().chain(&self.former_rule).cloned();
        [self.board.rule()].into_iter().chain(others).collect()
    }

    pub fn past(&self) -> &Past {
        &self.past
    }

    pub(super) fn choices(&self) -> Choices {
        self.choices.clone()
    }

    /// For any change of the cells but an advance. `edit` returns whether it has changed any, and so does
    /// this. If it fails, it must have changed nothing.
    #[inline]
    pub fn edit(&mut self, edit: impl FnOnce(&mut Board) -> Result<bool>) -> Result<bool> {
        self.past.document.prepare_edit(|| self.board.cells_in_use() > 0);
        let has_changed = edit(&mut self.board)?;
        if has_changed {
            self.note_cells_edited();
        }
        Ok(has_changed)
    }

    /// The edit of one cell, which costs little however often it comes between steps.
    #[inline]
    pub fn set_state(&mut self, cell: Cell, state: i64, control: &Control) -> Result<()> {
        self.past.document.prepare_edit(|| self.board.cells_in_use() > 0);
        if self.board.change_state(cell, state, control)? {
            self.note_small_edit(|| SmallEdit::Cell { cell, state: state as u8 });
        }
        Ok(())
    }

    /// A small pattern costs little too, however large the board is.
    pub fn paste(
        &mut self,
        pattern: &Board,
        at: Cell,
        mode: PasteMode,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        /// Hundreds of pastes may be remembered, and none of them gives way when memory runs out.
        const MOST_CELLS: u128 = 500;
        self.past.document.prepare_edit(|| self.board.cells_in_use() > 0);
        match self.board.paste(pattern, at, mode, control, notices)? {
            false => {}
            true if pattern.cells_in_use() > MOST_CELLS => self.note_cells_edited(),
            true => self.note_small_edit(|| SmallEdit::Paste {
                pattern: Box::new(pattern.clone()),
                at,
                mode,
            }),
        }
        Ok(())
    }

    #[inline]
    fn note_small_edit(&mut self, edit: impl FnOnce() -> SmallEdit) {
        let timeline = self.past.timeline.take().filter(|_| self.past.start.is_some());
        self.note_cells_edited();
        let generation = self.board.generation();
        self.past.timeline =
            timeline.and_then(|old| old.after_edit(generation, edit())).map(Box::new);
    }

    /// An edit by hand, which is worth asking about before it is lost.
    pub(super) fn draw(&mut self, edit: impl FnOnce(&mut Board) -> Result<bool>) -> Result<()> {
        if self.edit(edit)? {
            self.past.document.note_drawn();
        }
        Ok(())
    }

    fn note_cells_edited(&mut self) {
        self.note_edit(|changed| changed.cells = true);
        self.past.document.note_cells_edited();
    }

    fn note_edit(&mut self, mark: impl FnOnce(&mut Changed)) {
        if let Some(start) = &mut self.past.start {
            mark(&mut start.changed);
        }
        self.past.document.note_edit();
        self.past.timeline = None;
    }

    /// The board, for advancing it. Where it stands is remembered first, so that it can come back.
    #[inline]
    pub fn leave_start(&mut self) -> &mut Board {
        self.timeline();
        &mut self.board
    }

    /// As `leave_start`, and it keeps a checkpoint now and then, which makes stepping back quick.
    #[inline]
    pub(super) fn play_on(&mut self, control: &Control) -> (&mut Board, &Past) {
        let (timeline, board) = self.timeline();
        timeline.pass(board, control);
        (&mut self.board, &self.past)
    }

    #[inline]
    fn timeline(&mut self) -> (&mut Timeline, &Board) {
        let (board, Past { document, start, timeline, .. }) = (&self.board, &mut self.past);
        let is_at_start = start.is_none();
        let start = start.get_or_insert_with(|| Start {
            board: Arc::new(board.clone()),
            document: document.clone(),
            changed: Changed::default(),
        });
        let timeline = timeline.get_or_insert_with(|| match is_at_start {
            true => Box::new(Timeline::from_start(Arc::clone(&start.board))),
            false => Box::new(Timeline::from_edit(board)),
        });
        (timeline, board)
    }

    pub fn step_back(&mut self, generations: u64, control: &Control) -> Result<()> {
        let (first, present) =
            (*self.past.generations(&self.board).start(), self.board.generation());
        if generations > present - first {
            let is_start = self
                .past
                .timeline
                .as_ref()
                .map_or(self.past.start.is_none(), |timeline| timeline.begins_at_start());
            bail!(
                "cannot go back {} from generation {present}: the board {} at generation {first}",
                english::counted(generations, "generation"),
                if is_start { "started" } else { "was last edited" }
            );
        }
        self.go_to(present - generations, control)
    }

    /// Goes forward or back, but no further back than the start or the last edit.
    pub(super) fn go_to(&mut self, generation: u64, control: &Control) -> Result<()> {
        let generation = generation.max(*self.past.generations(&self.board).start());
        if generation == self.board.generation() {
            return Ok(());
        }
        let board = self.past.board_at(generation, &self.board, control)?;
        let (timeline, present) = self.timeline();
        timeline.furthest = timeline.furthest.max(present.generation());
        if timeline.begins_at_start() && generation == timeline.first {
            self.past.start = None;
        }
        self.board = board.with_caption(self.board.caption());
        Ok(())
    }

    /// Forgets everything but the count of loads, which must never repeat.
    pub fn restart(&mut self) {
        let pattern_id = self.past.pattern_id + 1;
        *self = Self::default();
        self.past.pattern_id = pattern_id;
    }

    /// Makes `board` the new start. It is a new pattern, which belongs to no file.
    pub fn start_from(&mut self, board: Board) {
        self.board = board;
        self.past = Past { pattern_id: self.past.pattern_id, ..Past::default() };
    }

    /// Takes the board as it is, and says where that overrides what the user has chosen. `name` is that
    /// of the file or the pattern.
    pub fn load_board(&mut self, board: Board, name: Option<PathBuf>, notices: &mut Notices) {
        self.choices.note_overrides(&board, notices);
        self.start_from(board);
        self.past.pattern_id += 1;
        if let Some(name) = name {
            self.name_after(name);
        }
    }

    /// Takes up a drawing that an earlier run left unsaved.
    pub(super) fn recover(&mut self, board: Board, name: Option<PathBuf>) {
        let board = board.with_origin(name.as_deref().and_then(Origin::unread));
        // The drawing has its own size, topology and rule, as its user expects.
        self.load_board(board, None, &mut Notices::new());
        self.past.document = Document::recovered(name);
    }

    fn name_after(&mut self, source: PathBuf) {
        self.past.document = Document::opened(source, self.board.generation());
    }

    pub fn load(
        &mut self,
        pattern: Pattern,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        let board =
            pattern.placed(self.choices.clone(), self.board.bounded_size(), control, notices)?;
        self.load_board(board, None, notices);
        Ok(())
    }

    /// Loads a file, a built-in pattern or an apgcode.
    pub fn open(&mut self, source: &str, control: &Control, notices: &mut Notices) -> Result<()> {
        let reading = Reading { at_hand: self.rules_at_hand(), ..Reading::default() };
        self.load(reading.open(source, control)?, control, notices)?;
        self.name_after(source.into());
        Ok(())
    }

    /// An empty flat board whose size counts as chosen.
    pub fn sized(size: Size) -> Result<Self> {
        let board = Board::new(size.rows, size.cols)?;
        Ok(Self { choices: Choices { size: Some(size), ..Choices::default() }, ..board.into() })
    }

    pub fn set_shape(
        &mut self,
        shape: Shape,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        self.take_shape(shape, self.board.reshaped(shape, control, notices)?);
        Ok(())
    }

    /// `board` is this one in the shape that the user has chosen.
    pub(super) fn take_shape(&mut self, shape: Shape, board: Board) {
        self.move_to(board);
        self.choices.shape = Some(shape);
        self.choices.size = shape.size().or(self.choices.size);
    }

    pub fn resize(&mut self, size: Size, control: &Control, notices: &mut Notices) -> Result<()> {
        self.move_to(self.board.resized(size, control, notices)?);
        self.choices.size = Some(size);
        Ok(())
    }

    /// Choosing the grid that the board has already is no edit.
    fn move_to(&mut self, board: Board) {
        if !has_same_grid(&board, &self.board) {
            let is_resized = board.topology() == self.board.topology()
                && board.finite_size() != self.board.finite_size();
            self.board = board;
            self.note_edit(|changed| match is_resized {
                true => changed.size = true,
                false => changed.topology = true,
            });
        }
    }

    pub fn set_rule(
        &mut self,
        rule: &Rule,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        let old = self.board.rule();
        if *rule != old {
            self.board.change_rule(rule, control, notices)?;
            if old.file().is_some() {
                self.former_rule = Some(old);
            }
            self.note_edit(|changed| changed.rule = true);
            notices.extend(rule.notice());
        }
        self.choices.rule = Some(rule.clone());
        Ok(())
    }

    pub fn set_rule_and_grid(
        &mut self,
        RuleAndGrid(rule, shape): RuleAndGrid,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        let mut changed = self.clone();
        changed.set_rule(&rule, control, notices)?;
        if let Some(shape) = shape {
            changed.set_shape(shape, control, notices)?;
        }
        *self = changed;
        Ok(())
    }

    /// The words belong to the start too, so that Reset keeps them.
    pub fn set_caption(&mut self, caption: Caption) {
        if let Some(Start { board, .. }) = &mut self.past.start {
            *board = Arc::new(Board::clone(board).with_caption(caption.clone()));
        }
        self.board = std::mem::take(&mut self.board).with_caption(caption);
    }

    /// As `set_caption`, for words that were typed by hand. Like a drawing, they must not be lost unasked.
    pub(super) fn rewrite_caption(&mut self, caption: Caption) {
        if caption != self.board.caption() {
            self.set_caption(caption);
            let Past { document, start, .. } = &mut self.past;
            document.note_words_typed(start.as_mut().map(|start| &mut start.document));
        }
    }

    /// Restores the starting cells and generation, under the present topology and rule.
    pub fn reset(&mut self, control: &Control, notices: &mut Notices) -> Result<()> {
        let Some(start) = &self.past.start else { return Ok(()) };
        let board = self.past.board_at_stage(Stage::Start, &self.board, control, notices)?;
        let mut document = start.document.clone();
        if start.board.rule() != board.rule() || !has_same_grid(&start.board, &self.board) {
            document.note_edit();
        }
        // If nothing has been edited since the start, the generations that were played still lie ahead.
        self.past.timeline.take_if(|_| document.version() != self.past.document.version());
        if let Some(timeline) = &mut self.past.timeline {
            timeline.furthest = timeline.furthest.max(self.board.generation());
        }
        (self.board, self.past.start, self.past.document) = (board, None, document);
        Ok(())
    }
}
