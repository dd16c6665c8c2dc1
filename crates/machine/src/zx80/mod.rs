//! The ZX80: what differs on its bus, and the hooks of its 4K ROM.

mod hooks;
mod signals;

pub(crate) use signals::UNDRIVEN;
