//! The machine as a state file holds it: in types of their own, which outlive its insides.

pub(crate) mod checkpoint;
mod resume;
mod save;
mod snapshot;
mod snapshot_parts;
pub mod v1;
pub mod v2;

use zeddy_z80::Pair;

pub use resume::ResumeError;
pub use snapshot::Resumed;
pub use snapshot_parts::{MissingPart, missing_parts};

const PAIRS: [Pair; 4] = [Pair::AF, Pair::BC, Pair::DE, Pair::HL];
