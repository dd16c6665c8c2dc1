//! Numbers, with their hidden values, and strings.

use super::NodeKind;
use super::habits::foreign_in_text;
use super::parser::{Parse, Parser};
use super::strings::{closing_quote, unquoted, val_text};
use super::symbol::{Kind, is_at, skip_spaces};
use crate::Float;
use crate::charset::{self, LETTER_E, MINUS, NUMBER, OPEN_BRACKET, PLUS, POINT};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StringRole {
    Text,
    OperandOfVal,
    /// In brackets after VAL, where other strings may be joined to it.
    JoinedForVal,
}

impl Parser<'_> {
    pub(super) fn number_literal(&mut self) -> Parse<()> {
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
            let bytes = *self.codes.last_chunk().expect("they were just stored");
            self.leaf(NodeKind::Number(Float::from_bytes(bytes)), first_code);
            return Ok(());
        }
        let value = match self.symbols.get(self.at) {
            Some(symbol) if symbol.kind == Kind::Foreign('|') => self.stated_value()?,
            _ => Float::from_literal(&charset::to_text(&self.codes[first_code..]))
                .map_err(|overflow| self.error(start..self.at, overflow.to_string()))?,
        };
        let end = self.last_place().end;
        for code in [NUMBER].into_iter().chain(value.to_bytes()) {
            self.store(code, end..end);
        }
        self.leaf(NodeKind::Number(value), first_code);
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
        let end = self.span(start..self.at).end;
        self.places.last_mut().expect("digits come first").end = end;
        Float::from_f64(value).map_err(|overflow| self.error(start..self.at, overflow.to_string()))
    }

    pub(super) fn string_literal(&mut self, role: StringRole) -> Parse<()> {
        let open = self.at;
        let Some(close) = closing_quote(self.symbols, open) else {
            return Err(self.error(open..self.symbols.len(), "this string has no closing quote"));
        };
        self.copy();
        self.open_node();
        let first = self.codes.len();
        let mut text = unquoted(&self.symbols[self.at..close]);
        self.errors.extend(text.iter().filter_map(foreign_in_text));
        // Tokens would move the characters that a slice picks out.
        let after = skip_spaces(self.symbols, close + 1);
        if role != StringRole::Text && !is_at(self.symbols, after, |code| code == OPEN_BRACKET) {
            let expression;
            (text, expression) = val_text(&text, self.names);
            if let Some(expression) = expression.filter(|_| role == StringRole::OperandOfVal) {
                self.tree.graft(expression);
            }
        }
        for symbol in text {
            self.store(symbol.code, symbol.span);
        }
        let codes = self.codes[first..].to_vec();
        self.at = close;
        self.copy();
        self.close_node(NodeKind::Text(codes));
        Ok(())
    }

    /// Stores the symbols up to `end` as they are.
    pub(super) fn copy_text(&mut self, end: usize) {
        while self.at < end {
            self.errors.extend(foreign_in_text(&self.symbols[self.at]));
            self.copy();
        }
    }
}
