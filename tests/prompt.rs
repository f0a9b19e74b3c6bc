//! The prompt, through a real pseudo-terminal.
#![cfg(unix)]

mod common;

use common::terminal::Terminal;
use common::{Folder, eventually};

fn prompt(folder: &Folder) -> Terminal {
    Terminal::prompt(folder.command(&[]))
}

#[test]
fn variables_functions_and_imports_last() {
    let folder = Folder::new();
    folder.write("tools.rhai", "fn twice(x) { 2 * x }");
    let mut terminal = prompt(&folder);
    assert_eq!(terminal.enter("let n = 4; import \"tools\" as tools;"), "");
    terminal.enter("fn later(b, n) {\r  b.advanced(n)\r}");
    assert_eq!(terminal.enter("later(board(), tools::twice(n)).generation"), "8");
    terminal.send("quit\r");
    assert!(terminal.wait_for_exit().success());
}

#[test]
fn a_change_gives_a_status_line_and_an_error_loses_nothing() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder);
    assert_eq!(
        terminal.enter("load(\"glider\"); step(4)"),
        "generation 4, population 5, 50×50 flat"
    );
    assert!(terminal.enter("stpe()").contains("did you mean `step`?"));
    assert!(terminal.enter("load(\"nothing\")").starts_with("error: there is no file"));
    assert!(terminal.enter("fn down(n) { down(n + 1) } down(0)").contains("recursion is too deep"));
    assert_eq!(terminal.enter("[generation(), population()]"), "[4, 5]");
    assert!(terminal.enter("current()").contains('▀'));
    assert!(terminal.enter("help step").contains("step(n: int)"));
    let first_steps = terminal.enter("help");
    assert!(first_steps.contains("set_topology") && !first_steps.contains("predecessor"));
    assert!(terminal.enter("help all").contains("predecessor"));
}

#[test]
fn a_beginners_slips_get_hints() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder);
    for (line, hint) in [
        ("print(\"${1}\")", "write `${1}`"),
        ("# comment", "// comment"),
        ("load(“glider”)", "load(\"glider\")"),
        ("lifelab report mine.life", "type `quit` first"),
    ] {
        let shown = terminal.enter(line);
        assert!(shown.contains(hint), "{shown}");
    }
}

#[test]
fn an_error_in_an_earlier_function_shows_that_function() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder);
    terminal.enter("fn broken() { toggle(99, 0) }");
    let message = terminal.enter("broken()");
    assert!(
        message.contains("fn broken() { toggle(99, 0) }") && message.contains("in `broken`"),
        "{message}"
    );
}

#[test]
fn tab_completes_and_typing_is_coloured_and_hinted() {
    let folder = Folder::new();
    folder.write("mine.life", "***\n");
    let mut terminal = prompt(&folder);
    assert!(
        terminal.enter("loa\t(\"min\t); set_top\t\"to\t)").contains("population 3, 50×50 torus")
    );
    terminal.enter("let blinker = current()");
    assert_eq!(terminal.enter("blin\t.popu\t"), "3");

    terminal.send("toggle(12");
    terminal.wait_for("toggle(12   toggle(row, col)");
    let screen = terminal.screen();
    let color = |col| screen.cell(screen.cursor_position().0, col).unwrap().fgcolor();
    assert!(color(6) != color(13) && color(6) != vt100::Color::Default);
}

#[test]
fn no_color_means_none() {
    let folder = Folder::new();
    let mut command = folder.command(&["plus"]);
    command.env("NO_COLOR", "1");
    let mut terminal = Terminal::prompt(command);
    assert!(terminal.enter("show(); plot([1, 2]); stpe()").contains('█'));
    let screen = terminal.screen();
    let is_plain = |cell: &vt100::Cell| (cell.fgcolor(), cell.bgcolor()) == Default::default();
    assert!((0..80).all(|row| (0..100).all(|col| is_plain(screen.cell(row, col).unwrap()))));
}

#[test]
fn lines_that_arrive_together_all_run() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder);
    terminal.send("let a = 600;\rlet b = 54;\ra + b\r");
    terminal.wait_for("654");
}

#[test]
fn history_is_kept_between_runs() {
    let folder = Folder::new();
    prompt(&folder).enter("6 * 7");
    assert_eq!(prompt(&folder).enter("\x1b[A"), "42");
}

#[test]
fn pasted_rle_is_loaded() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder);
    terminal.enter("\x1b[200~#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\x1b[201~");
    assert_eq!(terminal.enter("apgcode()"), "xq4_153");
}

#[test]
fn any_pasted_pattern_is_loaded() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder);
    for text in [
        "\x1b[200~!Name: Glider\n.O.\n..O\nOOO\x1b[201~",
        "\x1b[200~#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n\x1b[201~",
        "xq4_153",
        // A terminal that does not mark pastes sends a line at a time.
        "-*-\r--*\r***\r",
    ] {
        terminal.enter("clear()");
        terminal.enter(text);
        assert_eq!(terminal.enter("apgcode()"), "xq4_153", "{text}");
    }
    assert!(terminal.enter("---\r").contains("no live cells"));
    assert_eq!(terminal.enter("population()"), "5");
    terminal.enter("let xs4_33 = 7");
    assert_eq!(terminal.enter("xs4_33"), "7");
}

fn paste(terminal: &mut Terminal, text: &str) {
    terminal.send(&format!("\x1b[200~{text}\x1b[201~\r"));
}

#[test]
fn pasted_lines_run_as_if_typed() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder);
    paste(
        &mut terminal,
        "let a = 600\nfn more(n) {\n  n + 54\n}\nmore(a)\nlet x = 80\n-3\nx * 11\n[a]\n  .map(|n| n + 21)\nexit(5)\nprint(9 * 111)",
    );
    assert_eq!(terminal.wait_for_exit().code(), Some(5));
    for output in ["654", "880", "[621]"] {
        terminal.wait_for(output);
    }
    assert!(!terminal.screen().contents().contains("999"));
}

