//! Tells whether bytes with no signature are a ZX81 program, or another machine's.

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::sysvars::{
    D_FILE, E_LINE, MARGIN, MARGIN_50_HZ, MARGIN_60_HZ, MEM, MEMBOT, PROGRAM, STKBOT, VARS,
};
use zeddy_basic::variables::END_MARKER;

use crate::program::Memory;
use crate::{Error, Program, name};

/// No single sign is required, since 1K programs overwrite most system variables. The signs that
/// quiet sound or a table can show by chance, having few different bytes, count for the least.
const CONVINCING: u32 = 7;
/// Only a program this small has a reason to keep code in its system variables.
const SMALL_BYTES: usize = 2048;

/// How much the bytes look like memory from $4009 on. They may be cut short.
fn evidence(bytes: &[u8]) -> u32 {
    let memory = Memory(bytes);
    let (Some(d_file), Some(vars), Some(e_line)) =
        (memory.word(D_FILE), memory.word(VARS), memory.word(E_LINE))
    else {
        return 0;
    };
    let Some(length) = memory.stated_length() else {
        return CONVINCING * u32::from(memory.length_fault().is_some());
    };
    let is_exact = bytes.len() == length || bytes.len() == length + 1;
    let (has_display, has_mem) = (memory.has_display(), memory.word(MEM) == Some(MEMBOT));
    let is_small = length <= SMALL_BYTES;
    if !(has_display || has_mem || is_exact || is_small) {
        return 0;
    }
    let signs = [
        (CONVINCING, has_display),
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
    signs.iter().filter(|sign| sign.1).map(|sign| sign.0).sum()
}

/// Bytes that were recognised as a program, though perhaps not all of one.
pub(crate) struct Saved<'a> {
    /// Empty if the bytes came with no name.
    pub name: &'a [u8],
    pub memory: &'a [u8],
}

impl<'a> Saved<'a> {
    /// Recognises a name followed by memory, as on a cassette.
    pub fn named(bytes: &'a [u8]) -> Option<Self> {
        let (name, memory) = name::split(bytes)?;
        (evidence(memory) >= CONVINCING).then_some(Self { name, memory })
    }

    /// Recognises memory with or without a name before it.
    pub fn named_or_bare(bytes: &'a [u8]) -> Option<Self> {
        let bare = evidence(bytes);
        let named = Self::named(bytes).filter(|named| evidence(named.memory) > bare);
        named.or((bare >= CONVINCING).then_some(Self {
            name: &[],
            memory: bytes,
        }))
    }

    /// Whether the image is whole, and ends as the variables do.
    pub fn has_end_mark(&self) -> bool {
        self.memory.get(self.stated_length().wrapping_sub(1)) == Some(&END_MARKER)
    }

    pub fn stated_length(&self) -> usize {
        Memory(self.memory).stated_length().unwrap_or_default()
    }

    /// The program, and the bytes that follow its end.
    pub fn program(&self, default_name: &[u8]) -> Result<(Program, &'a [u8]), Error> {
        let program = match Memory(self.memory).length_fault() {
            Some(fault) => Err(Error::Damaged(fault)),
            None => Program::new(self.name_or(default_name), self.memory),
        };
        let program = program.map_err(|error| error.leaving(self.whole_lines(default_name)))?;
        let tail = &self.memory[program.image().len()..];
        Ok((program, tail))
    }

    /// A program of the lines that are whole, if there are any.
    pub fn whole_lines(&self, default_name: &[u8]) -> Option<Program> {
        let any = !Memory(self.memory).whole_lines().is_empty();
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
