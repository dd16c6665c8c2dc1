//! Why a program stopped, from its report and the line that gave it.
//!
//! One report code has many causes. Only those that the line could have had are named, and that
//! needs nothing of the ROM but the program and the variables.

use crate::charset::{self, NEWLINE, token::*};
use crate::program::{self, Line};
use crate::syntax::{Node, NodeKind, Tree, parse};
use crate::variables::{self, Value};
use crate::{Memory, Report, sysvars, word_at};

const NONSENSE: u8 = 0xC;
const BY_MACHINE_CODE: &str = "the machine code that USR called gave this report";

/// A statement that an add-on's ROM puts in BASIC. Those that only add operands to CLS, COPY, SLOW
/// or FAST, as the ZXpand's CAT does, give no report, since a running line's end is not checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// The ZXpand's CONFIG, which is stored as LLIST with a string.
    ZxpandConfig,
    /// PLOT with three numbers.
    G007Plot,
    /// LOAD or SAVE with a star, which several boards take for their own.
    Starred(u8),
}

/// What a report means here, as a phrase in lower case.
///
/// `is_extended` says that an add-on's ROM is fitted, so a line need not be ZX81 BASIC. The reply
/// to an INPUT can be looked at only until the report is on the screen.
pub fn explain(report: Report, memory: &Memory, is_extended: bool) -> String {
    let meaning = report.meaning().to_owned();
    let Some(line) = line_of(report, memory) else {
        return match report.code {
            NONSENSE if report.line != 0 => {
                "BASIC ran into bytes that are not a line of the program".into()
            }
            _ => meaning,
        };
    };
    let Some(tree) = parse(line.bytes) else {
        let what = match extension(report, memory).filter(|_| !is_extended) {
            Some(Extension::ZxpandConfig) => ": it is the ZXpand's CONFIG".into(),
            Some(Extension::G007Plot) => ": it is the G007 hi-res board's form of PLOT".into(),
            Some(Extension::Starred(keyword)) => {
                format!(": {} * is a command of some add-on's ROM", name_of(keyword))
            }
            None if report.code == NONSENSE => String::new(),
            None => return meaning,
        };
        return format!("this line is not ZX81 BASIC{what}");
    };
    let action = tree.action().map(|it| it.kind().clone());
    let is = |keyword| action == Some(NodeKind::Statement(keyword));
    let has = |kind: NodeKind| tree.nodes().any(|node| *node.kind() == kind);
    match report.code {
        0 | 8 => return meaning,
        2 if let Some(name) = first_undefined(&tree, memory) => return name,
        4 if is(DIM) => return format!("{meaning} for the array"),
        5 if has(NodeKind::Position(AT)) => {
            return format!("{meaning}, or AT is below its last row");
        }
        4 | 5 => return meaning,
        0xD if is(INPUT) => return meaning,
        0xD => return "BREAK was pressed".into(),
        _ => {}
    }
    let mut causes = Vec::new();
    for cause in tree.nodes().filter_map(|node| cause_at(node, report)) {
        if !causes.contains(&cause) {
            causes.push(cause);
        }
    }
    // A division says all that can be said of report 6, and any arithmetic can give the rest.
    if report.code == 6 && causes.is_empty() && !has(NodeKind::Unary(USR)) {
        causes.push("a number is too big".into());
    }
    causes.extend(has(NodeKind::Unary(USR)).then(|| BY_MACHINE_CODE.into()));
    if causes.is_empty() {
        return "no statement like this one gives this report, so memory may have been overwritten"
            .into();
    }
    causes.join(", or ")
}

