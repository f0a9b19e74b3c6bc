//! Writing a certificate for a pattern that has settled, and mending it until the checker accepts it.

use super::course::{Course, confirm_population};
use super::debris::return_to_makers;
use super::fit::{self, Thoroughness};
use super::groups::{Group, groups_by_bounds, independent_groups};
use super::mixtures::{crossing, subsets};
use super::refine::refine;
use crate::analysis::ash::BodyFinder;
use crate::analysis::cache::MOST_RECORDED_CELLS;
use crate::analysis::cells::{LiveCell, Velocity, World};
use crate::analysis::certificate::{
    Certificate, Flaw, Formula, Machine, Members, Motion, Proof, neighbours,
};
use crate::analysis::effort::listing_cost;
use crate::analysis::objects::{Body, body};
use crate::analysis::work::{Guess, Miss, Work, ensure, optional};
use crate::board::Board;

/// How often a rejected certificate is mended.
const MOST_ROUNDS: usize = 12;

/// What it may cost to step a machine beside its neighbours, in laps times the cost of listing its cells.
/// Beyond that, they count as part of it. A breeder costs this many times more, since it grows.
const MOST_TO_WATCH: u128 = 30_000_000;
const BREEDER_SURCHARGE: u128 = 200;

struct Draft<'a> {
    world: World,
    expected: &'a Expected,
    population: u128,
    /// Whether the pattern is too large to be taken apart finely.
    is_large: bool,
    thoroughness: Thoroughness,
    bodies: Vec<Body>,
    machines: Vec<(Machine, Course)>,
}

/// What the objects of a pattern are expected to have.
pub struct Expected {
    /// Some of their laps, in order, and among them the longest.
    pub laps: Vec<u64>,
    /// Those of the whole, if it was taken as one machine.
    pub motions: Vec<Motion>,
    /// The highest of any formula for a population.
    pub degree: usize,
}

impl Expected {
    pub fn lap(&self) -> u64 {
        self.laps[self.laps.len() - 1]
    }
}

/// Puts a draft to the checker, and mends it for as long as the flaws suggest how.
pub fn prove(board: &Board, expected: &Expected, work: &mut Work) -> Guess<Proof> {
    let mut draft = Draft::new(board, expected, work)?;
    let (cells, mut divided) = (work.cells(board)?, Vec::new());
    for _ in 0..MOST_ROUNDS {
        draft.enclose_first_generations(work)?;
        let (certificate, world) = (draft.certificate(), &draft.world);
        let flaw = match Proof::check(certificate, &cells, world, &mut work.effort, work.control) {
            Ok(proof) => return Ok(proof),
            Err(flaw) => flaw,
        };
        match flaw {
            Flaw::Error(error) => return Err(error.into()),
            Flaw::Crowded(members) if !divided.contains(&members) => {
                draft.divide_streams(&members, work)?;
                divided.push(members);
            }
            Flaw::Crowded(members) | Flaw::Interaction(members) | Flaw::TooClose(members)
                if !members.machines.is_empty() =>
            {
                draft.join(vec![members], work)?;
            }
            Flaw::StrayCell | Flaw::CrowdedWithin => draft.take_more_care(work)?,
            _ => break,
        }
    }
    Err(Miss::NotFound)
}

