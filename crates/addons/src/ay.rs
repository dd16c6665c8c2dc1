//! The AY-3-8912 as a program sees it, on the two boards that carry it.
//!
//! Neither board can be read, so the chip's counters are not the machine's state. They run in
//! the mixer, and only while someone listens.

use serde::{Deserialize, Serialize};

pub(crate) const REGISTERS: usize = 16;
pub(crate) const TONE_PERIODS: usize = 0;
pub(crate) const NOISE_PERIOD: usize = 6;
pub(crate) const ENABLES: usize = 7;
pub(crate) const VOLUMES: usize = 8;
pub(crate) const ENVELOPE_PERIOD: usize = 11;
pub(crate) const ENVELOPE_SHAPE: usize = 13;
/// The bits that each register has.
pub(crate) const WIDTHS: [u8; REGISTERS] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
];

pub(crate) const QS_DATA: u16 = 0x7FFE;
pub(crate) const QS_SELECT: u16 = 0x7FFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SoundBoard {
    Zonx,
    Quicksilva,
}

impl SoundBoard {
    pub(crate) const ALL: [Self; 2] = [Self::Zonx, Self::Quicksilva];

    /// The chip counts every eighth cycle of its clock, which is 1.625 MHz or 812.5 kHz.
    pub(crate) const fn t_states_per_count(self) -> u64 {
        match self {
            Self::Zonx => 16,
            Self::Quicksilva => 32,
        }
    }
}

/// Which of the chip's two inputs a write goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Select,
    Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ay {
    pub registers: [u8; REGISTERS],
    /// A number past the last register turns the chip deaf.
    pub selected: u8,
    /// When the envelope's shape was last written, which restarts it.
    pub envelope_started_at: u64,
}

impl Default for Ay {
    fn default() -> Self {
        Self {
            registers: [0; _],
            selected: u8::MAX,
            envelope_started_at: 0,
        }
    }
}

impl Ay {
    pub(crate) fn is_possible(&self) -> bool {
        let mut registers = self.registers.iter().zip(WIDTHS);
        registers.all(|(value, width)| value & !width == 0)
    }

    /// Returns the register that was written, if one was.
    pub(crate) fn write(&mut self, line: Line, value: u8, clock: u64) -> Option<usize> {
        if line == Line::Select {
            self.selected = value;
            return None;
        }
        let register = usize::from(self.selected);
        *self.registers.get_mut(register)? = value & WIDTHS.get(register)?;
        if register == ENVELOPE_SHAPE {
            self.envelope_started_at = clock;
        }
        Some(register)
    }
}
