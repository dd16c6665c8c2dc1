//! Listens to a clean signal, edge by edge, and hears programs in it.

use super::finding::{Content, Finding};
use super::framer::{Burst, Framer};
use crate::Program;
use crate::signal::PULSE_T;

/// Pulses further apart than this belong to different bits. LOAD accepts pulses of up to
/// 1.5 times the usual length, and gaps from 0.45 ms.
const NEW_BIT_T: u64 = PULSE_T * 7 / 4;

/// A program, and when it was heard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heard {
    pub program: Program,
    /// The times of its first and last pulses.
    pub start: u64,
    pub end: u64,
}

/// Turns the times of edges, in T-states, into programs.
///
/// Anything else on the line, such as the frame sync of a running ZX81, is ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decoder {
    first_pulse: u64,
    last_pulse: u64,
    pulses: u32,
    framer: Framer,
}

impl Decoder {
    /// Takes a change of level. Times must not go backwards.
    pub fn edge(&mut self, time: u64, level: bool) -> Option<Heard> {
        let heard = self.wait_until(time);
        if level {
            if self.pulses == 0 {
                self.first_pulse = time;
            }
            self.pulses = self.pulses.saturating_add(1);
            self.last_pulse = time;
        }
        heard
    }

    /// Says that there has been no edge up to `time`. Only silence tells that a program is
    /// over, so call this now and then, or [`finish`](Self::finish).
    pub fn wait_until(&mut self, time: u64) -> Option<Heard> {
        let mut finding = None;
        if self.pulses > 0 {
            if time.saturating_sub(self.last_pulse) <= NEW_BIT_T {
                return None;
            }
            finding = self.framer.burst(Burst {
                start: self.first_pulse,
                end: self.last_pulse,
                tenths_of_pulses: std::mem::take(&mut self.pulses).saturating_mul(10),
                unclear: false,
                doublings: 0,
            });
        }
        match finding.or_else(|| self.framer.wait_until(time))? {
            Finding {
                start,
                end,
                content: Content::Program { program, .. },
                ..
            } => Some(Heard {
                program,
                start,
                end,
            }),
            _ => None,
        }
    }

    /// Ends the signal.
    pub fn finish(&mut self) -> Option<Heard> {
        self.wait_until(u64::MAX)
    }

    /// Whether bits have been heard that may yet become a program.
    pub fn is_busy(&self) -> bool {
        self.framer.is_busy()
    }
}
