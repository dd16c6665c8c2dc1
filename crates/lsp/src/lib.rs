//! `zeddy lsp`: the Language Server Protocol for ZX81 BASIC.
//!
//! What is known of a program comes from `zeddy_basic::analysis`, as plain data. This crate only
//! keeps the editor's texts, and turns that data into the protocol's. A check takes milliseconds,
//! so each message is answered before the next is read.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod actions;
mod buffer;
mod completion;
mod diagnostics;
mod hover;
mod navigation;
mod server;
mod tokens;
mod transport;

pub use buffer::Surroundings;
pub use server::{Ending, serve};
