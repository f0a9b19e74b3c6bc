//! The smallest stator, beside trying every stator.

use std::collections::BTreeSet;

use crate::analysis::{Kind, World, analyze, live_cells_at};
use crate::base::control::Control;
use crate::base::geometry::{Cell, Rect};
use crate::board::Board;
use crate::search::smallest_stator;
use crate::topology::Topology;

#[test]
fn the_stator_is_as_small_as_brute_force_finds() {
    let control = &Control::default();
    let (mut checked, mut smaller) = (0, 0);
    for seed in 0..3000 {
        let mut soup = Board::new(4, 4).unwrap();
        soup.set_rule(["B3/S23", "B3/S0235", "B34/S034", "B2i3/S01e23"][seed % 4].parse().unwrap());
        soup.randomize(0.5, seed as i64).unwrap();
        soup.set_topology(Topology::Plane).unwrap();
        let fate = analyze(&soup, 20, control).unwrap();
        if fate.kind != Kind::Periodic || checked == 40 {
            continue;
        }
        let phases = |board: &Board| {
            let phase =
                |time| BTreeSet::from_iter(board.advanced(time, control).unwrap().cells().unwrap());
            Vec::from_iter((0..=fate.period).map(phase))
        };
        let given = phases(&fate.board);
        let all = Vec::from_iter(given.iter().flatten().copied());
        let is_rotor =
            |cell: &Cell| all.contains(cell) && !given.iter().all(|phase| phase.contains(cell));
        let bounds = Rect::around(&all).unwrap();
        let places = (bounds.top..bounds.bottom())
            .flat_map(|row| (bounds.left..bounds.right()).map(move |col| (row as i64, col as i64)));
        let free = Vec::from_iter(places.filter(|cell| !is_rotor(cell)));
        if free.len() > 14 || free.len() < 7 {
            continue;
        }
        let with_stator = |stator: &[Cell]| {
            let phase = |own: &BTreeSet<Cell>| {
                own.iter().copied().filter(is_rotor).chain(stator.iter().copied()).collect()
            };
            Vec::<BTreeSet<Cell>>::from_iter(given.iter().map(phase))
        };
        let mut subsets = Vec::from_iter(0u32..1 << free.len());
        subsets.sort_by_key(|subset| subset.count_ones());
        let fewest = subsets.into_iter().find_map(|subset| {
            let stator = Vec::from_iter(
                (0..free.len()).filter(|at| subset >> at & 1 == 1).map(|at| free[at]),
            );
            let wanted = with_stator(&stator);
            let board = World::of(&fate.board)
                .board(&live_cells_at(wanted[0].iter().copied()), control)
                .unwrap();
            (phases(&board) == wanted).then_some(stator.len())
        });

        let found = phases(&smallest_stator(&fate.board, 0, control).unwrap());
        let stator = Vec::from_iter(found[0].iter().copied().filter(|cell| free.contains(cell)));
        assert_eq!((Some(stator.len()), &found), (fewest, &with_stator(&stator)), "seed {seed}");
        (checked, smaller) = (checked + 1, smaller + usize::from(found[0].len() < given[0].len()));
    }
    assert!(checked == 40 && smaller > 0, "{checked} {smaller}");
}
