//! Telling apart the programs on one page.
//!
//! A block of lines begins a new program if it has a line number that the program above has too.
//! A code block whose numbers go back does as well, unless a jump ties the two together.

use std::collections::BTreeSet;

use super::rows::{Head, Row};
use crate::diagnostic::Findings;

/// The rows of one program.
#[derive(Default)]
pub(crate) struct Program {
    pub rows: Vec<Row>,
    /// Its `#!` and `#BIN` rows.
    pub directives: Vec<Row>,
    /// Where its part of the source begins.
    pub start: usize,
    numbers: BTreeSet<u32>,
    /// The lines that its GOTOs and GOSUBs name.
    targets: BTreeSet<u32>,
}

/// What lies between two rows, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    Blank,
    Prose,
    /// They are in different code blocks.
    Block,
}

/// Source offsets, in order, of what lay among the rows.
pub(super) struct Landmarks<'a> {
    pub prose: &'a [usize],
    /// The starts of a web page's `<pre>` elements.
    pub blocks: &'a [usize],
}

impl Landmarks<'_> {
    fn gap(&self, above: &Row, row: &Row) -> Gap {
        let has = |offsets: &[usize]| {
            let before = |row: &Row| offsets.partition_point(|&at| at < row.source_offset());
            before(above) < before(row)
        };
        match () {
            _ if above.fence != row.fence || has(self.blocks) => Gap::Block,
            _ if has(self.prose) => Gap::Prose,
            _ if row.follows_blank => Gap::Blank,
            _ => Gap::None,
        }
    }
}

/// There is always at least one program, though it may have no rows.
pub(super) fn split(
    mut rows: Vec<Row>,
    directives: Vec<Row>,
    landmarks: &Landmarks,
    findings: &mut Findings,
) -> Vec<Program> {
    rows.extend(directives);
    rows.sort_by_key(Row::source_offset);
    let pairs = rows
        .windows(2)
        .map(|pair| landmarks.gap(&pair[0], &pair[1]));
    let gaps = Vec::from_iter([Gap::None].into_iter().chain(pairs));

    let (mut programs, mut current) = (Vec::new(), Program::default());
    let mut rows = rows.into_iter().zip(gaps).peekable();
    while let Some((first, gap)) = rows.next() {
        let mut block = Program {
            start: first.source_offset(),
            ..Program::default()
        };
        block.push(first);
        // Directives that open a block belong to the lines below them.
        let is_open =
            |block: &Program, next| next == Gap::Blank && gap > next && block.rows.is_empty();
        while let Some((row, _)) =
            rows.next_if(|&(_, next)| next == Gap::None || is_open(&block, next))
        {
            block.push(row);
        }
        if block.is_apart_from(&current, gap) {
            programs.push(std::mem::replace(&mut current, block));
            continue;
        }
        if let (Gap::Block, Some(row), false) = (gap, block.rows.first(), current.rows.is_empty()) {
            let note = row
                .passage
                .finding("this block was taken for more of the program above");
            findings.note(note.with_help("if it is another program, give it a file of its own"));
        }
        current.rows.extend(block.rows);
        current.directives.extend(block.directives);
        current.numbers.extend(block.numbers);
        current.targets.extend(block.targets);
    }
    programs.push(current);
    programs
}

impl Program {
    fn push(&mut self, row: Row) {
        if row.is_directive() {
            return self.directives.push(row);
        }
        self.numbers
            .extend(Head::of(row.text()).line_number(row.text()));
        let text = row.text().to_ascii_uppercase().replace(' ', "");
        for after in text.split("GO").skip(1) {
            let target = after.strip_prefix("TO").or(after.strip_prefix("SUB"));
            self.targets
                .extend(target.and_then(|it| Head::of(it).line_number(it)));
        }
        self.rows.push(row);
    }

    fn is_apart_from(&self, above: &Self, gap: Gap) -> bool {
        let (Some(first), Some(last_above)) = (self.numbers.first(), above.numbers.last()) else {
            return false;
        };
        let shares_numbers = !self.numbers.is_disjoint(&above.numbers);
        match gap {
            Gap::None => false,
            // One line after a blank may well be a correction.
            Gap::Blank => {
                above.numbers.first() == Some(first) && self.rows.len().min(above.rows.len()) > 1
            }
            Gap::Prose => shares_numbers,
            Gap::Block => {
                let is_tied = !self.targets.is_disjoint(&above.numbers)
                    || !above.targets.is_disjoint(&self.numbers);
                shares_numbers || first < last_above && !is_tied
            }
        }
    }
}
