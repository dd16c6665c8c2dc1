//! Formulas that are kept in a string and later given to VAL: `LET F$="SQR X"`.
//!
//! VAL knows a keyword only as its token, but a keyword spelt in a string is usually just letters.
//! So a string gets tokens if it can reach VAL, and reads as a formula in the program's variables.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::charset::{self, CLOSE_BRACKET, EQUALS, token};
use crate::syntax::{self, Finding, Names, Node, NodeKind, Symbol, Tree};
use crate::variables;

/// A string literal whose text can reach VAL.
#[derive(Clone)]
pub(super) struct Literal {
    /// The index of its line.
    pub line: usize,
    /// The bytes between its quotes.
    pub span: Range<usize>,
    /// Whether a slice is taken on the way, which tokens would upset.
    pub is_sliced: bool,
}

/// Something that a string's value is made of.
enum Part {
    Literal(Literal),
    Variable { name: String, is_sliced: bool },
}

/// How strings flow through a program.
#[derive(Default)]
pub(super) struct Flow {
    /// The variables that are ever given a value.
    assigned: HashSet<String>,
    /// How many subscripts each string array takes before the next is a slice.
    subscripts: HashMap<String, usize>,
    /// What each string variable is set to or compared with.
    sources: HashMap<String, Vec<Part>>,
    evaluated: Vec<Part>,
}

