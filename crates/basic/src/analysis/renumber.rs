//! Giving lines new numbers, or labels, by edits to the text. All else in it stays as it is.
//!
//! The result is read back and compared with the program as it was, so that nothing rests on
//! foreseeing every way in which a listing can be written.

use std::collections::{BTreeSet, HashSet};
use std::num::NonZeroU16;

use super::document::Document;
use super::edit::{self, Edit};
use super::program::Program;
use super::values::{Value, as_word};
use crate::charset::token::{GOSUB, GOTO, LIST, LLIST, NEXT, PEEK, POKE, RUN, VAL};
use crate::compile::numbering::HIGHEST_TYPED_LINE;
use crate::import::rows::is_binary_line;
use crate::listing::LineName;
use crate::syntax::{Node, NodeKind};
use crate::{sysvars, variables};

/// How a listing with no numbers is numbered when it is built.
const UNNUMBERED: (u16, u16) = (10, 2);

#[derive(Clone, Copy, Debug, Default)]
pub struct Numbering {
    /// 10 if not given.
    pub start: Option<u16>,
    /// 10 if not given, or 2 with labels.
    pub step: Option<NonZeroU16>,
    /// Leave the numbers out, and label each line that is jumped to.
    pub labels: bool,
}

/// Why new numbers would make another program of it. Lines are named as they are at present.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenumberError {
    #[error("the listing has errors; put them right first")]
    HasErrors,
    #[error(
        "the last line would be {0}, but line numbers go up to 9999; use a smaller start or step"
    )]
    TooHigh(usize),
    #[error(
        "{0} works out where it jumps to, and would land on another line; write each target as a number or a @label"
    )]
    ComputedJump(LineName),
    #[error("{0} has a jump that is not written as ordinary BASIC, so it cannot be followed")]
    UncheckedJump(LineName),
    #[error("{0} uses an address in the program, which would move as numbers change in length")]
    MovedAddress(LineName),
    #[error("{0} reads or sets a line number through a system variable")]
    SystemVariable(LineName),
    #[error("the program starts inside a loop, whose saved variable holds the number of {0}")]
    SavedLoop(LineName),
    #[error("{0} is a #BIN line, whose number is among its bytes")]
    BinaryLine(LineName),
    #[error("{0} would be read differently afterwards; put the lines in order, one to a row")]
    Unreadable(LineName),
}

/// The edits that renumber each program of a text, in order.
pub fn renumber(documents: &[Document], numbering: Numbering) -> Result<Vec<Edit>, RenumberError> {
    let each = documents.iter().map(|it| it.renumber(numbering));
    Ok(edit::in_order(
        each.collect::<Result<Vec<_>, _>>()?.concat(),
    ))
}

impl Document {
    fn renumber(&self, numbering: Numbering) -> Result<Vec<Edit>, RenumberError> {
        let start = numbering.start.unwrap_or(UNNUMBERED.0);
        let step =
            (numbering.step).map_or(if numbering.labels { UNNUMBERED.1 } else { 10 }, u16::from);
        let count = self.map.lines.len();
        let number = |index| usize::from(start) + index * usize::from(step);
        let last = number(count.saturating_sub(1));
        if last > HIGHEST_TYPED_LINE.into() {
            return Err(RenumberError::TooHigh(last));
        }
        let numbers = Vec::from_iter((0..count).map(|index| number(index) as u16));
        self.give_numbers(&numbers, numbering.labels.then_some((start, step)))
    }

    /// The edits that give each line its number. With a start and a step, they write labels.
    pub(super) fn give_numbers(
        &self,
        numbers: &[u16],
        labels: Option<(u16, u16)>,
    ) -> Result<Vec<Edit>, RenumberError> {
        if !self.build.errors.is_empty() {
            return Err(RenumberError::HasErrors);
        }
        let mut lines = self.map.lines.iter().zip(numbers);
        if let Some((line, _)) = lines.find(|(line, new)| {
            is_binary_line(self.written(&line.span)) && (line.number != **new || labels.is_some())
        }) {
            return Err(RenumberError::BinaryLine(self.names.name(line.number)));
        }
        let mut writer = Writer {
            document: self,
            numbers,
            uses_labels: labels.is_some(),
            labelled: BTreeSet::new(),
            edits: Vec::new(),
        };
        writer.jumps()?;
        writer.autostart();
        match labels {
            Some(header) => writer.labels(header),
            None => writer.line_numbers(),
        }
        let edits = edit::in_order(writer.edits);
        let first = self.map.lines.first().map_or(0, |line| line.number);
        let after =
            (self.after(&edits)).ok_or(RenumberError::Unreadable(self.names.name(first)))?;
        self.compare(&after, numbers)?;
        Ok(edits)
    }

