//! Known answers of the searches, their checkpoints, and what they refuse.

mod common;

use common::Folder;

const EDEN_5: &str = r#"parse("b3o2b2o$b2obobob3o$b3o2b5o$obobobobobo$4obobobo$4b3o$bobobob4o$obobobobobo$5o2b3o$3obobob2o$3b2o2b3o!")"#;

fn eval(code: &str) -> String {
    Folder::new().eval(code)
}

#[test]
fn garden_of_eden_5_is_an_orphan() {
    assert_eq!(eval(&format!("let p = {EDEN_5}; [p.is_orphan(), p.predecessor()]")), "[true, ()]");
}

#[test]
fn no_parent_within_a_margin_does_not_make_an_orphan() {
    let code = r#"let p = parse("2b2o3bo$4o3b3o$5ob4o$3o2bo$2bo2bo2b2o$obobo2b2o$b3obobobo$2b2ob4o$bo3bobobo$ob2ob2obo!");
        [p.predecessor(#{margin: 1}), p.predecessor(#{margin: 2}).advanced(1) == p, p.is_orphan()]"#;
    assert_eq!(eval(code), "[(), true, false]");
}

#[test]
fn a_stepped_random_board_has_a_predecessor() {
    let code = "resize(30, 30); randomize(0.5, 1); step();
        let parent = predecessor(); [parent.generation, parent.advanced(1) == current()]";
    assert_eq!(eval(code), "[0, true]");
}

#[test]
fn a_predecessor_on_a_large_board_stays_near_the_pattern() {
    let code = r#"resize(5000, 5000); paste("glider", 900, 900); [predecessor().bounds.rows <= 7, predecessor(#{fewest: true}).population]"#;
    assert_eq!(eval(code), "[true, 5]");
    let eden = format!("resize(5000, 5000); paste({EDEN_5}, 900, 900); [predecessor()]");
    assert_eq!(eval(&eden), "[()]");
}

#[test]
fn the_smallest_ship_of_period_3_needs_5_by_16_cells() {
    let ships = |rows, cols, displacement| {
        eval(&format!(
            "search(#{{rows: {rows}, cols: {cols}, period: 3, displacement: {displacement}}})
                .map(|ship| [ship.analyze().displacement, ship.cycle_stats().min_population])"
        ))
    };
    // It flies broadside on.
    assert_eq!(ships(5, 16, "[1, 0]"), "[[[1, 0], 25]]");
    assert_eq!(ships(5, 15, "[1, 0]"), "[]");
    assert_eq!(ships(16, 5, "[0, 1]"), "[[[0, 1], 25]]");
    assert_eq!(ships(15, 5, "[0, 1]"), "[]");
    assert_eq!(ships(5, 16, "[0, 1]"), "[]");
}

/// The numbers are those of the different patterns that rlifesrc 0.6.1 lists with `--all`.
#[test]
fn boxes_too_large_for_brute_force_hold_as_many_as_rlifesrc_finds() {
    for (options, count) in [
        ("rows: 5, cols: 7", "651"),
        ("rows: 4, cols: 8, period: 2", "97"),
        ("rows: 6, cols: 7, period: 2, max_population: 10", "86"),
        ("rows: 7, cols: 7, period: 4, displacement: [1, 1]", "6"),
        (r#"rows: 9, cols: 3, period: 2, rule: "B36/S125""#, "431"),
        (r#"rows: 5, cols: 6, period: 3, rule: "B2-a/S12""#, "11"),
        (r#"rows: 9, cols: 5, displacement: [1, 0], rule: "B2/S""#, "69"),
    ] {
        assert_eq!(eval(&format!("search(#{{{options}, count: 1e6}}).len()")), count, "{options}");
    }
}

#[test]
fn famous_objects_are_found() {
    for (options, name) in [
        ("rows: 40, cols: 40, period: 4, displacement: [-1, 1]", "glider"),
        ("rows: 5, cols: 6, period: 4, displacement: [0, 2]", "lwss"),
        (
            r#"rows: 15, cols: 15, period: 3, symmetry: "D8_1", max_population: 48, count: 1000"#,
            "pulsar",
        ),
        (r#"rows: 6, cols: 6, period: 2, symmetry: "D4_x4", count: 1000"#, "beacon"),
    ] {
        let code =
            format!("pattern({name:?}).apgcode in search(#{{{options}}}).map(|b| b.apgcode)");
        assert_eq!(eval(&code), "true", "{name}");
    }
}

#[test]
fn a_ship_needs_no_length() {
    let ships = |options: &str| {
        eval(&format!("search(#{{{options}}}).map(|ship| ship.analyze().objects[0].speed)"))
    };
    assert_eq!(
        ships(r#"cols: 12, period: 3, displacement: [1, 0], symmetry: "D2_+2""#),
        r#"["c/3"]"#
    );
    assert_eq!(
        ships(r#"rows: 15, period: 5, displacement: [0, -2], symmetry: "D2_+1""#),
        r#"["2c/5"]"#
    );
    assert_eq!(ships(r#"cols: 12, period: 7, displacement: [2, 0], symmetry: "D2_+2""#), "[]");
    assert_eq!(ships("cols: 5, period: 2, displacement: [3, 0]"), "[]");
}

#[test]
fn an_oscillator_is_completed_round_a_known_rotor() {
    let code = r#"let b = pattern("burloaferimeter");
        b = b.shifted(1 - b.bounds.row, 1 - b.bounds.col);
        let phases = (0..7).map(|time| b.advanced(time));
        let rotor = b.envelope(7).cells.filter(|c| phases.some(|p| !p.is_alive(c[0], c[1])));
        let known = [];
        for (p, time) in phases { for c in rotor { known.push([time, c[0], c[1], p.is_alive(c[0], c[1])]) } }
        let stable = b - b;
        for row in 0..13 { for col in 0..12 { if [row, col] !in rotor { stable.set_cell(row, col, true) } } }
        let found = search(#{rows: 13, cols: 12, period: 7, known: known, stable: stable})[0];
        [rotor.len(), found.cycle_stats().rotor, found.cycle_stats().period]"#;
    assert_eq!(eval(code), "[5, 5, 7]");
}

const COPPERHEAD: &str =
    r#"cols: 10, period: 10, displacement: [1, 0], symmetry: "D2_+2", checkpoint: "c.json""#;

#[test]
fn a_search_that_runs_out_of_time_shows_what_it_has() {
    let folder = Folder::new();
    let code = format!("search(#{{{COPPERHEAD}, max_seconds: 1}})");
    let run = folder.run(&["--threads", "1", "-e", &code]).failed(1, "nothing is proved");
    assert!(
        run.err.contains("goes on from c.json") && run.err.contains("partial result is\n"),
        "{}",
        run.err
    );
}

#[test]
fn a_checkpoint_survives_being_killed_and_is_only_for_its_own_search() {
    let folder = Folder::new();
    let other = r#"search(#{cols: 14, period: 5, displacement: [1, 0], checkpoint: "c.json"})"#;
    let mut child = folder.command(&["-e", &format!("search(#{{{COPPERHEAD}}})")]).spawn().unwrap();
    assert!(common::eventually(|| folder.path("c.json").exists()));
    folder.run(&["-e", other]).failed(1, "another run is writing it");
    child.kill().unwrap();
    child.wait().unwrap();
    let saved = folder.read("c.json");
    let resume = format!("search(#{{{COPPERHEAD}, max_seconds: 0.01}})");

    folder.run(&["-e", other]).failed(1, "another search: `cols` is 10 there, and 14 here");
    folder.run(&["-e", r#"write_text("c.json", "x")"#]).failed(1, "it holds a checkpoint");
    assert_eq!(folder.read("c.json"), saved);
    folder.run(&["-e", &resume]).failed(1, "goes on from c.json");
    for (text, cause) in [
        (saved.replace(r#""partials":[["#, r#""partials":[[1,"#), "damaged"),
        (saved[..saved.len() / 2].to_owned(), "cut short"),
        (saved.replace(r#""version":1"#, r#""version":2"#), "format version 2"),
        ("my notes".to_owned(), "not a checkpoint"),
    ] {
        folder.write("c.json", &text);
        folder.run(&["-e", &resume]).failed(1, cause);
        assert_eq!(folder.read("c.json"), text);
    }
}

#[cfg(unix)]
#[test]
fn a_search_saves_its_place_at_a_signal() {
    let (folder, code) = (Folder::new(), format!("search(#{{{COPPERHEAD}}})"));
    let mut command = folder.interruptible(&["--threads", "1", "-e", &code]);
    let child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    assert!(common::eventually(|| folder.path("c.json").exists()));
    // SAFETY: it only sends a signal, to a child that has not been waited for.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGTERM) };
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("goes on from c.json") && said.contains("partial result"), "{said}");
}

#[test]
fn what_cannot_be_searched_is_refused() {
    for (code, cause) in [
        ("search(#{rows: 4})", "needs the size of a box"),
        ("search(#{rows: 4, cols: 0})", "at least 1 row and 1 column"),
        ("search(#{rows: 4, cols: 4, perod: 2})", "did you mean \"period\""),
        ("search(#{rows: 4, cols: 4, period: 0})", "`period` must be at least 1"),
        ("search(#{rows: 4, cols: 4, count: 0})", "`count` must be at least 1"),
        ("search(#{rows: 4, cols: 4, displacement: 1})", "must be [rows, cols]"),
        ("search(#{rows: 4, cols: 4, known: [[1, 1]]})", "must be [row, col, alive], [generation"),
        ("search(#{rows: 4, cols: 4, known: [[4, 1, true]]})", "(4, 1) is outside the box"),
        ("search(#{rows: 4, cols: 4, known: [[1, 2, 1], [1, 2, 0]]})", "(1, 2) is given both"),
        (r#"search(#{rows: 4, cols: 4, symmetry: "8x32"})"#, "a search has no symmetry"),
        (r#"search(#{rows: 4, cols: 4, symmetry: "D8_1", known: [[1, 1, true]]})"#, "such as 3×3"),
        (
            r#"search(#{rows: 4, cols: 4, symmetry: "C2_4", displacement: [0, 1]})"#,
            "line of travel",
        ),
        (r#"search(#{rows: 4, cols: 4, symmetry: "C4_4", rule: "B2/S34H"})"#, "does not keep"),
        (r#"search(#{rows: 4, cols: 4, rule: "B017/S1"})"#, "every period is even"),
        (r#"search(#{rows: 4, cols: 4, rule: "/2/3"})"#, "two states"),
        ("search(#{rows: 4, cols: 4, max_seconds: -1})", "from 0 up"),
        ("search(#{rows: 20, cols: 20, period: 19, max_seconds: 0.05})", "nothing is proved"),
        ("search(#{rows: 1e9, cols: 1e9, period: 1e18})", "not enough memory"),
        (r#"set_rule("R2,C2,S6-9,B7-8"); is_orphan()"#, "3×3 neighbourhood"),
        ("search(#{rows: 4, period: 2, displacement: [1, 0]})", "needs `cols`, which is its width"),
        ("search(#{cols: 4, period: 4, displacement: [1, 1]})", "give both `rows` and `cols`"),
        ("search(#{cols: 15, period: 4, displacement: [1, 0]})", "up to 14 cells wide"),
        ("search(#{cols: 0, period: 4, displacement: [1, 0]})", "a width of at least 1"),
        ("search(#{cols: 4, period: 3, displacement: [1, 0], max_population: 9})", "needs a box"),
        ("search(#{cols: 4, period: 4, displacement: [1, 0], glide: true})", "cannot glide"),
        (r#"search(#{cols: 4, period: 3, displacement: [1, 0], symmetry: "C2_4"})"#, "not C2_4"),
        (
            r#"search(#{cols: 4, period: 3, displacement: [1, 0], gutter: true, rule: "B2/S34H"})"#,
            "does not keep",
        ),
        (r#"search(#{rows: 4, cols: 4, symmetry: "D2_+2", gutter: true})"#, "try D2_+1"),
        ("search(#{rows: 4, cols: 4, period: 2, known: [[2, 0, 0, true]]})", "generations 0 to 1"),
        (
            r#"search(#{rows: 4, cols: 4, displacement: [1, 0], stable: parse("o!")})"#,
            "for oscillators",
        ),
        (r#"search(#{rows: 4, cols: 4, checkpoint: "no/such.json"})"#, "no such folder"),
        (r#"nearby_rules("B2/S34H")"#, "needs an isotropic rule"),
        (r#"pattern("block").rules_where(#{kind: "gun"})"#, r#"must be "spaceship" or"#),
        (r#"pattern("block").rules_where(#{max_population: 3})"#, "already has 4 cells"),
        ("predecessor(#{margins: 1})", "did you mean \"margin\""),
        ("predecessor(#{generations: 0})", "at least 1"),
        (
            "randomize(0.5, 1); step(); predecessor(#{fewest: true, max_seconds: 0.05})",
            "nothing is proved",
        ),
        ("resize(300, 300); randomize(0.5, 1); predecessor()", "not enough memory"),
        (r#"pattern("block").predecessor(#{margin: 2**62})"#, "not enough memory"),
    ] {
        Folder::new().run(&["--memory", "100M", "-e", code]).failed(1, cause);
    }
}

#[test]
fn a_script_may_have_its_own_functions_and_variables_with_these_names() {
    let code = "fn search(options) { options.x } fn components() { 2 } fn canonical() { this.population }
        fn predecessor(b) { 4 } let envelope = 5; let b = pattern(\"blinker\");
        [search(#{x: 1}), components(), b.canonical(), predecessor(b), envelope, #{is_orphan: 6}.is_orphan]";
    assert_eq!(eval(code), "[1, 2, 3, 4, 5, 6]");
}
