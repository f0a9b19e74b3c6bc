//! How the program ends: its exit status, what Ctrl-C does, and what becomes of unsaved drawings.

use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use super::args::{Cli, Command};
use crate::base::console::{Console, signals};
use crate::base::error::Error;
use crate::script::Stop;
use crate::session::Session;

const SUCCESS: u8 = 0;
pub const FAILURE: u8 = 1;
pub const INTERRUPTED: u8 = 130;

/// Without a prompt, work has this long to stop at Ctrl-C before the program ends regardless.
const TIME_TO_STOP: Duration = Duration::from_millis(50);

/// Before it ends, a census saves what it has, marking ends the programs that it runs, and tests show their failures.
const TIME_TO_CLEAR_UP: Duration = Duration::from_secs(2);

/// At the prompt a board would be lost, so only another Ctrl-C after this long ends the program.
const TIME_TO_STOP_AT_PROMPT: Duration = Duration::from_secs(3);

/// Shows the error, if it has not been shown, and gives the exit status. `has_failed` tells of an earlier
/// failure, which neither `exit(0)` nor a closed pipe may hide.
pub fn status(result: anyhow::Result<()>, has_failed: bool, console: &Console) -> u8 {
    let quiet_end = if has_failed { FAILURE } else { SUCCESS };
    let Err(error) = result else { return quiet_end };
    let cause = match error.downcast_ref::<Stop>() {
        Some(Stop::Exit(0)) => return quiet_end,
        Some(Stop::Exit(status)) => return *status,
        Some(Stop::Failed) => return FAILURE,
        Some(Stop::Aborted(cause)) => Some(cause),
        None => error.downcast_ref::<Error>(),
    };
    if cause.is_some_and(Error::is_closed_pipe) {
        quiet_end
    } else if cause.is_some_and(Error::is_interrupted) {
        say_interrupted();
        INTERRUPTED
    } else {
        console.failure(&error);
        FAILURE
    }
}

pub fn time_to_stop(cli: &Cli) -> Duration {
    match cli.command {
        Some(Command::Census(_) | Command::Mark(_) | Command::Test(_)) => TIME_TO_CLEAR_UP,
        _ => TIME_TO_STOP,
    }
}

/// Makes Ctrl-C interrupt the script. Some of rhai's own work cannot be interrupted, nor can a write to
/// a full pipe, so the program is ended if it does not answer.
pub fn handle_ctrl_c(session: &Arc<Session>, has_prompt: bool, time_to_stop: Duration) {
    let session = Arc::clone(session);
    let mut unanswered_since = Instant::now();
    signals::install(move || {
        if !session.control.is_interrupted() {
            unanswered_since = Instant::now();
        }
        session.interrupt();
        if !has_prompt {
            thread::sleep(time_to_stop);
            end_now(&session);
        } else if unanswered_since.elapsed() > TIME_TO_STOP_AT_PROMPT {
            end_now(&session);
        }
    });
}

/// Finishes the recovery files, and tells the user if there are any.
pub fn keep_drawings(session: &Session) {
    let kept = match session.recovery().finish() {
        0 => return,
        1 => "your unsaved drawing is kept; `lifelab --window` offers it".to_owned(),
        count => format!("your {count} unsaved drawings are kept; `lifelab --window` offers them"),
    };
    Console::new().notice(&kept);
}

/// While the result lives, a signal such as SIGTERM lets the last stroke reach its recovery file.
pub fn keep_drawings_at_signals(session: &Arc<Session>) -> signals::LastTask {
    let session = Arc::clone(session);
    signals::LastTask::new(move || {
        session.recovery().finish();
    })
}

fn end_now(session: &Session) -> ! {
    session.recovery().finish();
    // Standard error may be a full pipe too, so the message is not waited for.
    thread::spawn(say_interrupted);
    thread::sleep(Duration::from_millis(10));
    signals::exit(INTERRUPTED)
}

/// Two threads may come here at about the same time.
fn say_interrupted() {
    static SAID: Once = Once::new();
    SAID.call_once(|| Console::new().interrupted());
}
