//! The real window, with a real mouse and keyboard. These need Xvfb and xdotool, and some need xclip,
//! setxkbmap or xrdb.
#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use common::terminal::Terminal;
use common::{Folder, code_blocks, eventually, run};
use lifelab::Board;
use lifelab::internals::window_on;

/// An X server of the test's own.
struct Display {
    server: Child,
    name: String,
    /// The server keeps its screen in a file here.
    folder: Folder,
}

impl Display {
    fn start() -> Self {
        Self::with_depth(24)
    }

    fn with_depth(depth: u32) -> Self {
        let folder = Folder::new();
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]);
        command.args(["-screen", "0", &format!("1400x1000x{depth}")]);
        command.arg("-fbdir").arg(folder.path(""));
        let mut server = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb should be installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, name: format!(":{number}"), folder }
    }

    /// How many of the screen's pixels have that value.
    fn count_pixels(&self, value: u32) -> usize {
        let file = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        // The pixels come last, after a header.
        file.rchunks_exact(4).filter(|&pixel| pixel == value.to_ne_bytes()).count()
    }

    fn run(&self, program: &str, args: &str) -> String {
        let output =
            Command::new(program).env("DISPLAY", &self.name).args(args.split(' ')).output();
        let output = output.unwrap_or_else(|_| panic!("{program} should be installed"));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    fn xdotool(&self, args: &str) -> String {
        self.run("xdotool", args)
    }

    /// xclip stays to hand the text over, until the server stops.
    fn set_clipboard(&self, text: &str) {
        self.folder.write("clipboard", text);
        let mut xclip = Command::new("xclip");
        xclip
            .env("DISPLAY", &self.name)
            .args(["-selection", "clipboard"])
            .arg(self.folder.path("clipboard"));
        xclip
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .expect("xclip should be installed");
        assert!(eventually(|| self.clipboard() == text.trim()));
    }

    fn clipboard(&self) -> String {
        self.run("xclip", "-selection clipboard -out")
    }

    /// Empty if there is none.
    fn window(&self) -> String {
        self.xdotool("search --onlyvisible --name ^lifelab")
    }

    fn stop(&mut self) {
        if self.server.try_wait().unwrap().is_none() {
            // SAFETY: the process is our own child. Asked this way, it removes its socket.
            unsafe { libc::kill(self.server.id() as i32, libc::SIGTERM) };
            self.server.wait().unwrap();
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The prompt and the window, on one board.
struct Desk {
    terminal: Terminal,
    folder: Folder,
    display: Display,
    window: String,
}

impl Desk {
    fn open(pattern: &str) -> Self {
        Self::open_on(Display::start(), pattern, &[])
    }

    fn open_on(display: Display, pattern: &str, variables: &[(&str, &str)]) -> Self {
        let folder = Folder::new();
        let mut command = folder.command(&[pattern, "--window"]);
        command.env("DISPLAY", &display.name).envs(variables.iter().copied());
        let terminal = Terminal::prompt(command);
        let desk = Self { window: display.window(), terminal, folder, display };
        desk.display.xdotool(&desk.to((600, 745)));
        desk
    }

    /// The xdotool words that move the pointer there.
    fn to(&self, (x, y): (i32, i32)) -> String {
        format!("mousemove --window {} {x} {y}", self.window)
    }

    /// Of a 50×50 board, as first shown.
    fn to_cell(&self, row: i64, col: i64) -> String {
        self.to(window_on(Board::default()).position_of_cell(row, col))
    }

    fn click(&self, label: &str) {
        self.display.xdotool(&format!(
            "{} click 1",
            self.to(window_on(Board::default()).position_of(label).unwrap())
        ));
    }

    /// Asks at the prompt until the answer comes.
    #[track_caller]
    fn expect(&mut self, question: &str, answer: &str) {
        let mut answers = (0..100).map(|tries| {
            std::thread::sleep(std::time::Duration::from_millis(5 * tries));
            self.terminal.enter(question)
        });
        assert!(
            answers.any(|given| given == answer),
            "{question} is {}",
            self.terminal.enter(question)
        );
    }

    #[track_caller]
    fn expect_rest(&mut self) {
        self.expect("let before = generation(); sleep(0.1); generation() == before", "true");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn no_click_is_lost_and_a_drag_has_no_gaps() {
    let mut desk = Desk::open("empty");
    let clicks = Vec::from_iter(
        (0..50).map(|col| format!("{} mousedown 1 mouseup 1", desk.to_cell(3, col))),
    );
    desk.display.xdotool(&clicks.join(" "));
    desk.expect("bounds().cols + population()", "100");
    desk.display.xdotool(&format!(
        "{} mousedown 1 {} mouseup 1",
        desk.to_cell(10, 5),
        desk.to_cell(10, 44)
    ));
    desk.expect("population()", "90");
    desk.display.xdotool("key ctrl+z");
    desk.expect("population()", "50");
    desk.display.xdotool("key ctrl+shift+z");
    desk.expect("population()", "90");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn every_control_acts_on_the_prompts_board() {
    let mut desk = Desk::open("empty");
    for (label, question, answer) in [
        ("Fish", "population()", "9"),
        ("Plus", "population()", "73"),
        ("Flying machine", "population()", "25"),
        ("Clear space", "population()", "0"),
        ("Random", "population() > 500", "true"),
        ("Clear", "population()", "0"),
        ("Undo", "population() > 500", "true"),
        ("Redo", "population()", "0"),
        ("Glider", "population()", "5"),
        ("Reflect", "topology()", "reflect"),
        ("Plane", "topology()", "plane"),
        ("Klein", "topology()", "klein"),
        ("Cross", "topology()", "cross"),
        ("Sphere", "topology()", "sphere"),
        ("Flat", "topology()", "flat"),
        ("Torus", "topology()", "torus"),
        ("Step", "generation()", "1"),
        ("Reset", "generation()", "0"),
        ("Go", "generation() > 0", "true"),
    ] {
        desk.click(label);
        desk.expect(question, answer);
    }
    ["Slow", "Medium", "Fast", "Light", "Max"].into_iter().for_each(|label| desk.click(label));
    desk.expect("generation() > 100_000", "true");
    desk.click("Go");
    desk.expect_rest();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_play_step_and_reset() {
    let mut desk = Desk::open("glider");
    desk.display.xdotool("key --delay 1 n n n");
    desk.expect("generation()", "3");
    desk.display.xdotool("key 4 space");
    desk.expect("generation() > 20", "true");
    desk.display.xdotool("key r");
    desk.expect("generation()", "0");

    let earlier = desk.terminal.prompts();
    desk.terminal.send("run(10**6)\r");
    desk.terminal.wait_for("of 1,000,000 generations");
    desk.display.xdotool("key space");
    assert!(desk.terminal.wait_for_prompt(earlier).contains("stopped in the window"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_view_zooms_pans_fits_and_resizes() {
    let mut desk = Desk::open("empty");
    let click_finds = |desk: &mut Desk, moves: &str, cell: &str| {
        desk.display.xdotool(&format!("{moves} click 1"));
        desk.expect("cells()", &format!("[{cell}]"));
        desk.terminal.enter("clear()");
    };
    let (here, there) = (desk.to_cell(10, 40), desk.to_cell(30, 20));
    click_finds(&mut desk, &format!("{here} click 4 click 4"), "[10, 40]");
    click_finds(&mut desk, &format!("{here} mousedown 3 {there} mouseup 3"), "[10, 40]");
    click_finds(&mut desk, "key Right Down sleep 0.2", "[14, 44]");
    click_finds(&mut desk, "key f sleep 0.2", "[30, 20]");
    ["+", "Follow", "−", "−", "Fit", "Keys (?)", "Keys (?)"]
        .into_iter()
        .for_each(|label| desk.click(label));
    click_finds(&mut desk, &here, "[10, 40]");

    let mut larger = window_on(Board::default());
    larger.resize((1300, 900));
    let moves = format!(
        "windowsize --sync {} 1300 900 sleep 0.3 {}",
        desk.window,
        desk.to(larger.position_of_cell(49, 0))
    );
    click_finds(&mut desk, &moves, "[49, 0]");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_picker_saves_and_opens() {
    let mut desk = Desk::open("fish");
    desk.click("Save");
    desk.display.xdotool("type Mine_1");
    desk.display.xdotool("key Return");
    assert!(eventually(|| desk.folder.path("Mine_1.life").exists()));
    desk.terminal.enter("load(\"plus\")");
    desk.click("Open");
    desk.display.xdotool("type Mine_1.life");
    desk.display.xdotool("key Return");
    desk.expect("population()", "9");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_answers_during_a_long_step() {
    let mut desk = Desk::open("empty");
    let earlier = desk.terminal.prompts();
    desk.terminal.send("resize(2000, 2000); set_rule(\"Seeds\"); randomize(0.5); step(10**12)\r");
    desk.terminal.wait_for("generations (");
    desk.click("Go");
    assert!(desk.terminal.wait_for_prompt(earlier).contains("interrupted"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn closing_the_window_leaves_the_prompt_and_it_opens_again() {
    let mut desk = Desk::open("plus");
    for way in ["key ctrl+w", "windowclose"] {
        desk.display.xdotool(&way.replace("windowclose", &format!("windowclose {}", desk.window)));
        assert!(eventually(|| desk.display.window().is_empty()));
        assert_eq!(desk.terminal.enter("sleep(0.2); open_window(); population()"), "73");
        desk.window = desk.display.window();
        assert!(!desk.window.is_empty());
    }
    desk.click("Step");
    desk.expect("generation()", "1");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_the_display_restores_the_terminal() {
    let mut desk = Desk::open("plus");
    desk.display.stop();
    desk.terminal.wait_for_exit();
    assert!(eventually(|| desk.terminal.is_restored()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_takes_keys_without_its_input_method_or_its_locale() {
    for variable in [("XMODIFIERS", "@im=ibus"), ("LC_ALL", "xx_YY.unknown")] {
        let mut desk = Desk::open_on(Display::start(), "glider", &[variable]);
        desk.display.xdotool("key n n");
        desk.expect("generation()", "2");
        desk.display.xdotool("key ctrl+s type Typed");
        desk.display.xdotool("key Return");
        assert!(eventually(|| desk.folder.path("Typed.life").exists()), "{variable:?}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn patterns_go_to_and_from_other_programs() {
    let mut desk = Desk::open("glider");
    desk.display.xdotool(&format!(
        "key s {} mousedown 1 {} mouseup 1",
        desk.to_cell(12, 22),
        desk.to_cell(16, 27)
    ));
    desk.expect("selection() == #{row: 12, col: 22, rows: 5, cols: 6}", "true");
    desk.display.xdotool("key ctrl+x");
    desk.expect("population()", "0");
    assert!(desk.display.clipboard().starts_with("x = 3, y = 3, rule = B3/S23\n"));

    desk.display.set_clipboard("!Name: Blinker\r\nOOO");
    desk.display.xdotool(&format!("{} key ctrl+v", desk.to_cell(30, 30)));
    // The floating cells, and the outline round them, have this colour.
    assert!(eventually(|| desk.display.count_pixels(0xf0c078) > 50));
    desk.display.xdotool("key t click 1");
    desk.expect("cells()", "[[29, 30], [30, 30], [31, 30]]");
    desk.terminal.enter("select(29, 30, 1, 1)");
    desk.display.xdotool("key Delete");
    desk.expect("population()", "2");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_last_view_of_a_drawing_asks_before_it_closes() {
    let (display, folder) = (Display::start(), Folder::new());
    let mut command = folder.command(&["empty", "-w", "-e", "print(\"ready\")"]);
    command.env("DISPLAY", &display.name);
    let mut terminal = Terminal::start(command);
    terminal.wait_for("ready");
    let first = display.window();
    display.xdotool(&format!("mousemove --window {first} 600 300 click 1"));
    assert!(eventually(
        || display.xdotool(&format!("getwindowname {first}")) == "lifelab: empty (changed)"
    ));
    display.xdotool(&format!("key ctrl+w Escape sleep 0.3 windowclose {first} sleep 0.5"));
    assert!(eventually(|| !display.window().is_empty()));
    display.xdotool("sleep 0.3 key Return type kept");
    display.xdotool("key Return");
    assert!(terminal.wait_for_exit().success());
    assert_eq!(folder.read("kept.life").matches('*').count(), 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_prompt_warns_once_before_a_drawing_is_lost() {
    let mut desk = Desk::open("empty");
    desk.display.xdotool(&format!("{} click 1", desk.to_cell(3, 3)));
    desk.expect("population()", "1");
    assert!(desk.terminal.enter("quit").contains("your drawing is not saved"));
    desk.terminal.send("\x04");
    assert!(desk.terminal.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_held_space_toggles_once_and_a_held_step_goes_on() {
    let mut desk = Desk::open("glider");
    desk.display.xdotool("keydown n sleep 1.2 keyup n");
    desk.expect("generation() > 3", "true");
    desk.display.xdotool("key r 4 keydown space sleep 1");
    // Each toggle would show as a pause.
    for _ in 0..10 {
        desk.expect("let before = generation(); sleep(0.1); generation() - before > 7", "true");
    }
    desk.display.xdotool("keyup space key space");
    desk.expect_rest();
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn keys_work_on_german_and_russian_layouts() {
    let on_layout = |layout: &str| {
        let display = Display::start();
        // The server gives up its layout at the first key that xdotool sends.
        display.xdotool("key shift");
        display.run("setxkbmap", layout);
        Desk::open_on(display, "glider", &[])
    };
    // Keys are given by their codes. These are where an English keyboard has N, Z, S and A.
    let mut desk = on_layout("ru");
    desk.display.xdotool("key 57 57");
    desk.expect("generation()", "2");
    desk.display.xdotool("key ctrl+52");
    desk.expect("generation()", "0");
    desk.display.xdotool("key ctrl+39 38 Return");
    assert!(eventually(|| desk.folder.path("ф.life").exists()));

    // These are plus, S, the acute accent, E, and with AltGr the at sign.
    let desk = on_layout("de");
    desk.display.xdotool("key ctrl+35 ctrl+39 21 26 ISO_Level3_Shift+24 Return");
    assert!(eventually(|| desk.folder.path("é@.life").exists()));
    assert!(desk.folder.read(".config/lifelab/window.json").contains("\"scale\": 1.25"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xrdb"]
fn the_window_suits_the_screens_dpi() {
    let display = Display::start();
    display.folder.write("resources", "Xft.dpi: 120\n");
    display.run("xrdb", &format!("-nocpp {}", display.folder.path("resources").display()));
    let desk = Desk::open_on(display, "glider", &[]);
    let geometry = desk.display.xdotool(&format!("getwindowgeometry {}", desk.window));
    assert!(geometry.ends_with("1300x900"), "{geometry}");
}

/// The window is refused at the start and again later, and each time the prompt goes on with its board.
#[track_caller]
fn assert_refused(display: &Display, variables: &[(&str, &str)], cause: &str) {
    let folder = Folder::new();
    let mut command = folder.command(&["glider", "--window"]);
    command.env("DISPLAY", &display.name).envs(variables.iter().copied());
    let mut terminal = Terminal::prompt(command);
    terminal.wait_for(cause);
    let answer = terminal.enter("open_window()");
    assert!(answer.contains(cause), "{answer}");
    assert_eq!(terminal.enter("population()"), "5");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_display_with_few_colours_is_refused_and_the_board_is_kept() {
    for depth in [8, 15, 16] {
        assert_refused(&Display::with_depth(depth), &[], &format!("colour depth is {depth}"));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn broken_locale_files_are_reported_and_the_board_is_kept() {
    let locales = Folder::new();
    locales.write("locale.dir", "C/XLC_LOCALE: C\n");
    locales.write("C/XLC_LOCALE", "");
    let path = locales.path("");
    assert_refused(&Display::start(), &[("XLOCALEDIR", path.to_str().unwrap())], "no input method");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_colours_are_the_same_at_depths_24_and_30() {
    // A live cell is 0x7fe0c3, which with ten bits to each primary is (509, 898, 782).
    for (depth, alive) in [(24, 0x7fe0c3), (30, 509 << 20 | 898 << 10 | 782)] {
        let desk = Desk::open_on(Display::with_depth(depth), "plus", &[]);
        assert!(eventually(|| desk.display.count_pixels(alive) > 73 * 100), "at depth {depth}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn after_a_script_the_window_stays_until_it_is_closed() {
    let (display, folder) = (Display::start(), Folder::new());
    let mut command = folder.command(&["-w", "-e", "print(\"finished\")"]);
    command.env("DISPLAY", &display.name);
    let mut terminal = Terminal::start(command);
    terminal.wait_for("finished");
    display.xdotool(&format!("sleep 0.3 mousemove --window {} 500 500", display.window()));
    assert!(terminal.child.try_wait().unwrap().is_none());
    display.xdotool("key ctrl+w");
    assert!(terminal.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_manuals_examples_with_a_window_run() {
    let (display, mut count) = (Display::start(), 0);
    for (_, text) in common::manual() {
        // A page's earlier examples make the files that its later ones show.
        let folder = Folder::like_a_clone();
        let scripts = code_blocks(&text, "rhai").into_iter().map(|code| ("lifelab", code));
        let commands = code_blocks(&text, "sh").into_iter().flat_map(str::lines);
        let commands =
            commands.filter(|line| line.starts_with("lifelab") && line.contains("--window"));
        for (line, code) in scripts.chain(commands.map(|line| (line, ""))) {
            let mut shell = folder.program("sh");
            shell.args(["-c", line]).env("DISPLAY", &display.name);
            run(shell, &format!("{code}\n;close_window()")).succeeded();
            count += usize::from(line.contains("--window") || code.contains("open_window"));
        }
    }
    assert!(count > 2, "{count}");
}
