//! Stepping a board while signals are put on it and lifted off it.

use crate::analysis::LiveCell;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::board::Board;
use crate::build::plane::{has_room_for, stands_alone};

/// Lifting sorts before putting, so that it makes room in the same generation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit<'a> {
    pub time: u64,
    pub is_put: bool,
    pub cells: &'a [LiveCell],
}

/// The board after the last edit. `None` if a signal is not there, or has no room.
pub fn carry_out(
    mut board: Board,
    mut edits: Vec<Edit>,
    control: &Control,
) -> Result<Option<Board>> {
    edits.sort_unstable();
    for Edit { time, is_put, cells } in edits {
        board.advance(time - board.generation(), control)?;
        let is_possible =
            if is_put { has_room_for(&board, cells) } else { stands_alone(&board, cells) };
        if !is_possible {
            return Ok(None);
        }
        cells.iter().try_for_each(|cell| board.write_cell(cell.at, is_put, control))?;
    }
    Ok(Some(board))
}