/// The add-on's statement that has led to this report, if one has.
pub fn extension(report: Report, memory: &Memory) -> Option<Extension> {
    let bytes = line_of(report, memory)?.bytes;
    // The operands are worked out before the rest of the line is looked at, so they can fail first.
    if !matches!(report.code, 0xB | NONSENSE) || parse(bytes).is_some() {
        return None;
    }
    let ends_conditions = |&at: &usize| bytes[at - 1] == THEN && parse(&bytes[..at]).is_some();
    let start = (1..bytes.len()).rev().find(ends_conditions).unwrap_or(0);
    let (&keyword, operands) = bytes[start..].split_first()?;
    let count_after = |other| Some(after(other, operands)?.action()?.children().len());
    match keyword {
        LLIST if count_after(LOAD).is_some() => Some(Extension::ZxpandConfig),

        LOAD | SAVE if operands.first().copied() == charset::from_char('*') => {
            Some(Extension::Starred(keyword))
        }
        PLOT if count_after(PRINT) == Some(3) => Some(Extension::G007Plot),
        _ => None,
    }
}

/// The line that gave a report. A command has none.
fn line_of(report: Report, memory: &Memory) -> Option<Line<'_>> {
    let is_command = report.line == 0 && word_at(memory, sysvars::PPC) != 0;
    let next = usize::from(word_at(memory, sysvars::NXTLIN));
    let end = |line: &Line| usize::from(line.address) + program::HEADER_SIZE + line.bytes.len();
    // Lines can share a number.
    let lines = program::lines(memory).filter(|line| line.number == report.line && !is_command);
    lines.min_by_key(|line| end(line) != next)
}

/// The tree that these codes would have as the operands of `keyword`.
fn after(keyword: u8, operands: &[u8]) -> Option<Tree> {
    parse(&[&[keyword], operands].concat())
}

fn name_of(keyword: u8) -> &'static str {
    spelling(keyword).unwrap_or_default()
}

/// What this part of a line could have done to give the report.
fn cause_at(node: Node, report: Report) -> Option<String> {
    use NodeKind::*;
    let meaning = report.meaning();
    let operand = node.last_child();
    let is_literal = operand.is_some_and(|it| matches!(it.kind(), Number(_)));
    let variable = node.variable().map_or("a string", |(name, _)| name);
    let out_of_range =
        |keyword, range| format!("{} was given a number outside {range}", name_of(keyword));
    Some(match (report.code, node.kind()) {
        (1, Statement(NEXT)) => format!(
            "{meaning}: {} is not a loop's variable",
            operand?.variable()?.0
        ),
        (7, Statement(RETURN)) | (9, Statement(STOP)) | (0xF, Statement(SAVE)) => meaning.into(),
        (3, Subscript) => format!("a subscript of {variable} is out of range"),

        (6, Binary(operator)) if charset::from_char('/') == Some(*operator) => meaning.into(),
        (0xA, Unary(SQR)) => "SQR was given a negative number".into(),
        (0xA, Unary(LN)) => "LN was given zero or a negative number".into(),
        (0xA, Unary(function @ (ASN | ACS))) => out_of_range(*function, "-1 to 1"),
        (0xA, Binary(POWER)) => "a negative number was raised to a power".into(),
        (0xB, kind) => {
            let is_usr = operand.is_some_and(|it| *it.kind() == Unary(USR));
            let rule = match kind {
                Statement(keyword @ (PLOT | UNPLOT)) => {
                    format!("{} takes 0 to 63 and 0 to 43", name_of(*keyword))
                }
                Position(AT) => "AT takes 0 to 21 and 0 to 31".into(),
                Statement(POKE) => "POKE takes 0 to 65535 and -255 to 255".into(),
                Position(keyword @ TAB) | Unary(keyword @ CHR) => {
                    format!("{} takes 0 to 255", name_of(*keyword))
                }
                Statement(keyword @ (GOTO | GOSUB | RUN | LIST | LLIST)) if operand.is_some() => {
                    format!("{} takes a line's number", name_of(*keyword))
                }
                Unary(PEEK | USR) if is_literal && is_address(operand?) => return None,
                Unary(keyword @ (PEEK | USR)) | Statement(keyword @ (RAND | PAUSE)) if !is_usr => {
                    format!("{} takes 0 to 65535", name_of(*keyword))
                }
                Subscript => "a subscript can't be negative or over 65535".into(),
                _ => return hidden_in(node).map(|place| format!("{meaning}, in {place}")),
            };
            format!("{meaning}: {rule}")
        }
        (NONSENSE, Unary(VAL)) if hidden_in(node).is_some() => meaning.into(),
        (2 | 3 | 6 | 0xA | NONSENSE, _) => format!("{meaning}, in {}", hidden_in(node)?),
        (0xE | 0x10.., Statement(keyword @ (LOAD | SAVE))) => {
            format!("the card or its add-on refused this {}", name_of(*keyword))
        }
        _ => return None,
    })
}

