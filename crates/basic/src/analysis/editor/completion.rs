//! What could be typed next. This goes by the row's text, since the line is not whole yet.

use crate::analysis::document::Document;
use crate::analysis::rules::Rule;
use crate::charset::{self, token};
use crate::compile::directives::ALLOW;
use crate::compile::escapes::marks::{BLOCKS, GREYS};
use crate::help::{self, Help};
use crate::import::place::Place;
use crate::import::rows::{Head, is_label_character};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Offer {
    Keyword(Help),
    Variable,
    Label,
    /// A block or a grey, with its code and the two marks that stand for it after a backslash.
    Graphic(u8, &'static str),
    Rule,
}

#[derive(Debug, Default)]
pub struct Completion {
    /// How many bytes before the cursor an offer replaces.
    pub typed: usize,
    pub offers: Vec<(String, Offer)>,
}

/// The offers at a cursor that has `before` to its left in its row. A text that is no program yet
/// has no document.
pub fn completions(document: Option<&Document>, before: &str) -> Completion {
    let typed = |in_word: fn(char) -> bool| before.len() - before.trim_end_matches(in_word).len();
    if before.trim_start().starts_with('#') {
        let is_allow = (before.trim_start().strip_prefix(ALLOW)).is_some_and(|it| !it.is_empty());
        let rules = Rule::allowable().filter(|_| is_allow);
        return Completion {
            typed: typed(|it| it.is_ascii_alphabetic() || it == '-'),
            offers: Vec::from_iter(rules.map(|rule| (rule.name().to_owned(), Offer::Rule))),
        };
    }
    let mut place = Place::default();
    place.advance(before, before.len());
    if !place.in_code() {
        return graphics(before);
    }
    let label = typed(is_label_character);
    if before[..before.len() - label].ends_with('@') {
        let names = document.into_iter().flat_map(|document| {
            (document.map.labels.iter()).map(|label| document.written(&label.0).to_owned())
        });
        return Completion {
            typed: label,
            offers: names.map(|name| (name, Offer::Label)).collect(),
        };
    }

    let word = typed(|it| it.is_ascii_alphanumeric() || it == '$');
    let typed = before[before.len() - word..].trim_start_matches(|it: char| it.is_ascii_digit());
    if word > 0 && typed.is_empty() {
        return Completion::default();
    }
    let earlier = before[..before.len() - typed.len()].trim_end();
    let begins_statement =
        Head::of(earlier).end == earlier.len() || earlier.to_ascii_uppercase().ends_with("THEN");
    let keywords = token::ALL.iter().filter_map(|&(code, spelling)| {
        let fits = token::is_statement(code) == begins_statement;
        let help =
            help::keyword(code).filter(|_| fits && spelling.starts_with(char::is_alphabetic))?;
        Some((spelling.to_owned(), Offer::Keyword(help)))
    });
    let mut names = Vec::from_iter(document.filter(|_| !begins_statement).into_iter().flat_map(
        |it| {
            let uses = &it.facts.uses;
            let made = uses
                .all()
                .iter()
                .filter(|it| it.role.makes_it())
                .map(|it| it.variable);
            let variables = made.chain(uses.saved.iter().map(|saved| saved.0));
            variables.map(|variable| uses.name(variable).trim_end_matches(')'))
        },
    ));
    names.sort_unstable();
    names.dedup();
    let variables = names
        .into_iter()
        .filter(|name| !name.eq_ignore_ascii_case(typed));
    Completion {
        typed: typed.len(),
        offers: Vec::from_iter(
            keywords.chain(variables.map(|it| (it.to_owned(), Offer::Variable))),
        ),
    }
}

/// In a string or a REM. An escape that has been begun is replaced by its character.
fn graphics(before: &str) -> Completion {
    let begun = before.rfind('\\').map(|at| &before[at..]);
    let begins = |begun: &&str| {
        BLOCKS
            .iter()
            .chain(&GREYS)
            .any(|it| it.0.starts_with(&begun[1..]))
    };
    let offer = |&(marks, code): &(&'static str, u8)| {
        let glyph = charset::to_char(code).filter(|_| code != charset::SPACE)?;
        Some((glyph.to_string(), Offer::Graphic(code, marks)))
    };
    Completion {
        typed: begun.filter(begins).map_or(0, str::len),
        offers: BLOCKS.iter().chain(&GREYS).filter_map(offer).collect(),
    }
}
