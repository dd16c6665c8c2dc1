//! What each part of a program takes in memory.

use crate::charset::{NUMBER, QUOTE, token};
use crate::{Memory, program, sysvars, word_at};

/// The marker and the five-byte value that follow a literal's digits.
const HIDDEN_NUMBER_BYTES: usize = 6;
const RAM_START: u16 = sysvars::ERR_NR;

/// In bytes. The four parts come to all the RAM from 16384 up to E_LINE.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub system: usize,
    pub program: usize,
    pub screen: usize,
    /// With the byte that marks their end.
    pub variables: usize,
    pub lines: Vec<LineSize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineSize {
    pub number: u16,
    /// With its header and its NEWLINE.
    pub bytes: usize,
    /// How many of those are hidden numbers.
    pub hidden: usize,
}

impl Sizes {
    pub fn of(memory: &Memory) -> Self {
        // Machine code may point these anywhere, but each part still starts where the last ended.
        let end = word_at(memory, sysvars::E_LINE).max(RAM_START);
        let program = sysvars::PROGRAM.min(end);
        let screen = word_at(memory, sysvars::D_FILE).clamp(program, end);
        let variables = word_at(memory, sysvars::VARS).clamp(screen, end);
        let lines = program::lines(memory).map(|line| LineSize::of(line.number, line.bytes));
        Self {
            system: (program - RAM_START).into(),
            program: (screen - program).into(),
            screen: (variables - screen).into(),
            variables: (end - variables).into(),
            lines: lines.collect(),
        }
    }

    /// How much of the program is hidden numbers.
    pub fn hidden_numbers(&self) -> usize {
        self.lines.iter().map(|line| line.hidden).sum()
    }
}

impl LineSize {
    /// From the bytes after a line's header.
    pub(super) fn of(number: u16, bytes: &[u8]) -> Self {
        let (mut codes, mut hidden, mut in_string) = (bytes.iter(), 0, false);
        while let Some(&code) = codes.next() {
            in_string ^= code == QUOTE;
            match code {
                token::REM if !in_string => break,
                NUMBER if !in_string && codes.nth(HIDDEN_NUMBER_BYTES - 2).is_some() => {
                    hidden += HIDDEN_NUMBER_BYTES;
                }
                _ => {}
            }
        }
        Self {
            number,
            bytes: program::HEADER_SIZE + bytes.len(),
            hidden,
        }
    }
}
