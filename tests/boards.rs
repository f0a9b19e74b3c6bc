//! What boards promise to scripts.

mod common;

use common::Folder;

/// Runs assertions, and returns the notices.
fn check(code: &str) -> String {
    let folder = Folder::new();
    folder.write("wide.life", format!("{}*\n", "-".repeat(59)));
    folder.write("torus.rle", "x = 3, y = 1, rule = B36/S23:T8,6\n3o!");
    folder.run(&["-e", code]).succeeded().err
}

#[test]
fn load_takes_what_is_stated_then_what_was_set_then_the_default() {
    let notices = check(
        r#"let setting = || [rows(), cols(), topology(), rule()];
        load("wide.life"); assert_eq(setting.call(), [50, 60, "flat", "B3/S23"]);
        load("torus.rle"); assert_eq(setting.call(), [6, 8, "torus", "B36/S23"]);
        load("acorn");     assert_eq(setting.call(), [(), (), "plane", "B3/S23"]);
        resize(20, 30); set_topology("reflect"); set_rule("Seeds");
        load("empty");     assert_eq(setting.call(), [20, 30, "reflect", "B2/S"]);
        load("torus.rle"); assert_eq(setting.call(), [6, 8, "torus", "B36/S23"]);
        load("xp2_7");     assert_eq(setting.call(), [20, 30, "reflect", "B2/S"]);
        assert_eq(cells(), [[9, 15], [10, 15], [11, 15]]);
        restart(); load("fish"); assert_eq(setting.call(), [50, 50, "flat", "B3/S23"]);"#,
    );
    assert_eq!(notices.matches("overrides your").count(), 3, "{notices}");
}

#[test]
fn no_live_cell_is_dropped() {
    let notices = check(
        r#"resize(10, 10); load("glider"); assert_eq([population(), rows()], [5, 10]);
        load("plus"); assert_eq([population(), rows()], [73, 37]);
        restart(); load("acorn"); step(1000);
        let count = population();
        set_topology("torus"); assert(population() == count && rows() > 50);"#,
    );
    assert!(
        notices.contains("centred") && notices.contains("grown from 10×10 to 37×37"),
        "{notices}"
    );
}

#[test]
fn reset_restores_the_start_with_its_edits_under_the_present_settings() {
    check(
        r#"load("glider"); try { step(2**62 + 1) } catch {} toggle(0, 0);
        let start = current();
        step(30); toggle(1, 1); set_topology("torus"); set_rule("HighLife");
        reset();
        assert_eq([current(), generation(), topology(), rule()], [start, 0, "torus", "B36/S23"]);
        step(5); save("later.rle"); load("later.rle"); step(5); reset();
        assert_eq(generation(), 5);"#,
    );
}

#[test]
fn values_are_copies_and_leave_the_live_board_alone() {
    check(
        r#"let a = board("glider"); let b = a;
        b.step(4); step(b, 4);
        assert_eq([a.generation, b.generation, generation()], [0, 8, 0]);
        b.paste(pattern("block"), 0, 0); b.paste("block", 5, 0, "or");
        assert_eq([b.population, population()], [13, 0]);
        paste(b, 1, 1, "copy"); load(a); toggle(0, 0);
        assert_eq([a.population, population()], [5, 6]);
        const n = 2; step(n); step(1e1); randomize(1); assert_eq(population(), 2500);"#,
    );
}

#[test]
fn all_eight_offsets_count_on_the_smallest_boards() {
    check(
        r#"for trial in [["flat", 0], ["torus", 8], ["reflect", 8]] {
            let b = board(1, 1); b.set_topology(trial[0]); b.toggle(0, 0);
            assert_eq(b.neighbors(0, 0), trial[1]);
        }
        set_topology("reflect"); toggle(1, 1);
        assert(is_alive(-1, -1) && neighbors(0, 0) == 4);"#,
    );
}

#[test]
fn patterns_compose() {
    check(
        r#"let r = pattern("r_pentomino").shifted(-7, 3);
        assert_eq(r.rotated(1).cells, [[-7, 4], [-6, 3], [-6, 4], [-6, 5], [-5, 5]]);
        assert(r.rotated(-1) == r.rotated(3) && r.rotated(2) == r.flipped("vertical").flipped("horizontal"));
        let wide = board(2, 5); wide.toggle(0, 0);
        assert_eq([wide.rotated(1).rows, wide.rotated(1).cells], [5, [[0, 1]]]);
        let s = r.shifted(0, 1);
        assert_eq([(r | s).population, (r & s).population, (r ^ s).population, (r - s).population], [8, 2, 6, 3]);

        set_topology("torus"); paste(pattern("block"), 49, 49);
        assert_eq(cells(), [[0, 0], [0, 49], [49, 0], [49, 49]]);
        assert_eq(find(pattern("block")), [[49, 49]]);
        toggle(1, 1); assert_eq(find(pattern("block")), []);
        randomize(1); paste("tub", 0, 0, "and"); assert_eq(population(), 2495);
        clear(); toggle(1, 1); paste("tub", 0, 0, "copy"); assert_eq(population(), 4);"#,
    );
}

