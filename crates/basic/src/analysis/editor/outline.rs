//! A program's subroutines, which BASIC does not declare: they are what its GOSUBs lead to.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::analysis::document::Document;
use crate::analysis::flow::Way;
use crate::charset::{self, token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routine {
    /// The number of the line that it is entered at.
    pub line: u16,
    /// Its label, or the words of the REM that heads it.
    pub title: Option<String>,
    /// False for a label that no GOSUB leads to.
    pub is_subroutine: bool,
    /// All of it, and its first line.
    pub span: Range<usize>,
    pub head: Range<usize>,
}

impl Document {
    /// Each subroutine and each other labelled line, in the program's order.
    pub fn outline(&self) -> Vec<Routine> {
        let (program, lines) = (&self.facts.program, &self.map.lines);
        let single_calls = self.facts.flow.edges.iter().flatten();
        let called: BTreeSet<_> = single_calls
            .filter(|it| it.way == Way::Call)
            .map(|it| it.to)
            .collect();
        let labelled = self.map.labels.iter().map(|it| program.landing(it.1));
        let mut starts = BTreeSet::from_iter(called.iter().copied().chain(labelled));
        starts.retain(|&start| start < lines.len());

        let routine = |&start: &usize| {
            let is_subroutine = called.contains(&start);
            let next = called
                .range(start + 1..)
                .next()
                .map_or(lines.len(), |&it| it.min(lines.len()));
            let returns = |&at: &usize| program.lines[at].keyword() == Some(token::RETURN);
            let last = (start..next).filter(|_| is_subroutine).rfind(returns);
            let head = lines[start].span.clone();
            Routine {
                line: lines[start].number,
                title: self.title(start),
                is_subroutine,
                span: head.start..last.map_or(head.end, |it| lines[it].span.end.max(head.end)),
                head,
            }
        };
        starts.iter().map(routine).collect()
    }

    fn title(&self, start: usize) -> Option<String> {
        let lines = &self.facts.program.lines;
        let label = self
            .map
            .labels
            .iter()
            .find(|it| it.1 == lines[start].number);
        let remark = |at: usize| {
            let line = lines.get(at).filter(|line| line.is_remark())?;
            let codes = line.bytes[1..]
                .iter()
                .take(MAX_TITLE)
                .map(|code| code & !charset::INVERSE);
            let text: String = codes.filter_map(charset::to_char).collect();
            let words = text.trim_matches(|it: char| !it.is_ascii_alphanumeric());
            (!words.is_empty()).then(|| words.to_owned())
        };
        (label.map(|label| format!("@{}", self.written(&label.0))))
            .or_else(|| remark(start))
            .or_else(|| remark(start.checked_sub(1)?))
    }
}

const MAX_TITLE: usize = 60;