impl<'a> Draft<'a> {
    /// Misses unless every object is steady from now on.
    fn new(board: &Board, expected: &'a Expected, work: &mut Work) -> Guess<Self> {
        let (world, lap) = (World::of(board), expected.lap());
        let to_watch = u128::from(lap)
            * listing_cost(board, work.control)?
            * [0, 1, BREEDER_SURCHARGE][expected.degree];
        let is_large = !expected.motions.is_empty()
            && (to_watch > MOST_TO_WATCH
                || Motion::common_lap(&expected.motions) > Formula::LONGEST_LAP);
        let (population, thoroughness, bodies, machines) =
            (board.population(), Thoroughness::Quick, Vec::new(), Vec::new());
        let mut draft = Self {
            world: world.clone(),
            expected,
            population,
            is_large,
            thoroughness,
            bodies,
            machines,
        };
        let mut unsteady = Vec::new();
        let groups = if is_large {
            groups_by_bounds(board, work)?
        } else {
            independent_groups(board, lap.max(64), work)?
        };
        for group in groups {
            // A body is taken apart later, and only once for each shape.
            if expected.degree == 0
                && group.bodies.is_none()
                && let Some(course) = optional(draft.course(&group.cells, work))?
                && is_small(&course)
            {
                draft.add_with(group.cells, course, work)?;
                continue;
            }
            let parts = if group.bodies.is_some() || is_large {
                vec![group]
            } else {
                refine(group, lap, &world, work)?
            };
            for Group { cells, bodies } in parts {
                if let Some(bodies) = bodies {
                    draft.bodies.extend(bodies);
                } else if let Some(course) = optional(draft.course(&cells, work))? {
                    draft.add_with(cells, course, work)?;
                } else {
                    unsteady.push(Group { cells, bodies });
                }
            }
        }
        if !unsteady.is_empty() {
            let groups = match is_large {
                true => vec![Group::joined(unsteady, &world, work)?],
                false => return_to_makers(unsteady, lap, &world, work)?,
            };
            groups.into_iter().try_for_each(|group| draft.add_unsteady(group.cells, work))?;
        }
        draft.join_touching_bodies(work)?;
        if is_large && draft.machines.len() + draft.bodies.len() > 1 {
            let mut sets = neighbours(&draft.certificate(), &world, work.control)?;
            sets.retain(|set| {
                set.machines
                    .iter()
                    .any(|&index| 2 * draft.machines[index].0.cells.len() as u128 > population)
            });
            draft.join(sets, work)?;
        }
        Ok(draft)
    }

    fn certificate(&self) -> Certificate {
        let machines = self.machines.iter().map(|(machine, _)| machine.clone());
        Certificate { bodies: self.bodies.clone(), machines: machines.collect() }
    }

    /// Where there are other objects, the checker needs the regions to hold the cells from the start.
    fn enclose_first_generations(&mut self, work: &mut Work) -> Guess<()> {
        let is_alone = self.machines.len() + self.bodies.len() == 1;
        let mut machines =
            self.machines.iter_mut().filter(|(_, course)| course.grows() && !is_alone);
        machines
            .try_for_each(|(machine, _)| fit::enclose_first_generations(machine, &self.world, work))
    }

    fn course(&self, cells: &[LiveCell], work: &mut Work) -> Guess<Course> {
        let (Expected { laps, motions, degree }, board) =
            (self.expected, self.world.board(cells, work.control)?);
        let as_whole = |work: &mut Work| Course::with_motions(&board, motions.clone(), 0, work);
        let is_most = !motions.is_empty() && 2 * cells.len() as u128 > self.population;
        if self.is_large
            && is_most
            && let Some(course) = optional(as_whole(work))?
        {
            return Ok(course);
        }
        let horizon = (degree + 2) as u64 * self.expected.lap() + 500;
        match Course::of(&board, horizon, if *degree > 0 { laps } else { &[] }, work) {
            // The motions were easier to see in the later generation that the forecast had.
            Err(Miss::NotFound) if is_most => as_whole(work),
            course => course,
        }
    }

    /// Takes the cells as one object.
    fn add(&mut self, cells: Vec<LiveCell>, work: &mut Work) -> Guess<()> {
        let course = self.course(&cells, work)?;
        self.add_with(cells, course, work)
    }

    /// Takes the cells as one object. If they are none, they are something that the nearest machine is
    /// still forming, as it does in every lap.
    fn add_unsteady(&mut self, mut cells: Vec<LiveCell>, work: &mut Work) -> Guess<()> {
        if let Some(course) = optional(self.course(&cells, work))? {
            return self.add_with(cells, course, work);
        }
        let (row, col) = cells[0].at;
        let distance = |cell: &LiveCell| cell.at.0.abs_diff(row) + cell.at.1.abs_diff(col);
        let growing = self.machines.iter().enumerate().filter(|(_, (_, course))| course.grows());
        let nearest = growing.min_by_key(|(_, (own, _))| own.cells.iter().map(distance).min());
        let (index, _) = nearest.ok_or(Miss::NotFound)?;
        cells.extend(self.machines.remove(index).0.cells);
        cells.sort_unstable();
        self.add(cells, work)
    }

    fn add_with(&mut self, cells: Vec<LiveCell>, course: Course, work: &mut Work) -> Guess<()> {
        let world = &self.world;
        let lap = course.motions[0].lap;
        if course.grows() {
            self.machines
                .push((fit::growth(cells, &course, &[], self.thoroughness, world, work)?, course));
        } else if is_small(&course)
            && let Some(body) =
                (BodyFinder { world, longest_period: lap, widest_gap: 0 }).body(&cells, work)?
        {
            self.bodies.push(body);
        } else {
            self.machines.push((fit::cycle(cells, &course, world, work)?, course));
        }
        Ok(())
    }

