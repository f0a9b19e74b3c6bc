//! `lifelab mark`, on outputs and on real programs in Python and C.

mod common;

use std::collections::BTreeMap;

use common::{Folder, Run, eventually, run};

const START: &str = "*--*--**-\n-**-*--**\n*-*---*--\n--**-*-*-\n**--*---*\n-*-*--***\n*-**--**-\n";

const PYTHON: &str = r#"import sys
steps, topology = int(sys.argv[1]), sys.argv[2]
grid = [[int(mark == "*") for mark in line.strip()] for line in sys.stdin]
rows, cols = len(grid), len(grid[0])
def at(r, c):
    if topology == "torus": return grid[r % rows][c % cols]
    if topology == "reflect": return grid[min(abs(r), 2 * rows - 2 - r)][min(abs(c), 2 * cols - 2 - c)]
    return grid[r][c] if 0 <= r < rows and 0 <= c < cols else 0
spare = [[0] * cols for _ in range(rows)]
for _ in range(steps):
    new = [[0] * cols for _ in range(rows)]
    for r in range(rows):
        for c in range(cols):
            n = sum(at(r + a, c + b) for a in range(-1, 2) for b in range(-1, 2) if a or b)
            new[r][c] = int(n == 3 or (n == 2 and grid[r][c] == 1))
    grid = new
for row in grid: print("".join("*" if cell else "-" for cell in row))
"#;

const C: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char g[64][64], h[64][64];
int main(int argc, char **argv) {
    FILE *start = fopen(argv[1], "r");
    int rows = 0;
    while (fscanf(start, "%60s", g[rows + 1] + 1) == 1) rows++;
    int cols = strlen(g[1] + 1);
    for (int step = atoi(argv[2]); step > 0; step--, memcpy(g, h, sizeof g))
        for (int r = 1; r <= rows; r++) for (int c = 1; c <= cols; c++) {
            int n = 0;
            for (int i = 0; i < 9; i++) n += i != 4 && g[r + i / 3 - 1][c + i % 3 - 1] == '*';
            h[r][c] = n == 3 || (n == 2 && g[r][c] == '*') ? '*' : '-';
        }
    for (int r = 1; r <= rows; r++) puts(g[r] + 1);
}
"#;

fn class() -> Folder {
    let folder = Folder::new();
    folder.write("start.life", START);
    folder
}

fn mark(folder: &Folder, generations: &str, more: &[&str]) -> Run {
    folder.run(
        &[&["mark", "class", "--generations", generations, "--start", "start.life"], more].concat(),
    )
}

/// For each student, the columns `right`, `of` and `mistakes`.
fn marks(table: &str) -> BTreeMap<String, String> {
    assert!(table.starts_with("student,right,of,mistakes,"), "{table}");
    let rows = table.lines().skip(1).map(|line| Vec::from_iter(line.split(',')));
    rows.map(|row| (row[0].to_owned(), row[1..4].join(","))).collect()
}

#[cfg(unix)]
#[test]
fn each_wrong_program_is_explained_even_with_a_step_too_few_or_too_many() {
    let slips = [
        ("bounds", "flat", "0 <= r < rows and 0 <= c", "0 < r < rows and 0 < c"),
        ("short_range", "torus", "for b in range(-1, 2)", "for b in range(-1, 1)"),
        (
            "shared_rows",
            "torus",
            "new = [[0] * cols for _ in range(rows)]",
            "new = [[0] * cols] * rows",
        ),
        ("aliased", "reflect", "new = [[0] * cols for _ in range(rows)]", "new = spare"),
        ("in_place", "reflect", "new = [[0] * cols for _ in range(rows)]", "new = grid[:]"),
        ("swapped_size", "torus", "c % cols", "c % rows"),
        ("inverted", "flat", "if cell else", "if not cell else"),
        ("mirrored", "flat", "in row)", "in reversed(row))"),
    ];
    for topology in ["flat", "torus", "reflect"] {
        let (folder, mut expected) =
            (class(), BTreeMap::from([("right".to_owned(), "1,1,".to_owned())]));
        folder.write("class/right.py", PYTHON);
        for (mistake, _, right, wrong) in slips.iter().filter(|slip| slip.1 == topology) {
            for (steps, more) in
                [("steps", ""), ("steps-1", " generation"), ("steps+1", " generation")]
            {
                let program = PYTHON
                    .replace(right, wrong)
                    .replace("range(steps)", &format!("range({steps})"));
                folder.write(&format!("class/{mistake}_{steps}.py"), program);
                expected.insert(format!("{mistake}_{steps}"), format!("0,1,{mistake}{more}"));
            }
        }
        let command = "python3 {program} {generations} {topology}";
        let result = mark(
            &folder,
            "3",
            &["--topology", topology, "--run", command, "--seconds", "60", "-o", "-"],
        );
        assert_eq!(marks(&result.failed(1, "").out), expected);
    }
}

#[cfg(target_os = "linux")]
fn has_ended(folder: &Folder, pid_file: &str) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/stat", folder.read(pid_file).trim()));
    status.map_or(true, |status| status.contains(") Z "))
}

