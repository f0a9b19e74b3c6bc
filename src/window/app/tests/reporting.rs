//! The student's question: what Analyze and Report say of a board that has been played.

use super::Bench;
use crate::base::geometry::Rect;
use crate::session::{BoardWithPast, Request};
use crate::topology::Topology;
use crate::window::event::{Event, Key};

fn fish_played_until_it_is_a_block() -> Bench {
    let mut bench = Bench::new();
    bench.click("Fish");
    bench.step(271);
    bench
}

/// Saves a report as Markdown after clicking those options, and gives it without the padding of its tables.
fn report(bench: &mut Bench, options: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    bench.press(Key::Ctrl('p'));
    options.iter().for_each(|option| bench.click(option));
    bench.enter(folder.path().join("r.md").to_str().unwrap());
    let text = std::fs::read_to_string(folder.path().join("r.md")).unwrap();
    Vec::from_iter(text.split(' ').filter(|word| !word.is_empty())).join(" ")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in\n{text}"));
}

#[test]
fn analyze_and_report_tell_when_it_settled_and_not_when_it_was_stopped() {
    let mut bench = fish_played_until_it_is_a_block();
    bench.type_keys("a");
    bench.wait_until(|app| !app.fate.is_running());
    let sentence = "Stops changing at generation 103: 1 block (4 cells).";
    assert_eq!(bench.app.fate.text(), sentence);
    let note = "fish: The board had been played to generation 271. This report begins at its start, generation 0.";
    assert_has(&report(&mut bench, &[]), &[sentence, note]);
    bench.type_keys("j");
    assert_eq!(bench.board().generation(), 103);
}

#[test]
fn a_report_tries_the_start_on_each_chosen_topology() {
    let mut bench = fish_played_until_it_is_a_block();
    bench.click("Torus");
    bench.step(40);
    let torus = "| fish | 50×50 torus | periodic | 0 | 100 |";
    assert_has(
        &report(&mut bench, &[]),
        &[torus, "311, and its topology was last changed at generation 271."],
    );
    assert_has(
        &report(&mut bench, &["Flat", "Plane"]),
        &["| fish | 50×50 flat | still | 103 |", torus, "| plane | spaceship |", "side by side"],
    );
    assert!(!report(&mut bench, &["Torus", "Flat"]).contains("torus"));

    bench.press(Key::Ctrl('p'));
    bench.click("Torus");
    bench.enter(tempfile::tempdir().unwrap().path().with_extension("md").to_str().unwrap());
    assert_eq!(bench.problem(), "Choose at least one topology.");
}

#[test]
fn the_window_stays_open_for_a_report_that_is_being_made() {
    let (mut bench, (finish, wait)) = (Bench::new(), std::sync::mpsc::channel::<()>());
    bench.app.reports.add(move |_| Ok(wait.recv().map(|()| Vec::new()).unwrap_or_default()));
    bench.app.handle(Event::Key(Key::Ctrl('w')));
    assert!(!bench.app.take_closing() && bench.said().starts_with("A report is still"));
    drop(finish);
    bench.send([]);
    bench.press(Key::Ctrl('w'));
    assert!(bench.app.take_closing());
}

#[test]
fn a_report_may_have_any_extension_of_its_format() {
    let (mut bench, folder) = (fish_played_until_it_is_a_block(), tempfile::tempdir().unwrap());
    bench.press(Key::Ctrl('p'));
    bench.enter(folder.path().join("r.htm").to_str().unwrap());
    assert!(folder.path().join("r.htm").is_file());
}

#[test]
fn the_author_is_typed_once() {
    let mut bench = Bench::new();
    let folder = tempfile::tempdir().unwrap();
    bench.app.save_folder = folder.path().to_owned();
    bench.press(Key::Ctrl('p'));
    bench.press(Key::Tab);
    bench.enter("Ada L.");
    assert_has(
        &std::fs::read_to_string(folder.path().join("report.html")).unwrap(),
        &["By Ada L."],
    );
    assert_has(&report(&mut bench, &[]), &["By Ada L."]);
}

#[test]
fn a_report_says_that_the_cells_were_edited_and_can_begin_at_a_later_edit() {
    let mut bench = fish_played_until_it_is_a_block();
    bench.drag((40, 10), (40, 12));
    assert_has(&report(&mut bench, &[]), &["| fish | 50×50 flat | still | 103 |"]);
    assert_has(
        &report(&mut bench, &["From your edit at 271"]),
        &["| fish (edited) | 50×50 flat | periodic | by 271 |", "begins after that change."],
    );

    bench.click("Glider");
    bench.app.session.change(|live| live.set_state((1, 1), 1, &Default::default())).unwrap();
    let text = report(&mut bench, &[]);
    assert!(text.contains("| glider (edited) |") && !text.contains("played"), "{text}");

    bench.click("Clear");
    bench.step(3);
    bench.drag((5, 5), (5, 7));
    assert_has(&report(&mut bench, &[]), &["1 blinker"]);
}

#[test]
fn changing_the_topology_after_play_offers_reset() {
    let mut bench = fish_played_until_it_is_a_block();
    bench.click("Flat");
    assert_eq!(bench.said(), "");
    bench.click("Torus");
    assert_has(&bench.said(), &["only from generation 271 on"]);
    bench.click("Reset now");
    let board = bench.board();
    assert_eq!((board.generation(), board.population(), board.topology()), (0, 9, Topology::Torus));
    assert_eq!(bench.app.title(), "lifelab: fish");
    bench.click("Reflect");
    assert_eq!(bench.app.position_of("Reset now"), None);
}

#[test]
fn an_example_gets_the_room_that_it_needs_with_one_message() {
    for (setting, example, size) in [
        ("Life:P5,4", "Fish", "50×50 flat"),
        ("Life:T9,9", "Plus", "50×50 torus"),
        // Its first phase would fit, but not the others.
        ("Life:T12,7", "Pentadecathlon", "41×48 torus"),
    ] {
        let mut bench = Bench::with(setting, &[]);
        bench.click("Open");
        bench.enter(example);
        let said = bench.said();
        assert!(said.contains("needs more room") && !said.contains('\n'), "{said}");
        assert_eq!(bench.board().space().to_string(), size, "{example}");
    }
    let mut bench = Bench::with("Life:T20,20", &[]);
    bench.click("Fish");
    assert_eq!(bench.board().space().to_string(), "20×20 torus");
}

#[test]
fn erasing_nothing_is_no_edit() {
    let mut bench = fish_played_until_it_is_a_block();
    let nothing = Rect::cell((45, 2));
    bench.app.session.attempt(Request::Erase(nothing)).recv().unwrap().unwrap();
    let is_whole = |live: &BoardWithPast| {
        live.past().generations(live.present()) == (0..=271)
            && !live.past().document.has_unsaved_drawing()
    };
    assert!(bench.app.session.read(is_whole));
    assert!(!report(&mut bench, &[]).contains("changed at"));
}
