//! Exit statuses, and all that is written for a person to read.
//!
//! Names and lines come from other people's files, so every function here makes its text
//! [`printable`].

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use zeddy_session::{Error, ErrorKind, Notice, printable};

use crate::remedies::as_flag;

pub(crate) const HELP: &str = "\
Exit status:
  0  Report 0 or 9; --frames was reached with no error report; or nothing was to start
  1  A file or device could not be used
  2  Wrong arguments
  3  Another report, or a reply that BASIC refused
  4  The program waits at INPUT and no replies are left
  5  No end within --timeout
  6  The program reset the machine, or needs the original ROM or an add-on's";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Success = 0,
    Failure = 1,
    WrongArguments = 2,
    ErrorReport = 3,
    WaitingForInput = 4,
    Timeout = 5,
    Crashed = 6,
    /// The process dies of the signal, and a shell gives this for Ctrl-C.
    Interrupted = 130,
}

impl Status {
    /// Tells the user about an error, and gives the status for it.
    pub(crate) fn report(error: &anyhow::Error) -> Self {
        // Whoever was reading, `head` perhaps, has all that they want.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Self::Success;
        }
        say(notice_of(error));
        match error.downcast_ref::<Error>().map(Error::kind) {
            Some(ErrorKind::Argument) => Self::WrongArguments,
            Some(ErrorKind::RefusedReply) => Self::ErrorReport,
            Some(ErrorKind::Timeout) => Self::Timeout,
            Some(ErrorKind::Reset | ErrorKind::NeedsOriginalRom | ErrorKind::NeedsHardware) => {
                Self::Crashed
            }
            Some(ErrorKind::Interrupted) => Self::Interrupted,
            _ => Self::Failure,
        }
    }
}

/// Writes a message on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn say(notice: impl Into<Notice>) {
    let message = notice.into().worded(as_flag);
    let _ = writeln!(io::stderr(), "zeddy: {}", printable(message));
}

/// An error with all its context. One of the session's keeps its remedies.
pub(crate) fn notice_of(error: &anyhow::Error) -> Notice {
    let innermost = error.root_cause();
    let notice = match innermost.downcast_ref::<Error>() {
        Some(error) => error.into(),
        None => Notice::new(innermost.to_string()),
    };
    let contexts = error.chain().rev().skip(1);
    contexts.fold(notice, Notice::about)
}

/// Writes text on standard output.
pub(crate) fn print(text: impl Display) -> io::Result<()> {
    io::stdout().write_all(printable(text).as_bytes())
}

/// Writes on standard error what a library has laid out, in its colours if `plain` is safe as it is.
pub(crate) fn print_styled_error(plain: &str, styled: impl Display) {
    let safe = printable(plain);
    let _ = if safe == plain && wants_colour(&io::stderr()) {
        write!(io::stderr(), "{styled}")
    } else {
        write!(io::stderr(), "{safe}")
    };
}

pub(crate) fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
