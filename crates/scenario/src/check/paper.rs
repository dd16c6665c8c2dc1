//! Expectations about the text on the printer's paper.

use std::collections::HashMap;

use zeddy_addons::Row;
use zeddy_basic::charset::{self, INVERSE};
use zeddy_basic::screen::{self, COLUMNS};
use zeddy_session::Emulator;

use super::{Result, differs};
use crate::pictures::{CELL, glyph};

const MAX_ROWS_SHOWN: usize = 24;

pub(crate) fn text(emulator: &Emulator, expected: &str) -> Result {
    let rows = read(&emulator.machine().paper(), emulator);
    if rows.join("\n").contains(expected) {
        return Ok(());
    }
    let mut mismatch = differs("the paper", expected.escape_debug(), "nothing was printed");
    if !rows.is_empty() {
        let last = &rows[rows.len().saturating_sub(MAX_ROWS_SHOWN)..];
        mismatch
            .diff
            .splice(1.., last.iter().map(|row| format!("+ {row}")));
    }
    Err(mismatch)
}

/// Reads the dots back in the ROM's font. What is no character of it comes out as `?`.
pub(crate) fn read(paper: &[Row], emulator: &Emulator) -> Vec<String> {
    let codes = (0..0x40).flat_map(|code| [code, code | INVERSE]);
    let font: HashMap<_, _> = codes
        .map(|code| (glyph(emulator.memory(), code), code))
        .collect();
    let code_at =
        |rows: &[Row; CELL], column: usize| font.get(&rows.map(|row| row[column])).copied();
    let (mut text, mut rest) = (Vec::new(), paper);
    while let Some(rows) = rest.first_chunk::<CELL>() {
        let line: [_; COLUMNS] = std::array::from_fn(|column| code_at(rows, column));
        // The paper may have been fed by part of a line, so look for where the next one begins.
        let is_whole =
            |rows: &[Row; CELL]| (0..COLUMNS).all(|column| code_at(rows, column).is_some());
        let skip = (0..CELL).find(|&skip| rest[skip..].first_chunk().is_some_and(is_whole));
        if let Some(skip @ 1..) = skip {
            rest = &rest[skip..];
            continue;
        }
        text.push(screen::row_text(
            &line.map(|code| code.unwrap_or(charset::QUESTION_MARK)),
        ));
        rest = &rest[CELL..];
    }
    text
}
