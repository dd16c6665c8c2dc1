//! A line that we edit ourselves, drawn over the firmware's.
//!
//! The firmware's editor can't hold `PRITN` or `!`: it would make keywords of the one and has no key
//! for the other. So such a line is a draft until it passes the check that a listing gets.

use zeddy_basic::charset::{self, INVERSE, SPACE, token};
use zeddy_basic::screen::{self, COLUMNS, Cells, ROWS};
use zeddy_basic::typing::{self, Character, CheckedLine, Mistake};
use zeddy_basic::{Memory, sysvars};
use zeddy_machine::{Cursor, Firmware, Keymap, Keys, Stroke};

use super::edit_line::EditLine;

/// How a character that the ZX81 lacks is shown.
const FOREIGN: u8 = charset::QUESTION_MARK | INVERSE;

#[derive(Clone, Debug)]
pub(super) struct Draft {
    characters: Vec<Character>,
    /// The index of the character after the cursor.
    cursor: usize,
    /// F or G mode.
    mode: Option<Cursor>,
    /// Where the inverse S stands, until the line is changed.
    marker: Option<usize>,
}

impl Draft {
    pub(super) fn of(line: &EditLine) -> Self {
        Self {
            characters: line.codes().into_iter().map(Character::Code).collect(),
            cursor: line.before_cursor.len(),
            mode: Some(line.cursor).filter(|it| matches!(it, Cursor::Function | Cursor::Graphics)),
            marker: None,
        }
    }

    pub(super) fn line(&self) -> EditLine {
        let code = |character: &Character| match *character {
            Character::Code(code) => code,
            Character::Foreign(_) => FOREIGN,
        };
        let mut before_cursor = Vec::from_iter(self.characters.iter().map(code));
        let after_cursor = before_cursor.split_off(self.cursor);
        let mut typed = before_cursor.iter().filter(|&&code| code != SPACE);
        let wants_statement = typed.clone().next_back() == Some(&token::THEN)
            || typed.all(|&code| charset::is_digit(code));
        EditLine {
            cursor: self.mode.unwrap_or(if wants_statement {
                Cursor::Keyword
            } else {
                Cursor::Letter
            }),
            before_cursor,
            after_cursor,
            is_reply: false,
        }
    }

    pub(super) fn insert(&mut self, character: Character) {
        self.characters.insert(self.cursor, character);
        self.cursor += 1;
        self.marker = None;
    }

    /// Does what the firmware's editor would, except that a letter at the K cursor is a letter.
    pub(super) fn apply(&mut self, stroke: &Stroke, keymap: Keymap) {
        let code = match *stroke {
            Stroke::Code(code) => match (self.mode, charset::to_char(code)) {
                _ if (1..charset::QUOTE).contains(&code) => Some(code),
                (Some(Cursor::Graphics), Some(_)) => Some(code | INVERSE),
                (Some(mode), Some(label)) => keymap.legend(label, false, mode),
                _ => Some(code),
            },
            Stroke::Keys(keys) => ("1234567890QWERTYUIOPASDFGHJKL\nZXCVBNM. ".chars())
                .find(|&label| Keys::labelled(label).is_some_and(|key| keys.contains(key)))
                .and_then(|label| {
                    keymap.legend(label, keys.contains(Keys::SHIFT), self.line().cursor)
                }),
            Stroke::Line { .. } => None,
        };
        self.mode = self.mode.filter(|&mode| mode == Cursor::Graphics);
        match code {
            Some(charset::LEFT) => self.cursor = self.cursor.saturating_sub(1),
            Some(charset::RIGHT) => self.cursor = self.characters.len().min(self.cursor + 1),
            Some(charset::RUBOUT) if self.cursor > 0 => {
                self.cursor -= 1;
                self.characters.remove(self.cursor);
                self.marker = None;
            }
            Some(charset::GRAPHICS) => self.mode = self.mode.xor(Some(Cursor::Graphics)),
            Some(charset::FUNCTION) => self.mode = Some(Cursor::Function),
            None | Some(charset::UP..=charset::CURSOR) => {}
            Some(code) => self.insert(Character::Code(code)),
        }
    }

