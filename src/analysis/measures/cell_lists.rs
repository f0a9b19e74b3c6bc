//! Comparing shapes in every orientation that a rule allows, and putting them on a board.

use crate::analysis::cells::turned;
use crate::analysis::{LiveCell, World, top_left};
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::base::geometry::{Orientation, Rect};
use crate::board::Board;
use crate::engine::Layers;

/// The cells in another orientation, in reading order, with the top left of their bounds at (0, 0).
/// Triangles start a column later if they would otherwise point the wrong way.
pub fn oriented(cells: &[LiveCell], orientation: Orientation, world: &World) -> Vec<LiveCell> {
    let mut cells = turned(cells, orientation);
    let (top, left) = world.on_plane().origin_near(top_left(&cells));
    cells.iter_mut().for_each(|cell| *cell = cell.shifted((top, left), -1));
    cells
}

/// Refuses a pattern so wide that turning it could overflow.
pub fn check_turnable(board: &Board) -> Result<()> {
    const FARTHEST: i128 = 1 << 60;
    if board
        .bounds()
        .is_some_and(|bounds| !Rect::square(-FARTHEST, -FARTHEST, 2 * FARTHEST).encloses(bounds))
    {
        bail!("a pattern that reaches past ±2^60 cannot be compared in every orientation");
    }
    Ok(())
}

/// Of these phases, in every orientation that the rule allows, the one with the fewest cells; and of
/// those the first in reading order. Under a rule that strobes, only even generations count.
pub fn canonical_cells(phases: &[Vec<LiveCell>], world: &World) -> Vec<LiveCell> {
    let is_even = |time: u64| phases.len() == 1 || world.after(time).parity == 0;
    let phases = || (0..).zip(phases).filter(|&(time, _)| is_even(time)).map(|(_, cells)| cells);
    let fewest = phases().map(Vec::len).min();
    let shapes = phases().filter(|cells| Some(cells.len()) == fewest).flat_map(|cells| {
        world.rule.symmetries().iter().map(move |&turn| oriented(cells, turn, world))
    });
    shapes.min().unwrap_or_default()
}

/// The board with only those of these cells that are on it. They may lie across a seam.
pub fn with_only(
    board: &Board,
    cells: impl IntoIterator<Item = LiveCell>,
    control: &Control,
) -> Result<Board> {
    let world = World::of(board);
    let placed = cells.into_iter().filter_map(|cell| world.on_board(cell));
    board.with_cells(Layers::from_cells(placed.map(|cell| (cell.at, cell.state))), control)
}
