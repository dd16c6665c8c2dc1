//! The ZX80: its bus, and the keys and hooks of its 4K ROM. With a ZX81's ROM it needs only the bus.

mod bus;
mod hooks;
mod keys;

pub(crate) use bus::{UNDRIVEN, step};
pub(crate) use hooks::{HOOKS, LOAD};
pub(crate) use keys::KEYS;
