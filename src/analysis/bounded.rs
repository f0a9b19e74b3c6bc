//! The outcome of a bounded board.

use super::clusters::clusters;
use super::object::tally;
use super::orbit::{self, Orbit};
use super::split::split;
use super::{Kind, Object, Outcome, cycle};
use crate::board::Board;
use crate::control::Control;
use crate::engine::Quadtree;
use crate::error::Result;
use crate::geometry::Cell;
use crate::rule::Rule;
use crate::topology::Grid;

pub fn analyze(board: &Board, grid: Grid, limit: u64, control: &Control) -> Result<Outcome> {
    let rule = board.rule();
    let fate = cycle::fate(board, limit, control, Some(&control.task(limit, "generations")))?;
    let mut outcome = Outcome::new(fate.kind, fate.period, fate.board);
    if fate.kind != Kind::Unsettled {
        let parts =
            split(&outcome.board.live_cells(control)?, Some(grid), rule, fate.period, control)?;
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
    let start = Board::empty(grid, rule).with_cells(Quadtree::from_cells(part), control)?;
    let free_cells = unwrapped(part, grid, control)?;
    let (mut bound, mut free) = (start.clone(), orbit::on_plane(&free_cells, rule));
    for generation in 1..=period + SPARE_GENERATIONS {
        bound.advance(1, control)?;
        free.advance(1, control)?;
        let cells = free.live_cells(control)?;
        let is_on_board = |&cell: &Cell| {
            (grid.edges.wrap() || grid.size.contains(cell)) && bound.is_alive(cell.0, cell.1)
        };
        if cells.len() as u128 != bound.population() || !cells.iter().all(is_on_board) {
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
    let period = cycle::period(&start, period, control)?.unwrap_or(period);
    let cause = if grid.edges.wrap() { "wrap-around" } else { "edge-bound" };
    let kind = if period == 1 { "still life" } else { "oscillator" };
    Ok(Object::described(&format!("{cause} {kind}"), period, (0, 0)))
}

/// The cells laid out on the plane in one piece, where they lie across a seam; in reading order.
pub fn unwrapped(cells: &[Cell], grid: Grid, control: &Control) -> Result<Vec<Cell>> {
    /// Past this gap, cells are no longer taken to hang together.
    const WIDEST_GAP: i64 = 16;
    if !grid.edges.wrap() {
        return Ok(cells.to_vec());
    }
    let mut cells = clusters(cells, WIDEST_GAP, |cell| grid.locate(cell), control)?.concat();
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}
