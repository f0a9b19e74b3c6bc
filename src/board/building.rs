//! Boards as values that compose.

use std::str::FromStr;

use super::{Board, Cells};
use crate::control::Control;
use crate::engine::{Logic, Quadtree};
use crate::error::{Error, Result, bail};
use crate::geometry::{Cell, Coord, Rect};
use crate::topology::{Grid, Topology};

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

impl Board {
    /// Puts the top left of the pattern's bounds at `at`. It costs what the pattern costs, however large
    /// the board. After an error nothing has changed.
    pub(crate) fn paste(
        &mut self,
        pattern: &Self,
        at: Cell,
        mode: PasteMode,
        control: &Control,
    ) -> Result<()> {
        let pattern = pattern.tree(control)?.moved_to(at.0.into(), at.1.into());
        let Some(bounds) = pattern.bounds() else { return Ok(()) };
        let mut changes = Quadtree::default();
        for (area, (down, across)) in self.wrapped(bounds)? {
            let new = pattern.shifted(down, across).cropped(area, control)?;
            self.check_on_board(&new)?;
            let old = || self.tree_within(area, control);
            let toggled = match mode {
                PasteMode::Or => new.combined(&old()?, Logic::Minus, control)?,
                PasteMode::Xor => new,
                PasteMode::And => old()?.combined(&new, Logic::Minus, control)?,
                PasteMode::Copy => old()?.combined(&new, Logic::Xor, control)?,
            };
            changes = changes.combined(&toggled, Logic::Or, control)?;
        }
        match &mut self.cells {
            Cells::Bounded(dense) => dense.toggle_all(&changes, control),
            Cells::Plane(plane, _) => plane.toggle_all(&changes, control),
        }
    }

    pub(crate) fn shifted(&self, rows: i64, cols: i64, control: &Control) -> Result<Self> {
        let tree = self.tree(control)?.shifted(rows.into(), cols.into());
        let mut whole = Quadtree::default();
        for (area, (down, across)) in self.wrapped(tree.bounds().unwrap_or_default())? {
            let piece = tree.shifted(down, across).cropped(area, control)?;
            whole = whole.combined(&piece, Logic::Or, control)?;
        }
        self.with_cells(whole, control)
    }

    pub(crate) fn cropped(&self, area: Rect, control: &Control) -> Result<Self> {
        self.with_cells(self.tree_within(area, control)?, control)
    }

    pub(crate) fn combined(&self, other: &Self, logic: Logic, control: &Control) -> Result<Self> {
        self.with_cells(
            self.tree(control)?.combined(&other.tree(control)?, logic, control)?,
            control,
        )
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

    /// The pieces into which a torus cuts a rectangle: where each lands, and how far it was moved to get
    /// there. On any other board the rectangle stays as it is.
    fn wrapped(&self, area: Rect) -> Result<Vec<(Rect, (Coord, Coord))>> {
        let Some(grid) = self.grid().filter(|_| self.topology() == Topology::Torus) else {
            return Ok(vec![(area, (0, 0))]);
        };
        let whole = grid.size.rect();
        if area.rows > whole.rows || area.cols > whole.cols {
            bail!("a pattern of {}×{} would overlap itself on the {grid}", area.rows, area.cols);
        } else if !Rect::PLANE.encloses(area) {
            bail!("the pattern would reach past the limit of ±2^62 for rows and columns");
        }
        Ok(pieces_on_torus(area, grid))
    }
}

fn pieces_on_torus(area: Rect, grid: Grid) -> Vec<(Rect, (Coord, Coord))> {
    let (mut pieces, mut pending) = (Vec::new(), vec![area]);
    while let Some(area) = pending.pop() {
        let Some((row, col)) = grid.locate((area.top as i64, area.left as i64)) else { continue };
        let (down, across) = (Coord::from(row) - area.top, Coord::from(col) - area.left);
        let piece = area.shifted(down, across).intersection(grid.size.rect());
        if !piece.is_empty() {
            pieces.push((piece, (down, across)));
            let (middle_row, middle_col) = (area.top + piece.rows, area.left + piece.cols);
            pending.push(Rect::spanning(area.top..middle_row, middle_col..area.right()));
            pending.push(Rect::spanning(middle_row..area.bottom(), area.left..area.right()));
        }
    }
    pieces
}
