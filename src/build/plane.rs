//! What the builders' tools share: they work on the plane, in rules of two states.

use crate::analysis::{LiveCell, WIDEST_GAP, World, cells_of, check_turnable, unwrapped};
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::base::geometry::Cell;
use crate::board::Board;
use crate::engine::{Kernel, RowRule};
use crate::rule::{Rule, squares_with};

/// The live cells in reading order, laid out on the plane. `function` is for the errors.
pub fn on_plane(
    board: &Board,
    function: &str,
    control: &Control,
) -> Result<(Vec<LiveCell>, World)> {
    let board = board.unmarked_for(function, control)?;
    let world = World::of(&board).on_plane();
    if world.rule.states() > 2 {
        bail!("{function} needs a rule of two states, and {} has more", world.rule);
    } else if world.rule.strobes() {
        bail!(
            "{function} needs a background that stays as it is, and that of {} strobes",
            world.rule
        );
    }
    check_turnable(&board)?;
    Ok((unwrapped(&cells_of(&board, control)?, board.space(), WIDEST_GAP, control)?, world))
}

pub fn row_rule(rule: &Rule, function: &str) -> Result<RowRule> {
    match RowRule::new(Kernel::new(rule)) {
        Some(rule) => Ok(rule),
        None => bail!("{function} needs a rule on the 3×3 neighbourhood, which {rule} is not"),
    }
}

/// Whether the cells that touch these, which are in reading order, are dead, and they themselves are alive.
pub fn stands_alone(board: &Board, cells: &[LiveCell]) -> bool {
    let is_own = |at: Cell| cells.binary_search_by_key(&at, |cell| cell.at).is_ok();
    let mut near = cells.iter().flat_map(|cell| squares_with(cell.at));
    near.all(|(at, _)| (board.state(at) != 0) == is_own(at))
}

/// Whether these cells, and all that touch them, are dead.
pub fn has_room_for(board: &Board, cells: &[LiveCell]) -> bool {
    cells.iter().flat_map(|cell| squares_with(cell.at)).all(|(at, _)| board.state(at) == 0)
}
