//! The text between quotes, as both the parser and the loose tokenizer read it.

use super::operators::Type;
use super::parser::Parser;
use super::symbol::{Symbol, skip_spaces};
use super::tree::Builder;
use super::{Names, separate};
use crate::charset::{QUOTE, QUOTE_IMAGE, SPACE, token};

fn is_doubled_quote(symbols: &[Symbol]) -> bool {
    matches!(symbols, [first, second, ..] if first.is_plain(QUOTE) && second.is_plain(QUOTE))
}

/// The position of the quote that closes the string opened at `open`.
pub(super) fn closing_quote(symbols: &[Symbol], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        if is_doubled_quote(&symbols[at..]) {
            at += 2;
        } else if symbols.get(at)?.code == QUOTE {
            return Some(at);
        } else {
            at += 1;
        }
    }
}

/// A string's text with each `""` made into the quote image, which is how LIST shows it.
pub(super) fn unquoted(mut text: &[Symbol]) -> Vec<Symbol> {
    let mut symbols = Vec::with_capacity(text.len());
    while let Some(first) = text.first() {
        let (code, length) = if is_doubled_quote(text) {
            (QUOTE_IMAGE, 2)
        } else {
            (first.code, 1)
        };
        symbols.push(Symbol {
            code,
            ..first.clone()
        });
        text = &text[length..];
    }
    symbols
}

/// A string that VAL will evaluate, whose keywords only work as tokens, and the nodes of its
/// expression if it is a whole one.
pub(super) fn val_text(text: &[Symbol], names: &Names) -> (Vec<Symbol>, Option<Builder>) {
    let mut parser = Parser::new(text, names, true);
    let is_whole = matches!(parser.expression(), Ok(Type::Number)) && parser.peek().is_none();
    let keywords = if is_whole {
        parser.keywords
    } else {
        separate::keywords(text, |code| code < token::THEN || code == token::TO)
    };

    let mut symbols = Vec::new();
    let mut at = 0;
    for (code, spelt) in keywords {
        // The spaces round a spelt keyword are its own; those round a token's code are not.
        let is_spelt = spelt.len() > 1;
        let mut before = &text[at..spelt.start];
        while is_spelt && before.last().is_some_and(|symbol| symbol.is_plain(SPACE)) {
            before.split_off_last();
        }
        symbols.extend_from_slice(before);
        symbols.push(Symbol::keyword(code, &text[spelt.clone()]));
        at = if is_spelt {
            skip_spaces(text, spelt.end)
        } else {
            spelt.end
        };
    }
    symbols.extend_from_slice(&text[at..]);
    (symbols, is_whole.then_some(parser.tree))
}
