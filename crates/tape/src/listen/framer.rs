//! Gathers bursts into runs of bits, and says what each run is.
//!
//! A ZX81 tape has no checksum. What stands in for one is that bursts and gaps are regular,
//! that the length matches E_LINE, and that the last byte ends the variables.

use super::finding::{Content, Fault, Finding};
use crate::T_STATES_PER_SECOND;

use crate::recognise::{Claim, Saved};

/// LOAD gives up after a gap of 5 ms.
const LONGEST_GAP_T: u64 = T_STATES_PER_SECOND * 58 / 10_000;
/// Noise seldom makes this many regular bursts in a row.
const ESTABLISHED_BITS: usize = 32;
/// How many bits of noise may lie against the front of a name.
const MAX_STRAY_BITS: usize = 40;
/// Enough for the longest name and the system variables.
const HEADER_BYTES: usize = 256;
/// A shorter run that is no program is taken for noise.
const MIN_DATA_BYTES: usize = 8;
/// Longer than any program, and a bound on memory.
const MAX_BITS: usize = 8 << 17;

/// A group of pulses: four for a 0, and nine for a 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Burst {
    pub start: u64,
    pub end: u64,
    /// In recorded sound the count comes from the burst's length, so it has a fraction.
    pub tenths_of_pulses: u32,
    /// It was a close call whether this is a 0 or a 1.
    pub unclear: bool,
    /// Its level, which goes up by one for each doubling.
    pub doublings: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Framer {
    bytes: Vec<u8>,
    bits: usize,
    start: u64,
    end: u64,
    usual_gap: u64,
    /// The level of the burst that established the run.
    doublings: u8,
    /// A bit for each of the last 32 bursts, set if it was irregular.
    recent_flaws: u32,
    /// The bits that may be wrong, lost or extra: their places in the run, and their times.
    unclear_bits: Vec<(usize, u64)>,
}

impl Framer {
    /// Takes the next burst. Returns the run before it, if that has now ended.
    pub(super) fn burst(&mut self, burst: Burst) -> Option<Finding> {
        const CLICK: u32 = 17;
        let length = burst.tenths_of_pulses;
        if length <= CLICK {
            return None;
        }
        let finding = self.wait_until(burst.start);
        let gap = burst.start.saturating_sub(self.end);
        let odd_gap = self.bits > 1 && (gap * 5 < self.usual_gap * 2 || gap > self.usual_gap * 2);
        let odd_length = length > 125;
        if self.bits < ESTABLISHED_BITS && (odd_gap || odd_length) {
            *self = Self::default();
            if odd_length {
                return finding;
            }
        }

        match self.bits {
            0 => self.start = burst.start,
            1 => self.usual_gap = gap,
            _ if !odd_gap => self.usual_gap = (self.usual_gap * 7 + gap) / 8,
            _ => {}
        }
        self.end = burst.end;
        if self.bits == ESTABLISHED_BITS {
            self.doublings = burst.doublings;
        }
        // A 1 that fades early, or a 0 drawn out by noise, still shows in the gap after it.
        let uneven = self.bits > 1 && gap.abs_diff(self.usual_gap) > self.usual_gap / 2;
        let flawed = odd_gap || odd_length || burst.unclear;
        if flawed || uneven || (56..75).contains(&length) {
            self.unclear_bits.push((self.bits, burst.start));
        }
        self.recent_flaws = self.recent_flaws << 1 | u32::from(flawed);
        self.push(length >= 65);

        let lost_in_noise = self.recent_flaws.count_ones() > 8;
        if lost_in_noise || self.bits == MAX_BITS {
            self.end_run()
        } else {
            finding
        }
    }

    /// Says that no burst has started up to `time`.
    pub(super) fn wait_until(&mut self, time: u64) -> Option<Finding> {
        let ended = self.is_busy() && time.saturating_sub(self.end) > LONGEST_GAP_T;
        ended.then(|| self.end_run())?
    }

    pub(super) fn is_busy(&self) -> bool {
        self.bits > 0
    }

    fn push(&mut self, bit: bool) {
        self.bytes.resize(self.bits / 8 + 1, 0);
        self.bytes[self.bits / 8] |= u8::from(bit) << (7 - self.bits % 8);
        self.bits += 1;
    }

    fn end_run(&mut self) -> Option<Finding> {
        let run = std::mem::take(self);
        if run.bits < MIN_DATA_BYTES * 8 {
            return None;
        }
        let has_header = |&skip: &usize| {
            let header: Vec<u8> = run.bytes_from(skip).take(HEADER_BYTES).collect();
            Saved::named(&header, Claim::None).is_some()
        };
        // A header that is all code can only be told by the whole program's length.
        let by_length = || {
            let skips = (run.bits % 8..=MAX_STRAY_BITS).step_by(8);
            let mut contents = skips.filter_map(|skip| run.program_from(skip));
            contents.find(|content| matches!(content, Content::Program { .. }))
        };
        let content = (run.program_from(0))
            .or_else(|| run.program_from((1..=MAX_STRAY_BITS).find(has_header)?))
            .or_else(by_length)
            .or_else(|| run.data())?;
        Some(Finding {
            start: run.start,
            end: run.end,
            doublings: run.doublings,
            content,
        })
    }

    /// The whole bytes that follow the first `skip` bits.
    fn bytes_from(&self, skip: usize) -> impl Iterator<Item = u8> + '_ {
        (0..(self.bits - skip) / 8).map(move |index| {
            let at = skip / 8 + index;
            let pair = [self.bytes[at], self.bytes.get(at + 1).copied().unwrap_or(0)];
            (u16::from_be_bytes(pair) << (skip % 8) >> 8) as u8
        })
    }

    fn program_from(&self, skip: usize) -> Option<Content> {
        let bytes: Vec<u8> = self.bytes_from(skip).collect();
        let saved = Saved::named(&bytes, Claim::Tape)?;
        let image_start = skip + saved.name.len() * 8;
        let image_end = image_start + saved.stated_length() * 8;
        let in_image = |bit: &&(usize, u64)| (image_start..image_end).contains(&bit.0);
        let unclear_bits: Vec<_> = self.unclear_bits.iter().filter(in_image).collect();
        let fault = |bit: usize, at: u64| {
            let good_bytes = (bit - image_start) / 8;
            let memory = &saved.memory[..good_bytes];
            Content::Broken(Fault {
                name: saved.name.to_vec(),
                whole_lines: Saved { memory, ..saved }.whole_lines(&[]),
                good_bytes,
                expected_bytes: saved.stated_length(),
                at,
                garbled: !unclear_bits.is_empty(),
            })
        };
        let (first_fault, at) = unclear_bits
            .first()
            .map_or((self.bits, self.end), |&&bit| bit);

        Some(match saved.program(&[]) {
            // A lost or extra bit shifts all that follow, and so spoils the end mark.
            Ok((program, tail))
                if saved.has_end_mark()
                    || unclear_bits.is_empty() && (self.bits - skip).is_multiple_of(8) =>
            {
                Content::Program {
                    program,
                    tail: tail.to_vec(),
                    unclear_bits: unclear_bits.iter().map(|bit| bit.1).collect(),
                    stray_bits: skip + (self.bits - skip) % 8,
                }
            }
            _ => fault(first_fault.min(image_end), at),
        })
    }

    fn data(&self) -> Option<Content> {
        let regular = self.unclear_bits.len() * 64 < self.bits;
        regular.then(|| Content::Data(self.bytes_from(0).collect()))
    }
}
