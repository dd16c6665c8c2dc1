//! Finds bursts where the envelope is above half its level. This needs no regular rhythm.

use super::envelope::{Envelope, Moment};
use super::finding::Finding;
use super::framer::Framer;

/// A burst starts above the first fraction of the level, and ends below the second.
const ON: f32 = 0.54;
const OFF: f32 = 0.44;

#[derive(Default)]
pub(super) struct Slicer {
    /// A dip shorter than this many pulses is no gap.
    least_gap_pulses: f64,
    /// See [`Moment::level`].
    level_floor: f32,
    in_burst: bool,
    /// The positions at which the latest burst started and ended.
    burst: Option<(f64, f64)>,
    /// The level where it started.
    level: f32,
    framer: Framer,
}

impl Slicer {
    /// For hiss.
    pub(super) fn steady() -> Self {
        Self {
            least_gap_pulses: 1.8,
            level_floor: 0.95,
            ..Self::default()
        }
    }

    /// For dropouts, clicks, and signals made with short gaps.
    pub(super) fn agile() -> Self {
        Self {
            least_gap_pulses: 0.7,
            level_floor: 0.3,
            ..Self::default()
        }
    }

    pub(super) fn hear(
        &mut self,
        envelope: &Envelope,
        moment: &Moment,
        findings: &mut Vec<Finding>,
    ) {
        let level = moment.level(self.level_floor);
        for (position, &loudness) in (moment.position..).zip(moment.loudness) {
            if (loudness > level * if self.in_burst { OFF } else { ON }) == self.in_burst {
                continue;
            }
            self.in_burst = !self.in_burst;
            let position = position as f64;
            let least_gap = self.least_gap_pulses * envelope.samples_per_pulse();
            match &mut self.burst {
                Some((_, end)) if !self.in_burst => *end = position,
                Some((_, end)) if position - *end < least_gap => {}
                _ => {
                    self.end_burst(envelope, findings);
                    (self.burst, self.level) = (Some((position, position)), level);
                }
            }
        }
    }

    pub(super) fn finish(&mut self, envelope: &Envelope, findings: &mut Vec<Finding>) {
        self.end_burst(envelope, findings);
        findings.extend(self.framer.wait_until(u64::MAX));
    }

    fn end_burst(&mut self, envelope: &Envelope, findings: &mut Vec<Finding>) {
        if let Some((start, end)) = self.burst.take() {
            findings.extend(self.framer.burst(envelope.burst(start, end, self.level)));
        }
    }
}
