//! A model of a cassette and a sound card, with their faults.

use std::f64::consts::{PI, TAU};
use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

/// How the bytes are put on tape and played back.
#[derive(Clone, Copy)]
pub(crate) struct Deck {
    pub sample_rate: u32,
    pub pulse_seconds: f64,
    pub gap_seconds: f64,
    /// The speed of the tape at each second, as a multiple of the right one.
    pub speed: fn(f64) -> f64,
    pub wave: Wave,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Wave {
    /// As a cassette gives it back.
    Sine,
    /// High and low in a pulse, and zero in a gap.
    Square,
    /// As it leaves the ULA: low but for the pulses.
    Logic,
}

impl Default for Deck {
    fn default() -> Self {
        Self {
            sample_rate: 44_100,
            pulse_seconds: 300e-6,
            gap_seconds: 1300e-6,
            speed: |_| 1.0,
            wave: Wave::Sine,
        }
    }
}

/// The silence before and after each part.
pub(crate) const SILENCE_SECONDS: f64 = 0.5;

impl Deck {
    /// A recording of each part in turn, with an amplitude of 0.5.
    pub(crate) fn record(&self, parts: &[&[u8]]) -> Sound {
        let mut bursts = Vec::new();
        let mut end = SILENCE_SECONDS;
        for part in parts {
            for bit in part
                .iter()
                .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1))
            {
                let length = f64::from(4 + 5 * bit) * self.pulse_seconds;
                bursts.push(end..end + length);
                end += length + self.gap_seconds;
            }
            end += SILENCE_SECONDS;
        }
        let mut bursts = bursts.into_iter().peekable();
        let period = 1.0 / f64::from(self.sample_rate);
        let (mut samples, mut place) = (Vec::new(), 0.0);
        while place < end {
            while bursts.next_if(|burst| burst.end <= place).is_some() {}
            let burst = bursts.peek().filter(|burst| burst.start <= place);
            let phase = burst.map(|burst| ((place - burst.start) / self.pulse_seconds).fract());
            samples.push(match (self.wave, phase) {
                (Wave::Sine, Some(phase)) => 0.5 * (TAU * phase).sin(),
                (_, Some(phase)) if phase < 0.5 => 0.5,
                (Wave::Logic, _) | (_, Some(_)) => -0.5,
                (_, None) => 0.0,
            });
            place += period * (self.speed)(samples.len() as f64 * period);
        }
        Sound {
            sample_rate: self.sample_rate,
            samples,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Sound {
    pub sample_rate: u32,
    pub samples: Vec<f64>,
}

impl Sound {
    /// Changes each sample, given its time in seconds and its value.
    pub(crate) fn map(mut self, mut change: impl FnMut(f64, f64) -> f64) -> Self {
        for (index, sample) in self.samples.iter_mut().enumerate() {
            *sample = change(index as f64 / f64::from(self.sample_rate), *sample);
        }
        self
    }

    pub(crate) fn gain(self, gain: f64) -> Self {
        self.map(|_, sample| sample * gain)
    }

    /// Adds Gaussian white noise.
    pub(crate) fn hiss(self, rms: f64, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        self.map(|_, sample| {
            let radius = (-2.0 * (1.0 - random.f64()).ln()).sqrt();
            sample + rms * radius * (TAU * random.f64()).cos()
        })
    }

    /// Adds mains hum and its first harmonics.
    pub(crate) fn hum(self, hz: f64, amplitude: f64) -> Self {
        let harmonic = |n: f64, time: f64| (TAU * n * hz * time).sin() / n;
        self.map(|time, sample| {
            sample
                + amplitude
                    * [1.0, 2.0, 3.0]
                        .map(|n| harmonic(n, time))
                        .iter()
                        .sum::<f64>()
        })
    }

    /// One pole, as of a dirty or misaligned head.
    pub(crate) fn low_pass(self, hz: f64) -> Self {
        let share = 1.0 - (-2.0 * PI * hz / f64::from(self.sample_rate)).exp();
        let mut held = 0.0;
        self.map(|_, sample| {
            held += share * (sample - held);
            held
        })
    }

    /// One pole, as of a coupling capacitor.
    pub(crate) fn high_pass(self, hz: f64) -> Self {
        let mut lows = self.clone().low_pass(hz).samples.into_iter();
        self.map(|_, sample| sample - lows.next().unwrap())
    }

    pub(crate) fn wav(&self) -> Vec<u8> {
        wav_of(&[self], 16, SampleFormat::Int)
    }
}

pub(crate) fn wav_of(
    channels: &[&Sound],
    bits_per_sample: u16,
    sample_format: SampleFormat,
) -> Vec<u8> {
    let spec = WavSpec {
        channels: channels.len() as u16,
        sample_rate: channels[0].sample_rate,
        bits_per_sample,
        sample_format,
    };
    let full_scale = 2f64.powi(i32::from(bits_per_sample) - 1) - 1.0;
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for index in 0..channels[0].samples.len() {
        for channel in channels {
            let sample = channel.samples[index].clamp(-1.0, 1.0);
            match sample_format {
                SampleFormat::Float => writer.write_sample(sample as f32),
                SampleFormat::Int => writer.write_sample((sample * full_scale).round() as i32),
            }
            .unwrap();
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}
