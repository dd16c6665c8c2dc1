//! Band-limited synthesis.
//!
//! A square wave that is simply sampled has its high harmonics folded down among the notes. So
//! each jump in level is added as a windowed sinc, placed to the T-state, and the sum is then
//! integrated. The integrator leaks, as a coupling capacitor does, which leaves no DC.

use std::f64::consts::PI;
use std::sync::LazyLock;

pub const SAMPLE_RATE: u32 = 48_000;
/// 24 samples take exactly 1,625 T, so a jump falls at one of 1,625 places between two samples.
const SAMPLES: u64 = 24;
const PHASES: u64 = 1625;
const TAPS: usize = 32;
/// With this many taps, the filter is 6 dB down here and has closed by 24 kHz.
const CUT_OFF_HZ: f64 = 19_500.0;
const HIGH_PASS_HZ: f64 = 25.0;
const LEAK: f64 = 1.0 - 2.0 * PI * HIGH_PASS_HZ / SAMPLE_RATE as f64;
/// Jumps are summed as integers, so that the order in which sources catch up can't matter.
const UNIT: f64 = (1 << 24) as f64;

static IMPULSES: LazyLock<Vec<[f32; TAPS]>> = LazyLock::new(|| (0..PHASES).map(impulse).collect());

fn impulse(phase: u64) -> [f32; TAPS] {
    let taps: [f64; TAPS] = std::array::from_fn(|tap| {
        let distance = (tap + 1) as f64 - (TAPS / 2) as f64 - phase as f64 / PHASES as f64;
        let angle = 2.0 * PI * CUT_OFF_HZ / f64::from(SAMPLE_RATE) * distance;
        let sinc = if angle == 0.0 {
            1.0
        } else {
            angle.sin() / angle
        };
        let turn = 2.0 * PI * distance / TAPS as f64;
        let blackman = 0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos();
        sinc * blackman
    });
    let sum: f64 = taps.iter().sum();
    taps.map(|tap| (tap / sum * UNIT) as f32)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Steps {
    /// The change in level at each sample that has not been taken.
    changes: Vec<i32>,
    taken: u64,
    level: f64,
}

impl Steps {
    pub(super) fn add(&mut self, time: u64, jump: f32) {
        let place = time * SAMPLES;
        let first = (place / PHASES).saturating_sub(self.taken) as usize;
        if self.changes.len() < first + TAPS {
            self.changes.resize(first + TAPS, 0);
        }
        for (change, tap) in self.changes[first..]
            .iter_mut()
            .zip(&IMPULSES[(place % PHASES) as usize])
        {
            *change += (tap * jump) as i32;
        }
    }

    /// Appends the samples before `time`, which no later jump can reach.
    pub(super) fn take(&mut self, time: u64, samples: &mut Vec<f32>) {
        let count = (time * SAMPLES / PHASES).saturating_sub(self.taken) as usize;
        self.taken += count as u64;
        self.changes.resize(self.changes.len().max(count), 0);
        samples.extend(self.changes.drain(..count).map(|change| {
            let level = self.level * LEAK + f64::from(change);
            // Silence is exact, and the level never becomes a slow subnormal number.
            self.level = if level.abs() < 1.0 { 0.0 } else { level };
            (self.level / UNIT).clamp(-1.0, 1.0) as f32
        }));
    }
}
