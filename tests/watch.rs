//! `watch()`, on a real pseudo-terminal.
#![cfg(unix)]

mod common;

use common::terminal::Terminal;
use common::{Folder, eventually};

fn watching(folder: &Folder, code: &str) -> Terminal {
    let mut terminal = Terminal::prompt(folder.command(&["glider"]));
    terminal.send(&format!("{code}\r"));
    terminal.wait_for("Q quit");
    terminal
}

#[track_caller]
fn assert_ordinary_screen(terminal: &Terminal) {
    assert!(eventually(
        || !terminal.screen().alternate_screen() && !terminal.screen().hide_cursor()
    ));
}

#[test]
fn it_plays_with_the_windows_keys_and_leaves_the_board_where_it_was_stopped() {
    let folder = Folder::new();
    let mut terminal = watching(&folder, "set_speed(\"slow\"); watch()");
    for (keys, text) in [
        ("rnnNт", "generation 4, population 5, 50×50 flat, stopped"),
        ("b-", "generation 3, population 5, 50×50 flat, stopped, zoom 1:2"),
        ("rb", "the board started at generation 0"),
        ("f5 ", "population 4, 50×50 flat, playing at Max"),
        ("rnn", "generation 2, population 5"),
    ] {
        terminal.send(keys);
        terminal.wait_for(text);
    }
    terminal.send("q");
    assert_ordinary_screen(&terminal);
    terminal.wait_for_prompt(1);
    assert_eq!(terminal.enter("generation()"), "2");
}

#[test]
fn it_follows_a_resize() {
    let folder = Folder::new();
    let terminal = watching(&folder, "watch()");
    terminal.resize(12, 100);
    terminal.wait_for("zoom 1:4");
    assert!(terminal.screen().contents().trim_end().lines().count() <= 12);
}

#[test]
fn it_ends_after_that_many_generations_also_for_a_value() {
    let folder = Folder::new();
    let code = "set_speed(0); let b = current(); b.watch(77); watch(1000); print(`${b.generation}+${generation()}`)";
    let mut terminal = Terminal::start(folder.command(&["glider", "-e", code]));
    assert!(terminal.wait_for_exit().success() && terminal.is_restored());
    terminal.wait_for("77+1000");
}

#[test]
fn it_plays_in_full_again_after_a_reset() {
    let folder = Folder::new();
    let code = r#"set_speed(1); let ends = "";
        for i in 0..8 { watch(6); reset(); watch(3); ends += generation(); reset(); }
        print(`<${ends}>`)"#;
    let mut terminal = Terminal::start(folder.command(&["glider", "-e", code]));
    assert!(terminal.wait_for_exit().success());
    terminal.wait_for("<33333333>");
}

#[test]
fn the_terminal_is_restored_however_it_ends() {
    let folder = Folder::new();
    for signal in [None, Some(libc::SIGINT), Some(libc::SIGTERM), Some(libc::SIGHUP)] {
        let mut terminal = Terminal::start(folder.command(&["glider", "-e", "watch()"]));
        terminal.wait_for("Q quit");
        match signal {
            Some(signal) => terminal.signal(signal),
            None => terminal.send("\x03"),
        }
        assert!(!terminal.wait_for_exit().success() && terminal.is_restored(), "{signal:?}");
        assert_ordinary_screen(&terminal);
    }
}
