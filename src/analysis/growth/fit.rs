//! Putting regions round the cells of a machine.

use num_integer::Integer;

use super::course::Course;
use super::film::Film;
use super::mesh::{Frame, Mesh};
use super::mixtures::subsets;
use crate::analysis::cells::{LiveCell, Velocity, World};
use crate::analysis::certificate::{Machine, Motion, Region, Side, is_within, window};
use crate::analysis::effort::Metered;
use crate::analysis::work::{Guess, Work, ensure};
use crate::base::geometry::{Cell, Coord};
use crate::base::numbers::divisors;

/// The most looks at the cells in the longest lap, if the laps allow it.
const MOST_LOOKS: u64 = 32;

/// A quick fit has no more looks than this.
const FEWEST_LOOKS: u64 = 12;

/// A fit waits until the parts of a machine have moved apart by its breadth. For linear growth, which has no fields
/// to tell from its streams, a quick one waits for no more than this.
const WIDEST_WHEN_QUICK: Coord = 1000;

/// How often a mesh may ask for more velocities.
const MOST_ROUNDS: usize = 3;

/// The reach of a side before any cell has been put within it.
const EMPTY: Coord = Coord::MIN / 4;

/// How hard to try. Each is tried only if the checker has rejected the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thoroughness {
    /// Some of the phases are looked at, and the regions get a margin for the others.
    Quick,
    /// As many phases as the checker looks at, and that many times as late, when the parts are further apart.
    Thorough(u64),
}

impl Thoroughness {
    pub fn more(self) -> Option<Self> {
        match self {
            Self::Quick => Some(Self::Thorough(1)),
            Self::Thorough(lateness) => (lateness < 16).then_some(Self::Thorough(4 * lateness)),
        }
    }
}

/// An oscillator or a ship.
pub fn cycle(
    cells: Vec<LiveCell>,
    course: &Course,
    world: &World,
    work: &mut Work,
) -> Guess<Machine> {
    let mut run = Metered::new(&world.board(&cells, work.control)?);
    let Motion { velocity, lap } = course.motions[0];
    let (motions, regions) = (course.motions.clone(), vec![empty_region(vec![velocity], world)]);
    let mut machine = Machine { cells, motions, stride: lap.div_ceil(MOST_LOOKS), regions };
    for time in machine.looks(0..lap) {
        let cells = work.cells_at(&mut run, time)?;
        enclose(&mut machine.regions[0], cells.iter().map(|cell| cell.at), time);
    }
    Ok(machine)
}

/// A machine that grows. `guests` are the velocities of other objects, at which its streams may have to be
/// divided.
pub fn growth(
    cells: Vec<LiveCell>,
    course: &Course,
    guests: &[Velocity],
    thoroughness: Thoroughness,
    world: &World,
    work: &mut Work,
) -> Guess<Machine> {
    let (board, bounds) = (world.board(&cells, work.control)?, world.bounds(&cells));
    let centre = ((bounds.top + bounds.rows / 2) as i64, (bounds.left + bounds.cols / 2) as i64);
    let (mut mesh, mut film) = (Mesh::new(course.motions.clone(), centre), Film::new(&board));
    let lateness = if let Thoroughness::Thorough(lateness) = thoroughness { lateness } else { 1 };
    let is_hurried = thoroughness == Thoroughness::Quick && course.formula.degree() == 1;
    let widest = if is_hurried { WIDEST_WHEN_QUICK } else { 1 << 24 };
    let breadth = bounds.rows.max(bounds.cols).min(widest) as u64;
    let first_time = |mesh: &Mesh| {
        lateness * (mesh.time_to_part(breadth) + 3 * Motion::longest_lap(&mesh.motions))
    };
    let mut stride = 1;
    for round in 1.. {
        stride = align_laps(&mut mesh, world);
        let (first, motions) = (first_time(&mesh), mesh.motions.clone());
        let gap = gap_between_frames(&mesh, first, course.formula.degree());
        let frames = [first, first + gap, first + 2 * gap]
            .map(|time| frame(&mut film, time, &motions, work));
        if mesh.complete(&frames.into_iter().collect::<Guess<Vec<_>>>()?, guests)? {
            break;
        }
        ensure(round < MOST_ROUNDS)?;
    }

    let (first, motions) = (first_time(&mesh), mesh.motions.clone());
    let regions = mesh.faces.iter().map(|&face| empty_region(mesh.corners(face), world)).collect();
    let mut machine = Machine { cells, motions: motions.clone(), stride, regions };
    let longest = Motion::longest_lap(&motions);
    let skip = if thoroughness == Thoroughness::Quick {
        (longest / stride).div_ceil(FEWEST_LOOKS)
    } else {
        1
    };
    for time in machine.looks(first..first + longest).step_by(skip as usize) {
        let (_, cells, masks) = frame(&mut film, time, &motions, work)?;
        let mut in_faces = vec![Vec::new(); mesh.faces.len()];
        for (cell, mask) in cells.iter().zip(masks) {
            ensure(mask != 0)?;
            in_faces[mesh.face_of(cell, mask, time)].push(cell.at);
        }
        for (region, cells) in machine.regions.iter_mut().zip(in_faces) {
            enclose(region, cells.into_iter(), time);
        }
    }
    machine.regions.retain(|region| region.sides[0].reach != EMPTY);
    let margin = if skip > 1 {
        Coord::from(4 + skip * stride / 3) * Coord::from(world.rule.range())
    } else {
        0
    };
    machine.regions.iter_mut().for_each(|region| *region = region.padded(margin));
    let velocities = Region::velocities_of(&machine.regions);
    machine.motions.retain(|motion| velocities.contains(&motion.velocity));
    Ok(machine)
}

