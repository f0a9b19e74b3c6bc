//! No work is lost: the title, the question on closing, undo, and what the user is told.

use super::Bench;
use crate::topology::Topology;
use crate::window::event::Key;

fn drawn() -> Bench {
    let mut bench = Bench::new();
    bench.drag((10, 10), (10, 12));
    bench
}

#[test]
fn the_title_names_the_file_and_says_whether_it_has_changed() {
    let (mut bench, folder) = (Bench::new(), tempfile::tempdir().unwrap());
    assert_eq!(bench.app.title(), "lifelab: untitled");
    bench.click("Glider");
    bench.type_keys("nnr");
    assert_eq!(bench.app.title(), "lifelab: glider");
    bench.drag((1, 1), (1, 1));
    for (name, title) in [("a.png", "glider (changed)"), ("a", "a.life")] {
        bench.click("Save");
        bench.enter(folder.path().join(name).to_str().unwrap());
        assert_eq!(bench.app.title(), format!("lifelab: {title}"));
    }
    for (button, title) in [("Undo", "lifelab: a.life (changed)"), ("Redo", "lifelab: a.life")] {
        bench.click(button);
        assert_eq!(bench.app.title(), title);
    }
}

#[test]
fn closing_asks_only_if_a_drawing_would_be_lost() {
    let closes = |bench: &mut Bench| {
        bench.press(Key::Ctrl('w'));
        bench.app.take_closing()
    };
    assert!(closes(&mut Bench::new()) && closes(&mut Bench::with("Life", &[(1, 1)])));

    let mut bench = drawn();
    assert!(!closes(&mut bench));
    bench.click("Cancel");
    assert!(!bench.app.take_closing() && !closes(&mut bench));
    bench.click("Don't save");
    assert!(bench.app.take_closing());

    bench.app.session.viewer.set_has_prompt(true);
    assert!(closes(&mut bench));
}

#[test]
fn saving_on_the_way_out_closes_only_if_it_succeeds() {
    let (mut bench, folder) = (drawn(), tempfile::tempdir().unwrap());
    bench.press(Key::Ctrl('w'));
    bench.click("Save…");
    for (name, closes) in [("no such folder/mine", false), ("mine", true)] {
        bench.press(Key::Ctrl('a'));
        bench.enter(folder.path().join(name).to_str().unwrap());
        assert_eq!(bench.app.take_closing(), closes, "{}", bench.said());
    }
    assert!(folder.path().join("mine.life").exists());
}

#[test]
fn undo_takes_back_the_steps_and_leaves_the_click() {
    let mut bench = drawn();
    bench.type_keys("nnnbr");
    bench.click("Reset");
    for (generation, population) in [(2, 3), (0, 3), (0, 0)] {
        bench.click("Undo");
        assert_eq!(
            (bench.board().generation(), bench.board().population()),
            (generation, population)
        );
    }
}

#[test]
fn a_board_never_changes_its_edges_without_a_word() {
    let mut bench = drawn();
    bench.click("Pulsar");
    assert!(
        bench.said().contains("is now the plane") && bench.said().contains("Undo brings it back")
    );
    bench.click("Flat");
    assert_eq!(bench.said(), "the board is now 50×50 flat, with the pattern in the middle");
    assert_eq!(bench.board().bounds().unwrap().top, 19);
    bench.click("Toad");
    assert!(bench.said().contains("made for the plane"), "{}", bench.said());

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("wide.rle"), "x = 80, y = 1\n80o!").unwrap();
    bench.click("Open");
    bench.enter(folder.path().join("wide.rle").to_str().unwrap());
    assert!(bench.said().contains("50×112 flat"), "{}", bench.said());
    assert_eq!(bench.board().bounds().unwrap().left, 16);
}

#[test]
fn a_pattern_keeps_its_place_through_a_visit_to_the_plane() {
    let mut bench = Bench::with("Life", &[(0, 0)]);
    ["Plane", "Torus"].into_iter().for_each(|label| bench.click(label));
    assert_eq!((bench.board().topology(), bench.cells()), (Topology::Torus, vec![(0, 0)]));
}

#[test]
fn a_classic_torus_is_saved_as_life_with_a_word_on_what_is_lost() {
    let (mut bench, folder) = (drawn(), tempfile::tempdir().unwrap());
    bench.click("Torus");
    bench.click("Save");
    bench.enter(folder.path().join("mine").to_str().unwrap());
    assert!(bench.said().contains("a .life file does not keep the topology"));
    bench.click("Save");
    bench.click(".rle");
    bench.press(Key::Enter);
    assert!(std::fs::read_to_string(folder.path().join("mine.rle")).unwrap().contains(":T50,50"));
}

#[test]
fn whatever_replaces_a_drawing_says_so_and_the_title_agrees_with_the_question() {
    let by_script = |bench: &mut Bench| {
        bench.app.session.viewer.set_open(true);
        bench
            .app
            .session
            .change(|live| live.open("fish", &Default::default(), &mut Vec::new()))
            .unwrap();
        bench.send([]);
    };
    for (button, title) in
        [("Glider", "glider"), ("Random", "untitled"), ("Clear", "untitled"), ("", "fish")]
    {
        let mut bench = Bench::new();
        bench.click("Plus");
        bench.drag((1, 1), (1, 3));
        if button.is_empty() {
            by_script(&mut bench)
        } else {
            bench.click(button)
        }
        assert_eq!(bench.said(), "your drawing was not saved; Undo brings it back", "{button}");
        bench.click("Torus");
        bench.press(Key::Ctrl('w'));
        assert_eq!(
            (bench.app.title(), bench.app.take_closing()),
            (format!("lifelab: {title}"), true)
        );

        (0..2).for_each(|_| bench.click("Undo"));
        bench.press(Key::Ctrl('w'));
        assert_eq!(
            (&*bench.app.title(), bench.app.take_closing()),
            ("lifelab: plus (changed)", false)
        );
    }
}

#[test]
fn reset_says_when_it_drops_later_cells() {
    let mut bench = drawn();
    bench.type_keys("nnr");
    assert_eq!(bench.said(), "");
    bench.type_keys("nn");
    bench.drag((1, 1), (1, 2));
    bench.type_keys("r");
    assert_eq!(bench.said(), "what you drew after the start is gone; Undo brings it back");
    bench.click("Undo");
    assert_eq!(bench.cells().len(), 5);
}

#[test]
fn a_choice_that_returns_is_announced() {
    let (mut bench, folder) = (Bench::with("WireWorld:T30,30", &[]), tempfile::tempdir().unwrap());
    let path = folder.path().join("own.rle");
    std::fs::write(&path, "x = 3, y = 1, rule = B3/S23:P9,9\n3o!").unwrap();
    bench.click("Open");
    bench.enter(path.to_str().unwrap());
    bench.click("Glider");
    let said = bench.said();
    assert!(
        said.contains("the rule is WireWorld again") && said.contains("is now 30×30 torus"),
        "{said}"
    );
}

#[test]
fn notices_go_with_their_board_when_a_script_loads_another() {
    let mut bench = Bench::new();
    bench.click("Pulsar");
    assert!(bench.said().contains("is now the plane"));
    let session = &bench.app.session;
    session.pass_on(&vec!["of the old board".to_owned()]);
    session.change(|live| live.open("fish", &Default::default(), &mut Vec::new())).unwrap();
    session.pass_on(&vec!["of the new board".to_owned()]);
    bench.send([]);
    assert_eq!(bench.said(), "of the new board");
}
