//! Guns, puffers, rakes and wickstretchers, alone and together.

use super::stepping::check_by_stepping;
use super::{beside, fate, open, parse, turned};
use crate::analysis::{DEFAULT_LIMIT, Growth, Kind, Outcome, analyze};
use crate::base::control::Control;
use crate::board::Board;

/// The outcome, once plain stepping has confirmed it.
fn checked(start: &Board) -> Outcome {
    let outcome = check_by_stepping(start, DEFAULT_LIMIT);
    assert_eq!(outcome.kind, Kind::Growing, "{outcome}");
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
    assert_eq!(fate(&clear).objects_in_words(), "1 Gosper glider gun and 1 block");
    assert_eq!(
        fate(&beside(&clear, &open("gosper_gun", "plane"), 0, 1000)).objects_in_words(),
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
fn machines_side_by_side_are_counted_one_by_one() {
    let puffer = open("blinker puffer 1", "plane");
    for (rows, cols) in [(1000, 0), (-1000, 500), (60, 3)] {
        let outcome = checked(&beside(&puffer, &puffer, rows, cols));
        assert_eq!(count(&outcome, "blinker puffer 1"), 2, "{outcome}");
    }
}

#[test]
fn a_hundred_guns_in_a_row_are_counted() {
    let gun = open("gosper_gun", "plane");
    let row = (1..100).fold(gun.clone(), |row, index| beside(&row, &gun, 0, 100 * index));
    assert_eq!(fate(&row).objects_in_words(), "100 Gosper glider guns");
}

#[test]
fn machines_of_any_periods_and_velocities_grow_together() {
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
    assert_eq!(
        (outcome.settled_at, outcome.period, outcome.stated_growth()),
        (6682, 30, Growth::Whole(5))
    );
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
    assert_eq!(outcome.objects_in_words(), "1 wickstretcher");
    assert!(outcome.to_string().ends_with("adding 2 wick cells every generation."), "{outcome}");
}

#[test]
fn what_leaves_only_still_lifes_is_no_gun() {
    let outcome = fate(&parse("x = 4, y = 2, rule = B2/S012345:T0,4\n2bo$ob2o!"));
    assert!(
        outcome.objects.iter().all(|object| object.name == "puffer" && object.is_moving()),
        "{outcome}"
    );
}

#[test]
fn a_wick_that_fills_a_tube_or_a_strip_is_a_wick_too() {
    for start in ["rule = B12/S01234:T7,0\noo$oobo!", "rule = B2/S012345:P0,6\nobo$ooo!"] {
        let outcome = checked(&parse(&format!("x = 4, y = 2, {start}")));
        assert_eq!(outcome.objects_in_words(), "1 wickstretcher");
        assert!(outcome.to_string().contains("wick cells every"), "{outcome}");
    }
}

#[test]
fn the_puffer_train_settles_when_it_is_known_to() {
    let outcome = fate(&open("puffer 2", "plane"));
    assert_eq!(
        (outcome.settled_at, outcome.period, outcome.stated_growth()),
        (5533, 140, Growth::Whole(440))
    );
}

#[test]
fn streams_that_have_collided_add_what_is_left_of_them() {
    let guns = checked(&parse(
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo\
         $11bo3bo$12b2o23$94b2o$92bo2bo$83b2o6bo15bobo$83b2o6bo10b3o2bo3bo$91bo19bo5b2o$92bo2\
         bo2b2o7bo4bo4b2o$94b2o2bo2bobo7bo$99b3o5bo3bo$107bobo69$128b3o20$144b2o$145bo$145bob\
         o$146b2o!",
    ));
    assert!(guns.to_string().ends_with("adding 1 glider every 30 generations."), "{guns}");
    let rakes = checked(&parse(
        "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3\
         b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o37$149b2o$148b4o$147b2ob2o\
         $131b2o15b2o$130b2ob2o$131b4o$132b2o2$139bo3bo$134b3o5b2o$133b3obo9b2o$132b2o8bo6bo$\
         133bob8o3bo3bo$134b4o7bo3bo$136bo8bo2$140bo2bo$131b2o6bo$130b2ob2o4bo3bo$131b4o4b4o$\
         132b2o8$121bo$120b2o$120bobo!",
    ));
    assert!(rakes.to_string().ends_with("adding 1 glider every 20 generations."), "{rakes}");
}

#[test]
fn no_neighbour_of_a_machine_is_left_out() {
    let gun = open("gosper_gun", "plane");
    for name in ["queen bee shuttle", "twin bees shuttle", "Kok's galaxy", "2-engine Cordership"] {
        let outcome = checked(&beside(&gun, &open(name, "plane"), -300, 0));
        assert_eq!(
            [count(&outcome, name), count(&outcome, "Gosper glider gun")],
            [1, 1],
            "{outcome}"
        );
    }
    let close = checked(&parse(
        "37b2o$36bobo$37bo2$10bo4b3o$9b3o2bo2bo$2b3o4bob2o4bo26bo$bo2bo5b4o3bo24bobo$4bo5b3o4\
         bo14b2o6b2o12b2o$o3bo9bobo14bo3bo4b2o12b2o$o3bo15b2o8bo5bo3b2o$4bo4bo10b2o8bo3bob2o4\
         bobo$bobo5bo20bo5bo7bo$9bo21bo3bo$32b2o!",
    ));
    assert_eq!([count(&close, "Gosper glider gun"), count(&close, "blinker puffer 1")], [1, 1]);
}

#[test]
fn growth_is_the_mean_over_all_phases() {
    let outcome = checked(&parse(
        "x = 16, y = 16, rule = B013468/S02\n2b5ob2o2b2obo$2o4b2o6bo$2b2o2b2o3bo$o2b2o3bobo2bo\
         $3o3b2ob3ob2o$4obobo2b2o$2b3ob2ob3o2b2o$bobob5ob2obo$2o2bobo2b2o2b3o$4bo3b4ob3o$b2o3\
         b3obob3o$2o2b4o4bob2o$bob7obo2b2o$3o4bob2o2b2o$4b2o2bo2bo3bo$3bo2bob2o2bo2bo!",
    ));
    assert_eq!((outcome.period, outcome.stated_growth()), (32, Growth::Whole(4)));
}

#[test]
fn what_a_puffer_is_still_working_on_is_not_yet_an_object() {
    let outcome = checked(&parse(
        "3b2o$bobo$o6bo$o$9bo$6bo3bo$2bob3o2bo$3bob4o$6b2o17$79bo$77bob2o$77bobo$77bo$75bo$73\
         bobo2$51bo$51bo$51bo!",
    ));
    assert_eq!((outcome.settled_at, count(&outcome, "block")), (685, 21));
}

#[test]
fn a_spacefiller_grows_quadratically() {
    let square = check_by_stepping(&parse("x = 1, y = 1, rule = B12345678/S012345678\no!"), 1000);
    assert_eq!(
        square.to_string(),
        "Grows quadratically from generation 0: 1 spacefiller. On average, each generation adds 8 cells more than the one before."
    );
    assert_eq!(square.population_at(1 << 61).unwrap(), ((1u128 << 62) + 1).pow(2));
}

#[test]
fn the_period_of_a_spacefiller_is_that_of_all_its_corners() {
    // Two corners of Max have period 2, and two have period 4.
    let max = parse(
        "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bobo4bo3bob3o$\
         o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo2b2obob2o3bo$\
         o5b2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$\
         b2o9b2ob3obob2o3bo$2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$\
         6b2o4b3o$7b3o$8bo!",
    );
    let outcome = check_by_stepping(&max, 1000);
    assert_eq!((outcome.period, outcome.parts[0].period, outcome.growth), (4, 4, 8.into()));
}

#[test]
fn a_corner_that_moves_only_in_every_other_generation_is_seen_at_once() {
    let start = parse("x = 3, y = 3, rule = B2345678/S0345678\nobo$3o$b2o!");
    let outcome = check_by_stepping(&start, 200);
    assert_eq!((outcome.kind, outcome.settled_at), (Kind::Quadratic, 0));
}

#[test]
fn a_solid_hexagon_grows_quadratically() {
    let outcome = check_by_stepping(&parse("x = 1, y = 1, rule = B123456/S0123456H\no!"), 200);
    assert_eq!((outcome.kind, outcome.settled_at, outcome.growth), (Kind::Quadratic, 0, 6.into()));
}

#[test]
fn a_glider_that_is_still_forming_belongs_to_its_gun() {
    // In this phase of LifeWiki's vacuum gun, five cells have left it that are not yet a glider.
    let gun = parse(
        "b2o23b2o21b$b2o23bo22b$24bobo22b$15b2o7b2o23b$2o13bobo31b$2o13bob2o30b$16b2o31b$16bo32\
         b$44b2o3b$16bo27b2o3b$16b2o31b$2o13bob2o13bo3bo12b$2o13bobo13bo5bo7b2o2b$15b2o14bo13b2\
         o2b$31b2o3bo12b$b2o30b3o13b$b2o46b$33b3o13b$31b2o3bo12b$31bo13b2o2b$31bo5bo7b2o2b$32bo\
         3bo12b2$44b2o3b$44b2o3b5$37b2o10b$37bobo7b2o$39bo7b2o$37b3o9b$22bobo24b$21b3o25b$21b3o\
         25b$21bo15b3o9b$25bobo11bo9b$21b2o4bo9bobo9b$16b2o4bo3b2o9b2o10b$15bobo6bo24b$15bo33b$\
         14b2o!",
    );
    let outcome = checked(&gun);
    assert_eq!((outcome.settled_at, outcome.period, outcome.parts.len()), (0, 46, 1));
}
