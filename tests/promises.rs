//! What a release has promised: its scripts, command lines and Rust programs run, and its files open.

mod common;

use std::collections::BTreeSet;

use common::{Folder, project};
use lifelab::{Board, Error, Kind, Outcome, Rule, Topology};
use rhai::{ASTNode, Expr, Stmt};

/// The CRC-32 of each file that has been released. A release adds its new files, and changes no line.
const RELEASED: &[(&str, u32)] = &[
    ("census.json", 0x9950a1ba),
    ("census.rhai", 0xcc42eb13),
    ("census_rule_file.json", 0x6889e4c6),
    ("editor.rhai", 0x72997d97),
    ("every_function.rhai", 0x02a79a47),
    ("flat.cells", 0x27e7f4c2),
    ("flat.life", 0x8ad56682),
    ("klein.rle", 0xfcb1d164),
    ("names.rhai", 0x871dc70c),
    ("outcomes.rhai", 0x11b7a5a0),
    ("plane.lif", 0xc159c597),
    ("plane.mc", 0x54dfa5f9),
    ("plane.mc.gz", 0x2c6dafb2),
    ("plane.rle", 0x6bd3787e),
    ("plane.rle.gz", 0xb525c476),
    ("reflect.mc", 0x5d8772da),
    ("reflect.rle", 0x05d4a0a6),
    ("rule_file.mc", 0x1531f62b),
    ("rule_file.rle", 0x74a1de2c),
    ("second_release.rhai", 0xe49ce280),
    ("states.mc", 0x367c4c90),
    ("states.rle", 0x5b8bcd3b),
    ("strip.mc", 0xe7572a19),
    ("teaching_and_data.rhai", 0x1af6915d),
    ("tube.rle", 0x0949efe9),
    ("workshop_and_search.rhai", 0xb7ec2e5d),
    ("d37d591/census_hex_C1.json", 0x205f217f),
    ("d37d591/census_hex_D2_x.json", 0x7fc1fb70),
    ("d37d591/census_shard.json", 0x95b1c419),
    ("d37d591/fading.mc", 0x4deb079a),
    ("d37d591/fading.rle", 0x131fed97),
    ("d37d591/fading.rle.gz", 0x4d19f084),
    ("d37d591/generations.mc", 0x2832ab3c),
    ("d37d591/generations.rle", 0x7d33769c),
    ("d37d591/hexagons.mc", 0x610f494a),
    ("d37d591/hexagons.rle", 0x054018ba),
    ("d37d591/range.mc", 0xca8c5c53),
    ("d37d591/range.rle", 0x48ddf1de),
    ("d37d591/table.csv", 0x5a1e6191),
    ("d37d591/table.json", 0x52faddb1),
    ("d37d591/tube.mc", 0x013cc62a),
    ("d37d591/tube.rle", 0xd5359818),
    ("d37d591/window.json", 0x4470a8cd),
    ("d37d591/wire.mc", 0x6820b7fe),
    ("d37d591/wire.rle", 0x696ff4e5),
];

/// One way to call a function. A method's receiver is not counted among its arguments.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Plain(String, usize),
    Method(String, usize),
    Property(String),
}

fn scripts() -> Vec<String> {
    let paths =
        std::fs::read_dir(project("tests/promises")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| path.display().to_string()).filter(|path| path.ends_with(".rhai")).collect()
}

/// The forms that a script has surely called if it has succeeded. So nothing counts in a function, a
/// branch or a loop, after the first statement of a `try`, or after the script may have left.
fn forms_called(script: &str) -> BTreeSet<Form> {
    let mut engine = rhai::Engine::new_raw();
    engine.set_optimization_level(rhai::OptimizationLevel::None).set_max_expr_depths(0, 0);
    let mut forms = BTreeSet::new();
    for statement in engine.compile(script).unwrap().statements() {
        let mut may_leave = false;
        statement.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
            let form = form_at(path[path.len() - 1]);
            may_leave |= matches!(path.last(), Some(ASTNode::Stmt(Stmt::Return(..))))
                || matches!(&form, Some(Form::Plain(name, _) | Form::Method(name, _)) if name == "exit");
            if path.windows(2).all(|pair| is_always_run(pair[0], pair[1])) {
                forms.extend(form);
            }
            true
        });
        if may_leave {
            break;
        }
    }
    forms
}

