//! The Ringo R-470's BASIC is the ZX81's, with its keys rearranged and sixteen statements given
//! each other's codes. Its LOAD translates a ZX81's tape, so an instant LOAD must too. Saved
//! programs and readers of memory are given the ZX81's codes.

use zeddy_basic::charset::{NEWLINE, NUMBER, QUOTE, token};
use zeddy_basic::{Memory, image, program, sysvars, word_at};
use zeddy_tape::Program;

use crate::input::key_table::{KeyTable, NONE};

/// After its banner it waits for the first key in the mirror of its ROM, this much higher.
pub(crate) const MIRROR: u16 = 0x2000;

#[rustfmt::skip]
pub(crate) const KEYS: KeyTable = [
    ('1', 0x75, NONE, 0x01), ('2', 0xC0, NONE, 0x02), ('3', 0xE1, NONE, 0x03), ('4', 0xE2, NONE, 0x04),
    ('5', 0x72, NONE, 0x05), ('6', 0x71, NONE, 0x06), ('7', 0x70, NONE, 0x07), ('8', 0x73, NONE, 0x08),
    ('9', 0x74, NONE, 0x74), ('0', 0x77, NONE, 0x77),
    ('Q', 0xD9, 0xC7, 0x81), ('W', 0xDE, 0xCA, 0x82), ('E', 0xE4, 0xC8, 0x83), ('R', 0xE5, 0xCB, 0x84),
    ('T', 0xDF, 0xC9, 0x85), ('Y', 0xDB, 0xCC, 0x86), ('U', 0xDD, 0xD4, 0x87), ('I', 0xDC, 0x41, 0x88),
    ('O', 0x0D, 0x40, NONE), ('P', 0x0B, 0x42, NONE),
    ('A', 0xDA, NONE, 0x0A), ('S', 0xE3, 0xD5, 0x09), ('D', 0xE0, 0xD6, 0x8A), ('F', 0xD8, 0xD0, 0x89),
    ('G', 0x17, 0xD2, NONE), ('H', 0x18, 0xCF, NONE), ('J', 0x16, 0xD1, NONE), ('K', 0x15, 0xCE, NONE),
    ('L', 0x14, 0xCD, NONE), ('\n', 0x79, NONE, 0x79),
    ('Z', 0x0F, NONE, NONE), ('X', 0x10, 0xC6, NONE), ('C', 0x11, 0xC4, NONE), ('V', 0x13, 0xC5, NONE),
    ('B', 0x12, 0xD3, NONE), ('N', 0x0E, 0xD7, NONE), ('M', 0x19, 0xC1, NONE), ('.', 0x1A, 0xC2, NONE),
    (' ', 0x00, NONE, NONE),
];

/// Each statement that has moved, and the Ringo's code for it.
#[rustfmt::skip]
const STATEMENTS: [(u8, u8); 16] = [
    (token::LOAD, 0xE6), (token::POKE, 0xE7), (token::PAUSE, 0xEA), (token::RETURN, 0xEF),
    (token::LET, 0xF0), (token::LIST, 0xF1), (token::NEW, 0xF2), (token::RAND, 0xF4),
    (token::COPY, 0xF6), (token::REM, 0xF9), (token::UNPLOT, 0xFA), (token::SCROLL, 0xFB),
    (token::IF, 0xFC), (token::CLS, 0xFD), (token::PLOT, 0xFE), (token::CLEAR, 0xFF),
];

pub(crate) fn to_zx81(code: u8) -> u8 {
    let moved = STATEMENTS.iter().find(|it| it.1 == code);
    moved.map_or(code, |it| it.0)
}

pub(crate) fn from_zx81(code: u8) -> u8 {
    let moved = STATEMENTS.iter().find(|it| it.0 == code);
    moved.map_or(code, |it| it.1)
}

/// A Ringo's memory, with its program and its edit line in the ZX81's codes.
pub(crate) fn as_zx81(memory: &Memory) -> Box<Memory> {
    let mut translated = translate(memory, to_zx81, from_zx81(token::REM));
    let [start, end] = [sysvars::E_LINE, sysvars::STKBOT].map(|it| word_at(memory, it));
    let edit_line = translated
        .get_mut(start.into()..end.into())
        .unwrap_or_default();
    edit_line.iter_mut().for_each(|code| *code = to_zx81(*code));
    translated
}

/// A ZX81's program, as a Ringo holds it.
pub(crate) fn program_for(program: &Program) -> Program {
    let memory = translate(&image::to_memory(program.image()), from_zx81, token::REM);
    let translated = Program::new(program.name(), &memory[Program::ADDRESS.into()..]);
    translated.unwrap_or_else(|_| program.clone())
}

/// Hidden numbers are left alone, and so is what follows `remark`, which may be machine code.
fn translate(memory: &Memory, code_for: fn(u8) -> u8, remark: u8) -> Box<Memory> {
    const LINE_HEAD_SIZE: usize = 4;
    const NUMBER_SIZE: usize = 5;
    let mut translated = Box::new(*memory);
    for line in program::lines(memory) {
        let text = &mut translated[usize::from(line.address)..];
        let mut codes = text.iter_mut().skip(LINE_HEAD_SIZE).take(line.bytes.len());
        let mut in_string = false;
        while let Some(code) = codes.next() {
            match std::mem::replace(code, code_for(*code)) {
                QUOTE => in_string = !in_string,
                _ if in_string => {}
                NUMBER => drop(codes.nth(NUMBER_SIZE - 1)),
                old if old == remark || old == NEWLINE => break,
                _ => {}
            }
        }
    }
    translated
}

#[cfg(test)]
mod tests {
    use super::*;
    use zeddy_basic::listing;

    #[test]
    fn statements_are_translated_and_numbers_and_remarks_are_not() {
        // The hidden value of 65522 has a byte that looks like PAUSE.
        let text = b"1 REM \\F1\\E6\n2 IF 65522 THEN LET A=1\n";
        let image = listing::build(text, &Default::default()).unwrap().image;
        let program = Program::new(&[0x26], &image).unwrap();
        let ringo = program_for(&program);
        let changes = program.image().iter().zip(ringo.image());
        let changes: Vec<_> = changes
            .filter(|(old, new)| old != new)
            .map(|it| *it.1)
            .collect();
        assert_eq!(changes, [0xF9, 0xFC, 0xF0]);
        assert!(*as_zx81(&image::to_memory(ringo.image())) == *image::to_memory(&image));
    }
}
