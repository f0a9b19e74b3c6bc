//! The program: arguments, threads and the exit status.
//!
//! The main thread belongs to the window, as macOS demands; scripts and the prompt run on another.

mod args;
mod report;

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};
use crate::console::signals;
use crate::disk;
use crate::error::Error;
use crate::script::{self, Interpreter, Lab, Source, Stop};
use crate::session::{Session, Viewer, ViewerCall};
use crate::{repl, window};

/// Runs the `lifelab` command with the process's arguments. Call it on the main thread.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    if let Some(threads) = cli.threads {
        let cores = std::thread::available_parallelism().unwrap_or(threads);
        // It fails only if a host program has made the pool already.
        rayon::ThreadPoolBuilder::new().num_threads(threads.min(cores).get()).build_global().ok();
    }
    let (viewer, calls) = Viewer::new();
    let session = Arc::new(Session::new(cli.memory, viewer));
    signals::install(&session);

    let farewell = Farewell(Arc::clone(&session));
    let worker = std::thread::Builder::new()
        .stack_size(script::STACK_BYTES)
        .spawn(move || work(&cli, &{ farewell }.0));
    let status = match worker {
        Ok(worker) => {
            window::serve(&session, &calls);
            worker.join().unwrap_or(Err(Stop::Failed))
        }
        Err(cause) => Err(Lab::new(session, Vec::new()).stop(&Error::io("start a thread", cause))),
    };
    if !matches!(status, Err(Stop::Interrupted)) {
        // The window may have been closed while its Save was still being written.
        disk::wait_for_unfinished_files();
    }
    match status {
        Ok(()) | Err(Stop::ClosedPipe) => ExitCode::SUCCESS,
        Err(Stop::Failed) => ExitCode::FAILURE,
        Err(Stop::Interrupted) => ExitCode::from(signals::INTERRUPTED_STATUS),
    }
}

/// Releases the main thread however the worker ends.
struct Farewell(Arc<Session>);

impl Drop for Farewell {
    fn drop(&mut self) {
        self.0.viewer.tell(ViewerCall::Quit);
    }
}

fn wrong_usage(message: impl std::fmt::Display) -> ! {
    Cli::command()
        .error(ErrorKind::ValueValidation, crate::words::printable(&message.to_string()))
        .exit()
}

fn work(cli: &Cli, session: &Arc<Session>) -> Result<(), Stop> {
    let lab =
        Rc::new(Lab::new(Arc::clone(session), cli.operands.iter().skip(1).cloned().collect()));
    let write = |text: &str| lab.console.write(text).map_err(|error| lab.stop(&error));
    if let Some(shell) = cli.completions {
        let mut text = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "lifelab", &mut text);
        write(&String::from_utf8_lossy(&text))
    } else if cli.definitions {
        write(&script::help::definitions())
    } else if let Some(Command::Report(args)) = &cli.command {
        if cli.eval.is_some() || cli.window || cli.interactive || !cli.operands.is_empty() {
            wrong_usage("`report` takes no script, code, window or prompt");
        }
        report::run(args, &lab)
    } else {
        experiment(cli, &lab)
    }
}

/// Loads, runs, prompts and watches, as far as each is asked for.
fn experiment(cli: &Cli, lab: &Rc<Lab>) -> Result<(), Stop> {
    let (script, pattern) = match &cli.operands[..] {
        [first, ..] if is_script(&disk::expand(first)) => (Some(disk::expand(first)), None),
        [_, extra, ..] => wrong_usage(format!(
            "unexpected argument {extra:?}: only a script takes arguments; for several patterns, try `lifelab report`"
        )),
        operands => (None, operands.first().map(String::as_str)),
    };
    if script.is_some() && cli.eval.is_some() {
        wrong_usage("give either a script or -e, not both");
    }
    let has_program = script.is_some() || cli.eval.is_some();
    let session = &lab.session;
    if let Some(source) = pattern.or((cli.window && !has_program).then_some("plus")) {
        let open =
            |notices: &mut _| session.change(|live| live.open(source, lab.control(), notices));
        lab.console.working(|| lab.noting(open)).map_err(|error| lab.stop(&error))?;
        lab.has_changed_board.set(true);
    }
    let window =
        if cli.window { session.viewer.open().map_err(|error| lab.stop(&error)) } else { Ok(()) };

    // Dropping a large result can take seconds, and the process is about to end.
    let mut interpreter = std::mem::ManuallyDrop::new(Interpreter::new(Rc::clone(lab)));
    let mut status = match (&script, &cli.eval) {
        (Some(path), _) => Source::read(path, lab.control())
            .map_err(|error| lab.stop(&error))
            .and_then(|source| interpreter.run(&source).map(drop)),
        (None, Some(code)) => interpreter.run_and_print(&Source::typed("<code>", code)),
        (None, None) => Ok(()),
    };
    if cli.interactive || !has_program {
        if io::stdin().is_terminal() {
            return repl::run(&mut interpreter);
        }
        status = status.and_then(|()| interpreter.run(&read_stdin(lab)?).map(drop));
    }
    status?;

    // A window that a script opened stays too, if it is playing or somebody is there to see it.
    while session.viewer.is_open()
        && (cli.window || session.is_moving() || lab.console.err.is_terminal)
    {
        lab.control().check().map_err(|error| lab.stop(&error))?;
        std::thread::sleep(Duration::from_millis(50));
    }
    if lab.has_failed_check.get() { Err(Stop::Failed) } else { window }
}

fn is_script(path: &Path) -> bool {
    let starts_with_shebang = || {
        let mut start = [0; 2];
        std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"#!"
    };
    // Only a plain file can be looked into without taking anything from it.
    disk::extension(path) == "rhai" || (path.is_file() && starts_with_shebang())
}

/// Reads on another thread, so that Ctrl-C need not wait for the end of the input.
fn read_stdin(lab: &Lab) -> Result<Rc<Source>, Stop> {
    let (sender, receiver) = std::sync::mpsc::channel();
    let session = Arc::clone(&lab.session);
    std::thread::spawn(move || {
        sender.send(disk::read_stream(io::stdin(), 0, &session.control).and_then(disk::into_text))
    });
    loop {
        lab.control().check().map_err(|error| lab.stop(&error))?;
        if let Ok(text) = receiver.recv_timeout(Duration::from_millis(20)) {
            return Ok(Source::typed(
                "<stdin>",
                &text.map_err(|error| lab.stop(&error.in_file(Path::new("<stdin>"))))?,
            ));
        }
    }
}
