use std::collections::{BTreeMap, BTreeSet};

use rusty_fork::rusty_fork_test;

use crate::analysis::canonical_cells;
use crate::analysis::{LiveCell, Orbit, World, cells_of};
use crate::base::control::Control;
use crate::base::geometry::{Cell, Orientation, Rect, Size};
use crate::rule::Rule;
use crate::search::{KnownCell, PeriodicQuery, search};

const LONGEST_PERIOD: i64 = 6;

type Phases = Vec<Vec<LiveCell>>;

/// A box of up to 5×5 in a word of 8×8 bits, with its top left at (1, 1).
fn bit((row, col): Cell) -> u64 {
    1 << (8 * row + col + 9)
}

fn cells_in(size: Size, margin: i64) -> impl Iterator<Item = Cell> {
    (-margin..size.rows + margin)
        .flat_map(move |row| (-margin..size.cols + margin).map(move |col| (row, col)))
}

/// Every periodic pattern whose phases stay in the box, by its period and displacement.
fn brute_force(rule: &Rule, size: Size) -> BTreeMap<(i64, Cell), Vec<Phases>> {
    let tables = [0, 1].map(|generation| {
        Vec::from_iter((0..512).map(|square| {
            rule.next_state(generation, (0, 0), |(down, across)| {
                (square >> (3 * down + across + 4) & 1) as u8
            })
        }))
    });
    let reached = Vec::from_iter(cells_in(size, 1).map(|cell| bit(cell).trailing_zeros()));
    let step = |word: u64, generation: i64| -> u64 {
        let next = |&place: &u32| {
            let near = (u128::from(word) << 9 >> place) as usize;
            let square = near & 7 | (near >> 8 & 7) << 3 | (near >> 16 & 7) << 6;
            u64::from(tables[generation as usize % 2][square]) << place
        };
        reached.iter().map(next).sum()
    };
    let listed = |&word: &u64| {
        Vec::from_iter(
            cells_in(size, 1).filter(|&at| word & bit(at) != 0).map(|at| LiveCell { at, state: 1 }),
        )
    };
    let inside: u64 = cells_in(size, 0).map(bit).sum();
    let mut all = BTreeMap::<_, Vec<Phases>>::new();
    let mut first = inside;
    while first != 0 {
        let mut words = vec![first];
        for period in 1..=LONGEST_PERIOD {
            let word = step(words[words.len() - 1], period - 1);
            if word != 0
                && word >> word.trailing_zeros() == first >> first.trailing_zeros()
                && let Some(shift) =
                    world(rule).repeat(&listed(&first), &listed(&word), period as u64)
            {
                all.entry((period, shift)).or_default().push(words.iter().map(listed).collect());
                break;
            } else if word == 0 || word & !inside != 0 {
                break;
            }
            words.push(word);
        }
        first = (first - 1) & inside;
    }
    all
}

fn world(rule: &Rule) -> World {
    World::plane(rule)
}

/// The search must give just those of the candidates that are wanted, each once. Returns their number.
fn compare(
    query: PeriodicQuery,
    candidates: &[Phases],
    is_wanted: impl Fn(&[Vec<LiveCell>]) -> bool,
) -> usize {
    let (control, world) = (Control::unlimited(), world(&query.rule));
    let wanted = candidates.iter().filter(|phases| is_wanted(phases));
    let expected = BTreeSet::from_iter(wanted.map(|phases| canonical_cells(phases, &world)));
    let query = PeriodicQuery { count: u64::MAX, ..query };
    let mut found = Vec::from_iter(search(&query, &control).unwrap().iter().map(|board| {
        let cells = cells_of(board, &control).unwrap();
        let orbit = Orbit::find(&cells, &world, LONGEST_PERIOD as u64, &control).unwrap().unwrap();
        assert!(is_wanted(&orbit.phases), "{cells:?}");
        canonical_cells(&orbit.phases, &world)
    }));
    found.sort();
    let PeriodicQuery { rule, size, period, displacement, symmetry, .. } = query;
    assert!(
        found.iter().eq(&expected),
        "{} and not {} in {rule}, {size}, period {period}, {displacement:?}, {}",
        found.len(),
        expected.len(),
        symmetry.name
    );
    found.len()
}

