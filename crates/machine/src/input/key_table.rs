//! The form in which each ROM's keys are given.

pub(crate) const NONE: u8 = 0xFF;

/// Each key's label, and its code with SHIFT, in F mode, and with SHIFT in G mode.
pub(crate) type KeyTable = [(char, u8, u8, u8); 39];
