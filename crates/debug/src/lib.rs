//! A debugger that speaks BASIC as well as Z80, and a profiler.
//!
//! [`Debugger`] takes a [`Command`] and answers with a [`Pause`], both of them values. The
//! [`Console`] turns typed lines into the one and the other into text; an editor's adapter needs
//! neither. It never changes how the machine runs, and costs nothing when unused.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod breakpoint;
mod console;
mod debugger;
mod disassembler;
mod evaluate;
mod names;
mod profile;
mod search;
pub mod stacks;

pub use breakpoint::{Breakpoint, Space, VariablePart};
pub use console::Console;
pub use debugger::{Command, Debugger, Pause};
pub use disassembler::{Instruction, disassemble};
pub use evaluate::{BasicValue, evaluate};
pub use names::{Names, REGISTERS};
pub use profile::{Profile, Trace};
pub use search::{StopReason, Until};
