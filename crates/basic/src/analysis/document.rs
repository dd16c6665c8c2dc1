//! A listing that has been read and analysed, however many errors it has.

use std::ops::Range;
use std::rc::Rc;

use super::edit::{self, Edit};
use super::facts::Facts;
use super::program::Program;
use crate::compile::source_map::SourceMap;
use crate::compile::{Compiled, compile, compile_each};
use crate::diagnostic::LineIndex;
use crate::listing::{self, BuildError, BuildOptions, Dialect, ReadFile, SourceLines};
use crate::variables;

/// One program, and the text that it is in.
pub struct Document {
    text: Rc<str>,
    pub(super) map: SourceMap,
    pub(super) names: SourceLines,
    pub(super) facts: Facts,
    /// The indices of the lines, in the text's order.
    written_order: Vec<usize>,
    /// The build's errors and notes.
    pub(super) build: BuildError,
    /// What reads this program, among those of the text.
    options: BuildOptions,
}

impl Document {
    /// Each program of a listing or a page. This fails only for what is no listing at all.
    pub fn read_all(
        bytes: &[u8],
        options: &BuildOptions,
        read_file: ReadFile,
    ) -> Result<Vec<Self>, BuildError> {
        let (programs, _) = compile_each(bytes, options, read_file)?;
        let text = programs[0].source.clone();
        let index = LineIndex::new(&text);
        let document = |(compiled, number)| {
            let options = BuildOptions {
                program: Some(number),
                ..options.clone()
            };
            Self::new(compiled, options, &index)
        };
        Ok(programs.into_iter().zip(1..).map(document).collect())
    }

    /// A tape's image, by way of the listing that [`listing::list`] makes of it.
    pub fn of_tape(image: &[u8]) -> Result<Self, BuildError> {
        let listed = listing::list(image, Dialect::Zeddy)
            .map_err(|error| BuildError::of_whole_file(&error.to_string()))?;
        let mut document = Self::read(&listed.text, BuildOptions::default())?;
        document.build.notes.clear();
        Ok(document)
    }

    /// The program as it would be after these edits, to see that they do what they should.
    pub(super) fn after(&self, edits: &[Edit]) -> Option<Self> {
        Self::read(&edit::apply(&self.text, edits), self.options.clone()).ok()
    }

    /// An included file only fills a REM, so any bytes can stand in for it.
    fn read(text: &str, options: BuildOptions) -> Result<Self, BuildError> {
        let compiled = compile(text.as_bytes(), &options, &|_| Ok(vec![0]))?;
        let text = compiled.source.clone();
        Ok(Self::new(compiled, options, &LineIndex::new(&text)))
    }

    fn new(compiled: Compiled, options: BuildOptions, index: &LineIndex) -> Self {
        let map = compiled.map;
        let lines = map.lines.iter().map(|line| (line.number, &line.bytes[..]));
        let autostart = options.autostart.or(map.autostart.as_ref().map(|it| it.0));
        let program = Program::new(lines, variables::parse(&map.variables, 0), autostart);
        let mut written_order = Vec::from_iter(0..map.lines.len());
        written_order.sort_by_key(|&line| map.lines[line].span.start);
        Self {
            names: SourceLines::new(&map, &compiled.source, index),
            text: compiled.source,
            build: compiled.findings.into_error(index),
            facts: Facts::of(program),
            options,
            written_order,
            map,
        }
    }

    /// The whole decoded text, with `\n` for each line end. Every span is of its bytes.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where the program's first line is in the text.
    pub fn start(&self) -> usize {
        (self.written_order.first()).map_or(0, |&line| self.map.lines[line].span.start)
    }

    /// The index of the line whose text has this offset in it, or at its end.
    pub(super) fn line_at(&self, offset: usize) -> Option<usize> {
        let line = *self.written_order[..self.count_up_to(offset)].last()?;
        (offset <= self.map.lines[line].span.end).then_some(line)
    }

    /// The index of the first line that begins after this offset.
    pub(super) fn line_below(&self, offset: usize) -> Option<usize> {
        self.written_order.get(self.count_up_to(offset)).copied()
    }

    fn count_up_to(&self, offset: usize) -> usize {
        (self.written_order).partition_point(|&line| self.map.lines[line].span.start <= offset)
    }

    /// Where some of a line's bytes are in the text.
    pub(super) fn place(&self, line: usize, bytes: Range<usize>) -> Range<usize> {
        self.map.lines[line].place(bytes)
    }

    pub(super) fn written(&self, span: &Range<usize>) -> &str {
        self.text.get(span.clone()).unwrap_or_default()
    }
}
