//! The search for ships of any length, beside the search in boxes.

use std::collections::{BTreeMap, BTreeSet};

use rusty_fork::rusty_fork_test;

use crate::analysis::{LiveCell, Orbit, World, canonical_cells, cells_of};
use crate::base::control::Control;
use crate::base::geometry::{Cell, Size};
use crate::base::random::Generator;
use crate::board::Board;
use crate::rule::{Rule, spell_isotropic};
use crate::search::{PeriodicQuery, ShipQuery, nearby_rules, search, search_ships};

/// The box that must be empty when no ship of any length is found.
const LENGTH: i64 = 12;

const KINDS: [&str; 5] = ["C1", "D2_+1", "D2_+2", "gutter", "glide"];

#[derive(Clone, Debug)]
pub struct Case {
    pub rule: Rule,
    pub kind: &'static str,
    pub width: i64,
    pub period: i64,
    pub displacement: Cell,
}

impl Case {
    pub fn in_life(kind: &'static str, width: i64, period: i64, distance: i64) -> Self {
        Self { rule: Rule::LIFE, kind, width, period, displacement: (-distance, 0) }
    }

    fn is_sideways(&self) -> bool {
        self.displacement.0 == 0
    }

    fn in_box(&self, length: i64) -> PeriodicQuery {
        let (rows, cols) =
            if self.is_sideways() { (self.width, length) } else { (length, self.width) };
        PeriodicQuery {
            rule: self.rule.clone(),
            period: self.period,
            displacement: self.displacement,
            symmetry: self.kind.parse().unwrap_or("C1".parse().unwrap()),
            glide: self.kind == "glide",
            gutter: self.kind == "gutter",
            ..PeriodicQuery::new(Size { rows, cols })
        }
    }

    pub fn query(&self, count: u64) -> ShipQuery {
        ShipQuery { count, ..ShipQuery::without_length(self.in_box(1)).unwrap() }
    }

    /// The phases of a ship, once each thing that was asked for has been seen in them.
    fn checked(&self, ship: &Board) -> Vec<Vec<LiveCell>> {
        let (control, world, is_row) = (Control::unlimited(), World::of(ship), self.is_sideways());
        let orbit = Orbit::find(&cells_of(ship, &control).unwrap(), &world, 100, &control)
            .unwrap()
            .unwrap();
        assert_eq!(
            (orbit.period() as i64, orbit.displacement),
            (self.period, self.displacement),
            "{self:?}"
        );
        assert!(width(&orbit.phases, is_row) <= self.width, "{self:?}");
        assert!(has_symmetry(&orbit.phases, self.displacement, self.kind), "{self:?}");
        orbit.phases
    }
}

/// Of all phases together, across the line of travel.
fn width(phases: &[Vec<LiveCell>], is_row: bool) -> i64 {
    let sides = phases.iter().flatten().map(|cell| if is_row { cell.at.0 } else { cell.at.1 });
    sides.clone().max().unwrap() - sides.min().unwrap() + 1
}

fn has_symmetry(phases: &[Vec<LiveCell>], displacement: Cell, kind: &str) -> bool {
    let is_row = displacement.0 == 0;
    match kind {
        "D2_+1" => super::axis(phases, is_row).is_some_and(|axis| axis % 2 == 0),
        "D2_+2" => super::axis(phases, is_row).is_some_and(|axis| axis % 2 != 0),
        "gutter" => super::has_gutter(phases, is_row),
        "glide" => phases.len().is_multiple_of(2) && super::glides(phases, displacement),
        _ => true,
    }
}

/// Mostly a few changes away from a rule that has small ships.
fn any_rule(dice: &mut Generator) -> Rule {
    const RICH: [&str; 7] =
        ["B3/S23", "B2/S", "B2-a/S12", "B2ce3ai/S1c23", "B2e3ai/S1c23", "B36/S125", "B013/S023"];
    match dice.int(0, 9).unwrap() {
        0 | 1 => dice.choose(&Vec::from_iter(super::rules())).unwrap().clone(),
        2 => {
            let chosen: [bool; 18] = std::array::from_fn(|bit| bit != 1 && dice.float() < 0.4);
            let lives =
                |index: usize| chosen[(index & !16).count_ones() as usize + 9 * (index >> 4 & 1)];
            spell_isotropic(lives).parse().unwrap()
        }
        _ => (0..dice.int(0, 8).unwrap())
            .fold(dice.choose(&RICH).unwrap().parse().unwrap(), |rule, _| {
                dice.choose(&nearby_rules(&rule).unwrap()).unwrap().parse().unwrap()
            }),
    }
}

fn any_case(dice: &mut Generator) -> Case {
    let (rule, kind) = (any_rule(dice), *dice.choose(&KINDS).unwrap());
    let halves = if kind == "glide" { 2 } else { 1 };
    let period = halves * dice.int(1, 4 / halves).unwrap();
    let distance = halves * dice.int(1, period / halves).unwrap().min(dice.int(1, 4).unwrap());
    let widest = if period > 3 { 4 } else { 5 };
    let width = dice.int(1, widest).unwrap().max(dice.int(1, widest).unwrap());
    let width =
        if matches!(kind, "C1" | "glide") { width } else { 2 * width - dice.int(0, 1).unwrap() };
    let displacement =
        *dice.choose(&[(distance, 0), (-distance, 0), (0, distance), (0, -distance)]).unwrap();
    Case { rule, kind, width, period, displacement }
}

