//! Recordings of cassettes, in any format, on their way to the listeners.

#[cfg(feature = "compressed-sound")]
pub(super) mod compressed;
mod header;
pub(super) mod wav;

use crate::listen::{Listener, assemble};
use crate::{Error, Format, MAX_SOUND_SECONDS, T_STATES_PER_SECOND, Tape, Timestamp};
pub(super) use header::{Header, is_wav};

const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 7_000..=384_000;
const MOST_CHANNELS: usize = 8;
const RESAVE: &str = "save it as 16-bit PCM at 44.1 kHz with a sound editor or sox";

/// Every channel is heard by itself, since one may be dead, or the two may cancel out.
struct Channels {
    sample_rate: u32,
    listeners: Vec<Listener>,
    frames: u64,
}

impl Channels {
    fn new(sample_rate: u32, count: usize) -> Result<Self, Error> {
        check_shape(sample_rate, count)?;
        Ok(Self {
            sample_rate,
            listeners: (0..count).map(|_| Listener::new(sample_rate)).collect(),
            frames: 0,
        })
    }

    /// Takes the next samples of each channel.
    fn hear(&mut self, channels: &[Vec<f32>]) {
        for (listener, samples) in self.listeners.iter_mut().zip(channels.iter().cycle()) {
            listener.hear(samples);
        }
        self.frames += channels.first().map_or(0, Vec::len) as u64;
    }

    /// The T-states heard so far.
    fn length(&self) -> u64 {
        length_of(self.frames, self.sample_rate)
    }

    fn finish(self) -> Result<Tape, Error> {
        let length = self.length();
        let findings = self.listeners.into_iter().flat_map(Listener::finish);
        assemble(findings.collect(), length)
    }
}

fn length_of(frames: u64, sample_rate: u32) -> u64 {
    frames.saturating_mul(T_STATES_PER_SECOND) / u64::from(sample_rate)
}

fn unsupported(kind: String) -> Error {
    Error::Unsupported { kind, fix: RESAVE }
}

fn check_shape(sample_rate: u32, channels: usize) -> Result<(), Error> {
    if !(1..=MOST_CHANNELS).contains(&channels) {
        return Err(unsupported(format!("sound with {channels} channels")));
    }
    if !SAMPLE_RATES.contains(&sample_rate) {
        return Err(unsupported(format!("sound sampled at {sample_rate} Hz")));
    }
    Ok(())
}

pub(super) fn check_length(t_states: u64) -> Result<(), Error> {
    if t_states > MAX_SOUND_SECONDS * T_STATES_PER_SECOND {
        return Err(Error::TooLong {
            length: Timestamp(t_states),
        });
    }
    Ok(())
}

/// The format of compressed sound that starts with a signature.
fn compressed_format(start: &[u8]) -> Option<Format> {
    match start {
        [b'f', b'L', b'a', b'C', ..] => Some(Format::Flac),
        [b'O', b'g', b'g', b'S', ..] => Some(Format::Ogg),
        [b'I', b'D', b'3', 2..=4, ..] => Some(Format::Mp3),
        _ => None,
    }
}

/// Whether a file is compressed sound, or is too large to be anything else that it might be.
pub(super) fn is_streamed(start: &[u8], file_name: &str, is_large: bool) -> bool {
    compressed_format(start).is_some() || (is_large && may_be_mp3(start, file_name))
}

/// An MP3 with no tag has no signature. It starts with a frame, unless it was cut from another.
pub(super) fn may_be_mp3(start: &[u8], file_name: &str) -> bool {
    const SYNC_AND_LAYER: u8 = 0b1110_0110;
    const LAYER_3: u8 = 0b1110_0010;
    matches!(start, [0xFF, second, ..] if second & SYNC_AND_LAYER == LAYER_3)
        || Format::of_file_name(file_name) == Some(Format::Mp3)
}

#[cfg(not(feature = "compressed-sound"))]
pub(super) mod compressed {
    use super::super::{Reading, Stream};
    use crate::{Error, Tape};

    pub fn read(_: &mut dyn Stream, _: u64, _: &mut Reading) -> Result<Tape, Error> {
        Err(Error::Unsupported {
            kind: "compressed sound".into(),
            fix: "convert it to .p or .wav",
        })
    }
}
