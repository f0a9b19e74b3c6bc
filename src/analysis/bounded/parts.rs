//! The objects of a bounded board that has settled.

use crate::analysis::ash::{BodyFinder, LONGEST_PERIOD_OF_ASH};
use crate::analysis::cache::Cache;
use crate::analysis::cells::{LiveCell, Velocity, World, cells_of, clusters_in};
use crate::analysis::objects::{Body, Part, body, objects_on_grid, unwrapped};
use crate::analysis::work::Work;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Coord;
use crate::board::Board;

/// Most objects are just as they are on the plane, and are known from there. Only the others are
/// followed cell by cell on the board.
pub fn parts(
    board: &Board,
    period: u64,
    cache: &mut Cache,
    control: &Control,
) -> Result<Vec<Part>> {
    let (world, cells) = (World::of(board), cells_of(board, control)?);
    let effort = 200_000 + 30 * cells.len() as u64;
    let longest_period = period.min(LONGEST_PERIOD_OF_ASH);
    let finder = BodyFinder { world: &world.on_plane(), longest_period, widest_gap: 4 };
    let mut work = Work::new(effort, cache, control);
    let mut bodies = finder.take_apart(&laid_out(&cells, &world, control)?, &mut work)?.bodies;
    let mut phase = board.clone();
    for time in 1..=bodies.iter().map(|body| body.orbit().period()).max().unwrap_or(0) {
        phase.advance(1, control)?;
        let is_there = |cell: LiveCell| {
            world.on_board(cell).is_some_and(|cell| phase.state(cell.at) == cell.state)
        };
        bodies.retain(|body| {
            body.velocity() == Velocity::REST
                && period.is_multiple_of(body.orbit().period())
                && body.cells_at(time as i64).all(is_there)
        });
    }

    let in_bodies = bodies.iter().flat_map(|body| body.cells_at(0));
    let mut taken = Vec::from_iter(in_bodies.filter_map(|cell| world.on_board(cell)));
    let mut rest = Vec::new();
    if taken.len() < cells.len() {
        taken.sort_unstable();
        rest.extend(cells.iter().filter(|cell| taken.binary_search(cell).is_err()));
    }
    if !add_up_to(board, period, &bodies, &rest, control)? {
        return objects_on_grid(&cells, &world, period, control);
    }
    let mut parts = body::parts_at(&bodies, 0, control)?;
    parts.extend(objects_on_grid(&rest, &world, period, control)?);
    Ok(parts)
}

/// The cells in reading order, with what lies across a seam put together.
fn laid_out(cells: &[LiveCell], world: &World, control: &Control) -> Result<Vec<LiveCell>> {
    let inside = world.space.rect().padded(-Coord::from(world.contact()));
    if !world.space.wraps() || inside.encloses(world.on_plane().bounds(cells)) {
        return Ok(cells.to_vec());
    }
    let (mut all, mut at_seams) = (Vec::with_capacity(cells.len()), Vec::new());
    for cluster in clusters_in(&world.on_plane(), cells, control)?.iter() {
        let is_inside = inside.encloses(world.on_plane().bounds(cluster));
        if is_inside { &mut all } else { &mut at_seams }.extend(cluster);
    }
    at_seams.sort_unstable();
    all.extend(unwrapped(&at_seams, world.space, world.contact().min(16), control)?);
    all.sort_unstable();
    Ok(all)
}

/// Whether the rest recurs without the bodies, and the board never has more or fewer cells than both.
fn add_up_to(
    board: &Board,
    period: u64,
    bodies: &[Body],
    rest: &[LiveCell],
    control: &Control,
) -> Result<bool> {
    if bodies.is_empty() {
        return Ok(true);
    }
    let lap =
        body::common_period(bodies.iter().map(|body| body.orbit().period())).unwrap_or(period);
    let in_bodies = Vec::from_iter((0..lap as i64).map(|time| body::population_at(bodies, time)));
    let start = (!rest.is_empty()).then(|| World::of(board).board(rest, control)).transpose()?;
    let (mut whole, mut alone) = (board.clone(), start.clone());
    for time in 0..period {
        let in_rest = alone.as_ref().map_or(0, Board::population);
        if whole.population() != in_rest + in_bodies[(time % lap) as usize] {
            return Ok(false);
        }
        for board in alone.iter_mut().chain([&mut whole]) {
            board.advance(1, control)?;
        }
    }
    Ok(alone.zip(start).is_none_or(|(alone, start)| alone.repeats(&start)))
}
