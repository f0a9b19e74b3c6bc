//! Where an analysis stops, and the reason that it gives.

use std::time::Duration;

use super::{beside, fate, open, parse};
use crate::analysis::ash::BodyFinder;
use crate::analysis::cache::Cache;
use crate::analysis::work::Work;
use crate::analysis::{Kind, Limits, Outcome, World, analyze_within, cells_of};
use crate::base::control::Control;
use crate::board::Board;

fn within(board: &Board, limits: Limits) -> Outcome {
    let outcome = analyze_within(board, limits, &Control::default()).unwrap();
    assert_eq!(outcome.kind == Kind::Unsettled, !outcome.reason.is_empty(), "{outcome}");
    let later = board.advanced(outcome.settled_at - board.generation(), &Control::default());
    assert!(outcome.board.same_cells(&later.unwrap(), &Control::default()).unwrap(), "{outcome}");
    outcome
}

#[test]
fn the_limit_of_generations_is_exact() {
    let start = open("r_pentomino", "plane");
    assert_eq!(within(&start, Limits::of(1107)).settled_at, 1103);
    let early = within(&start, Limits::of(1106));
    assert_eq!((early.kind, early.settled_at), (Kind::Unsettled, 1106));
    assert!(early.reason.contains("1106 generations (max_generations)"), "{early}");
}

#[test]
fn a_period_may_be_as_long_as_the_limit() {
    let blocks = parse("x = 56, y = 2, rule = B36/S125\n56o$56o!");
    assert_eq!(within(&blocks, Limits::of(32_766)).period, 32_766);
    assert_eq!(within(&blocks, Limits::of(32_765)).kind, Kind::Unsettled);
}

#[test]
fn the_limit_of_population_holds_on_every_topology() {
    for topology in ["plane", "T300,300", "T0,300"] {
        let limits = Limits { population: Some(200), ..Limits::default() };
        let outcome = within(&open("acorn", topology), limits);
        assert!(outcome.board.population() > 200 && outcome.settled_at < 1000, "{outcome}");
        assert!(outcome.reason.contains("200 cells (max_population)"), "{outcome}");
    }
}

#[test]
fn the_limit_of_time_ends_what_would_never_end() {
    let chaos = parse("x = 3, y = 2, rule = B2/S:T200,200\n3o$o!");
    let limits = Limits { time: Some(Duration::from_millis(20)), ..Limits::of(1 << 60) };
    let outcome = analyze_within(&chaos, limits, &Control::default()).unwrap();
    assert!(outcome.reason.contains("0.02 s (max_seconds)"), "{outcome}");
}

#[test]
fn the_reason_tells_what_was_seen() {
    let explosion = fate(&parse("x = 3, y = 2, rule = B2/S\n3o$o!"));
    assert!(explosion.reason.contains("grows about as t²"), "{explosion}");
    let doomed = fate(&beside(&parse("bo$2bo$3o!"), &parse("2o$2o!"), 1 << 20, 1 << 20));
    assert!(doomed.reason.contains("close to something else at generation 41942"), "{doomed}");
    assert!(fate(&open("replicator", "plane")).reason.contains("rises and falls"));
}

#[test]
fn the_edges_of_the_plane_and_of_time_are_no_trouble() {
    let control = Control::default();
    for name in ["block", "r_pentomino", "gosper_gun"] {
        let (near, far) = (open(name, "plane"), (1 << 62) - (1 << 30));
        let moved = near.shifted(far, -far, &control).unwrap();
        assert_eq!(fate(&moved).to_string(), fate(&near).to_string());
        let late = near.at_generation((1 << 62) - 50);
        assert!(fate(&late).settled_at <= 1 << 62);
    }
}

/// Whether a pattern is unsettled depends on the effort, which must not depend on earlier analyses.
#[test]
fn an_attempt_costs_the_same_whatever_the_thread_remembers() {
    let (board, control) = (open("pentadecathlon", "plane"), Control::default());
    let (cells, mut cache) = (cells_of(&board, &control).unwrap(), Cache::default());
    let world = &World::of(&board);
    let mut cost = || {
        let mut work = Work::new(1 << 20, &mut cache, &control);
        let found = [4, 60, 60].map(|longest_period| {
            BodyFinder { world, longest_period, widest_gap: 0 }
                .body(&cells, &mut work)
                .unwrap()
                .is_some()
        });
        assert_eq!(found, [false, true, true]);
        work.effort.spent()
    };
    let (first, second) = (cost(), cost());
    assert_eq!(first, second);
}
