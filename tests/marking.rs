//! Comparing and diagnosing, on the outputs of programs that are wrong on purpose.

mod common;

use common::Folder;

const MISTAKES: [&str; 8] = [
    "in_place",
    "topology",
    "transposed",
    "generation",
    "counted_self",
    "frozen_border",
    "row_leak",
    "rule",
];

const START: &str = "*--*--**\n-**-*--*\n*-*---*-\n--**-*-*\n**--*---\n-*-*--**\n*--**-*-\n";

type Grid = Vec<Vec<bool>>;

/// Three generations from [`START`] on a flat board. It shares no code with lifelab.
fn student(mistake: &str) -> Grid {
    let mut grid: Grid = START.lines().map(|row| row.chars().map(|c| c == '*').collect()).collect();
    let (rows, cols) = (grid.len() as i32, grid[0].len() as i32);
    for _ in 0..if mistake == "generation" { 2 } else { 3 } {
        let old = grid.clone();
        for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let source = if mistake == "in_place" { &grid } else { &old };
            let is_alive = |&(r, c): &(i32, i32)| {
                let (r, c) = match mistake {
                    "topology" => (r.rem_euclid(rows), c.rem_euclid(cols)),
                    "python" => {
                        (if r < 0 { rows - 1 } else { r }, if c < 0 { cols - 1 } else { c })
                    }
                    "row_leak" => (r + c.div_euclid(cols), c.rem_euclid(cols)),
                    _ => (r, c),
                };
                (0..rows).contains(&r) && (0..cols).contains(&c) && source[r as usize][c as usize]
            };
            let square = (row - 1..=row + 1).flat_map(|r| (col - 1..=col + 1).map(move |c| (r, c)));
            let others = square.filter(|&cell| cell != (row, col) || mistake == "counted_self");
            let next = match (is_alive(&(row, col)), others.filter(is_alive).count()) {
                (alive, _)
                    if mistake == "frozen_border"
                        && (row % (rows - 1) == 0 || col % (cols - 1) == 0) =>
                {
                    alive
                }
                (false, count) if mistake == "rule" => count == 2 || count == 3,
                (true, count) if mistake == "rule" => count >= 2,
                (alive, count) => count == 3 || (alive && count == 2),
            };
            grid[row as usize][col as usize] = next;
        }
    }
    if mistake == "transposed" {
        return (0..cols as usize).map(|col| grid.iter().map(|row| row[col]).collect()).collect();
    }
    grid
}

fn printed(grid: &Grid, [alive, dead]: [&str; 2], gap: &str) -> String {
    let mark = |&is_alive: &bool| if is_alive { alive } else { dead };
    grid.iter().map(|row| Vec::from_iter(row.iter().map(mark)).join(gap) + "\n").collect()
}

#[test]
fn a_class_is_marked_whatever_its_marks_and_mistakes() {
    let folder = Folder::like_a_clone();
    folder.write("start.life", START);
    let styles = [(["*", "-"], ""), (["1", "0"], " "), (["O", "."], ""), (["True", "False"], ",")];
    for (mistake, (marks, gap)) in MISTAKES.iter().zip(styles.iter().cycle()) {
        folder.write(&format!("class/{mistake}.txt"), printed(&student(mistake), *marks, gap));
    }
    let mut right = student("");
    folder.write(
        "class/a_titled.txt",
        format!("Generation 3\r\n{}", printed(&right, ["#", "."], "")),
    );
    folder.write("class/a_guessed.txt", printed(&right, ["L", "d"], " "));
    folder.write("class/a_stated.txt", printed(&right, ["on", "off"], " "));
    folder.write("class/formats.csv", "file,alive,dead\na_stated.txt,on,off\n");
    folder.write("class/b_binary.class", b"\xca\xfe\xba\xbe\0\0");
    folder
        .write("class/b_crash.txt", "Exception in thread \"main\"\n  at Life.main(Life.java:7)\n");
    folder.write("class/python.txt", printed(&student("python"), ["*", "-"], ""));
    folder.write("class/b_empty.txt", "\n");
    right[3][3] ^= true;
    folder.write("class/slip.txt", printed(&right, ["*", "-"], ""));

    let run = folder.run(&["scripts/mark.rhai", "start.life", "class", "3"]).succeeded();
    let mut expected = Vec::from_iter(MISTAKES.map(|name| format!("{name}.txt: wrong ({name})")));
    expected.extend(
        [
            "a_guessed.txt: right",
            "a_stated.txt: right",
            "a_titled.txt: right",
            "b_binary.class: unreadable",
            "b_crash.txt: unreadable",
            "b_empty.txt: unreadable",
            "python.txt: wrong (topology)",
            "slip.txt: wrong",
        ]
        .map(str::to_owned),
    );
    expected.sort();
    assert_eq!(Vec::from_iter(run.out.lines().take(16)), expected);
    assert_eq!(folder.read("marks.csv").lines().count(), 17);
    assert!(folder.read("marks.html").contains("3 of 16 right"));
    for (file, words) in [
        ("rule.txt", "The rule is B23/S2345"),
        ("python.txt", "as in Python"),
        ("generation.txt", "1 too few"),
        ("slip.txt", "None of the usual"),
        ("b_binary.class", "binary file"),
    ] {
        assert!(folder.read(&format!("feedback-{file}.html")).contains(words), "{file}");
    }
}

