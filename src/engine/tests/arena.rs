//! The arena, against the rule as it is stated.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::{backends, naive, seeded};
use crate::base::geometry::{Cell, Rect};
use crate::engine::arena::Arena;
use crate::engine::{Kernel, Pocket, Soup};
use crate::rule::Rule;
use crate::topology::Space;

type Cells = BTreeSet<Cell>;

/// Gliders fly in the first three. The last two have no mirror symmetry across a column.
const RULES: [&str; 5] = ["B3/S23", "B36/S23", "B3/S2-i34q", "B245/S3H", "B2/S34H"];

fn naive(cells: Cells, rule: &Rule, generations: u64) -> Cells {
    naive::two_states(&cells, Space::Plane, rule, generations)
}

fn as_soup<T>(cells: &Cells, rule: &Rule, job: impl FnOnce(&mut Soup) -> T) -> Option<T> {
    let bounds = Rect::around(&Vec::from_iter(cells.clone())).unwrap();
    Soup::with(cells.iter().copied(), bounds, Space::Plane, rule, job)
}

fn check(start: Cells, rule: &Rule, stages: &[u64]) {
    let arena_on = |backend| {
        let mut arena = Arena::new(Kernel { backend, ..Kernel::new(rule) });
        arena.load_list(
            Rect::around(&Vec::from_iter(start.clone())).unwrap(),
            start.iter().copied(),
        );
        arena
    };
    let mut arenas = Vec::from_iter(backends().into_iter().map(arena_on));
    let mut cells = start;
    for &generations in stages {
        cells = naive(cells, rule, generations);
        for arena in &mut arenas {
            assert!(arena.advance_by(generations));
            assert!(arena.cells().eq(cells.iter().copied()), "{rule} at {}", arena.generation());
            check_clusters(arena, &cells);
        }
    }
}

fn check_clusters(arena: &mut Arena, cells: &Cells) {
    let mut clusters = Vec::new();
    arena.for_each_cluster(|cluster| clusters.push(cluster.to_vec()));
    let mut listed = clusters.concat();
    listed.sort_unstable();
    assert!(listed.iter().eq(cells) && clusters.iter().all(|cluster| cluster.is_sorted()));
    let is_near = |a: &Cell, b: &Cell| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) <= 2;
    for (index, cluster) in clusters.iter().enumerate() {
        let mut others = clusters[..index].iter().flatten();
        assert!(!others.any(|other| cluster.iter().any(|own| is_near(own, other))));
    }
}

/// It flies down and right, unless it is mirrored.
fn glider((top, left): Cell, (down, across): Cell) -> impl Iterator<Item = Cell> {
    let cells = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)].into_iter();
    cells.map(move |(row, col)| (top + down * row, left + across * col))
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn soups_go_as_the_rule_says(
        start in prop::collection::btree_set((-8..8i64, -14..14i64), 100..250),
        rule in select(&RULES[..]),
        stages in prop::collection::vec(1..70u64, 3),
    ) {
        check(start, &rule.parse()?, &stages);
    }

    #[test]
    fn a_pocket_goes_as_the_rule_says_until_it_is_full(
        mut cells in prop::collection::btree_set((-14..14i64, -9..9i64), 1..200),
        rule in select(&RULES[..]),
    ) {
        let (rule, list) = (&rule.parse()?, Vec::from_iter(cells.clone()));
        let bounds = Rect::around(&list).unwrap();
        let mut pocket = Pocket::new(list.into_iter(), bounds, Space::Plane, rule).unwrap();
        let mut generations = 0;
        while generations < 60 && pocket.advance() {
            (cells, generations) = (naive(cells, rule, 1), generations + 1);
            assert!(pocket.cells().eq(cells.iter().copied()));
            assert_eq!(pocket.population() as usize, cells.len());
        }
        assert!(generations > 0);
    }

    #[test]
    fn lifted_ships_come_down_in_time_to_collide(
        asides in prop::collection::vec((-5..5i64, -5..5i64), 4),
        has_block: bool,
    ) {
        let ways = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        let gliders = ways.into_iter().zip(asides).flat_map(|(way, (row, col))| {
            glider((row - 40 * way.0, col - 40 * way.1), way)
        });
        let block = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter(|_| has_block);
        check(gliders.chain(block).collect(), &Rule::LIFE, &[200, 43]);
    }
}

#[test]
fn a_ship_flies_on_beyond_the_field_but_an_explosion_stops_at_its_edge() {
    let flown = as_soup(&glider((0, 0), (1, 1)).collect(), &Rule::LIFE, |soup| {
        assert!(soup.advance(40_001));
        soup.cells().collect()
    });
    assert_eq!(flown, Some(naive(glider((10_000, 10_000), (1, 1)).collect(), &Rule::LIFE, 1)));
    let exploding = "B1/S".parse().unwrap();
    assert_eq!(as_soup(&[(0, 0)].into(), &exploding, |soup| soup.advance(1000)), Some(false));
}

#[test]
fn gliders_that_fly_side_by_side_do_not_reach_the_edge() {
    for (down, across) in [(14, 0), (20, -6), (24, 2), (0, 20), (-12, 12)] {
        let pair = Cells::from_iter(glider((0, 0), (1, 1)).chain(glider((down, across), (1, 1))));
        let flown =
            as_soup(&pair, &Rule::LIFE, |soup| soup.advance(4000).then(|| soup.cells().collect()));
        assert_eq!(
            flown.unwrap(),
            Some(Cells::from_iter(pair.iter().map(|at| (at.0 + 1000, at.1 + 1000))))
        );
    }
}

#[test]
fn rules_with_states_or_strobing_or_a_longer_range_are_refused() {
    for rule in ["345/2/4", "B017/S1", "R2,C2,S6-9,B7-8", "WireWorld"] {
        assert!(as_soup(&[(0, 0)].into(), &rule.parse().unwrap(), |_| ()).is_none(), "{rule}");
    }
}
