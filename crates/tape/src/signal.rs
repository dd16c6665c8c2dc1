//! The signal on a cassette, as a function of time.
//!
//! A bit is a burst of pulses, four for 0 and nine for 1, and then a gap. Bytes go top
//! bit first, with no pilot tone and no checksum. The lengths are those that SAVE makes.

use std::ops::Range;

use crate::tape::Recording;
use crate::{T_STATES_PER_SECOND, Tape};

pub(crate) const PULSE_HIGH_T: u64 = 492;
pub(crate) const PULSE_T: u64 = PULSE_HIGH_T + 483;
/// The low level after a bit's last pulse.
const GAP_T: u64 = 4872;
/// What fetching the next byte adds to the gap.
const BETWEEN_BYTES_T: u64 = 136;
const LEAD_IN_T: u64 = 5 * T_STATES_PER_SECOND;
/// A shorter silence is part of what a loader reads.
const BREAK_T: u64 = 2 * T_STATES_PER_SECOND;
const LEAD_OUT_T: u64 = T_STATES_PER_SECOND;

pub(crate) const fn pulses_in(bit: bool) -> u64 {
    if bit { 9 } else { 4 }
}

const fn bit_t(bit: bool) -> u64 {
    (pulses_in(bit) - 1) * PULSE_T + PULSE_HIGH_T + GAP_T
}

/// Where a program lies on the tape, in T-states since play was pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProgramSpan {
    /// The first pulse of the name.
    pub start: u64,
    /// The end of the gap after the last bit that LOAD takes.
    pub end: u64,
}

/// A tape being played. It has no position of its own: the caller says what time it is.
#[derive(Clone, Debug, Default)]
pub struct Signal {
    blocks: Vec<Block>,
    programs: Vec<ProgramSpan>,
    length: u64,
}

/// A stretch of signal with silence on both sides.
#[derive(Clone, Debug)]
struct Block {
    start: u64,
    end: u64,
    shape: Shape,
}

#[derive(Clone, Debug)]
enum Shape {
    Bytes {
        bytes: Vec<u8>,
        /// The 1 bits before each byte and before the end, which give their times.
        ones_before: Vec<u32>,
    },
    Edges(Vec<u32>),
}

impl Shape {
    fn of_bytes(bytes: Vec<u8>) -> Self {
        let totals = bytes.iter().scan(0, |total, byte| {
            *total += byte.count_ones();
            Some(*total)
        });
        let ones_before = std::iter::once(0).chain(totals).collect();
        Self::Bytes { bytes, ones_before }
    }

    fn length(&self) -> u64 {
        match self {
            Self::Bytes { bytes, ones_before } => byte_start(ones_before, bytes.len()),
            Self::Edges(edges) => edges.last().map_or(0, |&last| last.into()),
        }
    }

    /// The level at a time within the block, and a later time up to which it holds.
    fn level_until(&self, time: u64) -> (bool, u64) {
        match self {
            Self::Bytes { bytes, ones_before } => {
                let (mut index, mut after) = (0, bytes.len());
                while after - index > 1 {
                    let middle = index.midpoint(after);
                    if byte_start(ones_before, middle) <= time {
                        index = middle;
                    } else {
                        after = middle;
                    }
                }
                let start = byte_start(ones_before, index);
                let (level, until) = level_in_byte(bytes[index], time - start);
                (level, start + until)
            }
            Self::Edges(edges) => {
                let passed = edges.partition_point(|&edge| u64::from(edge) <= time);
                (passed % 2 == 1, edges[passed].into())
            }
        }
    }
}

fn byte_start(ones_before: &[u32], index: usize) -> u64 {
    index as u64 * (8 * bit_t(false) + BETWEEN_BYTES_T)
        + u64::from(ones_before[index]) * (bit_t(true) - bit_t(false))
}

fn level_in_byte(byte: u8, time: u64) -> (bool, u64) {
    let mut bit_start = 0;
    for position in (0..8).rev() {
        let bit = byte >> position & 1 == 1;
        let bit_end = bit_start + bit_t(bit);
        if time < bit_end {
            let pulse = (time - bit_start) / PULSE_T;
            let pulse_start = bit_start + pulse * PULSE_T;
            return if pulse >= pulses_in(bit) {
                (false, bit_end)
            } else if time < pulse_start + PULSE_HIGH_T {
                (true, pulse_start + PULSE_HIGH_T)
            } else {
                (false, pulse_start + PULSE_T)
            };
        }
        bit_start = bit_end;
    }
    (false, bit_start + BETWEEN_BYTES_T)
}

impl Signal {
    /// Five seconds of silence come before each program, and one after the last.
    pub fn new(tape: &Tape) -> Self {
        let mut signal = Self::default();
        let mut programs = tape.programs().iter();
        for (silence, recording) in tape.recordings() {
            let program = matches!(recording, Recording::Program(_))
                .then(|| programs.next())
                .flatten();
            let shape = match recording {
                Recording::Program(bytes) => Shape::of_bytes(bytes),
                Recording::Data(bytes) => Shape::of_bytes(bytes.to_vec()),
                Recording::Edges(edges) => Shape::Edges(edges.to_vec()),
            };
            let start = signal.length + silence.unwrap_or(LEAD_IN_T).max(1);
            let end = start + shape.length();
            if let (Some(program), Shape::Bytes { ones_before, .. }) = (program, &shape) {
                let end = start + byte_start(ones_before, program.tape_bytes().len());
                signal.programs.push(ProgramSpan { start, end });
            }
            signal.blocks.push(Block { start, end, shape });
            signal.length = end;
        }
        if !signal.blocks.is_empty() {
            signal.length += LEAD_OUT_T;
        }
        signal
    }

    /// The T-states from pressing play to the end of the tape.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Where each of the tape's programs lies, in the order of [`Tape::programs`].
    pub fn program_spans(&self) -> &[ProgramSpan] {
        &self.programs
    }

    /// The next sound from `time` on, up to a silence long enough to stop the tape in.
    pub fn sound_from(&self, time: u64) -> Option<Range<u64>> {
        let passed = self.blocks.partition_point(|block| block.end <= time);
        let (first, later) = self.blocks[passed..].split_first()?;
        let mut sound = first.start.max(time)..first.end;
        for block in later {
            if block.start - sound.end > BREAK_T {
                break;
            }
            sound.end = block.end;
        }
        Some(sound)
    }

    /// Bit 7 of the keyboard port: true in a pulse, false in silence and past the end.
    pub fn level_at(&self, t_states_since_play: u64) -> bool {
        self.level_until(t_states_since_play).0
    }

    /// Each change of level after `time`, with the new level.
    pub fn edges_after(&self, time: u64) -> impl Iterator<Item = (u64, bool)> + '_ {
        let (mut level, mut until) = self.level_until(time);
        std::iter::from_fn(move || {
            while until != u64::MAX {
                let (time, before) = (until, level);
                (level, until) = self.level_until(time);
                if level != before {
                    return Some((time, level));
                }
            }
            None
        })
    }

    fn level_until(&self, time: u64) -> (bool, u64) {
        let index = self.blocks.partition_point(|block| block.end <= time);
        match self.blocks.get(index) {
            None => (false, u64::MAX),
            Some(block) if time < block.start => (false, block.start),
            Some(block) => {
                let (level, until) = block.shape.level_until(time - block.start);
                (level, block.start + until)
            }
        }
    }
}
