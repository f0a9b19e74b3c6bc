//! The engines for Life-like rules.

use proptest::prelude::*;
use proptest::sample::select;

use super::trees::{Cells, all_of, listed, soup, tree_of};
use super::{HASHLIFE, backends, edges, naive, seeded};
use crate::base::control::Control;
use crate::base::geometry::{Rect, Size};
use crate::engine::unbounded::Choice;
use crate::engine::*;
use crate::rule::Rule;
use crate::topology::{Edges, Grid, Seam, Space};

pub fn plane_of(tree: Quadtree) -> Unbounded {
    Unbounded::new(tree.into(), Space::Plane)
}

fn naive_plane(cells: &Cells, rule: &Rule, generations: u64) -> Cells {
    naive::two_states(cells, Space::Plane, rule, generations)
}

fn advance_bounded(bounded: &mut Bounded, mut generations: u64, kernel: Kernel) {
    while generations > 0 {
        generations -= bounded.advance(generations, kernel, &Control::default()).unwrap();
    }
}

pub fn advance_plane(
    plane: &mut Unbounded,
    engine: Option<Choice>,
    mut generations: u64,
    kernel: Kernel,
    control: &Control,
) {
    while generations > 0 {
        generations -= plane.advance_with(engine, generations, kernel, control).unwrap();
    }
}

fn rules() -> impl Strategy<Value = Rule> {
    let digits = |counts: u16| -> String {
        (0..9).filter(|n| counts >> n & 1 == 1).map(|n| n.to_string()).collect()
    };
    let any = (0..256u16, 0..512u16)
        .prop_map(move |(b, s)| format!("B{}/S{}", digits(b << 1), digits(s)));
    prop_oneof![Just(Rule::LIFE), any.prop_map(|text| text.parse().unwrap())]
}

fn grids(rows: &'static [i64], cols: &'static [i64]) -> impl Strategy<Value = Grid> {
    (select(rows), select(cols), edges()).prop_map(|(rows, cols, edges)| {
        Grid::new(Size { rows, cols: if edges == Edges::Sphere { rows } else { cols } }, edges)
            .unwrap()
    })
}

