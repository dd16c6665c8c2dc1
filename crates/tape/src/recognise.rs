//! Tells whether bytes with no signature are a ZX81 program, or another machine's.
//!
//! LOAD asks only that E_LINE says where the bytes end. So that is enough for whatever claims to be
//! a tape, however odd it looks. Evidence is weighed only for the rest.

use zeddy_basic::charset::{NEWLINE, token};
use zeddy_basic::program::HEADER_SIZE;
use zeddy_basic::sysvars::{
    D_FILE, E_LINE, MARGIN, MARGIN_50_HZ, MARGIN_60_HZ, MEM, MEMBOT, NXTLIN, PROGRAM, STKBOT, VARS,
};
use zeddy_basic::variables::END_MARKER;

use crate::layout::Image;
use crate::{Error, Format, Program, name};

/// No single clue is required, since 1K programs overwrite most system variables. The clues that
/// quiet sound or a table can show by chance, having few different bytes, count for the least.
const CONVINCING: u32 = 7;
/// Only a program this small has a reason to keep code in its system variables.
const SMALL_BYTES: usize = 2048;

/// What bytes are said to be, apart from what they hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    /// They are a signal, a record in a tape's file, or a file that is named as a tape.
    Tape,
    None,
}

impl Claim {
    /// A bare format's name claims more, that there is or is not a name, and is tried before this.
    pub(crate) fn of_file_name(file_name: &str) -> Self {
        match Format::of_file_name(file_name) {
            Some(format) if !format.is_bare() => Self::Tape,
            _ => Self::None,
        }
    }
}

/// Whether a file is as long as its E_LINE says. A quarter of real tapes have one byte more.
pub(crate) fn length_agrees(bytes: &[u8], stated_length: Option<usize>) -> bool {
    stated_length.is_some_and(|length| (length..=length + 1).contains(&bytes.len()))
}

/// Whether NXTLIN points at a line such as RAND USR, which a program that has filled the system
/// variables with code must start from.
fn starts_machine_code(memory: Image) -> bool {
    let line = memory.word(NXTLIN).map(|line| memory.bytes_from(line));
    let Some(([0..0x40, ..], [token::LPRINT..=token::COPY, rest @ ..])) =
        line.and_then(|line| line.split_at_checked(HEADER_SIZE))
    else {
        return false;
    };
    rest.iter().take(3).any(|&code| code == token::USR)
}

/// How much the bytes look like memory from $4009 on. They may be cut short.
fn evidence(bytes: &[u8]) -> u32 {
    let memory = Image(bytes);
    let (Some(d_file), Some(vars), Some(e_line)) =
        (memory.word(D_FILE), memory.word(VARS), memory.word(E_LINE))
    else {
        return 0;
    };
    let Some(length) = memory.stated_length() else {
        return CONVINCING * u32::from(memory.length_fault().is_some());
    };
    let is_exact = length_agrees(bytes, Some(length));
    let (has_display, has_mem) = (memory.has_display(), memory.word(MEM) == Some(MEMBOT));
    let is_small = length <= SMALL_BYTES;
    if !(has_display || has_mem || is_exact || is_small) {
        return 0;
    }
    let clues = [
        (CONVINCING, has_display),
        (CONVINCING, is_small && starts_machine_code(memory)),
        (5, has_mem),
        (if is_small { 5 } else { 2 }, is_exact),
        (2, memory.byte(e_line - 1) == Some(END_MARKER)),
        (2, memory.byte(d_file) == Some(NEWLINE)),
        (1, bytes[0] == 0),
        (1, memory.word(STKBOT) == Some(e_line)),
        (1, memory.byte(MEMBOT - 1) == Some(NEWLINE)),
        (1, PROGRAM <= d_file && d_file < vars && vars < e_line),
        (
            1,
            matches!(memory.byte(MARGIN), Some(MARGIN_50_HZ | MARGIN_60_HZ)),
        ),
    ];
    clues.iter().filter(|clue| clue.1).map(|clue| clue.0).sum()
}

