//! "Did you mean" for slips that the grammar lets through, since a slip often makes a valid name.

use std::cell::Cell;

use super::Linter;
use crate::analysis::rules::Rule;
use crate::analysis::uses::{Use, Uses};
use crate::charset::{self, MINUS, PLUS, token};
use crate::syntax::{Finding, Node, NodeKind, spelling};

/// Each search goes through every name, so a program with more faults than this gets no more.
const MAX_SEARCHES: usize = 200;
const MAX_SUGGESTIONS: usize = 3;
/// Shorter names are one letter out from each other by design, as X1 and Y1 are.
const SHORTEST_MISSPELT: usize = 3;

pub(super) struct Suggester<'a> {
    uses: &'a Uses,
    is_set: Vec<bool>,
    searches: Cell<usize>,
}

impl<'a> Suggester<'a> {
    pub(super) fn new(uses: &'a Uses, is_set: impl Fn(usize) -> bool) -> Self {
        Self {
            is_set: (0..uses.names().len()).map(is_set).collect(),
            uses,
            searches: Cell::new(0),
        }
    }

    pub(super) fn is_set(&self, name: &str) -> bool {
        self.uses.find(name).is_some_and(|it| self.is_set[it])
    }

    /// The names among those `wanted` that this one could be a slip for, as they are written.
    fn names_near(&self, name: &str, wanted: impl Fn(usize) -> bool) -> Vec<String> {
        self.searches.update(|count| count + 1);
        if self.searches.get() > MAX_SEARCHES {
            return Vec::new();
        }
        let is_number = |name: &str| !name.ends_with(['$', ')']);
        let is_near = |other: &str| {
            spelling::look_alike(name, other)
                || is_number(name)
                    && is_number(other)
                    && name.len().max(other.len()) >= SHORTEST_MISSPELT
                    && spelling::is_one_out(name, other)
        };
        let names = self.uses.names().iter().enumerate();
        let near = names.filter(|&(variable, other)| wanted(variable) && is_near(other));
        let written = near.map(|(_, name)| name.trim_end_matches("()").to_owned());
        written.take(MAX_SUGGESTIONS).collect()
    }

    /// The same where there may be no slip at all, so that a short name is no evidence.
    pub(super) fn misspellings(&self, name: &str, wanted: impl Fn(usize) -> bool) -> Vec<String> {
        let mut near = self.names_near(name, wanted);
        near.retain(|other| {
            other.len().max(name.len()) >= SHORTEST_MISSPELT && !name.ends_with(')')
        });
        near
    }

    /// The functions that a name may begin with, as `SQN V` does, and the length of that part.
    fn functions_at_start(&self, name: &str) -> Option<(usize, Vec<String>, bool)> {
        let serves = |keyword: &str, rest: &str| match token::from_spelling(keyword) {
            Some(token::RND | token::PI | token::INKEY) => rest.is_empty(),
            Some(code) if token::is_function(code) || code == token::TAB || code == token::AT => {
                self.is_set(rest) || rest.starts_with(|first: char| first.is_ascii_digit())
            }
            _ => false,
        };
        let lengths = || (2..=name.len().min("INKEY$".len() + 1)).rev();
        let looks_like = lengths().find_map(|length| {
            let (start, rest) = name.split_at(length);
            let keyword = spelling::keyword_that_looks_like(start).filter(|it| serves(it, rest))?;
            Some((
                length,
                vec![keyword.to_owned()],
                length >= SHORTEST_MISSPELT,
            ))
        });
        looks_like.or_else(|| {
            lengths()
                .filter(|&it| it >= SHORTEST_MISSPELT)
                .find_map(|length| {
                    let (start, rest) = name.split_at(length);
                    let near = spelling::keywords_near(start).filter(|it| serves(it, rest));
                    let near: Vec<_> = near.map(str::to_owned).collect();
                    (!near.is_empty()).then_some((length, near, false))
                })
        })
    }
}

impl Linter<'_> {
    /// A finding about a variable that is not set, with what may have been meant if anything is near.
    pub(super) fn with_suggestion(
        &self,
        finding: Finding,
        it: &Use,
        suggester: &Suggester,
        is_set_here: &dyn Fn(usize) -> bool,
    ) -> Finding {
        let name = self.facts.uses.name(it.variable);
        let mut near = suggester.names_near(name, is_set_here);
        let written = self.written(it.line, it.span.clone());

        let is_number = !name.contains(['S', 'B', 'Z']) && !suggester.is_set(name);
        if let Some(digits) = spelling::as_number(name).filter(|_| is_number) {
            let line = self.written(it.line, 0..0);
            let is_small_l = written.contains('l') && line.contains(char::is_uppercase);
            let is_certain = near.is_empty() && (name == "O" || is_small_l);
            near.insert(if is_small_l { 0 } else { near.len() }, digits);
            // An I or an L is more often a variable that was forgotten.
            if is_small_l || name != "I" && name != "L" {
                return finding.suggest(near, is_certain);
            }
            near.pop();
        }
        if !near.is_empty() {
            return finding.suggest(near, false);
        }
        if let Some((length, keywords, is_certain)) = suggester.functions_at_start(name) {
            let span = self.map.lines[it.line].place(it.span.start..it.span.start + length);
            let is_apart = name.len() == length || self.text[span.end..].starts_with(' ');
            let message = format!(
                "`{}` is no keyword, and nothing sets {name}",
                &name[..length]
            );
            return Finding::new(span, message).suggest(keywords, is_certain && is_apart);
        }
        // V$ for V, or the other way about.
        let other = (name.strip_suffix('$')).map_or_else(|| format!("{name}$"), str::to_owned);
        match suggester.is_set(&other) {
            true => finding.suggest(vec![other], false),
            false => finding,
        }
    }

    /// `V+5-8`: nobody writes a sum of two small numbers, so the 8 may be the variable B.
    pub(super) fn digits_for_variables(&mut self, suggester: &Suggester) {
        for (index, line) in self.facts.program.lines.iter().enumerate() {
            for sum in line.nodes() {
                let is_sum = |kind: &NodeKind| matches!(kind, NodeKind::Binary(PLUS | MINUS));
                if !is_sum(sum.kind()) {
                    continue;
                }
                let [left, right] = sum.children()[..] else {
                    continue;
                };
                let left = left
                    .last_child()
                    .filter(|_| is_sum(left.kind()))
                    .unwrap_or(left);
                let digit = |node: Node| match line.bytes[node.span()] {
                    [code, charset::NUMBER, _, _, _, _, _] => charset::to_char(code),
                    _ => None,
                };
                // A 0 or a 1 is often written out, to show how a number came about.
                let suspect = digit(left)
                    .and(digit(right))
                    .filter(|it| !"01".contains(*it));
                let letters = suspect.into_iter().flat_map(spelling::as_letters);
                let letters = letters.map(String::from).filter(|it| suggester.is_set(it));
                if let (Some(digit), letters @ [_, ..]) =
                    (suspect, &letters.collect::<Vec<_>>()[..])
                {
                    let message = format!("`{digit}` follows another digit in a sum");
                    let finding = self.finding(index, right.span(), message);
                    self.report(
                        Rule::LookAlike,
                        index,
                        finding.suggest(letters.to_vec(), false),
                    );
                }
            }
        }
    }
}
