//! The terminal: results to standard output; notices, progress and errors to standard error.

mod progress;
pub mod signals;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use anstyle::{AnsiColor, Style};

use self::progress::Ticker;
use crate::error::{Error, Result};
use crate::session::Session;
use crate::words;

/// What one of the two output streams can show.
#[derive(Clone, Copy)]
pub struct Stream {
    pub is_terminal: bool,
    pub has_color: bool,
}

impl Stream {
    fn of(stream: impl IsTerminal) -> Self {
        let is_set = |name, test: fn(&str) -> bool| {
            std::env::var_os(name).is_some_and(|value| test(&value.to_string_lossy()))
        };
        let is_plain = is_set("NO_COLOR", |value| !value.is_empty())
            || is_set("TERM", |value| value == "dumb");
        Self { is_terminal: stream.is_terminal(), has_color: stream.is_terminal() && !is_plain }
    }

    pub fn paint(self, text: &str, style: Style) -> String {
        if self.has_color { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

pub struct Console {
    pub out: Stream,
    pub err: Stream,
    ticker: Option<Ticker>,
}

impl Console {
    pub fn new(session: &Arc<Session>) -> Self {
        let (out, err) = (Stream::of(io::stdout()), Stream::of(io::stderr()));
        Self { out, err, ticker: err.is_terminal.then(|| Ticker::start(session)) }
    }

    /// Columns and lines of standard output.
    pub fn size(&self) -> (usize, usize) {
        let size = terminal_size::terminal_size_of(io::stdout());
        size.map_or((80, 24), |(columns, lines)| (columns.0.into(), lines.0.into()))
    }

    /// Shows progress if the work takes more than a second.
    pub fn working<T>(&self, work: impl FnOnce() -> T) -> T {
        self.ticker.iter().for_each(|ticker| ticker.set_working(true));
        let result = work();
        self.ticker.iter().for_each(|ticker| ticker.set_working(false));
        result
    }

    /// Writes a result as it is, so it must not hold a user's text unescaped.
    pub fn write(&self, text: &str) -> Result<()> {
        let _hidden = self.ticker.as_ref().map(Ticker::hide);
        let mut out = io::stdout().lock();
        out.write_all(text.as_bytes())
            .and_then(|()| out.flush())
            .map_err(|error| Error::io("write the output", error))
    }

    /// Prints a line of a user's text.
    pub fn print(&self, text: &str) -> Result<()> {
        self.write(
            &(if self.out.is_terminal { words::printable(text) } else { text.to_owned() } + "\n"),
        )
    }

    /// Writes a line to standard error as it is.
    pub fn remark(&self, text: &str) {
        let _hidden = self.ticker.as_ref().map(Ticker::hide);
        // There is nowhere left to report a failure here.
        writeln!(io::stderr(), "{text}").ok();
    }

    pub fn notice(&self, text: &str) {
        self.labelled("note", AnsiColor::Yellow, text);
    }

    pub fn error(&self, text: &str) {
        self.labelled("error", AnsiColor::BrightRed, text);
    }

    fn labelled(&self, label: &str, color: AnsiColor, text: &str) {
        self.remark(&format!(
            "{}: {}",
            self.err.paint(label, color.on_default().bold()),
            words::printable(text)
        ));
    }
}
