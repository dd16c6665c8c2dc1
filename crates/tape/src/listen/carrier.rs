//! Follows the pitch of the pulses, which wanders with the speed of the tape.

use std::f32::consts::TAU;

use super::filters::{dot, flush_tiny};

const USUAL_HZ: f32 = 3333.0;
/// LOAD takes pulses of 0.8 to 1.5 times the usual length. This is a little wider.
const LOWEST_HZ: f32 = 2000.0;
const HIGHEST_HZ: f32 = 4600.0;
const STEP_HZ: f32 = 50.0;
/// A longer lag would reach across a gap to the next burst, whose phase is unrelated.
const LONGEST_LAG_SECONDS: f32 = 0.0014;
/// The weight that the past keeps at each update.
const MEMORY: f32 = 0.6;

/// Finds the peak of the sound's spectrum, by way of its autocorrelation. Hiss is unlike
/// itself at any lag, so it drops out.
pub(super) struct Carrier {
    /// The autocorrelation at lags of 1, 2, 3... samples.
    correlation: Vec<f32>,
    /// Each pitch tried, with the weights that turn the correlation into its power.
    pitches: Vec<(f32, Vec<f32>)>,

    hz: f32,
}

impl Carrier {
    pub(super) fn new(sample_rate: f32) -> Self {
        let lags = (sample_rate * LONGEST_LAG_SECONDS) as usize;
        let weights = |hz: f32| {
            let taper = |lag: usize| 1.0 - lag as f32 / (lags + 1) as f32;
            let weight = |lag: usize| taper(lag) * (TAU * hz * lag as f32 / sample_rate).cos();
            // At unit length the best match is the true pitch, even next to its mirror image.
            let length = (1..=lags)
                .map(|lag| weight(lag).powi(2))
                .sum::<f32>()
                .sqrt();
            (hz, (1..=lags).map(|lag| weight(lag) / length).collect())
        };
        let pitches = (0..)
            .map(|step| LOWEST_HZ + step as f32 * STEP_HZ)
            .take_while(|&hz| hz <= HIGHEST_HZ);
        Self {
            correlation: vec![0.0; lags],
            pitches: pitches.map(weights).collect(),

            hz: USUAL_HZ,
        }
    }

    /// Takes the next few hundredths of a second, and returns the pitch in Hz.
    pub(super) fn update(&mut self, samples: &[f32]) -> f32 {
        for (lag, sum) in (1..).zip(&mut self.correlation) {
            let later = samples.get(lag..).unwrap_or_default();
            *sum = flush_tiny(*sum * MEMORY + dot(&samples[..later.len()], later));
        }
        let power = |(_, weights): &(f32, Vec<f32>)| dot(weights, &self.correlation);
        let powers: Vec<f32> = self.pitches.iter().map(power).collect();
        // A muffled recording is loudest at the low end of the range, but has no peak there.
        let peaks = (1..)
            .zip(powers.windows(3))
            .filter(|(_, p)| p[0] < p[1] && p[1] >= p[2]);
        if let Some((index, _)) = peaks.max_by(|a, b| a.1[1].total_cmp(&b.1[1])) {
            self.hz = self.pitches[index].0;
        }
        self.hz
    }
}
