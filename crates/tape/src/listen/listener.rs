//! Listens to one channel of a recording, in a fixed amount of memory.

use super::carrier::Carrier;
use super::envelope::Envelope;
use super::filters::{Doubler, HighPass, Thinner};
use super::finding::Finding;
use super::flywheel::Flywheel;
use super::slicer::Slicer;

/// Higher sample rates are averaged down to no less than this, which is ample for 3.3 kHz.
const WORKING_RATE: u32 = 14_000;
/// Lower sample rates are doubled.
const LOWEST_WORKING_RATE: u32 = 11_000;
/// Takes out DC offset, hum and rumble, and leaves the pulses.
const HIGH_PASS_HZ: f32 = 1100.0;
/// Takes out DC offset, and leaves the rhythm of the bits, at 250 to 400 Hz.
const DC_BLOCKER_HZ: f32 = 80.0;
/// The samples heard at one pitch: some 30 ms. An envelope needs a multiple of 16.
const STRETCH: usize = 384;
/// Samples kept on each side of a stretch: over half of the widest window.
const MARGIN: usize = 64;

/// No one way of listening suits every recording, so it has five. Their findings overlap.
pub(crate) struct Listener {
    thinner: Thinner,
    high_pass: HighPass,
    doubler: Option<Doubler>,
    /// A margin, the stretch to be heard, and the stretch after it.
    samples: Vec<f32>,
    /// The same with their low tones, less only the DC offset.
    lows: Vec<f32>,
    dc_blocker: HighPass,
    carrier: Carrier,
    narrow: Envelope,
    flywheels: [Flywheel; 3],
    steady: Slicer,
    wide: Envelope,
    agile: Slicer,
    findings: Vec<Finding>,
}

impl Listener {
    pub(crate) fn new(sample_rate: u32) -> Self {
        let group_size = (sample_rate / WORKING_RATE).max(1);
        let thinned_rate = sample_rate as f32 / group_size as f32;
        let doubler = (sample_rate < LOWEST_WORKING_RATE).then(Doubler::new);
        let rate = thinned_rate * if doubler.is_some() { 2.0 } else { 1.0 };
        Self {
            thinner: Thinner::new(group_size),
            high_pass: HighPass::new(HIGH_PASS_HZ / rate),
            dc_blocker: HighPass::new(DC_BLOCKER_HZ / rate),
            lows: vec![0.0; MARGIN],
            doubler,
            samples: vec![0.0; MARGIN],
            carrier: Carrier::new(rate),
            narrow: Envelope::new(3.8, rate),
            flywheels: Flywheel::all(),
            steady: Slicer::steady(),
            wide: Envelope::new(1.8, rate),
            agile: Slicer::agile(),
            findings: Vec::new(),
        }
    }

    /// Takes the next samples, which lie between about -1 and 1.
    pub(crate) fn hear(&mut self, samples: &[f32]) {
        // Copies of the filters can stay in registers.
        let mut thinner = self.thinner;
        let thinned = samples.iter().filter_map(|&sample| thinner.take(sample));
        match &mut self.doubler {
            Some(doubler) => doubler.double(thinned, &mut self.lows),
            None => self.lows.extend(thinned),
        }
        self.thinner = thinner;
        self.filter();
        self.hear_stretches();
    }

    pub(crate) fn finish(mut self) -> Vec<Finding> {
        // Silence pushes the last of the sound out of the envelopes.
        if let Some(doubler) = &mut self.doubler {
            doubler.finish(&mut self.lows);
        }
        self.filter();
        self.samples.extend([0.0; 4 * STRETCH]);
        self.lows.extend([0.0; 4 * STRETCH]);
        self.hear_stretches();
        for flywheel in &mut self.flywheels {
            flywheel.finish(&mut self.findings);
        }
        self.steady.finish(&self.narrow, &mut self.findings);
        self.agile.finish(&self.wide, &mut self.findings);
        self.findings
    }

    /// Filters the samples that are new.
    fn filter(&mut self) {
        let (mut high_pass, mut dc_blocker) = (self.high_pass, self.dc_blocker);
        let new = &mut self.lows[self.samples.len()..];
        self.samples.extend(new.iter_mut().map(|low| {
            let sample = std::mem::replace(low, dc_blocker.filter(*low));
            high_pass.filter(sample)
        }));
        (self.high_pass, self.dc_blocker) = (high_pass, dc_blocker);
    }

    fn hear_stretches(&mut self) {
        let mut done = 0;
        while self.samples.len() - done >= MARGIN + 2 * STRETCH {
            // The pitch is taken a stretch ahead, so it is right for a program's first bit.
            let hz = self
                .carrier
                .update(&self.samples[done + MARGIN + STRETCH..][..STRETCH]);
            let stretch = done..done + STRETCH + 2 * MARGIN;
            self.narrow
                .advance(&self.samples[stretch.clone()], MARGIN, hz);
            self.narrow.add_swell(&self.lows[stretch.clone()], MARGIN);
            for moment in self.narrow.moments() {
                for flywheel in &mut self.flywheels {
                    flywheel.hear(&self.narrow, &moment, &mut self.findings);
                }
                self.steady.hear(&self.narrow, &moment, &mut self.findings);
            }
            self.wide.advance(&self.samples[stretch], MARGIN, hz);
            for moment in self.wide.moments() {
                self.agile.hear(&self.wide, &moment, &mut self.findings);
            }
            done += STRETCH;
        }
        self.samples.drain(..done);
        self.lows.drain(..done);
    }
}
