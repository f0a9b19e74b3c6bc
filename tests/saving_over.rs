//! Saving over the file that a board came from keeps all that is in it, or is refused.

mod common;

use std::fs;
use std::io::Write;

use common::Folder;
use lifelab::Board;

/// Loads the file, steps twice, saves over it twice, and gives what it then holds.
fn saved_over(name: &str, contents: impl AsRef<[u8]>) -> Vec<u8> {
    let folder = Folder::new();
    folder.write(name, contents);
    folder.eval(&format!(
        r#"load("{name}"); step(2); save("{name}"); save("{name}"); assert(board("{name}").same_shape(current()))"#
    ));
    let first = fs::read(folder.path(name)).unwrap();
    folder.eval(&format!(r#"load("{name}"); save("{name}")"#));
    let words =
        |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().filter(|byte| !b"-\n".contains(byte)));
    assert_eq!(words(&fs::read(folder.path(name)).unwrap()), words(&first), "{name}");
    first
}

/// The lines that are not rows of a typed grid, each with the number of rows above it.
fn remarks(bytes: &[u8]) -> Vec<(usize, &str)> {
    let is_row = |line: &str| line.chars().all(|c| "-*".contains(c));
    let (mut rows, mut remarks) = (0, Vec::new());
    for line in str::from_utf8(bytes).unwrap().lines() {
        if is_row(line) { rows += 1 } else { remarks.push((rows, line)) }
    }
    remarks
}

#[test]
fn a_life_file_keeps_its_comments_and_titles_in_their_places() {
    let text = "My blinker\n# drawn on Monday\n!Name: Row\n-----\n// the middle, for $5!\n-***-\n-----\n// the end\nChecked by Ada\n";
    assert_eq!(
        remarks(&saved_over("a.life", text)),
        [
            (0, "// My blinker"),
            (0, "# drawn on Monday"),
            (0, "!Name: Row"),
            (1, "// the middle, for $5!"),
            (50, "// the end"),
            (50, "// Checked by Ada"),
        ]
    );
    let list = "// from Python\n[[0, 0, 0],\n [1, 1, 1]]\nthat was all\n";
    assert_eq!(
        remarks(&saved_over("a.life", list)),
        [(0, "// from Python"), (50, "// that was all")]
    );
    let other_format = "#Life 1.05\n#D It blinks.\n#Long ago\n#P 0 0\n**\n**\n";
    assert_eq!(
        remarks(&saved_over("a.life", other_format)),
        [(0, "// It blinks."), (0, "// Long ago")]
    );
}

#[test]
fn a_comment_cannot_turn_into_a_row_of_the_larger_grid() {
    let line = format!("!{}", "-".repeat(49));
    let saved = saved_over("a.life", format!("{line}\n---\n***\n"));
    assert_eq!(remarks(&saved), [(0, &*format!("// {line}"))]);
}

#[test]
fn other_formats_keep_what_is_not_in_the_caption_as_comments() {
    for (name, text, lines) in [
        (
            "a.rle",
            "Look at this\n#P -1 -1\nx = 3, y = 1\n3o!\nand this",
            &["#C and this", "#C Look at this", "#C #P -1 -1"][..],
        ),
        ("a.rle", "#C [[ PASTE o! 9 9 ]]\nx = 3, y = 1\n3o!", &["#C [[ PASTE o! 9 9 ]]"]),
        ("a.rle", "#C lifelab topology: odd\nx = 3, y = 1\n3o!", &["#D lifelab topology: odd"]),
        ("a.cells", "!Name: Row\n!above\nOOO\n!below\n", &["!Name: Row", "!above", "!below"]),
        ("a.cells", "OO\n!mid\nOO\n!!loud\n", &["!mid", "!!loud"]),
        (
            "a.lif",
            "#Life 1.05\n#D A replicator's rule\n#R 23/36\n#P 0 0\n***\n",
            &["#D A replicator's rule", "#R B36/S23"],
        ),
        ("a.lif", "#Life 1.06\n#N Row\n0 0\n1 0\n2 0\n", &["#N Row"]),
    ] {
        let saved = String::from_utf8(saved_over(name, text)).unwrap();
        for line in lines {
            assert_eq!(saved.lines().filter(|own| own == line).count(), 1, "{line} in\n{saved}");
        }
    }
}

#[test]
fn latin_1_letters_are_written_back_as_they_were() {
    for (name, text, lines) in [
        (
            "a.rle",
            &b"#C voil\xe0\r\n#O Ren\xe9\r\n#c \xe9\r\n#c \xe8\r\n#N Caf\xe9 cr\xe8me \r\n3o!"[..],
            &b"#N Caf\xe9 cr\xe8me\n#O Ren\xe9\n#C voil\xe0\n#C \xe9\n#C \xe8\n"[..],
        ),
        ("a.life", b"Plan\xe8te\n// \xe9t\xe9\n---\n***\n", b"// Plan\xe8te\n// \xe9t\xe9\n"),
        ("a.cells", b"!Name: Caf\xe9\n!\xe9t\xe9\nOOO\n", b"!Name: Caf\xe9\n!\xe9t\xe9\n"),
        ("a.mc", b"[M2]\n#C \xfcber\n$***$\n", b"#C \xfcber\n"),
        ("a.lif", b"#Life 1.06\n#D \xfcber\n0 0\n0 1\n0 2\n", b"#D \xfcber\n"),
    ] {
        let saved = saved_over(name, text);
        let is_kept = saved.windows(lines.len()).any(|part| part == lines);
        assert!(is_kept, "{name}: {}", saved.escape_ascii());
    }
}

#[test]
fn what_cannot_be_written_back_is_named_and_stays() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file("a.rle", stored).unwrap();
    zip.write_all(b"3o!").unwrap();
    let zip = zip.finish().unwrap().into_inner();
    for (name, text, loss) in [
        ("a.rle", &b"x = 3, y = 1\n3o!\nx = 2, y = 1\n2o!"[..], "its other patterns"),
        ("a.rle", b"x = 3, y = 1\no2x!", "the letters that mark some of its cells"),
        ("a.rle", b"x = 3, y = 1\nA.B!", "its states above 1"),
        (
            "a.rle",
            b"x = 3, y = 1, rule = B3/S23\n3o!\n@RULE Life\n@COLORS\n1 0 0 9\n",
            "its @RULE section",
        ),
        ("a.mc", b"[M2]\n*$\n**$\n", "its nodes that are not part of the pattern"),
        ("a.life", b"#Life 1.05\n#R 23/36\n#P -1 -1\n***\n", "its rule and its position"),
        ("a.cells", b"#CXRLE Gen=4\nx = 3, y = 1\n3o!", "its generation"),
        ("a.lif", b"#Life 1.06\n#R B3/S23:T9,9\n0 0\n", "its grid"),
        ("a.lif", b"#MCell 4.20\n#SPEED 20\n#L 3A\n", "its MCell settings"),
        ("a.rle", &zip, "the other files of its archive"),
    ] {
        let folder = Folder::new();
        folder.write(name, text);
        for code in [
            format!(r#"load("{name}"); step(); save("copy.rle"); reset(); save("./{name}")"#),
            format!(r#"let b = board("{name}"); b.set_rule("B36/S23"); b.save("{name}", #{{}})"#),
        ] {
            folder.run(&["-e", &code]).failed(1, &format!("would lose {loss};"));
        }
        assert!(Board::load(folder.path(name)).unwrap().0.save(folder.path(name)).is_err());
        assert_eq!(fs::read(folder.path(name)).unwrap(), text);

        folder
            .eval(&format!(r#"load("{name}"); save("{name}", #{{force: true}}); save("{name}")"#));
        assert_ne!(fs::read(folder.path(name)).unwrap(), text);
    }
}

#[test]
fn a_misspelt_force_is_suggested() {
    let code = r#"pattern("glider").save("a.rle", #{froce: true})"#;
    Folder::new().run(&["-e", code]).failed(1, "did you mean \"force\"");
}

#[test]
fn another_file_gets_nothing_of_it_and_is_replaced_as_before() {
    let folder = Folder::new();
    folder.write("a.life", "// mine\n---\n***\n");
    folder.write("b.life", "// old\n*\n");
    folder.eval(r#"load("a.life"); save("b.life"); assert(!to_text("life").contains("mine"))"#);
    assert_eq!(remarks(folder.read("b.life").as_bytes()), []);
}

#[test]
fn what_was_written_to_the_file_since_loading_counts_too() {
    let folder = Folder::new();
    folder.write("a.life", "---\n***\n");
    folder.eval(r#"load("a.life"); write_text("a.life", "// new\n***\n"); save("a.life")"#);
    assert_eq!(remarks(folder.read("a.life").as_bytes()), [(0, "// new")]);
    folder.write("a.rle", "#C old\n3o!");
    folder.eval(
        r##"load("a.rle"); write_text("a.rle", "#C old\n#C new\n3o!"); save("a.rle");
        assert_eq(board("a.rle").comments, ["old", "new"])"##,
    );
    let code = r#"load("a.life"); write_text("a.life", "notes, not cells"); save("a.life")"#;
    folder.run(&["-e", code]).failed(1, "would lose what has been written to it since");
}

#[test]
fn a_file_in_marks_of_its_own_keeps_its_title() {
    let folder = Folder::new();
    folder.write("a.life", "Result number two\nD A D\nD A A\n");
    folder.eval(r#"load("a.life", #{alive: "A", dead: "D"}); save("a.life")"#);
    assert_eq!(remarks(folder.read("a.life").as_bytes()), [(0, "// Result number two")]);
}

#[cfg(unix)]
#[test]
fn a_link_leads_to_the_same_file() {
    let folder = Folder::new();
    folder.write("a.rle", "x = 3, y = 1\no2x!");
    std::os::unix::fs::symlink("a.rle", folder.path("link.rle")).unwrap();
    folder.run(&["-e", r#"load("a.rle"); save("link.rle")"#]).failed(1, "letters");
}

#[test]
fn comments_that_another_file_does_not_get_are_mentioned() {
    let folder = Folder::new();
    folder.write("top.life", "// mine\n---\n***\n");
    folder.write("mid.life", "---\n// mine\n***\n");
    folder.write("bare.life", "---\n***\n");
    folder.write("a.rle", "#C mine\n3o!");
    for (from, to, is_told) in [
        ("top.life", "b.life", true),
        ("top.life", "b.rle", false),
        ("top.life", "top.life", false),
        ("mid.life", "b.rle", true),
        ("bare.life", "b.life", false),
        ("a.rle", "b.lif", true),
        ("a.rle", "b.cells", false),
    ] {
        let told = folder.run(&[from, "-e", &format!("save({to:?})")]).succeeded().err;
        assert_eq!(told.contains(&format!("comments of {from}")), is_told, "{from}, {to}: {told}");
    }
}

#[test]
fn a_cleared_or_random_board_is_a_new_pattern_that_replaces_the_file() {
    for start in ["clear()", r#"set_topology("flat"); randomize(0.5, 1)"#] {
        let folder = Folder::new();
        folder.write("a.rle", "#C old\nx = 3, y = 1\no2x!");
        let code = format!(r#"load("a.rle"); {start}; toggle(0, 0); save("a.rle"); save("b.rle")"#);
        folder.eval(&code);
        assert_eq!(folder.read("a.rle"), folder.read("b.rle"));
        assert!(!folder.read("a.rle").contains("old"));
    }
}

#[test]
fn one_pattern_of_a_list_does_not_replace_them_all() {
    let folder = Folder::new();
    folder.write("two.rle", "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n");
    for index in [0, 1] {
        let code = format!(r#"pattern_list("two.rle")[{index}].save("two.rle")"#);
        folder.run(&["-e", &code]).failed(1, "would lose its other patterns");
    }
}
