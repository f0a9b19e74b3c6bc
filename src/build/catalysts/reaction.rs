//! Confirming a solution on a real board.

use super::problem::Problem;
use super::solutions::Solution;
use crate::analysis::live_cells_at;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::board::Board;
use crate::build::plane::stands_alone;
use crate::engine::Logic;

pub struct Reaction {
    /// The pattern with the catalysts, at the start.
    pub board: Board,
    pub catalysts: Board,
    /// The generations until they are all back.
    pub recovered_at: u64,
    /// All but the catalysts, in that generation.
    pub result: Board,
    /// How many sets of placements give this reaction.
    pub variants: u64,
}

impl Reaction {
    pub(super) fn confirmed(
        solution: &Solution,
        problem: &Problem,
        control: &Control,
    ) -> Result<Self> {
        control.afford(0, "the reactions that were found")?;
        let cells =
            live_cells_at(solution.placements.iter().flat_map(|own| own.cells(&problem.shapes)));
        let catalysts = problem.world.board(&cells, control)?;
        let start = live_cells_at(
            problem.start.cells().into_iter().chain(cells.iter().map(|cell| cell.at)),
        );
        let (board, recovered_at) =
            (problem.world.board(&start, control)?, solution.recovered_at.into());
        let mut stepped = board.advanced(recovered_at, control)?;
        let result = stepped.combined(&catalysts, Logic::Xor, control, &mut Vec::new())?;
        let is_back = stands_alone(&stepped, &cells);
        stepped.advance(problem.deadlines.stay.into(), control)?;
        if !is_back || !stands_alone(&stepped, &cells) {
            return Err(Error::bug("the search found catalysts that fail when they are stepped"));
        }
        Ok(Self { board, catalysts, recovered_at, result, variants: solution.variants })
    }
}