    fn join_touching_bodies(&mut self, work: &mut Work) -> Guess<()> {
        let finder = BodyFinder { world: &self.world, longest_period: u64::MAX, widest_gap: 0 };
        let inventory = finder.join_touching(std::mem::take(&mut self.bodies), work)?;
        self.bodies = inventory.bodies;
        inventory.loose.into_iter().try_for_each(|cells| self.add(cells, work))
    }

    /// Makes one object of each set.
    fn join(&mut self, mut sets: Vec<Members>, work: &mut Work) -> Guess<()> {
        // A ship that flies off cannot be part of an oscillator.
        for Members { bodies, machines } in &mut sets {
            if let [only] = machines[..]
                && let [motion] = self.machines[only].0.motions[..]
            {
                bodies.retain(|&index| self.bodies[index].velocity() == motion.velocity);
                ensure(!bodies.is_empty())?;
            }
        }
        let cells_of = |members: &Members| {
            let bodies =
                Vec::from_iter(members.bodies.iter().map(|&index| self.bodies[index].clone()));
            let mut cells: Vec<LiveCell> = body::cells_at(&bodies, 0);
            cells.extend(members.machines.iter().flat_map(|&index| &self.machines[index].0.cells));
            cells.sort_unstable();
            cells
        };
        let joined = Vec::from_iter(sets.iter().map(cells_of));
        remove(&mut self.bodies, sets.iter().flat_map(|members| &members.bodies));
        remove(&mut self.machines, sets.iter().flat_map(|members| &members.machines));
        for cells in joined {
            let (course, board) =
                (self.course(&cells, work)?, self.world.board(&cells, work.control)?);
            confirm_population(
                &board,
                Motion::longest_lap(&course.motions),
                course.formula.degree(),
                |time| course.formula.at(time),
                work,
            )?;
            self.add_with(cells, course, work)?;
        }
        Ok(())
    }

    /// Gives the machines a velocity for each place where another object crosses or follows a stream.
    fn divide_streams(&mut self, members: &Members, work: &mut Work) -> Guess<()> {
        let mut guests =
            Vec::from_iter(members.bodies.iter().map(|&index| self.bodies[index].velocity()));
        let mut lines: Vec<[Velocity; 2]> = Vec::new();
        for region in members.machines.iter().flat_map(|&index| &self.machines[index].0.regions) {
            guests.extend(&region.velocities);
            lines.extend(subsets(&region.velocities, 2).iter().map(|ends| [ends[0], ends[1]]));
        }
        lines.sort_unstable();
        lines.dedup();
        guests.extend(subsets(&lines, 2).iter().filter_map(|pair| crossing(pair[0], pair[1])));
        guests.sort_unstable();
        guests.dedup();
        members.machines.iter().try_for_each(|&index| self.refit(index, &guests, work))
    }

    fn take_more_care(&mut self, work: &mut Work) -> Guess<()> {
        ensure(self.machines.iter().any(|(_, course)| course.grows()))?;
        self.thoroughness = self.thoroughness.more().ok_or(Miss::NotFound)?;
        (0..self.machines.len()).try_for_each(|index| {
            let guests =
                Vec::from_iter(self.machines[index].0.motions.iter().map(|motion| motion.velocity));
            self.refit(index, &guests, work)
        })
    }

    fn refit(&mut self, index: usize, guests: &[Velocity], work: &mut Work) -> Guess<()> {
        let (machine, course) = &mut self.machines[index];
        if course.grows() {
            *machine = fit::growth(
                machine.cells.clone(),
                course,
                guests,
                self.thoroughness,
                &self.world,
                work,
            )?;
        }
        Ok(())
    }
}

/// Whether it is an oscillator or a ship of which every phase can be kept.
fn is_small(course: &Course) -> bool {
    let populations = (0..course.motions[0].lap as i64).map(|time| course.formula.at(time));
    !course.grows() && populations.sum::<i128>() <= MOST_RECORDED_CELLS.into()
}

fn remove<'a, T>(items: &mut Vec<T>, indices: impl Iterator<Item = &'a usize>) {
    let mut is_kept = vec![true; items.len()];
    indices.for_each(|&index| is_kept[index] = false);
    let mut is_kept = is_kept.into_iter();
    items.retain(|_| is_kept.next() == Some(true));
}
