//! Known patterns of Life, and their known fates.

use super::{beside, code_of, fate, open, parse};
use crate::analysis::*;
use crate::base::control::Control;
use crate::base::geometry::Size;
use crate::board::Board;
use crate::rule::Rule;
use crate::topology::{Edges, Grid, Space};

#[test]
fn the_classics_meet_their_fates() {
    for (name, topology, settled_at, period, population, census) in [
        ("fish", "flat", 103, 1, 4, "1 block"),
        ("fish", "torus", 0, 100, 9, "1 lightweight spaceship"),
        ("fish", "reflect", 181, 1, 4, "1 block"),
        ("plus", "flat", 20, 1, 4, "1 tub"),
        ("plus", "torus", 20, 1, 4, "1 tub"),
        ("plus", "reflect", 20, 1, 4, "1 tub"),
        ("glider", "flat", 99, 1, 4, "1 block"),
        ("glider", "torus", 0, 200, 5, "1 glider"),
        ("glider", "reflect", 95, 1, 4, "1 block"),
        ("flying_machine", "flat", 290, 1, 8, "2 blocks"),
        ("flying_machine", "torus", 8, 300, 40, "1 Schick engine"),
        ("flying_machine", "reflect", 167, 2, 20, "4 blinkers and 2 blocks"),
        (
            "r_pentomino",
            "plane",
            1103,
            4,
            116,
            "8 blocks, 6 gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf and 1 ship",
        ),
        (
            "acorn",
            "plane",
            5206,
            4,
            633,
            "41 blinkers, 34 blocks, 30 beehives, 13 gliders, 8 boats, 5 loaves, 3 ships, 2 barges, 2 ponds and 1 mango",
        ),
        ("pi_heptomino", "plane", 173, 2, 55, "6 blocks, 5 blinkers and 2 ponds"),
        ("diehard", "plane", 130, 1, 0, ""),
    ] {
        let outcome = fate(&open(name, topology));
        let found = (
            outcome.settled_at,
            outcome.period,
            outcome.board.population(),
            outcome.objects_in_words(),
        );
        assert_eq!(
            found,
            (settled_at, period, population, census.to_owned()),
            "{name} on {topology}"
        );
    }
}

#[test]
fn each_kind_has_its_sentence() {
    for (name, topology, sentence) in [
        ("glider", "flat", "Stops changing at generation 99: 1 block (4 cells)."),
        (
            "glider",
            "torus",
            "Repeats every 200 generations from generation 0: 1 glider, moving down and right at c/4.",
        ),
        (
            "lwss",
            "T9,9",
            "Repeats every 36 generations from generation 0: 1 lightweight spaceship, moving left at c/2.",
        ),
        ("diehard", "plane", "Dies out at generation 130."),
        (
            "loafer",
            "plane",
            "Travels from generation 0, repeating every 7 generations: 1 loafer, moving left at c/7.",
        ),
        (
            "gosper_gun",
            "plane",
            "Grows for ever from generation 0: 1 Gosper glider gun, adding 1 glider every 30 generations.",
        ),
    ] {
        assert_eq!(fate(&open(name, topology)).to_string(), sentence);
    }
}

#[test]
fn every_built_in_object_is_what_its_name_says() {
    let objects = &crate::format::BUILTINS[5..24];
    for builtin in objects {
        let board = open(builtin.name(), "plane");
        let outcome = fate(&board);
        assert_eq!(
            (outcome.settled_at, outcome.objects.len(), outcome.objects[0].count),
            (0, 1, 1)
        );
        assert_eq!(outcome.objects[0].name, board.caption().name.unwrap().to_lowercase());
    }
}

#[test]
fn an_object_across_a_seam_is_one() {
    let control = Control::default();
    let pulsar = open("pulsar", "T30,30").shifted(-6, -6, &control).unwrap();
    assert_eq!(fate(&pulsar).objects_in_words(), "1 pulsar");
    assert!(code_of(&pulsar).starts_with("xp3_co9"));
    assert_eq!(fate(&open("glider", "klein")).objects_in_words(), "1 glider");
}

#[test]
fn what_depends_on_the_edges_is_called_so() {
    assert_eq!(
        fate(&parse("x = 8, y = 3, rule = B3/S23:T8,4\n8o2$8o!")).objects_in_words(),
        "1 wrap-around still life"
    );
    assert_eq!(
        fate(&parse("#CXRLE Pos=-2,-4\nx = 4, y = 2, rule = B3/S23:P8,8\n4o$o2bo!"))
            .objects_in_words(),
        "1 edge-bound still life"
    );
}

#[test]
fn bounded_fates_agree_with_remembering_every_generation() {
    let control = Control::default();
    for seed in 0..150 {
        let edges = [Edges::Flat, Edges::Torus, Edges::Reflect][seed as usize % 3];
        let grid = Grid::new(Size { rows: 5 + seed % 11, cols: 7 + seed % 9 }, edges).unwrap();
        let start =
            Board::empty(Space::Grid(grid), &Rule::LIFE).randomized(0.4, seed, &control).unwrap();
        let mut seen = vec![start.clone()];
        let (first, repeat) = loop {
            let next = seen[seen.len() - 1].advanced(1, &control).unwrap();
            match seen.iter().position(|board| board.repeats(&next)) {
                Some(first) => break (first as u64, seen.len() as u64),
                None => seen.push(next),
            }
        };
        for limit in [repeat, DEFAULT_LIMIT] {
            let outcome = analyze(&start, limit, &control).unwrap();
            assert_eq!(
                (outcome.settled_at, outcome.period),
                (first, repeat - first),
                "seed {seed}"
            );
        }
        let early = analyze(&start, repeat - 1, &control).unwrap();
        assert!(
            matches!(early.kind, Kind::Unsettled | Kind::Extinct) && early.settled_at == repeat - 1
        );
    }
}

#[test]
fn ships_that_will_collide_have_not_settled() {
    let (glider, block) = (parse("bo$2bo$3o!"), parse("2o$2o!"));
    let hit = fate(&beside(&glider, &block, 1000, 1000));
    assert!(hit.settled_at > 3900 && hit.kind != Kind::Unsettled, "{hit}");
    assert_eq!(fate(&beside(&glider, &block, 1 << 30, 1 << 30)).kind, Kind::Unsettled);
    let miss = fate(&beside(&glider, &block, 1000, 1020));
    assert_eq!((miss.kind, miss.settled_at), (Kind::Dispersing, 0));
}

#[test]
fn a_near_miss_is_told_from_a_hit_at_any_distance() {
    let (glider, block) = (parse("bo$2bo$3o!"), parse("2o$2o!"));
    for aside in -10..=10 {
        let near = fate(&beside(&glider, &block, 40, 40 + aside));
        for distance in [(1 << 53) + 1, (1 << 61) + 1] {
            let far = fate(&beside(&glider, &block, distance, distance + aside));
            // A glider that grazes the block may pass unharmed, but that is known only once it has.
            let is_hit = near.settled_at > 0;
            assert!(!is_hit || far.kind == Kind::Unsettled, "{aside} aside at {distance}");
            assert!(
                (-7..=6).contains(&aside) || far.kind == Kind::Dispersing,
                "{aside} aside at {distance}"
            );
        }
    }
}
