//! A board together with what it started from and what its user has chosen for it.

use std::fmt::Display;

use crate::board::{Board, Fit, Notices};
use crate::control::Control;
use crate::error::Result;
use crate::format::Pattern;
use crate::geometry::Size;
use crate::rule::Rule;
use crate::topology::{Edges, Grid, Shape};

/// What scripts call a `Board`, live or not. A method that fails changes nothing.
#[derive(Clone, Default)]
pub struct Workspace {
    board: Board,
    /// What Reset restores; `None` while the board is at its start, so that edits are part of it.
    start: Option<Box<Board>>,
    choices: Choices,
    /// Differs after each load, which is when a window should look afresh.
    pub(super) pattern_id: u64,
}

/// The settings that `load` keeps unless the file states its own.
#[derive(Clone, Copy, Default)]
struct Choices {
    size: Option<Size>,
    /// The inner `None` is the plane.
    edges: Option<Option<Edges>>,
    rule: Option<Rule>,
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

    /// For changing cells.
    pub fn edit(&mut self) -> &mut Board {
        &mut self.board
    }

    /// For advancing: the start is remembered first.
    #[inline]
    pub fn depart(&mut self) -> &mut Board {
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
        let Choices { size, edges, rule } = self.choices;
        let mut overridden = |what: &str, chosen: &dyn Display, stated: &dyn Display| {
            notices.push(format!("the pattern's {what}, {stated}, overrides your {chosen}"));
        };
        if let Some((chosen, grid)) =
            size.zip(board.grid()).filter(|(chosen, grid)| *chosen != grid.size)
        {
            overridden("size", &chosen, &grid.size);
        }
        if let Some(chosen) = edges.filter(|&chosen| chosen != board.grid().map(|grid| grid.edges))
        {
            overridden(
                "topology",
                &chosen.map_or(Shape::Plane, Shape::Edges).topology(),
                &board.topology(),
            );
        }
        if let Some(chosen) = rule.filter(|&chosen| chosen != board.rule()) {
            overridden("rule", &chosen, &board.rule());
        }
        self.start_from(board);
        self.pattern_id += 1;
    }

    pub fn load(
        &mut self,
        pattern: Pattern,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        let Pattern { cells, shape, rule, generation, typed_extent, caption, notices: mut remarks } =
            pattern;
        let Choices { size: chosen_size, edges: chosen_edges, rule: chosen_rule } = self.choices;
        let default_size =
            typed_extent.map_or(Size::DEFAULT, |extent| Size::DEFAULT.grown_for(extent.rect()));

        let edges =
            shape.map(Shape::edges).or(chosen_edges).unwrap_or(typed_extent.map(|_| Edges::Flat));
        // The plane has no size, but remembers the last.
        let default_size = if edges.is_none() && typed_extent.is_none() {
            self.board.bounded_size()
        } else {
            default_size
        };
        let size = shape.and_then(Shape::size).or(chosen_size).unwrap_or(default_size);
        let fit = if typed_extent.is_some() || shape.is_some() {
            Fit::StayIfPossible
        } else {
            Fit::Centre
        };

        let mut template = Board::default().at_generation(generation).with_caption(caption);
        template.set_rule(rule.or(chosen_rule).unwrap_or_default());
        let board = template.placed(cells, (size, edges), fit, control, &mut remarks)?;

        notices.append(&mut remarks);
        self.load_board(board, notices);
        Ok(())
    }

    /// Loads a file, a built-in pattern or an apgcode.
    pub fn open(&mut self, source: &str, control: &Control, notices: &mut Notices) -> Result<()> {
        let mut pattern = Pattern::open(source, control)?;
        pattern.notices.iter_mut().for_each(|notice| *notice = format!("{source}: {notice}"));
        self.load(pattern, control, notices)
    }

    /// The bare pattern: on the plane, unless it states a grid.
    pub fn bare(pattern: Pattern, control: &Control, notices: &mut Notices) -> Result<Self> {
        let mut workspace = Self::default();
        workspace
            .load(Pattern { typed_extent: None, ..pattern }, control, notices)
            .map(|()| workspace)
    }

    /// An empty flat board whose size counts as chosen.
    pub fn sized(size: Size) -> Result<Self> {
        let board =
            Board::bounded(crate::engine::Dense::new(Grid::new(size, Edges::Flat)?), Rule::LIFE);
        Ok(Self { choices: Choices { size: Some(size), ..Choices::default() }, ..board.into() })
    }

    pub fn set_shape(
        &mut self,
        shape: Shape,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<()> {
        self.board = self.board.reshaped(shape, control, notices)?;
        self.choices.edges = Some(shape.edges());
        self.choices.size = shape.size().or(self.choices.size);
        Ok(())
    }

    pub fn resize(&mut self, size: Size, control: &Control, notices: &mut Notices) -> Result<()> {
        self.board = self.board.resized(size, control, notices)?;
        self.choices.size = Some(size);
        Ok(())
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.board.set_rule(rule);
        self.choices.rule = Some(rule);
    }

    /// Restores the starting cells and generation, under the present topology and rule.
    pub fn reset(&mut self, control: &Control, notices: &mut Notices) -> Result<()> {
        let Some(start) = &self.start else { return Ok(()) };
        let (size, grid) = (self.board.bounded_size(), self.board.grid());
        let mut board = match start.grid() == grid && start.bounded_size() == size {
            true => Board::clone(start),
            false => start.placed(
                start.tree(control)?,
                (size, grid.map(|grid| grid.edges)),
                Fit::StayIfPossible,
                control,
                notices,
            )?,
        };
        board.set_rule(self.board.rule());
        self.start_from(board);
        Ok(())
    }
}
