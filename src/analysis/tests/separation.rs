//! What counts as one object.

use super::stepping::check_by_stepping;
use super::{beside, fate, open, parse, turned};
use crate::base::control::Control;
use crate::board::Board;

fn orientations(board: &Board) -> impl Iterator<Item = Board> {
    let axis = "horizontal".parse().unwrap();
    let flipped = board.flipped(axis, &Control::default(), &mut Vec::new()).unwrap();
    (0..4).flat_map(move |quarters| [turned(board, quarters), turned(&flipped, quarters)])
}

fn sizes(board: &Board) -> Vec<usize> {
    let mut sizes = Vec::from_iter(fate(board).parts.iter().map(|part| part.cells.len()));
    sizes.sort_unstable();
    sizes
}

#[test]
fn neighbours_that_do_not_interact_are_separate_objects() {
    assert_eq!(fate(&parse("2ob2o$2ob2o!")).objects_in_words(), "2 blocks");
    assert_eq!(
        fate(&parse("x = 7, y = 7, rule = B3/S23:T20,20\n2b3o2$o5bo$o5bo$o5bo2$2b3o!"))
            .objects_in_words(),
        "4 blinkers"
    );
}

#[test]
fn what_stands_only_in_four_parts_is_four_in_every_orientation() {
    let quad = parse("2bo$bobo$bobo$2ob2ob2o$7bo$2ob2obo$bob2ob2o$o$b3ob2obo$3bobob2o$4bo!");
    for board in orientations(&quad) {
        assert_eq!(sizes(&board), [4, 6, 9, 15]);
    }
}

#[test]
fn islands_that_need_each_other_are_one_object() {
    for name in ["aircraft carrier", "block on table", "pulsar", "lwss"] {
        for board in orientations(&open(name, "plane")) {
            assert_eq!(sizes(&board).len(), 1, "{name}");
        }
    }
}

#[test]
fn parts_are_in_reading_order_and_make_up_the_board() {
    let outcome = fate(&open("acorn", "plane"));
    assert!(outcome.parts.is_sorted_by_key(|part| part.corner(outcome.board.space())));
    let mut cells =
        Vec::from_iter(outcome.parts.iter().flat_map(|part| &part.cells).map(|cell| cell.at));
    cells.sort_unstable();
    assert_eq!(cells, outcome.board.cells().unwrap());
}

#[test]
fn ships_that_fly_side_by_side_without_touching_are_two() {
    assert_eq!(sizes(&parse("x = 5, y = 4, rule = /2/3\nAB$AB$3.AB$3.AB!")), [4, 4]);
    let marine =
        "x = 8, y = 8, rule = R2,C2,S4,6-9,B6-8,N@03ddef\n2o$3o$3o$2bo$5b2o$5b3o$5b3o$7bo!";
    assert_eq!(sizes(&parse(marine)), [9, 9]);
}

#[test]
fn a_part_that_lies_across_the_seam_of_a_tube_is_in_one_piece() {
    let mut tube = open("block", "T10,0").cleared();
    [0, 8, 9].into_iter().for_each(|col| tube.set_cell(1, col, true).unwrap());
    let outcome = fate(&tube);
    let blinker = outcome.parts[0].board(&outcome.board, &Control::default()).unwrap();
    assert_eq!(blinker.bounds().map(|bounds| (bounds.rows, bounds.cols)), Some((1, 3)));
}

#[test]
fn large_oscillators_whose_bounds_overlap_may_still_be_apart() {
    let (pulsar, other) = (open("pulsar", "plane"), open("figure eight", "plane"));
    let corner = |board: &Board| board.bounds().map(|it| (it.top as i64, it.left as i64)).unwrap();
    let ((top, left), (row, col)) = (corner(&pulsar), corner(&other));
    let mut apart = 0;
    for (down, across) in (9..17).flat_map(|down| (9..17).map(move |across| (down, across))) {
        let start = beside(&pulsar, &other, top - row + down, left - col + across);
        let outcome = check_by_stepping(&start, 3000);
        apart += usize::from((outcome.settled_at, outcome.period) == (0, 24));
    }
    assert!((1..64).contains(&apart), "{apart}");
}
