//! Expectations about sound: whether there was any, and which notes.

use std::ops::RangeInclusive;

use zeddy_addons::SAMPLE_RATE;
use zeddy_session::Observer;

use super::{Result, differs};
use crate::scenario::Sound;

/// Below the quietest of an AY's volumes.
const SILENCE: f32 = 0.001;
/// A cycle must swing through this much of the recent peak, which an edge's ringing does not.
const SWING: f32 = 0.3;
/// The peak is forgotten in about a twentieth of a second.
const PEAK_DECAY: f32 = 1.0 - 20.0 / SAMPLE_RATE as f32;
/// Half a semitone.
const SAME_NOTE: f64 = 0.03;
const SHORTEST_NOTE_SAMPLES: u64 = SAMPLE_RATE as u64 / 50;
const FEWEST_CYCLES: u64 = 3;
const MAX_NOTES_SHOWN: usize = 24;

/// Finds notes by timing the wave's cycles, so it hears one voice at a time.
#[derive(Clone, Default)]
pub(crate) struct NoteFinder {
    peak: f32,
    is_high: bool,
    since_rise: u64,
    /// The run of like cycles that is under way.
    cycles: u64,
    samples: u64,
    notes: Vec<f64>,
    all_cycles: u64,
}

impl NoteFinder {
    /// Forgets what has been heard.
    pub(crate) fn clear(&mut self) {
        *self = Self {
            peak: self.peak,
            is_high: self.is_high,
            ..Self::default()
        };
    }

    /// In hertz.
    fn current_note(&self) -> Option<f64> {
        (self.cycles >= FEWEST_CYCLES && self.samples >= SHORTEST_NOTE_SAMPLES)
            .then(|| f64::from(SAMPLE_RATE) * self.cycles as f64 / self.samples as f64)
    }

    fn end_cycle(&mut self) {
        let length = std::mem::take(&mut self.since_rise);
        let usual = self.samples as f64 / self.cycles.max(1) as f64;
        // A cycle of a high note is a sample longer or shorter by chance.
        if (length as f64 - usual).abs() > (usual * SAME_NOTE).max(1.5) {
            self.notes.extend(self.current_note());
            (self.cycles, self.samples) = (0, 0);
        }
        self.cycles += 1;
        self.samples += length;
        self.all_cycles += 1;
    }
}

impl Observer for NoteFinder {
    fn wants_sound(&self) -> bool {
        true
    }

    fn sound(&mut self, samples: &[f32]) {
        for &sample in samples {
            self.peak = sample.abs().max(self.peak * PEAK_DECAY);
            self.since_rise += 1;
            let swing = (self.peak * SWING).max(SILENCE);
            if sample.abs() > swing && (sample > 0.0) != self.is_high {
                self.is_high = sample > 0.0;
                if self.is_high {
                    self.end_cycle();
                }
            }
        }
    }
}

pub(crate) fn check(heard: &NoteFinder, expected: &Sound) -> Result {
    let notes: Vec<_> = heard
        .notes
        .iter()
        .copied()
        .chain(heard.current_note())
        .collect();
    // The level goes on settling after a sound has ended.
    let has_heard = heard.all_cycles >= FEWEST_CYCLES;
    let mut rest = notes.iter();
    let (holds, expected) = match expected {
        Sound::Any => (has_heard, "some sound".into()),
        Sound::Silence => (!has_heard, "silence".into()),
        Sound::Notes(pitches) => {
            let shown = |pitch: &RangeInclusive<f64>| {
                format!("{:.0} to {:.0} Hz", pitch.start(), pitch.end())
            };
            (
                pitches
                    .iter()
                    .all(|pitch| rest.any(|note| pitch.contains(note))),
                Vec::from_iter(pitches.iter().map(shown)).join(", then "),
            )
        }
    };
    let shown = notes
        .iter()
        .take(MAX_NOTES_SHOWN)
        .map(|note| format!("{note:.0} Hz"));
    let found = match &notes[..] {
        _ if holds => return Ok(()),
        [] if has_heard => "noise or a chord, with no single note".into(),
        [] => "silence".into(),
        _ => Vec::from_iter(shown).join(", "),
    };
    Err(differs("the sound", expected, found))
}
