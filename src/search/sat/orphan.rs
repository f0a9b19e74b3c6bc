//! Proving that a pattern is a Garden of Eden.

use super::area::{Area, cells};
use super::clauses::clauses;
use super::formula::{Bit, Formula};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::board::Board;
use crate::engine::Quadtree;
use crate::search::tables::tables;
use crate::topology::Space;

/// Whether no cells at all become those within the bounds, alive and dead, whatever they make outside.
pub fn is_orphan(board: &Board, control: &Control) -> Result<bool> {
    let board = &board.unmarked_for("is_orphan", control)?;
    let tables = tables(&board.rule())?;
    let Some(bounds) = board.bounds() else { return Ok(false) };
    let parity = (board.generation() + 1) % tables.len() as u64;
    let clauses = clauses(&tables[parity as usize]);

    let mut formula = Formula::new(control);
    let parent = Area::new(bounds.padded(1), &mut formula, &clauses)?;
    for cell in cells(bounds) {
        let next = Bit::Known(board.state(cell) == 1);
        formula.require_transition(&clauses, cell, |at| parent.bit(at), next)?;
    }
    if !formula.solve()? {
        return Ok(true);
    }

    let plane = Board::empty(Space::Plane, &board.rule()).at_generation(parity);
    let parent = plane.with_cells(Quadtree::from_cells(&parent.live_cells(&formula)), control)?;
    if !parent.advanced(1, control)?.cropped(bounds, control)?.same_cells(board, control)? {
        return Err(Error::bug("the search found a parent that fails when it is stepped"));
    }
    Ok(false)
}