fn form_at(node: ASTNode) -> Option<Form> {
    match node {
        ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _)) => {
            Some(Form::Plain(call.name.to_string(), call.args.len()))
        }
        ASTNode::Expr(Expr::MethodCall(call, _)) => {
            Some(Form::Method(call.name.to_string(), call.args.len()))
        }
        ASTNode::Expr(Expr::Property(property, _)) => Some(Form::Property(property.2.to_string())),
        _ => None,
    }
}

fn is_always_run(parent: ASTNode, child: ASTNode) -> bool {
    match (parent, child) {
        (ASTNode::Stmt(Stmt::TryCatch(parts, _)), ASTNode::Stmt(child)) => {
            parts.body.statements().first().is_some_and(|first| std::ptr::eq(first, child))
        }
        (
            ASTNode::Expr(Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _)),
            ASTNode::Expr(child),
        ) => std::ptr::eq(&parts[0], child),
        (ASTNode::Stmt(parent), _) => matches!(
            parent,
            Stmt::Var(..) | Stmt::Assignment(..) | Stmt::FnCall(..) | Stmt::Expr(..)
        ),
        (ASTNode::Expr(parent), _) => !matches!(parent, Expr::Stmt(..)),
        _ => false,
    }
}

/// Reads a line of `--definitions`, such as `fn step(board: Board, n: int) -> ();`.
fn form_defined(line: &str) -> Option<Form> {
    let (name, parameters) = line.strip_prefix("fn ")?.split_once('(')?;
    let count = parameters.matches(':').count();
    Some(if let Some(name) = name.strip_prefix("get ") {
        Form::Property(name.to_owned())
    } else if ["board: Board", "report: Report", "census: Census", "rng: Rng"]
        .iter()
        .any(|receiver| parameters.starts_with(receiver))
    {
        Form::Method(name.to_owned(), count - 1)
    } else {
        Form::Plain(name.to_owned(), count)
    })
}

#[test]
fn released_files_have_not_changed() {
    for &(name, checksum) in RELEASED {
        let mut crc = flate2::Crc::new();
        crc.update(&std::fs::read(project("tests/promises").join(name)).unwrap());
        assert_eq!(crc.sum(), checksum, "{name} is released, and must not change: add a new file");
    }
}

#[test]
fn every_script_still_runs() {
    assert!(scripts().len() >= 2);
    for script in scripts() {
        let run =
            Folder::new().run(&["--threads", "1", "--memory", "1G", &script, "one"]).succeeded();
        assert!(!run.err.contains("-->"), "{script} gets a warning:\n{}", run.err);
    }
}

#[test]
fn every_form_of_every_function_is_called_by_some_script() {
    let definitions = Folder::new().run(&["--definitions"]).succeeded().out;
    let defined = BTreeSet::from_iter(definitions.lines().filter_map(form_defined));
    assert!(defined.contains(&Form::Method("step".to_owned(), 1)));
    let texts = scripts().into_iter().map(|script| std::fs::read_to_string(script).unwrap());
    let called = BTreeSet::from_iter(texts.flat_map(|text| forms_called(&text)));
    let missing = Vec::from_iter(defined.difference(&called));
    assert!(missing.is_empty(), "the script for the next release should call {missing:?}");
}

#[test]
fn only_a_call_that_surely_runs_counts() {
    let script = r#"// a()
        "b()"; fn never() { c() } if false { d() } for i in [] { e() } let f = || g(); true || h();
        try { real(1); i() } catch { j() } x.method(1, 2).property; return; k()"#;
    let expected = [
        Form::Plain("real".to_owned(), 1),
        Form::Method("method".to_owned(), 2),
        Form::Property("property".to_owned()),
    ];
    assert_eq!(forms_called(script), expected.into());
}

