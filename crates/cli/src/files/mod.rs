//! The subcommands that work on files, and run no machine.

pub(crate) mod batch;
pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod convert;
pub(crate) mod info;
mod input;
pub(crate) mod list;
pub(crate) mod pictures;
mod ram;
pub(crate) mod renumber;
