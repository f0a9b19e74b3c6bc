//! A board together with what it started from and what its user has chosen for it.

use crate::board::{Board, Fit, Notices};
use crate::control::Control;
use crate::error::Result;
use crate::format::{Choices, Pattern};
use crate::geometry::Size;
use crate::rule::Rule;
use crate::topology::Shape;

/// What scripts call a `Board`, live or not. A method that fails changes nothing.
#[derive(Clone, Default)]
pub struct Workspace {
    board: Board,
    /// What Reset restores; `None` while the board is at its start, so that edits are part of it.
    start: Option<Box<Board>>,
    choices: Choices,
    pattern_id: u64,
}

impl From<Board> for Workspace {
    fn from(board: Board) -> Self {
        Self { board, ..Self::default() }
    }
}

impl Workspace {
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Differs after each load, which is when a window should fit its view again.
    pub fn pattern_id(&self) -> u64 {
        self.pattern_id
    }

    /// For changing cells.
    pub fn edit(&mut self) -> &mut Board {
        &mut self.board
    }

    /// The board, for advancing it. The start is remembered first, so that Reset can restore it.
    #[inline]
    pub fn leave_start(&mut self) -> &mut Board {
        self.start.get_or_insert_with(|| Box::new(self.board.clone()));
        &mut self.board
    }

    /// Forgets everything but the count of loads, which must never repeat.
    pub fn restart(&mut self) {
        *self = Self { pattern_id: self.pattern_id + 1, ..Self::default() };
    }

    /// Makes `board` the new start.
    pub fn start_from(&mut self, board: Board) {
        (self.board, self.start) = (board, None);
    }

    /// Takes the board as it is, and says where that overrides what the user has chosen.
    pub fn load_board(&mut self, board: Board, notices: &mut Notices) {
        self.choices.note_overrides(&board, notices);
        self.start_from(board);
        self.pattern_id += 1;
    }

    pub fn load(
        &mut self,
        pattern: Pattern,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        let board = pattern.placed(self.choices, self.board.bounded_size(), control, notices)?;
        self.load_board(board, notices);
        Ok(())
    }

    /// Loads a file, a built-in pattern or an apgcode.
    pub fn open(&mut self, source: &str, control: &Control, notices: &mut Notices) -> Result<()> {
        let mut pattern = Pattern::open(source, control)?;
        pattern.notices.iter_mut().for_each(|notice| *notice = format!("{source}: {notice}"));
        self.load(pattern, control, notices)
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
        self.board = self.board.reshaped(shape, control, notices)?;
        self.choices.shape = Some(shape);
        self.choices.size = shape.size().or(self.choices.size);
        Ok(())
    }

    pub fn resize(&mut self, size: Size, control: &Control, notices: &mut Notices) -> Result<()> {
        self.board = self.board.resized(size, control, notices)?;
        self.choices.size = Some(size);
        Ok(())
    }

    pub fn set_rule(&mut self, rule: Rule, control: &Control, notices: &mut Notices) -> Result<()> {
        let is_new = rule != self.board.rule();
        self.board.change_rule(rule, control, notices)?;
        notices.extend(rule.b0_notice().filter(|_| is_new));
        self.choices.rule = Some(rule);
        Ok(())
    }

    /// Restores the starting cells and generation, under the present topology and rule.
    pub fn reset(&mut self, control: &Control, notices: &mut Notices) -> Result<()> {
        let Some(start) = &self.start else { return Ok(()) };
        let (size, space) = (self.board.bounded_size(), self.board.space());
        let mut board = Board::clone(start);
        board.change_rule(self.board.rule(), control, notices)?;
        if board.space() != space || board.bounded_size() != size {
            let cells = board.layers(control)?;
            board =
                board.placed(cells, (size, space.into()), Fit::StayIfPossible, control, notices)?;
        }
        self.start_from(board);
        Ok(())
    }
}
