//! Why a program has stopped.

use zeddy_basic::Report;
use zeddy_machine::Transfer;
use zeddy_session::{Emulator, Notice};

use crate::{BasicValue, Debugger, Evaluation, stacks};

/// Why the program stopped. A number is that of a [`Breakpoint`].
#[derive(Clone, Debug, PartialEq)]
pub enum StopReason {
    /// It has run as far as it was asked to.
    Arrived,
    Breakpoint(u32),
    /// A point's condition could not be worked out.
    BadCondition {
        point: u32,
        problem: String,
    },
    /// `line` is the one that changed it.
    Changed {
        point: u32,
        line: u16,
        old: Vec<BasicValue>,
        new: Vec<BasicValue>,
    },
    Accessed {
        point: u32,
        by: u16,
        transfer: Transfer,
        address: u16,
        value: u8,
    },
    Report(Report),
    /// The machine waits for a key, and no one is there to press one.
    Waiting,
    /// The machine can't go on as it should.
    Failed(Notice),
    /// The user asked.
    Paused,
    /// There is no more past to go back to.
    StartOfHistory,
}

impl StopReason {
    /// The number of the breakpoint that it comes from.
    pub fn breakpoint(&self) -> Option<u32> {
        match *self {
            Self::Breakpoint(point)
            | Self::BadCondition { point, .. }
            | Self::Changed { point, .. }
            | Self::Accessed { point, .. } => Some(point),
            _ => None,
        }
    }

    /// As a sentence. Arriving needs none.
    pub fn describe(&self, emulator: &Emulator, debugger: &Debugger) -> Option<String> {
        let info = &debugger.info;
        Some(match self {
            Self::Arrived => return None,
            Self::Breakpoint(number) => format!("Breakpoint {number}."),
            Self::BadCondition { point, problem } => {
                format!("The condition of breakpoint {point} failed with {problem}.")
            }
            Self::Changed {
                point: number,
                line,
                old,
                new,
            } => {
                let place = debugger.breakpoints().get(number)?.place()?;
                format!(
                    "Watchpoint {number}: line {line} changed {place} from {} to {}.",
                    Evaluation::Basic(old.clone()).summary(),
                    Evaluation::Basic(new.clone()).summary()
                )
            }
            Self::Accessed {
                point,
                by,
                transfer,
                address: at,
                value,
            } => {
                let access = match transfer {
                    Transfer::Write => format!("wrote ${value:02X} to {}", info.data_address(*at)),
                    Transfer::Output => format!("wrote ${value:02X} to port ${at:04X}"),
                    Transfer::Input => format!("read ${value:02X} from port ${at:04X}"),
                    Transfer::Read | Transfer::Fetch => {
                        format!("read ${value:02X} from {}", info.data_address(*at))
                    }
                };
                let (address, line) = (info.code_address(*by), info.at_line(*by));
                format!("Watchpoint {point}: {address}{line} {access}.")
            }
            Self::Report(report) => format!("Report {report}: {}.", emulator.explain(*report)),
            Self::Waiting if stacks::is_at_input(emulator.machine()) => {
                "INPUT waits: give `input TEXT`, and go on.".into()
            }
            Self::Waiting => {
                "No program is running: `run` starts it again, and `keys` types a command.".into()
            }
            Self::Failed(problem) => format!("Stopped: {}.", info.worded(problem)),
            Self::Paused => "Paused.".into(),
            Self::StartOfHistory => "This is the start of the history.".into(),
        })
    }
}
