//! The search for catalysts, beside trying every set of placements.

use std::collections::{BTreeMap, BTreeSet};

use super::{LIFE, cells, later, moved, named, on_plane};
use crate::base::control::Control;
use crate::base::geometry::{Cell, Orientation, Rect, Size};
use crate::base::random::Generator;
use crate::build::{CatalystQuery, StillLife, Timing, catalysts};

/// For what is left in the end: the fewest catalysts, the earliest recovery with those, and the number of sets.
type Reactions = BTreeMap<Vec<Cell>, (usize, u64, u64)>;

struct Catalyst {
    cells: BTreeSet<Cell>,
    zone: BTreeSet<Cell>,
    recover_within: u64,
}

struct Case<'a> {
    rule: &'a str,
    start: Vec<Cell>,
    using: &'a [&'a str],
    region: Rect,
    count: usize,
    /// Its time to recover is that of the first still life. The others have half of it.
    timing: Timing,
    fit: Option<Size>,
}

fn still_life(name: &str, recover_within: Option<u64>) -> StillLife {
    StillLife { name: name.to_owned(), board: on_plane(LIFE, named(name)), recover_within }
}

impl Case<'_> {
    fn end(&self) -> u64 {
        let Timing { generations, recover_within, recovered_by, stay, .. } = self.timing;
        recovered_by.unwrap_or(u64::MAX).min(generations + recover_within) + stay
    }

    /// Whether the pattern runs as it would alone for as long as it must, and leaves the catalysts intact.
    fn waits(&self, set: &[&Catalyst]) -> bool {
        let own = || set.iter().flat_map(|catalyst| catalyst.cells.iter().copied());
        let alone = on_plane(self.rule, self.start.clone());
        let both = on_plane(self.rule, self.start.iter().copied().chain(own()));
        (1..=self.timing.after).all(|time| {
            let alone = cells(&later(&alone, time));
            alone.iter().all(|cell| set.iter().all(|catalyst| !catalyst.zone.contains(cell)))
                && BTreeSet::from_iter(cells(&later(&both, time)))
                    == alone.into_iter().chain(own()).collect()
        })
    }

    fn recover_within(&self, name: &str) -> u64 {
        self.timing.recover_within / if name == self.using[0] { 1 } else { 2 }
    }

    fn placements(&self) -> Vec<Catalyst> {
        let mut all = BTreeSet::new();
        for (name, turn) in
            self.using.iter().flat_map(|name| Orientation::OF_SQUARE.map(|turn| (name, turn)))
        {
            let turned = Vec::from_iter(named(name).into_iter().map(|cell| turn.apply(cell)));
            for shift in (-70..70).flat_map(|row| (-70..70).map(move |col| (row, col))) {
                let cells = moved(&turned, shift);
                if self.region.encloses(Rect::around(&cells).unwrap()) {
                    all.insert((BTreeSet::from_iter(cells), self.recover_within(name)));
                }
            }
        }
        let with_zone = |(cells, recover_within): (BTreeSet<Cell>, u64)| {
            let square =
                |&(row, col): &Cell| (0..9).map(move |at| (row + at / 3 - 1, col + at % 3 - 1));
            Catalyst { zone: cells.iter().flat_map(square).collect(), cells, recover_within }
        };
        all.into_iter()
            .map(with_zone)
            .filter(|own| self.start.iter().all(|cell| !own.zone.contains(cell)))
            .filter(|own| self.waits(&[own]))
            .collect()
    }

    /// When they have all recovered, and what is left in the end.
    fn outcome(&self, set: &[&Catalyst]) -> Option<(u64, Vec<Cell>)> {
        let Timing { generations, stay, .. } = self.timing;
        let own =
            BTreeSet::from_iter(set.iter().flat_map(|catalyst| catalyst.cells.iter().copied()));
        let mut board = on_plane(self.rule, self.start.iter().chain(&own).copied());
        // For each catalyst, the generations in which it was not intact.
        let mut absences = vec![Vec::<u64>::new(); set.len()];
        for time in 1..=self.end() {
            board.advance(1, &Control::default()).unwrap();
            for (catalyst, absences) in set.iter().zip(&mut absences) {
                if catalyst
                    .zone
                    .iter()
                    .any(|&at| (board.state(at) == 1) != catalyst.cells.contains(&at))
                {
                    absences.push(time);
                }
                let mut episodes = absences.chunk_by(|a, b| b - a <= stay + 1);
                if episodes.any(|episode| {
                    episode[episode.len() - 1] >= episode[0] + catalyst.recover_within
                }) || absences.first().unwrap_or(&(time + 1)) > &generations
                {
                    return None;
                }
            }
            let back = absences
                .iter()
                .map(|absences| absences.last().map_or(u64::MAX - stay, |last| last + 1))
                .max()?;
            if time >= back + stay {
                let rest = on_plane(
                    self.rule,
                    cells(&board).into_iter().filter(|cell| !own.contains(cell)),
                );
                return Some((back, cells(&later(&rest, self.end() - time))));
            }
        }
        None
    }

    /// Each two must be a still life together, and no cell may touch three.
    fn can_join(&self, next: &Catalyst, set: &[&Catalyst]) -> bool {
        let is_stable = |own: &&Catalyst| {
            let both = || on_plane(self.rule, own.cells.union(&next.cells).copied());
            own.zone.is_disjoint(&next.zone)
                || (own.zone.is_disjoint(&next.cells)
                    && cells(&later(&both(), 1)) == cells(&both()))
        };
        let fits = |fit: Size| {
            let cells =
                Vec::from_iter(set.iter().chain([&next]).flat_map(|own| own.cells.iter().copied()));
            Rect::around(&cells)
                .is_some_and(|all| all.rows <= fit.rows.into() && all.cols <= fit.cols.into())
        };
        self.fit.is_none_or(fits)
            && set.iter().all(is_stable)
            && next
                .zone
                .iter()
                .all(|cell| set.iter().filter(|own| own.zone.contains(cell)).count() < 2)
    }

    fn try_all<'c>(
        &self,
        set: &mut Vec<&'c Catalyst>,
        further: &'c [Catalyst],
        reactions: &mut Reactions,
    ) {
        for (index, next) in further.iter().enumerate() {
            if set.len() < self.count && self.can_join(next, set) {
                set.push(next);
                if let Some((back, rest)) = self.outcome(set).filter(|_| self.waits(set)) {
                    let best = reactions.entry(rest).or_insert((set.len(), back, 0));
                    ((best.0, best.1), best.2) =
                        ((best.0, best.1).min((set.len(), back)), best.2 + 1);
                }
                self.try_all(set, &further[index + 1..], reactions);
                set.pop();
            }
        }
    }

    /// Returns how many reactions there are with each number of catalysts.
    fn check(&self) -> [usize; 3] {
        let (placements, control, mut expected) =
            (self.placements(), &Control::default(), Reactions::new());
        self.try_all(&mut Vec::new(), &placements, &mut expected);
        let using = self
            .using
            .iter()
            .map(|name| still_life(name, Some(self.recover_within(name))))
            .collect();
        let query = CatalystQuery {
            using,
            count: self.count as u64,
            timing: self.timing,
            region: Some(self.region),
            fit: self.fit,
        };
        let found = catalysts(&on_plane(self.rule, self.start.clone()), &query, control).unwrap();
        let mut got = Reactions::new();
        for reaction in found.confirmed(control).map(Result::unwrap) {
            let own = BTreeSet::from_iter(cells(&reaction.catalysts));
            let without = |board| {
                BTreeSet::from_iter(cells(board).into_iter().filter(|cell| !own.contains(cell)))
            };
            assert_eq!(without(&reaction.board), BTreeSet::from_iter(self.start.clone()));
            let recovered = later(&reaction.board, reaction.recovered_at);
            assert_eq!(without(&recovered), BTreeSet::from_iter(cells(&reaction.result)));
            let is_member = |it: &&Catalyst| {
                it.cells.is_subset(&own) && it.zone.intersection(&own).count() == it.cells.len()
            };
            let set = Vec::from_iter(placements.iter().filter(is_member));
            let (back, rest) = self.outcome(&set).unwrap();
            assert_eq!(back, reaction.recovered_at);
            assert!(got.insert(rest, (set.len(), back, reaction.variants)).is_none());
        }
        assert_eq!(got, expected, "{} {:?} {:?}", self.rule, self.start, self.timing);
        [1, 2, 3].map(|count| got.values().filter(|best| best.0 == count).count())
    }
}

