//! Fates on the plane, against plain stepping.

use proptest::prelude::*;
use proptest::sample::select;

use super::{beside, open, parse};
use crate::analysis::{Kind, analyze};
use crate::board::Board;
use crate::control::Control;
use crate::topology::Topology;

/// Checks an outcome on the plane by nothing but stepping: the pattern must keep to what it says.
pub fn check_by_stepping(start: &Board, limit: u64) -> Kind {
    const FAR: u64 = 1 << 10;
    let (outcome, control) =
        (analyze(start, limit, &Control::default()).unwrap(), Control::default());
    let at = |generation| start.advanced(generation, &control).unwrap();
    let (settled_at, period) = (outcome.settled_at, outcome.period);
    assert!(at(settled_at).same_cells(&outcome.board, &control).unwrap(), "{outcome}");
    if matches!(outcome.kind, Kind::Unsettled | Kind::Growing) {
        return outcome.kind;
    }

    // Much later, each cell is where one of the objects' own motions has taken it, and there are no others.
    let mut shifts = std::collections::BTreeSet::from([(0, 0)]);
    for object in &outcome.objects {
        let laps = (FAR * period / object.period) as i64;
        shifts.extend(object.headings.iter().map(|((rows, cols), _)| (rows * laps, cols * laps)));
    }
    let only_moves_on = |generation: u64| {
        let (now, later) = (at(generation), at(generation + FAR * period));
        let moves_on = |cell @ (row, col)| {
            shifts
                .iter()
                .any(|(rows, cols)| later.state((row + rows, col + cols)) == now.state(cell))
        };
        now.population() == later.population() && now.cells().unwrap().into_iter().all(moves_on)
    };
    assert!(only_moves_on(settled_at), "{}: {outcome}", start.setting());
    assert!(settled_at == 0 || !only_moves_on(settled_at - 1), "{}: {outcome}", start.setting());
    outcome.kind
}

proptest! {
    #![proptest_config(crate::engine::tests::seeded(60))]

    #[test]
    fn the_fate_of_a_soup_is_what_stepping_shows(seed: i64, rule in select(vec!["B3/S23", "B36/S125"])) {
        let mut soup = Board::new(12, 12)?;
        soup.set_rule(rule.parse()?);
        soup.randomize(0.4, seed)?;
        soup.set_topology(Topology::Plane)?;
        check_by_stepping(&soup, 20_000);
    }

    #[test]
    fn the_fate_of_ships_on_their_way_is_what_stepping_shows(
        parts in prop::collection::vec(
            (select(vec!["glider", "glider", "lwss", "loafer", "block", "blinker"]), 0..4i64, 0..4u64, [-40..40i64, -40..40i64]),
            2..6,
        ),
    ) {
        let (control, mut board) = (Control::default(), parse("o!").cleared());
        for (name, turns, phase, [row, col]) in parts {
            let part = open(name, "plane").rotated(turns, &control, &mut Vec::new())?.advanced(phase, &control)?;
            board = beside(&board, &part, row, col);
        }
        check_by_stepping(&board, 20_000);
    }
}
