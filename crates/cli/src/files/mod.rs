//! The subcommands that work on files, and run no machine.

pub mod batch;
pub mod build;
pub mod check;
pub mod convert;
pub mod info;
mod input;
pub mod list;
pub mod pictures;
mod ram;
pub mod renumber;
