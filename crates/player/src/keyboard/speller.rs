//! Turns keywords that are spelt out, a letter at a time, into tokens.
//!
//! The editor can't take a letter at the K cursor, so letters are kept back for as long as they
//! could be the start of a keyword. The display shows them at the cursor meanwhile.

use zeddy_basic::charset::{self, token};
use zeddy_machine::Cursor;

use super::edit_line::EditLine;

#[derive(Debug, Default)]
pub(super) struct Speller {
    /// In capitals. Spaces mean nothing to BASIC, so most are shown here but never typed.
    pending: String,
    /// The last thing typed was a keyword, and the editor has shown a space after it.
    follows_keyword: bool,
}

/// What to do about a character.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Spelt {
    /// The firmware's editor would take what was typed for other keywords, so it goes in a draft.
    pub needs_draft: bool,
    pub codes: Vec<u8>,
    /// To be offered again when the editor has taken the codes, which may change its cursor.
    pub unread: String,
}

impl Speller {
    pub(super) fn pending(&self) -> &str {
        &self.pending
    }

    /// Returns false if nothing was pending.
    pub(super) fn rub_out(&mut self) -> bool {
        self.pending.pop().is_some()
    }

    pub(super) fn push(&mut self, character: char, line: &EditLine) -> Spelt {
        let character = character.to_ascii_uppercase();
        let follows_keyword = std::mem::take(&mut self.follows_keyword);
        if follows_keyword && let Some(spelt) = statement_run_on(character, line) {
            return spelt;
        }
        if line.is_in_text() || matches!(line.cursor, Cursor::Function | Cursor::Graphics) {
            return if character == ' ' && follows_keyword {
                Spelt::default()
            } else {
                letters(character)
            };
        }
        let word = self.pending.trim_start().to_owned();
        if character == ' ' && word.is_empty() {
            if self.pending.is_empty() && !follows_keyword {
                self.pending.push(' ');
            }
            return Spelt::default();
        }
        let last = line.before_cursor.last().copied();
        let inside_name = self.pending.is_empty()
            && character.is_ascii_alphabetic()
            && last.is_some_and(charset::is_letter);
        let longer = format!("{word}{character}");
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
        if line.cursor == Cursor::Keyword && (!word.is_empty() || character.is_ascii_alphabetic()) {
            return self.push_to_statement(&word, character);
        }
        if word.is_empty() {
            self.pending.push(character);
            return self.give_up(line);
        }
        let mut spelt = if character.is_ascii_alphabetic() {
            self.give_up(line)
        } else {
            self.finish(line)
        };
        spelt.unread.push(character);
        spelt
    }

    /// At the K cursor, the word and this character begin no keyword.
    fn push_to_statement(&mut self, word: &str, character: char) -> Spelt {
        let is_lone_letter = word.trim_end().len() == 1;
        let mut spelt = match character {
            ' ' if word == "GO" || word.ends_with(' ') => return Spelt::default(),
            _ if word.is_empty() || (is_lone_letter && character == ' ') => {
                self.pending.push(character);
                return Spelt::default();
            }
            // `E = 5` lacks its LET, and is not the E key's REM.
            '=' | '(' | '$' => self.open_draft(),
            _ if is_lone_letter && (character == '"' || word.ends_with(' ')) => self.press_key(),
            _ => self.open_draft(),
        };
        spelt.unread.push(character);
        spelt
    }

    /// The word has ended.
    pub(super) fn finish(&mut self, line: &EditLine) -> Spelt {
        let word = self.pending.trim();
        match keyword(word, line) {
            Some(code) => {
                self.pending.clear();
                self.follows_keyword = token::has_space_after(code);
                Spelt {
                    codes: vec![code],
                    ..Spelt::default()
                }
            }
            None if line.cursor != Cursor::Keyword => self.give_up(line),
            None if word.len() > 1 => self.open_draft(),
            None => self.press_key(),
        }
    }

    /// At the K cursor, a lone letter is the key that gives a keyword.
    fn press_key(&mut self) -> Spelt {
        let letter = std::mem::take(&mut self.pending).trim().chars().next();
        letter.map(letters).unwrap_or_default()
    }

    fn open_draft(&mut self) -> Spelt {
        Spelt {
            needs_draft: true,
            codes: Vec::new(),
            unread: std::mem::take(&mut self.pending),
        }
    }

    /// The word is no keyword. A space is kept between two words, or `A MOD B` would be one name.
    fn give_up(&mut self, line: &EditLine) -> Spelt {
        let pending = std::mem::take(&mut self.pending);
        let word = pending.trim_start();
        let parts_words = line.cursor == Cursor::Letter
            && word.starts_with(|first: char| first.is_ascii_alphanumeric())
            && (line.before_cursor.last().copied()).is_some_and(charset::is_alphanumeric);
        let typed = if parts_words { &pending } else { word };
        Spelt {
            codes: typed.chars().filter_map(charset::from_char).collect(),
            ..Spelt::default()
        }
    }
}

/// Turns the statement just spelt back into letters, if its word goes on: `NEXTI` is NEXT I, but
/// `RANDOMIZE` is not RAND OMIZE, and only the whole line tells.
fn statement_run_on(character: char, line: &EditLine) -> Option<Spelt> {
    let (&code, before) = line.before_cursor.split_last()?;
    let spelling = token::spelling(code).filter(|_| token::is_statement(code))?;
    let has_number = before.last().copied().is_some_and(charset::is_digit);
    (character.is_ascii_alphanumeric() && !line.is_reply).then(|| Spelt {
        needs_draft: true,
        codes: vec![charset::RUBOUT],
        unread: format!("{}{spelling}{character}", if has_number { " " } else { "" }),
    })
}

fn letters(character: char) -> Spelt {
    Spelt {
        codes: Vec::from_iter(charset::from_char(character)),
        ..Spelt::default()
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