/// Bytes that were recognised as a program, though perhaps not all of one.
pub(crate) struct Saved<'a> {
    /// Empty if the bytes came with no name.
    pub name: &'a [u8],
    pub memory: &'a [u8],
}

impl<'a> Saved<'a> {
    /// Recognises a name followed by memory, as on a cassette.
    pub(crate) fn named(bytes: &'a [u8], claim: Claim) -> Option<Self> {
        Self::after_name(bytes).filter(|saved| saved.weight(claim) >= CONVINCING)
    }

    /// Recognises memory with or without a name before it.
    pub(crate) fn named_or_bare(memory: &'a [u8], claim: Claim) -> Option<Self> {
        let readings = [Self::after_name(memory), Some(Self { name: &[], memory })];
        let weighed = readings
            .into_iter()
            .flatten()
            .map(|it| (it.weight(claim), it));
        let (weight, saved) = weighed.max_by_key(|reading| reading.0)?;
        (weight >= CONVINCING).then_some(saved)
    }

    /// Named programs end to end, if the last of them ends where the bytes do.
    pub(crate) fn end_to_end(mut bytes: &'a [u8]) -> Option<Vec<Self>> {
        let mut programs = Vec::new();
        while !programs.last().is_some_and(Self::length_agrees) {
            let saved = Self::after_name(bytes)?;
            bytes = saved.memory.get(Image(saved.memory).stated_length()?..)?;
            programs.push(saved);
        }
        Some(programs)
    }

    fn after_name(bytes: &'a [u8]) -> Option<Self> {
        name::split(bytes).map(|(name, memory)| Self { name, memory })
    }

    fn weight(&self, claim: Claim) -> u32 {
        // With a name of some lengths another pointer falls in E_LINE's place, so evidence still
        // chooses between the readings with and without one.
        let is_enough = claim == Claim::Tape && self.length_agrees();
        evidence(self.memory).max(CONVINCING * u32::from(is_enough))
    }

    pub(crate) fn length_agrees(&self) -> bool {
        length_agrees(self.memory, Image(self.memory).stated_length())
    }

    /// Whether the image is whole, and ends as the variables do.
    pub(crate) fn has_end_mark(&self) -> bool {
        self.memory.get(self.stated_length().wrapping_sub(1)) == Some(&END_MARKER)
    }

    pub(crate) fn stated_length(&self) -> usize {
        Image(self.memory).stated_length().unwrap_or_default()
    }

    /// The program, and the bytes that follow its end.
    pub(crate) fn program(&self, default_name: &[u8]) -> Result<(Program, &'a [u8]), Error> {
        let program = match Image(self.memory).length_fault() {
            Some(fault) => Err(Error::Damaged(fault)),
            None => Program::new(self.name_or(default_name), self.memory),
        };
        let program = program.map_err(|error| error.leaving(self.whole_lines(default_name)))?;
        let tail = &self.memory[program.image().len()..];
        Ok((program, tail))
    }

    /// A program of the lines that are whole, if there are any.
    pub(crate) fn whole_lines(&self, default_name: &[u8]) -> Option<Program> {
        let any = !Image(self.memory).whole_lines().is_empty();
        any.then(|| Program::of_whole_lines(self.name_or(default_name), self.memory))
    }

    fn name_or(&self, default_name: &'a [u8]) -> &'a [u8] {
        if self.name.is_empty() {
            default_name
        } else {
            self.name
        }
    }
}

/// A Spectrum .tap opens with a 19-byte header block, whose bytes XOR to zero.
pub(crate) fn is_spectrum_tap(bytes: &[u8]) -> bool {
    matches!(bytes, [19, 0, 0, 0..=3, ..])
        && bytes
            .get(2..21)
            .is_some_and(|block| block.iter().fold(0, |sum, byte| sum ^ byte) == 0)
}