/// Widens the regions until they hold the cells at each look before the checker's window.
pub fn enclose_first_generations(
    machine: &mut Machine,
    world: &World,
    work: &mut Work,
) -> Guess<()> {
    let (mut run, mut time) = (Metered::new(&world.board(&machine.cells, work.control)?), 0);
    // The window moves on as the regions get wider.
    while let Some(end) =
        window(machine, world).map(|window| window.start + 1).filter(|&end| end > time)
    {
        for time in machine.looks(time..end) {
            enclose_strays(&mut machine.regions, &work.cells_at(&mut run, time)?, time);
        }
        time = end;
    }
    Ok(())
}

/// Frames that are a common lap apart are the easiest to compare. If that is too long, even the slowest
/// stream must have time to gain something. In a breeder, uneven gains over that time would look like fields.
fn gap_between_frames(mesh: &Mesh, first: u64, degree: usize) -> u64 {
    /// Over fewer generations, the cells on the border of two fields may hide how each of them grows.
    const CLEAR_GAP: u64 = 16;
    let (common, longest) = (Motion::common_lap(&mesh.motions), Motion::longest_lap(&mesh.motions));
    if common <= first / 2 {
        return ((first / 4).min(CLEAR_GAP) / common).max(1) * common;
    } else if degree == 2 {
        return longest;
    }
    let shifts = mesh.motions.iter().flat_map(|motion| <[i64; 2]>::from(motion.shift()));
    let furthest = shifts.map(i64::unsigned_abs).max().unwrap_or(0);
    (mesh.time_to_part(furthest).min(first / 4) / longest).max(1) * longest
}

fn frame(film: &mut Film, time: u64, motions: &[Motion], work: &mut Work) -> Guess<Frame> {
    let cells = film.cells_at(time, work)?;
    let masks = film.masks(&cells, time, motions, work)?;
    Ok((time, cells, masks))
}

/// Chooses a stride, and lengthens the short laps so that it divides them all. A longer stride needs wider
/// margins. They should not exceed the distance by which the parts separate in the longest lap.
fn align_laps(mesh: &mut Mesh, world: &World) -> u64 {
    let longest = Motion::longest_lap(&mesh.motions);
    let most = (longest / mesh.time_to_part(4 * world.rule.range() as u64).max(1))
        .max(longest.div_ceil(MOST_LOOKS));
    let suits = |stride: &u64| {
        *stride <= most && mesh.motions.iter().all(|motion| motion.lap.lcm(stride) <= longest)
    };
    let stride = divisors(longest).into_iter().rfind(suits).unwrap_or(1);
    mesh.motions.iter_mut().for_each(|motion| motion.lap = motion.lap.lcm(&stride));
    stride
}

/// It has sides along the rows, the columns, the diagonals and the lines between its velocities.
fn empty_region(velocities: Vec<Velocity>, world: &World) -> Region {
    let mut normals = match world.circumferences() {
        (Some(_), None) => vec![(0, 1)],
        (None, Some(_)) => vec![(1, 0)],
        _ => vec![(1, 0), (0, 1), (1, 1), (1, -1)],
    };
    for ends in subsets(&velocities, 2).iter().filter(|_| !world.space.wraps()) {
        let scale = ends[0].time().lcm(&ends[1].time()) as u64;
        let [from, to] = [ends[0].shift(scale), ends[1].shift(scale)];
        let (down, across) = (to.1 - from.1, from.0 - to.0);
        let common = down.gcd(&across);
        normals.push((down / common, across / common).max((-down / common, -across / common)));
    }
    normals.sort_unstable();
    normals.dedup();
    let both_ways =
        normals.into_iter().flat_map(|(down, across)| [(down, across), (-down, -across)]);
    Region { velocities, sides: both_ways.map(|normal| Side { normal, reach: EMPTY }).collect() }
}

/// Moves the sides out until the region has these cells at that time.
fn enclose(region: &mut Region, cells: impl Iterator<Item = Cell> + Clone, time: u64) {
    let standing = region.at(time);
    for (side, standing) in region.sides.iter_mut().zip(standing) {
        let furthest = cells.clone().map(|cell| side.measure(cell)).max();
        side.reach += furthest.map_or(0, |furthest| (furthest - standing.reach).max(0));
    }
}

/// In the first laps a stream may be too short to hold the cells at its ends. Each goes to the nearest region.
fn enclose_strays(regions: &mut [Region], cells: &[LiveCell], time: u64) {
    let mut outlines = Vec::from_iter(regions.iter().map(|region| region.at(time)));
    let mut nearest = 0;
    for cell in cells.iter().map(|cell| cell.at) {
        if is_within(&outlines[nearest], cell) {
            continue;
        }
        let excess = |side: &Side| {
            (side.measure(cell) - side.reach)
                / Coord::from(side.normal.0.abs() + side.normal.1.abs())
        };
        let distance = |&index: &usize| {
            (!is_within(&outlines[index], cell), outlines[index].iter().map(excess).max())
        };
        nearest = (0..regions.len()).min_by_key(distance).unwrap_or(0);
        if !is_within(&outlines[nearest], cell) {
            enclose(&mut regions[nearest], [cell].into_iter(), time);
            outlines[nearest] = regions[nearest].at(time);
        }
    }
}
