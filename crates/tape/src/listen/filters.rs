//! Filters that bring any recording to a sample rate and a band that suit the pulses.

use std::f32::consts::{PI, SQRT_2};

/// A value that decays in silence would become subnormal, and many times slower to work with.
pub(super) fn flush_tiny(value: f32) -> f32 {
    if value.abs() < 1e-15 { 0.0 } else { value }
}

/// Eight running sums, so that the compiler may use vector instructions.
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a * b);
    sums.into_iter().chain(rest).sum()
}

/// Puts a sample between each two. At 8 kHz the pulses lie so near half the sample rate that
/// they beat with their mirror image, and only a long filter like this one parts the two.
pub(super) struct Doubler {
    taps: [f32; Self::TAPS],
    waiting: Vec<f32>,
}

impl Doubler {
    const TAPS: usize = 32;

    pub(super) fn new() -> Self {
        let windowed_sinc = |tap: usize| {
            let angle = PI * (tap as f32 - (Self::TAPS - 1) as f32 / 2.0);
            angle.sin() / angle * (angle / (Self::TAPS + 1) as f32).cos().powi(2)
        };
        Self {
            taps: std::array::from_fn(windowed_sinc),
            waiting: vec![0.0; Self::TAPS],
        }
    }

    pub(super) fn double(&mut self, samples: impl Iterator<Item = f32>, doubled: &mut Vec<f32>) {
        self.waiting.extend(samples);
        for window in self.waiting.windows(Self::TAPS) {
            doubled.extend([window[Self::TAPS / 2 - 1], dot(window, &self.taps)]);
        }
        self.waiting.drain(..self.waiting.len() + 1 - Self::TAPS);
    }

    /// Gives the samples that are waiting for later ones, as if the last level were held.
    pub(super) fn finish(&mut self, doubled: &mut Vec<f32>) {
        let last = self.waiting[self.waiting.len() - 1];
        self.double([last; Self::TAPS].into_iter(), doubled);
    }
}

/// Makes one sample of each group. Its weights rise through the group before and fall through
/// this one, which keeps a square wave's harmonics from folding back onto its pitch.
#[derive(Clone, Copy, Default)]
pub(super) struct Thinner {
    group_size: u32,
    count: u32,
    sum: f32,
    falling: f32,
    rising_before: f32,
}

impl Thinner {
    pub(super) fn new(group_size: u32) -> Self {
        Self {
            group_size,
            ..Self::default()
        }
    }

    pub(super) fn take(&mut self, sample: f32) -> Option<f32> {
        self.sum += sample;
        self.falling += self.sum;
        self.count += 1;
        if self.count < self.group_size {
            return None;
        }
        let output = self.rising_before + self.falling;
        self.rising_before = self.group_size as f32 * self.sum - self.falling;
        (self.count, self.sum, self.falling) = (0, 0.0, 0.0);
        Some(output)
    }
}

/// A second-order Butterworth filter.
#[derive(Clone, Copy)]
pub(super) struct HighPass {
    gain: f32,
    feedback: [f32; 2],
    inputs: [f32; 2],
    outputs: [f32; 2],
}

impl HighPass {
    pub(super) fn new(cycles_per_sample: f32) -> Self {
        let k = (PI * cycles_per_sample).tan();
        let gain = 1.0 / (1.0 + SQRT_2 * k + k * k);
        Self {
            gain,
            feedback: [
                2.0 * (k * k - 1.0) * gain,
                (1.0 - SQRT_2 * k + k * k) * gain,
            ],
            inputs: [0.0; 2],
            outputs: [0.0; 2],
        }
    }

    pub(super) fn filter(&mut self, input: f32) -> f32 {
        let ([x1, x2], [y1, y2]) = (self.inputs, self.outputs);
        let curvature = (input - x1) - (x1 - x2);
        let output = self.gain * curvature - self.feedback[1] * y2 - self.feedback[0] * y1;
        self.inputs = [input, x1];
        self.outputs = [flush_tiny(output), y1];
        output
    }
}