#[test]
fn the_reactions_are_those_of_brute_force() {
    let (mut random, mut totals) = (Generator::new(27), [0; 3]);
    for round in 0..12 {
        let mut number = |low, high| random.int(low, high).unwrap();
        let rule = [LIFE, "B36/S23", "B3/S2-i34q", LIFE, "B34kz/S23", "B38/S238"][round % 6];
        let mut start = named(["pi-heptomino", "Herschel", "R-pentomino"][round / 4]);
        start.extend((round % 2 == 1).then(|| (-1, number(0, 2))));
        // Cells far to one side make the pattern wider than a word.
        start.extend(
            moved(&named("blinker"), (0, number(25, 70))).into_iter().filter(|_| round % 3 == 0),
        );
        let (using, rows, cols, count): (&[&str], _, _, _) = match round % 3 {
            0 => (&["block", "eater"], 8, 9, 2),
            1 => (&["block"], 17, 17, 2),
            _ => (&["block"], 11, 13, 3),
        };
        let corner = if round % 3 == 0 {
            (number(-9, 3), number(-9, 3))
        } else {
            (number(-8, -4), number(-8, -4))
        };
        let region = Rect { rows, cols, ..Rect::cell(corner) };
        let [generations, recover_within, stay] =
            [number(15, 45), number(6, 40), number(1, 4)].map(i64::unsigned_abs);
        let timing = Timing { generations, recover_within, stay, ..Timing::default() };
        for fit in [None, Some(Size { rows: rows as i64 / 2 + 1, cols: cols as i64 - 3 })] {
            let counts =
                Case { rule, start: start.clone(), using, region, count, timing, fit }.check();
            totals = std::array::from_fn(|index| totals[index] + counts[index]);
        }
    }
    assert!(totals[0] > 20 && totals[1] > 5, "{totals:?}");
}

