//! What patterns of very many generations need, and typing.

use super::*;
use crate::session::Speed;

#[test]
fn a_typed_generation_is_gone_to() {
    let mut bench = Bench::new();
    bench.click("Plane");
    bench.click("Glider");
    for (typed, generation) in [
        ("1,000", 1000),
        ("+2^10", 2024),
        ("-24", 2000),
        ("3e9", 3_000_000_000),
        ("10**2", 100),
        ("0", 0),
    ] {
        bench.press(Key::Ctrl('g'));
        bench.enter(typed);
        assert_eq!(
            (bench.board().generation(), bench.board().population()),
            (generation, 5),
            "{typed}"
        );
    }
    bench.press(Key::Ctrl('g'));
    for (typed, cause) in [
        ("-1", "only to generation 0"),
        ("1,5", "not a whole"),
        ("2^63", "up to 2^62"),
        ("soon", "not a whole"),
    ] {
        bench.press(Key::Ctrl('a'));
        bench.enter(typed);
        assert!(bench.problem().contains(cause), "{typed}");
    }
}

#[test]
fn a_step_size_plays_that_many_generations_at_a_time() {
    let mut bench = Bench::new();
    bench.click("Step size…");
    bench.enter("30");
    assert_eq!(bench.app.session.speed(), Speed::Steps(30));
    bench.click("Go");
    bench.wait_until(|app| app.view.board().generation() >= 90);
    bench.click("Stop");
    assert_eq!(bench.board().generation() % 30, 0);
    bench.click("30×");
    bench.enter("0");
    assert!(bench.problem().contains("from 1"));
}

#[test]
fn the_hand_pans_and_draws_nothing() {
    let mut bench = Bench::new();
    bench.type_keys("p");
    let (from, to) = (bench.point((10, 10)), bench.point((20, 15)));
    bench.drag((10, 10), (20, 15));
    assert_eq!((bench.point((10, 10)), bench.cells()), (to, Vec::new()));
    assert_ne!(from, to);
}

#[test]
fn recent_files_are_offered_by_the_next_window() {
    let folder = tempfile::tempdir().unwrap();
    let (settings, mut first) = (folder.path().join("window.json"), Bench::new());
    first.app.remember_settings_in(settings.clone());
    for (name, rle) in [("three.rle", "3o!"), ("gone.rle", "o!"), ("four.rle", "2o$2o!")] {
        std::fs::write(folder.path().join(name), format!("x = 3, y = 2\n{rle}")).unwrap();
        first.press(Key::Ctrl('o'));
        first.enter(folder.path().join(name).to_str().unwrap());
    }
    std::fs::remove_file(folder.path().join("gone.rle")).unwrap();

    let mut next = Bench::new();
    next.app.remember_settings_in(settings);
    next.press(Key::Ctrl('o'));
    next.click("Recent files");
    assert!(next.app.position_of("gone.rle").is_none());
    assert!(
        next.app.position_of("four.rle").unwrap().1 < next.app.position_of("three.rle").unwrap().1
    );
    next.click("three.rle");
    next.click("Open");
    assert_eq!(next.board().population(), 3);

    // A file of the same name in the present folder is not the recent one.
    let other = tempfile::tempdir().unwrap();
    std::fs::write(other.path().join("four.rle"), "x = 1, y = 1\no!").unwrap();
    next.app.open_folder = other.path().to_owned();
    next.press(Key::Ctrl('o'));
    next.click("Recent files");
    next.enter("four.rle");
    assert_eq!(next.board().population(), 4);
}

#[test]
fn text_can_be_selected_cut_and_replaced() {
    let mut bench = Bench::new();
    let text = |bench: &mut Bench| {
        bench.app.dialog.as_mut().unwrap().form().unwrap().field.text().to_owned()
    };
    let [home, select_to_end] = [Key::Home { has_shift: false }, Key::End { has_shift: true }];
    bench.type_keys("kañb cd");
    bench
        .send([home, Key::ShiftArrow(0, 1), Key::ShiftArrow(0, 1), Key::Ctrl('x')].map(Event::Key));
    assert_eq!(text(&mut bench), "b cd");
    bench.send([Key::End { has_shift: false }, Key::Ctrl('v')].map(Event::Key));
    assert_eq!(text(&mut bench), "b cdañ");
    bench.send([home, Key::Arrow(0, 1), select_to_end, Key::Char('y')].map(Event::Key));
    assert_eq!(text(&mut bench), "by");
    bench.send([Key::Ctrl('a'), Key::Arrow(0, -1), Key::Delete].map(Event::Key));
    assert_eq!(text(&mut bench), "y");
}
