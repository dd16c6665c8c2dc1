//! Where each part of a program is in its listing, for the tools that point at the text or change it.

use std::ops::Range;

/// Spans are of bytes in the listing's decoded text.
#[derive(Default)]
pub(crate) struct SourceMap {
    /// In the order in which they are stored, with those that have errors.
    pub lines: Vec<SourceLine>,
    /// The lines that a later one with the same number replaces.
    pub replaced: Vec<SourceLine>,
    /// The name in each `@name:`, and the line number that it stands for.
    pub labels: Vec<(Range<usize>, u16)>,
    /// The line that `#!basic-start` names, and the directive.
    pub autostart: Option<(u16, Range<usize>)>,
    /// Each rule that an `#!allow` names.
    pub allowed: Vec<Range<usize>>,
    /// The variables area that is saved with the program.
    pub variables: Vec<u8>,
}

pub(crate) struct SourceLine {
    pub number: u16,
    pub span: Range<usize>,
    /// The number as written, with any `+5`. If it was left out, where it would go.
    pub number_span: Range<usize>,
    /// What follows the header. For a line with errors, a guess at what was meant.
    pub bytes: Vec<u8>,
    /// Where each of the bytes is, unless the line went round the grammar.
    pub places: Vec<Range<usize>>,
    pub has_errors: bool,
}

impl SourceLine {
    /// Where some of the line's bytes are: all of its text, if that is not known more closely.
    pub(crate) fn place(&self, bytes: Range<usize>) -> Range<usize> {
        match self.places.get(bytes) {
            Some([first, .., last]) => first.start..last.end,
            Some([only]) => only.clone(),
            _ => self.span.clone(),
        }
    }
}
