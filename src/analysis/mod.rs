//! What becomes of a pattern, and what it is made of in the end.
//!
//! Everything here is exact: a repeat is confirmed on the cells, and what cannot be shown is
//! reported as unsettled.

mod apgcode;
mod bounded;
mod clusters;
mod cycle;
mod object;
mod orbit;
mod outcome;
mod plane;
mod soups;
mod split;
#[cfg(test)]
mod tests;
mod union_find;

pub use object::Object;
pub use outcome::{Kind, Outcome};
pub use soups::{Soup, Soups};

use self::orbit::Orbit;
use crate::board::Board;
use crate::control::Control;
use crate::error::{Result, bail};

/// How many generations an analysis looks ahead, unless it is told otherwise.
pub const DEFAULT_LIMIT: u64 = 100_000;

/// Follows a copy of the board for at most `limit` generations.
pub fn analyze(board: &Board, limit: u64, control: &Control) -> Result<Outcome> {
    let limit = limit.min(board.generations_left());
    match board.grid() {
        Some(grid) => bounded::analyze(board, grid, limit, control),
        None => plane::analyze(board, limit, control),
    }
}

/// The apgcode of the whole pattern, as it behaves on the plane.
pub fn apgcode(board: &Board, control: &Control) -> Result<String> {
    /// A code spells out the gaps in a pattern too.
    const WIDEST: i128 = 1 << 20;
    if board.bounds().is_some_and(|bounds| bounds.rows.max(bounds.cols) > WIDEST) {
        bail!(
            "a pattern that spans more than {WIDEST} rows or columns is too large for an apgcode"
        );
    }
    let cells = board.live_cells(control)?;
    let cells = match board.grid() {
        Some(grid) => bounded::unwrapped(&cells, grid, control)?,
        None => cells,
    };
    let outcome = analyze(&orbit::on_plane(&cells, board.rule()), DEFAULT_LIMIT, control)?;
    match outcome.kind {
        _ if cells.is_empty() => return Ok("xs0_0".to_owned()),
        Kind::Still | Kind::Periodic | Kind::Spaceship if outcome.settled_at == 0 => {
            if let Some(orbit) = Orbit::find(&cells, board.rule(), outcome.period, control)? {
                return orbit.apgcode(control);
            }
        }
        _ => {}
    }
    bail!(
        "only a still life, an oscillator or a spaceship has an apgcode. This pattern, on the plane: {outcome}"
    )
}
