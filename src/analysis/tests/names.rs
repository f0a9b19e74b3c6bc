//! Every name in the catalog is true of its pattern.

use super::{beside, code_of, fate, open, parse};
use crate::analysis::Kind;
use crate::base::control::Control;
use crate::board::Board;
use crate::catalog::{self, Category, Entry};

fn entries_of(categories: &[Category]) -> Vec<&'static Entry> {
    catalog::entries().filter(|entry| categories.contains(&entry.category)).collect()
}

fn is_left(name: &str, board: &Board) -> bool {
    fate(board).objects.iter().any(|object| object.name == name)
}

fn in_rule(mut board: Board, rule: &str) -> Board {
    board.set_rule(rule.parse().unwrap());
    board
}

#[test]
fn every_apgcode_is_canonical_and_analyses_to_its_name() {
    use Category::*;
    let entries = entries_of(&[StillLife, Oscillator, Spaceship, Constellation]);
    assert!(entries.len() > 750);
    for &Entry { name, code, ref rule, category, .. } in entries {
        let code = code.unwrap();
        let mut board = open(code, "plane");
        board.set_rule(rule.clone());
        assert_eq!(code_of(&board), code, "{name}");
        let outcome = fate(&board);
        let found = match outcome.kind {
            _ if outcome.parts.len() > 1 => Constellation,
            Kind::Still => StillLife,
            Kind::Periodic => Oscillator,
            _ => Spaceship,
        };
        assert_eq!((outcome.settled_at, found), (0, category), "{name}");
        assert_eq!(outcome.objects[0].name == name, category != Constellation, "{name}: {outcome}");
    }
}

#[test]
fn every_name_opens_its_pattern_in_its_rule() {
    for entry in catalog::entries() {
        for name in entry.names() {
            let (board, notices) = Board::load(name).unwrap();
            assert!(board.population() > 0 && notices.is_empty(), "{name}: {notices:?}");
            assert_eq!(board.rule(), entry.rule, "{name}");
        }
    }
    assert_eq!(fate(&open("Mango", "plane")).objects_in_words(), "1 mango");
    assert_eq!(fate(&open("traffic_light", "plane")).objects_in_words(), "4 blinkers");
    assert_eq!(fate(&open("eater 1", "plane")).objects_in_words(), "1 eater");
}

#[test]
fn every_catalyst_is_a_named_pattern_that_stands_still() {
    for name in catalog::names_of_kind("Catalysts").unwrap() {
        assert_eq!(catalog::named(name).unwrap().name, name);
        let outcome = fate(&open(name, "plane"));
        assert_eq!((outcome.kind, outcome.settled_at), (Kind::Still, 0), "{name}");
    }
}

#[test]
fn every_engine_is_named_in_any_orientation_and_phase() {
    let control = Control::default();
    for &Entry { name, .. } in entries_of(&[Category::Gun, Category::Puffer]) {
        let board = open(name, "plane");
        let turned = board.rotated(1, &control, &mut Vec::new()).unwrap();
        let flipped =
            board.flipped("horizontal".parse().unwrap(), &control, &mut Vec::new()).unwrap();
        for (board, time) in [(board, 0), (turned, 7), (flipped, 12)] {
            assert!(is_left(name, &board.advanced(time, &control).unwrap()), "{name} at {time}");
        }
    }
}

#[test]
fn only_the_true_gosper_gun_is_called_so() {
    let gun = fate(&open("gosper_gun", "plane"));
    // Its left block is one row lower, which changes no population.
    let other = fate(&parse(
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$10bo5bo3b2o$2o8bo3bob2o4bobo$2o8bo5bo7bo$\
         11bo3bo$12b2o!",
    ));
    assert_eq!(gun.parts[0].species.code, other.parts[0].species.code);
    assert_eq!(
        [gun.objects_in_words(), other.objects_in_words()],
        ["1 Gosper glider gun", "1 gun"]
    );
    let crowded = beside(&open("gosper_gun", "plane"), &open("beacon", "plane"), 12, 0);
    assert_eq!(fate(&crowded).objects_in_words(), "1 Gosper glider gun and 1 beacon");
}

#[test]
fn every_methuselah_has_its_known_lifespan() {
    let lifespans = [
        ("acorn", 5206),
        ("B-heptomino", 148),
        ("Blom", 23314),
        ("bunnies", 17332),
        ("century", 103),
        ("diehard", 130),
        ("Eve", 30046),
        ("gliders by the dozen", 184),
        ("Herschel", 128),
        ("Iwona", 28786),
        ("Justyna", 26458),
        ("Lidka", 29055),
        ("multum in parvo", 3933),
        ("pi-heptomino", 173),
        ("queen bee", 191),
        ("R-pentomino", 1103),
        ("rabbits", 17331),
        ("stairstep hexomino", 63),
        ("thunderbird", 243),
    ];
    let lifespan = |entry: &Entry| (entry.name, fate(&open(entry.name, "plane")).settled_at);
    let found = entries_of(&[Category::Methuselah]).into_iter().map(lifespan);
    assert_eq!(Vec::from_iter(found), lifespans);
}

#[test]
fn the_replicator_copies_itself() {
    let (one, control) = (open("replicator", "plane"), Control::default());
    let two = beside(&one.shifted(-2, -2, &control).unwrap(), &one, 2, 2);
    assert_eq!(one.advanced(12, &control).unwrap().cells().unwrap(), two.cells().unwrap());
}

#[test]
fn names_belong_to_a_rule() {
    assert!(is_left("mango", &in_rule(open("mango", "plane"), "B36/S23")));
    // These cells have period 2 here too, but their other phase is not that of the clock.
    assert_eq!(fate(&in_rule(open("clock", "plane"), "B34/S")).objects_in_words(), "1 xp2_2a54");
    assert!(is_left("jellyfish", &open("jellyfish", "plane")));
    // A change that the jellyfish never meets leaves it the same ship, but in a rule that has no name for it.
    let elsewhere = fate(&in_rule(open("jellyfish", "plane"), "B368/S2458"));
    assert_eq!(elsewhere.objects_in_words(), "1 xq7_137");
}
