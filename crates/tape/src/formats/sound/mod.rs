//! Recordings of cassettes, in any format, on their way to the listeners.

mod channels;
#[cfg(feature = "compressed-sound")]
pub(super) mod compressed;
mod header;
mod signature;
pub(super) mod wav;

pub(super) use channels::check_length;
pub(super) use header::{Header, is_wav};
pub(super) use signature::{is_streamed, may_be_mp3};

#[cfg(not(feature = "compressed-sound"))]
pub(super) mod compressed {
    use crate::formats::stream::{Budget, Seekable, Stream};
    use crate::{Error, Tape};

    pub(crate) fn check_ogg_length(_: &mut dyn Seekable, _: &[u8], _: u64) -> Result<(), Error> {
        Ok(())
    }

    pub(crate) fn read(_: &mut dyn Stream, _: u64, _: &mut Budget) -> Result<Tape, Error> {
        Err(Error::Unsupported {
            kind: "compressed sound".into(),
            fix: "convert it to .p or .wav",
        })
    }
}