#[test]
fn an_error_or_ctrl_c_drops_the_rest_of_a_paste() {
    for first in [
        r#"load("keep.life"));"#,
        r#"load("keep.life);"#,
        r#"load("kepe.life")"#,
        "print(6 * 9); sleep(1000)",
    ] {
        let folder = Folder::new();
        folder.write("keep.life", "***\n");
        let mut terminal = prompt(&folder);
        paste(&mut terminal, &format!("{first}\nstep(4)\nsave(\"keep.life\")\n"));
        if first.contains("sleep") {
            terminal.wait_for("54");
            terminal.send("\x03");
        }
        terminal.wait_for("the rest of the paste (2 lines) was not run");
        terminal.wait_for_prompt(1);
        assert_eq!(terminal.enter("generation()"), "0");
        assert_eq!(folder.read("keep.life"), "***\n", "{first}");
    }
}

#[test]
fn with_output_redirected_typing_is_still_seen() {
    for terminal_type in ["xterm", "dumb"] {
        let folder = Folder::new();
        let mut shell = folder.program("sh");
        shell.args(["-c", "exec lifelab > out.txt"]).env("TERM", terminal_type);
        let mut terminal = Terminal::prompt(shell);
        terminal.enter("6 * 7");
        terminal.wait_for("life> 6 * 7");
        assert_eq!(folder.read("out.txt"), "42\n");
    }
}

#[test]
fn ctrl_c_works_on_a_dumb_terminal() {
    let folder = Folder::new();
    let mut command = folder.command(&["plus"]);
    command.env("TERM", "dumb");
    let mut terminal = Terminal::prompt(command);
    for (typed, shown) in [
        ("half a li", "half a li"),
        ("fn f() {\rlet x", "let x"),
        ("print(6 * 9); loop {}\r", "54"),
    ] {
        let earlier = terminal.prompts();
        terminal.send(typed);
        terminal.wait_for(shown);
        // A finished line must have been read before Ctrl-C, or the terminal itself would drop it.
        std::thread::sleep(std::time::Duration::from_millis(100));
        terminal.send("\x03");
        terminal.wait_for_prompt(earlier);
        assert_eq!(terminal.enter("population()"), "73");
    }
    terminal.send("\x04");
    assert!(terminal.wait_for_exit().success());
}

#[test]
fn no_control_character_in_a_users_text_reaches_the_terminal() {
    // This would swap the colours of all the text after it.
    const INVERSE: &str = "\x1b[7m";
    let folder = Folder::new();
    folder.write("a.rle", format!("#C {INVERSE}x\nx = 1, y = 1\no!"));
    folder.write(&format!("{INVERSE}.rhai"), format!("/* {INVERSE} \u{9b}7m */ stpe()"));
    for args in [
        &["a.rle", "-e", "print(to_text(\"rle\")); debug(to_text(\"mc\")); to_text(\"cells\")"][..],
        &[&format!("{INVERSE}.rhai")],
        &["-e", "print(files(\"*\")[0]); throw files(\"*\")[0]"],
        &["-e", "let m = #{}; m[files(\"*\")[0]] = [1]; plot(m); m"],
        &["report", &format!("{INVERSE}.life")],
        &[&format!("--{INVERSE}x")],
        &["--threads", &format!("{INVERSE}x")],
    ] {
        let mut terminal = Terminal::start(folder.command(args));
        terminal.wait_for("\\u{1b}[7m");
        terminal.wait_for_exit();
        let screen = terminal.screen();
        assert!(
            (0..60).all(|row| (0..100).all(|col| !screen.cell(row, col).unwrap().inverse())),
            "{args:?}"
        );
    }
}

#[test]
fn long_work_shows_progress_and_stops_at_ctrl_c() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder);
    for (work, progress) in [
        ("loop { try { [2, 1].sort(|a, b| { loop {} }) } catch {} }", "running"),
        ("let r = []; r.pad(10**5, #{n: 1}); loop { save_table(r, \"t.csv\") }", "of 100,000 rows"),
        ("soups(#{count: 10**6, rows: 300, cols: 300})", "of 1,000,000 soups"),
        (
            "resize(900, 900); set_rule(\"B2/S\"); randomize(0.5); let start = current(); step(10**12)",
            "generations (",
        ),
    ] {
        let earlier = terminal.prompts();
        terminal.send(&format!("{work}\r"));
        terminal.wait_for(progress);
        terminal.send("\x03");
        assert!(terminal.wait_for_prompt(earlier).contains("interrupted"));
    }
    assert_eq!(
        terminal.enter("generation() > 0 && start.advanced(generation()) == current()"),
        "true"
    );
}

#[test]
fn an_interrupted_script_has_status_130() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(folder.command(&["-e", "print(\"asleep\"); sleep(1000)"]));
    terminal.wait_for("asleep");
    terminal.send("\x03");
    assert_eq!(terminal.wait_for_exit().code(), Some(130));
}

#[test]
fn being_terminated_restores_the_terminal() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder);
    assert!(!terminal.is_restored());
    terminal.signal(libc::SIGTERM);
    terminal.wait_for_exit();
    assert!(eventually(|| terminal.is_restored()));
}

#[test]
fn without_a_display_the_prompt_still_works() {
    let folder = Folder::new();
    let mut terminal = Terminal::prompt(folder.command(&["--window"]));
    terminal.wait_for("there is no display");
    assert!(terminal.enter("open_window()").contains("there is no display"));
    assert_eq!(terminal.enter("population()"), "73");
}
