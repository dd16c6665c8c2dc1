//! What there is to say about the place under the pointer.

use std::ops::Range;

use super::symbols::{Mention, Subject};
use crate::analysis::document::Document;
use crate::analysis::sizes::LineSize;
use crate::charset::{QUOTE, token};
use crate::help::{self, Help};
use crate::listing::LineName;
use crate::sysvars::{self, SystemVariable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hover<'a> {
    Keyword(Help),
    /// A line's number or label, where it is or in a jump to it.
    Line {
        size: LineSize,
        address: usize,
        text: &'a str,
    },
    /// The address given to PEEK or POKE, and how far into the variable it is.
    SystemVariable(&'static SystemVariable, u16),
    Variable {
        name: &'a str,
        set_by: Vec<LineName>,
        is_saved: bool,
    },
    /// The code of a character in a string.
    Character(u8),
}

impl Document {
    /// The text that the answer is about, and the answer.
    pub fn hover(&self, offset: usize) -> Option<(Range<usize>, Hover<'_>)> {
        let line = self.line_at(offset);
        let mention = (self.mention_at(offset)).filter(|it| offset < it.span.end);
        (mention.and_then(|mention| self.about_mention(mention)))
            .or_else(|| self.about_address(line?, offset))
            .or_else(|| self.about_code(line?, offset))
    }

    fn about_mention(&self, mention: Mention) -> Option<(Range<usize>, Hover<'_>)> {
        let uses = &self.facts.uses;
        let about_line = |index: usize| {
            let line = self.facts.program.lines.get(index)?;
            Some(Hover::Line {
                size: LineSize::of(line.number, &line.bytes),
                address: line.address,
                text: self.written(&self.map.lines[index].span),
            })
        };
        let hover = match mention.subject {
            Subject::Line(index) => about_line(index)?,
            Subject::Label(name) => about_line(self.line_of_label(name)?)?,
            Subject::Variable(variable) => {
                let sets =
                    (uses.all().iter()).filter(|it| it.variable == variable && it.role.makes_it());
                Hover::Variable {
                    name: uses.name(variable),
                    set_by: sets
                        .map(|it| self.names.name(self.map.lines[it.line].number))
                        .collect(),
                    is_saved: uses.saved.iter().any(|saved| saved.0 == variable),
                }
            }
        };
        Some((mention.span, hover))
    }

    fn about_address(&self, line: usize, offset: usize) -> Option<(Range<usize>, Hover<'_>)> {
        let mut accesses = self.facts.accesses.iter().filter(|it| it.line == line);
        accesses.find_map(|access| {
            let span =
                Some(self.place(line, access.span.clone())).filter(|it| it.contains(&offset))?;
            let address = access.address.word()?;
            let holds =
                |it: &&SystemVariable| (it.address..it.address + it.size).contains(&address);
            let variable = sysvars::ALL.iter().find(holds)?;
            Some((
                span,
                Hover::SystemVariable(variable, address - variable.address),
            ))
        })
    }

    fn about_code(&self, line: usize, offset: usize) -> Option<(Range<usize>, Hover<'_>)> {
        let source = &self.map.lines[line];
        let at = source.places.iter().position(|it| it.contains(&offset))?;
        let code = *source.bytes.get(at)?;
        let in_string = self.facts.program.lines[line].nodes().any(|node| {
            matches!(node.kind(), crate::syntax::NodeKind::Text(_)) && node.span().contains(&at)
        });
        let hover = match help::keyword(code) {
            Some(help) if source.bytes[0] != token::REM || at == 0 => Hover::Keyword(help),
            _ if in_string && code != QUOTE => Hover::Character(code),
            _ => return None,
        };
        Some((source.places[at].clone(), hover))
    }
}
