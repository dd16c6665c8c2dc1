//! Version 2 of a saved machine: a version 1 machine, and then these.
//!
//! Users' files hold these types, in this order, so they never change.

use serde::{Deserialize, Serialize};

/// What version 1 has no place for.
#[derive(Default, Serialize, Deserialize)]
pub struct Extras {
    pub(super) model: Model,
    /// Empty if there is none. It is the program that was loaded, so it is kept, as a tape is.
    pub(super) cartridge: Vec<u8>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) enum Model {
    /// Version 1's `is_50_hz` says which.
    #[default]
    Zx81OrTs1000,
    Ts1500,
    Zx80 {
        fetches_to_sync_end: u8,
    },
}