impl Flow {
    /// From each line's bytes, and the variables that are saved with them.
    pub(super) fn of<'a>(lines: impl Iterator<Item = &'a [u8]> + Clone, saved: &[u8]) -> Self {
        let mut flow = Self::default();
        if !lines.clone().any(|line| line.contains(&token::VAL)) {
            return flow;
        }
        let saved = variables::parse(saved, 0).into_iter();
        flow.assigned.extend(saved.map(|variable| variable.name));
        let trees = Vec::from_iter(lines.map(|line| syntax::parse(line).unwrap_or_default()));
        trees
            .iter()
            .filter_map(Tree::action)
            .for_each(|it| flow.declare(it));
        for (line, tree) in trees.iter().enumerate() {
            tree.nodes().for_each(|node| flow.follow(node, line));
        }
        flow
    }

    fn declare(&mut self, statement: Node) {
        let NodeKind::Statement(code @ (token::LET | token::INPUT | token::FOR | token::DIM)) =
            *statement.kind()
        else {
            return;
        };
        let Some(&target) = statement.children().first() else {
            return;
        };
        if let Some((name, _)) = target.variable() {
            self.assigned.insert(name.to_owned());
            if code == token::DIM {
                let sizes = target.children().len().saturating_sub(1);
                self.subscripts
                    .insert(name.to_owned(), sizes.saturating_sub(1));
            }
        }
    }

    fn follow(&mut self, node: Node, line: usize) {
        let pairs = match (node.kind(), &node.children()[..]) {
            (NodeKind::Unary(token::VAL), &[operand]) => {
                // The grammar has seen to the literals that VAL is given directly.
                let parts = self.parts(operand, line).into_iter();
                return self
                    .evaluated
                    .extend(parts.filter(|it| matches!(it, Part::Variable { .. })));
            }
            (NodeKind::Statement(token::LET), &[target, value]) => vec![(target, value)],
            (NodeKind::Binary(EQUALS | token::NOT_EQUAL), &[left, right]) => {
                let pairs = [(left, right), (right, left)].into_iter();
                pairs
                    .filter(|pair| matches!(pair.1.kind(), NodeKind::Text(_)))
                    .collect()
            }
            _ => return,
        };
        for (target, value) in pairs {
            if let Some((name, _)) = target.variable().filter(|it| it.0.contains('$')) {
                let parts = self.parts(value, line);
                self.sources
                    .entry(name.to_owned())
                    .or_default()
                    .extend(parts);
            }
        }
    }

    fn parts(&self, value: Node, line: usize) -> Vec<Part> {
        let (mut parts, mut pending) = (Vec::new(), vec![(value, false)]);
        while let Some((node, is_sliced)) = pending.pop() {
            match (node.kind(), &node.children()[..]) {
                (NodeKind::Text(_), _) => {
                    let span = node.span().start + 1..node.span().end - 1;
                    parts.push(Part::Literal(Literal {
                        line,
                        span,
                        is_sliced,
                    }));
                }
                (NodeKind::Name(name), _) => parts.push(Part::Variable {
                    name: name.clone(),
                    is_sliced,
                }),
                (NodeKind::Subscript, [string, items @ ..]) => {
                    let subscripts = match string.kind() {
                        NodeKind::Name(name) => self.subscripts.get(name).copied(),
                        _ => None,
                    };
                    pending.push((*string, is_sliced || items.len() > subscripts.unwrap_or(0)));
                }
                (NodeKind::Binary(token::AND), &[string, _]) => pending.push((string, is_sliced)),
                (NodeKind::Group | NodeKind::Binary(charset::PLUS), strings) => {
                    pending.extend(strings.iter().map(|&string| (string, is_sliced)));
                }
                _ => {}
            }
        }
        parts
    }

    /// Each literal that can reach VAL, the last in the program first.
    pub(super) fn literals(&self) -> Vec<Literal> {
        let mut pending = Vec::from_iter(self.evaluated.iter().map(|part| (part, false)));
        let (mut seen, mut literals) = (HashSet::new(), Vec::new());
        while let Some((part, is_sliced_later)) = pending.pop() {
            match part {
                Part::Literal(literal) => literals.push(Literal {
                    is_sliced: literal.is_sliced || is_sliced_later,
                    ..literal.clone()
                }),
                Part::Variable { name, is_sliced } => {
                    let is_sliced = *is_sliced || is_sliced_later;
                    if seen.insert((name, is_sliced)) {
                        let sources = self.sources.get(name).into_iter().flatten();
                        pending.extend(sources.map(|part| (part, is_sliced)));
                    }
                }
            }
        }
        // One that reaches it both whole and sliced counts as whole.
        literals.sort_by_key(|it| (std::cmp::Reverse((it.line, it.span.start)), it.is_sliced));
        literals.dedup_by_key(|it| (it.line, it.span.start));
        literals
    }

    /// The literal's text with tokens for its keywords, if it spells any and is a formula or a
    /// piece of one.
    pub(super) fn tokenized(&self, text: &[Symbol], names: &Names) -> Option<Vec<Symbol>> {
        const ONE: u8 = charset::DIGIT_0 + 1;
        let symbols = syntax::formula(text, names);
        let codes = Vec::from_iter(symbols.iter().map(|symbol| symbol.code));
        let is_known = |node: Node| match node.kind() {
            NodeKind::Name(name) => self.assigned.contains(name),
            _ => true,
        };
        let completes = |(before, after): (&[u8], &[u8])| {
            let line = [&[token::RAND], before, &codes, after].concat();
            let tree = syntax::loose::with_hidden_numbers(&line)
                .ok()
                .and_then(|it| syntax::parse(&it));
            tree.is_some_and(|tree| tree.nodes().all(is_known))
        };
        let befores: [&[u8]; 3] = [&[], &[ONE], &[charset::OPEN_BRACKET, ONE]];
        let afters: [&[u8]; 3] = [&[], &[ONE], &[ONE, CLOSE_BRACKET]];
        let mut completions = befores
            .into_iter()
            .flat_map(|it| afters.map(|after| (it, after)));
        let tokens = |all: &[Symbol]| {
            all.iter()
                .filter(|it| token::spelling(it.code).is_some() && it.code != charset::QUOTE_IMAGE)
                .count()
        };
        let spells_keyword = tokens(&symbols) > tokens(text);
        // Stars and angle brackets alone are a picture.
        let has_words = text.iter().any(|it| charset::is_alphanumeric(it.code));
        (spells_keyword && has_words && completions.any(completes)).then_some(symbols)
    }
}

/// Whether a keyword among `tokenized` was cut out of a longer word of `text`, as TAN is from TANK.
pub(super) fn splits_a_word(text: &[Symbol], tokenized: &[Symbol]) -> bool {
    let keywords = tokenized
        .iter()
        .filter(|it| token::spelling(it.code).is_some());
    let edges: HashSet<_> = keywords
        .flat_map(|it| [it.span.start, it.span.end])
        .collect();
    text.windows(2).any(|pair| {
        let at = pair[1].span.start;
        pair.iter().all(|it| charset::is_letter(it.code)) && edges.contains(&at)
    })
}

/// What to say of a formula, whose keywords were stored as tokens or were left as letters.
pub(super) fn note(span: Range<usize>, has_tokens: bool) -> Finding {
    if has_tokens {
        Finding::new(
            span,
            "this string is later given to VAL, so its keywords were stored as tokens",
        )
        .with_help("to keep a keyword's letters, write one of them as a byte")
    } else {
        Finding::new(
            span,
            "this string may be given to VAL, but its keywords were left as letters",
        )
        .with_help("VAL needs a keyword's token, so write its byte, such as \\D0 for SQR")
    }
}
