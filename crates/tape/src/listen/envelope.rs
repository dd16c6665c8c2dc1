//! The loudness of sound at the pulses' pitch, moment by moment.
//!
//! Counting zero crossings fails in hiss, and at 8 kHz, where a pulse is barely two samples.
//! Loudness at one pitch does not, and it ignores polarity and phase as well.

use std::f32::consts::TAU;
use std::ops::Range;

use super::framer::Burst;
use crate::T_STATES_PER_SECOND;

/// The level of the bursts near a moment is taken from this far before and after it.
/// That reaches over the longest gap, and over a whole bit.
const REACH_MS: usize = 9;
/// Below one step of a 24-bit sample.
const SILENCE: f32 = 1e-7;

/// The mean over a whole number of pulses has none of their pitch left in it.
const SWELL_PULSES: f64 = 2.0;

/// Positions are samples since the start of the recording. Only recent ones are kept.
pub(super) struct Envelope {
    /// Loudness is measured over this many pulses. More shut out more hiss; fewer
    /// resolve shorter gaps.
    window_pulses: f32,
    sample_rate: f32,
    tuned_hz: f32,
    /// Weights that fit a sine and a cosine to the window.
    taps: Vec<(f32, f32)>,
    first_position: u64,
    loudness: Vec<f32>,
    /// The low tones at the same positions, if [`Self::add_swell`] follows each advance.
    swell: Vec<f32>,
    /// The greatest loudness in each millisecond of that.
    peaks: Vec<f32>,
    samples_per_ms: usize,
}

impl Envelope {
    pub(super) fn new(window_pulses: f32, sample_rate: f32) -> Self {
        let samples_per_ms = (sample_rate / 1000.0).ceil() as usize;
        Self {
            window_pulses,
            sample_rate,
            tuned_hz: 0.0,
            taps: Vec::new(),
            first_position: 0,
            loudness: vec![0.0; REACH_MS * samples_per_ms],
            swell: Vec::new(),
            peaks: vec![0.0; REACH_MS],
            samples_per_ms,
        }
    }

    /// Moves on by `samples`, but for `margin` at each end, which only fill the window.
    pub(super) fn advance(&mut self, samples: &[f32], margin: usize, hz: f32) {
        let done_ms = self.ready_ms().len();
        self.peaks.drain(..done_ms);
        self.loudness.drain(..done_ms * self.samples_per_ms);
        self.first_position += (done_ms * self.samples_per_ms) as u64;
        if hz != self.tuned_hz {
            self.tune(hz);
        }
        self.measure(
            &samples[margin - self.taps.len() / 2..],
            samples.len() - 2 * margin,
        );
    }

    /// Takes the stretch of the last advance again, with its low tones.
    pub(super) fn add_swell(&mut self, samples: &[f32], margin: usize) {
        let count = samples.len() - 2 * margin;
        let kept = self.loudness.len() - count;
        self.swell.drain(..self.swell.len().saturating_sub(kept));
        self.swell.resize(kept, 0.0);
        let width = (SWELL_PULSES * self.samples_per_pulse()).round() as usize;
        let samples = &samples[margin - width / 2..];
        let mut sum: f32 = samples[..width].iter().sum();
        let means = samples.iter().zip(&samples[width..]).map(|(old, new)| {
            let mean = sum / width as f32;
            sum += new - old;
            mean
        });
        self.swell.extend(means.take(count));
    }

    /// The milliseconds that are new since the last advance, and whose surroundings are known.
    pub(super) fn moments(&self) -> impl Iterator<Item = Moment<'_>> {
        self.ready_ms().map(|ms| Moment {
            position: self.first_position + (ms * self.samples_per_ms) as u64,
            loudness: &self.loudness[ms * self.samples_per_ms..][..self.samples_per_ms],
            level_before: greatest(&self.peaks[ms - REACH_MS..=ms]).max(SILENCE),
            level_after: greatest(&self.peaks[ms..=ms + REACH_MS]).max(SILENCE),
        })
    }

    /// The loudness at a position within reach of one of the moments.
    pub(super) fn at(&self, position: f64) -> f32 {
        self.loudness[self.index_of(position)]
    }

    pub(super) fn swell_at(&self, position: f64) -> f32 {
        self.swell[self.index_of(position)]
    }

    fn index_of(&self, position: f64) -> usize {
        (position - self.first_position as f64 + 0.5) as usize
    }

    pub(super) fn samples_per_pulse(&self) -> f64 {
        f64::from(self.sample_rate / self.tuned_hz)
    }

    /// The burst between two positions, with its times in T-states.
    pub(super) fn burst(&self, start: f64, end: f64, level: f32) -> Burst {
        let lead_in = (REACH_MS * self.samples_per_ms) as f64;
        let t_states_per_sample = T_STATES_PER_SECOND as f64 / f64::from(self.sample_rate);
        Burst {
            start: ((start - lead_in) * t_states_per_sample) as u64,
            end: ((end - lead_in) * t_states_per_sample) as u64,
            tenths_of_pulses: ((end - start) * 10.0 / self.samples_per_pulse()) as u32,
            unclear: false,
            doublings: (level / SILENCE).log2() as u8,
        }
    }

    fn ready_ms(&self) -> Range<usize> {
        REACH_MS..self.peaks.len() - REACH_MS
    }

    fn tune(&mut self, hz: f32) {
        self.tuned_hz = hz;
        let period = self.sample_rate / hz;
        let count = (self.window_pulses * period).round();
        // About the window's centre the two are orthogonal, so each can be fitted alone.
        let angle = |tap: usize| TAU * (tap as f32 - (count - 1.0) / 2.0) / period;
        self.taps = (0..count as usize)
            .map(|tap| angle(tap).sin_cos())
            .collect();
        let sines: f32 = self.taps.iter().map(|(sine, _)| sine * sine).sum();
        for (sine, cosine) in &mut self.taps {
            *sine /= sines;
            *cosine /= count - sines;
        }
    }

    /// Appends the loudness in each of `count` windows, a few at a time for vector instructions.
    fn measure(&mut self, samples: &[f32], count: usize) {
        const LANES: usize = 16;
        for first in (0..count).step_by(LANES) {
            let (mut sines, mut cosines) = ([0.0f32; LANES], [0.0f32; LANES]);
            for (&(sine, cosine), samples) in self
                .taps
                .iter()
                .zip(samples[first..].array_windows::<LANES>())
            {
                for lane in 0..LANES {
                    sines[lane] += sine * samples[lane];
                    cosines[lane] += cosine * samples[lane];
                }
            }
            let amplitude = |lane: usize| (sines[lane].powi(2) + cosines[lane].powi(2)).sqrt();
            self.loudness
                .extend(std::array::from_fn::<_, LANES, _>(amplitude));
        }
        let unsummarised = &self.loudness[self.peaks.len() * self.samples_per_ms..];
        self.peaks
            .extend(unsummarised.chunks_exact(self.samples_per_ms).map(greatest));
    }
}

/// A millisecond of the envelope.
pub(super) struct Moment<'a> {
    pub position: u64,
    pub loudness: &'a [f32],
    level_before: f32,
    level_after: f32,
}

impl Moment<'_> {
    /// How loud a burst is here. The quieter side decides, so that a step or a click hides
    /// no bursts, but it counts as at least `floor` times the louder side.
    pub(super) fn level(&self, floor: f32) -> f32 {
        let (before, after) = (self.level_before, self.level_after);
        before.min(after).max(floor * before.max(after))
    }
}

fn greatest(values: &[f32]) -> f32 {
    values
        .iter()
        .fold(0.0, |most, &value| if value > most { value } else { most })
}
