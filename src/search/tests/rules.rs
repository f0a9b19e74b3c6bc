//! Ranges of rules, beside stepping in random rules.

use std::collections::BTreeSet;

use super::pattern;
use crate::analysis::{Orbit, World, cells_of};
use crate::base::control::Control;
use crate::base::geometry::Cell;
use crate::base::random::Generator;
use crate::board::Board;
use crate::rule::{NextStates, Rule, square_table};
use crate::search::{RulesQuery, Wanted, nearby_rules, rules_where};

fn table(name: &str) -> NextStates {
    square_table(&name.parse().unwrap(), 0)
}

fn lies_between(min: &NextStates, own: &NextStates, max: &NextStates) -> bool {
    (0..512).all(|square| min[square] <= own[square] && own[square] <= max[square])
}

#[test]
fn a_nearby_rule_differs_in_one_transition_and_has_this_one_near_it() {
    for name in ["B3/S23", "B017/S1", "B0123478/S01234678", "B2/S013V"] {
        let rule: Rule = name.parse().unwrap();
        let nearby = nearby_rules(&rule).unwrap();
        assert_eq!(BTreeSet::from_iter(&nearby).len(), 101);
        for other in nearby.into_iter().step_by(13) {
            let back = nearby_rules(&other.parse().unwrap()).unwrap();
            assert_eq!(
                back.iter()
                    .filter(|own| table(own) == table(name) && own.contains("B0") == rule.has_b0())
                    .count(),
                1,
                "{other}"
            );
        }
    }
    let nearby = nearby_rules(&Rule::LIFE).unwrap();
    assert!(
        ["B1c3/S23", "B3-y/S23", "B38/S23", "B3/S023", "B3/S234q"]
            .iter()
            .all(|name| nearby.contains(&name.to_string()))
    );
    assert!(nearby_rules(&"B2/S34H".parse().unwrap()).is_err());
}

/// Its period and displacement, if it comes back within the limits.
fn cycle(start: &Board, name: &str, query: &RulesQuery) -> Option<(u64, Cell)> {
    let (control, world) =
        (Control::unlimited(), World { rule: name.parse().unwrap(), ..World::of(start) });
    let orbit =
        Orbit::find(&cells_of(start, &control).unwrap(), &world, query.max_period?, &control)
            .unwrap()?;
    let is_small =
        orbit.phases.iter().all(|cells| Some(cells.len() as u64) <= query.max_population);
    is_small.then_some((orbit.period(), orbit.displacement))
}

#[test]
fn a_rule_is_in_a_range_just_if_the_pattern_comes_back_in_it() {
    let (mut dice, mut ships, mut oscillators, mut others) = (Generator::new(1), 0, 0, 0);
    for (rle, max_period, max_population) in
        [("o$b2o!", 3, 5), ("obo$bo!", 3, 5), ("obo!", 3, 5), ("3o$bo!", 2, 7)]
    {
        let (start, max_population) = (pattern(rle), Some(max_population));
        let query = |wanted| RulesQuery {
            wanted,
            max_period: Some(max_period),
            max_population,
            count: u64::MAX,
        };
        let ranges = [Wanted::Spaceship, Wanted::Oscillator]
            .map(|wanted| rules_where(&start, &query(wanted), &Control::unlimited()).unwrap());
        assert!(ranges[0].iter().all(|range| range.displacement != (0, 0)));
        assert!(ranges[1].iter().all(|range| range.displacement == (0, 0)));
        let ranges = Vec::from_iter(
            ranges.iter().flatten().map(|range| (table(&range.min), table(&range.max), range)),
        );
        assert!(ranges.iter().all(|(min, max, range)| lies_between(
            min,
            &table(&range.nearest),
            max
        )));
        // A random walk that often starts again in a range meets rules on both sides of each border.
        let mut name = String::new();
        for step in 0..400 {
            name = match step % 8 {
                0 => dice.choose(&ranges).unwrap().2.min.clone(),
                _ => dice.choose(&nearby_rules(&name.parse().unwrap()).unwrap()).unwrap().clone(),
            };
            let own = table(&name);
            let stated = ranges.iter().filter(|(min, max, _)| lies_between(min, &own, max));
            let stated =
                Vec::from_iter(stated.map(|(.., range)| (range.period, range.displacement)));
            let seen = cycle(&start, &name, &query(Wanted::Spaceship))
                .filter(|&cycle| cycle != (1, (0, 0)));
            assert_eq!(stated, Vec::from_iter(seen), "{rle} in {name}");
            *match seen {
                Some((_, (0, 0))) => &mut oscillators,
                Some(_) => &mut ships,
                None => &mut others,
            } += 1;
        }
    }
    assert!(ships.min(oscillators).min(others) > 100, "{ships}, {oscillators} and {others}");
}

#[test]
fn the_t_is_a_ship_in_tlife_and_the_order_is_the_same_for_any_threads() {
    let ranges = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let found = pool.install(|| {
            rules_where(&pattern("3o$bo!"), &RulesQuery::default(), &Control::unlimited())
        });
        Vec::from_iter(found.unwrap().into_iter().map(|range| (range.min, range.max, range.period)))
    };
    let (alone, tlife) = (ranges(1), table("B3/S2-i34q"));
    assert_eq!((alone.len(), &alone), (10, &ranges(5)));
    assert!(
        alone.iter().any(
            |(min, max, period)| *period == 5 && lies_between(&table(min), &tlife, &table(max))
        )
    );
}

#[test]
fn by_default_a_pattern_is_found_in_its_own_rule() {
    for name in ["pulsar", "pentadecathlon"] {
        let query = RulesQuery { wanted: Wanted::Oscillator, count: 1, ..RulesQuery::default() };
        let found = rules_where(&Board::load(name).unwrap().0, &query, &Control::unlimited());
        assert_eq!(found.unwrap()[0].nearest, "B3/S23");
    }
}
