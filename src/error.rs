//! What can go wrong.

use std::fmt;

use crate::budget::Stopped;

/// What an error advises for a text of several boards. The service has a route for those, and puts
/// that in its place.
pub(crate) const READ_ONE_AT_A_TIME: &str = "read them one at a time";

/// Why something was refused, or could not be done. It displays as a sentence with the cause, the
/// place and the mend, whose wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    cause: Option<Cause>,
    detail: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A board has no cells.
    Empty,
    /// A board's rows differ in length.
    Ragged,
    /// A symbol stands for no state.
    UnknownSymbol,
    /// A text could be read as more than one puzzle.
    Ambiguous,
    /// A size is beyond a limit.
    TooLarge,
    /// A value is out of its range, or does not go with another.
    Invalid,
    /// It is proven that there are too few boards of the kind that was asked for.
    NotGenerated,
    /// The work ended before it had any answer.
    Stopped(Stopped),
}

/// Tells apart the cases that one [`ErrorKind`] covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// Boards were not generated, since too few exist.
    Impossible,
    /// The mode or a limit on its button forbids a press.
    IllegalPress,
}

impl Error {
    /// Which kind it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Which case of its kind it is, where a program may need to know.
    pub fn cause(&self) -> Option<Cause> {
        self.cause
    }

    pub(crate) fn caused_by(self, cause: Cause) -> Self {
        Self {
            cause: Some(cause),
            ..self
        }
    }
}

impl ErrorKind {
    /// An error of this kind, which displays as `detail`.
    pub(crate) fn because(self, detail: impl Into<String>) -> Error {
        Error {
            kind: self,
            cause: None,
            detail: detail.into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Error {}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        let detail = match stopped {
            Stopped::Time => "The time ran out before there was an answer.",
            Stopped::TooLittleTime => "The work needs more time than its limit.",
            Stopped::OutOfReach => "The work is too large for any limit of time or memory.",
            Stopped::Overflow => {
                "The answer would need numbers beyond 2^53, or the work far larger ones."
            }
            Stopped::Memory => "The work needs more memory than its limit.",
            Stopped::Cancelled => "The work was cancelled before there was an answer.",
        };
        ErrorKind::Stopped(stopped).because(detail)
    }
}
