use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::content::KEPT;
use super::*;
use crate::analysis::{DEFAULT_LIMIT, Kind, analyze_within};
use crate::base::control::Control;
use crate::engine::tests::seeded;

fn source(root: &str, symmetry: &str, rule: &str) -> Source {
    Source {
        root: root.into(),
        symmetry: symmetry.parse().unwrap(),
        rule: rule.parse().unwrap(),
        ..Source::default()
    }
}

fn census_of(source: &Source, soups: Range<u64>) -> Census {
    let mut census = Census::new(source.clone(), soups.clone());
    run(&mut census, soups, &Control::unlimited(), |_, _| Ok(())).unwrap();
    census
}

/// A census that no soups have made, with one of each of those objects in its first soup.
fn made_up(soups: Range<u64>, apgcodes: &[&str]) -> Census {
    let mut census = Census::new(Source::default(), soups.clone());
    for &code in apgcodes {
        let samples = vec![soups.start];
        census.add_tally(Tally { name: code.into(), apgcode: code.into(), count: 1, samples });
    }
    Census { soups: soups.into(), ..census }
}

/// The populations and checksums are of what lifelib 2.5.6 makes, mirrored from left to right.
#[test]
fn soups_are_those_of_catagolue() {
    for (root, symmetry, population, checksum) in [
        ("lifelab", "C1", 125, 0x66cacac4),
        ("lifelab", "C2_1", 249, 0x68fe4543),
        ("lifelab", "C2_2", 250, 0xd851aa37),
        ("lifelab", "C2_4", 250, 0x5634a19f),
        ("lifelab", "C4_1", 477, 0xc80ebcfb),
        ("lifelab", "C4_4", 500, 0x75cbf572),
        ("lifelab", "D2_+1", 243, 0x43323287),
        ("lifelab", "D2_+2", 250, 0x2b1a7c66),
        ("lifelab", "D2_x", 118, 0xa58beade),
        ("lifelab", "D4_+1", 469, 0x09e67854),
        ("lifelab", "D4_+2", 486, 0x922a2d0b),
        ("lifelab", "D4_+4", 500, 0xdb4d5649),
        ("lifelab", "D4_x1", 477, 0xadf7b920),
        ("lifelab", "D4_x4", 500, 0x4b59d04d),
        ("lifelab", "D8_1", 445, 0x33aa7110),
        ("lifelab", "D8_4", 472, 0xec4c6f1e),
        ("lifelab", "8x32", 125, 0x6b11821a),
        ("lifelab", "4x64", 125, 0x431c8494),
        ("lifelab", "2x128", 125, 0x35d3d233),
        ("lifelab", "1x256", 125, 0xe152b36d),
        ("l_root", "C2_2", 288, 0x4848a47a),
    ] {
        let found = fingerprint(&source(root, symmetry, "B3/S23"));
        assert_eq!(found, (population, checksum), "{root} {symmetry}");
    }
}

/// These are lifelib's as they are. For C3_1, D6_1 and D12 its square was first moved to the centre,
/// without which the last two are not symmetric.
#[test]
fn hexagonal_soups_are_those_of_catagolue() {
    for (symmetry, population, checksum) in [
        ("C1", 125, 0x78112541),
        ("C2_1", 249, 0x995866a1),
        ("C2_4", 250, 0xf55ea64c),
        ("C3_1", 373, 0x4a6da038),
        ("C6", 715, 0xa9284589),
        ("D2_x", 118, 0x567d180f),
        ("D4_x1", 477, 0x71158ce3),
        ("D4_x4", 500, 0x04921752),
        ("D6_1", 352, 0x2f1baceb),
        ("D6_1o", 334, 0x81240070),
        ("D12", 667, 0xf4ea2d6e),
        ("8x32", 125, 0xa7a62c88),
    ] {
        let source = source("lifelab", symmetry, "B2/S34H");
        source.check().unwrap();
        assert_eq!(fingerprint(&source), (population, checksum), "{symmetry}");
    }
}

/// The population of soup 7, and a checksum of its shape.
fn fingerprint(source: &Source) -> (usize, u32) {
    let mut cells = Vec::new();
    source.symmetry.fill(&source.root, 7, &source.rule, &mut cells);
    let (top, left) = (cells[0].0, cells.iter().map(|cell| cell.1).min().unwrap());
    let mut crc = flate2::Crc::new();
    cells.iter().for_each(|(row, col)| crc.update(&[(row - top) as u8, (col - left) as u8]));
    (cells.len(), crc.sum())
}

fn any_source() -> impl Strategy<Value = Source> {
    let rules = ["B3/S23", "B3/S23", "B36/S23", "B3/S2-i34q", "B2-a/S12", "23/3/3", "B2/S34H"];
    ("[a-z_]{1,8}", select(&Symmetry::ALL[..]), select(rules.to_vec()))
        .prop_map(|(root, symmetry, rule)| Source {
            root,
            symmetry,
            rule: rule.parse().unwrap(),
            ..Source::default()
        })
        .prop_filter("the rule lacks the symmetry", |source| source.check().is_ok())
}