#[test]
fn a_paste_past_an_edge_is_an_error_in_every_mode_and_changes_nothing() {
    check(
        r#"for topology in ["flat", "reflect", "klein"] {
            restart(); set_topology(topology); randomize(0.5, 1);
            let before = current();
            for mode in ["or", "xor", "and", "copy"] {
                for place in [[-1, -1], [49, 10], [10, 49], [100, 100]] {
                    try { paste("block", place[0], place[1], mode); throw "pasted" }
                    catch (error) { assert("outside" in error, error) }
                }
            }
            assert_eq(current(), before);
        }"#,
    );
}

#[test]
fn paste_find_and_cropped_agree_with_single_cells_on_any_board() {
    check(
        r#"let p = board(40, 37); p.randomize(0.5, 2); p.set_cell(0, 0, true); p.set_cell(39, 36, true);
        for grid in ["T50,45", "T500,300", "T500+77,300", "T500,300-5"] {
            for mode in ["or", "xor", "and", "copy"] {
                let b = board(); b.set_topology(grid); b.randomize(0.5, 1);
                let old = b;
                let top = b.rows - 20; let left = b.cols - 9;
                b.paste(p, top, left, mode);
                let gain = 0;
                for row in 0..40 { for col in 0..37 {
                    let was = old.is_alive(top + row, left + col); let own = p.is_alive(row, col);
                    let want = switch mode { "or" => was || own, "xor" => was != own, "and" => was && own, _ => own };
                    assert_eq(b.is_alive(top + row, left + col), want);
                    gain += if want == was { 0 } else if want { 1 } else { -1 };
                } }
                assert_eq(b.population, old.population + gain);
            }
        }
        resize(600, 1000);
        let places = [[0, 0], [30, 31], [254, 478], [597, 997]];
        for place in places { paste("glider", place[0], place[1]) }
        assert_eq(find("glider"), places);
        assert_eq(cropped(31, 0, 225, 2**62).cells, cells().filter(|cell| cell[0] in 31..256));"#,
    );
}

#[test]
fn a_settled_board_jumps_any_distance() {
    check(
        r#"load("glider"); set_topology("torus"); step(10**15 + 4);
        assert(current() == board("glider").shifted(1, 1));
        resize(71, 70); step(4 * 71 * 70 * 10**9);
        assert(current() == board("glider").shifted(1, 1));"#,
    );
}

#[test]
fn vast_patterns_are_never_listed() {
    check(
        r#"load("gosper_gun"); step(6 * 10**15);
        assert(population() > 10**15 && bounds().rows > 10**15);
        show(); save("vast.png"); save("vast.svg"); save("vast.mc");
        assert(pattern("vast.mc") == current() && current().rotated(1).rotated(3) == current());
        for name in ["vast.rle", "vast.life", "vast.lif"] {
            try { save(name); throw "saved" } catch (error) { assert("macrocell" in error, error) }
        }
        load("lwss"); step(2**62 - 1); assert_eq(population(), 12);"#,
    );
}

#[test]
fn the_far_corners_of_the_plane_give_errors_and_not_panics() {
    let corners = r#"set_topology("plane"); let m = 2**62; paste("block", -m, -m); paste("block", m - 1, m - 1);"#;
    for (code, cause) in [
        ("apgcode()", "too large"),
        ("find(current())", "2^62"),
        ("shifted(1, 0)", "2^62"),
        ("toggle(m + 1, 0)", "2^62"),
    ] {
        Folder::new().run(&["-e", &format!("{corners} {code}")]).failed(1, cause);
    }
    check(&format!(
        r#"{corners} step(100); assert_eq(analyze().objects[0].count, 2); show(); save("a.mc"); load("a.mc")"#
    ));
    Folder::new()
        .run(&["-e", r#"load(pattern("lwss").shifted(0, 9 - 2**62)); step(100)"#])
        .failed(1, "2^62");
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    folder.write("kept.life", "*\n");
    folder.run(&["gosper_gun", "-e", "step(10**9); save(\"kept.life\")"]).failed(1, "limit");
    assert_eq!(
        (folder.read("kept.life"), std::fs::read_dir(folder.path("")).unwrap().count()),
        ("*\n".to_owned(), 1)
    );
}

#[test]
fn a_part_across_a_seam_has_its_corner_on_the_board() {
    let code = r#"resize(20, 20); set_topology("torus"); paste("beehive", 19, 18);
        let part = analyze().parts[0]; [part.row, part.col]"#;
    assert_eq!(Folder::new().eval(code), "[19, 18]");
}

#[test]
fn the_first_words_of_a_name_suggest_it() {
    for (typed, meant) in [("gosper", "gosper_gun"), ("pi", "pi_heptomino")] {
        Folder::new().run(&["-e", &format!("pattern({typed:?})")]).failed(1, meant);
    }
}
