//! The parser's position and output, and the small steps that the grammar is written in.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use super::Names;
use super::finding::Finding;
use super::symbol::{Kind, Symbol, is_at, keyword_at, skip_spaces};
use super::tree::{Builder, NodeKind};
use crate::charset::{self, SPACE, token};

pub(super) type Parse<T> = Result<T, Finding>;

pub(super) struct Parser<'a> {
    pub symbols: &'a [Symbol],
    pub names: &'a Names,
    /// Whether a word that is no known name may be several words run together.
    pub split_words: bool,
    /// The next symbol to read.
    pub at: usize,
    pub codes: Vec<u8>,
    /// Where each code is in the text.
    pub places: Vec<Range<usize>>,
    pub tree: Builder,
    /// Each keyword read, and the symbols that spelt it.
    pub keywords: Vec<(u8, Range<usize>)>,
    pub notes: Vec<Finding>,
    /// Errors that did not stop the parse.
    pub errors: Vec<Finding>,
    /// Where each run of letters and digits ends. A line with no spaces can be one such run.
    pub word_ends: Vec<usize>,
    /// Answers of `reads_as_operand`, which would take exponential time without them.
    pub operand_memo: RefCell<HashMap<usize, bool>>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(symbols: &'a [Symbol], names: &'a Names, split_words: bool) -> Self {
        let in_word = |at| is_at(symbols, at, charset::is_alphanumeric);
        let ends = (1..=symbols.len()).filter(|&end| in_word(end - 1) && !in_word(end));
        Self {
            word_ends: ends.collect(),
            symbols,
            names,
            split_words,
            at: 0,
            codes: Vec::with_capacity(symbols.len()),
            places: Vec::with_capacity(symbols.len()),
            tree: Builder::default(),
            keywords: Vec::new(),
            notes: Vec::new(),
            errors: Vec::new(),
            operand_memo: RefCell::default(),
        }
    }

    /// The next code that is not a space. Spaces written as escapes are stored on the way.
    pub(super) fn peek(&mut self) -> Option<u8> {
        loop {
            let symbol = self.symbols.get(self.at)?;
            match (symbol.code, symbol.kind) {
                (SPACE, Kind::Plain) => self.at += 1,
                (SPACE, _) => self.copy(),
                (code, _) => return Some(code),
            }
        }
    }

    /// Stores the next symbol as it is.
    pub(super) fn copy(&mut self) {
        let symbol = &self.symbols[self.at];
        self.store(symbol.code, symbol.span.clone());
        self.at += 1;
    }

    pub(super) fn store(&mut self, code: u8, place: Range<usize>) {
        self.codes.push(code);
        self.places.push(place);
    }

    /// Where the code that was stored last is.
    pub(super) fn last_place(&self) -> Range<usize> {
        self.places.last().cloned().unwrap_or_default()
    }

    /// Opens a node at the code that was stored last.
    pub(super) fn open_node(&mut self) {
        self.tree.open(self.last_place().start);
    }

    /// Closes a node after the code that was stored last.
    pub(super) fn close_node(&mut self, kind: NodeKind) {
        self.tree.close(kind, self.last_place().end);
    }

    /// Adds a node with no children, for the codes that were stored from index `first`.
    pub(super) fn leaf(&mut self, kind: NodeKind, first: usize) {
        let span = self.places[first].start..self.last_place().end;
        self.tree.leaf(kind, span);
    }

    /// Stores the next code if it passes the test.
    pub(super) fn accept_if(&mut self, test: impl Fn(u8) -> bool) -> bool {
        let found = self.peek().is_some_and(test);
        if found {
            self.copy();
        }
        found
    }

    pub(super) fn accept(&mut self, code: u8) -> bool {
        self.accept_if(|next| next == code)
    }

    pub(super) fn expect(&mut self, code: u8) -> Parse<()> {
        if self.accept(code) || self.accept_keyword(|found| found == code).is_some() {
            return Ok(());
        }
        Err(self.unexpected(&format!("`{}`", charset::to_text(&[code]).trim())))
    }

    /// Stores the next keyword if it is `wanted`. For places where no name could be instead.
    pub(super) fn accept_keyword(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.peek();
        let (code, end) = keyword_at(self.symbols, self.at, wanted)?;
        self.store_keyword(code, end);
        Some(code)
    }

    pub(super) fn store_keyword(&mut self, code: u8, end: usize) {
        let is_letter = |at| is_at(self.symbols, at, charset::is_letter);
        let run_on = is_letter(end - 1) && is_letter(end) && code != token::REM;
        let run_in = is_letter(self.at) && self.at.checked_sub(1).is_some_and(is_letter);
        if (run_on || run_in) && self.notes.is_empty() {
            let spelling = token::spelling(code).unwrap_or_default();
            let message = format!("a space is missing, so {spelling} was taken to be the keyword");
            self.notes
                .push(Finding::new(self.span(self.at..end), message));
        }
        self.store(code, self.span(self.at..end));
        self.keywords.push((code, self.at..end));
        self.at = end;
    }

    /// The text that these symbols came from; the end of the line if there are none.
    pub(super) fn span(&self, range: Range<usize>) -> Range<usize> {
        match self.symbols.get(range) {
            Some([first, .., last]) => first.span.start..last.span.end,
            Some([only]) => only.span.clone(),
            _ => {
                let last = self.symbols.iter().rfind(|symbol| !symbol.is_plain(SPACE));
                let end = last.map_or(0, |symbol| symbol.span.end);
                end..end
            }
        }
    }

    /// These symbols as text for a message, shortened if they are many.
    pub(super) fn text(&self, range: Range<usize>) -> String {
        let symbols = self.symbols.get(range).unwrap_or_default();
        let codes: Vec<u8> = symbols.iter().take(40).map(|symbol| symbol.code).collect();
        let more = if symbols.len() > codes.len() {
            "..."
        } else {
            ""
        };
        format!("{}{more}", charset::to_text(&codes).trim())
    }

    pub(super) fn error(&self, range: Range<usize>, message: impl Into<String>) -> Finding {
        Finding::new(self.span(range), message)
    }

    /// The error for finding something other than `wanted` here.
    pub(super) fn unexpected(&self, wanted: &str) -> Finding {
        let at = skip_spaces(self.symbols, self.at);
        if let Some(habit) = self.habit_at(at) {
            return habit;
        }
        let end = self.word_end(at).max(at + 1);
        match self.symbols.get(at) {
            Some(_) => self.error(
                at..end,
                format!("expected {wanted}, found `{}`", self.text(at..end)),
            ),
            None => self.error(at..at, format!("expected {wanted}, but the line ends")),
        }
    }
}
