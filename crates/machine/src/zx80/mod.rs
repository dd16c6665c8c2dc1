//! The ZX80: its bus, and the hooks of its 4K ROM. With a ZX81's ROM it needs only the bus.

mod bus;
mod hooks;

pub(crate) use bus::{UNDRIVEN, step};
