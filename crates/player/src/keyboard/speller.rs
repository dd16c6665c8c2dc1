//! Turns keywords that are spelt out, a letter at a time, into tokens.
//!
//! The editor can't take a letter at the K cursor, so letters are kept back for as long as they
//! could be the start of a keyword. The display shows them at the cursor meanwhile.

use zeddy_basic::charset::{self, token};
use zeddy_machine::Cursor;

use super::edit_line::EditLine;

#[derive(Debug, Default)]
pub struct Speller {
    /// In capitals. Spaces mean nothing to BASIC, so one is shown here but never typed.
    pending: String,
    /// The last thing typed was a keyword, and the editor has shown a space after it.
    follows_keyword: bool,
}

/// What to do about a character.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Spelt {
    pub codes: Vec<u8>,
    /// To be offered again when the editor has taken the codes, which may change its cursor.
    pub unread: String,
}

impl Speller {
    pub fn pending(&self) -> &str {
        &self.pending
    }

    /// Returns false if nothing was pending.
    pub fn rub_out(&mut self) -> bool {
        self.pending.pop().is_some()
    }

    pub fn push(&mut self, character: char, line: &EditLine) -> Spelt {
        let character = character.to_ascii_uppercase();
        let follows_keyword = std::mem::take(&mut self.follows_keyword);
        let word = self.pending.trim_start().to_owned();
        if line.is_in_text() || matches!(line.cursor, Cursor::Function | Cursor::Graphics) {
            return if character == ' ' && follows_keyword {
                Spelt::default()
            } else {
                letters(character)
            };
        }
        if character == ' ' && (word.is_empty() || (word == "GO" && line.cursor == Cursor::Keyword))
        {
            if self.pending.is_empty() && !follows_keyword {
                self.pending.push(' ');
            }
            return Spelt::default();
        }

        let longer = format!("{word}{character}");
        let inside_name = self.pending.is_empty()
            && character.is_ascii_alphabetic()
            && line
                .before_cursor
                .last()
                .is_some_and(|&code| charset::is_letter(code));
        if !inside_name && keywords(line).any(|(_, spelling)| spelling.starts_with(&longer)) {
            self.pending.push(character);
            // At the L cursor TO may yet become TOTAL, but nothing more can come of CHR$.
            let is_final = line.cursor == Cursor::Keyword || !character.is_ascii_alphabetic();
            return if is_final && keyword(&longer, line).is_some() {
                self.finish(line)
            } else {
                Spelt::default()
            };
        }
        if word.is_empty() {
            self.pending.clear();
            return letters(character);
        }
        let is_name = character.is_ascii_alphabetic() && line.cursor == Cursor::Letter;
        let mut spelt = if is_name {
            self.give_up(line)
        } else {
            self.finish(line)
        };
        spelt.unread.push(character);
        spelt
    }

    /// The word has ended.
    pub fn finish(&mut self, line: &EditLine) -> Spelt {
        let Some(code) = keyword(self.pending.trim_start(), line) else {
            return self.give_up(line);
        };
        self.pending.clear();
        self.follows_keyword = token::has_space_after(code);
        Spelt {
            codes: vec![code],
            unread: String::new(),
        }
    }

    /// The word is no keyword. At the K cursor its first letter is a key that gives one.
    fn give_up(&mut self, line: &EditLine) -> Spelt {
        let pending = std::mem::take(&mut self.pending);
        let word = pending.trim_start();
        let (typed, unread) = word.split_at(if line.cursor == Cursor::Keyword {
            word.len().min(1)
        } else {
            word.len()
        });
        Spelt {
            codes: typed.chars().filter_map(charset::from_char).collect(),
            unread: unread.into(),
        }
    }
}

fn letters(character: char) -> Spelt {
    Spelt {
        codes: Vec::from_iter(charset::from_char(character)),
        unread: String::new(),
    }
}

/// The keywords that make sense at the cursor.
fn keywords(line: &EditLine) -> impl Iterator<Item = (u8, &'static str)> {
    let (wants_statement, is_empty) = (
        line.cursor == Cursor::Keyword,
        line.before_cursor.is_empty(),
    );
    token::ALL
        .iter()
        .copied()
        .filter(move |&(code, _)| match code {
            token::QUOTE_IMAGE => false,
            // It is also the reply that ends an INPUT.
            token::STOP => wants_statement || is_empty,
            _ => token::is_statement(code) == wants_statement,
        })
}

fn keyword(word: &str, line: &EditLine) -> Option<u8> {
    keywords(line)
        .find(|&(_, spelling)| spelling == word)
        .map(|(code, _)| code)
}
