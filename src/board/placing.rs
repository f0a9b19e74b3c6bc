//! Putting cells on a grid, or on another grid. No live cell is ever dropped.

use super::{Board, Cells, Notices};
use crate::control::Control;
use crate::engine::{Dense, Plane, Quadtree};
use crate::error::{Result, bail};
use crate::geometry::{Rect, Size};
use crate::topology::{Edges, Grid, Shape};

/// What may be done to get cells onto a bounded board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// They are centred. If they are too many the board grows.
    Centre,
    /// They stay where they are if that is on the board; otherwise as `Centre`, with a notice.
    StayIfPossible,
}

impl Board {
    /// This board with other cells, which must lie on it.
    pub(crate) fn with_cells(&self, tree: Quadtree, control: &Control) -> Result<Self> {
        self.on(self.grid(), tree, control)
    }

    /// This board's rule, generation and caption, with other cells in another place. `None` for
    /// `edges` is the plane.
    pub(crate) fn placed(
        &self,
        mut tree: Quadtree,
        (size, edges): (Size, Option<Edges>),
        fit: Fit,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<Self> {
        let Some(edges) = edges else {
            let mut board = self.on(None, tree, control)?;
            board.remember_size(size);
            return Ok(board);
        };
        let bounds = tree.bounds().unwrap_or_default();
        let mut grown = size.grown_for(bounds);
        if edges == Edges::Sphere {
            grown = grown.grown_for(Rect::square(0, 0, grown.rows.max(grown.cols).into()));
        }
        let grid = Grid::new(grown, edges)?;
        if grown != size {
            notices.push(format!("the board has grown from {size} to {grown} to hold the pattern"));
        }
        if fit == Fit::Centre || !tree.lies_within(grown.rect()) {
            if fit == Fit::StayIfPossible {
                notices.push(format!(
                    "the pattern lay outside the {size} board, so it has been centred"
                ));
            }
            let (down, across) = bounds.centring_on(grown);
            tree = tree.shifted(down, across);
        }
        self.on(Some(grid), tree, control)
    }

    pub(crate) fn reshaped(
        &self,
        shape: Shape,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<Self> {
        let size = shape.size().unwrap_or(self.bounded_size());
        let tree = self.tree(control)?;
        match shape.edges() {
            Some(edges) if self.grid().is_some() => {
                self.on(Some(Grid::new(size, edges)?), tree, control)
            }
            edges => self.placed(tree, (size, edges), Fit::StayIfPossible, control, notices),
        }
    }

    /// Keeps the top left corner.
    pub(crate) fn resized(
        &self,
        size: Size,
        control: &Control,
        notices: &mut Notices,
    ) -> Result<Self> {
        let Some(Grid { edges, .. }) = self.grid() else {
            let mut board = self.clone();
            board.remember_size(Grid::new(size, Edges::Flat)?.size);
            notices.push(format!(
                "the plane has no size; {size} will apply to the next bounded topology"
            ));
            return Ok(board);
        };
        self.on(Some(Grid::new(size, edges)?), self.tree(control)?, control)
    }

    pub(crate) fn on(&self, grid: Option<Grid>, tree: Quadtree, control: &Control) -> Result<Self> {
        let cells = match grid {
            Some(grid) => {
                check_on_grid(&tree, grid)?;
                Cells::Bounded(Dense::from_tree(&tree, grid, control)?)
            }
            None => {
                tree.check_reach()?;
                Cells::Plane(Plane::new(tree), self.bounded_size())
            }
        };
        Ok(Self {
            cells,
            rule: self.rule,
            generation: self.generation,
            caption: self.caption.clone(),
        })
    }

    pub(super) fn check_on_board(&self, tree: &Quadtree) -> Result<()> {
        match self.grid() {
            Some(grid) => check_on_grid(tree, grid),
            None => tree.check_reach(),
        }
    }

    fn remember_size(&mut self, size: Size) {
        if let Cells::Plane(_, last_size) = &mut self.cells {
            *last_size = size;
        }
    }
}

fn check_on_grid(tree: &Quadtree, grid: Grid) -> Result<()> {
    if let Some(bounds) = tree.bounds().filter(|&bounds| !grid.size.rect().encloses(bounds)) {
        bail!(
            "live cells would lie outside the {} grid: they span rows {} to {} and columns {} to {}",
            grid.size,
            bounds.top,
            bounds.bottom() - 1,
            bounds.left,
            bounds.right() - 1
        );
    }
    Ok(())
}
