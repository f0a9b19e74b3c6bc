//! Establishing that a gun or a puffer grows for ever.
//!
//! The *engine* is what does not recur by itself, with enough of its surroundings. Alone, it must
//! become itself again, perhaps shifted, plus some bodies: its *products*. That gives a model of the
//! whole future: the engine, a stream of each product, and the bodies that were there already. The
//! real pattern is then compared with the model, cell for cell, until these have met in every way in
//! which they ever can.

use rustc_hash::FxHashSet;

use super::body::{self, Body, difference};
use super::crossing::{self, Drifter};
use super::population::gains_steadily;
use super::survey::Survey;
use crate::analysis::object::tally;
use crate::analysis::orbit::Orbit;
use crate::analysis::world::{LiveCell, World, cells_of, moved};
use crate::analysis::{Kind, Object, Outcome};
use crate::board::Board;
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Cell, Coord};

/// Time is counted from the checkpoint.
struct Model {
    engine: Body,
    /// As they are one period later, moved back by the engine's displacement.
    products: Vec<Body>,
    bystanders: Vec<Body>,
}

pub fn establish(
    checkpoints: &[Board],
    population_period: u64,
    longest_period: u64,
    control: &Control,
) -> Result<Option<Outcome>> {
    let board = &checkpoints[checkpoints.len() - 1];
    let world = World::of(board);
    // The population cannot tell a phase from its mirror image, nor a glider's phases apart.
    let longest_period = longest_period.min(8 * population_period);
    let mut survey = Survey::new(world, longest_period.max(30), control);
    let (bodies, loose) = survey.take_apart(&cells_of(board, control)?, 8)?;
    let clusters = Vec::from_iter(loose.iter().map(|cluster| world.bounds(cluster)));

    let mut tried = None;
    for margin in (1..10)
        .map(|doublings| Coord::from(world.rule.range()) << doublings)
        .filter(|_| !loose.is_empty())
    {
        let is_near = |body: &Body| {
            clusters.iter().any(|cluster| cluster.padded(margin).overlaps(body.bounds()))
        };
        let (parts, bystanders): (Vec<Body>, Vec<Body>) = bodies.iter().cloned().partition(is_near);
        if tried.replace(parts.len()) == Some(parts.len()) {
            continue;
        }
        let cells = Vec::from_iter(
            loose.concat().into_iter().chain(parts.iter().flat_map(|part| part.cells_at(0))),
        );
        let Some((engine, surplus)) = find_engine(&cells, world, longest_period, control)? else {
            continue;
        };
        let (products, leftovers) =
            Survey::new(world, longest_period.max(30), control).take_apart(&surplus, 8)?;
        let model = Model { engine, products, bystanders };
        if leftovers.is_empty() && model.is_confirmed_by(board, 16 * longest_period, control)? {
            return model.outcome(&checkpoints[0], board, &survey, control).map(Some);
        }
    }
    Ok(None)
}

/// Runs the cells until they contain themselves again. Returns them as a body, and the surplus.
fn find_engine(
    cells: &[LiveCell],
    world: World,
    longest_period: u64,
    control: &Control,
) -> Result<Option<(Body, Vec<LiveCell>)>> {
    let origin = world.origin_near(cells[0].at);
    let mut shape = Vec::from_iter(moved(cells, (-origin.0, -origin.1)));
    let mut board = world.board(&shape, control)?;
    let first = shape[0].at;
    for period in 1..=longest_period {
        board.advance(1, control)?;
        if board.population() <= shape.len() as u128 {
            continue;
        }
        let later = cells_of(&board, control)?;
        let holds_shape = |&shift @ (down, across): &Cell| {
            down.unsigned_abs().max(across.unsigned_abs()) <= period * world.rule.range() as u64
                && world.is_same_after(period, shift)
                && moved(&shape, shift).all(|cell| board.state(cell.at) == cell.state)
        };
        let mut shifts = later.iter().map(|cell| (cell.at.0 - first.0, cell.at.1 - first.1));
        if let Some(shift) = shifts.find(holds_shape) {
            shape.sort_unstable();
            let surplus = moved(&later, (-shift.0, -shift.1))
                .filter(|cell| shape.binary_search(cell).is_err());
            let surplus = Vec::from_iter(moved(&Vec::from_iter(surplus), origin));
            return Ok(Some((
                Body::new(Orbit::record(&shape, world, period, shift, control)?).at(origin),
                surplus,
            )));
        }
    }
    Ok(None)
}

impl Model {
    fn period(&self) -> i64 {
        self.engine.orbit.period() as i64
    }

    /// The period after which every body is in the same phase.
    fn common_period(&self) -> Option<u64> {
        body::common_period(
            [&self.engine].into_iter().chain(&self.products).chain(&self.bystanders),
        )
    }

