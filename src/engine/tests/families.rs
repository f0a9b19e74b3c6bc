//! Every family of rules, in every space and on every back end.

use proptest::prelude::*;
use proptest::sample::select;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::naive::{Cells, advanced as naive};
use super::{HASHLIFE, backends, edges, seeded};
use crate::base::control::Control;
use crate::base::geometry::{Cell, Rect, Size};
use crate::board::Board;
use crate::engine::interface::{Engine, TIME_SLICE};
use crate::engine::parallel::Cores;
use crate::engine::table::{self, Role};
use crate::engine::unbounded::Choice;
use crate::engine::{Bounded, Kernel, Layers, Logic, Unbounded};
use crate::rule::Rule;
use crate::rule::tests::examples;
use crate::topology::{Edges, Grid, Seam, Space, Tube};

/// Mostly in states 0 and 1, since that is what keeps the most rules busy.
fn soup(area: Rect, states: usize, seed: u64) -> Cells {
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    let density = 2 + seed % 4;
    let mut state = || match generator.next_u64() % 9 {
        0 => (generator.next_u64() % states as u64) as u8,
        chance => u8::from(chance < density),
    };
    let cells = (area.top..area.bottom())
        .flat_map(|row| (area.left..area.right()).map(move |col| (row as i64, col as i64)));
    cells.map(|cell| (cell, state())).filter(|&(_, state)| state != 0).collect()
}

fn layers_of(cells: &Cells) -> Layers {
    Layers::from_cells(cells.iter().map(|(&cell, &state)| (cell, state)))
}

fn listed(layers: &Layers) -> Cells {
    let mut cells = Cells::new();
    let add = |(row, first): Cell, len: u64, state| {
        cells.extend((first..first + len as i64).map(|col| ((row, col), state)));
        Ok(())
    };
    layers.for_each_run(&Control::default(), add).unwrap();
    cells
}

/// Each leg is some generations, on the engine that it names if there is a choice.
fn check(start: &Cells, space: Space, rule: &Rule, legs: &[(Choice, u64)]) {
    let control = Control::default();
    let expected = naive(start, space, rule, legs.iter().map(|leg| leg.1).sum());
    for backend in backends() {
        let mut bounded = space
            .grid()
            .map(|grid| Bounded::from_layers(&layers_of(start), grid, rule, &control).unwrap());
        let mut plane =
            Unbounded::new(layers_of(start), if bounded.is_some() { Space::Plane } else { space });
        let mut kernel = Kernel { backend, ..Kernel::new(rule) };
        for &(engine, mut generations) in legs {
            while generations > 0 {
                let done = match &mut bounded {
                    Some(bounded) => bounded.advance(generations, kernel, &control).unwrap(),
                    None => {
                        plane.advance_with(Some(engine), generations, kernel, &control).unwrap()
                    }
                };
                kernel = kernel.after(done);
                generations -= done;
            }
        }
        let (population, layers) = match &bounded {
            Some(bounded) => {
                (bounded.population(0).into(), bounded.layers(space.rect(), &control).unwrap())
            }
            None => (plane.population(0), plane.layers()),
        };
        assert!(listed(&layers) == expected, "{rule} on the {space} with {backend:?}");
        assert_eq!(population, expected.len() as u128);
    }
}

fn grid(rows: i64, cols: i64, edges: Edges) -> Space {
    let cols = if edges == Edges::Sphere { rows } else { cols };
    Space::Grid(Grid::new(Size { rows, cols }, edges).unwrap())
}

