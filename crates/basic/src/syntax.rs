//! From the characters of a statement to its stored codes, with the editor's syntax check.
//!
//! On the machine a keyword is one key, so `TO` is never mistaken for the start of `TOTAL`. In
//! text both are letters. The parser tells them apart by what the grammar allows at each place,
//! and by the names that the program assigns to. The same grammar gives a stored line its [`Tree`].

mod expression;
mod finding;
mod habits;
mod literal;
pub(crate) mod loose;
mod names;
mod operators;
mod parser;
mod separate;
pub(crate) mod slips;
pub(crate) mod spelling;
mod statement;
mod strings;
mod symbol;
mod tree;
mod words;

pub use finding::Fix;
pub(crate) use finding::{Finding, Statement};
pub(crate) use habits::{foreign_character, is_foreign_statement, is_infix_word};
pub(crate) use names::Names;
pub(crate) use operators::priority;
use parser::Parser;
pub(crate) use symbol::{Kind, Symbol, spellings, spelt};
pub use tree::{Node, NodeKind, Tree};

use crate::charset::{self};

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