#[test]
fn a_search_finds_what_brute_force_finds() {
    let (mut at_rest, mut ships) = (0, 0);
    for rule in super::rules() {
        for size in [(4, 4), (3, 5), (5, 2), (1, 3)].map(|(rows, cols)| Size { rows, cols }) {
            let all = brute_force(&rule, size);
            let commonly_asked =
                [(1, (0, 0)), (2, (0, 0)), (4, (0, 0)), (2, (0, 2)), (4, (-1, 1)), (4, (2, 0))];
            let motions = BTreeSet::from_iter(all.keys().copied().chain(commonly_asked));
            for (period, displacement) in
                motions.into_iter().filter(|(period, _)| period % 2 == 0 || !rule.strobes())
            {
                let candidates = all.get(&(period, displacement)).map_or(&[][..], Vec::as_slice);
                let query = || PeriodicQuery {
                    rule: rule.clone(),
                    period,
                    displacement,
                    ..PeriodicQuery::new(size)
                };
                let count = compare(query(), candidates, |_| true);
                *if displacement == (0, 0) { &mut at_rest } else { &mut ships } += count;

                let small = PeriodicQuery { max_population: Some(5), ..query() };
                compare(small, candidates, |phases| phases[0].len() <= 5);

                let cell = |generation, at, is_alive| KnownCell { generation, at, is_alive };
                let known = vec![cell(0, (0, 1), true), cell(0, (0, 0), false)];
                compare(PeriodicQuery { known, ..query() }, candidates, |phases| {
                    phases[0][0].at == (0, 1)
                });

                let has = |cells: &[LiveCell], at| cells.iter().any(|cell| cell.at == at);
                let known = vec![cell(period - 1, (0, 1), true), cell(period / 2, (0, 0), false)];
                compare(PeriodicQuery { known, ..query() }, candidates, |phases| {
                    has(&phases[period as usize - 1], (0, 1))
                        && !has(&phases[period as usize / 2], (0, 0))
                });

                if displacement == (0, 0) {
                    let stable = vec![(0, 1), (1, 1), (2, 0), (9, 9)];
                    compare(
                        PeriodicQuery { stable: stable.clone(), ..query() },
                        candidates,
                        |phases| {
                            stable.iter().all(|&at| {
                                phases.iter().all(|cells| has(cells, at) == has(&phases[0], at))
                            })
                        },
                    );
                }
            }
        }
    }
    assert!(at_rest > 500 && ships > 50, "{at_rest} and {ships}");
}

/// The symmetries of some cells, by the definitions of Catagolue's names.
fn symmetries(cells: &[LiveCell]) -> Vec<String> {
    let cells = Vec::from_iter(cells.iter().map(|cell| cell.at));
    let bounds = Rect::around(&cells).unwrap();
    let centre =
        ((2 * bounds.top + bounds.rows - 1) as i64, (2 * bounds.left + bounds.cols - 1) as i64);
    let centred = BTreeSet::from_iter(
        cells.iter().map(|(row, col)| (2 * row - centre.0, 2 * col - centre.1)),
    );
    let has =
        |matrix| centred.iter().all(|&cell| centred.contains(&Orientation(matrix).apply(cell)));
    let (flip_rows, flip_cols) = (has([[-1, 0], [0, 1]]), has([[1, 0], [0, -1]]));
    let (diagonal, antidiagonal) = (has([[0, 1], [1, 0]]), has([[0, -1], [-1, 0]]));
    let (row_kind, col_kind) = (2 - bounds.rows % 2, 2 - bounds.cols % 2);
    let kind = row_kind * col_kind;
    let names = [
        (has([[-1, 0], [0, -1]]), format!("C2_{kind}")),
        (has([[0, 1], [-1, 0]]), format!("C4_{kind}")),
        (flip_rows, format!("D2_+{row_kind}")),
        (flip_cols, format!("D2_+{col_kind}")),
        (diagonal || antidiagonal, "D2_x".to_owned()),
        (flip_rows && flip_cols, format!("D4_+{kind}")),
        (diagonal && antidiagonal, format!("D4_x{kind}")),
        (flip_rows && diagonal, format!("D8_{kind}")),
    ];
    names.into_iter().filter_map(|(has, name)| has.then_some(name)).collect()
}

#[test]
fn every_symmetry_gives_what_brute_force_gives() {
    let names = "C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4 D8_1 D8_4";
    let mut counts = BTreeMap::<&str, usize>::new();
    for rule in super::rules().filter(|rule| rule.symmetries() == Orientation::OF_SQUARE) {
        for size in [(4, 4), (3, 5), (4, 3)].map(|(rows, cols)| Size { rows, cols }) {
            for ((period, displacement @ (down, across)), candidates) in brute_force(&rule, size) {
                let suits_heading = |name: &&str| match *name {
                    _ if displacement == (0, 0) => true,
                    "D2_+1" | "D2_+2" => down == 0 || across == 0,
                    "D2_x" => down.abs() == across.abs(),
                    _ => false,
                };
                for name in names.split(' ').filter(suits_heading) {
                    let symmetry = name.parse().unwrap();
                    let query = PeriodicQuery {
                        rule: rule.clone(),
                        period,
                        displacement,
                        symmetry,
                        ..PeriodicQuery::new(size)
                    };
                    *counts.entry(name).or_default() += compare(query, &candidates, |phases| {
                        symmetries(&phases[0]).iter().any(|own| own == name)
                    });
                }
            }
        }
    }
    assert!(counts.len() == 15 && counts.values().all(|&count| count > 0), "{counts:?}");
}

