//! The warnings and notes, a module for each family of rules.
//!
//! A warning must be true of the program, whatever path it takes: where the facts leave room for
//! doubt, say nothing or make it a note.

mod constants;
mod jumps;
mod suggestions;
mod variables;

use std::ops::Range;

use super::facts::Facts;
use super::rules::{Rule, Severity};
use crate::compile::source_map::SourceMap;
use crate::listing::{LineName, SourceLines};
use crate::syntax::Finding;

pub(super) struct Lint {
    pub rule: Rule,
    pub severity: Severity,
    pub finding: Finding,
}

impl Lint {
    pub(super) fn new(rule: Rule, finding: Finding) -> Self {
        Self {
            rule,
            severity: rule.severity(),
            finding,
        }
    }
}

/// What every lint reads, and where it puts what it finds.
struct Linter<'a> {
    text: &'a str,
    map: &'a SourceMap,
    names: &'a SourceLines,
    facts: &'a Facts,
    lints: Vec<Lint>,
}

impl<'a> Linter<'a> {
    fn finding(&self, line: usize, bytes: Range<usize>, message: impl Into<String>) -> Finding {
        Finding::new(self.map.lines[line].place(bytes), message)
    }

    /// Some of a line's bytes as the listing has them.
    fn written(&self, line: usize, bytes: Range<usize>) -> &'a str {
        (self.text.get(self.map.lines[line].place(bytes))).unwrap_or_default()
    }

    fn name(&self, line: usize) -> LineName {
        self.names.name(self.map.lines[line].number)
    }

    fn report(&mut self, rule: Rule, line: usize, finding: Finding) {
        self.report_as(rule.severity(), rule, line, finding);
    }

    fn report_as(&mut self, severity: Severity, rule: Rule, line: usize, mut finding: Finding) {
        let line = &self.map.lines[line];
        // What is known of a line with errors is a guess.
        if line.has_errors {
            return;
        }
        let is_one_piece = |span: &Range<usize>| {
            (self.text.get(span.clone())).is_some_and(|it| !it.contains(['\n', '&', '<']))
        };
        finding.fix =
            (finding.fix).filter(|fix| !line.places.is_empty() && is_one_piece(&fix.span));
        self.lints.push(Lint {
            rule,
            severity,
            finding,
        });
    }
}

pub(super) fn all(text: &str, map: &SourceMap, names: &SourceLines, facts: &Facts) -> Vec<Lint> {
    let mut linter = Linter {
        text,
        map,
        names,
        facts,
        lints: Vec::new(),
    };
    linter.variables();
    linter.jumps();
    linter.constants();
    linter.lints
}
