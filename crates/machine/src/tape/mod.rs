//! The cassette deck, and loading a program from it.

pub(crate) mod deck;
pub(crate) mod launch;
mod listening;
