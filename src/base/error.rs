//! The one error type: a cause and, where there is one, a place.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::english;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. It displays as a message that names the cause and the place.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Cause,
    file: Option<PathBuf>,
    place: Option<Place>,
}

/// What kind of thing went wrong, for a caller that wants to act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, a rule or an argument is wrong, or does not suit the board.
    BadInput,
    /// The memory budget has no room. A larger budget may help.
    OutOfMemory,
    /// A row, a column or a generation would pass ±2^62.
    OutOfRange,
    /// The system could not read or write something.
    Io,
    /// The user stopped the work.
    Interrupted,
    /// A result failed lifelab's own check. Nothing that the caller gave is at fault.
    Bug,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    BadInput(String),
    #[error("not enough memory for {0}")]
    OutOfMemory(String),
    #[error("{0}")]
    OutOfRange(String),
    #[error("cannot {action}: {}", describe_io(source))]
    Io { action: &'static str, source: io::Error },
    #[error("interrupted")]
    Interrupted,
    #[error("{0}; this is a bug in lifelab")]
    Bug(&'static str),
}

/// A position in a text, counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

/// Makes an [`Error`] for bad input from a format string.
macro_rules! error {
    ($($message:tt)*) => { $crate::base::error::Error::bad_input(format!($($message)*)) };
}

/// Returns an [`Error`] for bad input, made from a format string.
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::base::error::error!($($message)*).into()) };
}

pub(crate) use {bail, error};

impl Error {
    fn new(cause: Cause) -> Self {
        Self(Box::new(Details { cause, file: None, place: None }))
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        match self.0.cause {
            Cause::BadInput(_) => ErrorKind::BadInput,
            Cause::OutOfMemory(_) => ErrorKind::OutOfMemory,
            Cause::OutOfRange(_) => ErrorKind::OutOfRange,
            Cause::Io { .. } => ErrorKind::Io,
            Cause::Interrupted => ErrorKind::Interrupted,
            Cause::Bug(_) => ErrorKind::Bug,
        }
    }

    pub(crate) fn bad_input(message: String) -> Self {
        Self::new(Cause::BadInput(message))
    }

    /// `what` completes "not enough memory for ...".
    pub(crate) fn out_of_memory(what: String) -> Self {
        Self::new(Cause::OutOfMemory(what))
    }

    pub(crate) fn out_of_range(message: impl Into<String>) -> Self {
        Self::new(Cause::OutOfRange(message.into()))
    }

    /// `subject` is what would reach too far, such as "the pattern".
    pub(crate) fn past_the_edge(subject: &str) -> Self {
        Self::out_of_range(format!(
            "{subject} would reach past the limit of ±2^62 for rows and columns"
        ))
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(Cause::Interrupted)
    }

    pub(crate) fn bug(what: &'static str) -> Self {
        Self::new(Cause::Bug(what))
    }

    /// `action` completes "cannot ...".
    pub(crate) fn io(action: &'static str, source: io::Error) -> Self {
        // Our own errors travel through `io::Write` and `io::Read` boxed.
        source.downcast().unwrap_or_else(|source| Self::new(Cause::Io { action, source }))
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        if !self.is_interrupted() {
            self.0.file.get_or_insert_with(|| path.to_owned());
        }
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        if !self.is_interrupted() {
            self.0.place.get_or_insert(place);
        }
        self
    }

    /// For an error that was found in a part of a larger text.
    pub(crate) fn moved(mut self, to: impl FnOnce(Place) -> Place) -> Self {
        // A place in another file, such as a rule's, stays as it is.
        if self.0.file.is_none() {
            self.0.place = self.0.place.map(to);
        }
        self
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.kind() == ErrorKind::Interrupted
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(&self.0.cause, Cause::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, file, place } = &*self.0;
        if let Some(file) = file {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(Place { line, column }) = place {
            write!(f, "line {line}, column {column}: ")?;
        }
        cause.fmt(f)
    }
}

impl std::error::Error for Error {}

/// The system's message without its "(os error 2)".
fn describe_io(error: &io::Error) -> String {
    english::uncapitalized(error.to_string().split(" (os error").next().unwrap_or_default())
}
