//! Running, stopping, going back, and changing what has stopped.

pub(crate) mod backtrace;
pub(crate) mod breakpoint;
pub(crate) mod change;
pub(crate) mod debugger;
pub(crate) mod hits;
pub(crate) mod reason;
mod reverse;
pub(crate) mod search;
