//! The Zilog Z80, as the NMOS chip behaves: every opcode, flag bits 3 and 5, MEMPTR, Q and R.
//!
//! The processor has no clock and no table of timings. It calls its [`Bus`] once for each
//! machine cycle, and time follows from those calls.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod alu;
mod bits;
mod block;
mod bus;
mod cpu;
mod cycles;
mod executor;
mod extended;
pub mod flags;
mod indexed;
mod interrupts;
mod opcodes;
mod registers;

pub use bus::Bus;
pub use cpu::{Flow, Z80};
pub use executor::Executor;
pub use registers::{HotRegisters, Pair, Register, Registers};
