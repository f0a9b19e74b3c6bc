//! Which drawings the next start offers, and what comes back.

use std::path::Path;

use tempfile::TempDir;

use super::Bench;
use crate::topology::Topology;
use crate::window::action::DialogKind;
use crate::window::event::Key;

/// A window as it is on opening, with its recovery files in `drawings` under that folder.
fn start(folder: &TempDir) -> Bench {
    let mut bench = Bench::new();
    bench.app.save_folder = folder.path().to_owned();
    bench.app.session.recovery().keep_in(folder.path().join("drawings"), None);
    bench.app.show_dialog(DialogKind::Recovery);
    bench
}

/// Ends the run as a crash would, and waits until its threads have let go of its files.
fn end(bench: Bench, folder: &TempDir) {
    let kept = bench.app.session.recovery().finish();
    let mut next = start(folder);
    let lost = next.app.session.recovery().lost_drawings().len();
    drop(bench);
    next.wait_until(|app| app.session.recovery().lost_drawings().len() == lost + kept);
}

/// The populations of the drawings that are offered after this, in ascending order.
fn offered_after(work: impl FnOnce(&mut Bench)) -> Vec<u128> {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = start(&folder);
    bench.drag((10, 10), (10, 19));
    work(&mut bench);
    end(bench, &folder);
    let (mut next, mut populations) = (start(&folder), Vec::new());
    while next.app.dialog.is_some() {
        next.click("Restore");
        populations.push(next.board().population());
        next.app.show_dialog(DialogKind::Recovery);
    }
    populations.sort_unstable();
    populations
}

#[test]
fn a_drawing_is_kept_through_play_and_whatever_replaces_it() {
    assert_eq!(offered_after(|_| {}), [10]);
    assert_eq!(offered_after(|bench| bench.type_keys("nnnonn")), [10]);
    for button in ["Glider", "Clear", "Random"] {
        assert_eq!(offered_after(|bench| bench.click(button)), [10], "{button}");
    }
    let draw_again = |bench: &mut Bench| {
        bench.click("Clear");
        bench.drag((1, 1), (1, 3));
    };
    assert_eq!(offered_after(draw_again), [3, 10]);
    // The row has 24 cells after one generation.
    let draw_later = |bench: &mut Bench| {
        bench.type_keys("n");
        bench.drag((1, 1), (1, 1));
        bench.type_keys("nnonr");
    };
    assert_eq!(offered_after(draw_later), [10, 25]);
}

#[test]
fn a_drawing_is_let_go_only_when_it_is_saved_undone_or_given_up() {
    let save = |bench: &mut Bench, name: &str| {
        bench.click("Save");
        bench.enter(name);
    };
    assert_eq!(offered_after(|bench| save(bench, "mine")), []);
    assert_eq!(offered_after(|bench| save(bench, "mine.png")), [10]);
    assert_eq!(offered_after(|bench| bench.click("Undo")), []);
    assert_eq!(
        offered_after(|bench| ["Undo", "Redo"].into_iter().for_each(|it| bench.click(it))),
        [10]
    );
    let give_up = |bench: &mut Bench| {
        bench.press(Key::Ctrl('w'));
        bench.click("Don't save");
    };
    assert_eq!(offered_after(give_up), []);
    let overwrite_with_a_later_generation = |bench: &mut Bench| {
        save(bench, "mine");
        bench.type_keys("n");
        save(bench, "");
        bench.click("Overwrite");
    };
    assert_eq!(offered_after(overwrite_with_a_later_generation), [10]);
}

#[test]
fn a_restored_drawing_is_whole_and_stays_kept_until_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = start(&folder);
    bench.click("Fish");
    bench.drag((1, 1), (1, 3));
    bench.click("Reflect");
    let cells = bench.cells();
    for _ in 0..2 {
        end(bench, &folder);
        bench = start(&folder);
        bench.click("Restore");
        assert_eq!((bench.cells(), bench.board().topology()), (cells.clone(), Topology::Reflect));
        assert_eq!(bench.app.title(), "lifelab: fish (changed)");
    }
    bench.click("Save");
    bench.enter("mine.rle");
    end(bench, &folder);
    assert_eq!(std::fs::read_dir(folder.path().join("drawings")).unwrap().count(), 0);
}

