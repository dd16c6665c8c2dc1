//! Errors and notes, placed by line and column, and their display.

use std::fmt::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::syntax::{Finding, Fix};

/// Past this many errors, or notes, the rest are only counted.
const MAX_SHOWN: usize = 1000;
/// A longer line is cut down to the part round the error, in bytes.
const LONGEST_EXCERPT: usize = 240;

/// An error or a note about a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub message: String,
    /// How to put it right.
    pub help: Option<String>,
    /// The line of the text and the character in it, both from 1. None for the whole file.
    pub position: Option<(usize, usize)>,
    /// The same as bytes of the decoded text.
    pub span: Option<Range<usize>>,
    pub fix: Option<Fix>,
    /// The source line, or as much of it as is worth showing, and the bytes to mark in that.
    excerpt: String,
    marked: Range<usize>,
}

impl Diagnostic {
    pub(crate) fn of_whole_file(message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            message,
            help: None,
            position: None,
            span: None,
            fix: None,
            excerpt: String::new(),
            marked: 0..0,
        }
    }

    /// One line: `game.bas:3:1: note: ...`.
    pub fn render_note(&self, file_name: &str) -> String {
        let mut text = file_name.to_owned();
        if let Some((line, column)) = self.position {
            let _ = write!(text, ":{line}:{column}");
        }
        format!("{text}: note: {}", self.message_and_help())
    }

    pub fn message_and_help(&self) -> String {
        match &self.help {
            Some(help) => format!("{}; {help}", self.message),
            None => self.message.clone(),
        }
    }

    /// With its source line and a caret, under a title such as `warning[id]:`.
    pub(crate) fn render(
        &self,
        level: Level,
        id: Option<&str>,
        file_name: &str,
        renderer: &Renderer,
    ) -> String {
        let title = |text: String| {
            let title = level.clone().primary_title(text);
            id.into_iter().fold(title, |title, id| title.id(id))
        };
        let Some((line, column)) = self.position else {
            let title = title(format!("{file_name}: {}", self.message));
            return renderer.render(&[Group::with_title(title)]);
        };
        let snippet = Snippet::source(&self.excerpt)
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()));
        let group = Group::with_title(title(self.message.clone()));
        // A snippet works out its own column, which is wrong once its start has been cut off.
        let group = if self.excerpt[..self.marked.start].chars().count() + 1 == column {
            group.element(snippet.path(file_name))
        } else {
            group
                .element(Origin::path(file_name).line(line).char_column(column))
                .element(snippet)
        };
        renderer.render(&[group.elements(self.help.iter().map(|help| Level::HELP.message(help)))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message_and_help())
    }
}

/// Why a listing could not be built. `Display` gives a line for each error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildError {
    /// In the text's order; never empty.
    pub errors: Vec<Diagnostic>,
    /// The skipped lines and guesses, which may be the cause.
    pub notes: Vec<Diagnostic>,
}

impl BuildError {
    pub(crate) fn of_whole_file(message: &str) -> Self {
        Self {
            errors: vec![Diagnostic::of_whole_file(message)],
            notes: Vec::new(),
        }
    }

    /// Every error with its source line and a caret, each beginning `error:`. No closing newline.
    pub fn render(&self, file_name: &str) -> String {
        self.render_with(file_name, &Renderer::plain())
    }

    /// The same in colour, for a terminal.
    pub fn render_styled(&self, file_name: &str) -> String {
        self.render_with(file_name, &Renderer::styled())
    }

