//! The smallest stator that holds a given rotor.

use std::collections::BTreeMap;

use super::area::{Area, cells};
use super::clauses::clauses;
use super::counter::more_than;
use super::formula::{Bit, Formula};
use crate::analysis::{Limits, Orbit, live_cells_at, period};
use crate::base::control::Control;
use crate::base::error::{Error, Result, bail};
use crate::base::geometry::{Cell, Rect};
use crate::board::Board;
use crate::build::on_plane;
use crate::search::tables::tables;

/// On the plane and in the same phase. Its stator lies within `margin` of the bounds of all phases.
pub fn smallest_stator(board: &Board, margin: u64, control: &Control) -> Result<Board> {
    let (first, world) = on_plane(board, "smallest_stator", control)?;
    let clauses = clauses(&tables(&world.rule)?[0]);
    let period = period(&world.board(&first, control)?, Limits::default(), control)?.unwrap_or(0);
    let orbit = Orbit::find(&first, &world, period, control)?;
    let Some(Orbit { phases, .. }) =
        orbit.filter(|orbit| period > 1 && orbit.displacement == (0, 0))
    else {
        bail!("smallest_stator needs an oscillator, and this pattern is none on the plane");
    };
    let mut phases_alive = BTreeMap::<Cell, usize>::new();
    for cell in phases.iter().flatten() {
        *phases_alive.entry(cell.at).or_default() += 1;
    }
    let is_rotor = |at: Cell| phases_alive.get(&at).is_some_and(|&count| count < phases.len());
    let bounds =
        phases.iter().map(|phase| world.bounds(phase)).fold(world.bounds(&first), Rect::union);

    let mut formula = Formula::new(control);
    let stator = Area::new(bounds.padded(margin.into()), &mut formula, &clauses)?;
    let bit = |phase: usize, at: Cell| match is_rotor(at) {
        true => Bit::Known(
            phases[phase % phases.len()].binary_search_by_key(&at, |cell| cell.at).is_ok(),
        ),
        false => stator.bit(at),
    };
    for cell in cells(stator.rect.padded(1)) {
        let is_changing = cells(Rect::cell(cell).padded(1)).any(is_rotor);
        for phase in 0..if is_changing { phases.len() } else { 1 } {
            formula.require_transition(
                &clauses,
                cell,
                |at| bit(phase, at),
                bit(phase + 1, cell),
            )?;
        }
        formula.require_any([Bit::Known(!is_rotor(cell)), stator.bit(cell).is(false)]);
    }

    let mut best = Vec::from_iter(first.iter().map(|cell| cell.at).filter(|&at| !is_rotor(at)));
    let more_than = more_than(&mut formula, &stator.bits, best.len())?;
    while let Some(fewer) = best.len().checked_sub(1) {
        formula.require_any([more_than[fewer].is(false)]);
        if !formula.solve()? {
            break;
        }
        best = stator.live_cells(&formula);
    }
    let rotor = first.iter().map(|cell| cell.at).filter(|&at| is_rotor(at));
    let found = world.board(&live_cells_at(rotor.chain(best)), control)?;
    if !found.advanced(period, control)?.same_cells(&found, control)? {
        return Err(Error::bug("the search found a stator that fails when it is stepped"));
    }
    Ok(found)
}
