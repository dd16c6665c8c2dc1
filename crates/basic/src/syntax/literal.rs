//! Numbers, with their hidden values, and strings.

use super::parser::{Parse, Parser};
use super::strings::{closing_quote, unquoted, val_text};
use super::{Kind, foreign_character, is_at, skip_spaces};
use crate::Float;
use crate::charset::{self, LETTER_E, MINUS, NUMBER, OPEN_BRACKET, PLUS, POINT};

impl Parser<'_> {
    pub fn number_literal(&mut self) -> Parse<()> {
        let (start, first_code) = (self.at, self.codes.len());
        while self.accept_if(charset::is_digit) {}
        if self.accept(POINT) {
            while self.accept_if(charset::is_digit) {}
        }
        // An E that begins a word, as in `1 ELSE`, is a mistake and is better reported whole.
        self.peek();
        let begins_word = is_at(self.symbols, self.at + 1, charset::is_letter);
        if !begins_word && self.accept(LETTER_E) {
            self.accept_if(|code| code == PLUS || code == MINUS);
            while self.accept_if(charset::is_digit) {}
        }

        if self.peek() == Some(NUMBER) && self.symbols.len() > self.at + 5 {
            (0..6).for_each(|_| self.copy());
            return Ok(());
        }
        let value = match self.symbols.get(self.at) {
            Some(symbol) if symbol.kind == Kind::Foreign('|') => self.stated_value()?,
            _ => Float::from_literal(&charset::to_text(&self.codes[first_code..]))
                .map_err(|overflow| self.error(start..self.at, overflow.to_string()))?,
        };
        self.codes.push(NUMBER);
        self.codes.extend(value.to_bytes());
        Ok(())
    }

    /// The value after a `|`, which is stored in place of what the digits say.
    fn stated_value(&mut self) -> Parse<Float> {
        let start = self.at + 1;
        let mut text = String::new();
        for symbol in &self.symbols[start..] {
            match charset::to_char(symbol.code) {
                Some(next @ ('0'..='9' | '.' | 'E')) => text.push(next),
                Some(sign @ ('+' | '-')) if text.is_empty() || text.ends_with('E') => {
                    text.push(sign);
                }
                _ => break,
            }
        }
        let value = text
            .parse()
            .map_err(|_| self.unexpected("a hidden value"))?;
        self.at = start + text.len();
        Float::from_f64(value).map_err(|overflow| self.error(start..self.at, overflow.to_string()))
    }

    pub fn string_literal(&mut self, given_to_val: bool) -> Parse<()> {
        let open = self.at;
        let Some(close) = closing_quote(self.symbols, open) else {
            return Err(self.error(open..self.symbols.len(), "this string has no closing quote"));
        };
        self.copy();
        let text = unquoted(&self.symbols[self.at..close]);
        self.errors.extend(
            text.iter()
                .filter_map(|symbol| foreign_character(symbol, true)),
        );
        // Tokens would move the characters that a slice picks out.
        let after = skip_spaces(self.symbols, close + 1);
        if given_to_val && !is_at(self.symbols, after, |code| code == OPEN_BRACKET) {
            self.codes.extend(val_text(&text, self.names));
        } else {
            self.codes.extend(text.iter().map(|symbol| symbol.code));
        }
        self.at = close;
        self.copy();
        Ok(())
    }

    /// Stores the symbols up to `end` as they are.
    pub fn copy_text(&mut self, end: usize) {
        while self.at < end {
            self.errors
                .extend(foreign_character(&self.symbols[self.at], true));
            self.copy();
        }
    }
}
