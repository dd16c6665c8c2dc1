//! What the user is told: notices and errors, and working out what to advise.

pub(crate) mod crash;
pub(crate) mod error;
pub(crate) mod memory_advice;
pub(crate) mod notice;
pub(crate) mod printable;
pub(crate) mod remedy;
mod reports;
pub(crate) mod rom_advice;
