//! Deciding whether letters are a keyword, a name, or both run together, as in `IFA=BTHENSTOP`.

use super::parser::Parser;
use super::symbol::{is_at, keyword_at, skip_all_spaces, skip_spaces};
use crate::charset::{self, LETTER_E, OPEN_BRACKET, POINT, QUOTE, token};

/// No run of letters and digits longer than this is split, which bounds the recursion.
const LONGEST_SPLIT: usize = 200;

pub(super) fn is_constant(code: u8) -> bool {
    matches!(code, token::RND | token::INKEY | token::PI)
}

/// Whether the token is a word that can follow an operand.
pub(super) fn is_infix(code: u8) -> bool {
    matches!(
        code,
        token::OR | token::AND | token::THEN | token::TO | token::STEP
    )
}

impl Parser<'_> {
    /// Stores a keyword that is `wanted`, at a place where a name could stand as well.
    pub(super) fn accept_keyword_or_leave_name(
        &mut self,
        wanted: impl Fn(u8) -> bool,
    ) -> Option<u8> {
        self.peek();
        let (code, end) = keyword_at(self.symbols, self.at, wanted)?;
        let name_end = self
            .known_name_end(self.at)
            .filter(|&name_end| name_end >= end);
        let next = skip_spaces(self.symbols, end);
        let is_keyword = match name_end {
            // A token's code, or a spelling that ends in `$`, is nothing else.
            _ if !is_at(self.symbols, end - 1, charset::is_letter) => true,
            None if self.is_boundary(end) => true,
            None => {
                self.split_words
                    && !self.is_foreign_function(self.at)
                    && self.goes_on_after(code, end)
            }
            Some(name_end) if name_end == end => {
                let is_keyword = !is_constant(code) && self.begins_operand(next);
                let word = self.text(self.at..end);
                let taken = if is_keyword { "keyword" } else { "variable" };
                let message = format!("{word} is a keyword and a variable; this is the {taken}");
                self.notes.push(self.error(self.at..end, message));
                is_keyword
            }
            // `COS T` is a cosine even where COST is a variable, but `INT RATE` may be a name.
            Some(_) => self.is_boundary(end) && !is_constant(code) && self.reads_as_operand(next),
        };
        is_keyword.then(|| {
            self.store_keyword(code, end);
            code
        })
    }

    /// Where the name that begins at the next symbol ends. It may have spaces in it.
    pub(super) fn name_end(&self) -> usize {
        let mut end = self
            .known_name_end(self.at)
            .unwrap_or_else(|| self.unknown_word_end(self.at));
        while self.is_boundary(end) {
            let next = skip_all_spaces(self.symbols, end);
            let ends_here = self.is_boundary(next)
                || self.whole_keyword_at(next).is_some()
                || self.habit_at(next).is_some()
                || self.infix_follows(next);
            if ends_here {
                break;
            }
            end = self.word_end(next);
        }
        end
    }

    /// The longest assigned name at `at` that something sensible follows.
    pub(super) fn known_name_end(&self, at: usize) -> Option<usize> {
        let stops_at = |next| self.whole_keyword_at(next).is_some_and(is_infix);
        let ends = self.names.ends_from(self.symbols, at, stops_at);
        ends.into_iter().rev().find(|&end| self.ends_operand(end))
    }

    /// The keyword that the whole word at `at` spells.
    pub(super) fn whole_keyword_at(&self, at: usize) -> Option<u8> {
        let (code, end) = keyword_at(self.symbols, at, |_| true)?;
        (self.is_boundary(end) || self.is_boundary(end - 1)).then_some(code)
    }

    pub(super) fn word_end(&self, at: usize) -> usize {
        if self.is_boundary(at) {
            at
        } else {
            self.word_ends[self.word_ends.partition_point(|&end| end <= at)]
        }
    }

    pub(super) fn is_boundary(&self, at: usize) -> bool {
        !is_at(self.symbols, at, charset::is_alphanumeric)
    }

    fn unknown_word_end(&self, at: usize) -> usize {
        let is_then = |end| keyword_at(self.symbols, end, |code| code == token::THEN).is_some();
        let splits_at = |end| (end == at + 1 || is_then(end)) && self.infix_follows(end);
        (at + 1..)
            .find(|&end| self.is_boundary(end) || splits_at(end))
            .unwrap_or(at)
    }

    fn begins_operand(&self, at: usize) -> bool {
        let is_start = |code| {
            charset::is_alphanumeric(code)
                || matches!(code, OPEN_BRACKET | QUOTE | POINT)
                || token::is_function(code)
                || is_constant(code)
        };
        is_at(self.symbols, at, is_start) && !self.whole_keyword_at(at).is_some_and(is_infix)
    }

    fn ends_operand(&self, end: usize) -> bool {
        self.is_boundary(end) || self.infix_follows(end)
    }

    fn infix_follows(&self, at: usize) -> bool {
        let infix = keyword_at(self.symbols, at, is_infix);
        self.split_words && infix.is_some_and(|(code, end)| self.goes_on_after(code, end))
    }

    /// Whether the rest of the word makes sense after this keyword.
    fn goes_on_after(&self, code: u8, end: usize) -> bool {
        match code {
            _ if self.is_boundary(end) => true,
            token::THEN => keyword_at(self.symbols, end, token::is_statement).is_some(),
            _ if is_constant(code) => self.infix_follows(end),
            _ => self.reads_as_operand(end),
        }
    }

    /// Whether the word from `at` is made only of numbers, keywords, letters and known names.
    fn reads_as_operand(&self, at: usize) -> bool {
        if let Some(&answer) = self.operand_memo.borrow().get(&at) {
            return answer;
        }
        let answer = if self.word_end(at) - at > LONGEST_SPLIT {
            false
        } else if is_at(self.symbols, at, charset::is_digit) {
            let in_number = |code| charset::is_digit(code) || code == LETTER_E;
            let end = (at..).find(|&end| !is_at(self.symbols, end, in_number));
            self.ends_operand(end.unwrap_or(at))
        } else {
            let keyword = keyword_at(self.symbols, at, |c| {
                token::is_function(c) || is_constant(c)
            });
            keyword.is_some_and(|(code, end)| {
                self.is_boundary(end - 1) || self.goes_on_after(code, end)
            }) || self.ends_operand(at + 1)
                || self.is_known_word(at)
        };
        self.operand_memo.borrow_mut().insert(at, answer);
        answer
    }

    /// Like `known_name_end`, but it stays inside one word, so the recursion does too.
    fn is_known_word(&self, at: usize) -> bool {
        let ends = self.names.ends_from(self.symbols, at, |_| true);
        ends.into_iter().any(|end| self.ends_operand(end))
    }
}
