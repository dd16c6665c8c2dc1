//! What a listing calls its lines, for the tools that talk about a program once it is built.

use std::collections::{BTreeMap, BTreeSet};

use super::source_map::SourceMap;
use crate::diagnostic::LineIndex;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceLines {
    /// For each BASIC line number, the row of the text where it begins, counted from 1.
    pub rows: BTreeMap<u16, usize>,
    /// The line of each `@name:`, by its name.
    pub labels: BTreeMap<String, u16>,
    /// The lines whose numbers are not in the text.
    pub unnumbered: BTreeSet<u16>,
}

impl SourceLines {
    pub(crate) fn new(map: &SourceMap, text: &str, index: &LineIndex) -> Self {
        // Of lines that share a number, the first is the one that a jump finds.
        let lines = map.lines.iter().rev();
        let unnumbered = lines.clone().filter(|line| line.number_span.is_empty());
        let labels = map.labels.iter();
        Self {
            rows: BTreeMap::from_iter(lines.map(|it| (it.number, index.line(it.span.start)))),
            labels: BTreeMap::from_iter(
                labels.filter_map(|(name, line)| Some((text.get(name.clone())?.into(), *line))),
            ),
            unnumbered: unnumbered.map(|line| line.number).collect(),
        }
    }

    /// The first line that begins at or after a row, and the row where it begins.
    pub fn line_from(&self, row: usize) -> Option<(u16, usize)> {
        let later = self.rows.iter().filter(|(_, first)| **first >= row);
        let (&line, &row) = later.min_by_key(|(_, first)| **first)?;
        Some((line, row))
    }
}
