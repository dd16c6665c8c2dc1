//! The long variable names that a program assigns to.

use std::collections::{HashMap, HashSet};

use super::symbol::{Symbol, keyword_at, skip_all_spaces, skip_spaces};
use crate::charset::{self, QUOTE, SPACE, token};

/// Longer names are still accepted, but do not help to tell names from keywords.
const LONGEST: usize = 128;

/// A set of names as a trie, so that one walk finds all that begin at a place.
#[derive(Default)]
pub(crate) struct Names {
    children: HashMap<(usize, u8), usize>,
    ends: HashSet<usize>,
    /// The letter after each FOR.
    loops: HashSet<u8>,
}

impl Names {
    /// Adds a name, given as codes without spaces.
    pub(crate) fn insert(&mut self, name: &[u8]) {
        if !(2..=LONGEST).contains(&name.len()) {
            return;
        }
        let node = name.iter().fold(0, |node, &code| {
            let fresh = self.children.len() + 1;
            *self.children.entry((node, code)).or_insert(fresh)
        });
        self.ends.insert(node);
    }

    /// Whether a word, in either letter case, is one of the names.
    pub(crate) fn contains(&self, word: &str) -> bool {
        let node = word.chars().try_fold(0, |node, character| {
            self.children
                .get(&(node, charset::from_char(character)?))
                .copied()
        });
        node.is_some_and(|node| self.ends.contains(&node))
    }

    pub(crate) fn has_loop(&self, letter: char) -> bool {
        charset::from_char(letter).is_some_and(|code| self.loops.contains(&code))
    }

    /// Adds the name that a statement assigns to, if there is one.
    pub(crate) fn learn(&mut self, symbols: &[Symbol]) {
        let mut at = 0;
        loop {
            match keyword_at(symbols, skip_spaces(symbols, at), token::is_statement) {
                Some((token::IF, end)) => match after_then(symbols, end) {
                    Some(next) => at = next,
                    None => return,
                },
                Some((token::LET | token::INPUT, end)) => {
                    let codes = symbols[end..].iter().map(|symbol| symbol.code);
                    let name: Vec<u8> = codes
                        .filter(|&code| code != SPACE)
                        .take_while(|&code| charset::is_alphanumeric(code))
                        .collect();
                    return self.insert(&name);
                }
                Some((token::FOR, end)) => {
                    let letter = symbols.get(skip_spaces(symbols, end));
                    return self.loops.extend(letter.map(|symbol| symbol.code));
                }
                _ => return,
            }
        }
    }

    /// Where each known name that begins at `at` ends, shortest first. A name goes on past
    /// spaces, unless `stops_at` refuses the position of the next word.
    pub(super) fn ends_from(
        &self,
        symbols: &[Symbol],
        mut at: usize,
        stops_at: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let (mut node, mut ends) = (0, Vec::new());
        while let Some(&child) = symbols
            .get(at)
            .and_then(|s| self.children.get(&(node, s.code)))
        {
            node = child;
            if self.ends.contains(&node) {
                ends.push(at + 1);
            }
            let next = skip_all_spaces(symbols, at + 1);
            if next > at + 1 && stops_at(next) {
                break;
            }
            at = next;
        }
        ends
    }
}

/// The position after the first THEN that is outside strings and is followed by a statement.
fn after_then(symbols: &[Symbol], from: usize) -> Option<usize> {
    let mut in_string = false;
    (from..symbols.len()).find_map(|at| {
        in_string ^= symbols[at].code == QUOTE;
        let (_, end) = keyword_at(symbols, at, |code| !in_string && code == token::THEN)?;
        keyword_at(symbols, skip_spaces(symbols, end), token::is_statement).map(|_| end)
    })
}
