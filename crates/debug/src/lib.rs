//! A debugger that speaks BASIC as well as Z80, and a profiler.
//!
//! [`Debugger`] takes a [`Command`] and answers with a [`Pause`], both of them values.
//! [`console`] turns typed lines into the one and the other into text, and `zeddy-dap` does the
//! same with an editor's messages. It never changes how the machine runs, and costs nothing when unused.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod arithmetic;
mod backtrace;
mod breakpoint;
mod c_variables;
mod calls;
pub mod console;
mod debug_info;
mod debugger;
mod disassembler;
mod evaluate;
mod expression;
mod opcodes;
mod profile;
mod reason;
mod registers;
mod reverse;
mod search;
mod sources;
pub mod stacks;
pub mod toolchain;

pub use arithmetic::constant;
pub use backtrace::StackFrame;
pub use breakpoint::{Breakpoint, Space, VariablePart};
pub use c_variables::CVariables;
pub use calls::{ActiveCall, CallStack, Step};
pub use debug_info::{DebugInfo, Scope};
pub use debugger::{Command, Debugger, Pause};
pub use disassembler::{Instruction, disassemble, hex};
pub use evaluate::{BasicValue, assignment};
pub use expression::{Evaluation, Expression, Location};
pub use opcodes::Branch;
pub use profile::{CodeProfile, ProfileOutputs, Profiler};
pub use reason::StopReason;
pub use registers::Register;
pub use search::Until;
pub use sources::{Code, SourceFile, SourceLine, Sources};
