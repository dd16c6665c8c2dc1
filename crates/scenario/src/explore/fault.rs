//! The ways in which a program can go wrong.

use zeddy_basic::{Report, charset};
use zeddy_session::Listing;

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

    pub fn describe(self, listing: &Listing) -> String {
        let (line, name) = (self.line, listing.line_name(self.line));
        match self.kind {
            FaultKind::Report(code) => {
                let report = Report { code, line };
                let place = String::from_iter(listing.place(line).map(|it| format!(" at {it}")));
                format!("report {report}{place}: {}", report.meaning())
            }
            FaultKind::Reset => format!("a reset, at {name}"),
            FaultKind::Crash => format!("a crash of the machine code of {name}"),
            FaultKind::Hang => {
                format!("a loop at {name}, which nothing leaves and which changes nothing")
            }
        }
    }
}
