//! Checking one machine, by itself on its plane or tube.

use std::collections::BTreeMap;
use std::ops::Range;

use super::claim::Machine;
use super::crowding::uncrowded_from;
use super::cycle::Cycle;
use super::flaw::{Flaw, require};
use super::formula::Formula;
use super::motion::Motion;
use super::region::{Region, Side, is_within};
use crate::analysis::cells::{LiveCell, World, cells_of, found_in};
use crate::analysis::effort::{Effort, Metered, listing_cost, weight};
use crate::analysis::objects::common_period;
use crate::base::control::Control;
use crate::base::geometry::Coord;
use crate::board::Board;

/// With normals this short, the unchecked products in `region.rs` fit in 128 bits.
const LONGEST_NORMAL: u64 = 1 << 24;

/// What a machine has been shown to do.
#[derive(Clone, Debug)]
pub enum Behaviour {
    Repeats(Box<Cycle>),
    /// The formula holds from time 0. From `apart_from` on, its regions are no longer crowded.
    Grows {
        formula: Formula,
        apart_from: u64,
    },
}

/// Between two looks, a cell gets no further than this outside the regions.
pub fn leeway(machine: &Machine, world: &World) -> Coord {
    2 * Coord::from(machine.stride) * Coord::from(world.rule.range())
}

pub fn is_well_formed(machine: &Machine, world: &World) -> bool {
    let Machine { cells, motions, stride, regions } = machine;
    let is_possible = |&Motion { velocity, lap }: &Motion| {
        let light = Coord::from(lap) * Coord::from(world.rule.range());
        lap > 0
            && Coord::from(lap) % velocity.time() == 0
            && (motions.len() == 1 || lap.is_multiple_of(*stride))
            && velocity.offset(lap.into()).iter().all(|distance| distance.abs() <= light)
            && world.is_same_after(lap, velocity.shift(lap))
    };
    // Round a tube no direction leads away, so a side must face along it.
    let is_sound = |&Side { normal: (down, across), reach }: &Side| {
        let (rows, cols) = world.circumferences();
        down.unsigned_abs().max(across.unsigned_abs()) <= LONGEST_NORMAL
            && reach.unsigned_abs() < 1 << 100
            && (rows.is_none() || down == 0)
            && (cols.is_none() || across == 0)
    };
    let mut velocities = Vec::from_iter(motions.iter().map(|motion| motion.velocity));
    velocities.sort_unstable();
    !cells.is_empty()
        && (1..=Motion::longest_lap(motions)).contains(stride)
        && !motions.is_empty()
        && motions.iter().all(is_possible)
        && Motion::longest_lap(motions) <= Formula::LONGEST_LAP
        && velocities == Region::velocities_of(regions)
        && regions.iter().all(|region| {
            let times = region.velocities.iter().map(|velocity| velocity.time() as u64);
            !region.velocities.is_empty()
                && common_period(times).is_some_and(|scale| scale <= Formula::LONGEST_LAP)
                && region.sides.iter().all(is_sound)
        })
}

/// The generations that the checker compares. They last as long as the two longest laps together, and do not end
/// before the crowding does. `None` if the crowding never ends, or only after about 2^40 generations.
pub fn window(machine: &Machine, world: &World) -> Option<Range<u64>> {
    let uncrowded = uncrowded_from(&machine.regions, &machine.motions, leeway(machine, world))?;
    let mut laps = Vec::from_iter(machine.motions.iter().map(|motion| motion.lap));
    laps.sort_unstable();
    let length = laps.iter().rev().take(2).sum();
    let start = Some(uncrowded.saturating_sub(length))
        .filter(|&time| time < 1 << 40)?
        .next_multiple_of(machine.stride);
    Some(start..start + length + 1)
}

/// The machine must be well formed. Unless it `is_alone`, its regions must hold its cells from time 0, since
/// they say what it can come near.
pub fn check(
    machine: &Machine,
    is_alone: bool,
    world: &World,
    effort: &mut Effort,
    control: &Control,
) -> Result<Behaviour, Flaw> {
    let board = world.board(&machine.cells, control)?;
    match machine.motions[..] {
        [motion] => check_cycle(machine, motion, &board, effort, control)
            .map(Box::new)
            .map(Behaviour::Repeats),
        _ => check_growth(machine, is_alone, &board, effort, control),
    }
}

