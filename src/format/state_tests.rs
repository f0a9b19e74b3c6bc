//! Files with many states, with tubes, and with rule files.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::sample::select;
use rusty_fork::rusty_fork_test;
use zip::write::SimpleFileOptions;

use super::tests::{GLIDER, cells, open};
use super::{Choices, Format, Pattern};
use crate::base::control::Control;
use crate::base::geometry::{Cell, Size};
use crate::board::{Board, Notices};
use crate::engine::Layers;

/// A rule file in which state 1 becomes 2, and 2 dies.
fn fading(name: &str) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n2,0,0,0,0,0\n"
    )
}

fn states(board: &Board) -> Vec<(Cell, u8)> {
    board.cells().unwrap().into_iter().map(|cell| (cell, board.state(cell))).collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    open("a", bytes).unwrap_err().to_string()
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_format_has_its_letters_for_states() {
    let expected = [((0, 0), 1), ((0, 2), 24), ((1, 0), 25), ((1, 1), 25), ((1, 2), 255)];
    for text in [
        "x = 3, y = 2, rule = /2/256\nA.X$2pAyO!",
        "x = 3, y = 2, rule = /2/256\nobX$pA\npA yO!",
        "#MCell 4.20\n#GAME Generations\n#RULE /2/256\n#L A.X$2\n#L aAjO\n",
        "[M2]\n#R /2/256\n1 0 0 1 0\n1 0 0 24 0\n1 25 25 0 0\n1 255 0 0 0\n2 1 2 3 4\n3 0 0 0 5\n",
    ] {
        let board = open("a", text).unwrap().0;
        let top = board.bounds().unwrap().top as i64;
        let found = states(&board).into_iter().map(|((row, col), state)| ((row - top, col), state));
        assert_eq!(Vec::from_iter(found), expected, "{text}");
    }
}

#[test]
fn a_state_that_the_rule_lacks_is_refused_with_its_place() {
    for (text, cause) in [
        ("x = 2, y = 1, rule = 345/2/4\nCD!", "line 2, column 2: there is no state 4"),
        ("x = 2, y = 1\nAyP!", "no state 256"),
        ("x = 3, y = 1, rule = B3/S23\noBo!", "no state 2"),
        ("x = 2, y = 1, rule = LifeHistory\nAG!", "no state 7"),
        ("[M2]\n#R WireWorld\n1 0 4 0 0\n", "line 3, column 1: there is no state 4"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn states_without_a_rule_take_the_chosen_one() {
    let (control, mut notices) = (Control::default(), Notices::new());
    let choices = Choices { rule: Some("/2/20".parse().unwrap()), ..Choices::default() };
    for (text, expected) in
        [("A.BO!", [1, 0, 2, 15]), ("O.OO$!", [1, 0, 1, 1]), ("OBOO$!", [1, 0, 1, 1])]
    {
        let pattern = Pattern::parse(&format!("x = 4, y = 1\n{text}"), None, &control).unwrap();
        let board = pattern.placed(choices.clone(), Size::DEFAULT, &control, &mut notices).unwrap();
        assert_eq!([0, 1, 2, 3].map(|col| board.state((0, col))), expected, "{text}");
    }
    assert!(open("a", "x = 3, y = 1\nA.B!").unwrap().1[0].contains("now in state 1"));
}

#[test]
fn marks_are_kept_and_the_odd_states_are_alive() {
    let (board, _) = open("a", "x = 3, y = 3, rule = B36/S23Super\nHG$BXpA$ACM!").unwrap();
    assert_eq!((&board.cells().unwrap()[..], &*board.rule().to_string()), (GLIDER, "B36/S23Super"));
    assert_eq!([0, 1, 2].map(|col| board.state((1, col))), [2, 24, 25]);
}

#[test]
fn a_tube_has_gollys_positions() {
    assert_eq!(
        cells("a", "x = 3, y = 1, rule = B3/S23:T0,20\n3o!", 0),
        [(10, -1), (10, 0), (10, 1)]
    );
    assert_eq!(
        cells("a", "#CXRLE Pos=-15,-99\nx = 1, y = 1, rule = B3/S23:P30,0\no!", 0),
        [(-99, 0)]
    );
}

#[test]
fn a_long_rule_with_commas_is_read_from_a_header() {
    let rule = format!("R10,C0,S2-3,B3,NW{}", "1".repeat(441));
    let (board, _) = open("a", format!("x = 1, y = 1, rule = {rule}:T60,50, h = 0\no!")).unwrap();
    assert_eq!((board.rule(), board.size()), (rule.parse().unwrap(), Some((50, 60))));
}

#[test]
fn a_rule_file_travels_inside_what_is_saved() {
    let control = Control::default();
    let text = format!("x = 1, y = 1, rule = Inline\nA!\n{}", fading("Inline"));
    let (board, notices) = open("a", text).unwrap();
    assert!(notices.is_empty() && board.caption().comments.is_empty());
    for format in [Format::Rle, Format::Macrocell] {
        // Under a new name, the rule can come from nowhere but the text.
        let text = format.to_text(&board, &control).unwrap().replace("Inline", format.extension());
        let (mut again, _) = open("a", &text).unwrap();
        again.step(1).unwrap();
        assert_eq!(
            (states(&again), again.caption()),
            (vec![((0, 0), 2)], board.caption()),
            "{text}"
        );
    }
}

#[test]
fn formats_without_states_refuse_them() {
    let (board, _) = open("a", "x = 2, y = 1, rule = WireWorld\nAC!").unwrap();
    for format in [Format::Life, Format::Cells, Format::Life106] {
        let error = format.to_text(&board, &Control::default()).unwrap_err();
        assert!(error.to_string().contains(".rle and .mc keep them"), "{error}");
    }
}

rusty_fork_test! {
    #[test]
    fn a_vast_pattern_with_states_stays_small_but_its_text_must_fit_the_budget() {
        let doubled = |level: u32| format!("{level} {0} {0} {0} {0}\n", level - 1);
        let square = |levels| {
            format!("[M2]\n#R WireWorld\n1 1 2 3 0\n{}", String::from_iter((2..=levels).map(doubled)))
        };
        let (board, _) = open("a", square(50)).unwrap();
        let text = Format::Macrocell.to_text(&board, &Control::default()).unwrap();
        assert_eq!(text.lines().filter(|line| line.starts_with(char::is_numeric)).count(), 50);
        assert_eq!(board.population(), 3 << 98);

        let (board, _) = open("a", square(13)).unwrap();
        let error = Format::Rle.to_text(&board, &Control::with_memory(Some(1 << 20))).unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::OutOfMemory, "{error}");
    }
}

#[test]
fn a_second_heading_ends_the_table_in_the_saved_file_too() {
    let text = format!("x = 1, y = 1, rule = Fade\nA!\n{}@RULE Old\nno table\n", fading("Fade"));
    let (board, _) = open("a", text).unwrap();
    for format in [Format::Rle, Format::Macrocell] {
        let (again, _) = open("a", format.to_text(&board, &Control::default()).unwrap()).unwrap();
        assert_eq!(states(&again.advanced(1, &Control::default()).unwrap()), [((0, 0), 2)]);
    }
}

#[test]
fn mcell_centres_its_pattern_on_its_board() {
    let text = "#MCell 4.20\r\n#GAME Life\r\n#RULE 23/36\r\n#BOARD 10x7\r\n#WRAP 1\r\n#D Hello\r\n#L 2AC\r\n";
    let (board, notices) = open("a.mcl", text).unwrap();
    assert_eq!(states(&board), [((3, 4), 1), ((3, 5), 1), ((3, 6), 1)]);
    assert_eq!((&*board.grid_name(), &*board.rule().to_string()), ("7×10 torus", "B36/S23"));
    assert!(board.caption().comments == ["Hello"] && notices[0].contains("now in state 1"));
    assert!(open("a.mcl", "").unwrap_err().to_string().contains("empty"));
    for (lines, cause) in [
        ("#GAME Vote for Life\n#RULE 56789\n#L A", "line 2, column 7: MCell's game"),
        ("#GAME Generations\n#L A", "line 2, column 7: the game \"Generations\" needs a #RULE"),
        ("#GAME Larger than Life\n#RULE\n#L A", "needs a #RULE"),
        ("#BOARD 2x2\n#L 3A", "own grid"),
        ("#L Aa.", "line 2, column 6"),
        ("#L A3", "middle of a run"),
        ("#L A\n.A", "line 3"),
    ] {
        let message = refusal(format!("#MCell 4.20\n{lines}"));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_archive_gives_its_one_pattern_under_its_own_rule() {
    let (pattern, rule) = ("x = 1, y = 1, rule = Zipped\nA!", fading("Zipped"));
    let files = [
        ("a/p.rle", pattern),
        ("Zipped.rule", &rule),
        ("go.lua", ""),
        ("README", ""),
        ("__MACOSX/._p.rle", "\0"),
    ];
    let (mut board, notices) = open("a.zip", zipped(&files)).unwrap();
    board.step(1).unwrap();
    assert_eq!(states(&board), [((0, 0), 2)]);
    assert_eq!(notices, ["scripts in an archive are not run: \"go.lua\""]);

    assert!(refusal(zipped(&[("a.rle", "o!"), ("b.mc", "")])).contains("\"a.rle\" and \"b.mc\""));
    assert!(refusal(zipped(&files[1..])).contains("no pattern"));
    assert!(refusal(zipped(&[("p.rle", "x = 1, y = 1\n?!")])).contains("p.rle: line 2"));
    assert_eq!(refusal(zipped(&[])), "the archive has no pattern");
    let message = refusal(zipped(&[files[0], ("Zipped.rule", &format!("{rule}?\n"))]));
    assert!(message.starts_with("a/Zipped.rule: line 8"), "{message}");
    assert!(refusal(&zipped(&files)[..90]).contains("zip archive"));
}

rusty_fork_test! {
    #[test]
    fn a_zip_bomb_is_refused_whatever_size_it_states() {
        let mut bomb = zipped(&[("a.life", &"-".repeat(8 << 20))]);
        let error =
            Pattern::decode(bomb.clone(), None, &Control::with_memory(Some(1 << 20))).err().unwrap();
        assert_eq!(error.kind(), crate::ErrorKind::OutOfMemory, "{error}");

        let directory = memchr::memmem::rfind(&bomb, b"PK\x01\x02").unwrap();
        bomb[directory + 24..][..4].copy_from_slice(&100u32.to_le_bytes());
        assert!(refusal(bomb).starts_with("a/a.life: "));
    }
}

proptest! {
    #![proptest_config(crate::engine::tests::seeded(100))]

    #[test]
    fn states_come_back_from_rle_and_macrocell(
        format in select(vec![Format::Rle, Format::Macrocell]),
        count in select(vec![3usize, 4, 26, 256]),
        runs in prop::collection::vec((-40..40i64, -90..90i64, 1..70i64, any::<u8>()), 0..60),
    ) {
        let control = Control::default();
        let run = |(row, col, len, state): (i64, i64, i64, u8)| {
            (col..col + len).map(move |col| ((row, col), (usize::from(state) % count) as u8))
        };
        let empty = open("a", format!("x = 0, y = 0, rule = /2/{count}\n!"))?.0;
        let board = empty.with_cells(Layers::from_cells(runs.into_iter().flat_map(run)), &control)?;
        let (again, _) = open("a", format.to_text(&board, &control)?)?;
        prop_assert_eq!(states(&again), states(&board));
    }
}
