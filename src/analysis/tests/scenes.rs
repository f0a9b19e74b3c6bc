//! Seeded random scenes, whose outcomes plain stepping must confirm in every field.

use std::collections::BTreeMap;

use super::stepping::check_by_stepping;
use super::{beside, open, turned};
use crate::analysis::Kind;
use crate::base::control::Control;
use crate::base::random::Generator;
use crate::board::Board;

const MACHINES: [&str; 10] = [
    "gosper_gun",
    "gosper_gun",
    "Simkin glider gun",
    "new gun 1",
    "space rake",
    "backrake 1",
    "backward space rake",
    "blinker puffer 1",
    "pufferfish",
    "block-laying switch engine",
];

const SHIPS: [&str; 6] = ["glider", "glider", "lwss", "hwss", "loafer", "copperhead"];

const BYSTANDERS: [&str; 8] = [
    "block",
    "eater",
    "blinker",
    "beehive",
    "pulsar",
    "pentadecathlon",
    "queen bee shuttle",
    "figure eight",
];

/// Most of Life's machines work in these too, each with its share. In the last, one becomes a dirty puffer that takes seconds to check.
const NEAR_LIFE: [(&str, i64); 3] = [("B3/S23", 14), ("B38/S23", 5), ("B3/S238", 1)];

/// Small soups often make puffers, wicks or ships in these.
const RICH_RULES: [&str; 8] = [
    "B013468/S02",
    "B368/S245",
    "B36/S125",
    "B3/S2-i34q",
    "B2/S34H",
    "B3678/S34678",
    "B36/S245",
    "B3/S23",
];

struct Dice(Generator);

impl Dice {
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0.int(low, high).unwrap()
    }

    fn choose(&mut self, names: &[&'static str]) -> &'static str {
        self.0.choose(names).unwrap()
    }

    /// Named patterns in any orientation and phase, near enough that their streams often meet.
    fn objects(&mut self, counts: [i64; 3]) -> Board {
        let (mut board, spread) =
            (open("block", "plane").cleared(), [30, 70, 150][self.between(0, 2) as usize]);
        for (names, count) in [&MACHINES[..], &SHIPS, &BYSTANDERS].into_iter().zip(counts) {
            for _ in 0..count {
                let part = turned(&open(self.choose(names), "plane"), self.between(0, 3));
                let part = part.advanced(self.between(0, 60) as u64, &Control::default()).unwrap();
                board = beside(
                    &board,
                    &part,
                    self.between(-spread, spread),
                    self.between(-spread, spread),
                );
            }
        }
        let rules = Vec::from_iter(
            NEAR_LIFE.iter().flat_map(|&(rule, share)| (0..share).map(move |_| rule)),
        );
        board.set_rule(self.choose(&rules).parse().unwrap());
        board
    }

    fn soup(&mut self, side: i64, rule: &str, shape: &str) -> Board {
        let mut soup = Board::new(side, side).unwrap();
        soup.set_rule(rule.parse().unwrap());
        soup.randomize(0.5, self.between(0, 1 << 40)).unwrap();
        soup.reshaped(shape.parse().unwrap(), &Control::default(), &mut Vec::new()).unwrap()
    }

    /// Cells are born so easily, and die so seldom, that a seed often fills an area in an orderly way.
    fn filling_rule(&mut self) -> String {
        let mut counts = |range: std::ops::RangeInclusive<char>| {
            String::from_iter(range.filter(|_| self.between(0, 7) > 0))
        };
        format!("B{}{}/S{}", counts('1'..='1'), counts('2'..='8'), counts('0'..='8'))
    }

    /// The start, and the limit for its analysis.
    fn scene(&mut self) -> (Board, u64) {
        let (board, limit) = match self.between(0, 9) {
            0..=5 => {
                let counts = [self.between(1, 2), self.between(0, 2), self.between(0, 3)];
                (self.objects(counts), 6000)
            }
            6 => {
                let counts = [0, self.between(1, 3), self.between(0, 3)];
                (self.objects(counts), 6000)
            }
            7 | 8 => {
                let (rule, shape) =
                    (self.choose(&RICH_RULES), self.choose(&["plane", "plane", "T0,24", "P24,0"]));
                (self.soup(12, rule, shape), 3000)
            }
            _ => {
                let rule = self.filling_rule();
                (self.soup(3, &rule, "plane"), 200)
            }
        };
        (board.at_generation(u64::from(self.between(0, 3) == 0)), limit)
    }
}

/// How many of the scenes had each kind of outcome.
fn check_scenes(seeds: std::ops::Range<i64>) -> BTreeMap<String, usize> {
    let mut kinds = BTreeMap::new();
    for seed in seeds {
        let (start, limit) = Dice(Generator::new(seed)).scene();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            check_by_stepping(&start, limit)
        }));
        let kind = outcome.map_or_else(
            |_| format!("wrong, with seed {seed}"),
            |outcome| outcome.kind.to_string(),
        );
        *kinds.entry(kind).or_insert(0) += 1;
    }
    kinds
}

#[test]
fn a_beacon_in_a_rakes_trail_does_not_delay_the_settled_generation() {
    let (start, limit) = Dice(Generator::new(19_152)).scene();
    let outcome = check_by_stepping(&start, limit);
    assert!(outcome.objects.iter().any(|object| object.name == "beacon"), "{outcome}");
    assert_eq!(outcome.settled_at, 261);
}

/// `LIFELAB_SCENES=0..20000` runs other seeds.
#[test]
fn every_field_of_every_kind_of_outcome_is_what_stepping_shows() {
    let seeds = std::env::var("LIFELAB_SCENES").unwrap_or("0..120".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let kinds = check_scenes(first.parse().unwrap()..end.parse().unwrap());
    println!("{kinds:?}");
    use Kind::*;
    let all = [Dispersing, Extinct, Growing, Periodic, Quadratic, Spaceship, Still, Unsettled];
    assert_eq!(Vec::from_iter(kinds.into_keys()), all.map(|kind| kind.to_string()));
}
