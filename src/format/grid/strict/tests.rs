//! Grids as course programs write them: with numbers round them, in any symbols, and sometimes damaged.

use crate::format::tests::{GLIDER, cells, open};

/// One glider, written in full in each kind of alphabet.
const GRIDS: [[&str; 3]; 14] = [
    ["-*-", "--*", "***"],
    [".X.", "..X", "XXX"],
    [".#.", "..#", "###"],
    ["- * -", "- - *", "* * *"],
    ["0 X 0", "0 0 X", "X X X"],
    [".1.", "..1", "111"],
    ["010", "001", "111"],
    ["0 1 0", "0 0 1", "1 1 1"],
    ["0,1,0", "0,0,1", "1,1,1"],
    ["0\t1\t0", "0\t0\t1", "1\t1\t1"],
    ["0.0,1.0,0.0", "0.0,0.0,1.0", "1.0,1.0,1.0"],
    ["False True False", "False False True", "True True True"],
    ["○●○", "○○●", "●●●"],
    ["□ ■ □", "□ □ ■", "■ ■ ■"],
];

/// The notices, joined.
#[track_caller]
fn read_glider(text: impl AsRef<[u8]>) -> String {
    let shown = String::from_utf8_lossy(text.as_ref()).into_owned();
    let (board, notices) =
        open("a.life", text).unwrap_or_else(|error| panic!("{error} in {shown:?}"));
    assert_eq!(board.cells().unwrap(), GLIDER, "{shown:?}");
    notices.join("\n")
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let message = open("a.life", text).map(|(board, _)| board.cells()).expect_err(text).to_string();
    assert!(message.contains(cause), "{text:?} gave {message}");
}

#[test]
fn every_alphabet_is_read_bare_and_in_a_fence() {
    for grid in GRIDS.map(|rows| rows.join("\n")) {
        for text in [grid.clone(), format!("```\n{grid}\n```\n"), format!("\n~~~text\n{grid}\n~~~")]
        {
            assert_eq!(read_glider(&text), "", "{text:?}");
        }
    }
}

#[test]
fn what_is_surely_not_a_row_is_skipped_with_a_notice() {
    let margins = [
        ("3 3\n", ""),
        ("3x3\n", ""),
        ("3\n3\n", ""),
        ("3 3\n1\n", ""),
        ("3 3\n0\n", ""),
        ("3 3\n10\n", "1\n"),
        ("3 3\n1 1\n", ""),
        ("3 3 1\n", ""),
        ("3\n", "10\n"),
        ("1\n3 3\n\n", ""),
        ("3 3\n", "\n1000\n"),
        ("10 10\n", ""),
        ("rows=3 cols=3\n1\n", ""),
        ("Generation 10\n", "Alive: 5\n"),
        ("--- Generation 1 ---\n", ""),
        ("n = 1\n", ""),
        ("Glider (1)\n", ""),
        ("50 50\n", ""),
        ("", "25\n"),
        ("", "3 3\n"),
        ("", "The end\n"),
        ("Here it is:\n```\n", "```\nEnjoy\n"),
    ];
    for grid in GRIDS.map(|rows| rows.join("\n")) {
        for (above, below) in margins {
            let text = format!("{above}{grid}\n{below}");
            assert!(read_glider(&text).contains("skipped line"), "{text:?}");
        }
    }
    for text in ["10\n-*-\n--*\n***\n1\n", "100\n\n.X.\n..X\nXXX\n", "a,b,c\n0,1,0\n0,0,1\n1,1,1\n"]
    {
        assert!(read_glider(text).contains("skipped line 1"), "{text:?}");
    }
    for text in ["P1\n-*-\n--*\n***\n", "Title\n\n,x,\n,,x\nx,x,x\n", "0\n X \n  X\nXXX\n"] {
        assert!(read_glider(text).contains("skipped line 1"), "{text:?}");
    }
    assert_eq!(cells("a.life", "2 3\n   \n X \n", 0), [(1, 1)]);
    assert_eq!(cells("a.life", "2 3\n,,\n,,x\n", 0), [(1, 2)]);
    assert!(read_glider("0,1,2,3\n0,1,0,0\n0,0,1,0\n1,1,1,0\n").contains("skipped line 1"));
}

