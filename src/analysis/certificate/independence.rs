//! Checking that objects which come near each other do together just what they do alone.
//!
//! They are stepped side by side, generation by generation, until their regions are no longer crowded.
//! From then on every place where they are near is a copy of one that has been seen.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::claim::{Certificate, Machine, Members};
use super::crowding::uncrowded_from;
use super::flaw::{Flaw, require};
use super::machine::{leeway, window};
use super::motion::Motion;
use super::region::{Region, last_overlap};
use crate::analysis::cells::{LiveCell, UnionFind, Velocity, World, layers_of};
use crate::analysis::effort::{Effort, Metered};
use crate::analysis::objects::{Body, body, common_period};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Coord, Rect};
use crate::engine::{Layers, Quadtree};

/// What it takes to fetch 32×32 cells from two engines and compare them.
const PER_LEAF: u128 = 70;

/// Bodies that have one period and one displacement, with their cells in each phase that has been asked for.
struct Cohort {
    bodies: Vec<Body>,
    phases: BTreeMap<u64, Layers>,
}

impl Cohort {
    fn all_of(mut bodies: Vec<Body>) -> Vec<Self> {
        let motion = |body: &Body| (body.orbit().period(), body.orbit().displacement);
        bodies.sort_by_key(motion);
        let cohorts = bodies.chunk_by(|a, b| motion(a) == motion(b));
        cohorts.map(|bodies| Self { bodies: bodies.to_vec(), phases: BTreeMap::new() }).collect()
    }

    fn at(&mut self, time: u64, control: &Control) -> Result<Layers> {
        let orbit = self.bodies[0].orbit();
        let (phase, (_, (down, across))) = (time % orbit.period(), orbit.at(time as i64));
        let cells = match self.phases.entry(phase) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(layers_of(&body::cells_at(&self.bodies, phase as i64), control)?)
            }
        };
        Ok(cells.shifted(down.into(), across.into()))
    }
}

/// Its regions, widened to hold every cell that it can affect in any generation.
fn reach_of_machine(machine: &Machine, world: &World) -> Vec<Region> {
    let margin = leeway(machine, world) + Coord::from(world.rule.range());
    machine.regions.iter().map(|region| region.padded(margin)).collect()
}

fn reach_of_body(bounds: Rect, velocity: Velocity, world: &World) -> Region {
    let mut region = Region::moving(bounds.padded(world.rule.range().into()), velocity);
    // Round a tube no direction leads away.
    let (rows, cols) = world.circumferences();
    region.sides.retain(|side| if side.normal.0 == 0 { cols.is_none() } else { rows.is_none() });
    region
}

/// The sets of two or more objects in which each may come near another, of which one is a machine.
pub fn neighbours(
    certificate: &Certificate,
    world: &World,
    control: &Control,
) -> Result<Vec<Members>> {
    let machines =
        Vec::from_iter(certificate.machines.iter().map(|machine| reach_of_machine(machine, world)));
    let bodies = certificate.bodies.iter();
    let bodies = Vec::from_iter(
        bodies.map(|body| vec![reach_of_body(body.bounds(), body.velocity(), world)]),
    );
    let count = machines.len() + bodies.len();
    let mut groups = UnionFind::new(count);
    for (index, own) in machines.iter().enumerate() {
        for (other, others) in machines.iter().chain(&bodies).enumerate().skip(index + 1) {
            control.check()?;
            if groups.root(index) != groups.root(other) && last_contact(own, others).is_some() {
                groups.join(index, other);
            }
        }
    }
    let members = |set: Vec<usize>| {
        let (own, others) = set.split_at(set.partition_point(|&index| index < machines.len()));
        Members {
            machines: own.to_vec(),
            bodies: others.iter().map(|index| index - machines.len()).collect(),
        }
    };
    let sets = groups.sets((0..count).map(|index| (index, index)));
    Ok(sets.into_iter().filter(|set| set.len() > 1).map(members).collect())
}

