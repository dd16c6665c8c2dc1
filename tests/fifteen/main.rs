//! The three Fifteen listings in the emulator, held against their models in `zeddy-fifteen`.

mod cs50;
mod mended;
mod original;
mod recorded;
mod twin;
