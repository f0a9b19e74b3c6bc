//! A quick test that rules out most placements of the last catalyst.
//!
//! It follows only one catalyst, the *patient*, and only the cells that can reach it in time. Each placement gets
//! a lane of the [`Slices`], shifted so that all the patients lie at one place.
//!
//! The patient is looked at a few times, at most `stay + 1` generations apart. If it is never intact then, it
//! cannot have stayed in between, and is lost for certain. All other placements are left to the search.

use std::ops::{Range, RangeInclusive};

use super::problem::Problem;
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
    pub patient: Placement,
    /// The first look and the last, in generations from now.
    pub looks: RangeInclusive<usize>,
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
    order.sort_by_key(|&index| std::cmp::Reverse(*tests[index].looks.end()));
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
    let patient = |part: &Part| &problem.shapes[part.test.patient.shape];
    let zones = batch.iter().fold(Area::default(), |all, part| all.union(&patient(part).zone_area));
    let reach = batch.first().map_or(0, |part| *part.test.looks.end());
    slices.reset(zones.centre());
    batch.iter().for_each(|part| load(part, problem, slices));

    let mut next_looks = Vec::from_iter(batch.iter().map(|part| *part.test.looks.start()));
    let mut passed = Lanes::NONE;
    for generation in 1..=reach {
        let unfinished = batch.iter().take_while(|part| generation <= *part.test.looks.end());
        if !slices.step(Some(&zones.padded((reach - generation) as i64))) {
            return passed | Lanes::range(0..unfinished.last().map_or(0, |part| part.lanes.end));
        }
        for (part, next_look) in unfinished.zip(&mut next_looks) {
            if generation == *next_look || generation == *part.test.looks.end() {
                *next_look += problem.timing.stay as usize + 1;
                let intact = patient(part).intact_lanes((0, 0), slices.cells());
                passed = passed | intact & Lanes::range(part.lanes.clone());
            }
        }
    }
    passed
}

fn load(Part { test, candidates, lanes, .. }: &Part, problem: &Problem, slices: &mut Slices) {
    let (shift, all) = ((-test.patient.at.0, -test.patient.at.1), Lanes::range(lanes.clone()));
    let cone = test.patient.zone_area(&problem.shapes).padded(*test.looks.end() as i64);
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