#[cfg(target_os = "linux")]
#[test]
fn programs_that_misbehave_are_stopped_with_all_that_they_started() {
    let folder = class();
    let script = |name: &str, text: &str| {
        folder.write(&format!("class/{name}"), format!("#!/bin/sh\n{text}\n"))
    };
    script("floods.sh", "yes");
    script("crashes.sh", "echo 'no <such> file' >&2; exit 3");
    script("looks.sh", "ls -A > ~/seen; echo spoilt > $1");
    script(
        "leaves.sh",
        "setsid sh -c 'echo $$ > ~/stray; exec sleep 100' & until [ -s ~/stray ]; do sleep 0.01; done",
    );
    folder.write("class/compiled/life.c", C);
    std::fs::create_dir(folder.path("class/absent")).unwrap();
    let mut shell = folder.program("sh");
    shell.args(["-c", "chmod +x class/*.sh && cc -o class/compiled/life class/compiled/life.c"]);
    run(shell, "").succeeded();

    let command = "{program} {start} {generations}";
    mark(&folder, "3", &["--run", command, "--seconds", "60", "-o", "out"]).failed(1, "");
    let rows = marks(&folder.read("out/marks.csv"));
    assert_eq!(
        Vec::from_iter(rows.iter().map(|(name, row)| format!("{name} {row}"))),
        [
            "absent 0,1,missing",
            "compiled 1,1,",
            "crashes 0,1,crashed",
            "floods 0,1,too_much_output",
            "leaves 0,1,unreadable",
            "looks 0,1,unreadable"
        ]
    );
    assert!(folder.read("out/feedback-crashes.html").contains("no &lt;such&gt; file"));
    assert!(folder.read("seen").is_empty() && folder.read("start.life") == START);
    assert!(eventually(|| has_ended(&folder, "stray")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_hangs_ends_with_its_time_or_with_the_marking() {
    let folder = class();
    folder.write("class/hangs.sh", "sleep 100 & echo $! > ~/new && mv ~/new ~/pid; wait");
    mark(&folder, "3", &["--run", "sh {program}", "--seconds", "0.3"]).failed(1, "");
    assert_eq!(marks(&folder.read("marks.csv"))["hangs"], "0,1,timed_out");
    for signal in [libc::SIGINT, libc::SIGTERM] {
        std::fs::remove_file(folder.path("pid")).ok();
        let args = [
            "mark",
            "class",
            "--start",
            "start.life",
            "--generations",
            "3",
            "--run",
            "sh {program}",
            "--seconds",
            "100",
        ];
        let mut child =
            folder.interruptible(&args).stderr(std::process::Stdio::null()).spawn().unwrap();
        assert!(eventually(|| folder.path("pid").exists()));
        // SAFETY: this only sends a signal to the child.
        unsafe { libc::kill(child.id() as i32, signal) };
        assert_eq!(child.wait().unwrap().code(), (signal == libc::SIGINT).then_some(130));
        assert!(eventually(|| has_ended(&folder, "pid")));
    }
}

#[test]
fn each_student_has_one_row_for_all_cases() {
    let folder = class();
    folder.write("start_2.life", START.replace("*-*", "**-"));
    folder.eval(
        r#"fn output(start, topology) { let b = board(`${start}.life`, #{fit: true}); b.set_topology(topology); b.advanced(3).to_text("life") }
        for name in ["ada/torus", "ada/reflect", "bo b", "cy", "dee"] { make_folder(`class/${name}`) }
        for start in ["start", "start_2"] {
            for topology in ["torus", "reflect"] {
                write_text(`class/ada/${topology}/${start}.txt`, output(start, topology));
                write_text(`class/bo b/${start}-${topology}.out`, output(start, "torus"));
            }
        }
        write_text("class/cy/startTorus.txt", output("start", "torus"));
        write_text("class/eve.txt", output("start", "reflect"));"#,
    );
    for source in ["ada/life.py", "eve.py", "fay.java", "README.md", ".DS_Store"] {
        folder.write(&format!("class/{source}"), "print('***')");
    }
    for _ in 0..2 {
        let result = mark(
            &folder,
            "3",
            &["start_2.life", "--topology", "torus,reflect", "-o", "class/marks"],
        );
        assert!(result.failed(1, "").out.contains("Right in every case: 1 of 6 students."));
    }
    let rows = marks(&folder.read("class/marks/marks.csv"));
    assert_eq!(
        Vec::from_iter(rows.iter().map(|(name, row)| format!("{name} {row}"))),
        [
            "ada 4,4,",
            "bo b 2,4,topology",
            "cy 1,4,missing",
            "dee 0,4,missing",
            "eve 1,4,topology",
            "fay 0,4,missing"
        ]
    );
    assert!(folder.read("class/marks/marks.html").contains("<a href=\"feedback-bo-b.html\">"));
    assert!(
        folder.read("class/marks/feedback-bo-b.html").contains("the topology should be reflect")
    );
}

#[test]
fn a_case_that_proves_little_gets_a_warning() {
    let (folder, blinker) = (Folder::new(), "-----\n-----\n-***-\n-----\n-----\n");
    folder.write("start.life", blinker);
    folder.write("class/copies.txt", blinker);
    mark(&folder, "10", &[]).failed(0, "a copy of the input passes");
    assert!(folder.read("marks.html").contains("proves little"));
    mark(&folder, "1", &["--topology", "torus"]).failed(1, "the edges have no effect");
    mark(&folder, "1", &["--rule", "B/S"]).failed(1, "the board is empty");
    assert_eq!(mark(&folder, "1", &[]).err, "");
}

#[test]
fn a_wrong_command_marks_nobody() {
    let folder = class();
    folder.write("class/ada.py", PYTHON);
    for (command, status, cause) in [
        ("python3 life.py", 2, "{program}"),
        ("python3 {program} {generation}", 2, "did you mean \"{generations}\""),
        ("python3 {program} < {start}", 2, "without a shell"),
        ("python3 '{program}", 2, "not closed"),
        ("no-such-python {program}", 1, "no-such-python: cannot run it"),
    ] {
        mark(&folder, "3", &["--run", command]).failed(status, cause);
    }
    assert!(!folder.path("marks.csv").exists());
    assert!(folder.run(&["mark", "--help"]).out.contains("no sandbox"));
}

#[test]
fn marking_replaces_only_its_own_table() {
    let folder = class();
    folder.write("class/ada.txt", START);
    folder.write("marks.csv", "student,grade\nada,A\n");
    mark(&folder, "1", &[]).failed(1, "replace marks.csv, which may be your own work");
    assert_eq!(folder.read("marks.csv"), "student,grade\nada,A\n");
    for _ in 0..2 {
        assert!(mark(&folder, "1", &["-o", "again"]).out.contains("Wrote"));
    }
}

#[test]
fn the_folder_of_an_earlier_marking_is_no_student() {
    let folder = class();
    folder.write("class/ada.txt", START);
    for output in ["class/first", "class/weeks/1", "class/first"] {
        let run = mark(&folder, "1", &["-o", output]);
        assert!(run.out.contains("of 1 student.") && !run.err.contains("not graded"));
    }
    assert_eq!(Vec::from_iter(marks(&mark(&folder, "1", &["-o", "-"]).out).into_keys()), ["ada"]);
    folder.write("class/first/output.txt", START);
    assert_eq!(marks(&mark(&folder, "1", &["-o", "-"]).out).len(), 2);
    assert!(mark(&folder, "1", &["-o", "class/first"]).err.contains("other files are not graded"));
}

#[test]
fn an_edited_file_is_known_by_its_contents() {
    let folder = class();
    folder.write("class/ada.txt", START);
    // The second run changes every file, and what it writes must count as marking's own too.
    for generations in ["2", "1"] {
        assert!(mark(&folder, generations, &["-o", "out"]).out.contains("Wrote"));
    }
    let names = ["marks.csv", "feedback-ada.html", "marks.html"];
    // A copy has new times, and here the overview is the newest file.
    let copy = |edited: &str| {
        for name in [".lifelab-marks"].into_iter().chain(names) {
            let note = if name == edited { "Well done.\n" } else { "" };
            folder.write(&format!("copy/{name}"), folder.read(&format!("out/{name}")) + note);
        }
    };
    for edited in names {
        copy(edited);
        let contents = || names.map(|name| folder.read(&format!("copy/{name}")));
        let before = contents();
        mark(&folder, "3", &["-o", "copy"])
            .failed(1, &format!("replace {edited}, which changed after marking"));
        assert_eq!(contents(), before);
    }
    folder.write("copy/marks.csv", "ada,A\n");
    mark(&folder, "3", &["-o", "copy"])
        .failed(1, "replace marks.csv and marks.html, which changed");
    copy("");
    assert!(mark(&folder, "3", &["-o", "copy"]).out.contains("Wrote"));
}

#[test]
fn what_else_lies_in_a_folder_neither_passes_nor_fails_a_student() {
    let folder = class();
    folder.write("class/ada/gol.py", PYTHON);
    folder.write("class/ada/test_gol.py", "raise SystemExit(1)");
    folder.write("class/bo/empty.py", "for _ in range(7): print('-' * 9)");
    folder.write(
        "class/cy/wraps.py",
        PYTHON.replace(
            "return grid[r % rows][c % cols]",
            "return grid[r % rows][c % cols] if 0 < r % rows and 0 < c % cols else 0",
        ),
    );
    mark(&folder, "3", &[]).failed(1, "--run");
    let run =
        ["--topology", "torus", "-o", "-", "--run", "python3 {program} {generations} {topology}"];
    let table = mark(&folder, "3", &run).out;
    for row in ["ada,1,1,,right", "bo,0,1,empty", "cy,0,1,bounds,wrong"] {
        assert!(table.contains(row) && !table.contains("generation"), "{table}");
    }

    let right =
        folder.run(&["-e", r#"load("start.life", #{fit: true}); step(3); to_text("life")"#]).out;
    folder.write("class/ada/handout.txt", right);
    folder.write("class/ada/output.txt", START.replace("**", "--"));
    assert!(mark(&folder, "3", &["-o", "-"]).out.contains("ada,0,1,check_by_hand"));
}
