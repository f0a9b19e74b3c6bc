//! What a pattern seems to do from now on, and since when it has done so.

use num_integer::Integer;

use super::course::{Course, confirm_population};
use super::draft::Expected;
use super::film::Film;
use super::groups::independent_groups;
use super::refine::refine;
use crate::analysis::cells::{LiveCell, Velocity, World, found_in};
use crate::analysis::certificate::{Formula, Motion};
use crate::analysis::effort::{Metered, weight};
use crate::analysis::objects::{Body, body, first_return};
use crate::analysis::snapshot::Snapshot;
use crate::analysis::work::{Guess, Miss, Work, ensure, optional};
use crate::board::Board;

/// Groups that come near each other later than this are found by what they do to each other.
const LONGEST_WATCH: u64 = 4000;

/// A group of this many cells that shows no period is taken apart, as if into objects with laps up to this.
const FEWEST_CELLS_TO_REFINE: usize = 500;
const LAP_TO_REFINE: u64 = 64;

/// So few cells that no motion carries may be rotors. They are followed for at most so many of the longest laps.
const MOST_ROTOR_CELLS: usize = 64;
const MOST_LAPS_FOR_ROTOR: u64 = 16;

/// A guess at the future of the whole pattern. Time 0 is the present generation.
pub struct Forecast {
    bodies: Vec<Body>,
    machines: Vec<(Board, Course)>,
    /// They add up to the population.
    formulas: Vec<Formula>,
}

impl Forecast {
    /// `hints` are periods that the population of the whole has shown.
    pub fn of(
        board: &Board,
        horizon: u64,
        hints: &[u64],
        is_growing: bool,
        work: &mut Work,
    ) -> Guess<Self> {
        let (world, mut bodies, mut machines) = (World::of(board), Vec::new(), Vec::new());
        let (most, long_enough) = (work.effort.left() / 4 * 3, 4 * hints.iter().sum::<u64>() + 500);
        let as_one = |work: &mut Work| match hints.iter().max() {
            Some(_) if is_growing => Course::of_growth(board, hints, work),
            Some(&period) => {
                let laps = [1, 2, 3, 4].map(|times| times * period);
                work.spend(weight(board, work.control)?, period)?;
                ensure(first_return(&board.at_parity(), laps, work.control)?.is_some())?;
                Course::of(board, long_enough, &[], work)
            }
            None => Err(Miss::NotFound),
        };
        if let Some(course) = optional(work.with_at_most(most, as_one))? {
            machines.push((board.clone(), course));
        } else {
            let mut groups = independent_groups(board, (horizon / 4).min(LONGEST_WATCH), work)?;
            // A small group that has no order is the cheapest reason to give up.
            groups.sort_by_key(|group| group.cells.len());
            for group in groups {
                if let Some(ash) = group.bodies {
                    bodies.extend(ash);
                    continue;
                }
                let whole = world.board(&group.cells, work.control)?;
                let most = work.effort.left() / if is_growing { 1 } else { 2 };
                let hints = if is_growing { hints } else { &[] };
                let course =
                    work.with_at_most(most, |work| Course::of(&whole, horizon, hints, work));
                if let Some(course) = optional(course)? {
                    machines.push((whole, course));
                    continue;
                }
                // Large oscillators that lie side by side may have no common period within reach.
                ensure(!is_growing && group.cells.len() >= FEWEST_CELLS_TO_REFINE)?;
                let parts = refine(group, LAP_TO_REFINE, &world, work)?;
                ensure(parts.len() > 1)?;
                for part in parts {
                    if let Some(ash) = part.bodies {
                        bodies.extend(ash);
                    } else {
                        let part = world.board(&part.cells, work.control)?;
                        let course = Course::of(&part, horizon, &[], work)?;
                        machines.push((part, course));
                    }
                }
            }
        }
        ensure(!machines.is_empty())?;
        let mut formulas = Formula::of_bodies(&bodies);
        formulas.extend(machines.iter().map(|(_, course)| course.formula.clone()));
        let forecast = Self { bodies, machines, formulas };
        let Expected { laps, degree, .. } = forecast.expected();
        confirm_population(
            board,
            laps[laps.len() - 1],
            degree,
            |time| forecast.population_at(time),
            work,
        )?;
        Ok(forecast)
    }

    pub fn expected(&self) -> Expected {
        let longest = self.machines.iter().map(|(_, course)| Motion::longest_lap(&course.motions));
        let motions = self
            .machines
            .iter()
            .filter(|(_, course)| course.grows())
            .flat_map(|(_, course)| &course.motions);
        let mut laps = Vec::from_iter(motions.map(|motion| motion.lap).chain(longest));
        laps.sort_unstable();
        laps.dedup();
        let motions = match &self.machines[..] {
            [(_, only)] if only.grows() => only.motions.clone(),
            _ => Vec::new(),
        };
        Expected {
            laps,
            motions,
            degree: self.formulas.iter().map(Formula::degree).max().unwrap_or(0),
        }
    }

