//! Guns, puffers, rakes and wickstretchers, alone and together.

use super::{beside, fate, open, parse, turned};
use crate::analysis::{Kind, Outcome, analyze};
use crate::board::Board;
use crate::control::Control;

/// The outcome, once plain stepping has shown that it gains what it says, and that its parts are all of it.
fn checked(start: &Board) -> Outcome {
    /// A multiple of the periods with which the products in these tests flicker.
    const PHASES: u64 = 4;
    let (outcome, control) = (fate(start), Control::default());
    assert_eq!(outcome.kind, Kind::Growing, "{outcome}");
    let population = |periods: u64| {
        let generations = outcome.settled_at - start.generation() + periods * outcome.period;
        start.advanced(generations, &control).unwrap().population()
    };
    let gain = population(256 * PHASES) - population(0);
    assert_eq!(gain, u128::from(256 * PHASES) * outcome.growth, "{outcome}");
    let mut cells =
        Vec::from_iter(outcome.parts.iter().flat_map(|part| &part.cells).map(|cell| cell.at));
    cells.sort_unstable();
    assert_eq!(cells, outcome.board.cells().unwrap(), "{outcome}");
    outcome
}

fn count(outcome: &Outcome, name: &str) -> usize {
    outcome.parts.iter().filter(|part| part.species.name == name).count()
}

#[test]
fn a_puffer_grows() {
    let outcome = fate(&open("switch_engine", "plane"));
    assert_eq!((outcome.kind, outcome.period), (Kind::Growing, 288), "{outcome}");
    assert!(outcome.to_string().ends_with("adding 8 blocks every 288 generations."), "{outcome}");
}

#[test]
fn a_gun_whose_stream_will_hit_something_is_not_yet_growing() {
    let doomed = beside(&open("gosper_gun", "plane"), &parse("2o$2o!"), 100_000, 100_014);
    assert_eq!(analyze(&doomed, 5000, &Control::default()).unwrap().kind, Kind::Unsettled);
    let clear = beside(&open("gosper_gun", "plane"), &parse("2o$2o!"), 100_000, 100_100);
    assert_eq!(fate(&clear).census(), "1 Gosper glider gun and 1 block");
    assert_eq!(
        fate(&beside(&clear, &open("gosper_gun", "plane"), 0, 1000)).census(),
        "2 Gosper glider guns and 1 block"
    );
}

#[test]
fn a_growing_pattern_keeps_growing_at_the_rate_that_is_stated() {
    let (gun, control) = (open("gosper_gun", "plane"), Control::default());
    for aside in (-30..45).step_by(7) {
        let start = beside(&gun, &open("lwss", "plane"), 60, 150 + aside);
        let outcome = analyze(&start, 20_000, &control).unwrap();
        assert_eq!(outcome.kind, Kind::Growing, "{aside}: {outcome}");
        let population = |laps: u64| {
            start.advanced(outcome.settled_at + laps * 120, &control).unwrap().population()
        };
        assert_eq!(population(1 << 20) - population(0), (population(1) - population(0)) << 20);
    }
}

#[test]
fn engines_side_by_side_are_counted_one_by_one() {
    let puffer = open("blinker puffer 1", "plane");
    for (rows, cols) in [(1000, 0), (-1000, 500), (60, 3)] {
        let outcome = checked(&beside(&puffer, &puffer, rows, cols));
        assert_eq!(count(&outcome, "blinker puffer 1"), 2, "{outcome}");
    }
}

#[test]
fn engines_of_any_periods_and_velocities_grow_together() {
    let names = ["Gosper glider gun", "new gun 1", "block-laying switch engine", "space rake"];
    for (first, second, quarters) in [(0, 1, 2), (0, 2, 0), (3, 1, 2)] {
        let other = turned(&open(names[second], "plane"), quarters);
        let outcome = checked(&beside(&open(names[first], "plane"), &other, -300, -4000));
        let counts = [first, second].map(|index| count(&outcome, names[index]));
        assert_eq!(counts, [1, 1], "{outcome}");
    }
}

#[test]
fn a_gun_grows_once_its_stream_has_cleared_a_distant_block() {
    let gun = open("gosper_gun", "plane");
    let corner = gun.bounds().unwrap();
    let start = beside(&gun, &parse("2o$2o!"), corner.top as i64 + 1500, corner.left as i64 + 1517);
    let outcome = checked(&start);
    assert_eq!((outcome.settled_at, outcome.period, outcome.growth), (6682, 30, 5));
}

#[test]
fn a_trail_may_be_broken_or_flicker() {
    let control = Control::default();
    let puffer = open("blinker puffer 2", "plane").advanced(1013, &control).unwrap();
    assert!(fate(&puffer).to_string().ends_with("adding 1 blinker every 8 generations."));

    let middle = puffer.bounds().map(|bounds| (bounds.left + bounds.cols / 2) as i64).unwrap();
    let mut broken = puffer.clone();
    for cell in puffer.cells().unwrap().into_iter().filter(|cell| (cell.1 - middle).abs() < 30) {
        broken.set_state(cell, 0, &control).unwrap();
    }
    assert_eq!(fate(&broken).period, 8);
}

#[test]
fn a_wickstretcher_adds_cells_that_are_no_objects() {
    // Under this rule a line gains a cell at each end in every generation.
    let outcome = checked(&parse("x = 2, y = 1, rule = B1e/S1e2i\n2o!"));
    assert_eq!(outcome.census(), "1 wickstretcher");
    assert!(outcome.to_string().ends_with("adding 2 wick cells every generation."), "{outcome}");
}

#[test]
fn the_puffer_train_settles_when_it_is_known_to() {
    let outcome = fate(&open("puffer 2", "plane"));
    assert_eq!((outcome.settled_at, outcome.period, outcome.growth), (5533, 140, 440));
}