    /// The line to type, or the mistake, which is marked.
    pub(super) fn check(
        &mut self,
        memory: &Memory,
        firmware: &Firmware,
    ) -> Result<CheckedLine, Mistake> {
        let mut characters = self.characters.clone();
        let mut outcome = typing::check_line(&characters, memory);
        // A lone letter where a statement should be is its key, as in `G10`.
        while let Err(Mistake {
            place, help: None, ..
        }) = outcome
            && let Some(keyword) = lone_key(&characters, place, firmware.keymap())
        {
            let letter = std::mem::replace(&mut characters[place], Character::Code(keyword));
            match typing::check_line(&characters, memory) {
                Err(mistake) if mistake.place <= place => {
                    characters[place] = letter;
                    break;
                }
                better => outcome = better,
            }
        }
        let mistake = match outcome {
            Ok(checked) => return Ok(checked),
            Err(mistake) => mistake,
        };
        // Any BASIC of the family needs a keyword first, and characters that it has keys for.
        let is_statement = |character: &Character| match *character {
            Character::Code(code) => code != SPACE && !charset::is_digit(code),
            Character::Foreign(_) => true,
        };
        if !has_zx81_grammar(firmware)
            && characters.iter().position(is_statement) != Some(mistake.place)
            && characters
                .iter()
                .all(|character| matches!(character, Character::Code(_)))
        {
            let codes = typing::unchecked_line(&characters);
            return Ok(CheckedLine { codes, note: None });
        }
        self.marker = Some(mistake.place);
        Err(mistake)
    }

    /// The screen in `memory` with this line at its foot, and this cursor in the line.
    pub(super) fn cells(&self, memory: &Memory, cursor: Cursor) -> Cells {
        let inverse = |letter| charset::from_char(letter).map(|code| code | INVERSE);
        let (codes, mut shown, mut cursor_row) = (self.line().codes(), Vec::new(), 0);
        for place in 0..=codes.len() {
            if place == self.cursor {
                cursor_row = shown.len() / COLUMNS;
                shown.extend(inverse(['K', 'L', 'F', 'G'][cursor as usize]));
            }
            shown.extend(inverse('S').filter(|_| self.marker == Some(place)));
            if let Some(&code) = codes.get(place) {
                push_shown(&mut shown, code);
            }
        }
        // A line that is longer than the screen shows the part that has the cursor.
        let rows = shown
            .chunks(COLUMNS)
            .skip(cursor_row.saturating_sub(ROWS - 2));
        let rows = Vec::from_iter(rows.take(ROWS - 1));
        let lower_rows = usize::from(memory[usize::from(sysvars::DF_SZ)]);
        let mut cells = screen::cells(memory);
        cells[ROWS - lower_rows.clamp(rows.len() + 1, ROWS)..].fill([SPACE; COLUMNS]);
        for (cells, row) in cells[ROWS - rows.len()..].iter_mut().zip(rows) {
            cells[..row.len()].copy_from_slice(row);
        }
        cells
    }
}

pub(super) fn has_zx81_grammar(firmware: &Firmware) -> bool {
    firmware.keymap() == Keymap::Zx81 && !firmware.is_unknown()
}

/// The keyword on the key of the letter at `place`, if no letter follows it.
fn lone_key(characters: &[Character], place: usize, keymap: Keymap) -> Option<u8> {
    let letter = |place| match characters.get(place) {
        Some(&Character::Code(code)) if charset::is_letter(code) => charset::to_char(code),
        _ => None,
    };
    let label = letter(place).filter(|_| letter(place + 1).is_none())?;
    keymap.legend(label, false, Cursor::Keyword)
}

fn push_shown(shown: &mut Vec<u8>, code: u8) {
    let Some(spelling) = token::spelling(code) else {
        return shown.push(code);
    };
    let lacks_space = shown.last().is_some_and(|&last| last != SPACE);
    shown.extend((token::has_space_before(code) && lacks_space).then_some(SPACE));
    shown.extend(spelling.chars().filter_map(charset::from_char));
    shown.extend(token::has_space_after(code).then_some(SPACE));
}
