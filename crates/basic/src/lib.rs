//! ZX81 BASIC for the zeddy emulator: its characters, numbers and listings, and readers for the
//! program, variables and screen in a machine's memory.
//!
//! This crate is internal to zeddy and may change in any release. The public library is
//! `zeddy-emulator`.

pub mod analysis;
pub mod charset;
mod compile;
pub mod diagnosis;
mod diagnostic;
mod dialect;
mod float;
pub mod help;
pub mod image;
mod import;
mod list;
pub mod listing;
pub mod program;
mod report;
pub mod screen;
pub mod syntax;
pub mod sysvars;
pub mod text;
pub mod typing;
pub mod variables;
pub mod zx80;

pub use float::{Float, Overflow};
pub use report::Report;

/// The 65,536 bytes that the CPU sees. Every reader in this crate accepts any contents.
pub type Memory = [u8; 0x10000];

/// The word at `address`, low byte first.
pub fn word_at(memory: &Memory, address: u16) -> u16 {
    let byte = |address: u16| memory[usize::from(address)];
    u16::from_le_bytes([byte(address), byte(address.wrapping_add(1))])
}
