//! Notes that a book or a manual prints beside a line: `10 LET W=6    (width of the room)`.
//!
//! A note is cut off only if what is left is a whole statement, and the note reads as words.
//! Anything less is left for the syntax check to report.

use super::place::Place;
use super::rows::{is_blank, last_keyword};
use crate::charset::token;
use crate::syntax::{self, Names};

/// Bounds the work on a line, each of whose gaps costs a syntax check.
const LONGEST_LINE: usize = 1000;
const MAX_GAPS: usize = 8;
/// Fewer spaces than this can be a slip of the typist's, so a note needs other signs there.
const WIDE_GAP: usize = 3;

/// Where a statement ends and where its note begins. `is_valid` checks a statement's syntax.
pub(crate) fn find(
    text: &str,
    names: &Names,
    is_valid: impl Fn(&str) -> bool,
) -> Option<(usize, usize)> {
    if text.len() > LONGEST_LINE {
        return None;
    }
    let mut place = Place::default();
    let gaps = text
        .match_indices(is_blank)
        .map(|(at, _)| at)
        .filter(|&at| at > 0 && !text[..at].ends_with(is_blank));
    let splits = gaps.filter_map(|end| {
        place.advance(text, end);
        let split = Split::at(text, end);
        // A REM can hold brackets and words, but no apostrophe.
        let could_be_note = place.in_code() && split.could_be_note()
            || place.in_remark && split.gap > 1 && split.note.starts_with(APOSTROPHES);
        could_be_note.then_some(split)
    });
    let split = splits.take(MAX_GAPS).find(|split| {
        last_keyword(split.statement) != Some(token::THEN)
            && split.is_note(names, is_valid(text), &is_valid)
            && is_valid(split.statement)
    })?;
    Some((split.statement.len(), text.len() - split.note.len()))
}

const APOSTROPHES: [char; 3] = ['\'', '‘', '’'];
const BRACKETS: [char; 3] = ['(', '[', '{'];
/// Signs of an expression, which a phrase does not have.
const OPERATORS: [char; 8] = ['"', '$', '=', '<', '>', '+', '*', '/'];

struct Split<'a> {
    statement: &'a str,
    /// In spaces.
    gap: usize,
    note: &'a str,
}

impl<'a> Split<'a> {
    fn at(text: &'a str, end: usize) -> Self {
        let note = text[end..].trim_start_matches(is_blank);
        let blanks = text[end..text.len() - note.len()].chars();
        Self {
            statement: &text[..end],
            gap: blanks.map(|it| if it == '\t' { WIDE_GAP } else { 1 }).sum(),
            note,
        }
    }

    fn is_marked(&self) -> bool {
        self.note.starts_with(APOSTROPHES) || self.note.starts_with("//")
    }

    fn could_be_note(&self) -> bool {
        self.is_marked()
            || self.note.starts_with(BRACKETS)
            || self.gap >= WIDE_GAP && self.note.starts_with(char::is_alphabetic)
    }

    /// `could_be_code` if the line is valid with the note in it, as `PRINT A$  (name)` is.
    fn is_note(&self, names: &Names, could_be_code: bool, is_valid: impl Fn(&str) -> bool) -> bool {
        let words = self.note.split(|next: char| !next.is_alphanumeric());
        let words: Vec<_> = words
            .filter(|word| word.chars().take(2).filter(|it| it.is_alphabetic()).count() == 2)
            .collect();
        let has_plain_word = words
            .iter()
            .any(|word| token::from_spelling(word).is_none() && !names.contains(word));
        let mut code = self.statement.split('"').step_by(2);
        let differs_in_case = self.note.contains(char::is_lowercase)
            && !code.any(|code| code.contains(char::is_lowercase));

        if self.is_marked() {
            // On a Spectrum, `PRINT "A" ' "B"` prints two rows.
            let after = self.note.trim_start_matches(APOSTROPHES).trim_start();
            !after.starts_with('"') && !words.is_empty()
        } else if self.note.starts_with(BRACKETS) && could_be_code {
            let is_wide = self.gap >= WIDE_GAP;
            let is_only_words = !words.is_empty() && !self.note.contains(OPERATORS);
            has_plain_word && (is_wide || differs_in_case)
                || is_only_words && is_wide && differs_in_case
        } else if self.note.starts_with(BRACKETS) {
            let is_closed = self.note.trim_end().ends_with([')', ']', '}']);
            // `(NOT XY)` is an expression that has lost its operator.
            let other_words = words.iter().filter(|it| token::from_spelling(it).is_none());
            let is_phrase = other_words.count() > 1 && !self.note.contains(OPERATORS);
            self.gap >= WIDE_GAP && !words.is_empty()
                || is_closed && has_plain_word && (differs_in_case || is_phrase)
        } else {
            let first = self.note.split(is_blank).next().unwrap_or_default();
            let is_word = first
                .trim_end_matches([',', '.', ':'])
                .chars()
                .all(char::is_alphabetic);
            let is_sentence =
                words.len() > 1 && !syntax::is_infix_word(first) && !is_valid(self.note);
            is_word && (has_plain_word || !could_be_code) && (differs_in_case || is_sentence)
        }
    }
}