fn check_bounded(start: &Bounded, rule: &Rule, steps: &[u64]) {
    let cells = listed(&all_of(start));
    let expected = naive::two_states(&cells, Space::Grid(start.grid()), rule, steps.iter().sum());
    for backend in backends() {
        let mut bounded = start.clone();
        steps.iter().for_each(|&generations| {
            advance_bounded(&mut bounded, generations, Kernel { backend, ..Kernel::new(rule) })
        });
        assert!(listed(&all_of(&bounded)) == expected, "{backend:?}");
        assert_eq!(bounded.population(0), expected.len() as u64);
        assert_eq!(bounded.bounds(), Rect::around(&Vec::from_iter(expected.iter().copied())));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_boards_follow_the_rule(
        grid in grids(&[1, 2, 3, 7, 8, 9, 17, 50, 63, 64, 65], &[1, 2, 3, 15, 31, 33, 50, 63, 64, 65, 129]),
        rule in rules(),
        seed: i64,
        steps in prop::collection::vec(1..20u64, 1..3),
    ) {
        check_bounded(&Bounded::random(grid, &Rule::LIFE, 0.4, seed, &Control::default()).unwrap(), &rule, &steps);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn boards_of_several_panels_follow_the_rule(
        grid in prop_oneof![
            grids(&[1, 2, 20], &[479, 480, 481, 495, 511, 513, 961]),
            grids(&[255, 256, 257, 271, 513], &[1, 2, 65]),
            grids(&[258], &[483]),
        ],
        rule in rules(),
        seed: i64,
        generations in 1..36u64,
    ) {
        check_bounded(&Bounded::random(grid, &Rule::LIFE, 0.4, seed, &Control::default()).unwrap(), &rule, &[generations]);
    }

    #[test]
    fn both_plane_engines_follow_the_rule_through_switches(
        rule in rules(),
        seed: i64,
        origin in [-1000..1000i64, -1000..1000i64],
        legs in prop::collection::vec((select(vec![Choice::Direct, HASHLIFE]), 1..24u64), 1..5),
    ) {
        let start = soup(20, 40, seed).shifted(origin[0].into(), origin[1].into());
        let expected = naive_plane(&listed(&start), &rule, legs.iter().map(|leg| leg.1).sum());
        for backend in backends() {
            let mut plane = plane_of(start.clone());
            for &(engine, generations) in &legs {
                advance_plane(&mut plane, Some(engine), generations, Kernel { backend, ..Kernel::new(&rule) }, &Control::default());
            }
            prop_assert_eq!(plane.population(0), expected.len() as u128);
            prop_assert!(listed(&plane.layers().live) == expected, "{backend:?}");
        }
    }
}

#[test]
fn cells_changed_between_steps_count_in_both_plane_engines() {
    let (kernel, control) = (Kernel::new(&Rule::LIFE), Control::default());
    for engine in [Choice::Direct, HASHLIFE] {
        // Tiles with nothing but still lifes are skipped, until an edit wakes them.
        let mut expected =
            Cells::from([(0, 0), (0, 1), (1, 0), (1, 1), (70, 70), (70, 71), (71, 70), (71, 71)]);
        let mut plane = plane_of(tree_of(&expected));
        for turn in 0..120i64 {
            if turn % 5 < 2 {
                let cell = (turn * 7 % 5 + turn % 2 * 68, turn * 3 % 4 + turn % 2 * 68);
                plane.set(cell, 1 - plane.get(cell));
                expected = &expected ^ &Cells::from([cell]);
            }
            let generations = if turn < 60 { 1 } else { 16 };
            advance_plane(&mut plane, Some(engine), generations, kernel, &control);
            expected = naive_plane(&expected, &Rule::LIFE, generations);
            assert_eq!(plane.population(0), expected.len() as u128);
            assert!(turn % 3 > 0 || listed(&plane.layers().live) == expected);
        }
    }
}

#[test]
fn a_tall_thin_board_follows_the_rule() {
    for edges in [Edges::Flat, Edges::Torus, Edges::Reflect] {
        let grid = Grid::new(Size { rows: 4100, cols: 3 }, edges).unwrap();
        check_bounded(
            &Bounded::random(grid, &Rule::LIFE, 0.4, 1, &Control::default()).unwrap(),
            &Rule::LIFE,
            &[19],
        );
    }
}

#[test]
fn deep_halos_are_right_across_every_kind_of_seam() {
    let seams = [Seam::TopBottom, Seam::LeftRight];
    let slid = seams.map(|seam| [Edges::ShiftedTorus(seam, -71), Edges::Klein(seam, 1)]);
    for edges in slid.into_iter().flatten().chain([Edges::Cross, Edges::Sphere]) {
        let size = Size { rows: if edges == Edges::Sphere { 483 } else { 261 }, cols: 483 };
        let start = Bounded::random(
            Grid::new(size, edges).unwrap(),
            &Rule::LIFE,
            0.4,
            2,
            &Control::default(),
        );
        check_bounded(&start.unwrap(), &Rule::LIFE, &[17]);
    }
}

#[test]
fn tiles_that_are_shared_between_threads_agree_with_panels() {
    let (kernel, control) = (Kernel::new(&Rule::LIFE), Control::default());
    let start = soup(1700, 1700, 4).shifted(50, 50);
    let grid = Grid::new(Size { rows: 1800, cols: 1800 }, Edges::Flat).unwrap();
    let mut bounded =
        Bounded::from_layers(&start.clone().into(), grid, &Rule::LIFE, &control).unwrap();
    let mut plane = plane_of(start);
    advance_bounded(&mut bounded, 43, kernel);
    advance_plane(&mut plane, Some(Choice::Direct), 43, kernel, &control);
    assert_eq!(plane.population(0), bounded.population(0).into());
    assert!(plane.layers().live.same_cells(&all_of(&bounded), &control).unwrap());
}

#[test]
fn hashlife_on_many_threads_agrees_with_the_tiles() {
    let control = Control::default();
    for (rule, side) in [("B3/S23", 300), ("B3/S2-i34q", 60)] {
        let rule = rule.parse().unwrap();
        let (kernel, start) = (Kernel::new(&rule), soup(side, side, 8));
        let mut planes = [Choice::Direct, HASHLIFE].map(|engine| (engine, plane_of(start.clone())));
        for generations in [2048, 256, 256, 777, 1 << 13] {
            let [tiles, hashlife] = planes.each_mut().map(|(engine, plane)| {
                advance_plane(plane, Some(*engine), generations, kernel, &control);
                listed(&plane.layers().live)
            });
            assert!(tiles == hashlife, "{rule}, after {generations}");
        }
    }
}

#[test]
fn a_small_paste_between_steps_changes_the_engine_in_place() {
    let control = Control::default();
    for rule in ["B3/S23", "345/2/4"] {
        let rule: Rule = rule.parse().unwrap();
        let (kernel, mut plane) = (Kernel::new(&rule), plane_of(soup(300, 300, 9)));
        for turn in 0..20 {
            advance_plane(&mut plane, Some(Choice::Direct), 3, kernel, &control);
            let (before, area) = (plane.layers(), Rect::square(13 * turn, 7 * turn, 9));
            advance_plane(&mut plane, Some(Choice::Direct), 1, kernel, &control);
            let mut expected = Unbounded::new(before.clone(), Space::Plane);
            advance_plane(&mut expected, Some(Choice::Direct), 1, kernel, &control);

            let old = plane.layers_within(area, &control).unwrap();
            assert!(
                old.same_cells(&expected.layers().cropped(area, &control).unwrap(), &control)
                    .unwrap()
            );
            let flips =
                old.differences(&before.cropped(area, &control).unwrap(), &control).unwrap();
            plane.toggle_all(&flips, &control).unwrap();
            assert!(!plane.has_layers(), "the whole pattern was fetched");
            let expected = expected.layers().toggled(&flips, &control).unwrap();
            assert!(plane.layers().same_cells(&expected, &control).unwrap());
        }
    }
}

#[test]
fn tiles_at_rest_are_right_under_jobs_of_any_length() {
    let (kernel, control) = (Kernel::new(&Rule::LIFE), Control::default());
    let mut planes = [Choice::Direct, HASHLIFE].map(|engine| (engine, plane_of(soup(90, 90, 6))));
    for generations in [5000, 10, 10, 10, 7, 7, 1, 1, 3, 3, 3, 2, 400, 9, 9, 6, 1, 1001] {
        let [tiles, hashlife] = planes.each_mut().map(|(engine, plane)| {
            advance_plane(plane, Some(*engine), generations, kernel, &control);
            (plane.population(0), listed(&plane.layers().live))
        });
        assert!(tiles == hashlife, "after {generations}");
    }
}

#[test]
fn resting_panels_wake_when_a_glider_arrives() {
    let (kernel, control) = (Kernel::new(&Rule::LIFE), Control::default());
    let glider_and_blinker =
        [(10, 11), (11, 12), (12, 10), (12, 11), (12, 12), (900, 899), (900, 900), (900, 901)];
    let start = Quadtree::from_cells(&glider_and_blinker);
    let grid = Grid::new(Size { rows: 3000, cols: 3000 }, Edges::Flat).unwrap();
    let (mut bounded, mut plane) = (
        Bounded::from_layers(&start.clone().into(), grid, &Rule::LIFE, &control).unwrap(),
        plane_of(start),
    );
    for generations in [1, 1, 2000, 3, 1600, 16, 200] {
        advance_bounded(&mut bounded, generations, kernel);
        advance_plane(&mut plane, None, generations, kernel, &control);
        assert_eq!(listed(&all_of(&bounded)), listed(&plane.layers().live));
    }
}

#[test]
fn a_board_of_many_batches_equals_its_repeated_part() {
    let (kernel, control) = (Kernel::new(&Rule::LIFE), Control::default());
    let torus = |side| Grid::new(Size { rows: side, cols: side }, Edges::Torus).unwrap();
    let repeat = |part: &Bounded| {
        let mut tree = all_of(part);
        for side in (0..7).map(|doublings| 63 << doublings) {
            tree = tree.combined(&tree.shifted(side, 0), Logic::Or, &control).unwrap();
            tree = tree.combined(&tree.shifted(0, side), Logic::Or, &control).unwrap();
        }
        Bounded::from_layers(&tree.into(), torus(63 << 7), &Rule::LIFE, &control).unwrap()
    };
    let mut part = Bounded::random(torus(63), &Rule::LIFE, 0.4, 5, &control).unwrap();
    let mut whole = repeat(&part);
    advance_bounded(&mut part, 37, kernel);
    advance_bounded(&mut whole, 37, kernel);
    assert!(whole == repeat(&part));
}