fn is_address(node: Node) -> bool {
    matches!(node.kind(), NodeKind::Number(number) if number.to_f64() < 65535.5)
}

/// What to call the expression that this node works out, if the line does not show it.
fn hidden_in(node: Node) -> Option<&'static str> {
    let is_spelt_out =
        |text: Node| matches!(text.kind(), NodeKind::Text(_)) && text.last_child().is_some();
    match node.kind() {
        NodeKind::Statement(INPUT) => Some("the reply to INPUT"),
        NodeKind::Unary(VAL) if !is_spelt_out(node.last_child()?) => Some("the text given to VAL"),
        _ => None,
    }
}

/// Words for the first variable that the line reads, and that has no value.
fn first_undefined(tree: &Tree, memory: &Memory) -> Option<String> {
    tree.nodes().find_map(|node| {
        let Some(place) = hidden_in(node) else {
            return undefined(tree, node, memory);
        };
        let codes = match node.last_child()?.kind() {
            _ if *node.kind() == NodeKind::Statement(INPUT) => edit_line(memory).to_vec(),
            NodeKind::Name(name) => variables::string(memory, name)?,
            _ => return None,
        };
        let hidden = after(PRINT, &codes)?;
        let words = hidden.nodes().find_map(|it| undefined(&hidden, it, memory));
        words.map(|words| format!("{words}, in {place}"))
    })
}

/// The original has given up the line's room by the time of the report, so only NEWLINE ends it.
fn edit_line(memory: &Memory) -> &[u8] {
    let rest = &memory[word_at(memory, sysvars::E_LINE).into()..];
    let mut end = 0;
    while let Some(&code) = rest.get(end).filter(|&&code| code != NEWLINE) {
        end += if code == charset::NUMBER { 6 } else { 1 };
    }
    rest.get(..end).unwrap_or(rest)
}

fn undefined(tree: &Tree, node: Node, memory: &Memory) -> Option<String> {
    let NodeKind::Name(name) = node.kind() else {
        return None;
    };
    let keyword = tree.action().filter(|action| {
        let first = action.children().first().copied();
        let is_dim = *action.kind() == NodeKind::Statement(DIM);
        let target = first.and_then(|it| {
            if is_dim {
                Some(it.variable()?.1)
            } else {
                Some(it)
            }
        });
        target.is_some_and(|target| target.span() == node.span())
    });
    let is_array = name.ends_with("()");
    // `find` gives the array of a letter that has no number.
    let is_wanted =
        |it: &variables::Variable| is_array == matches!(it.value, Value::NumberArray { .. });
    match keyword.map(Node::kind) {
        _ if variables::find(memory, name).is_some_and(|it| is_wanted(&it)) => None,
        Some(NodeKind::Statement(LET | INPUT | FOR | DIM)) => None,
        Some(NodeKind::Statement(NEXT)) => Some(format!(
            "NEXT without FOR: the variable {name} has no value"
        )),
        _ if is_array => Some(format!("the array {name} was used before its DIM")),
        _ => Some(format!(
            "the variable {name} was used before it was given a value"
        )),
    }
}
