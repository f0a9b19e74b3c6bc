//! What becomes of a pattern, and what it is made of in the end.
//!
//! Everything here is exact: a repeat is confirmed on the cells, and what cannot be shown is
//! reported as unsettled.

mod apgcode;
mod clusters;
mod cycle;
mod examiner;
mod identify;
mod object;
mod orbit;
mod outcome;
mod plane;
mod soups;
mod split;
#[cfg(test)]
mod tests;
mod union_find;
mod world;

pub use examiner::{Examiner, Remains, Species};
pub use object::Object;
pub use outcome::{Kind, Outcome};
pub use soups::{Soup, Soups};

use self::orbit::Orbit;
use self::world::{World, cells_of};
use crate::board::Board;
use crate::control::Control;
use crate::error::{Result, bail};

/// How many generations an analysis looks ahead, unless it is told otherwise.
pub const DEFAULT_LIMIT: u64 = 100_000;

/// Follows a copy of the board for at most `limit` generations.
pub fn analyze(board: &Board, limit: u64, control: &Control) -> Result<Outcome> {
    let limit = limit.min(board.generations_left());
    if board.grid().is_none() {
        return plane::analyze(board, limit, control);
    }
    let fate = cycle::fate(board, limit, control, Some(&control.task(limit, "generations")))?;
    let mut outcome = Outcome::new(fate.kind, fate.period, fate.board);
    if fate.kind != Kind::Unsettled {
        let (cells, world) = (cells_of(&outcome.board, control)?, World::of(&outcome.board));
        outcome.objects =
            object::tally(identify::objects_on_grid(&cells, world, fate.period, control)?);
    }
    Ok(outcome)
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
    let cells = identify::unwrapped(&cells_of(board, control)?, board.space(), control)?;
    let world = World::of(board).on_plane();
    let outcome = analyze(&world.board(&cells, control)?, DEFAULT_LIMIT, control)?;
    match outcome.kind {
        _ if cells.is_empty() => return Ok("xs0_0".to_owned()),
        Kind::Still | Kind::Periodic | Kind::Spaceship if outcome.settled_at == world.parity => {
            if let Some(orbit) = Orbit::find(&cells, world, outcome.period, control)? {
                return orbit.apgcode(control);
            }
        }
        _ => {}
    }
    bail!(
        "only a still life, an oscillator or a spaceship has an apgcode. This pattern, on the plane: {outcome}"
    )
}
