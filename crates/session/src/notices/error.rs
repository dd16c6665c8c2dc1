//! What can go wrong.

use std::path::Path;

use super::notice::{Notice, Phrase};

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

/// A notice that ends what was being done. It says where, what, and how to fix it.
#[derive(Clone, thiserror::Error)]
#[error("{notice}")]
pub struct Error {
    kind: ErrorKind,
    notice: Notice,
}

impl Error {
    pub fn new(kind: ErrorKind, notice: impl Into<Notice>) -> Self {
        Self {
            kind,
            notice: notice.into(),
        }
    }

    pub fn in_file(path: &Path, problem: impl Into<Notice>) -> Self {
        Self::new(ErrorKind::File, problem.into().about(path.display()))
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub fn notice(&self) -> &Notice {
        &self.notice
    }

    /// See [`Notice::advise`].
    #[must_use]
    pub fn advise(self, advice: impl Into<Phrase>) -> Self {
        Self::new(self.kind, self.notice.advise(advice))
    }
}

impl From<Error> for Notice {
    fn from(error: Error) -> Self {
        error.notice
    }
}

impl From<&Error> for Notice {
    fn from(error: &Error) -> Self {
        error.notice.clone()
    }
}

/// A failed test shows its error with `Debug`, so that is as readable as `Display`.
impl std::fmt::Debug for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:?}: {}", self.kind, self.notice)
    }
}
