//! What can go wrong.

use std::fmt::Display;
use std::path::Path;

use super::printable::printable_line;

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A program, ROM or other file could not be read, used or written.
    File,
    /// An option, a key's name or text to be typed makes no sense.
    Argument,
    /// BASIC refused a reply to INPUT. The reply has been rubbed out, and INPUT still waits.
    RefusedReply,
    /// The program did not get there within the time allowed.
    Timeout,
    /// The program ended, or came to an INPUT, before it got there.
    Stopped,
    /// The program reset the machine.
    Reset,
    /// The program depends on parts of Sinclair's ROM that zeddy's firmware does not have.
    NeedsOriginalRom,
    /// The program calls the ROM of an add-on that is not fitted.
    NeedsHardware,
    /// Only a front end's session can be asked to stop.
    #[doc(hidden)]
    Interrupted,
}

/// An error, with a message that says where, what, and how to fix it.
#[derive(Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// Which kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
        }
    }

    #[doc(hidden)]
    pub fn in_file(path: &Path, problem: impl Display) -> Self {
        let name = printable_line(path.display());
        Self::new(ErrorKind::File, format!("{name}: {problem}"))
    }
}

/// A failed test shows its error with `Debug`, so that is as readable as `Display`.
impl std::fmt::Debug for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:?}: {}", self.kind, self.message)
    }
}
