//! The line that the firmware's editor holds.

use zeddy_basic::charset::{self, token};
use zeddy_basic::typing::without_hidden_numbers;
use zeddy_basic::{Memory, sysvars, word_at};
use zeddy_machine::{Cursor, Prompt};

#[derive(Clone, Debug)]
pub(super) struct EditLine {
    pub before_cursor: Vec<u8>,
    pub after_cursor: Vec<u8>,
    pub cursor: Cursor,
    /// It is for INPUT.
    pub is_reply: bool,
}

impl EditLine {
    pub(super) fn of(memory: &Memory, prompt: Prompt) -> Self {
        if let Prompt::Report(_) = prompt {
            return Self {
                before_cursor: Vec::new(),
                after_cursor: Vec::new(),
                cursor: Cursor::Keyword,
                is_reply: false,
            };
        }
        let [start, end] =
            [sysvars::E_LINE, sysvars::STKBOT].map(|pointer| usize::from(word_at(memory, pointer)));
        let line = memory.get(start..end).unwrap_or_default();
        let line = without_hidden_numbers(line.strip_suffix(&[charset::NEWLINE]).unwrap_or(line));
        let mut parts = line.splitn(2, |&code| code == charset::CURSOR);
        Self {
            before_cursor: parts.next().unwrap_or_default().to_vec(),
            after_cursor: parts.next().unwrap_or_default().to_vec(),
            cursor: Cursor::of(memory),
            is_reply: matches!(prompt, Prompt::Input { .. }),
        }
    }

    /// Whether the cursor is in a string or a remark, where a word is only its letters.
    pub(super) fn is_in_text(&self) -> bool {
        let mut in_string = false;
        for &code in &self.before_cursor {
            in_string ^= code == charset::QUOTE;
            if code == token::REM && !in_string {
                return true;
            }
        }
        in_string
    }

    pub(super) fn codes(&self) -> Vec<u8> {
        [&self.before_cursor[..], &self.after_cursor].concat()
    }

    /// What to type to turn this line into `codes`.
    pub(super) fn changed_to(&self, codes: &[u8]) -> Vec<u8> {
        let old = self.codes();
        let pairs = old.iter().zip(codes);
        let kept = pairs.take_while(|(old, new)| old == new).count();
        let mut keys =
            Vec::from_iter((self.cursor == Cursor::Graphics).then_some(charset::GRAPHICS));
        keys.extend(self.after_cursor.iter().map(|_| charset::RIGHT));
        keys.extend(old[kept..].iter().map(|_| charset::RUBOUT));
        keys.extend(&codes[kept..]);
        keys
    }
}

pub(super) fn has_line_number(codes: &[u8]) -> bool {
    let first = codes.iter().find(|&&code| code != charset::SPACE);
    first.is_some_and(|&code| charset::is_digit(code))
}
