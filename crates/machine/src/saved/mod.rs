//! The machine as a state file holds it: in types of their own, which outlive its insides.

pub(crate) mod checkpoint;
mod inputs;
mod resume;
mod save;
mod snapshot;
mod snapshot_parts;
pub mod v1;
pub mod v2;
mod v3;

pub use inputs::SavedInput;
pub use resume::ResumeError;
pub use snapshot::Resumed;
pub use snapshot_parts::{MissingPart, missing_parts};
pub use v3::upgrade;
