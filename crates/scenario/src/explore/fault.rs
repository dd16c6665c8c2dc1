//! The ways in which a program can go wrong.

use std::fmt;

use zeddy_basic::{Report, charset};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    /// The BASIC line that was running, or that called the machine code.
    pub line: u16,
    pub kind: FaultKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    /// An error report, by its code.
    Report(u8),
    Reset,
    /// Machine code has jumped to where there is none.
    Crash,
    /// A loop that nothing leaves, and that changes nothing.
    Hang,
}

impl Fault {
    pub(super) fn file_name(self) -> String {
        let code = match self.kind {
            FaultKind::Report(code @ ..36) => charset::to_text(&[code + charset::DIGIT_0]),
            FaultKind::Report(code) => code.to_string(),
            FaultKind::Reset => "reset".into(),
            FaultKind::Crash => "crash".into(),
            FaultKind::Hang => "hang".into(),
        };
        format!("fault-{code}-{}.toml", self.line)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line;
        match self.kind {
            FaultKind::Report(code) => {
                let report = Report { code, line };
                write!(formatter, "report {report}: {}", report.meaning())
            }
            FaultKind::Reset => write!(formatter, "a reset, at line {line}"),
            FaultKind::Crash => write!(formatter, "a crash of the machine code of line {line}"),
            FaultKind::Hang => write!(
                formatter,
                "a loop at line {line}, which nothing leaves and which changes nothing"
            ),
        }
    }
}
