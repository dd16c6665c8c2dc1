//! From the characters of a statement to its stored codes, with the editor's syntax check.
//!
//! On the machine a keyword is one key, so `TO` is never mistaken for the start of `TOTAL`. In
//! text both are letters. The parser tells them apart by what the grammar allows at each place,
//! and by the names that the program assigns to. The same grammar gives a stored line its [`Tree`].

mod expression;
mod habits;
mod literal;
pub(crate) mod loose;
mod names;
mod parser;
mod separate;
pub(crate) mod slips;
pub(crate) mod spelling;
mod statement;
mod strings;
mod tree;
mod words;

use std::ops::Range;

pub(crate) use expression::priority;
pub(crate) use habits::{foreign_character, is_foreign_statement, is_infix_word};
pub(crate) use names::Names;
use parser::Parser;
pub use tree::{Node, NodeKind, Tree};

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
    pub fn foreign(character: char, span: Range<usize>) -> Self {
        // An unused code, so that it matches nothing in the grammar.
        Self {
            code: 0x43,
            kind: Kind::Foreign(character),
            span,
        }
    }

    /// The token that these symbols spell.
    fn keyword(code: u8, spelling: &[Self]) -> Self {
        Self {
            code,
            kind: Kind::Exact,
            span: spelling[0].span.start..spelling[spelling.len() - 1].span.end,
        }
    }

    pub fn is_plain(&self, code: u8) -> bool {
        self.code == code && self.kind == Kind::Plain
    }
}

/// An error or a note about some part of the text.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<String>,
    pub fix: Option<Fix>,
}

/// A change to the text that would put a finding right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Range<usize>,
    /// What may have been meant there, the likeliest first. Never empty.
    pub texts: Vec<String>,
    /// Whether the first can be applied without asking.
    pub is_certain: bool,
}

impl Fix {
    pub(crate) fn new(span: Range<usize>, text: impl Into<String>, is_certain: bool) -> Self {
        Self {
            span,
            texts: vec![text.into()],
            is_certain,
        }
    }
}

impl Finding {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            help: None,
            fix: None,
        }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// With the text that certainly belongs in its place, which its help already tells of.
    pub fn with_fix(self, text: impl Into<String>) -> Self {
        Self {
            fix: Some(Fix::new(self.span.clone(), text, true)),
            ..self
        }
    }

    /// With a "did you mean" for its text.
    pub fn suggest(self, texts: Vec<String>, is_certain: bool) -> Self {
        Self {
            help: Some(spelling::did_you_mean(&texts)),
            fix: Some(Fix {
                span: self.span.clone(),
                texts,
                is_certain,
            }),
            ..self
        }
    }
}

/// A statement that passed the check.
pub(crate) struct Statement {
    /// With hidden numbers, without the closing NEWLINE.
    pub codes: Vec<u8>,
    /// Where each code is in the text. A hidden number has no width, and follows its digits.
    pub places: Vec<Range<usize>>,
    /// The guesses that were made.
    pub notes: Vec<Finding>,
}

/// Checks and tokenizes one statement.
pub(crate) fn tokenize(symbols: &[Symbol], names: &Names) -> Result<Statement, Vec<Finding>> {
    // An unknown word such as HAND is first tried as H AND, in case its spaces are missing.
    let attempt = |split_words| Parser::new(symbols, names, split_words).into_statement();
    attempt(true).or_else(|errors| attempt(false).map_err(|_| errors))
}

/// As [`tokenize`], but a word is split only if it must be. In a program that is still being
/// typed, COST may be a name that a later line assigns to.
pub(crate) fn tokenize_whole_words_first(
    symbols: &[Symbol],
    names: &Names,
) -> Result<Statement, Vec<Finding>> {
    (Parser::new(symbols, names, false).into_statement()).or_else(|_| tokenize(symbols, names))
}

/// The tree of a stored line, from the bytes after its header. None if they are not ZX81 BASIC.
pub fn parse(bytes: &[u8]) -> Option<Tree> {
    let codes = bytes.strip_suffix(&[charset::NEWLINE]).unwrap_or(bytes);
    let symbol = |(at, &code)| Symbol {
        code,
        kind: Kind::Exact,
        span: at..at + 1,
    };
    let symbols: Vec<_> = codes.iter().enumerate().map(symbol).collect();
    Parser::new(&symbols, &Names::default(), false).into_tree()
}

/// The text between a string's quotes, with the tokens that it needs if VAL is to evaluate it.
pub(crate) fn formula(text: &[Symbol], names: &Names) -> Vec<Symbol> {
    strings::val_text(&strings::unquoted(text), names).0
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
fn keyword_at(symbols: &[Symbol], at: usize, wanted: impl Fn(u8) -> bool) -> Option<(u8, usize)> {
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

fn skip_spaces(symbols: &[Symbol], at: usize) -> usize {
    let rest = symbols.get(at..).unwrap_or_default();
    at + rest
        .iter()
        .take_while(|symbol| symbol.is_plain(charset::SPACE))
        .count()
}

/// Skips spaces written as escapes too. They are stored, but do not end a name.
fn skip_all_spaces(symbols: &[Symbol], at: usize) -> usize {
    (at..)
        .find(|&at| !is_at(symbols, at, |code| code == charset::SPACE))
        .unwrap_or(at)
}

fn is_at(symbols: &[Symbol], at: usize, test: impl Fn(u8) -> bool) -> bool {
    symbols.get(at).is_some_and(|symbol| test(symbol.code))
}
