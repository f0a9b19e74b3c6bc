//! Telling which objects a repeating pattern consists of.

use std::sync::Arc;

use super::islands::split;
use super::orbit::Orbit;
use super::returning::first_return;
use super::species::{Part, Species};
use crate::analysis::cells::clusters_across_seams;
use crate::analysis::cells::{LiveCell, World, cells_of};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::numbers::divisors;
use crate::topology::Space;

/// Past this gap, cells on either side of a seam are no longer taken to hang together.
pub const WIDEST_GAP: i64 = 16;

/// The objects of cells that repeat with that period on a bounded board.
pub fn objects_on_grid(
    cells: &[LiveCell],
    world: &World,
    period: u64,
    control: &Control,
) -> Result<Vec<Part>> {
    let identify = |part: Vec<LiveCell>| {
        let cells = unwrapped(&part, world.space, WIDEST_GAP, control)?;
        if let Some(orbit) = as_on_plane(&part, world, period, control)? {
            let (species, period) = (Species::of(&orbit, control)?, orbit.period());
            return Ok(Part { species, period, displacement: orbit.displacement, cells });
        }
        let own = first_return(&world.board(&part, control)?, divisors(period), control)?;
        let period = own.map_or(period, |(period, _)| period);
        let species = edge_bound(world.space, period, (0, 0));
        Ok(Part { species, period, displacement: (0, 0), cells })
    };
    split(cells, world, period, control)?.into_iter().map(identify).collect()
}

/// The objects of an orbit on the plane or on a tube, each with its share of the orbit. The parts have no cells.
pub fn objects_in(whole: &Orbit, control: &Control) -> Result<Vec<(Part, Orbit)>> {
    let parts = split(&whole.phases[0], &whole.world, whole.period(), control)?;
    let mut orbits = Vec::new();
    for part in parts.iter().filter(|_| parts.len() > 1) {
        orbits.extend(Orbit::find(part, &whole.world, whole.period(), control)?);
    }
    // Parts that take each other's places in turn do not recur alone within the period.
    if orbits.len() < parts.len() {
        orbits = vec![whole.clone()];
    }
    let identify = |orbit: Orbit| {
        let (space, period) = (orbit.world.space, orbit.period());
        let free = match space {
            Space::Plane => None,
            _ => as_on_plane(&orbit.phases[0], &orbit.world, period, control)?,
        };
        // On a tube a ship goes all the way round before it recurs, but it counts with its own period.
        let own = free.as_ref().unwrap_or(&orbit);
        let species = match own.world.space {
            Space::Plane => Species::of(own, control)?,
            _ => edge_bound(space, period, orbit.displacement),
        };
        let (period, displacement) = (own.period(), own.displacement);
        Ok((Part { species, period, displacement, cells: Vec::new() }, orbit))
    };
    orbits.into_iter().map(identify).collect()
}

/// Runs the part on its board and on the plane side by side. If it recurs on the plane before the two
/// differ, it is an ordinary object; otherwise it owes its existence to the edges.
fn as_on_plane(
    part: &[LiveCell],
    world: &World,
    period: u64,
    control: &Control,
) -> Result<Option<Orbit>> {
    /// A ship can take longer to regain its shape than a tiny torus does to repeat.
    const SPARE_GENERATIONS: u64 = 64;
    let (space, plane) = (world.space, world.on_plane());
    let first = unwrapped(part, space, WIDEST_GAP, control)?;
    let (mut bound, mut free) = (world.board(part, control)?, plane.board(&first, control)?);
    for generation in 1..=period + SPARE_GENERATIONS {
        bound.advance(1, control)?;
        free.advance(1, control)?;
        let cells = cells_of(&free, control)?;
        let is_on_board = |cell: &LiveCell| {
            (space.wraps() || space.locate(cell.at) == Some(cell.at))
                && bound.state(cell.at) == cell.state
        };
        if cells.len() as u128 != bound.population() || !cells.iter().all(is_on_board) {
            break;
        }
        match plane.repeat(&first, &cells, generation) {
            // A ship that is heading for a wall will not stay one.
            Some(displacement)
                if space.wraps() || world.is_same_after(generation, displacement) =>
            {
                return Orbit::find(&first, &plane, generation, control);
            }
            Some(_) => break,
            None => {}
        }
    }
    Ok(None)
}

fn edge_bound(space: Space, period: u64, displacement: (i64, i64)) -> Arc<Species> {
    let cause = if space.wraps() { "wrap-around" } else { "edge-bound" };
    let kind = match (period, displacement) {
        (1, (0, 0)) => "still life",
        (_, (0, 0)) => "oscillator",
        _ => "spaceship",
    };
    Species::described(format!("{cause} {kind}"))
}

/// The cells of one object, put together if they lie across a seam.
pub fn in_one_piece(
    cells: Vec<LiveCell>,
    world: &World,
    control: &Control,
) -> Result<Vec<LiveCell>> {
    match world.space.wraps() {
        true => unwrapped(&cells, world.space, WIDEST_GAP, control),
        false => Ok(cells),
    }
}

/// The cells laid out on the plane in one piece, where they lie across a seam. Both are in reading order.
pub fn unwrapped(
    cells: &[LiveCell],
    space: Space,
    gap: i64,
    control: &Control,
) -> Result<Vec<LiveCell>> {
    if !space.wraps() {
        return Ok(cells.to_vec());
    }
    let mut laid_out = clusters_across_seams(cells, space, gap, control)?.concat();
    laid_out.sort_unstable();
    Ok(laid_out)
}
