//! Taking a group apart into objects that may be close together, but never affect each other.

use std::collections::BTreeMap;

use super::groups::{Future, Group, Populations};
use crate::analysis::ash::BodyFinder;
use crate::analysis::cells::{LiveCell, Velocity, World};
use crate::analysis::effort::Metered;
use crate::analysis::objects::{Body, Islands, body};
use crate::analysis::work::{Guess, Miss, Work, ensure, optional};

/// What may be spent on following one group cell by cell, and for how many laps that must be enough.
const MOST_EFFORT: u64 = 150_000_000;
const LAPS_TO_AFFORD: u64 = 6;

/// The generations before the first look at how the group has come apart.
const FIRST_LOOK: u64 = 32;

/// No object of the group has a longer lap than `lap`.
pub fn refine(group: Group, lap: u64, world: &World, work: &mut Work) -> Guess<Vec<Group>> {
    // Ships that have left are the cheapest to take away, and the dearest to follow cell by cell.
    let future = Future::of(&world.board(&group.cells, work.control)?, lap, work)?;
    let (mut groups, rest) =
        without_fleets(group, |velocity| velocity != Velocity::REST, &future, world, work)?;
    let future = match groups.is_empty() {
        true => future,
        false => Future::of(&world.board(&rest.cells, work.control)?, lap, work)?,
    };
    let by_islands =
        work.with_at_most(MOST_EFFORT, |work| by_islands(&rest.cells, &future, lap, world, work));
    if let Some(parts) = optional(by_islands)? {
        groups.extend(parts);
    } else {
        let (fleets, rest) =
            without_fleets(rest, |velocity| velocity == Velocity::REST, &future, world, work)?;
        groups.extend(fleets.into_iter().chain([rest]));
    }
    Ok(groups)
}

/// Follows each cell's descent until the islands do by themselves what they do together.
fn by_islands(
    cells: &[LiveCell],
    future: &Future,
    lap: u64,
    world: &World,
    work: &mut Work,
) -> Guess<Vec<Group>> {
    let mut islands = Islands::new(cells, world, work.control)?;
    let (first, mut elapsed) = (islands.labels(), 0);
    loop {
        let until = FIRST_LOOK.max(2 * elapsed);
        while elapsed < until {
            if islands.is_one() {
                return Ok(vec![Group { cells: cells.to_vec(), bodies: None }]);
            }
            work.spend(islands.weight(), 1)?;
            islands.advance(work.control)?;
            elapsed += 1;
        }
        // It is no use beginning unless there is enough for several laps.
        ensure(
            elapsed > FIRST_LOOK
                || LAPS_TO_AFFORD * lap <= work.effort.generations_for(islands.weight()),
        )?;
        let parts = islands.parts(&first, work.control)?;
        let groups =
            parts.into_iter().map(|part| Group::new(part, world, work)).collect::<Guess<_>>()?;
        let groups = with_sparks(groups, elapsed, world, work)?;
        if groups.len() == 1 {
            return Ok(groups);
        }
        let mut shares = Vec::new();
        for group in &groups {
            let Some(share) = future.populations_of(group, work)? else { break };
            shares.push(share);
        }
        if shares.len() == groups.len() && future.is_made_of(&shares) {
            return Ok(groups);
        }
    }
}

/// A spark at the start has no known parents, so it looks like a group of its own. Each group that dies within that
/// many generations is joined to the nearest one that is not complete without it.
fn with_sparks(
    groups: Vec<Group>,
    generations: u64,
    world: &World,
    work: &mut Work,
) -> Guess<Vec<Group>> {
    let (mut ash, mut sparks, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for group in groups {
        if group.bodies.is_some() {
            ash.push(group);
            continue;
        }
        let mut run = Metered::new(&world.board(&group.cells, work.control)?);
        work.advance(&mut run, generations)?;
        if run.board().population() == 0 { sparks.push(group) } else { others.push(vec![group]) }
    }
    for spark in sparks {
        let (row, col) = spark.cells[0].at;
        let distance = |cell: &LiveCell| cell.at.0.abs_diff(row) + cell.at.1.abs_diff(col);
        let nearest = others.iter_mut().min_by_key(|set| set[0].cells.iter().map(distance).min());
        nearest.ok_or(Miss::NotFound)?.push(spark);
    }
    for set in others {
        ash.push(Group::joined(set, world, work)?);
    }
    Ok(ash)
}

/// Takes away the bodies of each chosen velocity, if the rest does just the same without them. Gives those, and the rest.
fn without_fleets(
    group: Group,
    is_chosen: fn(Velocity) -> bool,
    future: &Future,
    world: &World,
    work: &mut Work,
) -> Guess<(Vec<Group>, Group)> {
    let finder = BodyFinder { world, longest_period: 8, widest_gap: 0 };
    let mut fleets = BTreeMap::<_, (Vec<Body>, Vec<Populations>)>::new();
    for body in finder
        .take_apart(&group.cells, work)?
        .bodies
        .into_iter()
        .filter(|body| is_chosen(body.velocity()))
    {
        let alone = Group { cells: Vec::new(), bodies: Some(vec![body.clone()]) };
        if let Some(share) = future.populations_of(&alone, work)? {
            let (bodies, shares) = fleets.entry(body.velocity()).or_default();
            bodies.push(body);
            shares.push(share);
        }
    }
    let (mut rest, mut groups, mut taken) = (group, Vec::new(), Vec::new());
    for (bodies, shares) in fleets.into_values() {
        let cells = body::cells_at(&bodies, 0);
        let others = rest.cells.iter().copied().filter(|cell| cells.binary_search(cell).is_err());
        let others = Group { cells: others.collect(), bodies: None };
        if future
            .populations_of(&others, work)?
            .is_some_and(|share| future.is_made_of(&[&taken, &shares, &[share][..]].concat()))
        {
            groups.push(Group { cells, bodies: Some(bodies) });
            taken.extend(shares);
            rest = others;
        }
    }
    Ok((groups, rest))
}
