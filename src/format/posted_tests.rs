//! The files that people post: old formats, pictures, and the output of search programs.

use std::path::Path;

use super::list;
use super::tests::{GLIDER, cells, open};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::rule::RuleSearch;

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let message = open("a", bytes).map(|(board, _)| board.cells()).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

/// The population and the generation of each pattern.
fn listed(text: &str) -> Result<Vec<(u128, u64)>> {
    let (mut found, search) = (Vec::new(), RuleSearch::default());
    list::for_each(text.into(), Path::new("a"), search, &Control::default(), &mut |pattern| {
        found.push((pattern.cells.population(), pattern.generation));
        Ok(())
    })?;
    Ok(found)
}

#[test]
fn files_that_were_joined_without_a_line_break_are_all_listed() {
    const FIRST: &str = "x = 3, y = 3\nbo$2bo$3o!";
    for second in ["x = 2, y = 2\n2o$2o!", "#N Block\nx = 2, y = 2\n2o$2o!", " 2o$2o! a block"] {
        let joined = format!("{FIRST}{second}");
        assert_eq!(listed(&joined).unwrap(), [(5, 0), (4, 0)], "{joined}");
        assert!(open("a", joined).unwrap().1[0].contains("first of 2 patterns"));
    }
    assert_eq!(listed(&format!("{FIRST} It flies! So it does!")).unwrap(), [(5, 0)]);
}

#[test]
fn a_list_has_the_second_pattern_that_load_tells_of() {
    const SECOND: &str = "x = 2, y = 2\n2o$2o!\n";
    let lettered = format!("xo$2bo$3y!\n{SECOND}");
    assert!(open("a", lettered.clone()).unwrap().1.concat().contains("first of 2 patterns"));
    assert_eq!(listed(&lettered).unwrap(), [(6, 0), (4, 0)]);
    // A damaged first pattern is not passed over in silence.
    let error = listed(&format!("!Name:\n.A.!Name: .\n.$.\n{SECOND}")).unwrap_err();
    assert!(error.to_string().contains("line 3"), "{error}");
}

#[test]
fn a_rule_heading_below_no_header_hides_no_pattern() {
    let text = "bo$2bo$3o!\n@RULE Unused\nx = 2, y = 2\n2o$2o!\n";
    assert_eq!(listed(text).unwrap(), [(5, 0), (4, 0)]);
}

#[test]
fn dblife_has_counts_below_its_heading_or_its_command() {
    const HEADING: &str = "! \"main\" (cells 9 length 3 width 34 generation 7)\n";
    const ROWS: &str = ".O30.OO\n..O29.OO\n3O\n";
    let expected = [(0, 1), (0, 32), (0, 33), (1, 2), (1, 32), (1, 33), (2, 0), (2, 1), (2, 2)];
    for above in [HEADING, "! A glider\n1k17h@!\n"] {
        assert_eq!(cells("a.l", format!("{above}{ROWS}"), 0), expected);
    }
    let (board, notices) = open("a.l", format!("{HEADING}! Cut\n1k@!\n3O\n.\nO")).unwrap();
    assert_eq!((board.generation(), board.caption().comments), (7, vec!["Cut".to_owned()]));
    assert_eq!(notices, ["the heading states 9 cells, but the rows have 4"]);
    assert_refused(format!("{HEADING}3O2?"), "line 2, column 4");
    assert_refused(format!("{HEADING}3O2"), "line 2, column 3");
    assert_refused(format!("{HEADING}9999999999O"), "count of 9999999999");
}

#[test]
fn older_life_files_list_pairs() {
    for heading in ["#Life 1.05\n#N", "#Life 1.03", "#Life 1.05b\n#R 23/3", "#A", "#C Xlife\n#R"] {
        assert_eq!(cells("a.lif", format!("{heading}\n1 0\n 2  1\n0 2\n1 2\n2 2\n"), 0), GLIDER);
    }
    assert_eq!(cells("a.lif", "#Life 1.05\n#R 10 20\n-1 -2\n", 0), [(18, 9)]);
    assert_eq!(cells("a.lif", "#O Me\n#P\n.*\n..*\n***\n", 0), GLIDER);
    assert_refused("#Life 1.05\n1 2 3\n", "line 2, column 1: expected two numbers");
}

#[test]
fn an_mcell_rule_may_run_over_several_lines() {
    let file = "#MCell 4.20\n#GAME Weighted Life\n#RULE NW1,NN1,NE1,WW1,ME0,EE1,SW1,SS1,SE1,HI0,R\n\
        #RULE S2,RS3,RB3,RB6\n#L 3A";
    assert_eq!(open("a.mcl", file).unwrap().0.rule().to_string(), "B36/S23");
    assert_refused(file.replace("RB6", "XB6"), "line 3, column 7");
}