#[test]
fn right_work_is_right_in_any_marks_and_doubts_are_told() {
    let folder = Folder::like_a_clone();
    folder.write("start.life", START);
    let right = student("");
    let dots = printed(&right, ["*", "."], "");
    let files = [
        (
            "alice/out.txt",
            printed(&right, ["X", "o"], ""),
            "right",
            "\"X\" as alive and \"o\" as dead",
        ),
        ("crash.txt", "Traceback:\n  File \"a.py\", line 3\n".to_owned(), "unreadable", "no pairs"),
        (
            "every.txt",
            format!("Start\n{START}\nEnd\n{}", printed(&right, ["*", "-"], "")),
            "right",
            "last of 2 grids",
        ),
        ("inverse.txt", printed(&right, ["-", "+"], ""), "wrong (inverted)", "\"+\" as alive"),
        ("ruled.txt", format!("--------\n{dots}"), "right", "lines 2 to 8"),
        ("stated.txt", printed(&right, ["*", "o"], ""), "wrong (inverted)", "\"o\" as alive"),
        (
            "torus.txt",
            printed(&student("topology"), ["⬜", "⬛"], ""),
            "wrong (topology)",
            "\"⬜\" as alive",
        ),
        ("zero.txt", "0\n".to_owned(), "check by hand", "1×1, not 7×8"),
    ];
    for (name, text, ..) in &files {
        folder.write(&format!("class/{name}"), text);
    }
    folder.write(
        "class/Formats.csv",
        "File;Alive;Coordinates;Daed\ncrash.txt;;row col;\nstated.txt ;o;;\nrule;*;;\n",
    );
    let mark = || folder.run(&["scripts/mark.rhai", "start.life", "./class/", "3"]);
    let out = mark().succeeded().out;
    let table = folder.read("marks.html");
    for ((name, _, result, note), line) in files.iter().zip(out.lines()) {
        assert_eq!(line, format!("{name}: {result}"));
        let page = folder.read(&format!("feedback-{}.html", name.replace('/', "-")));
        let note = note.replace('"', "&quot;");
        assert!(page.contains(&note) && table.contains(&note), "{name}: {page}");
    }
    assert!(
        out.contains("\"Daed\" is ignored") && out.contains("Did you mean \"ruled.txt\""),
        "{out}"
    );
    folder.write("marks.csv", "my own scores\n");
    assert!(mark().succeeded().out.contains("kept as marks-earlier-1.csv"));
    assert_eq!(folder.read("marks-earlier-1.csv"), "my own scores\n");
    assert!(!mark().succeeded().out.contains("kept as"));
    for (text, cause) in [("name,alive\na,b\n", "needs a column"), ("file\na\na\n", "two rows")] {
        folder.write("class/Formats.csv", text);
        mark().failed(1, cause);
    }
}

