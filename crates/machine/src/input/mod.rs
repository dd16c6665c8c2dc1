//! From symbols to presses of the keys.

pub(crate) mod key_table;
pub(crate) mod keymap;
pub(crate) mod typist;
mod zx80_keys;