    fn compare(&self, after: &Self, numbers: &[u16]) -> Result<(), RenumberError> {
        let (old, new) = (&self.facts.program, &after.facts.program);
        let pairs = || old.lines.iter().zip(&new.lines);
        for (index, line) in old.lines.iter().enumerate() {
            let has_label = self.written(&self.map.lines[index].span).contains('@');
            let may_change = line.is_remark() || has_label || line.line_operand().is_some();
            let is_same = new.lines.get(index).is_some_and(|it| {
                (it.number, it.keyword()) == (numbers[index], line.keyword())
                    && (may_change || it.bytes == line.bytes)
                    && !after.map.lines[index].has_errors
            });
            if !is_same || new.lines.len() != old.lines.len() {
                return Err(RenumberError::Unreadable(self.names.name(line.number)));
            }
        }
        let is_renumbered = pairs().any(|(old, new)| old.number != new.number);
        for (was, is) in pairs() {
            if let Some(((_, from), (_, to))) = was.line_operand().zip(is.line_operand()) {
                let (from, to) = (self.facts.values.get(from), after.facts.values.get(to));
                if !lands_alike(old, &from, new, &to) {
                    return Err(RenumberError::ComputedJump(self.names.name(was.number)));
                }
            }
            let jumps = |code: &u8| matches!(*code, GOTO | GOSUB | RUN | LIST | LLIST);
            if is_renumbered && was.tree.is_none() && was.bytes.iter().any(jumps) {
                return Err(RenumberError::UncheckedJump(self.names.name(was.number)));
            }
        }

        let resized = pairs().find(|(old, new)| !old.is_remark() && old.size() != new.size());
        let end = old
            .lines
            .last()
            .map_or(0, |last| last.address + last.size());
        let moved = resized.map_or(end, |(old, _)| old.address)..end;
        for access in self.facts.accesses.iter().filter(|it| it.is_bounded()) {
            let number = old.lines[access.line].number;
            let holds_line = [
                (PEEK, sysvars::PPC),
                (PEEK, sysvars::OLDPPC),
                (POKE, sysvars::OLDPPC),
            ]
            .iter()
            .any(|&(keyword, it)| keyword == access.keyword && access.may_touch_word(it));
            if access.may_touch(moved.clone()) {
                return Err(RenumberError::MovedAddress(self.names.name(number)));
            } else if holds_line && is_renumbered {
                return Err(RenumberError::SystemVariable(self.names.name(number)));
            }
        }
        match saved_loop(old).filter(|_| is_renumbered) {
            Some(number) => Err(RenumberError::SavedLoop(self.names.name(number))),
            None => Ok(()),
        }
    }
}

/// Whether a jump gets to the same line in both programs, whatever it is worth.
fn lands_alike(old: &Program, from: &Value, new: &Program, to: &Value) -> bool {
    if let (Value::OneOf(from), Value::OneOf(to)) = (from, to) {
        let landing = |program: &Program, number| as_word(number).map(|it| program.landing(it));
        let from = from.iter().map(|&number| landing(old, number));
        return from.eq(to.iter().map(|&number| landing(new, number)));
    }
    let (low, high) = from.bounds();
    let [low, high] = [low, high].map(|bound| bound.round() as u16);
    let lines = old.landing(low)..old.landing(high);
    from == to
        && lines == (new.landing(low)..new.landing(high))
        && lines
            .into_iter()
            .all(|at| old.lines[at].number == new.lines[at].number)
}

/// The FOR of a saved loop that the autostart line is inside.
fn saved_loop(program: &Program) -> Option<u16> {
    let start = program.landing(program.autostart?);
    program.saved.iter().find_map(|variable| {
        let variables::Value::Loop { line, .. } = variable.value else {
            return None;
        };
        let closes = |at: &usize| {
            (program.lines[*at].loop_variable(NEXT)).is_some_and(|it| it.0 == variable.name)
        };
        let body = program.landing(line);
        let next = (body..program.lines.len()).find(closes)?;
        (body..=next)
            .contains(&start)
            .then_some(line.saturating_sub(1))
    })
}

/// The literal of an operand that is just a number, as it is or given to VAL.
pub(super) fn literal(operand: Node<'_>) -> Option<(Node<'_>, u16)> {
    let mut node = operand.ungrouped();
    if *node.kind() == NodeKind::Unary(VAL) {
        let text = node.last_child()?;
        node = (text.last_child()).filter(|_| matches!(text.kind(), NodeKind::Text(_)))?;
    }
    match *node.kind() {
        NodeKind::Number(number) => Some((node, as_word(number)?)),
        _ => None,
    }
}

struct Writer<'a> {
    document: &'a Document,
    numbers: &'a [u16],
    uses_labels: bool,
    /// The lines that need a label and have none.
    labelled: BTreeSet<usize>,
    edits: Vec<Edit>,
}

