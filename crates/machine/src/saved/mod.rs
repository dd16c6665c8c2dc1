//! The machine as a state file holds it: in types of their own, which outlive its insides.

pub(crate) mod checkpoint;
mod resume;
mod save;
mod snapshot;
pub mod v1;
pub mod v2;

use zeddy_z80::Pair;

pub use resume::ResumeError;
pub use snapshot::Resumed;

const PAIRS: [Pair; 4] = [Pair::AF, Pair::BC, Pair::DE, Pair::HL];
