//! Telling which objects a repeating pattern consists of.

use std::sync::Arc;

use super::islands::split;
use super::orbit::Orbit;
use super::returning::first_return;
use super::species::{Names, Part, Species};
use crate::analysis::cells::{LiveCell, World, cells_of, clusters_across_seams, clusters_within};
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
    objects_with_names(whole, &Names::default(), control)
}

/// As [`objects_in`], with names that were found for other orbits of the same world.
pub fn objects_with_names(
    whole: &Orbit,
    names: &Names,
    control: &Control,
) -> Result<Vec<(Part, Orbit)>> {
    let identify = |orbit: Orbit| {
        let (space, period) = (orbit.world.space, orbit.period());
        let free = match space {
            Space::Plane => None,
            _ => as_on_plane(&orbit.phases[0], &orbit.world, period, control)?,
        };
        // On a tube a ship goes all the way round before it recurs, but it counts with its own period.
        let own = free.as_ref().unwrap_or(&orbit);
        let species = match own.world.space {
            Space::Plane => names.species_of(own, control)?,
            _ => edge_bound(space, period, orbit.displacement),
        };
        let (period, displacement) = (own.period(), own.displacement);
        Ok((Part { species, period, displacement, cells: Vec::new() }, orbit))
    };
    let orbits = match independent_islands(whole, control)? {
        Some(orbits) => orbits,
        None => orbits_of_parts(whole, control)?,
    };
    orbits.into_iter().map(identify).collect()
}

fn orbits_of_parts(whole: &Orbit, control: &Control) -> Result<Vec<Orbit>> {
    let parts = split(&whole.phases[0], &whole.world, whole.period(), control)?;
    let mut orbits = Vec::new();
    for part in parts.iter().filter(|_| parts.len() > 1) {
        orbits.extend(Orbit::find(part, &whole.world, whole.period(), control)?);
    }
    // Parts that take each other's places in turn do not recur alone within the period.
    Ok(if orbits.len() < parts.len() { vec![whole.clone()] } else { orbits })
}

/// A short cut to the same, for ordinary ash. The sets of cells that touch are the parts if each recurs alone,
/// and if no cell that one of them ever has, alone or in the whole, touches such a cell of another.
fn independent_islands(whole: &Orbit, control: &Control) -> Result<Option<Vec<Orbit>>> {
    let world = &whole.world;
    if world.space != Space::Plane || world.rule.range() > 1 || whole.period() > 2 {
        return Ok(None);
    }
    let mut orbits = Vec::new();
    for island in clusters_within(1, world, &whole.phases[0], control)?.iter() {
        match Orbit::find(island, world, whole.period(), control)? {
            Some(orbit) if orbit.displacement == (0, 0) => orbits.push(orbit),
            _ => return Ok(None),
        }
    }
    let later_phases = orbits.iter().flat_map(|orbit| &orbit.phases[1..]);
    let mut ever_alive = Vec::from_iter(whole.phases.iter().chain(later_phases).flatten().copied());
    ever_alive.sort_unstable();
    let are_apart = whole.period() == 1
        || clusters_within(1, world, &ever_alive, control)?.iter().len() == orbits.len();
    Ok((are_apart && whole.displacement == (0, 0)).then_some(orbits))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::cells::live_cells_at;
    use crate::base::random::Generator;

    #[test]
    fn the_short_cut_gives_the_same_parts_as_following_the_islands() {
        let (control, mut random) = (&Control::default(), Generator::new(29));
        for rule in ["B3/S23", "B36/S125", "B2-a/S12", "B3/S2-i34q", "B2/S34H", "B017/S1", "23/3/3"]
        {
            let (world, mut several) = (World::plane(&rule.parse().unwrap()), 0);
            for _ in 0..300 {
                let square = (0..144).map(|place| (place / 12, place % 12));
                let soup = live_cells_at(square.filter(|_| random.int(0, 2).unwrap() == 0));
                let ash = world.board(&soup, control).unwrap().advanced(80, control).unwrap();
                let cells = cells_of(&ash, control).unwrap();
                for cluster in clusters_within(3, &world, &cells, control).unwrap().iter() {
                    let Some(whole) = Orbit::find(cluster, &world, 2, control).unwrap() else {
                        continue;
                    };
                    let Some(quick) = independent_islands(&whole, control).unwrap() else {
                        continue;
                    };
                    let slow = orbits_of_parts(&whole, control).unwrap();
                    assert!(
                        quick.iter().map(|own| &own.phases).eq(slow.iter().map(|own| &own.phases)),
                        "{rule}: {cluster:?}"
                    );
                    several += u32::from(quick.len() > 1);
                }
            }
            assert!(several > 0, "{rule}");
        }
    }
}
