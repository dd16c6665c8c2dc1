//! A ZX80's program. A line is its number, high byte first, its text, and NEWLINE.

use super::codes::{spelling, to_zx81};
use super::{PROGRAM, VARS, between};
use crate::Memory;
use crate::charset::{self, INVERSE, NEWLINE};
use crate::program::HIGHEST_STORED_LINE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub number: u16,
    pub codes: &'a [u8],
}

/// The lines, up to the first bytes that are not one.
pub fn lines(memory: &Memory) -> impl Iterator<Item = Line<'_>> {
    let mut rest = between(memory, PROGRAM, VARS);
    std::iter::from_fn(move || {
        let (&number, text) = rest.split_first_chunk()?;
        let number = Some(u16::from_be_bytes(number)).filter(|&it| it <= HIGHEST_STORED_LINE)?;
        let length = text.iter().position(|&code| code == NEWLINE)?;
        rest = &text[length + 1..];
        Some(Line {
            number,
            codes: &text[..length],
        })
    })
}

/// The program as text. `%A` is an inverse character, and `\7F` a code that has no shape.
pub fn list(memory: &Memory) -> String {
    let mut text = String::from("# A ZX80 program\n");
    let mut unlisted = between(memory, PROGRAM, VARS).len();
    for line in lines(memory) {
        text += &format!("{} ", line.number);
        line.codes
            .iter()
            .for_each(|&code| push_code(&mut text, code));
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
        unlisted -= line.codes.len() + 3;
    }
    if unlisted > 0 {
        text += &format!("# {unlisted} more bytes are not lines, and may be machine code\n");
    }
    text
}

fn push_code(text: &mut String, code: u8) {
    let shape = to_zx81(code);
    match (spelling(code), charset::to_char(shape)) {
        (Some(word), _) if text.ends_with(' ') => text.push_str(word.trim_start()),
        (Some(word), _) => text.push_str(word),
        _ if !charset::is_displayable(code) => text.push_str(&format!("\\{code:02X}")),
        (None, Some(glyph)) => text.push(glyph),
        (None, None) => text.extend(
            Some('%')
                .into_iter()
                .chain(charset::to_char(shape & !INVERSE)),
        ),
    }
}
