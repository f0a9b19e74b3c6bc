//! The command line, its streams and its exit status.

mod common;

use common::{Folder, project, run};

#[test]
fn the_first_line_works_as_code_as_a_script_and_from_a_pipe() {
    let line = r#"load("patterns/glider.life"); set_topology("torus"); toggle(0, 0); step(4); run(196); show(); save("out.life");"#;
    let (folder, glider) =
        (Folder::like_a_clone(), std::fs::read_to_string(project("patterns/glider.life")).unwrap());
    folder.write("line.rhai", line);
    for (args, input) in [(&["-e", line][..], ""), (&["line.rhai"], ""), (&[], line)] {
        let result = run(folder.command(args), input).succeeded();
        assert_eq!((&result.out, &folder.read("out.life")), (&glider, &glider));
        assert!(result.err.contains("does not keep the topology"), "{}", result.err);
    }
}

#[test]
fn code_prints_its_value() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["Flying Machine", "-e", "population()"]).succeeded().out, "25\n");
    assert_eq!(folder.run(&["-e", "step()"]).succeeded().out, "");
    assert_eq!(folder.eval("#{a: [1, \"two\", 3.0]}"), "#{a: [1, \"two\", 3.0]}");
    assert_eq!(folder.eval("pattern(\"blinker\")"), "***\ngeneration 0, population 3, plane");
    assert_eq!(
        run(folder.command(&["-i", "-e", "let x = 2"]), "print(x)\nquit\nprint(3)").succeeded().out,
        "2\n"
    );
}

#[test]
fn scripts_get_their_arguments_and_import_beside_themselves() {
    let folder = Folder::new();
    folder.write(
        "deep/tool",
        "#!/usr/bin/env lifelab\nimport \"lib/a\" as a; print(args() + [a::value()]);",
    );
    folder.write("deep/lib/a.rhai", "import \"b\" as b; fn value() { b::VALUE }");
    folder.write("deep/lib/b.rhai", "export const VALUE = 7;");
    let result = folder.run(&["deep/tool", "report", "-5", "--threads", "1", "--", "--window"]);
    assert_eq!(result.succeeded().out, "[\"report\", \"-5\", \"--window\", 7]\n");

    folder.write("deep/lib/b.rhai", "import \"../lib/a\";");
    folder.run(&["deep/tool"]).failed(1, "imports itself");
}

#[test]
fn wrong_usage_is_2_and_an_error_is_1() {
    let folder = Folder::new();
    folder.run(&["--wobble"]).failed(2, "--wobble");
    folder.run(&["--threads", "0"]).failed(2, "--threads");
    folder.run(&["--memory", "lots"]).failed(2, "such as 500M");
    folder.run(&["fish", "plus"]).failed(2, "only a script takes arguments");
    folder.run(&["report", "fish", "--topology", "tours"]).failed(2, "did you mean \"torus\"");
    folder.run(&["report", "fish", "-o", "report.pdf"]).failed(2, ".html");
    folder.run(&["missing.rhai"]).failed(1, "missing.rhai: cannot read it");
    folder.run(&["glidr"]).failed(1, "did you mean \"glider\"");
    assert_eq!(folder.run(&["-w", "-e", "1 + 1"]).failed(1, "no display").out, "2\n");
}

#[test]
fn a_name_opens_its_pattern_unless_a_file_has_it() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["Kok's galaxy", "-e", "analyze().period"]).succeeded().out, "8\n");
    folder.run(&["weekendr"]).failed(1, "did you mean \"weekender\"");
    folder.run(&["-e", "load(mango)"]).failed(1, "the text \"mango\", in quotes");
    folder.run(&["-e", "patterns(\"spaceshp\")"]).failed(1, "did you mean \"spaceship\"");
    folder.write("mango", "3o!");
    assert_eq!(folder.run(&["mango", "-e", "population()"]).succeeded().out, "3\n");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    for code in ["loop { print(1) }", "loop { show() }"] {
        let mut shell = folder.program("bash");
        shell.args(["-c", &format!("set -o pipefail; lifelab -e '{code}' | head -n 1")]);
        assert_eq!(run(shell, "").succeeded().err, "");
    }
}

#[test]
fn the_memory_budget_refuses_before_it_is_passed() {
    let folder = Folder::new();
    folder
        .run(&["--memory", "1M", "-e", "resize(9000, 9000); randomize(0.5)"])
        .failed(1, "not enough memory");
    folder.run(&["gosper_gun", "-e", "step(10**15); cells()"]).failed(1, "not enough memory");
    assert_eq!(
        folder.run(&["--memory", "1M", "acorn", "-e", "step(10**9); population()"]).succeeded().out,
        "633\n"
    );
}

#[test]
fn soups_are_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    let rows = |threads| {
        folder.run(&["--threads", threads, "-e", "soups(#{count: 300, seed: 5})"]).succeeded().out
    };
    assert_eq!(rows("1"), rows("2"));
}

#[test]
fn it_prints_completions_and_definitions() {
    let folder = Folder::new();
    assert!(folder.run(&["--completions", "bash"]).succeeded().out.contains("--topology"));
    assert!(
        folder
            .run(&["--definitions"])
            .succeeded()
            .out
            .contains("fn step(board: Board, n: int) -> ();")
    );
    assert!(folder.run(&["--help"]).succeeded().out.contains("Examples:"));
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let folder = Folder::new();
    folder.write("stray.life", "-*-\n-?*\n");
    folder.write("helper.rhai", "fn fill() {\n    toggle(0, 50)\n}");
    let mistakes = [
        "stpe(3)",
        "step(\"far\")",
        "step(-1)",
        "step(1.5)",
        "step(2**62); step()",
        "step(10^6); population",
        "let soup = 1; sopu",
        "load(glider)",
        "board().populaton",
        "analyze().perod",
        "const b = board(); b.step()",
        "go()",
        "step 4",
        "load('glider')",
        "help(step)",
        "board() + board()",
        "let x = (1 +;",
        "load(\"stray.life\")",
        "import \"helper\" as helper;\nhelper::fill()",
        "[1].map(|x| x.step(2))",
        "save(\"nowhere/a.life\")",
        "save(\"a.jpg\")",
        "set_rule(\"B39/S23\")",
        "load(\"plus\"); resize(10, 10)",
        "board(100000, 100000)",
        "set_topology(\"plane\"); randomize(0.5)",
        "randomize(50)",
        "paste(pattern(\"block\"), 49, 49)",
        "soups(#{count: 1, densty: 0.3})",
        " pattern(\"diehard\").apgcode()",
        "plot([1, \"two\"])",
        "assert_eq(cells(), [[1, 2]])",
    ];
    let messages = mistakes.map(|code| folder.run(&["-e", code]).failed(1, "error").err);
    insta::assert_snapshot!(messages.join("\n"));
}
