//! The tools to build with, against LifeWiki's figures and against stepping.

mod common;

use common::Folder;

fn eval(code: &str) -> String {
    Folder::new().eval(code)
}

fn refused(code: &str, cause: &str) {
    Folder::new().run(&["-e", code]).failed(1, cause);
}

#[test]
fn cycles_have_the_figures_that_lifewiki_gives() {
    let figures = |board: &str| {
        eval(&format!(
            "let s = {board}.cycle_stats();
            [s.period, s.mod, s.min_population, s.max_population, s.rotor, s.stator]
                + [s.heat, s.temperature, s.volatility, s.strict_volatility].map(|x| (x * 100).round().to_int())"
        ))
    };
    assert_eq!(figures(r#"pattern("pulsar")"#), "[3, 3, 48, 72, 64, 24, 4267, 48, 73, 73]");
    assert_eq!(figures(r#"pattern("blinker")"#), "[2, 1, 3, 3, 4, 1, 400, 80, 80, 80]");
    assert_eq!(figures(r#"pattern("block")"#), "[1, 1, 4, 4, 0, 4, 0, 0, 0, 0]");
    assert!(figures(r#"pattern("lwss")"#).starts_with("[4, 2, 9, 12, "));
    assert_eq!(
        eval(r#"["lwss", "pentadecathlon"].map(|p| pattern(p).cycle_stats.heat)"#),
        "[11.0, 22.4]"
    );
    // No cell of a blinker beside a pulsar has the period of the two together.
    let both = r#"(pattern("pulsar") | pattern("blinker").shifted(30, 0))"#;
    assert!(figures(both).starts_with("[6, 6, 51, 75, 68, 25, ") && figures(both).ends_with(" 0]"));
    refused(
        r#"pattern("r_pentomino").cycle_stats()"#,
        "needs a still life, an oscillator or a ship",
    );
    refused("cycle_stats()", "needs a still life, an oscillator or a ship");
}

#[test]
fn a_cycle_is_that_on_the_plane_unless_the_edges_matter() {
    let across_seams = r#"set_topology("torus"); paste("glider", 49, 49); cycle_stats() == pattern("glider").cycle_stats()"#;
    assert_eq!(eval(across_seams), "true");
    let stripe = r#"resize(6, 3); set_topology("torus"); set_rule("B/S2"); paste("blinker", 2, 0);
        [cycle_stats().stator, rule_range().min, rewound(5) == current()]"#;
    assert_eq!(eval(stripe), r#"[3, "B/S2i", true]"#);
}

#[test]
fn components_follow_the_gap_and_the_seams() {
    let code = r#"resize(20, 20); for col in [0, 2, 5, 19] { toggle(3, col) }
        let counts = || [0, 1, 2, 12, 13, 1e18].map(|gap| components(gap).len());
        let flat = counts.call(); set_topology("torus");
        [flat, counts.call(), components()[0].cells, board().components()]"#;
    assert_eq!(eval(code), "[[4, 3, 2, 2, 1, 1], [3, 2, 1, 1, 1, 1], [[3, 0], [3, 19]], []]");
    let states = r#"set_rule("WireWorld"); set_state(1, 1, 3); set_state(5, 5, 2); components().map(|b| b.state_counts)"#;
    assert_eq!(eval(states), "[[0, 0, 1], [0, 1, 0]]");
}

#[test]
fn components_are_the_same_with_and_without_a_seam_in_reach() {
    // A cell in the corner puts the seam within reach, though it is too far from the others to join them.
    eval(
        r#"for seed in 0..20 { for gap in [0, 1, 3, 6] {
            let soup = board(30, 30);
            soup.randomize(0.25 / (gap + 1) ** 2, seed);
            let b = board(60, 60);
            b.paste(soup, 15, 15);
            b.toggle(0, 0);
            let flat = b.components(gap).map(|part| part.cells);
            b.set_topology("torus");
            assert_eq(b.components(gap).map(|part| part.cells), flat);
        } }"#,
    );
    let far_apart = r#"let block = pattern("block"); let b = block | block.shifted(5, 1e12 + 2);
        [1e12 - 1, 1e12].map(|gap| (b | block.shifted(-1e15, 0)).components(gap).len())"#;
    assert_eq!(eval(far_apart), "[3, 2]");
}

#[test]
fn a_match_says_how_to_make_it_from_the_pattern() {
    eval(
        r#"for name in ["glider", "lwss", "eater", "r_pentomino", "toad"] {
            let p = pattern(name);
            let turned = |n| (if n < 4 { p } else { p.flipped("horizontal") }).rotated(n % 4);
            for n in 0..8 { for phase in 0..(if name == "r_pentomino" { 1 } else { 4 }) {
                let b = board(20, 20);
                b.set_topology("torus");
                b.paste(turned.call(n).advanced(phase), 18, 19);
                let alone = b;
                b.paste("block", 9, 9);
                let found = b.locate(p);
                assert_eq(found.map(|m| [m.row, m.col, m.board]), [[18, 19, alone]]);
                let again = board(20, 20);
                again.set_topology("torus");
                again.paste(turned.call(found[0].orientation).advanced(found[0].phase), 18, 19);
                assert_eq(again, alone);
            } }
        }"#,
    );
    refused("locate(board())", "an empty pattern");
}

#[test]
fn the_canonical_form_is_one_for_each_pattern() {
    eval(
        r#"let forms = [];
        for name in ["glider", "lwss", "queen_bee_shuttle", "acorn", "eater"] {
            let p = pattern(name);
            for turns in 0..4 {
                let later = if name == "acorn" { p } else { p.advanced(7 * turns) };
                assert_eq(later.rotated(turns).shifted(-9, 1e12).canonical(), p.canonical());
                assert_eq(later.flipped("vertical").rotated(turns).canonical(), p.canonical());
            }
            assert(p.canonical() !in forms && p.canonical().population <= p.population);
            forms.push(p.canonical());
        }
        assert(pattern("acorn").advanced(1).canonical() != forms[3]);
        set_topology("torus");
        paste("glider", 49, 48);
        assert_eq([canonical(), board().canonical().population], [forms[0], 0]);"#,
    );
}

#[test]
fn objects_are_rewound_each_in_its_own_cycle() {
    eval(
        r#"let start = pattern("queen_bee_shuttle") | pattern("lwss").shifted(40, 0) | pattern("glider").shifted(60, 9)
            | pattern("pentadecathlon").shifted(-20, 0) | pattern("glider").rotated(2).shifted(50, -20);
        for n in [0, 1, 7, 29] {
            let back = start.advanced(n).rewound(n);
            assert_eq([back, back.generation], [start, 0]);
        }
        assert_eq(pattern("glider").rewound(4e15), pattern("glider").shifted(-1e15, -1e15));
        for topology in ["torus", "klein"] {
            load("glider");
            set_topology(topology);
            assert_eq(rewound(1001).advanced(1001), current());
        }"#,
    );
    refused(r#"pattern("r_pentomino").rewound(1)"#, "the cells at (0, 1) are none");
    refused(r#"board("glider").rewound(400)"#, "would not lead back here");
    let through_a_block =
        r#"(parse("bo$2bo$3o!") | pattern("block").shifted(-20, -20)).rewound(200)"#;
    refused(through_a_block, "would not lead back here");
    refused(r#"pattern("glider").rewound(2**62 + 1)"#, "past the limit");
}

#[test]
fn an_envelope_is_the_union_of_the_generations() {
    eval(
        r#"for b in [pattern("acorn"), board("glider"), pattern("pulsar")] {
            let all = b;
            for n in 0..120 {
                all |= b.advanced(n);
                if n % 17 == 0 { assert_eq(b.envelope(n), all) }
            }
        }
        assert_eq(pattern("pulsar").envelope(1e18).population, 88);"#,
    );
}

#[test]
fn a_rule_range_is_just_the_rules_that_do_the_same() {
    eval(
        r#"let in_rule = |p, rule| { let b = p; b.set_rule(rule); b };
        for name in ["glider", "pulsar", "r_pentomino"] {
            let p = pattern(name);
            for rule in p.rule_range(12).values() { for n in 1..=12 {
                assert_eq(in_rule.call(p, rule).advanced(n), p.advanced(n));
            } }
        }
        assert_eq(pattern("glider").rule_range(), pattern("glider").rule_range(4));
        assert_eq(pattern("glider").rule_range(), #{min: "B3aijn/S2ae3jnr", max: "B2ikn34-r5-n678/S0234-k5678"});
        assert_eq(pattern("block").rule_range(), #{min: "B/S3a", max: "B1e2-a345678/S012345678"});
        assert_eq(pattern("block").rule_range(0), #{min: "B/S", max: "B12345678/S012345678"});"#,
    );
    refused(r#"pattern("acorn").rule_range()"#, "without a number of generations");
    refused(r#"set_rule("/2/3"); rule_range(1)"#, "two states");
    refused(r#"set_rule("W110"); toggle(5, 5); rule_range(1)"#, "no isotropic rule");
}
