//! A recording's channels, each with its listener, and the limits on their shape and length.

use crate::listen::{Listener, assemble};
use crate::{Error, MAX_SOUND_SECONDS, T_STATES_PER_SECOND, Tape, Timestamp};

const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 7_000..=384_000;
const MAX_CHANNELS: usize = 8;
const RESAVE: &str = "save it as 16-bit PCM at 44.1 kHz with a sound editor or sox";

/// Every channel is heard by itself, since one may be dead, or the two may cancel out.
pub(super) struct Channels {
    pub sample_rate: u32,
    listeners: Vec<Listener>,
    pub frames: u64,
}

impl Channels {
    pub(super) fn new(sample_rate: u32, count: usize) -> Result<Self, Error> {
        check_shape(sample_rate, count)?;
        Ok(Self {
            sample_rate,
            listeners: (0..count).map(|_| Listener::new(sample_rate)).collect(),
            frames: 0,
        })
    }

    /// Takes the next samples of each channel.
    pub(super) fn hear(&mut self, channels: &[Vec<f32>]) {
        for (listener, samples) in self.listeners.iter_mut().zip(channels.iter().cycle()) {
            listener.hear(samples);
        }
        self.frames += channels.first().map_or(0, Vec::len) as u64;
    }

    /// The T-states heard so far.
    pub(super) fn length(&self) -> u64 {
        length_of(self.frames, self.sample_rate)
    }

    pub(super) fn finish(self) -> Result<Tape, Error> {
        let length = self.length();
        let findings = self.listeners.into_iter().flat_map(Listener::finish);
        assemble(findings.collect(), length)
    }
}

pub(super) fn length_of(frames: u64, sample_rate: u32) -> u64 {
    frames.saturating_mul(T_STATES_PER_SECOND) / u64::from(sample_rate)
}

pub(super) fn unsupported(kind: String) -> Error {
    Error::Unsupported { kind, fix: RESAVE }
}

pub(super) fn check_shape(sample_rate: u32, channels: usize) -> Result<(), Error> {
    if !(1..=MAX_CHANNELS).contains(&channels) {
        return Err(unsupported(format!("sound with {channels} channels")));
    }
    if !SAMPLE_RATES.contains(&sample_rate) {
        return Err(unsupported(format!("sound sampled at {sample_rate} Hz")));
    }
    Ok(())
}

pub(crate) fn check_length(t_states: u64) -> Result<(), Error> {
    if t_states > MAX_SOUND_SECONDS * T_STATES_PER_SECOND {
        return Err(Error::TooLong {
            length: Timestamp(t_states),
        });
    }
    Ok(())
}
