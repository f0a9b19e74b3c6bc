//! The outcome of a bounded board.

use rustc_hash::FxHashSet;

use super::object::tally;
use super::orbit::{self, Orbit};
use super::split::split;
use super::{Kind, Object, Outcome, cycle};
use crate::board::{Board, advance_dense};
use crate::control::Control;
use crate::engine::{Dense, Kernel, Quadtree};
use crate::error::Result;
use crate::geometry::Cell;
use crate::rule::Rule;
use crate::topology::Grid;

pub fn analyze(board: &Board, dense: &Dense, limit: u64, control: &Control) -> Result<Outcome> {
    let (grid, rule) = (dense.grid(), board.rule());
    let fate = cycle::fate(
        dense,
        Kernel::new(rule),
        limit,
        control,
        Some(&control.task(limit, "generations")),
    )?;
    let settled = Board::bounded(fate.state, rule).at_generation(board.generation() + fate.elapsed);
    let mut outcome = Outcome::new(fate.kind, fate.period, settled);
    if fate.kind != Kind::Unsettled {
        let parts = split(
            &orbit::cells_of(&outcome.board, control)?,
            Some(grid),
            rule,
            fate.period,
            control,
        )?;
        let objects = parts.iter().map(|part| identify(part, grid, rule, fate.period, control));
        outcome.objects = tally(objects.collect::<Result<_>>()?);
    }
    Ok(outcome)
}

/// Runs the part on its board and on the plane side by side. If it recurs on the plane before the two
/// differ, it is an ordinary object; otherwise it owes its existence to the edges.
fn identify(
    part: &[Cell],
    grid: Grid,
    rule: Rule,
    period: u64,
    control: &Control,
) -> Result<Object> {
    /// A ship can take longer to regain its shape than a tiny torus does to repeat.
    const SPARE_GENERATIONS: u64 = 64;
    let kernel = Kernel::new(rule);
    let start = Dense::from_tree(&Quadtree::from_cells(part), grid, control)?;
    let free_cells = unwrapped(part, grid, control)?;
    let (mut bound, mut free) = (start.clone(), orbit::on_plane(&free_cells, rule));
    for generation in 1..=period + SPARE_GENERATIONS {
        advance_dense(&mut bound, 1, kernel, control)?;
        free.advance(1, control)?;
        let cells = orbit::cells_of(&free, control)?;
        let is_on_board = |&cell: &Cell| {
            (grid.edges.wrap() || grid.size.contains(cell))
                && grid.locate(cell).is_some_and(|cell| bound.get(cell))
        };
        if cells.len() as u64 != bound.population() || !cells.iter().all(is_on_board) {
            break;
        }
        match orbit::translation(&free_cells, &cells) {
            Some(displacement) if displacement == (0, 0) || grid.edges.wrap() => {
                let orbit = Orbit::record(&free_cells, rule, generation, displacement, control)?;
                return Object::of(&orbit, rule, control);
            }
            Some(_) => break,
            None => {}
        }
    }
    let period = cycle::period(&start, kernel, period, control)?;
    let cause = if grid.edges.wrap() { "wrap-around" } else { "edge-bound" };
    let kind = if period == 1 { "still life" } else { "oscillator" };
    Ok(Object::described(&format!("{cause} {kind}"), period, (0, 0)))
}

/// The cells laid out on the plane in one piece, where they lie across a seam; in reading order.
pub fn unwrapped(cells: &[Cell], grid: Grid, control: &Control) -> Result<Vec<Cell>> {
    /// Past this gap, cells are no longer taken to hang together.
    const WIDEST_GAP: i64 = 16;
    let Some(&first) = cells.first().filter(|_| grid.edges.wrap()) else {
        return Ok(cells.to_vec());
    };
    let mut missing: FxHashSet<Cell> = cells[1..].iter().copied().collect();
    let mut placed = vec![first];
    // How many of the placed cells have been searched round, at each distance. Nearer comes first.
    let mut searched = [0; WIDEST_GAP as usize];
    while let Some(gap) =
        searched.iter().position(|&count| count < placed.len()).filter(|_| !missing.is_empty())
    {
        control.check()?;
        let ((row, col), reach) = (placed[searched[gap]], gap as i64 + 1);
        searched[gap] += 1;
        let ring = (-reach..reach)
            .flat_map(|along| [(-reach, along), (along, reach), (reach, -along), (-along, -reach)]);
        let positions = ring.map(|(down, across)| (row + down, col + across));
        placed.extend(
            positions.filter(|&position| {
                grid.locate(position).is_some_and(|cell| missing.remove(&cell))
            }),
        );
    }
    placed.extend(missing);
    placed.sort_unstable();
    placed.dedup();
    Ok(placed)
}