#[test]
fn numbers_that_may_be_cells_are_refused_with_their_line() {
    for (text, cause) in [
        ("20 20\n1 1\n***\n", "line 2"),
        ("20 20\n5 5\n-*-\n--*\n***\n", "line 2"),
        ("20\n20\n10 10\n010\n001\n111\n", "line 3"),
        ("10.OO\n10.OO\n", "line 1"),
        ("1\n010\n001\n111\n", "line 1"),
        ("010\n001\n111\n10\n", "line 4"),
        ("0 1 0\n0 0 1\n1 1 1\n1\n", "line 4"),
        ("0 X 0\n0 0 X\nX X X\n0\n", "line 4"),
        ("1 1\n0 1 0\n0 0 1\n1 1 1\n", "line 1"),
        ("100\n0 1 0\n0 0 1\n1 1 1\n", "line 1"),
        ("3 3\n100\n010\n001\n111\n", "line 1, column 1: this line states a size"),
        ("3 3\n---\n-*-\n--*\n***\n", "4 rows"),
        ("0\n010\n010\n010\n1\n000\n111\n000\n", "line 1"),
        ("-*-\n--*\n1\n***\n", "line 3"),
        ("-*-\n-*-\nGeneration 1\n***\n", "line 3"),
        ("-*- 1\n--* 1\n*** 11\n", "line 1, column 5"),
        ("0 -*-\n1 --*\n", "ambiguous"),
        ("010 1\n001\n111\n", "line 1"),
        ("0 010\n1 001\n", "line 1"),
        ("0 1 0\n0 0 1\n1 1 1  10\n", "line 3"),
        (",0,1,2\n0,0,1,0\n1,0,0,1\n", "line 1"),
        (",1,\n,,1\n1,1,1\n1\n", "line 4"),
        ("010\n001\n111 25\n", "line 3"),
        ("Generation 0: 010\n001\n111\n", "line 1"),
        ("t: - * -\n- - *\n* * *\n", "line 1"),
        ("3 3\nabc\n--*\n***\n", "line 2"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_damaged_row_is_refused_wherever_it_is() {
    for rows in GRIDS {
        for damaged in 0..3 {
            for damage in ["?", "q", "#N/A", "#VALUE!", "NaN", "7"] {
                let row = rows[damaged];
                let separator = row.matches([' ', ',', '\t']).next();
                if damage.len() > 1 && separator.is_none_or(|separator| separator == " ") {
                    continue;
                }
                let first_cell = separator.and_then(|separator| row.find(separator));
                let rest = &row[first_cell.unwrap_or(row.ceil_char_boundary(1))..];
                let mut rows = rows.map(str::to_owned);
                rows[damaged] = format!("{damage}{rest}");
                assert_refused(&rows.join("\n"), &format!("line {}", damaged + 1));
            }
        }
    }
    for first in ["0,#N/A,0", "#N/A,#N/A,#N/A", "nan,nan,nan", "0,yes,0", "0,0.5,0", "0,1,0,total"]
    {
        assert_refused(&format!("{first}\n0,0,1\n1,1,1\n"), "line 1");
    }
    assert_refused("--*abc--\n--------\n", "line 1");
    assert_refused("OlO\n001\n111\n", "line 1");
    assert_refused("-\"*\n--*\n", "line 1, column 2");
}

#[test]
fn a_line_with_the_shape_of_a_row_is_refused_unless_a_size_rules_it_out() {
    for rows in &GRIDS[..10] {
        let separator = rows[0].matches([' ', ',', '\t']).next().unwrap_or_default();
        let grid = rows.join("\n");
        for cells in [["8"; 3], ["2"; 3], ["О"; 3], ["０", "１", "０"], ["T", "F", "T"]] {
            let line = cells.join(separator);
            assert_refused(&format!("{line}\n{grid}"), "line 1");
            assert_refused(&format!("{grid}\n{line}"), "line 4");
            assert_refused(&format!("3 3\n{}\n{}\n{line}", rows[0], rows[1]), "line 4");
        }
    }
    assert_refused("3 3\n-*-\n--*\n111", "line 4");
    assert_refused("3 3\n-*-\n--*\n789", "line 4");
    assert_refused("010\n001\n111\n1 0 1", "line 4");
    assert_refused("1 0 1\n010\n001\n111", "line 1");
    for above in ["3 3\n888", "250", "5x5", "100\n100", "Fox\n==="] {
        assert!(read_glider(format!("{above}\n-*-\n--*\n***")).contains("skipped line"));
    }
    assert_eq!(cells("a.life", "5 5\n* -\n- *\n", 0), [(0, 0), (1, 1)]);
}

#[test]
fn a_row_that_starts_with_a_comment_mark_is_refused() {
    for rows in GRIDS {
        for damaged in 0..3 {
            let row = rows[damaged];
            let rest = &row[row.find([' ', ',', '\t']).unwrap_or(row.ceil_char_boundary(1))..];
            let mut rows = rows.map(str::to_owned);
            rows[damaged] = format!("!{rest}");
            assert_refused(&rows.join("\n"), &format!("line {}", damaged + 1));
        }
    }
    for comments in ["!", "!Name: a\n!.O", "!..\n!Glider", "!-----", "! 10"] {
        assert_eq!(read_glider(format!("{comments}\n.O.\n..O\nOOO\n")), "");
    }
}

#[test]
fn a_size_counts_however_it_is_stated() {
    for size in ["3x3", "Size: 3x3", "rows=3 cols=3", "3 rows, 3 columns", "width 3\nheight 3"] {
        assert_refused(&format!("{size}\n010\n001\n111\n100"), "states a size");
        assert!(!read_glider(format!("{size}\n010\n001\n111")).contains("missing"));
        let notices = open("a.life", format!("{size}\n010\n001")).unwrap().1;
        assert!(notices[1].contains("rows may be missing"), "{notices:?}");
    }
    for size in ["3", "Glider, 3 by 3"] {
        assert_refused(&format!("{size}\n010\n001\n111\n100"), "line 5");
        assert_refused(&format!("{size}\n100\n010\n001\n011"), "line 2");
        read_glider(format!("{size}\n-*-\n--*\n***\n---"));
    }
    assert!(!read_glider("Generation 3 of 10\n010\n001\n111").contains("missing"));
}

#[test]
fn grids_are_read_as_programs_print_them() {
    for text in [
        "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n",
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "[[0 1\n  0]\n [0 0\n  1]\n [1 1\n  1]]",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[[False  True False]\n [False False  True]\n [ True  True  True]]",
        "[[false, true, false], [false, false, true], [true, true, true]]",
        "[['-', '*', '-'], ['-', '-', '*'], ['*', '*', '*']]",
        "[[' ', 'X', ' '], [' ', ' ', 'X'], ['X', 'X', 'X']]",
        "[\n  [\n    0,\n    1,\n    0\n  ],\n  [\n    0,\n    0,\n    1\n  ],\n  [\n    1,\n    1,\n    1\n  ]\n]",
        "[\"-*-\", \"--*\", \"***\"]",
        "[0 1 0; 0 0 1; 1 1 1]",
        "{{0,1,0},{0,0,1},{1,1,1}};",
        "0.000000000000000000e+00 1.000000000000000000e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0 1.0 1.0\n",
        "0E-01,1E+00,0E-01\n0e0,0e0,1e0\n1.,1.,1.\n",
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0\n",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE\n",
        " F T F\n F F T\n T T T\n",
        ",●,\n,,●\n●,●,●\n",
        "·█·\n··█\n███\n",
        "⬛🟩⬛\n⬛⬛🟩\n🟩🟩🟩\n",
        "◻\u{fe0f}◼\u{fe0f}◻\u{fe0f}\n◻\u{fe0f}◻\u{fe0f}◼\u{fe0f}\n◼\u{fe0f}◼\u{fe0f}◼\u{fe0f}\n",
    ] {
        assert_eq!(read_glider(text), "", "{text:?}");
    }
    for text in [
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=int8)",
        "x = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])",
        "int[][] grid = {\n  {0, 1, 0},\n  {0, 0, 1},\n  {1, 1, 1},\n};",
        "{\"size\": [3, 3], \"generation\": 1, \"grid\": [[0,1,0],[0,0,1],[1,1,1]]}",
        "3 3\n1\n[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n10\n",
        "x =\n\n     0     1     0\n     0     0     1\n     1     1     1\n\n",
    ] {
        assert!(read_glider(text).contains("skipped line"), "{text:?}");
    }
    assert!(read_glider("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛\n").contains("black"));
}

#[test]
fn lists_that_are_not_one_whole_grid_are_refused() {
    for (text, cause) in [
        ("[[0, 1, 0],\n [0, 2, 1]]", "line 2, column 6"),
        ("[[2, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]", "line 1"),
        ("[?, 1, 0]\n[0, 0, 1]\n[1, 1, 1]", "line 1"),
        ("[[0, 1, 0],\n [0, 0, 1],\n [1, 1", "line 3"),
        ("[[0, 1, 0],\n [0, 0, 1],", "line 2"),
        ("[[0 1 0]\n ...\n [1 1 1]]", "line 2"),
        ("[[0 1 ... 0 0]\n [1 1 ... 0 0]]", "line 1"),
        ("[[[0, 1, 0], [0, 1, 0]],\n [[0, 0, 0], [1, 1, 1]]]", "line 2, column 3: a second grid"),
        ("[[0, 1], [1, 2], [2, 0]]", "coordinate pairs"),
        ("[[' ' 'X' ' ']\n ['X' 'X' 'X']]", "ambiguous"),
        ("0.0 0.5 0.0\n0.0 0.0 1.0\n", "line 1, column 5"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn pbm_and_pgm_pictures_are_read() {
    for bytes in [
        &b"P1\n# by hand\n3 3\n0 1 0\n0 0 1\n1 1 1\n"[..],
        b"P1 3 3 010001111",
        b"P2\n3 3\n1\n0 1 0\n0 0 1\n1 1 1\n",
        b"P2\r\n4 3\r\n255\r\n0 255 0 0 0 0\r\n255 0 255 255 255 0\r\n",
        b"P4\n3 3\n\x40\x20\xe0",
        b"P5\n4 3\n255\n\0\xff\0\0\0\0\xff\0\xff\xff\xff\0",
        b"P5 3 3 300\n\0\0\0\x01\0\0\0\0\0\0\0\x01\0\x01\0\x01\0\x01",
    ] {
        assert_eq!(read_glider(bytes), "");
    }
    for (text, cause) in [
        ("P1\n3 3\n010\n001\n", "fewer pixels"),
        ("P1\n3 1\n010\n001\n", "line 4, column 3: the picture has more"),
        ("P1\n3 1\n012\n", "line 3, column 3"),
        ("P2\n3 1\n255\n0 255 128\n", "128"),
        ("P5\n4000000000 4000000000\n999\nab", "fewer pixels"),
        ("P3\n1 1\n1\n0 1 0\n", "colour"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_blank_line_among_full_rows_is_a_dead_row_with_a_notice() {
    let (board, notices) = open("a.life", "-*-\n\n***\n").unwrap();
    assert_eq!(board.cells().unwrap(), [(0, 1), (2, 0), (2, 1), (2, 2)]);
    assert!(notices[0].contains("blank line 2"), "{notices:?}");
    for text in ["-*\n\n***\n", "\n-*-\n***\n\n", "0,1,0\n,,\n1,1,1\n"] {
        assert_eq!(open("a.life", text).unwrap().1, [""; 0], "{text:?}");
    }
}

#[test]
fn rows_of_digits_may_still_be_short_or_grouped() {
    for text in ["01\n001\n111\n", "0 1\n0 0 1\n1 1 1\n", "01 00 0\n00 10 0\n11 10 0\n"] {
        assert_eq!(read_glider(text), "", "{text:?}");
    }
    assert_eq!(cells("a.life", "1\n01\n001\n", 0), [(0, 0), (1, 1), (2, 2)]);
    assert!(open("a.life", "1\n001\n111\n").unwrap().1[0].contains("line 1 was read as a row"));
    assert_eq!(cells("a.life", "1\t\t1\t1\n1\t1\t\t\n\t1\t1\t1\n", 0).len(), 8);
    assert_eq!(cells("a.life", "000\nXXX\n000\n", 0), [(1, 0), (1, 1), (1, 2)]);
    assert_eq!(cells("a.life", "100\n000\n101\n", 0), [(0, 0), (2, 0), (2, 2)]);
}
