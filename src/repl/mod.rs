//! The prompt.

mod complete;
mod editor;
mod entry;
mod input;
mod plain;

use std::rc::Rc;

use anstyle::Style;
use anyhow::Context;

use self::input::Input;
use crate::error::{Error, Result};
use crate::format::Pattern;
use crate::script::{Interpreter, Lab, ScriptText, Stop};
use crate::words;

/// Returns when the user leaves.
pub fn run(interpreter: &mut Interpreter) -> anyhow::Result<()> {
    const CANNOT_READ: &str = "cannot read from the terminal";
    let lab = Rc::clone(&interpreter.lab);
    let mut input = Input::new(&lab.console).context(CANNOT_READ)?;
    lab.console.remark(&format!(
        "lifelab {}. Try `help`, or `load(\"glider\"); show()`. `quit` leaves.",
        env!("CARGO_PKG_VERSION")
    ));
    show_status(&lab);
    loop {
        // The user has seen any failure, so it does not decide the exit status.
        lab.has_failed.set(false);
        let Some(entry) = input.read(interpreter).context(CANNOT_READ)? else { return Ok(()) };
        lab.control().resume();
        lab.session.catch_up();
        run_entry(&entry, interpreter)?;
    }
}

/// An error or Ctrl-C drops the rest of a paste, which might otherwise save a board that was never loaded.
fn run_entry(entry: &str, interpreter: &mut Interpreter) -> anyhow::Result<()> {
    let lab = Rc::clone(&interpreter.lab);
    let mut statements = entry::statements(entry).into_iter();
    for statement in statements.by_ref() {
        let result = run_statement(statement, interpreter);
        let has_failed = result.is_err() || lab.has_failed.get();
        match result {
            Ok(()) | Err(Stop::Failed) => {}
            Err(Stop::Aborted(error)) => show_error(error, &lab)?,
            Err(exit @ Stop::Exit(_)) => return Err(exit.into()),
        }
        show_status(&lab);
        if has_failed || lab.control().is_interrupted() {
            break;
        }
    }
    let dropped = statements.flat_map(str::lines).count() as u64;
    if dropped > 0 {
        let lines = words::counted(dropped, "line");
        lab.console.notice(&format!("the rest of the paste ({lines}) was not run"));
    }
    Ok(())
}

/// Shows an error after which the prompt goes on. That is any but a closed pipe, which is returned.
pub fn show_error(error: Error, lab: &Lab) -> Result<()> {
    if error.is_closed_pipe() {
        return Err(error);
    } else if error.is_interrupted() {
        lab.console.interrupted();
    } else {
        lab.console.error(&error.to_string());
    }
    Ok(())
}

fn run_statement(text: &str, interpreter: &mut Interpreter) -> Result<(), Stop> {
    if entry::is_quit(text) {
        Err(Stop::Exit(0))
    } else if entry::is_pattern(text) {
        Ok(load_pasted(text, &interpreter.lab)?)
    } else {
        interpreter.run_and_print(&ScriptText::typed("<prompt>", text))
    }
}

fn load_pasted(text: &str, lab: &Lab) -> Result<()> {
    let pattern = Pattern::parse(text, None, lab.control())?;
    lab.noting(|notices| lab.session.change(|live| live.load(pattern, lab.control(), notices)))?;
    lab.has_changed_board.set(true);
    Ok(())
}

fn show_status(lab: &Lab) {
    if lab.has_changed_board.take() {
        let status = lab.session.read(|live| live.board().status());
        lab.console.remark(&lab.console.err.paint(&status, Style::new().dimmed()));
    }
}
