//! History, its marks and the pattern's comments in the window.

use super::Bench;
use crate::window::event::Key;

const BLINKER: [(i64, i64); 3] = [(5, 4), (5, 5), (5, 6)];

#[test]
fn history_is_switched_on_and_off_and_its_marks_are_painted_moved_and_copied() {
    let mut bench = Bench::with("B3/S23", &BLINKER);
    bench.click("Edit");
    bench.click("History");
    bench.step(1);
    bench.click("4  marked, dead");
    bench.drag((9, 4), (9, 5));
    assert_eq!(bench.cells(), [(4, 5), (5, 5), (6, 5)]);

    bench.click("Select");
    bench.drag((3, 3), (10, 8));
    bench.press(Key::ShiftArrow(1, 0));
    assert_eq!([(9, 4), (10, 4), (6, 4)].map(|cell| bench.board().state(cell)), [0, 4, 2]);
    bench.click("Copy");
    let text = bench.app.clipboard.lock().text().unwrap();
    assert_eq!(text.trim_end(), "x = 3, y = 6, rule = LifeHistory\n.A$BAB$.A3$2D!");

    bench.type_keys("h");
    assert!(bench.said().contains("those of 4 cells have been dropped"), "{}", bench.said());
    assert_eq!((&*bench.board().rule().to_string(), bench.cells().len()), ("B3/S23", 3));
    bench.click("Undo");
    assert_eq!(bench.board().state((10, 4)), 4);
}

#[test]
fn edited_comments_count_as_a_change_and_keep_the_past() {
    let mut bench = Bench::with("B3/S23", &BLINKER);
    bench.step(3);
    bench.type_keys("kOne");
    bench.press(Key::Enter);
    bench.type_keys("  two");
    bench.press(Key::Enter);
    (0..4).for_each(|_| bench.press(Key::Arrow(-1, 0)));
    bench.type_keys("Mine");
    bench.click("Done");
    let caption = bench.board().caption();
    assert_eq!(Vec::from_iter(caption.lines()), ["Mine", "One", "  two"]);

    bench.type_keys("b");
    assert_eq!(bench.board().generation(), 2);
    bench.click("Reset");
    assert!(bench.board().caption() == caption && bench.app.title().ends_with("(changed)"));
    (0..3).for_each(|_| bench.click("Undo"));
    assert!(bench.board().caption().name.is_none() && !bench.app.title().ends_with("(changed)"));
}

#[test]
fn pasted_comments_are_not_lost_by_accident_and_go_with_a_copy_of_the_board() {
    let mut bench = Bench::with("B3/S23", &BLINKER);
    bench.app.clipboard.lock().set_text("One\r\n\r\nThree\r\n".to_owned()).unwrap();
    bench.type_keys("k");
    [Key::Ctrl('v'), Key::Escape, Key::Ctrl('w')].into_iter().for_each(|key| bench.press(key));
    assert!(bench.problem().starts_with("Done keeps") && !bench.app.is_closing);
    bench.click("Done");
    assert_eq!(bench.board().caption().comments, ["One", "", "Three"]);
    bench.press(Key::Ctrl('c'));
    let text = bench.app.clipboard.lock().text().unwrap();
    assert!(text.contains("#C Three\n") && text.contains("B3/S23:P50,50"), "{text}");
}

#[test]
fn lines_that_are_pasted_as_the_name_stay_in_it() {
    let mut bench = Bench::with("B3/S23", &BLINKER);
    bench.app.clipboard.lock().set_text("One\nTwo".to_owned()).unwrap();
    bench.type_keys("k");
    [Key::Arrow(-1, 0), Key::Arrow(-1, 0), Key::Ctrl('v')]
        .into_iter()
        .for_each(|key| bench.press(key));
    bench.click("Done");
    let caption = bench.board().caption();
    assert_eq!((caption.name.as_deref(), caption.author), (Some("One Two"), None));
}

#[test]
fn a_life_pattern_is_pasted_onto_an_empty_history_board_whose_boundaries_show_in_every_colouring() {
    let mut bench = Bench::with("LifeHistory", &[]);
    bench.app.clipboard.lock().set_text("x = 2, y = 2, rule = B3/S23\n2o$2o!".to_owned()).unwrap();
    [Key::Ctrl('v'), Key::Enter].into_iter().for_each(|key| bench.press(key));
    assert_eq!(
        (bench.board().rule().has_marks(), bench.cells().len(), &*bench.said()),
        (true, 4, "")
    );
    bench.click("Edit");
    bench.click("6  boundary");
    bench.drag((9, 4), (9, 6));
    bench.click("View");
    let plain = bench.pixel((9, 4));
    for coloring in ["Next", "Age", "Trails"] {
        bench.click(coloring);
        assert_eq!(bench.pixel((9, 4)), plain, "{coloring}");
    }
}
