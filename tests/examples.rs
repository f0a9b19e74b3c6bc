//! Everything that is shown to users runs: the scripts, and the examples in the manual.

mod common;

use common::{Folder, code_blocks, project, run};

fn script(folder: &Folder, args: &[&str]) -> String {
    folder.run(args).succeeded().out
}

#[test]
fn every_script_does_its_job() {
    let folder = Folder::like_a_clone();
    assert!(
        script(&folder, &["scripts/classics.rhai"])
            .contains("flying_machine on torus: Repeats every 300")
    );
    assert!(folder.read("classics.html").contains("1 check passed"));

    script(&folder, &["scripts/lifespan.rhai", "10"]);
    assert_eq!(folder.read("lifespan.csv").lines().count(), 1 + 3 * 17);

    let hunt = script(&folder, &["scripts/longest_soup.rhai", "500"]);
    assert!(hunt.contains(&folder.eval("board(\"longest_soup.rle\").analyze()")), "{hunt}");

    let collisions = script(&folder, &["scripts/glider_collisions.rhai"]);
    for result in [
        "28 of them: nothing",
        "6 of them: 1 × block\n",
        ": 1 × glider\n",
        ": 1 × eater\n",
        ": 4 × beehive\n",
        ": 4 × blinker\n",
    ] {
        assert!(collisions.contains(result), "{result} in {collisions}");
    }
    assert!(collisions.contains("\n71 collisions"), "{collisions}");

    assert!(
        script(&folder, &["scripts/still_lifes.rhai"]).ends_with("9 cells: 10\n10 cells: 25\n")
    );
    let eaters = script(&folder, &["scripts/eaters.rhai"]);
    assert!(eaters.starts_with("xs7_178c eats") && eaters.ends_with("7 cells: 1\n"), "{eaters}");
    assert!(script(&folder, &["scripts/ancestors.rhai"]).contains("has no parent on this board"));
    let eden = "b3o2b2o$b2obobob3o$b3o2b5o$obobobobobo$4obobobo$4b3o$bobobob4o$obobobobobo$5o2b3o$3obobob2o$3b2o2b3o!";
    folder.write("eden.rle", eden);
    let chain = script(&folder, &["scripts/ancestors.rhai", "eden.rle"]);
    assert!(chain.starts_with("Generation 0 has no") && chain.contains("is an orphan"), "{chain}");

    for period in ["43", "44", "45", "46", "1001"] {
        script(&folder, &["scripts/snark_loop.rhai", period]);
        assert_eq!(folder.eval(r#"pattern("snark_loop.rle").analyze().period"#), period);
    }
    let conduits = script(&folder, &["scripts/catalyst_search.rhai"]);
    assert!(conduits.contains("Herschel to "), "{conduits}");

    let ranking = script(&folder, &["scripts/nearby_rules.rhai", "B3/S23", "4"]);
    assert!(ranking.contains("of 101 rules were given up"), "{ranking}");
    assert!(folder.read("nearby_rules.html").contains("<svg"));

    assert_eq!(
        folder.eval("files(\"scripts/*.rhai\").len()"),
        "15",
        "a new script needs a test, here or beside its feature"
    );
}

#[test]
fn every_example_in_the_manual_runs() {
    let mut count = 0;
    for (page, text) in common::manual() {
        // The examples of a page may build on each other's files. Those with a window are in window.rs.
        let folder = Folder::like_a_clone();
        for code in
            code_blocks(&text, "rhai").into_iter().filter(|code| !code.contains("open_window"))
        {
            let result = folder.run(&["-e", code]);
            assert_eq!(result.status, 0, "in {page}:\n{code}\n{}", result.err);
            for expected in code
                .lines()
                .filter_map(|line| line.split_once("// prints: "))
                .map(|(_, expected)| expected)
            {
                assert!(
                    result.out.contains(expected),
                    "in {page}, no {expected:?} in:\n{}",
                    result.out
                );
            }
            count += 1;
        }
        for code in code_blocks(&text, "python") {
            let mut python = folder.program("python3");
            python.args(["-c", code]);
            run(python, "").succeeded();
        }
        let commands = code_blocks(&text, "sh").into_iter().flat_map(str::lines);
        let is_ours = |line: &str| ["lifelab", "mkdir"].iter().any(|start| line.starts_with(start));
        for line in
            commands.filter(|line| cfg!(unix) && is_ours(line) && !line.contains("--window"))
        {
            let mut shell = folder.program("sh");
            shell.args(["-c", line]);
            let result = run(shell, "");
            assert_eq!(result.status, 0, "in {page}:\n{line}\n{}", result.err);
        }
    }
    assert!(count > 70, "{count}");
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    for (page, text) in common::manual() {
        let prose = String::from_iter(text.split("\n```").step_by(2));
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { project(&page) } else { project(&page).with_file_name(file) };
            assert!(target.exists(), "{link} in {page}");
            if !anchor.is_empty() {
                let text = std::fs::read_to_string(target).unwrap();
                assert!(text.lines().any(|line| anchor_of(line) == anchor), "{link} in {page}");
            }
        }
    }
}

/// Empty unless the line is a heading.
fn anchor_of(line: &str) -> String {
    let heading = line.strip_prefix('#').unwrap_or_default().trim_start_matches('#').trim();
    heading.to_lowercase().replace(' ', "-").replace(['\'', '`', ','], "")
}
