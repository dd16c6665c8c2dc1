//! From symbols to presses of the keys, and what a program makes of those presses.

pub(crate) mod dwell;
pub(crate) mod finder;
pub(crate) mod key_table;
pub(crate) mod keymap;
mod lookout;
pub(crate) mod motion;
mod trial;
pub(crate) mod typist;
mod zx80_keys;
