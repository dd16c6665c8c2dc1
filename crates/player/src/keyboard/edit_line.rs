//! The line that the firmware's editor holds.

use zeddy_basic::charset::{self, INVERSE, token};
use zeddy_basic::screen::{self, COLUMNS, Cells, ROWS};
use zeddy_basic::{Memory, sysvars, word_at};
use zeddy_machine::{Cursor, Prompt};

const K_CURSOR: u8 = 0x30 | INVERSE;
const L_CURSOR: u8 = 0x31 | INVERSE;

#[derive(Clone, Copy, Debug)]
pub struct EditLine<'a> {
    pub before_cursor: &'a [u8],
    pub after_cursor: &'a [u8],
    pub cursor: Cursor,
}

impl<'a> EditLine<'a> {
    pub fn of(memory: &'a Memory, prompt: Prompt) -> Self {
        if let Prompt::Report(_) = prompt {
            return Self {
                before_cursor: &[],
                after_cursor: &[],
                cursor: Cursor::Keyword,
            };
        }
        let [start, end] =
            [sysvars::E_LINE, sysvars::STKBOT].map(|pointer| usize::from(word_at(memory, pointer)));
        let line = memory.get(start..end).unwrap_or_default();
        let line = line.strip_suffix(&[charset::NEWLINE]).unwrap_or(line);
        let mut parts = line.splitn(2, |&code| code == charset::CURSOR);
        Self {
            before_cursor: parts.next().unwrap_or_default(),
            after_cursor: parts.next().unwrap_or_default(),
            cursor: Cursor::of(memory),
        }
    }

    /// Whether the cursor is in a string or a remark, where a word is only its letters.
    pub fn is_in_text(&self) -> bool {
        let mut in_string = false;
        for &code in self.before_cursor {
            in_string ^= code == charset::QUOTE;
            if code == token::REM && !in_string {
                return true;
            }
        }
        in_string
    }

    pub fn has_line_number(&self) -> bool {
        let mut codes = self.before_cursor.iter().chain(self.after_cursor);
        codes
            .find(|&&code| code != charset::SPACE)
            .is_some_and(|&code| charset::is_digit(code))
    }
}

/// The screen as it would be with `pending` typed at the cursor.
pub fn with_pending_text(memory: &Memory, prompt: Prompt, pending: &str) -> Cells {
    let mut cells = screen::cells(memory);
    let lower_rows = usize::from(memory[usize::from(sysvars::DF_SZ)]).clamp(2, ROWS);
    let lower = cells[ROWS - lower_rows..].as_flattened_mut();
    let mut codes = lower.to_vec();
    if let Prompt::Report(_) = prompt {
        codes.fill(charset::SPACE);
        codes[lower.len() - COLUMNS] = K_CURSOR;
    }
    // The line may hold an inverse K or L of its own.
    let is_cursor = |code: &u8| [K_CURSOR, L_CURSOR].contains(code);
    let lookalikes = EditLine::of(memory, prompt)
        .before_cursor
        .iter()
        .filter(|code| is_cursor(code))
        .count();
    let Some(cursor) = (0..codes.len())
        .filter(|&place| is_cursor(&codes[place]))
        .nth(lookalikes)
    else {
        return cells;
    };
    codes.splice(
        cursor..cursor,
        pending.chars().filter_map(charset::from_char),
    );
    // The row above the line is always blank, so a line that outgrows the screen can move up.
    let overflows = codes[lower.len()..]
        .iter()
        .any(|&code| code != charset::SPACE);
    let shown = codes
        .into_iter()
        .skip(if overflows { COLUMNS } else { 0 })
        .chain(std::iter::repeat(charset::SPACE));
    lower
        .iter_mut()
        .zip(shown)
        .for_each(|(cell, code)| *cell = code);
    cells
}