    fn cells_at(&self, time: i64) -> impl Iterator<Item = LiveCell> {
        let (period, (down, across)) = (self.period(), self.engine.orbit.displacement);
        let made = (1..=time / period).flat_map(move |laps| {
            let cells = self
                .products
                .iter()
                .flat_map(move |product| product.cells_at(time - laps * period));
            cells.map(move |LiveCell { at: (row, col), state }| LiveCell {
                at: (row + laps * down, col + laps * across),
                state,
            })
        });
        let bystanders = self.bystanders.iter().flat_map(move |body| body.cells_at(time));
        self.engine.cells_at(time).chain(bystanders).chain(made)
    }

    /// The time by which everything has met in every way that it ever will, but for their phases;
    /// `None` if there is no such time. `scale` is the common period.
    fn last_new_meeting<'a>(&'a self, scale: Coord, control: &Control) -> Result<Option<Coord>> {
        let drifter = |body: &'a Body, is_stream| Drifter {
            body,
            drift: difference(body.velocity.scaled(scale), self.engine.velocity.scaled(scale)),
            is_stream,
        };
        let lasting = Vec::from_iter(self.bystanders.iter().chain([&self.engine]).cloned());
        let streams = Vec::from_iter(self.products.iter().map(|product| drifter(product, true)));
        let mut last = body::last_contact(&lasting, control)?.unwrap_or(0).max(0);
        for &stream in &streams {
            control.check()?;
            if stream.drift == [0, 0] {
                return Ok(None);
            }
            let others =
                self.bystanders.iter().chain([&self.engine]).map(|body| drifter(body, false));
            for other in others.chain(streams.iter().copied()) {
                match crossing::last_new_meeting(stream, other, scale) {
                    Some(time) => last = last.max(time),
                    None => return Ok(None),
                }
            }
        }
        Ok(Some(last))
    }

    /// Whether the board follows the model for long enough to prove it, which must be at most `longest`.
    fn is_confirmed_by(&self, board: &Board, longest: u64, control: &Control) -> Result<bool> {
        let longest = Coord::from(longest.max(1024));
        let common_period = self.common_period().map_or(Coord::MAX, Coord::from);
        if common_period > longest {
            return Ok(false);
        }
        let Some(last_meeting) = self.last_new_meeting(common_period, control)? else {
            return Ok(false);
        };
        // A bystander is a period ahead of the first product, and may be a period further on its way.
        let end = last_meeting + common_period + 3 * Coord::from(self.period());
        if end > longest {
            return Ok(false);
        }
        let mut board = board.clone();
        for time in 1..=end as i64 {
            board.advance(1, control)?;
            if !body::agree(&board, self.cells_at(time), control)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// An engine at rest may be several guns: one for each patch of ground that it works on and that a
    /// product leaves from.
    fn count_guns(&self, survey: &Survey) -> Result<usize> {
        let made =
            FxHashSet::from_iter(self.products.iter().flat_map(|product| product.cells_at(0)));
        let ground: FxHashSet<LiveCell> = (0..self.period())
            .flat_map(|time| self.engine.cells_at(time))
            .chain(made.iter().copied())
            .collect();
        let patches = survey.clusters(&Vec::from_iter(ground))?;
        Ok(patches.iter().filter(|patch| patch.iter().any(|cell| made.contains(cell))).count())
    }

    /// Growth has set in once the population gains steadily, and every cell is part of the model run
    /// backwards, in which the products that have yet to be made are there already.
    fn outcome(
        &self,
        start: &Board,
        checkpoint: &Board,
        survey: &Survey,
        control: &Control,
    ) -> Result<Outcome> {
        let (elapsed, lap) =
            (checkpoint.generation() - start.generation(), self.common_period().unwrap_or(1));
        let populations = start.history(elapsed + 2 * lap, control)?;
        let is_unsteady = |&time: &u64| !gains_steadily(&populations, time as usize, lap as usize);
        let steady = (0..elapsed).rfind(is_unsteady).map_or(0, |time| time + 1);

        let mut board = start.advanced(steady, control)?;
        let time = |board: &Board| board.generation() as i64 - checkpoint.generation() as i64;
        while time(&board) < 0 {
            let modelled = FxHashSet::from_iter(self.cells_at(time(&board)));
            if cells_of(&board, control)?.iter().all(|cell| modelled.contains(cell)) {
                break;
            }
            board.advance(1, control)?;
        }

        let engine = FxHashSet::from_iter(self.engine.cells_at(time(&board)));
        let is_there = |body: &&Body| {
            body.cells_at(time(&board))
                .all(|cell| board.state(cell.at) == cell.state && !engine.contains(&cell))
        };
        let mut objects =
            survey.objects(&Vec::from_iter(self.bystanders.iter().filter(is_there).cloned()))?;
        let (period, displacement) = (self.engine.orbit.period(), self.engine.orbit.displacement);
        let (name, count) =
            if displacement == (0, 0) { ("gun", self.count_guns(survey)?) } else { ("puffer", 1) };
        objects.extend(vec![Object::described(name, period, displacement); count]);
        let products = tally(survey.objects(&self.products)?);
        Ok(Outcome {
            objects: tally(objects),
            products,
            ..Outcome::new(Kind::Growing, period, board)
        })
    }
}
