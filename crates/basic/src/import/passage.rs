//! Text pieced together from the source, which remembers where each piece came from.

use std::ops::Range;

use crate::syntax::{Finding, Fix};

#[derive(Clone, Debug, Default)]
pub(crate) struct Passage {
    pub text: String,
    /// Offsets in `text` and in the source, from which the two run in step.
    anchors: Vec<(usize, usize)>,
}

impl Passage {
    pub(crate) fn of(text: &str, source_offset: usize) -> Self {
        Self {
            text: text.to_owned(),
            anchors: vec![(0, source_offset)],
        }
    }

    pub(crate) fn push(&mut self, text: &str, source_offset: usize) {
        if self.anchors.is_empty() || self.source_offset(self.text.len()) != source_offset {
            self.anchors.push((self.text.len(), source_offset));
        }
        self.text.push_str(text);
    }

    /// Appends a part of another passage.
    pub(crate) fn push_part(&mut self, other: &Self, part: Range<usize>) {
        let first = other.anchors.partition_point(|&(at, _)| at <= part.start);
        let cuts = other.anchors[first..]
            .iter()
            .map(|&(at, _)| at)
            .take_while(|&at| at < part.end);
        let mut start = part.start;
        for end in cuts.chain([part.end]) {
            self.push(&other.text[start..end], other.source_offset(start));
            start = end;
        }
    }

    pub(crate) fn part(&self, part: Range<usize>) -> Self {
        let mut passage = Self::default();
        passage.push_part(self, part);
        passage
    }

    pub(crate) fn source_offset(&self, offset: usize) -> usize {
        let count = self.anchors.partition_point(|&(at, _)| at <= offset);
        let (at, source_offset) = self.anchors[..count].last().copied().unwrap_or_default();
        source_offset + offset - at
    }

    /// The start of the text, for a message.
    pub(crate) fn excerpt(&self) -> String {
        let mut shown = self.text.trim_end().chars().filter(|c| !c.is_control());
        let start: String = shown.by_ref().take(40).collect();
        start + if shown.next().is_some() { "..." } else { "" }
    }

    /// A finding about this passage, as one about the source.
    pub(crate) fn locate(&self, finding: Finding) -> Finding {
        // Text that was pieced together, or written as an entity, cannot simply be replaced.
        let fix = finding.fix.and_then(|fix| {
            let span = self.source_span(fix.span.clone());
            (span.len() == fix.span.len()).then_some(Fix { span, ..fix })
        });
        Finding {
            span: self.source_span(finding.span),
            fix,
            ..finding
        }
    }

    pub(crate) fn source_span(&self, span: Range<usize>) -> Range<usize> {
        self.source_offset(span.start)..self.source_offset(span.end)
    }

    /// A finding about the whole passage.
    pub(crate) fn finding(&self, message: impl Into<String>) -> Finding {
        self.locate(Finding::new(0..self.text.trim_end().len(), message))
    }
}
