//! The cassette deck, and loading a program from it.

mod deck;
mod launch;
mod listening;
pub(crate) mod progress;
pub(crate) mod recorder;