fn any_limits() -> impl Strategy<Value = SoupLimits> {
    let (generations, population) =
        (vec![DEFAULT_LIMIT, DEFAULT_LIMIT, 60, 400], vec![None, None, Some(150)]);
    (select(generations), select(population))
        .prop_map(|(generations, population)| SoupLimits { generations, population })
}

fn any_ranges() -> impl Strategy<Value = Vec<Range<u64>>> {
    prop::collection::vec((0..40u64, 0..8u64).prop_map(|(start, len)| start..start + len), 0..6)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_census_is_what_analyze_says_of_each_soup(source in any_source(), limits in any_limits(), start in 0..1u64 << 40) {
        let source = Source { limits, ..source };
        let (soups, control) = (start..start + 25, Control::unlimited());
        let mut objects: BTreeMap<String, (u64, BTreeSet<u64>)> = BTreeMap::new();
        let (mut lifetimes, mut unsettled) = (Vec::new(), BTreeSet::new());
        for index in soups.clone() {
            let outcome = analyze_within(&source.soup(index, &control)?, limits.into(), &control)?;
            let mut own = BTreeMap::new();
            if outcome.kind == Kind::Unsettled {
                unsettled.insert(index);
            } else {
                lifetimes.push(Lifetime { index, settled_at: outcome.settled_at });
                outcome.parts.iter().for_each(|part| *own.entry(&part.species.code).or_insert(0) += 1);
            }
            // With no lifetime worth knowing, a soup takes the short way whenever it can.
            let (alone, result) = batch::run(&source, index..index + 1, u64::MAX, false, &control);
            result?;
            let counts = alone.tallies.iter().map(|(code, tally)| (code, tally.count));
            prop_assert_eq!(&BTreeMap::from_iter(counts), &own, "soup {}", index);
            for (code, count) in own {
                let (total, samples) = objects.entry(code.clone()).or_default();
                *total += count;
                samples.extend((samples.len() < KEPT).then_some(index));
            }
        }
        lifetimes.sort_by_key(|soup| (u64::MAX - soup.settled_at, soup.index));
        lifetimes.truncate(KEPT);

        let census = census_of(&source, soups);
        let found = census.objects().into_iter().map(|tally| {
            (tally.apgcode.clone(), (tally.count, tally.samples.iter().copied().collect()))
        });
        prop_assert_eq!(BTreeMap::from_iter(found), objects);
        prop_assert_eq!((census.longest, census.unsettled), (lifetimes, unsettled));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn ranges_are_sets(a in any_ranges(), b in any_ranges()) {
        let [set_a, set_b] = [&a, &b].map(|all| BTreeSet::from_iter(all.iter().cloned().flatten()));
        let [a, b] = [a, b].map(Ranges::from_iter);
        let one_by_one = |set: BTreeSet<u64>| Ranges::from_iter(set.iter().map(|&at| at..at + 1));
        prop_assert_eq!(a.count(), set_a.len() as u64);
        prop_assert!((0..50).all(|index| a.contains(index) == set_a.contains(&index)));
        prop_assert_eq!(a.without(&b), one_by_one(&set_a - &set_b));
        prop_assert_eq!(a.shared_with(&b), one_by_one(&set_a & &set_b));
    }

    #[test]
    fn shards_share_out_every_soup_once(start in 0..50u64, count in 0..50u64, of in 1..9u64) {
        let shard = |number| format!("{number}/{of}").parse::<Shard>().unwrap();
        let parts = (1..=of).map(|number| shard(number).part_of(&(start..start + count)));
        prop_assert!(parts.flatten().eq(start..start + count));
    }
}

/// Under this rule every soup settles within a few generations, so many tie.
#[test]
fn ties_go_to_the_lowest_index_in_whatever_order_soups_are_run() {
    let (source, control) = (source("ties", "C1", "B/S23"), Control::unlimited());
    let mut backwards = Census::new(source.clone(), 0..300);
    for start in (0..30).rev().map(|tens| 10 * tens) {
        run(&mut backwards, start..start + 10, &control, |_, _| Ok(())).unwrap();
    }
    assert!(backwards.longest.windows(2).any(|pair| pair[0].settled_at == pair[1].settled_at));
    assert_eq!(backwards, batch::run(&source, 0..300, 0, false, &control).0);
}

#[test]
fn a_census_gives_up_at_the_same_soup_however_it_is_run() {
    let limits = SoupLimits { generations: 500, population: None };
    let (source, control) = (Source { limits, ..Source::default() }, Control::unlimited());
    let unsettled = Vec::from_iter(census_of(&source, 0..40).unsettled);
    let mut resumed = Census::new(source.clone(), 0..40);
    for most in [1, 2, 7] {
        let expected = census_of(&source, 0..unsettled[most - 1] + 1);
        let fresh = Census::new(source.clone(), 0..40).giving_up_after(Some(most as u64)).unwrap();
        resumed = resumed.giving_up_after(Some(most as u64)).unwrap();
        for census in [&mut fresh.clone(), &mut resumed] {
            run(census, 0..40, &control, |_, _| Ok(())).unwrap();
            assert!(census.has_given_up());
            assert_eq!(
                *census,
                Census { planned: 0..40, give_up_after: Some(most as u64), ..expected.clone() }
            );
            let saved = serde_json::to_vec(&json::document(census)).unwrap();
            assert_eq!(json::decode(saved, &control).unwrap(), *census);
        }
    }
    let error = resumed.add(census_of(&Source::default(), 500..501)).unwrap_err().to_string();
    assert_eq!(error, "the limits differ: max_generations 500, and max_generations 100000");
}

#[test]
fn an_interrupted_census_keeps_whole_soups_and_can_go_on() {
    let (mut census, control) = (Census::new(Source::default(), 0..400), Control::unlimited());
    let stop = |_: &Census, _: &[String]| {
        control.interrupt();
        Ok(())
    };
    assert!(run(&mut census, 0..400, &control, stop).unwrap_err().is_interrupted());
    assert!((1..400).contains(&census.soups.count()));
    control.resume();
    run(&mut census, 0..400, &control, |_, _| Ok(())).unwrap();
    assert_eq!(census, census_of(&Source::default(), 0..400));
}

#[test]
fn only_what_is_rare_is_news() {
    let codes = ["xp2_7", "xp3_a", "xq4_153", "xq4_6frc", "xs5_253", "xs7_2596", "yl1_1_1_a"];
    let batch = made_up(5000..5001, &codes);
    assert_eq!(news::of(&batch, &made_up(0..9, &[])), ["soup 5000 makes linear growth: yl1_1_1_a"]);
    assert_eq!(
        news::of(&batch, &made_up(0..5000, &["xq4_153", "xs6_696", "yl1_1_1_a"])),
        [
            "soup 5000 makes a rare oscillator: xp3_a",
            "soup 5000 makes a rare spaceship: xq4_6frc",
            "soup 5000 makes the largest still life so far: xs7_2596"
        ]
    );
}

#[test]
fn a_log_names_its_rule_as_catagolue_does() {
    for (rule, name) in [
        ("B3/S23", "b3s23"),
        ("B2-a/S12", "b2-as12"),
        ("345/2/4", "g4b2s345"),
        ("/2/3", "g3b2s"),
        ("B2/S34H", "b2s34h"),
        ("34/2/4H", "g4b2s34h"),
    ] {
        let log = log::text(&Census::new(source("a", "C1", rule), 0..0));
        assert!(log.contains(&format!("\n@RULE {name}\n")), "{log}");
    }
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    let census = census_of(&Source::default(), 0..12);
    let whole = serde_json::to_value(json::document(&census)).unwrap();
    let read = |file: &Value| json::decode(file.to_string().into(), &Control::unlimited());
    assert_eq!(read(&whole).unwrap(), census);
    for (place, value, cause) in [
        ("/format", json!("other"), "not a census"),
        ("/version", json!(3), "format version 3, but this lifelab reads up to 2"),
        ("/symmetry", json!("C3"), "no symmetry"),
        ("/rule", json!("B9/S"), "B9/S"),
        ("/count", json!(13), "count of 13 soups"),
        ("/count", json!(-1), "line 1, column"),
        ("/planned/count", json!(11), "within what was planned"),
        ("/ranges/0/start", json!(u64::MAX), "largest integer"),
        ("/objects/0/apgcode", json!("<b>"), "not an apgcode"),
        ("/objects/0/count", json!(0), "samples of"),
        ("/objects/0/count", json!(u64::MAX), "more objects"),
        ("/objects/0/samples", json!([]), "samples of"),
        ("/objects/0/samples", json!([2, 1]), "samples of"),
        ("/objects/0/samples", json!([12]), "samples of"),
        ("/objects/0", whole["objects"][1].clone(), "listed twice"),
        ("/longest", json!([]), "should have 10 soups"),
        ("/longest/0/settled_at", json!(0), "in order"),
        ("/longest/0/index", json!(u64::MAX), "should have 10 soups"),
        ("/unsettled", json!([12]), "unsettled soup 12"),
    ] {
        let mut file = whole.clone();
        *file.pointer_mut(place).unwrap() = value;
        let error = read(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{place}: {error}");
    }
}

#[test]
fn only_rules_that_leave_something_to_count_are_taken() {
    for (symmetry, rule, cause) in [
        ("C1", "B1/S1", Some("spreads for ever")),
        ("C1", "B1e/S1", None),
        ("C1", "B017/S1", None),
        ("C4_1", "B2/S34H", Some("would not stay symmetric")),
        ("C2_4", "B2/S34H", None),
        ("D2_xo", "B2/S34H", None),
        ("C3_1", "B3/S23", Some("would not stay symmetric")),
    ] {
        match (Census::new(source("a", symmetry, rule), 0..0).check(), cause) {
            (Err(error), Some(cause)) => assert!(error.to_string().contains(cause), "{error}"),
            (result, _) => assert!(result.is_ok() && cause.is_none(), "{rule}"),
        }
    }
}
