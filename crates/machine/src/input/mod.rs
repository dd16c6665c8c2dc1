//! From symbols to presses of the keys.

pub(crate) mod keymap;
pub(crate) mod typist;