#[test]
fn every_family_follows_its_rule_in_every_space() {
    let mut spaces = vec![Space::Plane];
    for seam in [Seam::TopBottom, Seam::LeftRight] {
        spaces.extend([true, false].map(|wraps| Space::Tube(Tube::new(seam, 21, wraps).unwrap())));
        spaces.extend(
            [Edges::ShiftedTorus(seam, 5), Edges::Klein(seam, 1)].map(|edges| grid(20, 66, edges)),
        );
    }
    let plain = [Edges::Flat, Edges::Torus, Edges::Reflect, Edges::Cross, Edges::Sphere];
    spaces.extend(plain.map(|edges| grid(67, 23, edges)));
    for (rule, seed) in examples().into_iter().zip(0..) {
        for &space in &spaces {
            let area =
                space.grid().map_or(Rect::square(-3, -5, 30).intersection(space.rect()), |grid| {
                    grid.size.rect()
                });
            let legs = [(Choice::Direct, 1), (HASHLIFE, 3), (Choice::Direct, 5)];
            let legs = if rule.range() > 1 { &legs[..2] } else { &legs };
            check(&soup(area, rule.states(), seed), space, &rule, legs);
        }
    }
}

#[test]
fn every_engine_in_the_table_runs_what_its_row_says() {
    let control = Control::default();
    for (rule, seed) in examples().into_iter().zip(0..) {
        for space in [Space::Plane, grid(20, 20, Edges::Torus)] {
            let start = soup(Rect::square(0, 0, 20), rule.states(), seed);
            let expected = naive(&start, space, &rule, 3);
            for role in table::roles(space, &rule) {
                let (kernel, mut done) = (Kernel::new(&rule), 0);
                let mut engine: Box<dyn Engine> = match role {
                    Role::Bounded(start) => start(space.grid().unwrap(), &rule),
                    Role::Direct(kind) => (kind.start)(space, kernel),
                    Role::Learning(start) => start(&rule, Cores::All),
                    Role::Soups(start) => Box::new(start(kernel)),
                };
                engine.load(&layers_of(&start), &control).unwrap();
                while done < 3 {
                    done +=
                        engine.advance(3 - done, TIME_SLICE, kernel.after(done), &control).unwrap();
                }
                assert!(listed(&engine.layers(&control).unwrap()) == expected, "{rule}, {space}");
            }
            let board = Board::empty(space, &rule).with_cells(layers_of(&start), &control).unwrap();
            for (cell, state) in naive(&start, space, &rule, 1) {
                assert_eq!(board.next_state(cell), state, "{rule}, {space}");
            }
        }
    }
}

#[test]
fn extended_rules_are_right_with_any_mixture_of_states() {
    let mut generator = ChaCha8Rng::seed_from_u64(3);
    for text in
        ["LifeHistory", "LifeSuper", "B135/S0246Super", "B246/S135HSuper", "LifeInvestigator"]
    {
        let rule = text.parse::<Rule>().unwrap();
        for round in 0..60 {
            // With only a few states at a time, a cell's neighbours often agree.
            let most = if round % 4 == 0 { 7 } else { rule.states() as u32 };
            let mut draw = |end: u32| generator.next_u32() % end;
            let states = [0, 0, draw(most), draw(most), draw(most / 2) * 2 + 1];
            let start = (0..400).map(|at| ((at / 20, at % 20), states[draw(5) as usize] as u8));
            let start = start.filter(|&(_, state)| state != 0).collect();
            check(&start, Space::Plane, &rule, &[(Choice::Direct, 5), (HASHLIFE, 2)][round % 2..]);
        }
    }
}

#[test]
fn a_long_range_follows_its_rule() {
    for (text, space) in [
        ("R40,C3,S900-3000,B1500-2400,NM", grid(3, 170, Edges::Torus)),
        ("R20,C0,S100-330,B180-260,NN", grid(30, 140, Edges::Reflect)),
        ("R17,C0,S120-400,B200-300,NC", Space::Tube(Tube::new(Seam::TopBottom, 9, true).unwrap())),
        ("R140,C0,S10000-40000,B12000-30000,NM", grid(4, 5, Edges::Torus)),
    ] {
        let (rule, area) =
            (text.parse::<Rule>().unwrap(), Rect::square(0, 0, 170).intersection(space.rect()));
        let start = soup(area, rule.states(), 2);
        assert!(!naive(&start, space, &rule, 1).is_empty(), "{text}");
        check(&start, space, &rule, &[(Choice::Direct, 2)]);
    }
}

