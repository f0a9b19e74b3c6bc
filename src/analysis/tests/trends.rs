//! What is said of populations that follow known laws.

use super::{beside, fate, open, parse};
use crate::analysis::analyze;
use crate::analysis::trend::{Sample, Trend, TrendKind};
use crate::base::control::Control;
use crate::base::random::Generator;

/// Sampled as an analysis does up to generation 2^`doublings`, with a flicker of some cells.
fn trend_of(doublings: u32, law: impl Fn(f64) -> f64) -> Trend {
    let mut random = Generator::new(doublings.into());
    let times = std::iter::successors(Some(256u64), |time| Some(time + (1 << (time / 16).ilog2())));
    let points = times.take_while(|&time| time <= 1 << doublings).map(|elapsed| Sample {
        elapsed,
        population: (law(elapsed as f64) + 20.0 * random.float()) as u128,
    });
    Trend::of(&Vec::from_iter(points), 100)
}

#[test]
fn each_law_gets_its_own_word_or_none() {
    use TrendKind::*;
    type Law = fn(f64) -> f64;
    let laws: [(Law, TrendKind); 9] = [
        (|_| 500.0, Bounded),
        (|t| 900.0 + 5.0 * t.log2(), Sublinear),
        (|t| 900.0 + t.sqrt(), Sublinear),
        (|t| t / 6.0, Linear),
        (|t| 30_000.0 + t / 10.0, Linear),
        (|t| t * t.ln() / 30.0, Superlinear),
        (|t| t.powf(1.5) / 100.0, Superlinear),
        (|t| 5000.0 + t + t * t / 1000.0, Quadratic),
        (|t| 200.0 + t - 6f64.powf(t.log(6.0).floor()), Sawtooth),
    ];
    for (index, (law, kind)) in laws.into_iter().enumerate() {
        for doublings in 18..=30 {
            let found = trend_of(doublings, law).kind;
            assert!(found == kind || found == Unknown, "law {index}, 2^{doublings}: {found}");
        }
        assert_eq!(trend_of(30, law).kind, kind, "law {index}");
    }
    assert_eq!(trend_of(30, |t| t.powf(1.5)).exponent, Some(1.5));
}

#[test]
fn growth_that_is_barely_faster_than_linear_is_not_called_linear() {
    for doublings in 18..=34 {
        let found = trend_of(doublings, |t| 4.0 * t + t * t.ln() / 20.0).kind;
        assert_eq!(found, TrendKind::Unknown, "2^{doublings}");
    }
    assert_eq!(trend_of(34, |t| 2.0 * t + t * t.ln().ln() / 10.0).kind, TrendKind::Unknown);
}

#[test]
fn only_an_unsettled_pattern_has_a_trend() {
    let kind = |board| fate(&board).trend.map(|trend| trend.kind);
    assert_eq!(kind(open("gosper_gun", "plane")), None);
    // Nothing has changed for as long as it is watched, but the glider has yet to arrive.
    let far = beside(&parse("bo$2bo$3o!"), &parse("2o$2o!"), 1 << 45, 1 << 45);
    assert_eq!(kind(far), Some(TrendKind::Unknown));
    assert_eq!(kind(open("replicator", "plane")), Some(TrendKind::Sawtooth));
    assert_eq!(kind(parse("x = 3, y = 2, rule = B2/S:T200,200\n3o$o!")), Some(TrendKind::Bounded));
}

#[test]
fn a_replicator_is_not_called_bounded_for_being_small_at_round_generations() {
    let replicator = parse("x = 2, y = 1, rule = B2a/S\n2o!");
    let trend = analyze(&replicator, 1000, &Control::default()).unwrap().trend.unwrap();
    assert!(matches!(trend.kind, TrendKind::Sawtooth | TrendKind::Unknown), "{trend:?}");
    let trend = analyze(&parse("x = 1, y = 1, rule = B1c/S\no!"), 300, &Control::default());
    assert!(trend.unwrap().trend.unwrap().exponent.is_none_or(|exponent| exponent <= 2.0));
}
