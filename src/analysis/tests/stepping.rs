//! Checking every field of an outcome on the plane or a tube by nothing but stepping.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;
use num_rational::Ratio;

use crate::analysis::verdict::Product;
use crate::analysis::{Kind, LiveCell, Outcome, Part, World, analyze, cells_of};
use crate::base::control::Control;
use crate::base::geometry::Cell;
use crate::board::Board;
use crate::build::{locate, stands_alone};

/// For this many generations the parts are stepped beside the whole, one at a time.
const WATCHED: u64 = 400;

/// Ships are taken to have left everything else behind after this many.
const FAR: u64 = 1 << 13;

struct Witness<'a> {
    start: &'a Board,
    outcome: &'a Outcome,
    control: &'a Control,
}

pub fn check_by_stepping(start: &Board, limit: u64) -> Outcome {
    let control = &Control::default();
    let outcome = analyze(start, limit, control).unwrap();
    // An outcome speaks only of the live cells.
    let start = &start.unmarked(control).unwrap();
    let witness = Witness { start, outcome: &outcome, control };
    witness.require(
        witness.cells(&witness.at(outcome.settled_at)) == witness.cells(&outcome.board),
        "board",
    );
    witness.require(outcome.board.generation() == outcome.settled_at, "generation");
    let is_unsettled = outcome.kind == Kind::Unsettled;
    let is_at_start = outcome.settled_at == start.generation() && start.generation() > 0;
    witness.require(outcome.already == (is_at_start && !is_unsettled), "already");
    witness.require(
        outcome.trend.is_some() == is_unsettled && outcome.reason.is_empty() != is_unsettled,
        "reason",
    );
    witness.require(
        outcome.population_at(outcome.settled_at).is_err() == is_unsettled,
        "population_at",
    );
    if is_unsettled {
        let claims =
            (outcome.period, outcome.displacement, outcome.parts.len(), outcome.objects.len());
        witness.require(claims == (0, (0, 0), 0, 0) && outcome.growth == Ratio::ZERO, "claims");
        return outcome;
    }
    witness.parts_go_their_own_ways();
    witness.objects_are_the_parts();
    outcome.parts.iter().for_each(|part| witness.part_is_as_described(part));
    match outcome.kind {
        Kind::Growing | Kind::Quadratic => witness.growth(),
        _ => witness.motion(),
    }
    outcome
}

fn is_machine(part: &Part) -> bool {
    part.species.code.starts_with(['y', 'z'])
}

