//! Fates under other rules, and on tubes.

use super::stepping::check_by_stepping;
use super::{beside, code_of, fate, open};
use crate::analysis::{Kind, analyze};
use crate::base::control::Control;
use crate::board::Board;
use crate::rule::tests::examples;

/// On the plane, from rows of digits that are separated by spaces.
fn drawn(rule: &str, picture: &str) -> Board {
    let mut board = open("block", "plane").cleared();
    board.set_rule(rule.parse().unwrap());
    for (row, line) in (0..).zip(picture.split(' ')) {
        for (col, digit) in (0..).zip(line.chars()) {
            board
                .set_state((row, col), digit.to_digit(10).unwrap().into(), &Control::default())
                .unwrap();
        }
    }
    board
}

#[test]
fn ships_and_oscillators_of_other_families_are_known() {
    for (rule, picture, kind, period, displacement) in [
        ("Brian's Brain", "11 22", Kind::Spaceship, 1, (-1, 0)),
        ("WireWorld", "0210 3003 0330", Kind::Periodic, 6, (0, 0)),
        ("B2-a/S12", "11", Kind::Still, 1, (0, 0)),
        ("R2,C0,S3,B9", "11 11", Kind::Still, 1, (0, 0)),
    ] {
        let outcome = fate(&drawn(rule, picture));
        let found = (outcome.kind, outcome.settled_at, outcome.period, outcome.displacement);
        assert_eq!((found, outcome.objects.len()), ((kind, 0, period, displacement), 1), "{rule}");
    }
}

#[test]
fn an_apgcode_turns_only_as_its_rule_does() {
    let code = |rule, picture| code_of(&drawn(rule, picture));
    // Among hexagons a diagonal pair is a pair like any other. The other diagonal does not touch.
    assert_eq!(code("B/S01H", "10 01"), "xs2_3");
    assert_eq!(code("B/S01H", "01 10"), "xs2_14");
    assert_eq!(code("Brian's Brain", "11 22"), "xq1_03_3");
}

#[test]
fn a_glider_goes_round_a_tube_and_ends_at_the_wall_of_a_strip() {
    assert_eq!(
        fate(&open("glider", "T0,20")).to_string(),
        "Travels from generation 0, repeating every 80 generations: 1 glider, moving down and right at c/4."
    );
    assert_eq!(fate(&open("glider", "P0,30")).objects_in_words(), "1 block");
    assert_eq!(fate(&open("lwss", "P0,30")).objects_in_words(), "1 lightweight spaceship");
    assert_eq!(
        fate(&open("pulsar", "T30,0").shifted(0, -5, &Control::default()).unwrap())
            .objects_in_words(),
        "1 pulsar"
    );

    // Far along the tube, the block is still in the glider's way.
    let doomed = fate(&beside(&open("glider", "T0,20"), &open("block", "T0,20"), 3, 300 + 12));
    assert!(doomed.settled_at > 1000, "{doomed}");
}

#[test]
fn fates_in_every_family_are_what_stepping_shows() {
    let (control, mut settled) = (Control::default(), 0);
    for (rule, seed) in examples().into_iter().zip(0..) {
        let mut soup = Board::new(6, 6).unwrap();
        soup.set_rule(rule.clone());
        soup.randomize(0.5, seed).unwrap();
        for shape in ["plane", "T0,9", "P9,0"] {
            let start = soup.reshaped(shape.parse().unwrap(), &control, &mut Vec::new()).unwrap();
            // What explodes is left to the tests of the engines.
            if start.advanced(60, &control).unwrap().population() < 150 {
                settled += usize::from(check_by_stepping(&start, 600).kind != Kind::Unsettled);
            }
        }

        let start = soup
            .reshaped("torus".parse().unwrap(), &control, &mut Vec::new())
            .unwrap()
            .at_generation(1);
        let outcome = analyze(&start, 300, &control).unwrap();
        let mut seen = vec![start.unmarked(&control).unwrap()];
        while seen.len() <= 300
            && !seen[..seen.len() - 1].iter().any(|board| board.repeats(&seen[seen.len() - 1]))
        {
            seen.push(seen[seen.len() - 1].advanced(1, &control).unwrap());
        }
        let last = seen.pop().unwrap();
        let expected = match seen.iter().find(|board| board.repeats(&last)) {
            Some(first) => (first.generation(), last.generation() - first.generation()),
            None => (301, 0),
        };
        assert_eq!((outcome.settled_at, outcome.period), expected, "{rule}");
    }
    assert!(settled > 60, "{settled}");
}