/// How long these neighbours have to be watched. `None` if their regions stay crowded.
pub fn time_to_watch(certificate: &Certificate, members: &Members, world: &World) -> Option<u64> {
    let bodies = || members.bodies.iter().map(|&index| &certificate.bodies[index]);
    let machines = || members.machines.iter().map(|&index| &certificate.machines[index]);

    // The bodies of one velocity count as one region.
    let mut fleets = BTreeMap::new();
    for body in bodies() {
        let bounds = fleets.entry(body.velocity()).or_insert(body.bounds());
        *bounds = bounds.union(body.bounds());
    }
    let mut objects = Vec::from_iter(machines().map(|machine| reach_of_machine(machine, world)));
    objects.extend(
        fleets.into_iter().map(|(velocity, bounds)| vec![reach_of_body(bounds, velocity, world)]),
    );
    let pairs = (0..members.machines.len())
        .flat_map(|own| (own + 1..objects.len()).map(move |other| (own, other)));
    let last = pairs.filter_map(|(own, other)| last_contact(&objects[own], &objects[other])).max();
    if let Ok(parted) = u64::try_from(last.unwrap_or(0)) {
        return Some(parted.saturating_add(1));
    }

    let laps = machines().map(|machine| Motion::common_lap(&machine.motions));
    let lap = common_period(laps.chain(bodies().map(|body| body.orbit().period())))?;
    let regions = objects.concat();
    let motions = Vec::from_iter(
        Region::velocities_of(&regions).into_iter().map(|velocity| Motion { velocity, lap }),
    );
    let mut until = uncrowded_from(&regions, &motions, 0)?;
    for machine in machines() {
        until = until.max(window(machine, world)?.start + lap);
    }
    Some(until.saturating_add(1))
}

fn last_contact(own: &[Region], others: &[Region]) -> Option<Coord> {
    own.iter().flat_map(|a| others.iter().filter_map(move |b| last_overlap(&[a, b]))).max()
}

/// Steps the members together and alone up to that time.
pub fn watch(
    certificate: &Certificate,
    members: &Members,
    until: u64,
    world: &World,
    effort: &mut Effort,
    control: &Control,
) -> Result<(), Flaw> {
    let bodies =
        Vec::from_iter(members.bodies.iter().map(|&index| certificate.bodies[index].clone()));
    let machines = || members.machines.iter().map(|&index| &certificate.machines[index].cells);
    let mut cells = body::cells_at(&bodies, 0);
    machines().for_each(|own| cells.extend(own));
    cells.sort_unstable();
    let start = |cells: &[LiveCell]| world.board(cells, control).map(|board| Metered::new(&board));
    let mut together = start(&cells)?;
    let mut alone = machines().map(|cells| start(cells)).collect::<Result<Vec<_>>>()?;

    let (mut cohorts, mut cost) = (Cohort::all_of(bodies), 0);
    for time in 1..=until {
        let too_close = || Flaw::TooClose(members.clone());
        for run in alone.iter_mut().chain([&mut together]) {
            require(run.advance_to(time, effort, control)?, too_close())?;
        }
        let whole = together.board().layers(control)?;
        if time % 64 == 1 {
            cost = PER_LEAF * (whole.live.leaf_count() + 8 * (alone.len() + cohorts.len()) as u128);
            require(until - time <= effort.generations_for(cost), too_close())?;
        }
        require(effort.spend(cost, 1), too_close())?;

        let mut parts =
            alone.iter().map(|run| run.board().layers(control)).collect::<Result<Vec<_>>>()?;
        for cohort in &mut cohorts {
            parts.push(cohort.at(time, control)?);
        }
        let in_machines: u128 = alone.iter().map(|run| run.board().population()).sum();
        let in_cohorts: u128 =
            cohorts.iter().map(|cohort| body::population_at(&cohort.bodies[..], time as i64)).sum();
        let population = in_machines + in_cohorts;
        let mut rest = whole.clone();
        for part in &parts {
            rest = Layers::from_iter(rest.differences(part, control)?);
        }
        // Cells that two parts share would cancel, which the populations rule out.
        if population != whole.population() || !rest.iter().all(Quadtree::is_empty) {
            let place = rest.iter().find_map(|tree| tree.cells(control).ok()?.first().copied());
            let Some(place) = place else { return Err(Flaw::Interaction(members.clone())) };
            let near = Rect::cell(place).padded(world.contact().into());
            return Err(Flaw::Interaction(those_near(
                near,
                certificate,
                members,
                time,
                &parts,
                control,
            )?));
        }
    }
    Ok(())
}

/// The members that have cells in that area at that time, which tells the guessing what to mend.
fn those_near(
    area: Rect,
    certificate: &Certificate,
    members: &Members,
    time: u64,
    machines: &[Layers],
    control: &Control,
) -> Result<Members> {
    let mut near = Members::default();
    for (&index, cells) in members.machines.iter().zip(machines) {
        near.machines.extend((!cells.live.cropped(area, control)?.is_empty()).then_some(index));
    }
    near.bodies.extend(members.bodies.iter().filter(|&&index| {
        certificate.bodies[index]
            .cells_at(time as i64)
            .any(|cell| area.encloses(Rect::cell(cell.at)))
    }));
    Ok(if near.machines.len() + near.bodies.len() > 1 { near } else { members.clone() })
}
