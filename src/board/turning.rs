//! Turning and flipping a board.

use std::str::FromStr;

use super::Board;
use crate::control::Control;
use crate::error::{Error, Result, bail};
use crate::geometry::Size;
use crate::topology::{Edges, Grid, Seam};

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
