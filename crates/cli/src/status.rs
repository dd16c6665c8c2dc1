//! Exit statuses, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use zeddy_session::{Error, ErrorKind};

pub const HELP: &str = "\
Exit status:
  0  Report 0 or 9; --frames was reached with no error report; or nothing was to start
  1  A file or device could not be used
  2  Wrong arguments
  3  Another report, or a reply that BASIC refused
  4  The program waits at INPUT and no replies are left
  5  No end within --timeout
  6  The program reset the machine, or needs the original ROM or an add-on's";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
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
    pub fn report(error: &anyhow::Error) -> Self {
        // Whoever was reading, `head` perhaps, has all that they want.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Self::Success;
        }
        say(format_args!("{error:#}"));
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
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "zeddy: {message}");
}
