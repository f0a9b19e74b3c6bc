//! Agreement with Golly's `bgolly`, cell for cell. These need Debian's `golly` package.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;

use common::Folder;
use lifelab::Board;

/// Where bgolly gets to. RLE from it has no position, so the result comes as macrocell, which has.
fn bgolly(path: &Path, generations: u64) -> Board {
    let folder = Folder::new();
    let count = generations.to_string();
    let mut command = Command::new("bgolly");
    command.args([
        "-a",
        "HashLife",
        "-q",
        "-q",
        "-m",
        &count,
        "-i",
        &generations.max(1).to_string(),
        "-o",
    ]);
    let output = command
        .arg(folder.path("result.mc"))
        .arg(path)
        .output()
        .expect("bgolly should be installed");
    assert!(
        output.status.success(),
        "{}: {}",
        path.display(),
        String::from_utf8_lossy(&output.stderr)
    );
    Board::load(folder.path("result.mc")).unwrap().0
}

#[track_caller]
fn assert_agreement(path: &Path, generations: u64) {
    let (mut ours, theirs) = (Board::load(path).unwrap().0, bgolly(path, generations));
    ours.step(generations).unwrap();
    assert_eq!(ours.population(), theirs.population(), "{}", path.display());
    // Saving is canonical, so equal nodes mean equal cells, however many there are.
    let folder = Folder::new();
    let nodes = |board: &Board| {
        board.save(folder.path("board.mc")).unwrap();
        Vec::from_iter(
            folder
                .read("board.mc")
                .lines()
                .filter(|line| !line.starts_with('#'))
                .map(str::to_owned),
        )
    };
    assert!(nodes(&ours) == nodes(&theirs), "{}", path.display());
}

fn collection() -> Vec<PathBuf> {
    let root = std::env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".to_owned());
    let files = glob::glob(&format!("{root}/**/*.*")).unwrap().map(Result::unwrap);
    files
        .filter(|path| {
            ["rle", "mc", "lif", "gz", "mcl"]
                .iter()
                .any(|known| path.extension().unwrap() == *known)
        })
        .collect()
}

#[test]
#[ignore = "needs Golly"]
fn gollys_collection_runs_the_same_or_is_refused_as_unsupported() {
    let mut agreed = 0;
    for path in collection() {
        match Board::load(&path) {
            Err(error) => assert!(error.to_string().contains("not supported"), "{error}"),
            // bgolly's HashLife has no History rules.
            Ok(_)
                if std::fs::read_to_string(&path)
                    .is_ok_and(|text| text.contains("= LifeHistory")) => {}
            Ok(_) => {
                assert_agreement(&path, 100);
                agreed += 1;
            }
        }
    }
    assert!(agreed > 150, "{agreed}");
}

#[test]
#[ignore = "needs Golly"]
fn every_grid_runs_the_same_from_what_lifelab_saves() {
    let folder = Folder::new();
    let grids = [
        "plane",
        "P7,5",
        "T8,5",
        "T1,1",
        "T2,3",
        "T9+2,6",
        "T9-11,6",
        "T6,9+4",
        "T6,9-1",
        "K7*,6",
        "K6,7*",
        "K8*+1,5",
        "K5,8*+1",
        "K8*+3,6",
        "K7*+1,6",
        "C7,6",
        "C2,2",
        "S7",
        "S8",
        "T500+77,270",
        "K490*+1,260",
        "K490,260*+1",
        "C490,260",
        "S500",
    ];
    for (grid, rule) in grids.iter().flat_map(|grid| [(grid, "B3/S23"), (grid, "B1357/S1357")]) {
        folder.eval(&format!(
            r#"set_topology("{}"); randomize(0.4, 1); set_topology("{grid}"); set_rule("{rule}"); save("soup.rle"); save("soup.mc")"#,
            grid.replace("plane", "flat")
        ));
        assert_agreement(&folder.path("soup.rle"), 13);
        assert_agreement(&folder.path("soup.mc"), 2);
    }
}
