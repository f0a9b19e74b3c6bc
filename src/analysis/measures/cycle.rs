//! The cycle of a pattern that is taken as one object.

use super::cell_lists::with_only;
use crate::analysis::{Limits, LiveCell, Orbit, WIDEST_GAP, World, cells_of, period, unwrapped};
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::board::Board;
use crate::topology::Space;

/// Most periods are within this, and stepping finds them sooner than an analysis would.
pub const SHORT_PERIOD: u64 = 64;

/// The cycle that these cells are in already, if they are.
fn orbit(
    cells: &[LiveCell],
    world: &World,
    limits: Limits,
    control: &Control,
) -> Result<Option<Orbit>> {
    if let Some(orbit) = Orbit::find(cells, world, SHORT_PERIOD.min(limits.generations), control)? {
        return Ok(Some(orbit));
    }
    match period(&world.board(cells, control)?, limits, control)? {
        Some(period) => Orbit::find(cells, world, period, control),
        None => Ok(None),
    }
}

/// The board's cells in one piece, with their phases on the plane if they are periodic there.
pub fn phases_on_plane(
    board: &Board,
    limits: Limits,
    control: &Control,
) -> Result<Vec<Vec<LiveCell>>> {
    let cells = unwrapped(&cells_of(board, control)?, board.space(), WIDEST_GAP, control)?;
    let orbit = orbit(&cells, &World::of(board).on_plane(), limits, control)?;
    Ok(orbit.map_or_else(|| vec![cells], |orbit| orbit.phases))
}

/// The cycle on the plane, if the edges make no difference to it, so that a glider on a torus has
/// period 4. Otherwise the cycle on the board. `function` is for the error if there is neither.
pub fn cycle(board: &Board, function: &str, limits: Limits, control: &Control) -> Result<Orbit> {
    let (cells, world) = (cells_of(board, control)?, World::of(board));
    let whole = unwrapped(&cells, world.space, WIDEST_GAP, control)?;
    if let Some(orbit) = orbit(&whole, &world.on_plane(), limits, control)?
        && (world.space == Space::Plane || is_same_on_board(&orbit, board, control)?)
    {
        return Ok(orbit);
    }
    if world.space != Space::Plane
        && let Some(orbit) = orbit(&cells, &world, limits, control)?
    {
        return Ok(orbit);
    }
    bail!(
        "{function} needs a still life, an oscillator or a ship, and this pattern is not known to come back to its present shape within {} generations (max_generations)",
        limits.generations
    )
}

fn is_same_on_board(orbit: &Orbit, board: &Board, control: &Control) -> Result<bool> {
    let mut later = board.clone();
    for time in 1..=orbit.period() as i64 {
        later.advance(1, control)?;
        let expected = orbit.cells_at(time);
        if later.population() != expected.len() as u128
            || !with_only(&later, expected, control)?.same_cells(&later, control)?
        {
            return Ok(false);
        }
    }
    Ok(true)
}
