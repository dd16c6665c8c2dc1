//! What every reader is given: a stream, and the limits that it keeps to.

use std::io::{Read, Seek};

/// How much of a recording has been listened to. Other formats take no time to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done_bytes: u64,
    pub total_bytes: u64,
}

/// Behind these the readers are compiled once, here, and not again for each caller.
pub trait Stream: Read + Send + Sync {}
impl<T: Read + Send + Sync> Stream for T {}
pub trait Seekable: Stream + Seek {}
impl<T: Stream + Seek> Seekable for T {}

/// What the members of a zip share, so that together they keep to the limits for one file.
pub(super) struct Budget<'a> {
    pub progress: &'a mut dyn FnMut(Progress),
    /// The T-states of sound so far.
    pub sound_t: u64,
    /// How much more of what is not sound may lie in compressed recordings.
    #[cfg_attr(not(feature = "compressed-sound"), expect(dead_code))]
    pub spare_bytes: u64,
}

/// Enough of a file for any signature.
pub(super) fn read_start(source: &mut impl Read) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.take(32).read_to_end(&mut start)?;
    Ok(start)
}
