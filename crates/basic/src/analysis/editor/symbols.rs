//! Where each line, label and variable is defined, and where it is referred to.

use std::ops::Range;

use crate::analysis::document::Document;
use crate::analysis::renumber::literal;
use crate::analysis::values::constant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject<'a> {
    /// Its index.
    Line(usize),
    Label(&'a str),
    /// Its index among the names.
    Variable(usize),
}

#[derive(Clone)]
pub(super) struct Mention<'a> {
    /// For a label, without its `@`.
    pub span: Range<usize>,
    pub subject: Subject<'a>,
    pub is_definition: bool,
}

impl Document {
    pub(super) fn mentions(&self) -> Vec<Mention<'_>> {
        let mut mentions = Vec::new();
        let mut add = |span, subject, is_definition| {
            mentions.push(Mention {
                span,
                subject,
                is_definition,
            });
        };
        let program = &self.facts.program;
        let is_placed = |line: usize| !self.map.lines[line].places.is_empty();
        for (span, _) in &self.map.labels {
            add(span.clone(), Subject::Label(self.written(span)), true);
        }
        for (index, line) in self.map.lines.iter().enumerate() {
            add(line.number_span.clone(), Subject::Line(index), true);
            // Each digit of a label's number has the whole label for its place.
            for place in line.places.chunk_by(|a, b| a == b).map(|same| &same[0]) {
                if let Some(name) = self.written(place).strip_prefix('@')
                    && self.line_of_label(name).is_some()
                {
                    add(place.start + 1..place.end, Subject::Label(name), false);
                }
            }
            if let Some((_, operand)) = program.lines[index].line_operand()
                && let Some(target) = constant(operand).word().map(|it| program.landing(it))
                && let span = line.place(literal(operand).map_or(operand, |it| it.0).span())
                && target < program.lines.len()
                && is_placed(index)
                && !self.written(&span).contains('@')
            {
                add(span, Subject::Line(target), false);
            }
        }
        if let Some((number, directive)) = &self.map.autostart {
            let start = self
                .written(directive)
                .find(['=', ':', ' '])
                .map_or(0, |at| at + 1);
            let value = self.written(directive)[start..].trim_end();
            let span = directive.start + start..directive.start + start + value.len();
            match value.strip_prefix('@') {
                Some(name) => add(span.start + 1..span.end, Subject::Label(name), false),
                None if program.landing(*number) < program.lines.len() => {
                    add(span, Subject::Line(program.landing(*number)), false);
                }
                None => {}
            }
        }
        for it in self.facts.uses.all().iter().filter(|it| is_placed(it.line)) {
            let span = self.place(it.line, it.span.clone());
            add(span, Subject::Variable(it.variable), it.role.makes_it());
        }
        mentions.sort_by_key(|mention| mention.span.start);
        mentions
    }

    /// The index of the line that a label stands for. It may be just past the last.
    pub(super) fn line_of_label(&self, name: &str) -> Option<usize> {
        let (_, number) = (self.map.labels.iter()).find(|it| self.written(&it.0) == name)?;
        Some(self.facts.program.landing(*number))
    }

    pub(super) fn mention_at(&self, offset: usize) -> Option<Mention<'_>> {
        let is_at = |it: &Mention| {
            let mark = usize::from(matches!(it.subject, Subject::Label(_)));
            !it.span.is_empty() && (it.span.start - mark..=it.span.end).contains(&offset)
        };
        self.mentions().into_iter().rfind(is_at)
    }

    /// Where the line or the label at `offset` is, or each place that sets the variable there.
    pub fn definitions(&self, offset: usize) -> Vec<Range<usize>> {
        let subject = self.mention_at(offset).map(|it| it.subject);
        let mentions = self.mentions().into_iter();
        let definitions = mentions.filter(|it| it.is_definition && Some(it.subject) == subject);
        definitions.map(|it| it.span).collect()
    }

    /// Each mention of what is at `offset`, and whether it is a definition. A line and its labels
    /// count as one.
    pub fn references(&self, offset: usize) -> Vec<(Range<usize>, bool)> {
        let meant = |subject| match subject {
            Subject::Label(name) => self.line_of_label(name).map_or(subject, Subject::Line),
            _ => subject,
        };
        let subject = self.mention_at(offset).map(|it| meant(it.subject));
        let mentions = self.mentions().into_iter();
        let same = mentions.filter(|it| Some(meant(it.subject)) == subject && !it.span.is_empty());
        same.map(|it| (it.span, it.is_definition)).collect()
    }
}
