//! The hardware and its memory, and the plain path through them, which defines the machine.

pub(crate) mod boards;
pub(crate) mod hardware;
pub(crate) mod memory;
pub(crate) mod plain;
mod ports;
pub(crate) mod ram;
pub(crate) mod run;
pub(crate) mod video;
