//! The subcommands of `zeddy` that work on files, and the statuses and messages of all.
//!
//! They are apart from `run` and `debug` because no one waits for their own code, so it need not be
//! optimised. This crate is internal to zeddy: its interface may change in any release.

pub mod batch;
pub mod build;
pub mod command_reader;
pub mod convert;
pub mod info;
pub mod list;
pub mod status;
pub mod test;
