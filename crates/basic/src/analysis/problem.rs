//! The result of a check: the build's errors and guesses, and the lints that are not allowed.

use std::collections::HashSet;

use annotate_snippets::{Level, Renderer};

use super::document::Document;
use super::edit::{self, Edit, edit_file};
use super::lints::{self, Lint};
use super::rules::{Rule, Severity};
use crate::compile::directives::ALLOW;
use crate::diagnostic::{Diagnostic, LineIndex};
use crate::listing::{BuildError, BuildOptions, ReadFile};
use crate::syntax::{Finding, spelling};

/// Past this many warnings and notes, the rest are only counted.
const MAX_LINTS: usize = 1000;
/// One fix can bring another to light, as when a line at last parses.
const MAX_ROUNDS_OF_FIXES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub rule: Rule,
    pub severity: Severity,
    /// The number of the BASIC line that it is in.
    pub line: Option<u16>,
    pub diagnostic: Diagnostic,
}

impl Problem {
    /// Those of a text that is no listing at all.
    pub fn of_error(error: BuildError) -> Vec<Self> {
        let messages = error.errors.iter().map(Diagnostic::to_string);
        messages.map(Self::of_whole_file).collect()
    }

    pub fn of_whole_file(message: impl Into<String>) -> Self {
        Self {
            rule: Rule::Syntax,
            severity: Severity::Error,
            line: None,
            diagnostic: Diagnostic::of_whole_file(message),
        }
    }

    /// With its source line and a caret, plain or in colour. No closing newline.
    pub fn render(&self, file_name: &str, is_styled: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let renderer = match is_styled {
            true => Renderer::styled(),
            false => Renderer::plain(),
        };
        (self.diagnostic).render(level, Some(self.rule.name()), file_name, &renderer)
    }
}

impl Document {
    /// Every error, warning and note, in the text's order.
    pub fn problems(&self) -> Vec<Problem> {
        let (allowed, mut lints) = self.allowed();
        lints.extend(lints::all(self.text(), &self.map, &self.names, &self.facts));
        let line_of = |lint: &Lint| self.line_at(lint.finding.span.start);
        // The build's guess at a line says less than a warning about it.
        let warnings = lints.iter().filter(|it| it.severity == Severity::Warning);
        let mut unguessed: HashSet<_> = warnings.filter_map(line_of).collect();
        let replacing = (self.map.replaced.iter()).map(|it| self.facts.program.landing(it.number));
        unguessed.extend(replacing);
        unguessed.extend(
            allowed
                .iter()
                .filter(|it| it.0 == Rule::Guess)
                .map(|it| it.1),
        );
        let guesses = self.build.notes.iter().filter(|note| {
            let line = note.span.as_ref().and_then(|span| self.line_at(span.start));
            !line.is_some_and(|line| unguessed.contains(&line))
        });

        lints
            .retain(|lint| !line_of(lint).is_some_and(|line| allowed.contains(&(lint.rule, line))));
        lints.sort_by_key(|lint| lint.severity);
        let left_out = lints.split_off(lints.len().min(MAX_LINTS));
        let rest = left_out.first().map(|lint| {
            let message = format!("{} more are not shown", left_out.len());
            self.problem(lint.rule, lint.severity, Diagnostic::of_whole_file(message))
        });

        let index = LineIndex::new(if lints.is_empty() { "" } else { self.text() });
        let of_lint = |it: Lint| self.problem(it.rule, it.severity, index.place(it.finding));
        let of_build =
            |rule: Rule| move |it: &Diagnostic| self.problem(rule, rule.severity(), it.clone());
        let mut problems: Vec<_> = (self.build.errors.iter().map(of_build(Rule::Syntax)))
            .chain(lints.into_iter().map(of_lint))
            .chain(guesses.map(of_build(Rule::Guess)))
            .chain(rest)
            .collect();
        problems.sort_by_key(|it| it.diagnostic.position.unwrap_or((usize::MAX, 0)));
        problems
    }

    fn problem(&self, rule: Rule, severity: Severity, diagnostic: Diagnostic) -> Problem {
        let start = diagnostic.span.as_ref().map(|span| span.start);
        let line = start.and_then(|start| match self.line_at(start) {
            Some(line) => Some(&self.map.lines[line]),
            None => {
                (self.map.replaced.iter()).find(|it| (it.span.start..=it.span.end).contains(&start))
            }
        });
        Problem {
            rule,
            severity,
            line: line.map(|line| line.number),
            diagnostic,
        }
    }

    /// Each rule that `#!allow` silences, with the line below it, and a lint for each unknown name.
    fn allowed(&self) -> (HashSet<(Rule, usize)>, Vec<Lint>) {
        let (mut allowed, mut lints) = (HashSet::new(), Vec::new());
        for span in &self.map.allowed {
            let name = self.written(span);
            if let Some(rule) = Rule::allowable().find(|it| it.name().eq_ignore_ascii_case(name)) {
                allowed.extend(self.line_below(span.start).map(|line| (rule, line)));
                continue;
            }
            let names = || Rule::allowable().map(Rule::name);
            let finding = Finding::new(span.clone(), format!("`{name}` is no rule to allow"));
            let finding = match names().find(|it| spelling::is_one_out(it, name)) {
                Some(near) => finding.suggest(vec![near.to_owned()], true),
                None => {
                    finding.with_help(format!("they are {}", Vec::from_iter(names()).join(", ")))
                }
            };
            lints.push(Lint::new(Rule::UnknownRule, finding));
        }
        (allowed, lints)
    }

    /// The edit that silences a problem, if it is one of this program's that can be silenced.
    pub fn allow(&self, problem: &Problem) -> Option<Edit> {
        let line = self.line_at(problem.diagnostic.span.as_ref()?.start)?;
        let before = &self.text()[..self.map.lines[line].span.start];
        let start = before.trim_end_matches([' ', '\t']).len();
        let begins_row = start == 0 || before[..start].ends_with('\n');
        let directive = format!("{ALLOW} {}\n", problem.rule.name());
        (begins_row && Rule::allowable().any(|rule| rule == problem.rule))
            .then(|| Edit::new(start..start, directive))
    }
}

/// The fixes that can be made without asking, in order.
pub fn certain_fixes(problems: &[Problem]) -> Vec<Edit> {
    let fixes = problems.iter().filter_map(|it| it.diagnostic.fix.as_ref());
    let certain = fixes.filter(|fix| fix.is_certain);
    let edits = certain.map(|fix| Edit::new(fix.span.clone(), &fix.texts[0]));
    edit::in_order(edits.collect())
}

/// A listing's file with every certain fix made, and how many there were.
pub fn fix(bytes: &[u8], options: &BuildOptions, read_file: ReadFile) -> (Vec<u8>, usize) {
    let (mut bytes, mut count) = (bytes.to_vec(), 0);
    for _ in 0..MAX_ROUNDS_OF_FIXES {
        let documents = Document::read_all(&bytes, options, read_file).unwrap_or_default();
        let edits = certain_fixes(&Vec::from_iter(
            documents.iter().flat_map(Document::problems),
        ));
        if edits.is_empty() {
            break;
        }
        count += edits.len();
        bytes = edit_file(&bytes, documents[0].text(), &edits);
    }
    (bytes, count)
}