impl Writer<'_> {
    fn jumps(&mut self) -> Result<(), RenumberError> {
        let document = self.document;
        for (index, line) in document.facts.program.lines.iter().enumerate() {
            let Some((node, number)) = line.line_operand().and_then(|it| literal(it.1)) else {
                continue;
            };
            let span = document.place(index, node.span());
            let target = self.target(number);
            if target == number.to_string() || document.written(&span).starts_with('@') {
                continue;
            }
            if document.map.lines[index].places.is_empty() {
                return Err(RenumberError::UncheckedJump(
                    document.names.name(line.number),
                ));
            }
            self.edits.push(Edit::new(span, target));
        }
        Ok(())
    }

    /// What to write for a jump to this number.
    fn target(&mut self, number: u16) -> String {
        let line = self.document.facts.program.landing(number);
        match self.numbers.get(line) {
            _ if number == 0 => number.to_string(),
            Some(_) if self.uses_labels => format!("@{}", self.label(line)),
            Some(new) => new.to_string(),
            None => match self.numbers.last() {
                Some(&last) if last >= number => HIGHEST_TYPED_LINE.max(last + 1).to_string(),
                _ => number.to_string(),
            },
        }
    }

    /// The line's own label, or else a new one.
    fn label(&mut self, line: usize) -> String {
        let document = self.document;
        let (number, labels) = (document.map.lines[line].number, &document.map.labels);
        if let Some((span, _)) = labels.iter().find(|label| label.1 == number) {
            return document.written(span).to_owned();
        }
        self.labelled.insert(line);
        let taken: HashSet<_> = labels.iter().map(|it| document.written(&it.0)).collect();
        let mut name = format!("line{number}");
        while taken.contains(&*name) {
            name.push('_');
        }
        name
    }

    fn autostart(&mut self) {
        let Some((number, span)) = &self.document.map.autostart else {
            return;
        };
        let written = self.document.written(span).trim_end();
        let name = written.trim_end_matches(|it: char| it.is_ascii_digit());
        let line = self.document.facts.program.landing(*number);
        if let Some(new) = self.numbers.get(line).filter(|_| !written.contains('@')) {
            let new = match self.uses_labels {
                true => format!("@{}", self.label(line)),
                false => new.to_string(),
            };
            let digits = span.start + name.len()..span.start + written.len();
            self.edits.push(Edit::new(digits, new));
        }
    }

    /// Where the spaces before an offset begin, if nothing else comes before them in the row.
    fn indent_start(&self, offset: usize) -> Option<usize> {
        let before = self.document.text()[..offset].trim_end_matches(' ');
        (before.is_empty() || before.ends_with('\n')).then_some(before.len())
    }

    /// The column at which every number ends, if they are padded to make that so.
    fn aligned_width(&self) -> Option<usize> {
        let spans = || self.document.map.lines.iter().map(|line| &line.number_span);
        let width = |span: &std::ops::Range<usize>| Some(span.end - self.indent_start(span.start)?);
        let first = spans().next()?;
        let is_aligned = spans().all(|span| width(span) == width(first) && !span.is_empty())
            && spans().any(|span| width(span) > Some(span.len()));
        width(first).filter(|_| is_aligned)
    }

    fn line_numbers(&mut self) {
        let (map, program) = (&self.document.map, &self.document.facts.program);
        let widest = self.numbers.last().map_or(0, |last| last.to_string().len());
        let width = self.aligned_width().map(|width| width.max(widest));
        let replaced = (map.replaced.iter()).map(|line| (program.landing(line.number), line));
        for (index, line) in map.lines.iter().enumerate().chain(replaced) {
            let (mut span, number) = (line.number_span.clone(), self.numbers[index]);
            let text = match (width, self.indent_start(span.start)) {
                _ if is_binary_line(self.document.written(&line.span)) => continue,
                _ if span.is_empty() => format!("{number} "),
                (Some(width), Some(start)) => {
                    span.start = start;
                    format!("{number:width$}")
                }
                _ => number.to_string(),
            };
            if self.document.written(&span) != text {
                self.edits.push(Edit::new(span, text));
            }
        }
    }

    fn labels(&mut self, (start, step): (u16, u16)) {
        let (document, is_aligned) = (self.document, self.aligned_width().is_some());
        for (index, line) in document.map.lines.iter().enumerate() {
            let mut span = line.number_span.clone();
            if is_aligned {
                span.start = self.indent_start(span.start).unwrap_or(span.start);
            }
            span.end +=
                usize::from(!span.is_empty() && document.text()[span.end..].starts_with(' '));
            let mut text = String::new();
            if index == 0 && (start, step) != UNNUMBERED {
                text = format!("{start}+{step} ");
            }
            if self.labelled.contains(&index) {
                text += &format!("@{}: ", self.label(index));
            }
            self.edits.push(Edit::new(span, text));
        }
    }
}
