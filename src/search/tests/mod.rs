//! Finding nothing is a proof, so each search is compared with brute force, or with another that has been.

mod checkpoints;
mod periodic;
mod predecessors;
mod rules;
mod ships;
mod stators;

use std::collections::BTreeSet;

use crate::analysis::{LiveCell, Orbit, World, cells_of};
use crate::base::control::Control;
use crate::base::geometry::{Cell, Orientation};
use crate::board::Board;
use crate::rule::Rule;
use crate::search::{RulesQuery, rules_where};

/// Life-like, isotropic, hexagonal, von Neumann, B0 that strobes and that does not, and two without symmetry.
fn rules() -> impl Iterator<Item = Rule> {
    let names = [
        "B3/S23",
        "B2/S",
        "B34/S034",
        "B2-a/S12",
        "B2ac3i/S01e2k",
        "B2/S34H",
        "B2/S013V",
        "B017/S1",
        "B0123478/S01234678",
        "W110",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ",
    ];
    names.into_iter().map(|name| name.parse().unwrap())
}

/// Whether half a period gives the first phase, flipped in its line of travel.
fn glides(phases: &[Vec<LiveCell>], displacement: Cell) -> bool {
    let keeps_heading =
        |flip: &Orientation| flip.is_flip() && flip.apply(displacement) == displacement;
    let flip = Orientation::OF_SQUARE.into_iter().find(keeps_heading).unwrap();
    let shape = |cells: &[LiveCell], turn: Orientation| {
        let cells = BTreeSet::from_iter(cells.iter().map(|cell| turn.apply(cell.at)));
        let (top, left) = *cells.first().unwrap();
        Vec::from_iter(cells.into_iter().map(|(row, col)| (row - top, col - left)))
    };
    shape(&phases[0], flip) == shape(&phases[phases.len() / 2], Orientation::IDENTITY)
}

/// Twice the row or the column in which all phases are mirrored, if there is one.
fn axis(phases: &[Vec<LiveCell>], is_row: bool) -> Option<i64> {
    let place = |cell: &LiveCell| if is_row { cell.at } else { (cell.at.1, cell.at.0) };
    let sides = BTreeSet::from_iter(phases[0].iter().map(|cell| place(cell).0));
    let axis = sides.first()? + sides.last()?;
    let is_mirrored = |cells: &Vec<LiveCell>| {
        let places = BTreeSet::from_iter(cells.iter().map(place));
        places.iter().all(|&(side, along)| places.contains(&(axis - side, along)))
    };
    phases.iter().all(is_mirrored).then_some(axis)
}

fn has_gutter(phases: &[Vec<LiveCell>], is_row: bool) -> bool {
    let side = |cell: &LiveCell| if is_row { cell.at.0 } else { cell.at.1 };
    axis(phases, is_row).is_some_and(|axis| {
        axis % 2 == 0 && phases.iter().flatten().all(|cell| 2 * side(cell) != axis)
    })
}

fn pattern(rle: &str) -> Board {
    Board::from_bytes(format!("x = 0, y = 0\n{rle}").as_bytes()).unwrap().0
}

/// Small orthogonal ships, each in a rule of its own. A rule that is chosen at random seldom has one.
fn ships_in_many_rules() -> Vec<Orbit> {
    let (control, mut ships) = (Control::unlimited(), Vec::new());
    for start in
        ["3o$bo!", "obo$bo!", "o$b2o!", "b2o$o2bo!", "obo$o!", "o2bo2$b2o!", "bobo$2ob2o!", "3o$o!"]
            .map(pattern)
    {
        let max_population = Some(start.population() as u64 + 3);
        let query =
            RulesQuery { max_period: Some(4), max_population, count: 150, ..RulesQuery::default() };
        for range in rules_where(&start, &query, &control).unwrap() {
            let world = World { rule: range.nearest.parse().unwrap(), ..World::of(&start) };
            ships.extend(
                Orbit::find(&cells_of(&start, &control).unwrap(), &world, 4, &control).unwrap(),
            );
        }
    }
    ships.retain(|ship| ship.displacement.0 == 0 || ship.displacement.1 == 0);
    ships
}
