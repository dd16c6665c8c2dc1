//! A debugger that speaks BASIC as well as Z80, and a profiler.
//!
//! [`Debugger`] takes a [`Command`] and answers with a [`Pause`], both of them values.
//! [`console`] turns typed lines into the one and the other into text, and `zeddy-dap` does the
//! same with an editor's messages. It never changes how the machine runs, and costs nothing when unused.
//!
//! Each part uses only those before it: `stacks` and `z80` read the machine, `symbols` names what
//! is there, `expression` works values out, `engine` runs and stops, and `console` words it all.
//! `profile` needs no engine.
//!
//! This crate is internal to zeddy: its interface may change in any release.

pub mod console;
mod engine;
mod expression;
mod profile;
pub mod stacks;
mod symbols;
mod z80;

pub use engine::backtrace::StackFrame;
pub use engine::breakpoint::{Breakpoint, Space};
pub use engine::change::reach_first_line;
pub use engine::debugger::{Command, Debugger, Pause};
pub use engine::hits::HitCondition;
pub use engine::reason::StopReason;
pub use engine::search::Until;
pub use expression::assignment::assignment;
pub use expression::basic::BasicValue;
pub use expression::evaluation::{Evaluation, Location};
pub use expression::variable_part::VariablePart;
pub use profile::{CodeProfile, ProfileOutputs, Profiler};
pub use symbols::debug_info::{DebugInfo, Scope};
pub use symbols::source_map::{SourceLine, SourceMap};
pub use symbols::toolchain;
pub use z80::disassembler::{Instruction, disassemble, hex};
pub use z80::registers::Register;
