//! What can go wrong.

use std::path::Path;

use super::notice::{Notice, Phrase};

/// The kinds of [`Error`], which the library documents. An exit status goes by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    File,
    Argument,
    RefusedReply,
    Timeout,
    Stopped,
    Reset,
    NeedsOriginalRom,
    NeedsHardware,
    /// Only a front end's session can be asked to stop.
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
        Self::new(ErrorKind::File, problem.into().about_file(path))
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