impl Witness<'_> {
    #[track_caller]
    fn require(&self, holds: bool, what: &str) {
        let start = || Vec::from_iter(self.cells(self.start).iter().map(|cell| cell.at));
        assert!(holds, "wrong {what}: {}\n{} {:?}", self.outcome, self.start.setting(), start());
    }

    fn at(&self, generation: u64) -> Board {
        self.later(self.start, generation - self.start.generation())
    }

    fn later(&self, board: &Board, generations: u64) -> Board {
        board.advanced(generations, self.control).unwrap()
    }

    fn cells(&self, board: &Board) -> Vec<LiveCell> {
        cells_of(board, self.control).unwrap()
    }

    fn alone(&self, part: &Part) -> Board {
        let world = World::of(&self.outcome.board);
        let mut cells =
            Vec::from_iter(part.cells.iter().map(|&cell| world.on_board(cell).unwrap()));
        cells.sort_unstable();
        world.board(&cells, self.control).unwrap()
    }

    /// How many of the cells the board has, once they are shifted that many times.
    fn found(&self, cells: &[LiveCell], shift: Cell, times: u64, board: &Board) -> usize {
        cells
            .iter()
            .filter(|cell| board.state(cell.shifted(shift, times as i64).at) == cell.state)
            .count()
    }

    /// The cells of a part by itself, at times that only go up. What has come back is not stepped further.
    fn future<'a>(&'a self, part: &'a Part) -> impl FnMut(u64) -> Vec<LiveCell> + use<'a> {
        let (mut board, mut elapsed) = (self.alone(part), 0);
        let (repeats, mut phases) = (!is_machine(part) && !board.space().wraps(), Vec::new());
        for _ in 0..if repeats { part.period } else { 0 } {
            phases.push(self.cells(&board));
            board.advance(1, self.control).unwrap();
        }
        move |time| {
            if let Some(phase) = phases.get((time % part.period) as usize) {
                let laps = (time / part.period) as i64;
                return phase.iter().map(|cell| cell.shifted(part.displacement, laps)).collect();
            }
            board.advance(time - std::mem::replace(&mut elapsed, time), self.control).unwrap();
            self.cells(&board)
        }
    }

    /// Each part is stepped by itself, and together they must be the whole, with the population that is stated.
    fn parts_go_their_own_ways(&self) {
        let mut parts = Vec::from_iter(self.outcome.parts.iter().map(|part| self.future(part)));
        let (mut whole, mut elapsed) = (self.outcome.board.clone(), 0);
        let far = if self.outcome.kind == Kind::Quadratic {
            [401, 499, 613]
        } else {
            [1001, 4098, FAR + 7]
        };
        let watched = WATCHED.min(200_000 / (1 + whole.population() as u64))
            / if self.outcome.kind == Kind::Quadratic { 4 } else { 1 };
        for time in (0..watched).chain(far) {
            whole.advance(time - elapsed, self.control).unwrap();
            elapsed = time;
            let mut cells = Vec::from_iter(parts.iter_mut().flat_map(|cells_at| cells_at(time)));
            cells.sort_unstable();
            self.require(cells == self.cells(&whole), &format!("parts after {time}"));
            self.require(
                self.population(time) == cells.len() as i128,
                &format!("population after {time}"),
            );
        }
        if self.outcome.kind != Kind::Quadratic
            && whole.rule().range() == 1
            && whole.space().lengths() == (None, None)
        {
            let time = 1 << 18;
            self.require(
                self.population(time) == self.later(&whole, time - elapsed).population() as i128,
                "far population",
            );
        }
    }

    fn population(&self, time: u64) -> i128 {
        self.outcome.population_at(self.outcome.settled_at + time).unwrap() as i128
    }

    fn objects_are_the_parts(&self) {
        let (mut in_parts, mut in_objects) = (BTreeMap::new(), BTreeMap::new());
        for Part { species, period, displacement, .. } in self.outcome.parts.iter() {
            *in_parts
                .entry((&*species.name, species.apgcode(), *period, *displacement))
                .or_insert(0) += 1;
        }
        for object in &self.outcome.objects {
            for &(displacement, count) in &object.headings {
                in_objects
                    .insert((&*object.name, &*object.apgcode, object.period, displacement), count);
            }
            self.require(
                object.count == object.headings.iter().map(|(_, count)| count).sum::<u64>(),
                "count",
            );
        }
        self.require(in_parts == in_objects, "objects");
    }

    /// A machine's cells, or most of them, come back with its period and no sooner. Any other part comes back whole.
    fn part_is_as_described(&self, part: &Part) {
        let (board, name) = (self.alone(part), &part.species.name);
        if name == "spacefiller" {
            self.require(part.displacement == (0, 0), "displacement of a spacefiller");
            return self.tips_recur(&board, part.period);
        }
        // Of the cells after `phase` generations, how many are there again after each of several periods.
        let recurring = |period: u64, shift: Cell, phase: u64| {
            let mut later = self.later(&board, phase);
            let mut cells = self.cells(&later);
            let before = cells.len();
            for times in 1..=if is_machine(part) { 12 } else { 1 } {
                later.advance(period, self.control).unwrap();
                cells.retain(|&cell| self.found(&[cell], shift, times, &later) == 1);
            }
            let is_whole = cells.len() == before && later.population() == before as u128;
            if is_machine(part) { cells.len() } else { usize::from(is_whole) }
        };
        let own = |phase| recurring(part.period, part.displacement, phase);
        self.require(own(0) > 0, &format!("period of {name}"));
        let (down, across) = part.displacement;
        for times in (2..=part.period as i64)
            .filter(|times| [part.period as i64, down, across].iter().all(|own| own % times == 0))
        {
            let (period, shift) = (part.period / times as u64, (down / times, across / times));
            let is_exempt = !World::of(&board).on_plane().is_same_after(period, shift)
                || name == "wickstretcher";
            self.require(
                is_exempt
                    || (0..part.period).any(|phase| recurring(period, shift, phase) < own(phase)),
                &format!("least period of {name}"),
            );
        }
        let gains = self.later(&board, 100 * part.period).population() > board.population();
        self.require(gains == is_machine(part), &format!("kind of {name}"));
        self.require(name != "gun" || part.displacement == (0, 0), "gun");
        self.require(name != "puffer" || part.displacement != (0, 0), "puffer");
        if !part.species.apgcode().is_empty() {
            let free = part.board(&self.outcome.board, self.control).unwrap();
            let orbit = crate::analysis::Orbit::find(
                &self.cells(&free),
                &World::of(&free),
                part.period,
                self.control,
            );
            self.require(
                orbit.unwrap().unwrap().apgcode(self.control).unwrap() == part.species.apgcode(),
                "apgcode",
            );
        }
    }

    /// The cells round the first and the last cell of a spacefiller, by rows and by columns, are the same a period later.
    fn tips_recur(&self, board: &Board, period: u64) {
        let tips = |board: &Board| {
            let places = Vec::from_iter(self.cells(board).iter().map(|cell| cell.at));
            let orders: [fn(&&Cell) -> Cell; 4] =
                [|at| **at, |at| (-at.0, -at.1), |at| (at.1, at.0), |at| (-at.1, -at.0)];
            orders.map(|order| {
                let &(row, col) = places.iter().min_by_key(order).unwrap();
                Vec::from_iter((0..49).map(|at| board.state((row + at / 7 - 3, col + at % 7 - 3))))
            })
        };
        let grown = self.later(board, 120);
        self.require(tips(&grown) == tips(&self.later(&grown, period)), "period of a spacefiller");
    }

    /// Whether each cell of that generation is there again much later, where one of the parts' motions takes it.
    fn only_moves_on(&self, generation: u64, lap: u64) -> bool {
        let time = FAR.next_multiple_of(lap)
            / if self.outcome.kind == Kind::Quadratic && lap < 256 { 16 } else { 1 };
        let time = time.next_multiple_of(lap);
        let (now, later) = (self.at(generation), self.at(generation + time));
        let motions = BTreeSet::from_iter(
            self.outcome.parts.iter().map(|part| (part.displacement, time / part.period)),
        );
        let moves_on = |&cell: &LiveCell| {
            motions.iter().any(|&(shift, times)| self.found(&[cell], shift, times, &later) == 1)
        };
        self.cells(&now).iter().all(moves_on)
    }

    fn motion(&self) {
        let Outcome { kind, period, displacement, settled_at, .. } = *self.outcome;
        let shift = |part: &Part| {
            (
                part.displacement.0 * (period / part.period) as i64,
                part.displacement.1 * (period / part.period) as i64,
            )
        };
        let shifts = Vec::from_iter(BTreeSet::from_iter(self.outcome.parts.iter().map(shift)));
        self.require(self.outcome.growth == Ratio::ZERO, "growth");
        if self.start.space().wraps() {
            // A ship counts with its own period, though it must go all the way round before the board repeats.
            let later = self.later(&self.outcome.board, period);
            let repeats = self.found(&self.cells(&self.outcome.board), displacement, 1, &later)
                as u128
                == later.population();
            self.require(repeats == (kind != Kind::Dispersing), "kind");
        } else {
            let expected = match shifts[..] {
                [] => (Kind::Extinct, (0, 0)),
                [(0, 0)] => (if period == 1 { Kind::Still } else { Kind::Periodic }, (0, 0)),
                [shift] => (Kind::Spaceship, shift),
                _ => (Kind::Dispersing, (0, 0)),
            };
            self.require((kind, displacement) == expected, "kind");
            self.require(
                period == self.outcome.parts.iter().fold(1, |all, part| part.period.lcm(&all)),
                "period",
            );
        }
        if settled_at > self.start.generation() {
            let is_steady =
                self.at(settled_at - 1).population() as i128 == self.population(period - 1);
            self.require(!is_steady || !self.only_moves_on(settled_at - 1, period), "settled_at");
        }
    }

    /// The populations have been compared with stepping already.
    fn growth(&self) {
        let Outcome { kind, period, displacement, settled_at, growth, .. } = *self.outcome;
        let weights: [&[i128]; 3] = [&[-1, 1], &[1, -2, 1], &[-1, 3, -3, 1]];
        let degree = if kind == Kind::Growing { 1 } else { 2 };
        let difference = |order: usize, time: u64, lap: u64| -> i128 {
            weights[order - 1]
                .iter()
                .zip(0..)
                .map(|(weight, laps)| weight * self.population(time + laps * lap))
                .sum()
        };
        let periods = self.outcome.parts.iter().fold(period, |all, part| part.period.lcm(&all));
        let is_lap = |&lap: &u64| (0..lap).all(|time| difference(degree + 1, time, lap) == 0);
        let lap = (1..=840).map(|times| times * periods).find(is_lap).unwrap();
        let total: i128 = (0..lap).map(|time| difference(degree, time, period)).sum();
        self.require(growth == Ratio::new(total, lap.into()) && total > 0, "growth");
        self.require(displacement == (0, 0), "displacement");
        self.require(
            self.outcome
                .parts
                .iter()
                .filter(|part| is_machine(part))
                .all(|part| period % part.period == 0),
            "period",
        );
        if settled_at > self.start.generation() {
            let before = self.at(settled_at - 1).population() as i128;
            let later = weights[degree][1..]
                .iter()
                .zip(1..)
                .map(|(weight, laps)| weight * self.population(laps * lap - 1));
            let is_steady = weights[degree][0] * before + later.sum::<i128>() == 0;
            self.require(!is_steady || !self.only_moves_on(settled_at - 1, 4 * lap), "settled_at");
        }
        if kind == Kind::Growing {
            self.products(4 * lap);
        }
    }

    /// A later generation has that many more of each product, and they account for the gain.
    fn products(&self, lap: u64) {
        let (mut counts, mut cells) = (BTreeMap::new(), Ratio::ZERO);
        for (product, count) in &self.outcome.products {
            *counts.entry(product).or_insert(0) += count;
        }
        let has_wick = counts.remove(&Product::WickCell).is_some();
        self.require(
            has_wick == self.outcome.parts.iter().any(|part| part.species.name == "wickstretcher"),
            "wick",
        );
        let earlier = self.later(&self.outcome.board, FAR / 4);
        let later = self.later(&earlier, lap);
        for (product, count) in counts {
            let Product::Object { label: name, .. } = product else {
                panic!("some cells are in no object")
            };
            let mut product = Board::load(name).unwrap().0;
            product.set_rule(self.start.rule());
            let period = analyze(&product, 1000, self.control).unwrap().period;
            let populations = product.history(period - 1, self.control).unwrap();
            cells += Ratio::new(
                i128::from(count) * populations.iter().sum::<u128>() as i128,
                period.into(),
            );
            // A pulsar has bars that look like blinkers for one generation.
            let copies = |board| {
                let (found, next) =
                    (locate(board, &product, self.control, &mut Vec::new()), self.later(board, 1));
                let goes_on = |own: &Board| stands_alone(&next, &self.cells(&self.later(own, 1)));
                found.unwrap().iter().filter(|own| goes_on(&own.board)).count() as u64
            };
            let (added, expected) =
                (copies(&later) - copies(&earlier), count * (lap / self.outcome.period));
            self.require(added == expected, &format!("number of {name}: {added} for {expected}"));
        }
        self.require(
            if has_wick { cells < self.outcome.growth } else { cells == self.outcome.growth },
            "products",
        );
    }
}
