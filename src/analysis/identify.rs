//! Telling which objects a repeating pattern consists of.

use super::clusters::clusters;
use super::cycle;
use super::object::Object;
use super::orbit::Orbit;
use super::split::split;
use super::world::{LiveCell, World, cells_of};
use crate::control::Control;
use crate::error::Result;
use crate::topology::Space;

/// The objects of cells that repeat with that period on a bounded board.
pub fn objects_on_grid(
    cells: &[LiveCell],
    world: World,
    period: u64,
    control: &Control,
) -> Result<Vec<Object>> {
    let (parts, world) = split(cells, world, period, control)?;
    let identify = |part: &Vec<LiveCell>| match as_on_plane(part, world, period, control)? {
        Some(object) => Ok(object),
        None => {
            let own_period = cycle::period(&world.board(part, control)?, period, control)?;
            Ok(edge_bound(world.space, own_period.unwrap_or(period), (0, 0)))
        }
    };
    parts.iter().map(identify).collect()
}

/// The objects of an orbit on the plane or on a tube.
pub fn objects_in(whole: &Orbit, control: &Control) -> Result<Vec<Object>> {
    let (parts, world) = split(&whole.phases[0], whole.world, whole.period(), control)?;
    let mut orbits = Vec::new();
    for part in parts.iter().filter(|_| parts.len() > 1) {
        orbits.extend(Orbit::find(part, world, whole.period(), control)?);
    }
    let identify = |orbit: &Orbit| match orbit.world.space {
        Space::Plane => Object::of(orbit, control),
        space => Ok(as_on_plane(&orbit.phases[0], orbit.world, orbit.period(), control)?
            .unwrap_or_else(|| edge_bound(space, orbit.period(), orbit.displacement))),
    };
    // Parts that take each other's places in turn do not recur alone within the period.
    if orbits.len() < parts.len() {
        return Ok(vec![identify(whole)?]);
    }
    orbits.iter().map(identify).collect()
}

/// Runs the part on its board and on the plane side by side. If it recurs on the plane before the two
/// differ, it is an ordinary object; otherwise it owes its existence to the edges.
fn as_on_plane(
    part: &[LiveCell],
    world: World,
    period: u64,
    control: &Control,
) -> Result<Option<Object>> {
    /// A ship can take longer to regain its shape than a tiny torus does to repeat.
    const SPARE_GENERATIONS: u64 = 64;
    let (space, plane) = (world.space, world.on_plane());
    let first = unwrapped(part, space, control)?;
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
                let orbit = Orbit::record(&first, plane, generation, displacement, control)?;
                return Object::of(&orbit, control).map(Some);
            }
            Some(_) => break,
            None => {}
        }
    }
    Ok(None)
}

fn edge_bound(space: Space, period: u64, displacement: (i64, i64)) -> Object {
    let cause = if space.wraps() { "wrap-around" } else { "edge-bound" };
    let kind = match (period, displacement) {
        (1, (0, 0)) => "still life",
        (_, (0, 0)) => "oscillator",
        _ => "spaceship",
    };
    Object::described(&format!("{cause} {kind}"), period, displacement)
}

/// The cells laid out on the plane in one piece, where they lie across a seam. Both are in reading order.
pub fn unwrapped(cells: &[LiveCell], space: Space, control: &Control) -> Result<Vec<LiveCell>> {
    /// Past this gap, cells are no longer taken to hang together.
    const WIDEST_GAP: i64 = 16;
    if !space.wraps() {
        return Ok(cells.to_vec());
    }
    let positions = Vec::from_iter(cells.iter().map(|cell| cell.at));
    let mut laid_out = clusters(&positions, WIDEST_GAP, |at| space.locate(at), control)?.concat();
    laid_out.sort_unstable();
    laid_out.dedup();
    let with_state = |at| {
        Some(LiveCell { at, state: cells[positions.binary_search(&space.locate(at)?).ok()?].state })
    };
    Ok(laid_out.into_iter().filter_map(with_state).collect())
}
