//! All that must be known besides a list of cells to tell what it becomes.

use super::list::{LiveCell, moved};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Coord, Rect};
use crate::board::Board;
use crate::engine::{Layers, LayersBuilder};
use crate::rule::{Lattice, Rule};
use crate::topology::Space;

#[derive(Clone, PartialEq, Eq)]
pub struct World {
    pub rule: Rule,
    pub space: Space,
    /// Of the present generation, if the rule tells odd ones from even ones; otherwise 0.
    pub parity: u64,
}

/// In reading order.
pub fn cells_of(board: &Board, control: &Control) -> Result<Vec<LiveCell>> {
    let layers = board.layers(control)?;
    layers.live.afford_list(size_of::<LiveCell>(), control)?;
    let mut cells = Vec::with_capacity(layers.population() as usize);
    layers.for_each_run(control, |(row, first), len, state| {
        cells.extend((first..first + len as i64).map(|col| LiveCell { at: (row, col), state }));
        Ok(())
    })?;
    Ok(cells)
}

pub fn layers_of(cells: &[LiveCell], control: &Control) -> Result<Layers> {
    let mut builder = LayersBuilder::new(control);
    for cell in cells {
        builder.add_run(cell.at, 1, cell.state)?;
    }
    builder.finish()
}

impl World {
    pub fn of(board: &Board) -> Self {
        Self { rule: board.rule(), space: board.space(), parity: 0 }.after(board.generation())
    }

    /// At generation 0.
    pub fn plane(rule: &Rule) -> Self {
        Self { rule: rule.clone(), space: Space::Plane, parity: 0 }
    }

    pub fn on_plane(&self) -> Self {
        Self { space: Space::Plane, ..self.clone() }
    }

    pub fn after(&self, generations: u64) -> Self {
        Self {
            parity: if self.rule.strobes() { (self.parity + generations) % 2 } else { 0 },
            ..self.clone()
        }
    }

    pub fn board(&self, cells: &[LiveCell], control: &Control) -> Result<Board> {
        let layers = layers_of(cells, control)?;
        Board::empty(self.space, &self.rule).at_generation(self.parity).with_cells(layers, control)
    }

    /// The cell that is seen at that place, which may be beyond a seam. Beyond a wall there is none.
    pub fn on_board(&self, cell: LiveCell) -> Option<LiveCell> {
        let at = self.space.locate(cell.at).filter(|&at| at == cell.at || self.space.wraps())?;
        Some(LiveCell { at, ..cell })
    }

    /// Cells further apart than this have no neighbour in common.
    pub fn contact(&self) -> i64 {
        2 * self.rule.range()
    }

    /// Whether cells go on as before when they are moved by that much, that many generations later.
    pub fn is_same_after(&self, generations: u64, shift: Cell) -> bool {
        (generations.is_multiple_of(2) || !self.rule.strobes()) && self.origin_near(shift) == shift
    }

    /// A place near a cell that is just like (0, 0), so that a shape can be moved there from it.
    pub fn origin_near(&self, (row, col): Cell) -> Cell {
        let odd = |sum: i64| if self.rule.lattice() == Lattice::Triangular { sum & 1 } else { 0 };
        match self.space.lengths() {
            (None, None) => (row, col - odd(row ^ col)),
            (Some(_), None) => (0, col - odd(col)),
            (None, Some(_)) => (row - odd(row), 0),
            (Some(_), Some(_)) => (0, 0),
        }
    }

    /// The shift that makes `to` out of `from`, if after that many generations that is a true repeat.
    /// Both are in reading order.
    pub fn repeat(&self, from: &[LiveCell], to: &[LiveCell], generations: u64) -> Option<Cell> {
        let (first, last) = (from.first()?.at, to.first()?.at);
        let shift = (last.0 - first.0, last.1 - first.1);
        (self.is_same_after(generations, shift) && moved(from, shift).eq(to.iter().copied()))
            .then_some(shift)
    }

    /// After how many rows, and after how many columns, the board leads back to the same cell.
    pub fn circumferences(&self) -> (Option<i64>, Option<i64>) {
        if self.space.wraps() { self.space.lengths() } else { (None, None) }
    }

    /// A rectangle round the cells. On a tube it goes all the way round, so that the seam can be forgotten.
    pub fn bounds(&self, cells: &[LiveCell]) -> Rect {
        let Some(bounds) = Rect::around_each(cells.iter().map(|cell| cell.at)) else {
            return Rect::default();
        };
        let (rows, cols) = self.circumferences();
        Rect::spanning(
            rows.map_or(bounds.top..bounds.bottom(), |rows| 0..Coord::from(rows)),
            cols.map_or(bounds.left..bounds.right(), |cols| 0..Coord::from(cols)),
        )
    }
}
