//! The program under a shell's signals, limits and pipes.
#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use common::{Folder, Run, eventually, run};

fn shell(folder: &Folder, line: &str) -> Run {
    let mut shell = folder.program("bash");
    shell.args(["-c", line]);
    run(shell, "")
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    for signal in ["HUP", "INT", "QUIT", "TERM"] {
        let folder = Folder::new();
        let code = r#"save("ready.rle"); while files("sent").is_empty() { sleep(0.01) } sleep(0.2); "done""#;
        let line = format!(
            "trap '' {signal}; lifelab -e '{code}' &
            until [ -e ready.rle ]; do sleep 0.01; done; kill -{signal} $!; touch sent; wait $!"
        );
        assert_eq!(shell(&folder, &line).succeeded().out, "done\n", "{signal}");
    }
}

#[test]
fn a_save_past_the_limit_on_file_size_is_an_ordinary_error() {
    let folder = Folder::new();
    folder.write("old.life", "***\n");
    shell(&folder, r#"ulimit -f 1; lifelab plus -e 'save("old.life")'"#)
        .failed(1, "old.life: cannot save it: file too large");
    assert_eq!(folder.read("old.life"), "***\n");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let folder = Folder::new();
    for output in ["print(1)", "show()"] {
        let code = format!(r#"report("").check("sums", false); loop {{ {output} }}"#);
        shell(&folder, &format!("set -o pipefail; lifelab -e '{code}' | head -n 1"))
            .failed(1, "sums");
    }
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let report = folder.command(&["report", "missing.life"]).stdout(writer).output().unwrap();
    assert_eq!(report.status.code(), Some(1));
}

#[test]
fn ctrl_c_ends_a_script_that_is_stuck_on_a_full_pipe() {
    let folder = Folder::new();
    let mut command =
        folder.command(&["-e", "let s = \"\"; s.pad(10**6, 'x'); print(\"ready\"); print(s)"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    // The pause lets the pipe fill.
    shell(&folder, &format!("sleep 0.3; kill -INT {}", child.id())).succeeded();
    assert!(eventually(|| child.try_wait().unwrap().is_some()));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn recursion_goes_3000_levels_down_and_then_is_an_error() {
    let folder = Folder::new();
    let down = "fn down(n) { if n == 0 { 0 } else { 1 + down(n - 1) } }";
    assert_eq!(folder.eval(&format!("{down} down(2990)")), "2990");
    folder.run(&["-e", &format!("{down} down(3010)")]).failed(1, "3000 levels");
}

#[cfg(target_os = "linux")]
#[test]
fn it_works_in_a_small_address_space() {
    let folder = Folder::new();
    let limited =
        |code: &str| shell(&folder, &format!("ulimit -v 500000; lifelab --threads 2 -e '{code}'"));
    let work =
        "resize(4000, 4000); randomize(0.5, 1); step(9); [population(), soups(#{count: 50})[49]]";
    assert_eq!(limited(work).succeeded().out.trim(), folder.eval(work));
    assert_eq!(
        limited("fn down(n) { if n == 0 { 0 } else { 1 + down(n - 1) } } down(2990)")
            .succeeded()
            .out,
        "2990\n"
    );

    let (open, close) = ("if true { ".repeat(60), " }".repeat(60));
    for body in
        ["down()", "[1].map(|x| down())", "eval(\"down()\")", &format!("{open} down() {close}")]
    {
        limited(&format!("fn down() {{ {body} }} down()")).failed(1, "the recursion is too deep");
    }
}
