//! ZX81 tapes for the zeddy emulator: their files and their signal. This crate is internal.
//!
//! [`open`] tells what any file holds, which is most often a [`Tape`] of [`Program`]s, and
//! [`write`] turns a tape back into a file.
//! A [`Signal`] is a tape being played, and a [`Decoder`] listens to one.
//! Nothing here touches the file system: bytes or readers go in, and values come out.

mod arrays;
mod checked;
mod contents;
mod error;
mod format;
mod formats;
mod layout;
mod listen;
pub mod name;
mod program;
mod recognise;
mod signal;
mod tape;
mod timestamp;
mod zx80;

pub use contents::{Contents, Listing};
pub use error::Error;
pub use format::Format;
pub use formats::{
    Archive, Progress, Seekable, Snapshot, check_fit, is_written_wav, open, read_bytes, write,
};
pub use listen::{Decoder, Heard};
pub use program::Program;
pub use signal::{ProgramSpan, Signal};
pub use tape::Tape;
pub use timestamp::Timestamp;

/// Every time in this crate is counted in the ZX81's T-states.
pub use zeddy_ula::T_STATES_PER_SECOND;

/// The largest tape image or listing that is read, also after unpacking from a zip.
pub const MAX_FILE_BYTES: u64 = 16 * 1024 * 1024;

/// The longest recording that is read or written.
pub const MAX_SOUND_SECONDS: u64 = 2 * 60 * 60;
