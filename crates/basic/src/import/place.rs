//! Whether a place in a row is in a string or a REM, for the steps that come before the dialect
//! is known.

use super::rows::{is_blank, leading_statement};
use crate::charset::token;

/// Moves along a row, from the start of a line.
#[derive(Default)]
pub(crate) struct Place {
    at: usize,
    pub in_string: bool,
    pub in_remark: bool,
}

impl Place {
    pub(crate) fn line_start(at: usize) -> Self {
        Self {
            at,
            ..Self::default()
        }
    }

    pub(crate) fn in_code(&self) -> bool {
        !self.in_string && !self.in_remark
    }

    pub(crate) fn advance(&mut self, text: &str, to: usize) {
        let mut previous = ' ';
        for (offset, character) in text[self.at..to].char_indices() {
            let at = self.at + offset;
            match character {
                _ if self.in_remark => break,
                '"' | '“' | '”' if !matches!(previous, '\\' | '%') => self.in_string ^= true,
                'R' | 'r' if !self.in_string => self.in_remark = is_remark_at(text, at),
                _ => {}
            }
            previous = character;
        }
        self.at = to;
    }
}

fn is_remark_at(text: &str, at: usize) -> bool {
    if !matches!(leading_statement(&text[at..]), Some((token::REM, _))) {
        return false;
    }
    let before = text[..at].trim_end_matches(is_blank).as_bytes();
    let follows_then = before
        .last_chunk::<4>()
        .is_some_and(|end| end.eq_ignore_ascii_case(b"THEN"));
    follows_then
        || before
            .last()
            .is_none_or(|&last| last.is_ascii_digit() || last == b':')
}