/// Any isotropic rule or any table at all, with or without B0, and perhaps as Generations.
fn random_rules() -> impl Strategy<Value = Rule> {
    const LETTERS: [&str; 9] =
        ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""];
    let half = || {
        any::<[u16; 9]>().prop_map(|choices| {
            let part = |(count, choice): (usize, u16)| {
                let letters =
                    LETTERS[count].char_indices().filter(|(index, _)| choice >> index & 1 == 1);
                if choice >> 15 == 1 {
                    format!("{count}{}", String::from_iter(letters.map(|(_, letter)| letter)))
                } else {
                    String::new()
                }
            };
            String::from_iter(choices.into_iter().enumerate().map(part))
        })
    };
    let isotropic = (half(), half(), select(vec![2, 2, 3, 4, 5, 9, 10, 256])).prop_map(
        |(birth, survival, states)| match states {
            2 => format!("B{birth}/S{survival}"),
            _ => format!("B{}/S{survival}/C{states}", birth.trim_start_matches('0')),
        },
    );
    prop_oneof![isotropic, "MAP[A-Za-z0-9+/]{85}A"].prop_map(|text| text.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn boards_of_any_size_follow_any_rule(
        rule in prop_oneof![random_rules(), select(examples())],
        size in [select(vec![1, 2, 3, 7, 55, 56, 57, 60, 64, 65, 113]), select(vec![1, 2, 3, 5, 55, 56, 57, 59, 64, 65, 130])],
        edges in edges(),
        seed: u64,
        generations in 1..10u64,
    ) {
        let space = grid(size[0], size[1], edges);
        check(&soup(space.rect(), rule.states(), seed), space, &rule, &[(Choice::Direct, generations.div_ceil(rule.range() as u64))]);
    }

    #[test]
    fn the_plane_follows_any_rule_through_switches(
        rule in prop_oneof![random_rules(), select(examples())].prop_filter("has HashLife", |rule| rule.range() == 1),
        corner in [-100..100i128, -100..100i128],
        seed: u64,
        legs in prop::collection::vec((select(vec![Choice::Direct, HASHLIFE]), 1..12u64), 1..4),
    ) {
        check(&soup(Rect::square(corner[0], corner[1], 14), rule.states(), seed), Space::Plane, &rule, &legs);
    }

    #[test]
    fn layers_combine_like_maps(states in [2..=256usize, 2..=256usize], limit in 2..=256usize, seed in 0..1000u64) {
        let control = Control::default();
        let (x, y) = (soup(Rect::square(0, 0, 40), states[0], seed), soup(Rect::square(-9, 13, 40), states[1], seed + 1));
        let (a, b) = (layers_of(&x), layers_of(&y));
        let both = |keeps: fn(bool, bool) -> bool| {
            let all = y.iter().chain(&x).map(|(&cell, &state)| (cell, state));
            Cells::from_iter(all.filter(|(cell, _)| keeps(x.contains_key(cell), y.contains_key(cell))))
        };
        prop_assert_eq!(listed(&a.combined(&b, Logic::Or, &control)?), both(|a, b| a | b));
        prop_assert_eq!(listed(&a.combined(&b, Logic::And, &control)?), both(|a, b| a & b));
        prop_assert_eq!(listed(&a.combined(&b, Logic::Xor, &control)?), both(|a, b| a ^ b));
        prop_assert_eq!(listed(&a.combined(&b, Logic::Minus, &control)?), both(|a, b| a & !b));
        prop_assert_eq!(&listed(&a.toggled(&a.differences(&b, &control)?, &control)?), &y);

        for limit in [limit, states[0], states[0].max(3) - 1] {
            let limited = Cells::from_iter(x.iter().map(|(&cell, &state)| (cell, if usize::from(state) < limit { state } else { 1 })));
            prop_assert_eq!(a.limited_to(limit, &control)?.map(|layers| listed(&layers)), Some(limited).filter(|limited| *limited != x));
        }
        for (state, cells) in a.by_state(&control)? {
            prop_assert_eq!(cells.population(), x.values().filter(|&&own| own == state).count() as u128);
        }
    }
}