const TIMELINE: &str = "[M2]\n#R B3/S23\n#G 14\n#FRAMES 3 10 2^2\n*$\n4 1 0 0 0\n#FRAME 0 2\n**$\n4 3 0 0 0\n#FRAME 1 4\n***$\n4 5 0 0 0\n#FRAME 2 6\n";

#[test]
fn a_timeline_opens_at_the_generation_that_was_saved() {
    let own_present = TIMELINE.replace("#G 14", "#G 19") + "4 5 5 0 0\n";
    for (text, expected) in [(TIMELINE, (2, 14)), (&own_present, (6, 19))] {
        let (board, notices) = open("a.mc", text).unwrap();
        assert_eq!((board.population(), board.generation()), expected);
        assert!(matches!(&notices[..], [notice] if notice.contains("3 frames")), "{notices:?}");
        assert_eq!(listed(text).unwrap(), [(1, 10), (2, 14), (3, 18)]);
    }
    assert_refused(TIMELINE.replace("FRAME 0 2", "FRAME 0 3"), "line 7");
}

fn picture(rows: &[&str], [dead, alive, other]: [[u8; 4]; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = Vec::from_iter(rows.concat().chars().flat_map(|mark| match mark {
        '-' => dead,
        '*' => alive,
        _ => other,
    }));
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn a_png_has_a_pixel_for_each_cell() {
    let [white, black, red, clear] = [[255; 4], [0, 0, 0, 255], [200, 0, 0, 255], [9, 9, 9, 0]];
    let tight = ["-*-", "--*", "***"];
    for colours in [[white, black, red], [clear, white, red], [clear, red, red]] {
        assert_eq!(cells("a.png", picture(&tight, colours), 0), GLIDER);
    }
    let framed = ["-----", "--*--", "---*-", "-***-", "-----"];
    for colours in [[white, black, red], [black, white, red], [black, red, red]] {
        let moved = Vec::from_iter(GLIDER.iter().map(|(row, col)| (row + 1, col + 1)));
        assert_eq!(cells("a.png", picture(&framed, colours), 0), moved);
    }
    assert_eq!(cells("a.png", picture(&["--"], [white; 3]), 0), []);
    assert_eq!(cells("a.png", picture(&["**"], [black; 3]), 0), [(0, 0), (0, 1)]);
    assert_refused(picture(&["-*", "-?"], [white, black, red]), "(1, 1) has a third colour");
    assert_refused(&picture(&tight, [white, black, red])[..50], "damaged");
}

#[test]
fn a_file_of_several_gives_the_first_with_a_notice_or_all_of_them() {
    for (text, next_line) in [
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n#C Last\nx = 3, y = 1, rule = B36/S23 3o!", 3),
        (
            "Searching...\n\nx = 1, y = 1\no!\nFound one! 5 s, $3\n#C Two\nx = 2\nrule = Life\no\no!\nx = 3\n3o!\nDone!",
            6,
        ),
        ("o!\no$o!\n3o!\n", 2),
        ("!Found today\nx$!\no$o!\n3o!\n", 3),
        ("#Life 1.06\n0 0\n#Life 1.06\n0 0\n1 1\n#Life 1.05\n***\n", 3),
        ("!Name: a\nO\n!Name: b\nOO\n!Name: c\nOOO\n", 3),
        ("[M2]\n*$\n[M2]\n**$\n[M2]\n***$\n", 3),
        ("xs1_1\nxs2_3\n\nxp2_7\n", 2),
        (
            "1, B2a/S, 1, 0, 1, o!\n2, R2,C2,S,B3,6, 2, 0, 1, 2o!, Two, or so\n9, B3/S23, 1, 0, 9, https://example.org\n3, B3/S23, 0, 0, 2,3o!\n",
            2,
        ),
    ] {
        let (board, notices) = open("a", text).unwrap_or_else(|error| panic!("{error} in {text}"));
        let notice = format!("first of 3 patterns was read; the next starts at line {next_line},");
        assert!(
            board.population() == 1 && notices.concat().contains(&notice),
            "{text}: {notices:?}"
        );
        assert_eq!(listed(text).unwrap(), [(1, 0), (2, 0), (3, 0)], "{text}");
    }
    let log = format!("{}x = 2, y = 1\n2o!\n", "depth 5\n".repeat(300));
    for one in ["x = 2, y = 1\n2o!\nWOW! Thanks, Bob!\n", "**\n", &log] {
        assert_eq!(listed(one).unwrap(), [(2, 0)], "{one}");
    }
    let error = listed("x = 1\no!\n\nx = 2\no?o!").unwrap_err().to_string();
    assert!(error.starts_with("line 5, column 2"), "{error}");
}
