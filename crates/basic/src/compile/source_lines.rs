//! What a listing calls its lines, for the tools that talk about a program once it is built.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use super::source_map::SourceMap;
use crate::diagnostic::LineIndex;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceLines {
    /// For each BASIC line number, the row of the text where it begins, counted from 1.
    pub rows: BTreeMap<u16, usize>,
    /// The line of each `@name:`, by its name.
    pub labels: BTreeMap<String, u16>,
    /// The lines whose numbers are not in the text, each as it begins there.
    pub unnumbered: BTreeMap<u16, String>,
}

/// A line as its author knows it. No message gives a number that is nowhere in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineName {
    Number(u16),
    /// A row of the listing, from 1.
    Row(usize),
}

impl LineName {
    /// Such as `lines 10 to 30`, `rows 4, 7` or `line 10, row 7`.
    pub fn join(names: &[Self], separator: &str) -> String {
        let parts = Vec::from_iter(names.iter().map(|name| name.parts()));
        match parts[..] {
            [(noun, _), _, ..] if parts.iter().all(|part| part.0 == noun) => {
                let numbers = Vec::from_iter(parts.iter().map(|part| part.1.to_string()));
                format!("{noun}s {}", numbers.join(separator))
            }
            _ => Vec::from_iter(names.iter().map(Self::to_string)).join(separator),
        }
    }

    fn parts(self) -> (&'static str, usize) {
        match self {
            Self::Number(number) => ("line", number.into()),
            Self::Row(row) => ("row", row),
        }
    }
}

impl fmt::Display for LineName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (noun, number) = self.parts();
        write!(formatter, "{noun} {number}")
    }
}

impl SourceLines {
    pub(crate) fn new(map: &SourceMap, text: &str, index: &LineIndex) -> Self {
        // Of lines that share a number, the first is the one that a jump finds.
        let lines = map.lines.iter().rev();
        let unnumbered = lines.clone().filter(|line| line.number_span.is_empty());
        let first_row = |span: &Range<usize>| text.get(span.clone())?.lines().next();
        let written = |span| first_row(span).unwrap_or_default().trim().to_owned();
        let labels = map.labels.iter();
        Self {
            rows: BTreeMap::from_iter(lines.map(|it| (it.number, index.line(it.span.start)))),
            labels: BTreeMap::from_iter(
                labels.filter_map(|(name, line)| Some((text.get(name.clone())?.into(), *line))),
            ),
            unnumbered: BTreeMap::from_iter(unnumbered.map(|it| (it.number, written(&it.span)))),
        }
    }

    pub fn name(&self, line: u16) -> LineName {
        match self.rows.get(&line) {
            Some(&row) if self.unnumbered.contains_key(&line) => LineName::Row(row),
            _ => LineName::Number(line),
        }
    }

    /// The first line that begins at or after a row, and the row where it begins.
    pub fn line_from(&self, row: usize) -> Option<(u16, usize)> {
        let later = self.rows.iter().filter(|(_, first)| **first >= row);
        let (&line, &row) = later.min_by_key(|(_, first)| **first)?;
        Some((line, row))
    }
}
