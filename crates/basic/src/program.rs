//! The program's lines, read from memory.

use crate::charset::{self, NEWLINE, NUMBER, QUOTE, token};
use crate::{Memory, sysvars, word_at};

/// A line's number and length come before its codes.
pub const HEADER_SIZE: usize = 4;
/// A first byte of $40 or more ends the program, so no line can have a higher number.
pub const HIGHEST_STORED_LINE: u16 = 0x3FFF;

/// One stored line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub number: u16,
    /// The address of the line's header, which is what NXTLIN holds.
    pub address: u16,
    /// What follows the header: codes, hidden numbers and the closing NEWLINE.
    pub bytes: &'a [u8],
}

impl Line<'_> {
    /// The statement as LIST shows it, in screen text, without the line number.
    pub fn text(&self) -> String {
        let mut codes = self
            .bytes
            .strip_suffix(&[NEWLINE])
            .unwrap_or(self.bytes)
            .iter();
        let mut text = String::new();
        let (mut in_string, mut in_remark) = (false, false);
        while let Some(&code) = codes.next() {
            if code == NUMBER && !in_string && !in_remark {
                codes.nth(4);
                continue;
            }
            in_string ^= code == QUOTE;
            in_remark |= code == token::REM && !in_string;
            match token::spelling(code) {
                Some(spelling) => charset::push_token(&mut text, code, spelling),
                None => charset::push_screen_text(&mut text, code),
            }
        }
        text.truncate(text.trim_end_matches(' ').len());
        text
    }
}

/// The bytes from 16509 up to D_FILE; none if D_FILE points lower. Machine code may point it
/// anywhere, so they stop at E_LINE too, where a tape ends.
pub fn area(memory: &Memory) -> &[u8] {
    let end = word_at(memory, sysvars::D_FILE).min(word_at(memory, sysvars::E_LINE));
    &memory[sysvars::PROGRAM.into()..end.max(sysvars::PROGRAM).into()]
}

/// The program's lines, in stored order.
pub fn lines(memory: &Memory) -> Lines<'_> {
    Lines::new(area(memory))
}

/// The first line with this number.
pub fn line(memory: &Memory, number: u16) -> Option<Line<'_>> {
    lines(memory).find(|line| line.number == number)
}

/// Walks a program by its length fields, since a REM may hold any byte.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    rest: &'a [u8],
    address: u16,
}

impl<'a> Lines<'a> {
    /// The lines of a program area that is, or would be, at 16509.
    pub fn new(area: &'a [u8]) -> Self {
        Self {
            rest: area,
            address: sysvars::PROGRAM,
        }
    }

    /// The bytes not yet read. After the last line, these are bytes that form no line.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let (header, after) = self.rest.split_first_chunk::<HEADER_SIZE>()?;
        let number = u16::from_be_bytes([header[0], header[1]]);
        let length = u16::from_le_bytes([header[2], header[3]]);
        if number > HIGHEST_STORED_LINE {
            return None;
        }
        let (bytes, rest) = after.split_at_checked(length.into())?;
        let line = Line {
            number,
            address: self.address,
            bytes,
        };
        self.rest = rest;
        self.address = self
            .address
            .wrapping_add(HEADER_SIZE as u16)
            .wrapping_add(length);
        Some(line)
    }
}