    fn population_at(&self, time: i64) -> i128 {
        self.formulas.iter().map(|formula| formula.at(time)).sum()
    }

    /// The first generation from which the population is that of the forecast, run backwards, and at which
    /// every cell is one that the forecast carries on. `history` ends now.
    pub fn first_settled(&self, history: &[Snapshot], work: &mut Work) -> Guess<Snapshot> {
        let now = history[history.len() - 1].elapsed;
        let mut early = self.first_with_population(history, work)?;
        if self.carries(&early, now, work)? {
            return Ok(early);
        }
        // The steps are doubled until they reach such a generation, and then halved.
        let (mut step, mut found) = (1, None);
        while step > 0 {
            ensure(early.elapsed < now + self.expected().lap())?;
            let later = early.later(step, work.control)?;
            if self.carries(&later, now, work)? {
                found = Some(later)
            } else {
                early = later
            }
            step = found.as_ref().map_or(2 * step, |found| (found.elapsed - early.elapsed) / 2);
        }
        Ok(found.unwrap_or(early))
    }

    fn first_with_population(&self, history: &[Snapshot], work: &mut Work) -> Guess<Snapshot> {
        let now = history[history.len() - 1].elapsed;
        for [from, to] in history.array_windows().rev() {
            let (mut run, mut last_miss) = (Metered::new(&from.board(work.control)?), None);
            for time in 0..to.elapsed - from.elapsed {
                work.advance(&mut run, time)?;
                let expected = self.population_at((from.elapsed + time) as i64 - now as i64);
                if run.board().population() as i128 != expected {
                    last_miss = Some(time);
                }
            }
            if let Some(time) = last_miss {
                return Ok(from.later(time + 1, work.control)?);
            }
        }
        Ok(history[0].clone())
    }

    fn carries(&self, snapshot: &Snapshot, now: u64, work: &mut Work) -> Guess<bool> {
        let time = snapshot.elapsed as i64 - now as i64;
        let mut cells = work.cells(&snapshot.board(work.control)?)?;
        let mut is_in_body =
            Vec::from_iter(found_in(&cells, (0, 0), &body::cells_at(&self.bodies, time)))
                .into_iter();
        cells.retain(|_| is_in_body.next() == Some(false));
        for (board, course) in &self.machines {
            // The inside of a solid area stays as it is, though its corners need no motion for that.
            let lap = Motion::longest_lap(&course.motions);
            let inside =
                (course.formula.degree() == 2).then_some(Motion { velocity: Velocity::REST, lap });
            let motions = course.motions.iter().copied().chain(inside);
            drop_carried(&mut cells, time, board, course, motions, work)?;
        }
        // A motion's lap may fit only the stator of an oscillator, such as the six cells that a beacon always has.
        // The population then shows the period of the rotor.
        for (board, course) in &self.machines {
            if let Formula::Table(table) = &course.formula
                && cells.len() <= MOST_ROTOR_CELLS
            {
                let longest = MOST_LAPS_FOR_ROTOR * Motion::longest_lap(&course.motions);
                let slower = course.motions.iter().filter_map(|&Motion { velocity, lap }| {
                    let whole = lap.lcm(&table.lap());
                    (lap < whole && whole <= longest).then_some(Motion { velocity, lap: whole })
                });
                drop_carried(&mut cells, time, board, course, slower, work)?;
            }
        }
        Ok(cells.is_empty())
    }
}

/// Takes out those cells of that time which one of the motions carries into the machine's future.
fn drop_carried(
    cells: &mut Vec<LiveCell>,
    time: i64,
    machine: &Board,
    course: &Course,
    motions: impl Iterator<Item = Motion>,
    work: &mut Work,
) -> Guess<()> {
    // An oscillator or a ship has all its phases in one lap. In a trail, a cell may be met once by chance.
    let (longest, mut film) = (Motion::longest_lap(&course.motions), Film::new(machine));
    let beyond = if course.grows() { &[2 * longest, 3 * longest + 256][..] } else { &[0] };
    for Motion { velocity, lap } in motions {
        if cells.is_empty() {
            break;
        }
        let mut is_there = vec![true; cells.len()];
        for beyond in beyond {
            let generations = ((-time).max(0).unsigned_abs() + beyond).next_multiple_of(lap);
            let later = film.cells_at((time + generations as i64) as u64, work)?;
            let found = found_in(cells, velocity.shift(generations), &later);
            is_there.iter_mut().zip(found).for_each(|(so_far, is_found)| *so_far &= is_found);
        }
        let mut is_there = is_there.into_iter();
        cells.retain(|_| is_there.next() == Some(false));
    }
    Ok(())
}
