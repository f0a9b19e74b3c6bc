//! What a release has promised: its scripts, command lines and Rust programs run, and its files open.

mod common;

use common::{Folder, project};
use lifelab::{Board, Error, Kind, Outcome, Rule, Topology};

#[test]
fn a_script_that_calls_every_function_still_runs() {
    let (folder, script) = (Folder::new(), project("tests/promises/every_function.rhai"));
    folder.run(&["--threads", "1", "--memory", "1G", script.to_str().unwrap(), "one"]).succeeded();

    let text = std::fs::read_to_string(script).unwrap();
    let definitions = folder.run(&["--definitions"]).out;
    for name in definitions
        .lines()
        .filter_map(|line| line.strip_prefix("fn ")?.split_once('('))
        .map(|(name, _)| name)
    {
        assert!(
            name.starts_with("get ") || text.contains(&format!("{name}(")),
            "the script should call {name}"
        );
    }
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
