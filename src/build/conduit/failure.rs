//! Saying why a pattern is no conduit.

use super::passage::LONGEST_DELAY;
use super::setup::Setup;
use crate::analysis::{Orbit, Part, cells_of, objects_in, top_left, without};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::build::plane::stands_alone;

/// Names the part that is the first to be lost for good, or else something that is left behind.
pub fn explain(setup: &Setup, control: &Control) -> Result<String> {
    let mut board = setup.start(control)?;
    let fate = setup.fate(&board, control)?;
    let end = fate.settled_at.min(LONGEST_DELAY) + setup.circuit.period();
    let mut parts: Vec<(u64, (Part, Orbit))> =
        Vec::from_iter(objects_in(&setup.circuit, control)?.into_iter().map(|part| (0, part)));
    for time in 0..=end {
        for (last_seen, (_, orbit)) in &mut parts {
            let cells = orbit.at(time as i64).0;
            if cells.iter().all(|cell| board.state(cell.at) != 0)
                && (time < end || stands_alone(&board, cells))
            {
                *last_seen = time;
            }
        }
        board.advance(1, control)?;
    }
    if let Some((time, (part, orbit))) =
        parts.iter().filter(|(time, _)| *time < end).min_by_key(|(time, _)| time)
    {
        let (name, corner) = (&part.species.name, top_left(&orbit.phases[0]));
        return Ok(format!(
            "the {name} at {corner:?} is disturbed in generation {} and does not recover",
            time + 1
        ));
    }
    let extra = without(&cells_of(&fate.board, control)?, &setup.circuit_with(fate.settled_at, []));
    let is_left =
        |part: &&Part| part.displacement == (0, 0) && without(&part.cells, &extra).is_empty();
    Ok(match fate.parts.iter().find(is_left) {
        Some(part) => {
            format!(
                "all its parts recover, but it leaves the {} at {:?} behind",
                part.species.name,
                top_left(&part.cells)
            )
        }
        _ => format!("its input has not got through by generation {}", fate.settled_at),
    })
}