#[test]
fn saved_files_still_open_whole() {
    let after = |source, generations| {
        let mut board = Board::load(source).unwrap().0;
        board.step(generations).unwrap();
        board.cells().unwrap()
    };
    let (pentomino, glider, fish) =
        (after("r_pentomino", 100), after("glider", 5), after("fish", 0));
    for (name, cells, topology, size, rule, generation) in [
        ("plane.rle", &pentomino, Topology::Plane, None, "B3/S23", 100),
        ("plane.rle.gz", &pentomino, Topology::Plane, None, "B3/S23", 100),
        ("plane.mc", &pentomino, Topology::Plane, None, "B3/S23", 100),
        ("plane.mc.gz", &pentomino, Topology::Plane, None, "B3/S23", 100),
        ("plane.lif", &pentomino, Topology::Plane, None, "B3/S23", 0),
        ("reflect.rle", &glider, Topology::Reflect, Some((40, 60)), "B36/S23", 5),
        ("reflect.mc", &glider, Topology::Reflect, Some((40, 60)), "B36/S23", 5),
        ("klein.rle", &glider, Topology::Klein, Some((40, 60)), "B36/S23", 5),
        ("flat.life", &fish, Topology::Flat, Some((50, 50)), "B3/S23", 0),
        ("flat.cells", &fish, Topology::Plane, None, "B3/S23", 0),
    ] {
        let (board, notices) = Board::load(project("tests/promises").join(name)).unwrap();
        assert_eq!((&board.cells().unwrap(), notices.len()), (cells, 0), "{name}");
        assert_eq!(
            (board.topology(), board.size(), &*board.rule().to_string(), board.generation()),
            (topology, size, rule, generation),
            "{name}"
        );
    }
}

