//! Reads bits by the rhythm of SAVE, which hears through more hiss than a threshold can.
//!
//! Seven pulses after a bit starts, a 1 is still sounding and a 0 is in its gap. At eleven it
//! is the other way round: a 1 is in its gap, and the bit after a 0 has begun. Comparing the
//! two needs no threshold, and noise anywhere else does no harm.
//!
//! The pulses are all on one side of zero, so a burst is also a swell at the pitch of the bits.
//! A dull tape keeps that, and so does an MP3, which smears the pulses into the gaps.

use super::envelope::{Envelope, Moment};
use super::finding::{Content, Finding};
use super::framer::{Burst, Framer};
use crate::signal::pulses_in;

/// Times from the start of a bit, in pulses.
const ALWAYS_LOUD: f64 = 2.0;
const LOUD_IN_ONE: f64 = 6.5;
const LOUD_AFTER_ZERO: f64 = 11.0;
const USUAL_GAP: f64 = 4.4;
/// How far from its due time the next bit is looked for.
const SLACK: f64 = 1.5;

/// Fractions of the level: to start following, to go on, and to call a bit clear.
const START: f32 = 0.54;
const KEEP: f32 = 0.2;
const CLEAR: f32 = 0.12;

#[derive(Default)]
pub(super) struct Flywheel {
    /// What the swell counts for beside the loudness. The sign is the recording's polarity.
    swell_weight: f32,
    /// Where the next bit starts, while a signal is being followed.
    next_bit: Option<f64>,
    gap_pulses: f64,
    /// The usual loudness in a gap, as a fraction of the level.
    noise: f32,
    framer: Framer,
}

impl Flywheel {
    /// One that hum cannot upset, and one for each polarity.
    pub(super) fn all() -> [Self; 3] {
        [0.0, 1.5, -1.5].map(|swell_weight| Self {
            swell_weight,
            ..Self::default()
        })
    }

    pub(super) fn hear(
        &mut self,
        envelope: &Envelope,
        moment: &Moment,
        findings: &mut Vec<Finding>,
    ) {
        let level = moment.level(0.95);
        if self.next_bit.is_none() {
            let onset = moment
                .loudness
                .iter()
                .position(|&loudness| loudness > START * level);
            self.next_bit = onset.map(|onset| (moment.position + onset as u64) as f64);
            (self.gap_pulses, self.noise) = (USUAL_GAP, 0.1);
        }
        let moment_end = (moment.position + moment.loudness.len() as u64) as f64;
        if let Some(start) = self.next_bit.take_if(|start| *start < moment_end)
            && let Some(burst) = self.read_bit(envelope, start, level)
        {
            findings.extend(self.framer.burst(burst).filter(is_credible));
        }
    }

    pub(super) fn finish(&mut self, findings: &mut Vec<Finding>) {
        findings.extend(self.framer.wait_until(u64::MAX).filter(is_credible));
    }

    fn read_bit(&mut self, envelope: &Envelope, start: f64, level: f32) -> Option<Burst> {
        let pulse = envelope.samples_per_pulse();
        let weight = self.swell_weight;
        let swell = |pulses: f64| weight * envelope.swell_at(start + pulses * pulse);
        let level = level + (swell(LOUD_IN_ONE) - swell(LOUD_AFTER_ZERO)).abs();
        let loudness = |pulses: f64| envelope.at(start + pulses * pulse) / level;
        let at = |pulses: f64| loudness(pulses) + swell(pulses) / level;
        let faintest = (3.0 * self.noise).clamp(0.06, 0.35);
        if at(ALWAYS_LOUD).max(loudness(ALWAYS_LOUD)) < faintest.min(KEEP) {
            return None;
        }
        // After the last bit of all, there is no next one to be loud.
        let (for_one, for_zero) = (at(LOUD_IN_ONE), at(LOUD_AFTER_ZERO));
        let (loud_one, loud_zero) = (loudness(LOUD_IN_ONE), loudness(LOUD_AFTER_ZERO));
        let evidence = for_one - for_zero - (faintest - loud_zero).max(0.0);
        self.noise += (loud_one.min(loud_zero) - self.noise) / 16.0;
        let pulses = pulses_in(evidence > 0.0) as f64;

        let due = pulses + self.gap_pulses;
        let rise = |late: &f64| at(due + late + ALWAYS_LOUD) - at(due + late - ALWAYS_LOUD);
        let tries = (-6..=6).map(|step| f64::from(step) * SLACK / 6.0);
        let scored = tries.map(|late| (late, rise(&late) - 0.05 * (late * late) as f32));
        let (late, _) = scored.max_by(|a, b| a.1.total_cmp(&b.1))?;
        self.next_bit = Some(start + (due + late / 2.0) * pulse);
        self.gap_pulses = (self.gap_pulses + late / 32.0).clamp(3.4, 5.8);

        let burst = envelope.burst(start, start + pulses * pulse, level);
        Some(Burst {
            unclear: evidence.abs() < (faintest / 2.0).min(CLEAR),
            ..burst
        })
    }
}

/// A flywheel makes regular bits of any noise, so only a program's header shows a signal.
fn is_credible(finding: &Finding) -> bool {
    !matches!(finding.content, Content::Data(_))
}
