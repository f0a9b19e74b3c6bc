//! The prompt.

mod complete;
mod editor;
mod entry;

use std::path::PathBuf;

use anstyle::Style;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor};

use self::complete::Vocabulary;
use self::editor::Assistant;
use crate::console::signals;
use crate::error::error;
use crate::format::Pattern;
use crate::script::{Interpreter, Lab, Source, Stop};

const PROMPT: &str = "life> ";
const HISTORY_ENTRIES: usize = 5000;

/// Returns when the user leaves.
pub fn run(interpreter: &mut Interpreter) -> Result<(), Stop> {
    let lab = std::rc::Rc::clone(&interpreter.lab);
    let broken = |cause: ReadlineError| lab.stop(&error!("cannot read from the terminal: {cause}"));
    signals::guard_terminal();
    let config = Config::builder()
        .max_history_size(HISTORY_ENTRIES)
        .map_err(broken)?
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .color_mode(if lab.console.out.has_color {
            ColorMode::Enabled
        } else {
            ColorMode::Disabled
        })
        .build();
    let mut editor = Editor::<Assistant, FileHistory>::with_config(config).map_err(broken)?;
    let mut history = history_file();
    // There is none the first time.
    history.iter().for_each(|path| drop(editor.load_history(path)));

    lab.console.remark(&format!(
        "lifelab {}. Try `help`, or `load(\"glider\"); show()`. `quit` leaves.",
        env!("CARGO_PKG_VERSION")
    ));
    loop {
        if lab.has_changed_board.take() {
            let status = lab.session.read(|live| live.board().status());
            lab.console.remark(&lab.console.err.paint(&status, Style::new().dimmed()));
        }
        editor.set_helper(Some(Assistant::new(Vocabulary::of(interpreter), lab.console.size().0)));
        let line = match editor.readline(PROMPT) {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(cause)) if cause.kind() == std::io::ErrorKind::InvalidData => {
                lab.console.error("that line is not UTF-8 text");
                continue;
            }
            Err(cause) => return Err(broken(cause)),
        };
        editor.add_history_entry(line.trim_end()).map_err(broken)?;
        if let Some(Err(cause)) = history.as_ref().map(|path| editor.append_history(path)) {
            lab.console.notice(&format!("the history cannot be kept: {cause}"));
            history = None;
        }

        lab.control().resume();
        lab.session.catch_up();
        if entry::is_farewell(&line) {
            return Ok(());
        } else if entry::is_pattern(&line) {
            load_pasted(&line, &lab);
        } else if interpreter.run_and_print(&Source::typed("<prompt>", &line))
            == Err(Stop::ClosedPipe)
        {
            return Err(Stop::ClosedPipe);
        }
    }
}

fn load_pasted(text: &str, lab: &Lab) {
    let loaded = Pattern::parse(text, None, lab.control()).and_then(|pattern| {
        lab.noting(|notices| lab.session.change(|live| live.load(pattern, lab.control(), notices)))
    });
    match loaded {
        Ok(()) => lab.has_changed_board.set(true),
        Err(error) => drop(lab.stop(&error)),
    }
}

fn history_file() -> Option<PathBuf> {
    let folder = dirs::state_dir().or_else(dirs::data_local_dir)?.join("lifelab");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}
