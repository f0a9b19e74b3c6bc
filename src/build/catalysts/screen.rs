//! A quick test that rules out most placements of the last catalyst.
//!
//! It follows only one catalyst, the *patient*, and only the cells that can reach it in time. Each placement gets
//! a lane of the [`Slices`], shifted so that all the patients lie at one place.
//!
//! The patient is looked at a few times, at most `stay + 1` generations apart. If it is never intact then, it
//! cannot have stayed in between, and is lost for certain. All other placements are left to the search.

use std::ops::Range;

use super::problem::{Loss, Problem, Reach};
use super::shapes::Placement;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::engine::{Area, Bitmap, Lanes, Slices};

/// Some placements, each of which is tried by itself.
pub struct Test<'a> {
    /// The pattern with the earlier catalysts.
    pub cells: &'a Bitmap,
    /// One more catalyst that all have.
    pub partner: Option<Placement>,
    pub candidates: &'a [Placement],
    pub watch: Watch,
}

/// Which catalyst is looked at, and when. The times are in generations from now.
#[derive(Clone, Copy)]
pub struct Watch {
    patient: Placement,
    first_look: u32,
    last_look: u32,
}

impl Watch {
    /// For the time that the lost catalyst is away, if it ever is.
    pub fn of_loss(loss: Loss, now: u32) -> Option<Self> {
        let [first_look, last_look] =
            [loss.since, loss.time].map(|time| time.saturating_sub(now).max(1));
        (loss.since > 0).then_some(Self { patient: loss.catalyst, first_look, last_look })
    }

    /// For the last catalyst itself, and for the loss that it has to prevent. The shorter comes first.
    pub fn both(last: Reach, loss: Option<Loss>, problem: &Problem) -> [Option<Self>; 2] {
        let (Problem { shapes, deadlines, .. }, now) = (problem, last.moment.time);
        // A catalyst that first only prevents a birth is disturbed a little later.
        let first_look = (2 + deadlines.stay).min(4);
        let recovery = shapes[last.placement.shape].recover_within;
        let last_look = (first_look + recovery).min(deadlines.recovered_by - now).max(first_look);
        let own = Self { patient: last.placement, first_look, last_look };
        match loss
            .filter(|loss| loss.binds(now, *deadlines))
            .and_then(|loss| Self::of_loss(loss, now))
        {
            Some(other) if other.last_look <= own.last_look => [Some(other), Some(own)],
            other => [Some(own), other],
        }
    }
}

/// Those candidates of a test that are in one batch.
struct Part<'a> {
    index: usize,
    test: &'a Test<'a>,
    candidates: &'a [Placement],
    lanes: Range<usize>,
}

/// The candidates that pass, each with the index of its test.
pub fn sift(
    tests: &[Test],
    problem: &Problem,
    slices: &mut Slices,
    control: &Control,
) -> Result<Vec<(usize, Placement)>> {
    // A batch costs as much as its longest test.
    let mut order = Vec::from_iter(0..tests.len());
    order.sort_by_key(|&index| std::cmp::Reverse(tests[index].watch.last_look));
    let (mut batch, mut passed) = (Vec::<Part>::new(), Vec::new());
    for (index, test) in order.into_iter().map(|index| (index, &tests[index])) {
        let mut rest = test.candidates;
        while !rest.is_empty() {
            let first = batch.last().map_or(0, |part| part.lanes.end);
            let candidates;
            (candidates, rest) = rest.split_at(rest.len().min(Lanes::COUNT - first));
            batch.push(Part { index, test, candidates, lanes: first..first + candidates.len() });
            if first + candidates.len() == Lanes::COUNT {
                control.check()?;
                finish(&mut batch, problem, slices, &mut passed);
            }
        }
    }
    finish(&mut batch, problem, slices, &mut passed);
    Ok(passed)
}

fn finish(
    batch: &mut Vec<Part>,
    problem: &Problem,
    slices: &mut Slices,
    passed: &mut Vec<(usize, Placement)>,
) {
    let all = passing_lanes(batch, problem, slices);
    for Part { index, candidates, lanes, .. } in batch.drain(..) {
        let own = all & Lanes::range(lanes.clone());
        own.for_each(|lane| passed.push((index, candidates[lane - lanes.start])));
    }
}

fn passing_lanes(batch: &[Part], problem: &Problem, slices: &mut Slices) -> Lanes {
    let patient = |part: &Part| &problem.shapes[part.test.watch.patient.shape];
    let zones = batch.iter().fold(Area::default(), |all, part| all.union(&patient(part).zone_area));
    let reach = batch.first().map_or(0, |part| part.test.watch.last_look);
    slices.reset(zones.centre());
    batch.iter().for_each(|part| load(part, problem, slices));

    let mut next_looks = Vec::from_iter(batch.iter().map(|part| part.test.watch.first_look));
    let mut passed = Lanes::NONE;
    for generation in 1..=reach {
        let unfinished = batch.iter().take_while(|part| generation <= part.test.watch.last_look);
        if !slices.step(Some(&zones.padded((reach - generation).into()))) {
            return passed | Lanes::range(0..unfinished.last().map_or(0, |part| part.lanes.end));
        }
        for (part, next_look) in unfinished.zip(&mut next_looks) {
            if generation == *next_look || generation == part.test.watch.last_look {
                *next_look += problem.deadlines.stay + 1;
                let intact = patient(part).intact_lanes((0, 0), slices.cells());
                passed = passed | intact & Lanes::range(part.lanes.clone());
            }
        }
    }
    passed
}

fn load(Part { test, candidates, lanes, .. }: &Part, problem: &Problem, slices: &mut Slices) {
    let (shift, all) =
        ((-test.watch.patient.at.0, -test.watch.patient.at.1), Lanes::range(lanes.clone()));
    let cone = test.watch.patient.zone_area(&problem.shapes).padded(test.watch.last_look.into());
    slices.add(test.cells, &cone, shift, all);
    if let Some(Placement { at, shape }) = test.partner {
        let (cone, at) = (cone.shifted((-at.0, -at.1)), (at.0 + shift.0, at.1 + shift.1));
        slices.add(&problem.shapes[shape].cells, &cone, at, all);
    }
    for (own, lane) in candidates.iter().map(|own| own.shifted(shift)).zip(lanes.clone()) {
        if let Some(grid) = slices.room_for(&own.bounds(&problem.shapes)) {
            own.add_to(grid, lane, &problem.shapes);
        }
    }
}