#[test]
fn a_rule_is_named_only_on_good_evidence() {
    Folder::new().eval(
        r#"fn under(rule, start) { start.set_rule(rule); start.advanced(2) }
        let small = parse("-----*\n**----\n--**--\n--*-*-\n-*-*--", #{fit: true});
        assert_eq(diagnose(small, under("B1356/S023456", small), 2), []);
        assert(diagnose(small, board(5, 6), 2).all(|finding| finding.mistake != "rule"));
        assert(diagnose(small, under("B23/S23", small), 2)[0].text.contains("B23/S23"));
        let large = board(16, 16); large.randomize(0.5, 1);
        assert(diagnose(large, under("B245/S1345", large), 2)[0].text.contains("B245/S1345"));"#,
    );
}

#[test]
fn a_typed_start_has_the_size_of_its_output() {
    let folder = Folder::new();
    folder.write("start.life", START);
    for mistake in ["topology", "transposed"] {
        folder.write("out.txt", printed(&student(mistake), ["*", "-"], ""));
        assert_eq!(
            folder.eval(r#"print(diagnose("start.life", "out.txt", 3)[0].mistake)"#),
            mistake
        );
    }
    folder
        .run(&["-e", r#"diagnose("start.life", "block", 1)"#])
        .failed(0, "50×50 flat; if its board is 7×8");
}

#[test]
fn the_revealing_start_shows_every_mistake() {
    let folder = Folder::like_a_clone();
    let reveal = |args: &[&str]| folder.run(&[&["scripts/revealing_start.rhai"], args].concat());
    for (args, topology) in [(&[][..], "flat"), (&["2", "5", "7", "reflect"], "reflect")] {
        assert!(reveal(args).succeeded().out.ends_with(&format!("2 --topology {topology}\n")));
        folder.eval(&format!(
            r#"let start = board("start.life", #{{fit: true}});
            start.set_topology("{topology}");
            assert_eq(start.advanced(2), board("expected.life"));
            assert(wrong_outputs(start, 2).len() >= 14);
            for wrong in wrong_outputs(start, 2) {{
                assert_eq(diagnose(start, wrong.board, 2).map(|finding| finding.mistake), [wrong.mistake]);
            }}"#
        ));
    }
    reveal(&["2", "6", "7", "klein"]).failed(1, "flat, torus or reflect");
    reveal(&["2", "6", "7", "torus", "HighLife"]).failed(1, "usage");
}

#[test]
fn other_boards_and_rules_are_diagnosed() {
    let folder = Folder::new();
    folder.eval(
        r#"fn mistakes(start, got, n) { diagnose(start, got, n).map(|finding| finding.mistake) }
        let flat = board(12, 12); flat.set_rule("Brian's Brain"); flat.randomize(0.3, 1);
        let torus = flat; torus.set_topology("torus");
        assert_eq(mistakes(torus, flat.advanced(4), 4), ["topology"]);
        assert_eq(mistakes(torus, torus.advanced(4), 4), []);
        let acorn = pattern("acorn"); let high = acorn; high.set_rule("B36/S23");
        assert_eq(mistakes(acorn, acorn.advanced(31), 30), ["generation"]);
        assert(diagnose(acorn, high.advanced(30), 30)[0].text.contains("a dead cell with 6 neighbours is born"));"#,
    );
    folder.run(&["-e", r#"diagnose("acorn", "block", 100000)"#]).failed(1, "too many to diagnose");
}

#[test]
fn a_comparison_marks_the_cells_that_differ() {
    let folder = Folder::new();
    let boards = r#"let got = parse("**-\n--*", #{fit: true}); let want = parse("-**\n--*");"#;
    let expected = "got    want\n  012    012\n0 X*o  0 o*X\n1 --*  1 --*\n\
        X is alive here but dead in the other; o is alive only in the other.\n\
        Missing: (0, 2).\nExtra: (0, 0).";
    assert_eq!(folder.eval(&format!("{boards} compare(got, want)")), expected);
    folder.run(&["-e", &format!("{boards} assert_eq([got], [want])")]).failed(1, "0 X*o  0 o*X");
    let huge =
        folder.eval(r#"let gun = pattern("gosper_gun"); compare(gun, gun.advanced(3 * 10**9))"#);
    assert!(huge.contains("499999992 more") && huge.lines().count() < 50, "{huge}");
}

#[test]
fn any_marks_and_lists_are_read_or_refused_with_their_place() {
    let folder = Folder::new();
    let code = |text: &str, options: &str| format!("parse({text:?}, #{{{options}}}).cells");
    for (text, options) in [
        ("Board 1:\r\nd a d\r\nd d a\r\nDone.", r#"alive: "a", dead: "d""#),
        ("+---+\n|-@-|\n|--@|\n+---+", r#"alive: "@", dead: "-""#),
        (" #\n  #", r##"alive: "#", dead: " ""##),
        ("  012\n0 -*-\n1 --*", r#"alive: "*", dead: "-""#),
        ("[1, 0, 1]\n[1, 1, 0]", "alive: 0, dead: 1"),
        (".+.\n..+", "alive: '+'"),
        ("[ ][X][ ]\n[ ][ ][X]", r#"alive: "[X]", dead: "[ ]""#),
        ("[(0, 1), (1, 2)]", r#"coordinates: "row col""#),
        ("x,y\n1,0\n2,1\n", r#"coordinates: "x y""#),
        ("\"row\",\"col\"\n\"0\",\"1\"\n1,2", r#"coordinates: "row col""#),
        ("0.0 1.000e+00\n1.0 2.0", r#"coordinates: "row col""#),
        ("2\n0 1\n1 2\n", r#"coordinates: "row col""#),
    ] {
        assert_eq!(folder.eval(&code(text, options)), "[[0, 1], [1, 2]]", "{text}");
    }
    let marks = r#"alive: "a", dead: "d""#;
    for (text, options, cause) in [
        ("dxd\ndda", marks, "line 1, column 2"),
        ("dad\ndd", marks, "line 2, column 1: this row has 2 cells"),
        ("dad\n\ndda", marks, "one grid"),
        ("# #\n# #", r##"alive: "#""##, "if the blanks are dead"),
        ("0 1\n1 2 3", r#"coordinates: "x y""#, "line 2"),
        ("n/a,1\n1,2", r#"coordinates: "x y""#, "line 1"),
        ("x=1, y=2", r#"coordinates: "x y""#, "line 1"),
        ("DAD\ndda", marks, "line 1, column 1"),
        ("col,row\n1,0", r#"coordinates: "row col""#, "puts `col` first"),
        ("Segmentation fault", r#"coordinates: "x y""#, "no pairs"),
        ("3\n0 1", r#"coordinates: "x y""#, "3 is not 1"),
        ("0 1.5", r#"coordinates: "x y""#, "whole number"),
        ("a", r#"alife: "a""#, "did you mean \"alive\""),
    ] {
        folder.run(&["-e", &code(text, options)]).failed(1, cause);
    }
}

#[test]
fn a_beginner_is_shown_the_right_line() {
    let folder = Folder::new();
    for (code, status, hint) in [
        ("board(5, 4)", 0, "resize(5, 4)"),
        ("randomize(0,5)", 0, "randomize(0.5)"),
        ("randomize()", 1, "randomize(0.5)"),
        ("randomize(.5)", 1, "randomize(0.5)"),
        ("randomize(1/2)", 0, "write 1.0/2"),
        ("print(\"pop\", population())", 1, "print(`pop ${population()}`)"),
        ("# comment", 1, "// comment"),
        ("lifelab report mine.life", 1, "type `quit` first"),
        ("import random", 1, "rng(1)"),
        ("save(mine.life)", 1, "save(\"mine.life\")"),
        ("let b = board(); b[1][2] = true", 1, "b.set_cell(1, 2, true)"),
        ("let b = board(); let at = [1]; if b[at[0]][2] == 1 {}", 1, "b.is_alive(at[0], 2)"),
        ("let b = board(); b.topology = \"torus\"", 1, ".set_topology("),
        ("rows = 5", 1, "resize("),
        ("int x = 3", 1, "let x = 3"),
        ("for (int i = 0; i < 4; i++) { step() }", 1, "for i in 0..4 { step() }"),
        ("let b = new Board(5, 4)", 1, "let b = board(5, 4)"),
        ("set_cell(1, 1, True)", 1, "set_cell(1, 1, true)"),
        ("for i in range(4):", 1, "for i in 0..4 { … }"),
    ] {
        folder.run(&["-e", code]).failed(status, hint);
    }
    let quiet = r#"print("${x}"); 6 * 1/2 + 1/2.0"#;
    assert_eq!(folder.run(&["-e", quiet]).succeeded().err, "");
    assert_eq!(
        folder.eval("let b = board(2, 3); b.toggle(1, 1); b"),
        "---\n-*-\ngeneration 0, population 1, 2×3 flat"
    );
}