#[test]
fn glides_and_gutters_give_what_brute_force_gives() {
    let (mut glides, mut diagonal_glides, mut gutters) = (0, 0, 0);
    let gliding = super::ships_in_many_rules().into_iter().filter(|ship| {
        ship.period() % 2 == 0
            && super::glides(&ship.phases, ship.displacement)
            && super::axis(&ship.phases, ship.displacement.0 == 0).is_none()
    });
    let more =
        gliding.map(|ship| ship.world.rule).take(6).chain(["B2ce3ai/S1c23".parse().unwrap()]);
    for rule in
        super::rules().chain(more).filter(|rule| rule.symmetries() == Orientation::OF_SQUARE)
    {
        for size in [(4, 4), (3, 5), (5, 3)].map(|(rows, cols)| Size { rows, cols }) {
            for ((period, displacement @ (down, across)), candidates) in brute_force(&rule, size) {
                let query = || PeriodicQuery {
                    rule: rule.clone(),
                    period,
                    displacement,
                    ..PeriodicQuery::new(size)
                };
                let glide = PeriodicQuery { glide: true, ..query() };
                if glide.check_pattern().is_ok() {
                    let count =
                        compare(glide, &candidates, |phases| super::glides(phases, displacement));
                    *if down == 0 || across == 0 { &mut glides } else { &mut diagonal_glides } +=
                        count;
                }
                if down == 0 || across == 0 {
                    let has_gutter = |phases: &[Vec<LiveCell>]| {
                        let mut axes = [(across == 0, false), (down == 0, true)].into_iter();
                        axes.any(|(suits, is_row)| suits && super::has_gutter(phases, is_row))
                    };
                    gutters +=
                        compare(PeriodicQuery { gutter: true, ..query() }, &candidates, has_gutter);
                }
            }
        }
    }
    assert!(
        glides > 0 && diagonal_glides > 0 && gutters > 10,
        "{glides}, {diagonal_glides} and {gutters}"
    );
}

rusty_fork_test! {
    #[test]
    fn the_answer_is_the_same_for_any_threads_and_any_budget() {
        for (period, displacement, count) in [(2, (0, 0), 300), (2, (0, 0), u64::MAX), (4, (1, 1), 3)] {
            let size = if period == 2 { Size { rows: 5, cols: 7 } } else { Size { rows: 7, cols: 7 } };
            let query = PeriodicQuery { period, displacement, count, ..PeriodicQuery::new(size) };
            let answer = |threads: usize, memory: u64| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                let control = Control::with_memory(Some(memory));
                let boards = pool.install(|| search(&query, &control)).unwrap();
                Vec::from_iter(boards.iter().map(|board| board.live_cells(&control).unwrap()))
            };
            let alone = answer(1, u64::MAX);
            assert!(!alone.is_empty());
            assert_eq!(answer(7, u64::MAX), alone);
            assert_eq!(answer(2, 3 << 20), alone);
        }
    }
}

#[test]
fn a_search_stops_when_it_is_interrupted() {
    let control = Control::unlimited();
    let query = PeriodicQuery { period: 19, ..PeriodicQuery::new(Size { rows: 20, cols: 20 }) };
    std::thread::scope(|scope| {
        let search = scope.spawn(|| search(&query, &control));
        while control.progress().is_none() && !search.is_finished() {
            std::thread::yield_now();
        }
        control.interrupt();
        assert!(search.join().unwrap().unwrap_err().is_interrupted());
    });
}

#[test]
fn a_ship_can_move_the_length_of_its_box_but_no_further() {
    let count = |rule: &str, side: i64, period: i64, displacement: Cell| {
        let (rule, size) = (rule.parse().unwrap(), Size { rows: side, cols: side });
        let query = PeriodicQuery { rule, period, displacement, ..PeriodicQuery::new(size) };
        search(&query, &Control::unlimited()).unwrap().len()
    };
    // Under this rule each cell moves one row down in each generation.
    let falling =
        "MAPAAAAAAAAAAAAAAAAAAAAAP////////////////////8AAAAAAAAAAAAAAAAAAAAA/////////////////////w";
    assert_eq!(count(falling, 1, 1, (1, 0)), 1);
    assert_eq!(count("B3/S23", 1, 100_000, (100_000, 0)), 0);
    assert_eq!(count("B3/S23", 3, 100_000, (0, -50_000)), 0);
}
