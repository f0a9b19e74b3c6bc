//! What Save writes, where, and when it asks.

use tempfile::TempDir;

use super::Bench;
use crate::base::control::Control;
use crate::board::Board;
use crate::format::Pattern;
use crate::topology::Topology;
use crate::window::event::Key;

/// A row of ten cells, which changes in every generation.
fn drawn() -> (Bench, TempDir) {
    let (mut bench, folder) = (Bench::new(), tempfile::tempdir().unwrap());
    bench.app.save_folder = folder.path().to_owned();
    bench.drag((10, 10), (10, 19));
    (bench, folder)
}

fn saved(folder: &TempDir, name: &str) -> Board {
    let control = Control::default();
    let pattern = Pattern::read_file(&folder.path().join(name), &[], &control).unwrap();
    pattern.into_board(&control, &mut Vec::new()).unwrap()
}

#[test]
fn after_playing_only_the_start_counts_as_the_drawing() {
    let (mut bench, folder) = drawn();
    let drawing = bench.cells();
    bench.type_keys("nnn");
    bench.click("Save");
    bench.click("Generation 3");
    bench.enter("later");
    assert_eq!(saved(&folder, "later.life").cells().unwrap(), bench.cells());
    assert_eq!(bench.app.title(), "lifelab: untitled (changed)");

    bench.click("Torus");
    bench.press(Key::Ctrl('w'));
    bench.click("Save…");
    bench.enter("mine.rle");
    let start = saved(&folder, "mine.rle");
    assert_eq!((start.cells().unwrap(), start.topology()), (drawing, Topology::Torus));
    assert!(bench.app.take_closing() && bench.board().generation() == 3);
    bench.click("Reset");
    assert_eq!(bench.app.title(), "lifelab: mine.rle");
}

#[test]
fn cells_drawn_after_the_start_are_saved_at_their_own_generation() {
    let (mut bench, folder) = drawn();
    bench.click("Glider");
    bench.type_keys("nn");
    bench.drag((1, 1), (1, 1));
    let edited = bench.cells();
    bench.type_keys("n");
    bench.click("Save");
    assert!(bench.app.position_of("Your edit at 2").is_some());
    bench.enter("mine");
    assert_eq!(saved(&folder, "mine.life").cells().unwrap(), edited);
    assert_eq!(bench.app.title(), "lifelab: mine.life");
}

#[test]
fn what_a_script_does_while_the_dialog_is_open_is_not_saved() {
    let (mut bench, folder) = drawn();
    let drawing = bench.cells();
    bench.click("Save");
    bench.app.session.change(|live| live.set_state((30, 30), 1, &Default::default())).unwrap();
    bench.enter("mine");
    assert_eq!(saved(&folder, "mine.life").cells().unwrap(), drawing);
}

#[test]
fn a_later_generation_is_among_the_recent_files_too() {
    let (mut bench, _folder) = drawn();
    bench.type_keys("n");
    ["Save", "Generation 1"].into_iter().for_each(|label| bench.click(label));
    bench.enter("later");
    assert!(bench.app.recent_files.still_there()[0].ends_with("later.life"));
}

#[test]
fn the_play_pauses_while_the_dialog_is_open() {
    let (mut bench, _folder) = drawn();
    bench.type_keys(" ");
    bench.press(Key::Ctrl('s'));
    assert!(!bench.app.session.is_moving());
    bench.press(Key::Escape);
    assert!(bench.app.session.is_moving());
}

#[test]
fn ones_own_file_is_overwritten_unasked_unless_something_else_is_in_it() {
    let (mut bench, folder) = drawn();
    for (name, population) in [("mine", 11), ("", 10)] {
        bench.drag((1, 1), (1, 1));
        bench.click("Save");
        bench.enter(name);
        assert_eq!(saved(&folder, "mine.life").population(), population);
    }

    let file = std::fs::File::options().write(true).open(folder.path().join("mine.life")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    drop(file);
    bench.click("Save");
    bench.enter("");
    assert_eq!(bench.problem(), "mine.life exists already. Overwrite it?");
    bench.enter("");

    bench.type_keys("n");
    bench.click("Save");
    bench.enter("");
    assert_eq!(bench.problem(), "mine.life holds generation 0. Overwrite it with generation 1?");
    bench.enter("");
    assert_eq!(bench.app.title(), "lifelab: mine.life (changed)");
}

#[test]
fn a_failed_save_keeps_the_dialog_and_the_name() {
    for (key, file) in [('s', "nodir/x.life"), ('p', "nodir/x.html")] {
        let (mut bench, folder) = drawn();
        bench.press(Key::Ctrl(key));
        bench.enter("nodir/x");
        assert!(bench.problem().contains("no such folder"), "{}", bench.problem());
        std::fs::create_dir(folder.path().join("nodir")).unwrap();
        bench.enter("");
        assert!(folder.path().join(file).exists());
    }
}

#[test]
fn a_dot_in_a_name_is_no_extension() {
    let (mut bench, folder) = drawn();
    bench.click("Save");
    bench.enter("lab 1.2");
    bench.click("Save");
    bench.click(".rle");
    bench.enter("");
    bench.press(Key::Ctrl('p'));
    bench.enter("");
    for name in ["lab 1.2.life", "lab 1.2.rle", "lab 1.2.html"] {
        assert!(folder.path().join(name).exists(), "{name}");
    }
}

#[test]
fn opening_a_file_elsewhere_does_not_move_where_other_boards_are_saved() {
    let ((mut bench, folder), collection) = (drawn(), tempfile::tempdir().unwrap());
    std::fs::write(collection.path().join("row.rle"), "3o!").unwrap();
    bench.click("Open");
    bench.enter(collection.path().join("row.rle").to_str().unwrap());
    bench.click("Glider");
    bench.click("Save");
    bench.enter("");
    assert_eq!(saved(&folder, "glider.life").population(), 5);
}

#[test]
fn saving_over_ones_own_file_keeps_its_comments_and_asks_about_what_would_go() {
    let folder = tempfile::tempdir().unwrap();
    let save_over = |name: &str, text: &str| {
        let (mut bench, path) = (Bench::new(), folder.path().join(name));
        std::fs::write(&path, text).unwrap();
        bench.click("Open");
        bench.enter(path.to_str().unwrap());
        bench.drag((1, 1), (1, 1));
        bench.click("Save");
        bench.enter("");
        (bench, std::fs::read_to_string(path).unwrap())
    };
    let (bench, text) = save_over("a.life", "# by Ada\n***\n");
    assert!(bench.app.dialog.is_none() && text.starts_with("# by Ada\n"), "{text}");

    let two = "x = 3, y = 3\n3o$$o!\nx = 2, y = 1\n2o!";
    let (mut bench, text) = save_over("two.rle", two);
    assert!(bench.problem().starts_with("Saving over two.rle would lose its other patterns."));
    assert_eq!(text, two);
    bench.click("Overwrite");
    assert_eq!(saved(&folder, "two.rle").population(), 5);
}
