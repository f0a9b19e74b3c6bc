//! Reading entries on a terminal that cannot move its cursor, such as a shell inside Emacs.
//!
//! rustyline can read there too, but it does not notice Ctrl-C, and it prompts on standard output.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustyline::error::ReadlineError;

use super::editor::PROMPT;
use super::entry;
use crate::script::Lab;

/// Whether this is one of the terminals on which rustyline does not edit.
pub fn is_needed() -> bool {
    std::env::var("TERM")
        .is_ok_and(|name| ["dumb", "cons25", "emacs"].contains(&&*name.to_lowercase()))
}

#[derive(Default)]
pub struct PlainReader {
    /// A read cannot be interrupted, so each is made by a thread. It outlasts a Ctrl-C.
    pending_line: Option<Receiver<io::Result<String>>>,
}

impl PlainReader {
    /// Answers as rustyline's `readline` does.
    pub fn read(&mut self, lab: &Lab) -> rustyline::Result<String> {
        lab.control().resume();
        if lab.console.out.is_terminal {
            lab.console.write(PROMPT).map_err(io::Error::other)?;
        } else {
            lab.console.remark_part(PROMPT);
        }
        let mut text = String::new();
        loop {
            text += self.line(lab)?.trim_end_matches(['\r', '\n']);
            if !entry::is_unfinished(&text, true) {
                return Ok(text);
            }
            text.push('\n');
        }
    }

    fn line(&mut self, lab: &Lab) -> rustyline::Result<String> {
        let receiver = self.pending_line.take().unwrap_or_else(start_reading);
        while !lab.control().is_interrupted() {
            if let Ok(line) = receiver.recv_timeout(Duration::from_millis(20)) {
                let line = line?;
                return if line.is_empty() { Err(ReadlineError::Eof) } else { Ok(line) };
            }
        }
        self.pending_line = Some(receiver);
        lab.console.remark("");
        Err(ReadlineError::Interrupted)
    }
}

fn start_reading() -> Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut line = String::new();
        sender.send(io::stdin().read_line(&mut line).map(|_| line))
    });
    receiver
}