fn check_cycle(
    machine: &Machine,
    motion: Motion,
    board: &Board,
    effort: &mut Effort,
    control: &Control,
) -> Result<Cycle, Flaw> {
    let mut run = Metered::new(board);
    for time in machine.looks(0..motion.lap) {
        require(run.advance_to(time, effort, control)?, Flaw::TooLong)?;
        cells_in_regions(machine, run.board(), time, effort, control)?;
    }
    let cycle = Cycle::check(board, motion.lap, control)?;
    cycle
        .filter(|cycle| (cycle.period(), cycle.displacement()) == (motion.lap, motion.shift()))
        .ok_or(Flaw::WrongPeriod)
}

fn check_growth(
    machine: &Machine,
    is_alone: bool,
    board: &Board,
    effort: &mut Effort,
    control: &Control,
) -> Result<Behaviour, Flaw> {
    let window = window(machine, &World::of(board)).ok_or(Flaw::CrowdedWithin)?;
    let laps = Vec::from_iter(machine.motions.iter().map(|motion| motion.lap));
    let end = window.start + laps.iter().sum::<u64>() + 1;
    require(end <= effort.generations_for(weight(board, control)?), Flaw::TooLong)?;
    let table =
        Some(Motion::common_lap(&machine.motions)).filter(|&lap| lap <= Formula::LONGEST_LAP);
    let table = end.max(3 * table.unwrap_or(0));
    control.afford(u128::from(table) * 32, format_args!("{table} populations"))?;

    let mut looks = machine.looks(if is_alone { window.start } else { 0 }..window.end).peekable();
    let (mut run, mut populations) = (Metered::new(board), Vec::with_capacity(end as usize));
    let mut seen = BTreeMap::new();
    for time in 0..end {
        require(run.advance_to(time, effort, control)?, Flaw::TooLong)?;
        populations.push(run.board().population() as u64);
        if looks.next_if_eq(&time).is_none() {
            continue;
        }
        let cells = cells_in_regions(machine, run.board(), time, effort, control)?;
        for motion in &machine.motions {
            if let Some(earlier) = time.checked_sub(motion.lap).and_then(|time| seen.get(&time)) {
                require(effort.spend(listing_cost(earlier, control)?, 1), Flaw::TooLong)?;
                let earlier = cells_of(earlier, control)?;
                check_carried(machine, motion, (time - motion.lap, &earlier), 1, &cells)?;
                check_carried(machine, motion, (time, &cells), -1, &earlier)?;
            }
        }
        seen.retain(|&earlier, _| earlier + Motion::longest_lap(&machine.motions) > time);
        seen.extend(window.contains(&time).then(|| (time, run.board().clone())));
    }

    // The formula is proved from the window on. Before that, it is compared with each generation.
    let formula = Formula::extending(&populations, &laps).filter(|formula| formula.degree() > 0);
    Ok(Behaviour::Grows { formula: formula.ok_or(Flaw::Unsteady)?, apart_from: window.end })
}

/// The cells of the board, once each has been found in a region.
fn cells_in_regions(
    machine: &Machine,
    board: &Board,
    time: u64,
    effort: &mut Effort,
    control: &Control,
) -> Result<Vec<LiveCell>, Flaw> {
    require(effort.spend(listing_cost(board, control)?, 1), Flaw::TooLong)?;
    let cells = cells_of(board, control)?;
    let outlines = Vec::from_iter(machine.regions.iter().map(|region| region.at(time)));
    require(are_within(cells.iter(), outlines), Flaw::StrayCell).map(|()| cells)
}

/// Each of the cells must be among `others` when it is moved by that many laps of the motion, or else
/// lie in a region that lacks its velocity.
fn check_carried(
    machine: &Machine,
    motion: &Motion,
    (time, cells): (u64, &[LiveCell]),
    laps: i64,
    others: &[LiveCell],
) -> Result<(), Flaw> {
    let (down, across) = motion.shift();
    let found = found_in(cells, (down * laps, across * laps), others);
    let missed = cells.iter().zip(found).filter_map(|(cell, found)| (!found).then_some(cell));
    let lacking = machine.regions.iter().filter(|region| !region.has(motion.velocity));
    require(are_within(missed, lacking.map(|region| region.at(time)).collect()), Flaw::StrayCell)
}

fn are_within<'a>(
    mut cells: impl Iterator<Item = &'a LiveCell>,
    mut outlines: Vec<Vec<Side>>,
) -> bool {
    cells.all(|cell| {
        let found = outlines.iter().position(|sides| is_within(sides, cell.at));
        // The next cell is most likely in the same region.
        found.inspect(|&index| outlines.swap(0, index)).is_some()
    })
}
