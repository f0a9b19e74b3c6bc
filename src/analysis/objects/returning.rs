//! Whether a whole board has come back. The cells are never listed, so it may be of any size.

use crate::analysis::cells::World;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::board::Board;

/// How far `later` has moved, if it is a true repeat of `earlier`. On a bounded board it must not have moved.
pub fn shift_between(earlier: &Board, later: &Board, control: &Control) -> Result<Option<Cell>> {
    if earlier.grid().is_some() {
        return Ok(later.repeats(earlier).then_some((0, 0)));
    } else if earlier.population() != later.population() {
        return Ok(None);
    }
    let (Some(from), Some(to)) = (earlier.bounds(), later.bounds()) else {
        return Ok(Some((0, 0)));
    };
    let (down, across) = (to.top - from.top, to.left - from.left);
    let shift = (down as i64, across as i64);
    let generations = later.generation().abs_diff(earlier.generation());
    let is_same = (from.rows, from.cols) == (to.rows, to.cols)
        && World::of(earlier).is_same_after(generations, shift)
        && earlier
            .layers(control)?
            .shifted(down, across)
            .same_cells(&later.layers(control)?, control)?;
    Ok(is_same.then_some(shift))
}

/// The first of these numbers of generations, which are in order, after which the board is as it is now;
/// and how far it has moved by then.
pub fn first_return(
    board: &Board,
    candidates: impl IntoIterator<Item = u64>,
    control: &Control,
) -> Result<Option<(u64, Cell)>> {
    let mut later = board.clone();
    for period in candidates {
        later.advance(board.generation() + period - later.generation(), control)?;
        if let Some(shift) = shift_between(board, &later, control)? {
            return Ok(Some((period, shift)));
        }
    }
    Ok(None)
}
