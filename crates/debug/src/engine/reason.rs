//! Why a program has stopped.

use zeddy_basic::Report;
use zeddy_machine::Transfer;
use zeddy_session::Notice;

use crate::expression::basic::BasicValue;

/// Why the program stopped. A number is that of a breakpoint.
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
}
