//! A statement's characters, and finding keywords and spaces among them.

use std::ops::Range;

use crate::charset::{self, token};

/// One character of a statement, with its escape decoded.
#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    pub code: u8,
    pub kind: Kind,
    /// Where it is in the text.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Written as itself. A letter may be part of a keyword, and a space may be dropped.
    Plain,
    /// Written as an escape, and stored as it is.
    Exact,
    /// A character that the ZX81 lacks.
    Foreign(char),
}

impl Symbol {
    pub(crate) fn foreign(character: char, span: Range<usize>) -> Self {
        // An unused code, so that it matches nothing in the grammar.
        Self {
            code: 0x43,
            kind: Kind::Foreign(character),
            span,
        }
    }

    /// The token that these symbols spell.
    pub(super) fn keyword(code: u8, spelling: &[Self]) -> Self {
        Self {
            code,
            kind: Kind::Exact,
            span: spelling[0].span.start..spelling[spelling.len() - 1].span.end,
        }
    }

    pub(crate) fn is_plain(&self, code: u8) -> bool {
        self.code == code && self.kind == Kind::Plain
    }
}

/// Other ways to spell statements. Each comes before the token's own spelling is tried.
const OTHER_SPELLINGS: [(u8, &str); 5] = [
    (token::GOTO, "GO TO"),
    (token::GOSUB, "GO SUB"),
    (token::RAND, "RANDOMIZE"),
    (token::RAND, "RANDOMISE"),
    (token::CONT, "CONTINUE"),
];

/// Every way to spell every token, longer before shorter where one begins another.
pub(crate) fn spellings() -> impl Iterator<Item = (u8, &'static str)> {
    let own = token::ALL
        .iter()
        .rev()
        .copied()
        .filter(|&(code, _)| code != charset::QUOTE_IMAGE);
    OTHER_SPELLINGS.into_iter().chain(own)
}

/// Where `spelling` ends, if plain symbols spell it from `at`. Its spaces match any number.
pub(crate) fn spelt(symbols: &[Symbol], mut at: usize, spelling: &str) -> Option<usize> {
    for character in spelling.chars() {
        if character == ' ' {
            at = skip_spaces(symbols, at);
        } else if symbols.get(at)?.is_plain(charset::from_char(character)?) {
            at += 1;
        } else {
            return None;
        }
    }
    Some(at)
}

/// The first keyword among `wanted` that is at `at`, spelt or as its code, and where it ends.
pub(super) fn keyword_at(
    symbols: &[Symbol],
    at: usize,
    wanted: impl Fn(u8) -> bool,
) -> Option<(u8, usize)> {
    let first = symbols.get(at)?.code;
    if token::spelling(first).is_some() {
        return wanted(first).then_some((first, at + 1));
    }
    if symbols[at].kind != Kind::Plain {
        return None;
    }
    let can_begin = |glyph: &char| matches!(glyph, 'A'..='Z' | '*' | '<' | '>');
    let initial = charset::to_char(first).filter(can_begin)? as u8;
    spellings()
        .filter(|&(code, spelling)| spelling.as_bytes()[0] == initial && wanted(code))
        .find_map(|(code, spelling)| Some((code, spelt(symbols, at, spelling)?)))
}

pub(super) fn skip_spaces(symbols: &[Symbol], at: usize) -> usize {
    let rest = symbols.get(at..).unwrap_or_default();
    at + rest
        .iter()
        .take_while(|symbol| symbol.is_plain(charset::SPACE))
        .count()
}

/// Skips spaces written as escapes too. They are stored, but do not end a name.
pub(super) fn skip_all_spaces(symbols: &[Symbol], at: usize) -> usize {
    (at..)
        .find(|&at| !is_at(symbols, at, |code| code == charset::SPACE))
        .unwrap_or(at)
}

pub(super) fn is_at(symbols: &[Symbol], at: usize, test: impl Fn(u8) -> bool) -> bool {
    symbols.get(at).is_some_and(|symbol| test(symbol.code))
}
