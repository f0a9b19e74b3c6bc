//! Boards as values that compose.

use std::str::FromStr;

use super::Board;
use crate::control::Control;
use crate::engine::{Builder, Logic, Quadtree};
use crate::error::{Error, Result, bail};
use crate::geometry::{Cell, Coord, NEIGHBORHOOD, Rect, Size};
use crate::topology::{Edges, Grid, Seam, Topology};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PasteMode {
    Or,
    Xor,
    /// Within the pattern's bounds, only cells that are alive in both stay.
    And,
    /// Within the pattern's bounds, the pattern replaces what was there.
    Copy,
}

impl FromStr for PasteMode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match &*text.to_lowercase() {
            "or" => Self::Or,
            "xor" => Self::Xor,
            "and" => Self::And,
            "copy" => Self::Copy,
            _ => bail!("there is no paste mode {text:?}, only or, xor, and, and copy"),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flip {
    /// Swaps left and right.
    Horizontal,
    Vertical,
}

impl FromStr for Flip {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match &*text.to_lowercase() {
            "horizontal" => Self::Horizontal,
            "vertical" => Self::Vertical,
            _ => bail!("a flip is \"horizontal\" or \"vertical\", not {text:?}"),
        })
    }
}

/// One of the two moves that every turn and flip is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Mirror,
    Transpose,
}

impl Board {
    /// With the top left of the pattern's bounds at `at`.
    pub(crate) fn pasted(
        &self,
        pattern: &Self,
        at: Cell,
        mode: PasteMode,
        control: &Control,
    ) -> Result<Self> {
        let pattern = pattern.tree(control)?.moved_to(at.0.into(), at.1.into());
        let Some(bounds) = pattern.bounds() else { return Ok(self.clone()) };
        let (own, pattern) = (self.tree(control)?, self.wrapped(pattern, control)?);
        let area = || self.wrapped(Quadtree::filled(bounds, control)?, control);
        let tree = match mode {
            PasteMode::Or => own.combined(&pattern, Logic::Or, control)?,
            PasteMode::Xor => own.combined(&pattern, Logic::Xor, control)?,
            PasteMode::And => own.combined(
                &area()?.combined(&pattern, Logic::Minus, control)?,
                Logic::Minus,
                control,
            )?,
            PasteMode::Copy => own.combined(&area()?, Logic::Minus, control)?.combined(
                &pattern,
                Logic::Or,
                control,
            )?,
        };
        self.with_cells(tree, control)
    }

    pub(crate) fn shifted(&self, rows: i64, cols: i64, control: &Control) -> Result<Self> {
        let tree = self.tree(control)?.shifted(rows.into(), cols.into());
        self.with_cells(self.wrapped(tree, control)?, control)
    }

    pub(crate) fn cropped(&self, area: Rect, control: &Control) -> Result<Self> {
        self.with_cells(self.tree(control)?.cropped(area, control)?, control)
    }

    pub(crate) fn combined(&self, other: &Self, logic: Logic, control: &Control) -> Result<Self> {
        self.with_cells(
            self.tree(control)?.combined(&other.tree(control)?, logic, control)?,
            control,
        )
    }

    pub(crate) fn rotated(&self, quarter_turns_clockwise: i64, control: &Control) -> Result<Self> {
        let quarter = [Turn::Transpose, Turn::Mirror];
        self.turned(&quarter.repeat(quarter_turns_clockwise.rem_euclid(4) as usize), control)
    }

    pub(crate) fn flipped(&self, flip: Flip, control: &Control) -> Result<Self> {
        match flip {
            Flip::Horizontal => self.turned(&[Turn::Mirror], control),
            Flip::Vertical => {
                self.turned(&[Turn::Transpose, Turn::Mirror, Turn::Transpose], control)
            }
        }
    }

    pub(crate) fn same_cells(&self, other: &Self, control: &Control) -> Result<bool> {
        match (self.dense(), other.dense()) {
            (Some(a), Some(b)) if a.grid() == b.grid() => Ok(a == b),
            _ => self.tree(control)?.same_cells(&other.tree(control)?, control),
        }
    }

