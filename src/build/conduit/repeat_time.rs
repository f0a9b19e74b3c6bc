//! The least spacing of inputs from which every spacing works.
//!
//! From some spacing on, one input is through and its ships are gone before the next comes near. The spacings
//! below that are tried from the top, until one fails. Each gets a train that is long enough for the last input
//! to come after the first is through, so that the circuit is as busy as it will ever be.

use rayon::prelude::*;

use super::passage::Passage;
use super::schedule::{Edit, carry_out};
use super::setup::Setup;
use crate::analysis::{Orbit, cells_of};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::numbers::divisors;

/// The generations for which ships are still watched once they should be clear of everything.
const SPARE: u64 = 16;

struct Trains<'a> {
    setup: &'a Setup,
    passage: &'a Passage,
    /// The time from an input's start until its outputs can meet nothing more.
    duration: u64,
    /// Whether all inputs fly in from afar. Otherwise each is put down where the first was.
    is_from_afar: bool,
    control: &'a Control,
}

/// Only spacings count at which the oscillators are in a phase that suits the input.
pub fn find(setup: &Setup, passage: &Passage, control: &Control) -> Result<Option<u64>> {
    let bounds = setup.start(control)?.extent();
    // Two lanes that pass through the bounds cross within this distance of them, if at all.
    let distance = (bounds.rows + bounds.cols) as u64;
    let crossing = |ship: &Orbit| {
        let (down, across) = ship.displacement;
        (distance * ship.period()).div_ceil(down.unsigned_abs().max(across.unsigned_abs()))
    };
    let slowest = passage.ships.iter().chain(&setup.input.orbit).map(crossing).max().unwrap_or(0);
    let duration = passage.settled_at + slowest + SPARE;
    let mut trains =
        Trains { setup, passage, duration, is_from_afar: setup.input.orbit.is_some(), control };

    let (period, mut step) = (setup.circuit.period(), None);
    let far = (duration + slowest).next_multiple_of(period);
    // A ship may have been placed where it cannot have flown to.
    trains.is_from_afar = trains.is_from_afar && trains.can_fly_in(far)?;
    for divisor in divisors(period) {
        if trains.works(far + divisor)? {
            step = Some(divisor);
            break;
        }
    }
    let Some(step) = step else { return Ok(None) };
    let task = control.task(far / step, "spacings");
    let failure = |steps: usize| {
        task.advance(1);
        let spacing = far - steps as u64 * step;
        trains.works(spacing).map(|works| (!works).then_some(spacing)).transpose()
    };
    let failure = (0..(far / step) as usize).into_par_iter().find_map_first(failure).transpose()?;
    Ok(Some(failure.unwrap_or(0) + step))
}

impl Trains<'_> {
    fn can_fly_in(&self, time: u64) -> Result<bool> {
        let Self { setup, control, .. } = *self;
        let earlier = setup.input.orbit.iter().flat_map(|ship| ship.cells_at(-(time as i64)));
        let board = setup.world.board(&setup.circuit_with(0, earlier), control)?;
        board.advanced(time, control)?.same_cells(&setup.start(control)?, control)
    }

    fn works(&self, spacing: u64) -> Result<bool> {
        let Self { setup, passage, duration, control, .. } = *self;
        let starts = Vec::from_iter((0..duration / spacing + 2).map(|index| index * spacing));
        let inputs = Vec::from_iter(starts.iter().map(|&start| match &setup.input.orbit {
            Some(ship) if self.is_from_afar => (0, ship.cells_at(-(start as i64))),
            _ => (start, setup.input.cells.clone()),
        }));
        let mut edits = Vec::from_iter(inputs.iter().map(|(time, cells)| Edit {
            time: *time,
            is_put: true,
            cells,
        }));
        for &start in &starts {
            edits.extend(passage.lifts.iter().flat_map(|lift| lift.edits(start)));
        }
        let circuit = setup.world.board(&setup.circuit.phases[0], control)?;
        let Some(mut board) = carry_out(circuit, edits, control)? else { return Ok(false) };
        let end = starts[starts.len() - 1] + duration;
        board.advance(end - board.generation(), control)?;
        let ships = starts.iter().flat_map(|start| {
            passage
                .ships
                .iter()
                .flat_map(move |ship| ship.cells_at((end - start - passage.settled_at) as i64))
        });
        let expected = setup.circuit_with(end, ships);
        Ok(board.population() == expected.len() as u128 && cells_of(&board, control)? == expected)
    }
}
