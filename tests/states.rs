//! Rules of many states, hexagons and tubes, as scripts, pictures and reports show them.

mod common;

use std::collections::BTreeSet;
use std::io::BufReader;

use common::Folder;

/// A head, a tail and a piece of wire, above an empty row.
const WIRE: &str =
    r#"resize(2, 3); set_rule("WireWorld"); for n in 1..4 { set_state(0, n - 1, n) }"#;

/// The width of a PNG, and the colour of each pixel.
fn png(folder: &Folder, name: &str) -> (usize, Vec<[u8; 3]>) {
    let mut decoder =
        png::Decoder::new(BufReader::new(std::fs::File::open(folder.path(name)).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    (width, bytes.as_chunks().0.to_vec())
}

#[test]
fn states_are_set_toggled_and_refused() {
    let folder = Folder::new();
    let toggled =
        folder.eval(&format!("{WIRE} toggle(0, 2); toggle(1, 0); [state_counts(), cells()]"));
    assert_eq!(toggled, "[[2, 1, 0], [[0, 0], [0, 1], [1, 0]]]");
    for state in ["4", "-1"] {
        folder.run(&["-e", &format!("{WIRE} set_state(0, 0, {state})")]).failed(1, "states 0 to 3");
    }
}

#[test]
fn text_tells_states_apart() {
    let folder = Folder::new();
    assert_eq!(folder.eval(&format!("{WIRE} show()")), "ABC\n...");
    assert!(folder.eval(&format!("{WIRE} current()")).starts_with("ABC\n...\ngeneration 0"));
    let many = r#"resize(1, 4); set_rule("/2/256"); set_state(0, 0, 24); set_state(0, 1, 25);
        set_state(0, 2, 255); show()"#;
    assert_eq!(folder.eval(many).trim_start(), "XpAyO .");
}

#[test]
fn a_failed_assert_eq_names_the_cell_whose_state_differs() {
    let code = format!("{WIRE} let b = current(); b.set_state(0, 2, 2); assert_eq(current(), b)");
    Folder::new().run(&["-e", &code]).failed(1, "cell (0, 2) is in state 3 against 2");
}

#[test]
fn pictures_and_reports_have_the_rules_colours() {
    let folder = Folder::new();
    folder.eval(&format!(
        r#"{WIRE} save("a.png"); save("a.svg"); let r = report(""); r.add("wire", current());
        r.save("a.html"); r.save("a.md")"#
    ));
    let (width, pixels) = png(&folder, "a.png");
    assert_eq!(
        [0, 1, 2].map(|col| pixels[col * width / 3]),
        [[40, 130, 255], [240, 240, 240], [235, 140, 30]]
    );
    for color in ["#202020", "#2882ff", "#f0f0f0", "#eb8c1e"] {
        assert!(folder.read("a.svg").contains(color) && folder.read("a.html").contains(color));
    }
    assert!(folder.read("a.html").contains("state 2 (electron tail)"));
    let markdown = folder.read("a.md");
    assert!(markdown.contains("│ABC│") && markdown.contains("`C` is state 3 (wire)"));
}

#[test]
fn every_state_shows_without_colours_of_its_own() {
    let folder = Folder::new();
    let table =
        "@RULE A&B\n@TABLE\nn_states:12\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    folder.write("A&B.rule", table);
    for (rule, states) in
        [("A&B", 12), ("/2/24", 24), ("/2/254", 254), ("/2/256", 256), ("/2/256H", 256)]
    {
        folder.eval(&format!(
            r#"resize(1, {states}); set_rule("{rule}"); for n in 0..{states} {{ set_state(0, n, n) }}
            save("a.png"); save("a.svg"); save_gif("a.gif", 1)"#
        ));
        roxmltree::Document::parse(&folder.read("a.svg")).unwrap();
        let (width, pixels) = png(&folder, "a.png");
        let line = &pixels[pixels.len() / width / 2 * width..][..width];
        let colors = Vec::from_iter((0..states).map(|n| line[(4 * n + 1) * width / (4 * states)]));
        assert!(!colors[2..].contains(&[0x14, 0x1a, 0x22]), "{rule}");
        assert!(BTreeSet::from_iter(colors).len() >= states.min(100), "{rule}");
    }
}

#[test]
fn a_cell_and_its_six_neighbours_make_a_regular_figure() {
    let folder = Folder::new();
    folder
        .eval(r#"set_topology("plane"); set_rule("B1/S0H"); toggle(-3, 8); step(); save("a.png")"#);
    let (width, pixels) = png(&folder, "a.png");
    let live = (0..pixels.len()).filter(|&at| pixels[at] == [0x7f, 0xe0, 0xc3]);
    let points = Vec::from_iter(live.map(|at| ((at / width) as f64, (at % width) as f64)));
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(y, x)| of(y, x)).sum::<f64>() / points.len() as f64
    };
    let (mid_y, mid_x) = (mean(&|y, _| y), mean(&|_, x| x));
    let (tall, wide) = (mean(&|y, _| (y - mid_y).powi(2)), mean(&|_, x| (x - mid_x).powi(2)));
    let slant = mean(&|y, x| (y - mid_y) * (x - mid_x));
    assert!(
        (tall / wide - 1.0).abs() < 0.05 && (slant / wide).abs() < 0.05,
        "{tall} {wide} {slant}"
    );
}

#[test]
fn soups_on_tubes_replay() {
    Folder::new().eval(
        r#"for shape in ["T0,8", "P9,0"] {
            for soup in soups(#{count: 3, rows: 12, cols: 12, topology: shape, max_generations: 500}) {
                assert_eq(soup.topology, shape);
                let b = board(soup.rows, soup.cols);
                b.randomize(soup.density, soup.seed);
                b.set_topology(soup.topology);
                let fate = b.analyze(500);
                assert_eq([fate.settled_at, fate.population], [soup.settled_at, soup.population]);
            }
        }"#,
    );
}

#[test]
fn a_report_runs_on_tubes() {
    let folder = Folder::new();
    folder.run(&["report", "block", "--topology", "T0,20,P30,0", "-o", "a.csv"]).succeeded();
    let table = folder.read("a.csv");
    assert!(table.contains("block,torus,20,,B3/S23,still"), "{table}");
    assert!(table.contains("block,flat,,30,B3/S23,still"), "{table}");
}

#[test]
fn help_lists_the_rules() {
    let page = Folder::new().eval(r#"help("rules")"#);
    assert!(page.contains("Grows mazes. B3/S12345") && page.contains("B2/S34H"));
}