/// A search that must find something, since the ship has what it asks for.
fn case_for(ship: &Orbit) -> Case {
    let (phases, displacement, is_row) =
        (&ship.phases, ship.displacement, ship.displacement.0 == 0);
    let suits = |kind: &&str| has_symmetry(phases, displacement, kind);
    let (rule, kind) = (ship.world.rule.clone(), KINDS.into_iter().rfind(suits).unwrap());
    Case { rule, kind, width: width(phases, is_row), period: ship.period() as i64, displacement }
}

#[test]
fn a_ship_is_found_at_its_own_width() {
    let (control, mut seen) = (Control::unlimited(), BTreeMap::<_, usize>::new());
    for ship in super::ships_in_many_rules() {
        let case = case_for(&ship);
        if case.width > 5 && matches!(case.kind, "C1" | "glide") {
            continue;
        }
        case.checked(&search_ships(&case.query(1), &mut None, &control).unwrap()[0]);
        *seen.entry(case.kind).or_default() += 1;
        // Just too narrow for that ship, a wrong proof is likeliest.
        let narrower = Case { width: (case.width - 1).max(1), ..case };
        compare(&narrower);
    }
    println!("{seen:?}");
    assert_eq!(seen.len(), KINDS.len(), "{seen:?}");
}

/// Returns how many ships there are, from 0 to 1. `None` if both searches refuse the rule.
fn compare(case: &Case) -> Option<usize> {
    let control = Control::unlimited();
    let query = ShipQuery::without_length(case.in_box(1));
    let ships = query.and_then(|query| search_ships(&query, &mut None, &control));
    let Ok(ships) = ships else {
        assert!(search(&case.in_box(LENGTH), &control).is_err(), "{case:?}");
        return None;
    };
    match ships.first() {
        Some(ship) => drop(case.checked(ship)),
        None => assert!(search(&case.in_box(LENGTH), &control).unwrap().is_empty(), "{case:?}"),
    }
    Some(ships.len())
}

/// `LIFELAB_SHIPS=20000` tries more cases.
#[test]
fn no_ship_of_any_length_means_none_in_a_box() {
    let cases = std::env::var("LIFELAB_SHIPS").map_or(900, |count| count.parse().unwrap());
    let mut seen = BTreeMap::<_, usize>::new();
    for seed in 0..cases {
        let case = any_case(&mut Generator::new(seed));
        let Some(count) = compare(&case) else { continue };
        let (down, across) = case.displacement;
        let is_photon = down.abs() + across.abs() == case.period;
        let traits =
            [("photon", is_photon), ("slower", !is_photon), ("strobing", case.rule.strobes())];
        for (name, _) in traits.into_iter().filter(|(_, holds)| *holds) {
            *seen.entry((name, count)).or_default() += 1;
        }
    }
    println!("{seen:?}");
    assert_eq!(seen.len(), 6, "{seen:?}");
}

#[test]
fn a_search_for_more_finds_each_short_ship_once() {
    let control = Control::unlimited();
    for (case, length, at_least) in
        [(Case::in_life("glide", 7, 4, 2), 8, 3), (Case::in_life("C1", 7, 4, 2), 8, 2)]
    {
        let canonical = |ship: &Board| canonical_cells(&case.checked(ship), &World::of(ship));
        let in_box =
            search(&PeriodicQuery { count: 100, ..case.in_box(length) }, &control).unwrap();
        let ships = search_ships(&case.query(40), &mut None, &control).unwrap();
        let different = BTreeSet::from_iter(ships.iter().map(canonical));
        assert_eq!(different.len(), ships.len());
        assert!(in_box.len() >= at_least, "{case:?}");
        assert!(in_box.iter().all(|ship| different.contains(&canonical(ship))), "{case:?}");
    }
}

rusty_fork_test! {
    #[test]
    fn the_ships_are_the_same_for_any_threads_and_a_small_budget_is_kept() {
        let ships = |case: &Case, threads: usize, memory: u64| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let control = Control::with_memory(Some(memory));
            let ships = pool.install(|| search_ships(&case.query(3), &mut None, &control)).unwrap();
            Vec::from_iter(ships.iter().map(|ship| case.checked(ship)))
        };
        let (some, none) = (Case::in_life("D2_+2", 12, 3, 1), Case::in_life("D2_+2", 12, 5, 1));
        let alone = ships(&some, 1, u64::MAX);
        assert_eq!((alone.len(), &alone), (3, &ships(&some, 7, u64::MAX)));
        // The tables take nearly all of this.
        assert_eq!([&some, &none].map(|case| ships(case, 1, 140_000).len()), [3, 0]);
    }
}