#[test]
fn saved_states_tubes_and_rule_files_still_open_whole() {
    let fading =
        "#CXRLE Pos=-2,7 Gen=3\nx = 3, y = 2, rule = Fading\nA.B$.BA!\n@RULE Fading\n@TABLE\n";
    let states = "#CXRLE Pos=-2,7 Gen=3\nx = 4, y = 2, rule = 345/2/256:T30,20\nA.BX$2pA.yO!\n";
    for (name, start_of_rle) in [
        ("states.rle", states),
        ("states.mc", states),
        ("rule_file.rle", fading),
        ("rule_file.mc", fading),
        ("tube.rle", "#CXRLE Pos=-99,7 Gen=3\nx = 3, y = 3, rule = B017/S1:T0,21\nbo$2bo$3o!\n"),
        ("strip.mc", "#CXRLE Pos=-15,-99\nx = 3, y = 1, rule = WireWorld:P30,0\nBAC!\n"),
    ] {
        // A new process has seen no rule file, and has none in its folder.
        let folder = Folder::new();
        folder.write(name, std::fs::read(project("tests/promises").join(name)).unwrap());
        let rle = folder.eval(&format!(r#"load("{name}"); print(to_text("rle"))"#)) + "\n";
        let rle = rle.replace("#C lifelab topology: plane\n", "");
        assert!(rle.starts_with(start_of_rle), "{name} gave {rle}");
    }
}

#[test]
fn a_saved_census_still_opens_whole() {
    let folder = Folder::new();
    for name in ["census.json", "census_rule_file.json"] {
        folder.write(name, std::fs::read(project("tests/promises").join(name)).unwrap());
    }
    folder.eval(
        r#"let c = load_census("census.json");
        assert_eq([c.count, c.root, c.symmetry, c.rule], [60, "promise", "D2_+1", "B36/S23"]);
        assert_eq(c.ranges, [#{start: 0, count: 30}, #{start: 120, count: 30}]);
        assert_eq(c.missing, [#{start: 30, count: 90}, #{start: 150, count: 30}]);
        assert_eq([c.objects.len(), c.objects[0].count, c.unsettled], [8, 202, [120]]);
        assert_eq(c.objects[-1], #{name: "pond", apgcode: "xs8_6996", count: 4, samples: [21, 149]});
        assert_eq([c.longest.len(), c.longest[0]], [10, #{index: 12, settled_at: 1276}]);

        let c = load_census("census_rule_file.json");
        assert_eq([c.rule, c.objects[0].apgcode, c.objects[0].count], ["Thinning", "xs1_1", 15]);"#,
    );
}

#[test]
fn a_saved_search_still_goes_on() {
    let folder = Folder::new();
    for name in ["ships.json.gz", "box.json.gz"] {
        folder.write(name, std::fs::read(project("tests/promises").join(name)).unwrap());
    }
    folder.eval(
        r#"let ships = #{cols: 15, period: 5, displacement: [2, 0], symmetry: "D2_+1"};
        assert_eq(search(ships + #{checkpoint: "ships.json.gz"}), search(ships));
        let small = #{rows: 6, cols: 8, period: 2, count: 400, max_population: 14};
        assert_eq(search(small + #{checkpoint: "box.json.gz"}), search(small));"#,
    );
}

/// A folder that has only the files which that release saved.
fn among_files_of_d37d591() -> Folder {
    let folder = Folder::new();
    for entry in std::fs::read_dir(project("tests/promises/d37d591")).unwrap().flatten() {
        folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    folder
}

#[test]
fn the_patterns_and_tables_of_d37d591_open_whole() {
    let folder = among_files_of_d37d591();
    for (name, grid, first_cell, states) in [
        ("fading", r#"["Fading", "plane", (), ()]"#, "[-2, 0]", "11111221211111"),
        ("generations", r#"["345/2/4", "torus", 20, 30]"#, "[9, 11]", "123123312211"),
        ("hexagons", r#"["B2/S34H", "plane", (), ()]"#, "[1, 2]", "111111"),
        ("range", r#"["R2,C0,S5-9,B7-8", "plane", (), ()]"#, "[0, 0]", "111111111"),
        ("tube", r#"["B3/S23", "torus", 21, ()]"#, "[10, 1]", "11111"),
        ("wire", r#"["WireWorld", "plane", (), ()]"#, "[0, 0]", "33213"),
    ] {
        folder.eval(&format!(
            r#"for file in files("{name}.*") {{
                let b = board(file);
                assert_eq([b.rule, b.topology, b.rows, b.cols], {grid});
                assert_eq([b.generation, b.name, b.comments], [2, "The {name}", ["Saved after two generations."]]);
                assert_eq(b.cells[0], {first_cell});
                assert_eq(b.cells.reduce(|all, c| all + b.state(c[0], c[1]), ""), "{states}");
                assert_eq(b.advanced(3), board("{name}.rle").advanced(3));
            }}
            assert(files("{name}.*").len() >= 2)"#
        ));
    }
    folder.eval(
        r#"for file in ["table.csv", "table.json"] {
            let row = load_table(file)[0];
            assert_eq([row.n, row.x, row.text, row.list, parse(row.board)], [1, 0.5, "=a, b", [1, 2], pattern("block")]);
        }"#,
    );
}

#[test]
fn a_census_of_d37d591_goes_on_only_with_the_soups_that_it_had() {
    let folder = among_files_of_d37d591();
    let census = |args: &str| folder.run(&Vec::from_iter(args.split(' ')));
    for name in ["census_shard.json", "whole.json"] {
        census(&format!("census --count 12 -o {name}")).succeeded();
    }
    assert_eq!(folder.read("census_shard.json"), folder.read("whole.json"));

    // That release did not flip its hexagonal soups, so they have other names now.
    for (was, is, count, longest) in [("D2_x", "D2_xo", 12, 76), ("C1", "C1_mirrored", 16, 83)] {
        let file = format!("census_hex_{was}.json");
        folder.eval(&format!(
            r#"let c = load_census("{file}");
            assert_eq([c.symmetry, c.objects[0].count, c.longest[0].settled_at], ["{is}", {count}, {longest}]);
            assert_eq(c.soup(c.longest[0].index).analyze().settled_at, {longest});
            assert_eq(c, census(#{{count: 4, root: "k_a", symmetry: "{is}", rule: "B2/S34H"}}))"#
        ));
        let run = "census --root k_a --rule B2/S34H --symmetry";
        census(&format!("{run} {was} --count 6 -o {file}")).failed(1, "the symmetries differ");
        census(&format!("{run} {was} --start 4 --count 2 -o {was}.json")).succeeded();
        census(&format!("census --merge {file} {was}.json")).failed(1, "the symmetries differ");
        for name in [&file, &format!("{is}.json")] {
            census(&format!("{run} {is} --count 6 -o {name}")).succeeded();
        }
        assert_eq!(folder.read(&file), folder.read(&format!("{is}.json")));
    }
}

#[test]
fn a_rust_program_still_compiles_and_runs() -> Result<(), Error> {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Board, Outcome, Error)>();

    let mut board = Board::new(20, 30)?;
    board.set_topology("torus".parse()?)?;
    board.set_rule("B36/S23".parse()?);
    board.randomize(0.0, 1)?;
    board.set_rule(Rule::LIFE);
    (0..3).try_for_each(|col| board.set_cell(0, col, true))?;
    board.step(1)?;
    assert!(board.is_alive(-1, 1) && board.population() == 3);

    let outcome = board.analyze(100)?;
    assert_eq!(
        (outcome.kind(), outcome.settled_at(), outcome.period(), outcome.displacement()),
        (Kind::Periodic, 1, 2, (0, 0))
    );
    let folder = Folder::new();
    assert!(outcome.board().save(folder.path("a.rle"))?.is_empty());
    assert_eq!(Board::from_bytes(folder.read("a.rle").as_bytes())?.0.cells()?, board.cells()?);
    Ok(())
}