#[test]
fn a_restored_drawing_still_knows_what_else_its_file_holds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.life");
    std::fs::write(&path, "# by Ada\n***\n").unwrap();
    let mut bench = start(&folder);
    bench.click("Open");
    bench.enter(path.to_str().unwrap());
    bench.drag((5, 5), (5, 5));
    end(bench, &folder);

    let mut bench = start(&folder);
    ["Restore", "Save", "Save", "Overwrite"].into_iter().for_each(|label| bench.click(label));
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.starts_with("# by Ada\n") && text.matches('*').count() == 4, "{text}");
    assert_eq!(bench.app.session.recovery().finish(), 0);
}

#[test]
fn two_windows_do_not_take_each_others_drawings() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start(&folder);
    first.drag((1, 1), (1, 3));
    first.app.session.recovery().finish();
    assert!(start(&folder).app.dialog.is_none());

    end(first, &folder);
    let [mut quick, mut slow] = [start(&folder), start(&folder)];
    quick.click("Restore");
    for button in ["Restore", "Discard"] {
        slow.click(button);
        assert_eq!(slow.problem(), "another window has taken this drawing");
    }
    assert_eq!((quick.board().population(), slow.board().population()), (3, 0));
}

#[test]
fn the_offer_can_wait_and_open_leads_back_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = start(&folder);
    for _ in 0..3 {
        bench.drag((1, 1), (1, 3));
        bench.click("Clear");
    }
    end(bench, &folder);
    let mut bench = start(&folder);
    ["Not now", "Open", "Unsaved drawings…", "Discard"].into_iter().for_each(|it| bench.click(it));
    for (button, problem) in
        [("Discard", "Choose a"), ("Restore", "Choose a"), ("Discard all", "Remove all 2")]
    {
        bench.click(button);
        assert!(bench.problem().starts_with(problem));
    }
    assert_eq!(bench.app.session.recovery().lost_drawings().len(), 2);
    bench.click("Remove all");
    assert!(bench.app.dialog.is_none() && start(&folder).app.dialog.is_none());
}

#[test]
fn a_released_file_opens_whole_and_an_unreadable_one_is_left_alone() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/promises/drawing.json");
    let released = std::fs::read_to_string(released).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drawings/drawing.json");
    std::fs::create_dir(folder.path().join("drawings")).unwrap();
    let later = released.replace("\"version\": 1", "\"version\": 2");
    for (text, cause) in [(&*later, "version 2, but this lifelab"), (&released[..40], "cut short")]
    {
        std::fs::write(&path, text).unwrap();
        let mut bench = start(&folder);
        bench.click("Restore");
        assert!(bench.problem().contains(cause), "{}", bench.problem());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }

    std::fs::write(&path, released).unwrap();
    let (mut bench, mut expected) = (start(&folder), Bench::new());
    bench.click("Restore");
    expected.click("Fish");
    expected.drag((1, 1), (1, 1));
    assert_eq!((bench.cells(), bench.board().topology()), (expected.cells(), Topology::Torus));
    assert_eq!(bench.app.title(), "lifelab: fish (changed)");
    bench.app.session.recovery().finish();
}

#[test]
fn a_folder_that_cannot_be_written_is_mentioned_once() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("drawings"), "a file is in the way").unwrap();
    let mut bench = start(&folder);
    for (row, is_mentioned) in [(1, true), (2, false)] {
        bench.drag((row, 1), (row, 3));
        assert_eq!(bench.app.session.recovery().finish(), 0);
        bench.send([]);
        assert_eq!(bench.said().contains("not safe until you save it"), is_mentioned);
        bench.press(Key::Escape);
    }
}

#[test]
fn undoing_to_before_a_save_keeps_the_board_again() {
    let after_saving = |first: &str, buttons: &[&str]| {
        offered_after(|bench| {
            bench.click(first);
            bench.drag((1, 1), (1, 3));
            bench.click("Save");
            bench.enter("mine");
            buttons.iter().for_each(|button| bench.click(button));
        })
    };
    assert_eq!(after_saving("Flat", &["Undo"]), [10]);
    assert_eq!(after_saving("Flat", &["Undo", "Redo"]), []);
    assert_eq!(after_saving("Flat", &["Undo", "Undo"]), []);
    // The row that the glider has replaced is kept in any case.
    assert_eq!(after_saving("Glider", &["Undo"]), [5, 10]);
    assert_eq!(after_saving("Glider", &["Undo", "Redo"]), [10]);
}

#[test]
fn painted_marks_are_kept_when_history_is_switched_off() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = start(&folder);
    ["Edit", "History", "6  boundary"].into_iter().for_each(|label| bench.click(label));
    bench.drag((10, 10), (10, 19));
    bench.click("History");
    end(bench, &folder);
    let mut next = start(&folder);
    next.click("Restore");
    assert_eq!(next.board().state((10, 15)), 6);
}