    fn render_with(&self, file_name: &str, renderer: &Renderer) -> String {
        let errors = self
            .errors
            .iter()
            .map(|error| error.render(Level::ERROR, None, file_name, renderer));
        errors.collect::<Vec<_>>().join("\n\n")
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.errors.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for BuildError {}

/// The errors and notes so far, with spans in the source.
#[derive(Default)]
pub(crate) struct Findings {
    errors: Capped,
    notes: Capped,
}

impl Findings {
    pub(crate) fn error(&mut self, finding: Finding) {
        self.errors.push(finding);
    }

    pub(crate) fn note(&mut self, finding: Finding) {
        self.notes.push(finding);
    }

    pub(crate) fn file_error(&mut self, message: String) {
        self.errors.of_whole_file.push(message);
    }

    pub(crate) fn file_note(&mut self, message: String) {
        self.notes.of_whole_file.push(message);
    }

    /// Takes out all that is placed from `start` on.
    pub(crate) fn split_off(&mut self, start: usize) -> Self {
        let split = |all: &mut Capped| Capped {
            placed: Vec::from_iter(all.placed.extract_if(.., |it| it.span.start >= start)),
            of_whole_file: Vec::new(),
            left_out: all.left_out,
        };
        Self {
            errors: split(&mut self.errors),
            notes: split(&mut self.notes),
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        let errors = &self.errors;
        errors.placed.len() + errors.of_whole_file.len() + errors.left_out > 0
    }

    pub(crate) fn into_notes(self, index: &LineIndex) -> Vec<Diagnostic> {
        self.notes.into_diagnostics(index, "notes")
    }

    pub(crate) fn into_error(self, index: &LineIndex) -> BuildError {
        BuildError {
            errors: self.errors.into_diagnostics(index, "errors"),
            notes: self.notes.into_diagnostics(index, "notes"),
        }
    }
}

#[derive(Default)]
struct Capped {
    placed: Vec<Finding>,
    of_whole_file: Vec<String>,
    left_out: usize,
}

impl Capped {
    fn push(&mut self, finding: Finding) {
        if self.placed.len() < MAX_SHOWN {
            self.placed.push(finding);
        } else {
            self.left_out += 1;
        }
    }

    fn into_diagnostics(mut self, index: &LineIndex, what: &str) -> Vec<Diagnostic> {
        if self.left_out > 0 {
            self.of_whole_file
                .push(format!("{} more {what} are not shown", self.left_out));
        }
        self.placed.sort_by_key(|finding| finding.span.start);
        let placed = self.placed.into_iter().map(|finding| index.place(finding));
        placed
            .chain(
                self.of_whole_file
                    .into_iter()
                    .map(Diagnostic::of_whole_file),
            )
            .collect()
    }
}

/// Finds the line and column of an offset in the source.
pub(crate) struct LineIndex<'a> {
    source: &'a str,
    /// The offset of each `\n`.
    ends: Vec<u32>,
}

impl<'a> LineIndex<'a> {
    pub(crate) fn new(source: &'a str) -> Self {
        Self {
            source,
            ends: source
                .match_indices('\n')
                .map(|(at, _)| at as u32)
                .collect(),
        }
    }

    pub(crate) fn line(&self, offset: usize) -> usize {
        self.ends.partition_point(|&end| (end as usize) < offset) + 1
    }

    pub(crate) fn place(&self, finding: Finding) -> Diagnostic {
        let source = self.source;
        let start = source.floor_char_boundary(finding.span.start);
        let line = self.line(start);
        let line_start = line
            .checked_sub(2)
            .map_or(0, |above| self.ends[above] as usize + 1);
        let line_end = self
            .ends
            .get(line - 1)
            .map_or(source.len(), |&end| end as usize);

        let from = if start - line_start > LONGEST_EXCERPT {
            start - 40
        } else {
            line_start
        };
        let from = source.floor_char_boundary(from);
        let to = source.floor_char_boundary(line_end.min(start + LONGEST_EXCERPT));
        let end = source.floor_char_boundary(finding.span.end.clamp(start, to));
        Diagnostic {
            message: finding.message,
            help: finding.help,
            span: Some(start..source.floor_char_boundary(finding.span.end).max(start)),
            fix: finding.fix,
            position: Some((line, source[line_start..start].chars().count() + 1)),
            excerpt: source[from..to].to_owned(),
            marked: start - from..end - from,
        }
    }
}