    pub(crate) fn same_shape(&self, other: &Self, control: &Control) -> Result<bool> {
        self.tree(control)?.moved_to(0, 0).same_cells(&other.tree(control)?.moved_to(0, 0), control)
    }

    /// Where the pattern stands with no live cell next to it: the top left of its bounds at each place.
    pub(crate) fn find(&self, pattern: &Self, control: &Control) -> Result<Vec<Cell>> {
        let pattern = pattern.tree(control)?.moved_to(0, 0);
        pattern.check_reach()?;
        let live = pattern.cells(control)?;
        let Some(&first) = live.first() else { bail!("an empty pattern cannot be searched for") };
        let around =
            |&(row, col): &Cell| NEIGHBORHOOD.map(|(down, across)| (row + down, col + across));
        let mut dead: Vec<Cell> =
            live.iter().flat_map(around).filter(|&cell| !pattern.get(cell)).collect();
        dead.sort_unstable();
        dead.dedup();

        // Images in a mirror are not part of a pattern, but cells across a seam are.
        let wraps = self.grid().filter(|grid| grid.edges.wrap());
        let tree = self.tree(control)?;
        let locate = |cell| wraps.and_then(|grid| grid.locate(cell)).unwrap_or(cell);
        tree.afford_list(1, control)?;
        let mut places = Vec::new();
        tree.for_each_cell(control, |(row, col)| {
            let place = (row, col.saturating_sub(first.1));
            let alive = |&(row, col): &Cell| {
                tree.get(locate((place.0.saturating_add(row), place.1.saturating_add(col))))
            };
            if live.iter().all(alive) && !dead.iter().any(alive) {
                places.push(locate(place));
            }
            control.check()
        })?;
        places.sort_unstable();
        Ok(places)
    }

    /// A bounded board turns whole. On the plane the top left of the bounds stays.
    fn turned(&self, turns: &[Turn], control: &Control) -> Result<Self> {
        let (mut tree, mut grid) = (self.tree(control)?, self.grid());
        for &turn in turns {
            tree = match turn {
                Turn::Mirror => tree
                    .mirrored(control)?
                    .shifted(0, grid.map_or(0, |grid| grid.size.cols - 1).into()),
                Turn::Transpose => tree.transposed(control)?,
            };
            grid = grid.map(|grid| turned_grid(grid, turn));
        }
        if grid.is_none() {
            let bounds = self.extent();
            tree = tree.moved_to(bounds.top, bounds.left);
        }
        self.on(grid, tree, control)
    }

    /// On a torus, brings cells that are past an edge back onto the board.
    fn wrapped(&self, tree: Quadtree, control: &Control) -> Result<Quadtree> {
        let torus = self.grid().filter(|_| self.topology() == Topology::Torus);
        let Some(grid) = torus.filter(|grid| !tree.lies_within(grid.size.rect())) else {
            return Ok(tree);
        };
        let (Size { rows, cols }, bounds) = (grid.size, tree.bounds().unwrap_or_default());
        if bounds.rows > Coord::from(rows) || bounds.cols > Coord::from(cols) {
            bail!(
                "a pattern of {}×{} would overlap itself on the {grid}",
                bounds.rows,
                bounds.cols
            );
        }
        tree.check_reach()?;
        let mut builder = Builder::new(control);
        tree.for_each_cell(control, |cell| builder.add_run(grid.locate(cell).unwrap_or(cell), 1))?;
        builder.finish()
    }
}

fn turned_grid(Grid { size, edges }: Grid, turn: Turn) -> Grid {
    let other = |seam| if seam == Seam::TopBottom { Seam::LeftRight } else { Seam::TopBottom };
    let edges = match (turn, edges) {
        (Turn::Mirror, Edges::ShiftedTorus(seam, shift)) => {
            Edges::ShiftedTorus(seam, shift.saturating_neg())
        }
        (Turn::Transpose, Edges::ShiftedTorus(seam, shift)) => {
            Edges::ShiftedTorus(other(seam), shift)
        }
        (Turn::Transpose, Edges::Klein(seam, shift)) => Edges::Klein(other(seam), shift),
        _ => edges,
    };
    let size =
        if turn == Turn::Transpose { Size { rows: size.cols, cols: size.rows } } else { size };
    Grid { size, edges }
}
