//! The same program in fewer bytes. A literal takes its digits and six bytes more, where `NOT PI`,
//! `CODE "X"` or `VAL "100"` gives the same value, to the bit, with none hidden.

use std::ops::Range;

use super::addresses::Access;
use super::facts::Facts;
use super::program::{Line, Program};
use super::values::PI_VALUE;
use crate::charset::token::{self, CODE, INT, LIST, LLIST, NOT, PEEK, PI, SGN, VAL};
use crate::charset::{self, NUMBER, QUOTE, SPACE};
use crate::listing::{LineName, SourceLines};
use crate::syntax::{NodeKind, priority};
use crate::sysvars::*;
use crate::{Float, image, word_at};

/// The system variables that point past the start of the program, and so move as it shrinks.
const POINTERS: [u16; 10] = [
    D_FILE, DF_CC, VARS, DEST, E_LINE, CH_ADD, X_PTR, STKBOT, STKEND, NXTLIN,
];
/// The screen and the variables grow as a program runs. An address this near may be in them.
const GROWTH: usize = 2048;

/// Why a program has to keep its bytes where they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Dependence {
    #[error("{0} calls machine code, which may rely on where the program's bytes are")]
    MachineCode(LineName),
    #[error("{0} uses an address that may be in the program, its screen or its variables")]
    Address(LineName),
    #[error("{0} reads where the program's parts are in memory, which would change")]
    Pointer(LineName),
    #[error("{0} lists the program, which would read differently")]
    Listing(LineName),
    #[error("its tape is not laid out as SAVE would have it")]
    Layout,
}

/// An image with each literal in its shortest form. `names` is for the refusal.
pub fn squeeze(image: &[u8], names: &SourceLines) -> Result<Vec<u8>, Dependence> {
    let memory = image::to_memory(image);
    let facts = Facts::of(Program::from_memory(&memory));
    let (lines, end) = (
        &facts.program.lines,
        usize::from(image::START) + image.len(),
    );
    if let Some(dependence) = dependence(&facts, end, names) {
        return Err(dependence);
    }
    let after_lines = (lines.last()).map_or(PROGRAM.into(), |last| last.address + last.size());
    if after_lines > end || word_at(&memory, NXTLIN) < PROGRAM && facts.program.autostart.is_some()
    {
        return Err(Dependence::Layout);
    }

    let mut squeezed = image[..image::SYSTEM_SIZE].to_vec();
    // For each line, where it ended and how much has been saved by there.
    let mut savings = vec![(0, 0)];
    for line in lines {
        let bytes = squeeze_line(line);
        squeezed.extend(line.number.to_be_bytes());
        squeezed.extend((bytes.len() as u16).to_le_bytes());
        squeezed.extend(bytes);
        let old_end = line.address + line.size();
        savings.push((
            old_end,
            old_end - usize::from(image::START) - squeezed.len(),
        ));
    }
    squeezed.extend(&memory[after_lines..end]);
    for pointer in POINTERS {
        let address = usize::from(word_at(&memory, pointer));
        let (_, saved) = savings[savings.partition_point(|it| it.0 <= address) - 1];
        let moved = ((address - saved) as u16).to_le_bytes();
        squeezed[image::offset(pointer)..][..2].copy_from_slice(&moved);
    }
    Ok(squeezed)
}

fn dependence(facts: &Facts, end: usize, names: &SourceLines) -> Option<Dependence> {
    let lines = &facts.program.lines;
    let in_line = |accesses: &[Access]| {
        let name = names.name(lines[accesses[0].line].number);
        let relative = accesses.iter().filter(|it| is_relative(it, accesses));
        let relative: Vec<_> = relative.map(|it| it.span.clone()).collect();
        let is_inside = |it: &Access| relative.iter().any(|span| contains(span, &it.span));
        accesses.iter().find_map(|access| {
            if access.calls_machine_code() {
                Some(Dependence::MachineCode(name))
            } else if relative.contains(&access.span) {
                None
            } else if access.may_touch(PROGRAM.into()..end + GROWTH) {
                Some(Dependence::Address(name))
            } else {
                let is_pointer = POINTERS.iter().any(|&it| access.may_touch_word(it));
                (is_pointer && !is_inside(access)).then_some(Dependence::Pointer(name))
            }
        })
    };
    let listing = (lines.iter()).find(|line| matches!(line.keyword(), Some(LIST | LLIST)));
    (facts
        .accesses
        .chunk_by(|a, b| a.line == b.line)
        .find_map(in_line))
    .or(listing.map(|line| Dependence::Listing(names.name(line.number))))
}

fn contains(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// Whether an address is worked out from where the screen or the variables are, and so follows
/// them, as `PEEK (PEEK 16398+256*PEEK 16399)` does.
fn is_relative(access: &Access, in_line: &[Access]) -> bool {
    let reads = |address| {
        in_line.iter().any(|inner| {
            inner.keyword == PEEK
                && inner.address.word() == Some(address)
                && inner.span != access.span
                && contains(&access.span, &inner.span)
        })
    };
    [D_FILE, DF_CC, VARS]
        .into_iter()
        .any(|it| reads(it) && reads(it + 1))
}

fn squeeze_line(line: &Line) -> Vec<u8> {
    let (mut bytes, mut at) = (Vec::new(), 0);
    for node in line.nodes() {
        let span = node.span();
        // A number in VAL's string has nothing hidden.
        if let &NodeKind::Number(value) = node.kind()
            && let [digits @ .., NUMBER, _, _, _, _, _] = &line.bytes[span.clone()]
        {
            let next = line.bytes[span.end..].iter().find(|&&code| code != SPACE);
            let is_bound_tightly = next.and_then(|&it| priority(it, true)) > priority(NOT, false);
            if let Some(short) = shortest(value, digits, is_bound_tightly) {
                bytes.extend(line.bytes[at..span.start].iter().chain(&short));
                at = span.end;
            }
        }
    }
    bytes.extend(&line.bytes[at..]);
    bytes
}

/// NOT takes in all that follows it as far as an AND or an OR, so it can't come before others.
fn shortest(value: Float, digits: &[u8], is_bound_tightly: bool) -> Option<Vec<u8>> {
    let code = value.to_f64() as u8;
    let is_code = Float::from(i32::from(code)) == value;
    let can_be_typed = charset::is_displayable(code) || token::spelling(code).is_some();
    let quoted = |function, text: &[u8]| [&[function, QUOTE], text, &[QUOTE]].concat();
    Some(match is_code.then_some(code) {
        _ if value == PI_VALUE => vec![PI],
        Some(0) if is_bound_tightly => quoted(CODE, &[]),
        Some(0) => vec![NOT, PI],
        Some(1) => vec![SGN, PI],
        Some(3) => vec![INT, PI],
        Some(code) if can_be_typed && code != QUOTE => quoted(CODE, &[code]),
        _ => {
            let whole = format!("{}", value.to_f64());
            let significant = whole.trim_end_matches('0');
            let scaled = format!("{significant}E{}", whole.len() - significant.len());
            let texts = [charset::to_text(digits), whole, scaled].into_iter();
            let exact = texts.filter(|text| Float::from_literal(text) == Ok(value));
            let text = exact
                .min_by_key(String::len)
                .filter(|it| it.len() <= digits.len())?;
            quoted(VAL, &charset::from_screen_text(&text).ok()?)
        }
    })
}