#[test]
fn symmetric_problems_and_deadlines_give_the_reactions_of_brute_force() {
    let (mut random, mut totals) = (Generator::new(28), [0; 3]);
    let ring = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)];
    let cross = [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)];
    let pi = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 2)];
    for round in 0..12 {
        let mut number = |low, high| random.int(low, high).unwrap().unsigned_abs();
        let rule = [LIFE, "B36/S23", LIFE, "B3/S2-i34q"][round % 4];
        let start = [&pi[..], &ring, &cross][round % 3].to_vec();
        // All three have their middle at (1, 1).
        let (using, rows, cols, count): (&[&str], _, _, _) = match round / 3 {
            0 => (&["block"], 17, 17, 2),
            1 => (&["block", "eater"], 5, 17, 2),
            2 => (&["block"], 11, 11, 3),
            _ => (&["block"], 11, 13, 3),
        };
        let region = Rect { top: 1 - rows / 2, left: 1 - cols / 2, rows, cols };
        let timing = Timing {
            after: number(0, 3),
            generations: number(26, 32),
            recover_within: number(30, 40),
            recovered_by: Some(number(if round < 9 { 18 } else { 36 }, 42)),
            stay: number(1, 2),
        };
        let fit = (round % 2 == 1).then_some(Size { rows: 9, cols: 15 });
        let counts = Case { rule, start, using, region, count, timing, fit }.check();
        totals = std::array::from_fn(|index| totals[index] + counts[index]);
    }
    assert!(totals[0] > 10 && totals[1] > 10 && totals[2] > 0, "{totals:?}");
}

#[test]
fn single_catalysts_all_round_a_pattern_are_those_of_brute_force() {
    let (region, timing) = (
        Rect::square(-12, -12, 26),
        Timing { generations: 40, recover_within: 30, stay: 5, ..Timing::default() },
    );
    let using = &["block", "eater", "boat", "loaf"];
    assert!(
        Case { rule: LIFE, start: named("Herschel"), using, region, count: 1, timing, fit: None }
            .check()[0]
            > 10
    );
}

#[test]
fn three_blocks_round_a_herschel_give_the_conduit_b60() {
    let (region, timing) = (
        Rect { top: -1, left: 4, rows: 7, cols: 13 },
        Timing { generations: 45, recover_within: 30, stay: 4, ..Timing::default() },
    );
    let start = Vec::from_iter(named("B60").into_iter().filter(|&(row, _)| row > 5));
    let query = CatalystQuery {
        using: vec![still_life("block", None)],
        count: 3,
        timing,
        region: Some(region),
        fit: None,
    };
    let control = &Control::default();
    let found = catalysts(&on_plane(LIFE, start.clone()), &query, control).unwrap();
    assert!(
        found.confirmed(control).any(|reaction| cells(&reaction.unwrap().board) == named("B60"))
    );
    assert!(
        Case { rule: LIFE, start, using: &["block"], region, count: 3, timing, fit: None }.check()
            [2]
            > 0
    );
}
