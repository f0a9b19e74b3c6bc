//! What a machine adds in each common lap of its motions.
//!
//! Its streams are cut off just short of their ends, in two frames that are a lap apart. The cuts move with
//! the ends, so they do the same damage to both, and the later frame has just one lap's products more.

use std::collections::BTreeMap;

use crate::analysis::ash::BodyFinder;
use crate::analysis::cells::{LiveCell, World, cells_of, clusters_in};
use crate::analysis::certificate::{Machine, Motion, Table, is_within};
use crate::analysis::objects::{Body, Islands, Part, body, tally};
use crate::analysis::work::Work;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::board::Board;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Product {
    Object {
        label: String,
        is_moving: bool,
    },
    /// One of the cells that hang together all along a stream.
    WickCell,
    /// A cell that is in no object and no wick.
    OtherCell,
}

/// For how many generations the products are followed cell by cell, if they are not plain to see.
const TIMES_FOLLOWED: [u64; 3] = [32, 192, 768];

/// The streams that are followed are at least this many times the rule's range long.
const LEAST_LENGTH: u64 = 400;

type Products = Vec<(Product, u64)>;

/// `board` is the machine at `time`, a whole number of laps, when its regions are apart. Wick cells come last.
pub fn products_of(
    machine: &Machine,
    table: &Table,
    board: &Board,
    time: u64,
    work: &mut Work,
) -> Result<Products> {
    let (world, lap, control) =
        (World::of(board), Motion::common_lap(&machine.motions), work.control);
    // The machine itself may have the longest lap, but no product can have a longer one.
    let finder = BodyFinder {
        world: &world,
        longest_period: Motion::longest_lap(&machine.motions),
        widest_gap: 8,
    };
    let [earlier, later] = streams(machine, board, time, 0, control)?;
    let most = 100_000 + 100 * later.len() as u64;
    let mut take_apart = |cells| work.with_at_most(most, |work| finder.take_apart(cells, work));
    let (found, rest) = surplus(
        &take_apart(&earlier)?.bodies,
        &take_apart(&later)?.bodies,
        table.gain(0, lap),
        control,
    )?;
    if rest == 0 {
        return Ok(found);
    }

    // Products that touch may still be objects, and so may a ship whose pieces are far apart.
    let shifts = Vec::from_iter(machine.motions.iter().map(|motion| motion.velocity.shift(lap)));
    let gaps =
        shifts.iter().flat_map(|a| shifts.iter().map(|b| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1))));
    let laps =
        LEAST_LENGTH * world.rule.range() as u64 / gaps.filter(|&gap| gap > 0).min().unwrap_or(1);
    let frames = streams(machine, board, time, laps, control)?;
    let [earlier, later] = frames.each_ref().map(|cells| Islands::new(cells, &world, control));
    let (mut earlier, mut later, mut elapsed) = (earlier?, later?, 0);
    for time in TIMES_FOLLOWED {
        let finder = BodyFinder { world: &world.after(time), ..finder };
        let mut bodies = |islands| bodies_after(islands, time - elapsed, &finder, work);
        let (Some(earlier), Some(later)) = (bodies(&mut earlier)?, bodies(&mut later)?) else {
            break;
        };
        let (objects, cells) = surplus(&earlier, &later, table.gain(time, lap), control)?;
        if cells == 0 {
            return Ok(objects);
        }
        elapsed = time;
    }

    let longest =
        |cells| Ok::<_, Error>(clusters_in(&world, cells, control)?.iter().map(<[_]>::len).max());
    Ok(match longest(&frames[0])? < longest(&frames[1])? {
        true => [found, vec![(Product::WickCell, rest)]].concat(),
        // What seemed to be objects may be pieces of something larger.
        false => vec![(Product::OtherCell, table.gain(0, lap) as u64)],
    })
}

/// The cells that are in no region of a single velocity, that many laps after `time` and one lap more.
fn streams(
    machine: &Machine,
    board: &Board,
    time: u64,
    laps: u64,
    control: &Control,
) -> Result<[Vec<LiveCell>; 2]> {
    let lap = Motion::common_lap(&machine.motions);
    let (mut frames, mut later) = ([Vec::new(), Vec::new()], board.clone());
    for (cells, laps) in frames.iter_mut().zip(laps..) {
        later.advance(board.generation() + laps * lap - later.generation(), control)?;
        let ends = machine.regions.iter().filter(|region| region.velocities.len() == 1);
        let ends = Vec::from_iter(ends.map(|region| region.at(time + laps * lap)));
        *cells = cells_of(&later, control)?;
        cells.retain(|cell| !ends.iter().any(|sides| is_within(sides, cell.at)));
    }
    Ok(frames)
}

/// The islands that are bodies after that many more generations. `None` if the effort runs out.
fn bodies_after(
    islands: &mut Islands,
    generations: u64,
    finder: &BodyFinder,
    work: &mut Work,
) -> Result<Option<Vec<Body>>> {
    for _ in 0..generations {
        if !work.effort.spend(islands.weight(), 1) {
            return Ok(None);
        }
        islands.advance(work.control)?;
    }
    let (mut bodies, labels) = (Vec::new(), islands.labels());
    for part in islands.parts(&labels, work.control)? {
        bodies
            .extend(work.with_at_most(2000 * part.len() as u64, |work| finder.body(&part, work))?);
    }
    Ok(Some(bodies))
}

/// The objects of which the later frame has more, and how many cells of the `gain` they leave out.
fn surplus(
    earlier: &[Body],
    later: &[Body],
    gain: i128,
    control: &Control,
) -> Result<(Products, u64)> {
    let (mut counts, mut in_objects) = (BTreeMap::<_, i128>::new(), 0);
    for (bodies, sign) in [(earlier, -1), (later, 1)] {
        // What depends on the edges of a tube has no code, so only its size tells it from others of its name.
        let size =
            |part: &Part| if part.species.apgcode().is_empty() { part.cells.len() } else { 0 };
        let mut parts = body::parts_at(bodies, 0, control)?;
        parts.sort_by_key(size);
        for same_size in parts.chunk_by(|a, b| size(a) == size(b)) {
            for object in tally(same_size) {
                let key = (object.label(), object.is_moving(), object.apgcode, size(&same_size[0]));
                *counts.entry(key).or_default() += sign * object.count as i128;
            }
        }
        in_objects += sign * body::population_at(bodies, 0) as i128;
    }
    // A wick may be one still life, which is a different one in each frame.
    let is_plain = counts.values().all(|&count| count >= 0) && in_objects <= gain;
    let rest = if is_plain { gain - in_objects } else { gain };
    let objects = counts.into_iter().filter(|&(_, count)| is_plain && count > 0);
    let objects = objects.map(|((label, is_moving, ..), count)| {
        (Product::Object { label, is_moving }, count as u64)
    });
    Ok((objects.collect(), rest as u64))
}

/// Whether most of the cells hang together, as an agar does.
pub fn is_solid(cells: &[LiveCell], world: &World, control: &Control) -> Result<bool> {
    Ok(clusters_in(world, cells, control)?.iter().any(|cluster| 2 * cluster.len() > cells.len()))
}