#[test]
fn resting_patches_wake_when_a_ship_arrives_or_a_cell_is_changed() {
    // A glider goes round the torus and into a block. The rule is Life but for cases that never arise.
    let (rule, control) = ("B3/S234z".parse::<Rule>().unwrap(), Control::default());
    let cells = [
        (150, 101),
        (151, 102),
        (152, 100),
        (152, 101),
        (152, 102),
        (30, 150),
        (30, 151),
        (31, 150),
        (31, 151),
    ];
    for edges in [Edges::Torus, Edges::Reflect, Edges::Klein(Seam::TopBottom, 0)] {
        let (space, mut expected) =
            (grid(170, 170, edges), Cells::from(cells.map(|cell| (cell, 1))));
        let mut bounded =
            Bounded::from_layers(&layers_of(&expected), space.grid().unwrap(), &rule, &control)
                .unwrap();
        for cell in [(55, 55), (31, 152), (100, 20)] {
            let mut remaining = 100;
            while remaining > 0 {
                remaining -= bounded.advance(remaining, Kernel::new(&rule), &control).unwrap();
            }
            expected = naive(&expected, space, &rule, 100);
            assert_eq!(listed(&bounded.tree(0, space.rect(), &control).unwrap().into()), expected);
            bounded.set(cell, 1);
            expected.insert(cell, 1);
        }
    }
}

#[test]
fn a_long_job_agrees_with_single_generations() {
    // Only a long job lets periods of 3 rest. Single generations are checked against the rule above.
    let control = Control::default();
    let advance = |bounded: &mut Bounded, kernel: Kernel, generations: u64| {
        let mut done = 0;
        while done < generations {
            done += bounded.advance(generations - done, kernel.after(done), &control).unwrap();
        }
    };
    let rules = ["B2-a/S12", "B3/S2-i34q", "B017/S1", "345/2/4", "WireWorld"];
    for (rule, seed) in rules.map(|text| text.parse::<Rule>().unwrap()).into_iter().zip(0..) {
        for space in [grid(130, 114, Edges::Torus), grid(60, 70, Edges::Flat)] {
            let start = layers_of(&soup(Rect::square(3, 3, 55), rule.states(), seed));
            let mut long =
                Bounded::from_layers(&start, space.grid().unwrap(), &rule, &control).unwrap();
            let (mut single, mut kernel) = (long.clone(), Kernel::new(&rule));
            for generations in [600, 1001, 610] {
                advance(&mut long, kernel, generations);
                for _ in 0..generations {
                    advance(&mut single, kernel, 1);
                    kernel = kernel.after(1);
                }
                assert!(long == single, "{rule} on the {space}");
                long.set((55, 56), 1);
                single.set((55, 56), 1);
            }
        }
    }
}

#[test]
fn an_oscillator_of_period_three_comes_to_rest() {
    // The pulsar, under a rule that is Life but for cases that it never meets.
    let (rule, space) = ("B3/S237e".parse::<Rule>().unwrap(), grid(100, 100, Edges::Torus));
    let arms = [1, 6]
        .into_iter()
        .flat_map(|line| (2..5).flat_map(move |along| [(line, along), (along, line)]));
    let mirrored = |(row, col): Cell| [(row, col), (-row, col), (row, -col), (-row, -col)];
    let start =
        Cells::from_iter(arms.flat_map(mirrored).map(|(row, col)| ((55 + row, 55 + col), 1)));
    let control = Control::default();
    for phase in 0..3 {
        let mut bounded =
            Bounded::from_layers(&layers_of(&start), space.grid().unwrap(), &rule, &control)
                .unwrap();
        let mut remaining = (3 << 50) + phase;
        while remaining > 0 {
            remaining -= bounded.advance(remaining, Kernel::new(&rule), &control).unwrap();
        }
        let cells = listed(&bounded.tree(0, space.rect(), &control).unwrap().into());
        assert_eq!(cells, naive(&start, space, &rule, phase));
    }
}
