//! Reports, tables and pictures.

mod common;

use common::Folder;
use serde_json::Value;

#[test]
fn a_report_has_a_row_for_each_file_and_topology_in_every_format() {
    let folder = Folder::new();
    let report = |file| {
        folder
            .run(&["report", "fish", "glider", "--topology", "flat,T60,40,plane", "-o", file])
            .succeeded();
        folder.read(file)
    };
    for file in ["r.md", "r.html", "r.csv", "r.json"] {
        assert!(
            report(file).contains("Stops changing at generation 99: 1 block (4 cells)."),
            "{file}"
        );
        assert_eq!(report(file), report(file), "{file}");
    }
    insta::assert_snapshot!(report("r.csv"));
    let json: Value = serde_json::from_str(&report("r.json")).unwrap();
    assert_eq!(json["observations"][5]["objects"][0]["apgcode"], "xq4_153");
    assert_eq!(report("r.html").matches("<svg").count(), 6 * 3);
    assert!(!report("r.html").contains("src=") && !report("r.html").contains("href="));
}

#[test]
fn markdown_goes_to_standard_output() {
    insta::assert_snapshot!(Folder::new().run(&["report", "pi_heptomino"]).succeeded().out);
}

#[test]
fn an_unreadable_file_gets_a_row_and_the_rest_still_run() {
    let folder = Folder::new();
    folder.write("bad.life", "-*-\n-?*\n");
    let report = folder.run(&["report", "bad.life", "plus"]).failed(1, "line 2").out;
    assert!(report.contains("| bad.life |  | error |") && report.contains("1 tub"), "{report}");
}

#[test]
fn a_failed_check_is_reported_and_sets_the_status() {
    let folder = Folder::new();
    let code = r#"let r = report("T"); fn try_it(r) { r.check("sums", 1 + 1 == 3) } try_it(r); r.save("r.md")"#;
    folder.run(&["-e", code]).failed(1, "check failed: sums");
    assert!(folder.read("r.md").contains("| sums | FAILED |"));
}

#[test]
fn a_users_text_stays_text() {
    let folder = Folder::new();
    folder.eval(
        r#"let evil = "=<script>[a](b)|\x1b[2J";
        let r = report(evil); let named = #{}; named[evil] = [1, 2]; let row = #{n: -1}; row[evil] = evil;
        r.add(evil, board()); r.text("- " + evil); r.plot(named); r.table([row]); r.check(evil, true);
        for name in ["r.html", "r.md", "r.csv"] { r.save(name) }
        save_table([row], "t.csv"); plot(named, "p.svg");"#,
    );
    for file in ["r.html", "r.md", "r.csv", "t.csv", "p.svg"] {
        assert!(!folder.read(file).contains('\x1b'), "{file}");
    }
    assert!(
        !folder.read("r.html").contains("<script") && !folder.read("p.svg").contains("<script")
    );
    let prose = String::from_iter(folder.read("r.md").split("```").step_by(2));
    assert!(
        !prose.contains("<script") && !prose.contains("[a](b)") && prose.contains("\\- ="),
        "{prose}"
    );
    assert!(folder.read("t.csv").starts_with("'=") && folder.read("t.csv").ends_with(",-1\n"));
    assert!(folder.read("r.csv").lines().all(|line| !line.starts_with('=')));
}

#[test]
fn tables_keep_their_columns_and_values() {
    let folder = Folder::new();
    folder.eval(r#"let rows = [#{b: "x, y", a: 1.5}, #{c: [1]}]; save_table(rows, "t.csv"); save_table(rows, "t.json", ["c", "a"]); save_table(rows, "t.md")"#);
    assert_eq!(folder.read("t.csv"), "a,b,c\n1.5,\"x, y\",\n,,[1]\n");
    assert_eq!(
        folder.read("t.json").replace([' ', '\n'], ""),
        r#"[{"c":null,"a":1.5},{"c":[1],"a":null}]"#
    );
    assert_eq!(
        folder.read("t.md"),
        "| a | b | c |\n| ---: | --- | --- |\n| 1.5 | x, y |  |\n|  |  | \\[1\\] |\n"
    );
}

#[test]
fn any_series_can_be_plotted() {
    let folder = Folder::new();
    for series in [
        "[5]",
        "[0, 0, 0]",
        "[[1, 2], [1, 3]]",
        "[1e99, -1e99]",
        "[1e18, 1e18 + 200]",
        "[1e-20, 2e-20]",
        "#{a: [], b: [1]}",
    ] {
        assert!(
            folder.eval(&format!("plot({series}, \"p.svg\"); plot({series})")).contains('┤'),
            "{series}"
        );
        assert!(folder.read("p.svg").contains("<polyline"), "{series}");
    }
}

#[test]
fn pictures_show_the_cells() {
    let folder = Folder::new();
    folder.eval(r#"let b = board(5, 10); b.paste("blinker", 2, 1); b.save("b.png"); b.save("b.svg"); b.save_gif("b.gif", 3)"#);
    assert!(folder.read("b.svg").contains("M1 2h3v1h-3z"));

    let open = |name| std::io::BufReader::new(std::fs::File::open(folder.path(name)).unwrap());
    let mut png = png::Decoder::new(open("b.png")).read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    let width = png.next_frame(&mut pixels).unwrap().width as usize;
    let at = |row: usize, col: usize| pixels[row * (width / 10) * width + col * (width / 10)];
    assert!(at(2, 1) == at(2, 3) && at(2, 1) != at(1, 2));

    let frames = Vec::from_iter(
        gif::DecodeOptions::new()
            .read_info(open("b.gif"))
            .unwrap()
            .into_iter()
            .map(|frame| frame.unwrap().buffer),
    );
    assert!(
        frames.len() == 4
            && frames[0] == pixels
            && frames[0] == frames[2]
            && frames[0] != frames[1]
    );
}
