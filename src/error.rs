//! The one error type: a cause and, where there is one, a place.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::words;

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

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("interrupted")]
    Interrupted,
    #[error("cannot {action}: {}", describe_io(source))]
    Io { action: &'static str, source: io::Error },
    #[error("{0}")]
    Refused(String),
}

/// A position in a text, counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

/// Makes an [`Error`] from a format string.
macro_rules! error {
    ($($message:tt)*) => { $crate::error::Error::refused(format!($($message)*)) };
}

/// Returns an [`Error`] made from a format string.
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::error::error!($($message)*).into()) };
}

pub(crate) use {bail, error};

impl Error {
    fn new(cause: Cause) -> Self {
        Self(Box::new(Details { cause, file: None, place: None }))
    }

    pub(crate) fn refused(message: String) -> Self {
        Self::new(Cause::Refused(message))
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(Cause::Interrupted)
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

    pub(crate) fn is_interrupted(&self) -> bool {
        matches!(self.0.cause, Cause::Interrupted)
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
    words::uncapitalized(error.to_string().split(" (os error").next().unwrap_or_default())
}
