//! The subcommands that work on files, and run no machine.

pub mod batch;
pub mod build;
pub mod convert;
pub mod info;
pub mod list;
mod ram;
