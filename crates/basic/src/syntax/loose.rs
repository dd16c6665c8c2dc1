//! Tokenizing without a grammar, for text that need not be a valid statement.

use super::Names;
use super::separate::{piece_end, separate_keyword};
use super::strings::{closing_quote, unquoted, val_text};
use super::symbol::Symbol;
use crate::charset::{self, LETTER_E, MINUS, NUMBER, PLUS, POINT, QUOTE, SPACE, token};
use crate::{Float, Overflow};

/// The codes of a line, with no hidden numbers. Plain spaces are kept only in strings and REM.
pub(crate) fn tokenize(symbols: &[Symbol]) -> Vec<u8> {
    with_keywords(symbols).iter().map(|it| it.code).collect()
}

/// The same, with the place of each code.
pub(crate) fn with_keywords(symbols: &[Symbol]) -> Vec<Symbol> {
    let mut stored: Vec<Symbol> = Vec::new();
    let mut at = 0;
    while let Some(symbol) = symbols.get(at) {
        if symbol.is_plain(QUOTE) {
            let close = closing_quote(symbols, at).unwrap_or(symbols.len());
            let mut text = unquoted(&symbols[at + 1..close]);
            if stored.last().is_some_and(|last| last.code == token::VAL) {
                text = val_text(&text, &Names::default()).0;
            }
            stored.push(symbol.clone());
            stored.extend(text.into_iter().chain(symbols.get(close).cloned()));
            at = close + 1;
        } else if let Some((code, end)) = separate_keyword(symbols, at, |_| true) {
            stored.push(Symbol::keyword(code, &symbols[at..end]));
            if code == token::REM && end > at + 1 {
                let skip = symbols
                    .get(end)
                    .is_some_and(|symbol| symbol.is_plain(SPACE));
                stored.extend_from_slice(&symbols[end + usize::from(skip)..]);
                break;
            }
            at = end;
        } else {
            let end = piece_end(symbols, at);
            if !symbol.is_plain(SPACE) {
                stored.extend_from_slice(&symbols[at..end]);
            }
            at = end;
        }
    }
    stored
}

/// Codes with a hidden value after each literal that has none.
pub(crate) fn with_hidden_numbers(mut rest: &[u8]) -> Result<Vec<u8>, Overflow> {
    let mut codes = Vec::new();
    while let [first, after @ ..] = rest {
        let is_literal = charset::is_digit(*first) || *first == POINT;
        let length = match *first {
            token::REM => rest.len(),
            NUMBER => 6,
            QUOTE => 2 + run_length(after, |code| code != QUOTE),
            _ if is_literal => literal_length(rest),
            _ => run_length(rest, charset::is_alphanumeric).max(1),
        };
        let piece;
        (piece, rest) = rest.split_at(length.min(rest.len()));
        codes.extend(piece);
        if is_literal && rest.first() != Some(&NUMBER) {
            codes.push(NUMBER);
            codes.extend(Float::from_literal(&charset::to_text(piece))?.to_bytes());
        }
    }
    Ok(codes)
}

fn literal_length(codes: &[u8]) -> usize {
    let after_digits = |at: usize| at + run_length(&codes[at..], charset::is_digit);
    let mut end = after_digits(0);
    if codes.get(end) == Some(&POINT) {
        end = after_digits(end + 1);
    }
    if codes.get(end) == Some(&LETTER_E) {
        let has_sign = matches!(codes.get(end + 1), Some(&(PLUS | MINUS)));
        end = after_digits(end + 1 + usize::from(has_sign));
    }
    end
}

fn run_length(codes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    codes.iter().take_while(|&&code| test(code)).count()
}
