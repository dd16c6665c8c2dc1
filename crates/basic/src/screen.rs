//! The screen's text, read from the display file.
//!
//! The file is a NEWLINE and then 24 rows, each ended by another. A row may stop short of 32
//! characters: the rest of it is blank. The processor runs the file as code, and programs that
//! are short of room end it early with `JP (HL)`, which goes back to the start of its row.

use crate::charset::{self, NEWLINE, SPACE};
use crate::{Memory, sysvars, word_at};

pub const ROWS: usize = 24;
pub const COLUMNS: usize = 32;
const JP_HL: u8 = 0xE9;

/// The code in each cell, by row and then column.
pub type Cells = [[u8; COLUMNS]; ROWS];

/// The cells of the display file that D_FILE points at.
pub fn cells(memory: &Memory) -> Cells {
    let start = usize::from(word_at(memory, sysvars::D_FILE));
    cells_of(&memory[start..])
}

/// The cells of a display file that starts at the first byte of `file`.
pub(crate) fn cells_of(file: &[u8]) -> Cells {
    let mut cells = [[SPACE; COLUMNS]; ROWS];
    let mut next = usize::from(file.first() != Some(&JP_HL));
    for row in &mut cells {
        let start = next;
        // An interrupt ends the row two fetches after its last column.
        for column in 0..COLUMNS + 2 {
            let code = file.get(next).copied().unwrap_or(NEWLINE);
            next += 1;
            match (code, row.get_mut(column)) {
                (NEWLINE, _) => break,
                (JP_HL, _) => next = start,
                (_, Some(cell)) => *cell = code,
                (_, None) => {}
            }
        }
    }
    cells
}

/// The 24 rows as screen text (see [`charset::push_screen_text`]), without trailing spaces.
pub fn rows(memory: &Memory) -> Vec<String> {
    cells(memory).iter().map(|row| row_text(row)).collect()
}

/// One row of cells as screen text, without trailing spaces.
pub fn row_text(row: &[u8]) -> String {
    let mut text = String::new();
    for &code in row {
        charset::push_screen_text(&mut text, code);
    }
    text.truncate(text.trim_end_matches(' ').len());
    text
}

/// The display file that shows `cells`. A collapsed one leaves out each row's trailing spaces.
pub(crate) fn display_file(cells: &Cells, collapsed: bool) -> Vec<u8> {
    let mut file = vec![NEWLINE];
    for row in cells {
        file.extend(row);
        while collapsed && file.pop_if(|code| *code == SPACE).is_some() {}
        file.push(NEWLINE);
    }
    file
}

/// A memory with only these lines, this screen and these variables in it, as far as they fit.
pub fn memory_showing(
    lines: &[u8],
    cells: &Cells,
    variables: impl IntoIterator<Item = u8>,
) -> Box<Memory> {
    let parts = [
        (sysvars::D_FILE, lines.to_vec()),
        (sysvars::VARS, display_file(cells, false)),
        (sysvars::E_LINE, variables.into_iter().collect()),
    ];
    let (mut memory, mut end) = (Box::new([0; _]), usize::from(sysvars::PROGRAM));
    for (end_variable, bytes) in parts {
        let size = bytes.len().min(usize::from(u16::MAX) - end);
        memory[end..][..size].copy_from_slice(&bytes[..size]);
        end += size;
        memory[end_variable.into()..][..2].copy_from_slice(&(end as u16).to_le_bytes());
    }
    memory
}
