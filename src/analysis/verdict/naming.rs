//! Catagolue's codes for machines, and recognising the guns and puffers that have names.
//!
//! The code is made from the populations alone, so machines that have the same reactions in other places
//! share one. A fingerprint of the cells tells them apart.

use md5::{Digest, Md5};

use crate::analysis::cells::{LiveCell, Velocity, cells_of};
use crate::analysis::certificate::{Machine, Motion, Table};
use crate::analysis::objects::canonical;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::numbers::{divisors, hexadecimal};
use crate::board::Board;
use crate::catalog;

/// In so many generations, each named machine gets clear of all that it is making now.
const TIME_TO_PART: u64 = 1 << 13;

/// For linear growth. It has the period of the growth, that of the gain in such a period, and sums of powers
/// of that gain.
pub fn code_of_growth(table: &Table) -> String {
    let period = table.lap() as usize;
    let gain = |time: usize, lag: usize| table.gain(time as u64, lag as u64) as i32;
    let gains = Vec::from_iter((0..period).map(|time| gain(time, period)));
    let lag = shortest_period(&gains);
    let sum = |power| {
        (0..period).fold(0i32, |sum, time| sum.wrapping_add(gain(time, lag).wrapping_pow(power)))
    };
    let hash = hexadecimal(&Md5::digest(format!("{}#{}", sum(2), sum(3))));
    format!("yl{period}_{lag}_{}_{hash}", sum(1))
}

/// `board` is the machine after a whole number of laps, and `velocity` is its own.
pub fn common_name(
    code: &str,
    machine: &Machine,
    board: &Board,
    table: &Table,
    velocity: Velocity,
    control: &Control,
) -> Result<Option<&'static str>> {
    for entry in catalog::with_code(code, &board.rule()) {
        let Some(known) = entry.fingerprint else { return Ok(Some(entry.name)) };
        let board = board.advanced(standard_phase(table), control)?;
        if fingerprint(machine, &board, velocity, control)? == known {
            return Ok(Some(entry.name));
        }
    }
    Ok(None)
}

/// Of numbers that go round in a circle.
fn shortest_period<T: PartialEq>(circle: &[T]) -> usize {
    let mut periods = divisors(circle.len() as u64).into_iter().map(|period| period as usize);
    periods.find(|&period| circle[period..] == circle[..circle.len() - period]).unwrap_or(1)
}

/// A time in the first lap at which the machine is in one certain phase, whichever it began in.
fn standard_phase(table: &Table) -> u64 {
    let lap = table.lap() as usize;
    let gains = |lag: usize, count: usize| {
        Vec::from_iter((0..count).map(|time| table.gain(time as u64, lag as u64) as u128))
    };
    // Gains are taken over whole periods of the products, so it does not matter how many there are yet.
    let gains = gains(shortest_period(&gains(lap, lap)), 2 * lap);
    (0..lap).min_by_key(|&time| &gains[time..][..lap]).unwrap_or(0) as u64
}

/// A digest of the cells that go on with the machine and with none of its products. It is the same in
/// every orientation.
fn fingerprint(
    machine: &Machine,
    board: &Board,
    own: Velocity,
    control: &Control,
) -> Result<String> {
    let (mut cells, time) = (
        cells_of(board, control)?,
        TIME_TO_PART.next_multiple_of(Motion::common_lap(&machine.motions)),
    );
    let later = board.advanced(time, control)?;
    let goes_on = |cell: &LiveCell, velocity: Velocity| {
        later.state(cell.shifted(velocity.shift(time), 1).at) == cell.state
    };
    cells.retain(|cell| {
        machine
            .motions
            .iter()
            .all(|&Motion { velocity, .. }| goes_on(cell, velocity) == (velocity == own))
    });
    Ok(hexadecimal(&Md5::digest(canonical(&cells, &board.rule()))[..6]))
}
