//! A program as the analyses see it: each line with its tree, whether it came from text or a tape.

use std::collections::HashMap;

use crate::charset::{self, token};
use crate::syntax::{self, Node, NodeKind, Tree};
use crate::variables::{self, Variable};
use crate::{Memory, image, program, sysvars};

pub struct Line {
    pub number: u16,
    /// The address of its header, which in a program that is too big may be past 65535.
    pub address: usize,
    /// What follows the header.
    pub bytes: Vec<u8>,
    /// None if the line is not ZX81 BASIC. It may be an add-on's, machine code or half typed.
    pub tree: Option<Tree>,
}

impl Line {
    /// The keyword of the statement that the line runs if its conditions hold, and the statement.
    pub fn action(&self) -> Option<(u8, Node<'_>)> {
        let action = self.tree.as_ref()?.action()?;
        match *action.kind() {
            NodeKind::Statement(keyword) => Some((keyword, action)),
            _ => None,
        }
    }

    pub fn keyword(&self) -> Option<u8> {
        self.action().map(|(keyword, _)| keyword)
    }

    pub fn is_conditional(&self) -> bool {
        self.bytes.first() == Some(&token::IF)
    }

    pub fn is_remark(&self) -> bool {
        self.bytes.first() == Some(&token::REM)
    }

    /// Whether the grammar found this function in it.
    pub fn calls(&self, function: u8) -> bool {
        self.nodes()
            .any(|it| *it.kind() == NodeKind::Unary(function))
    }

    /// Where the rest of the line begins in `IF USR HR THEN LPRINT DRAW;X,Y` or in
    /// `PRINT USR HR,DRAW,X,Y`. Toolkits in machine code read it in their own way.
    pub(super) fn handed_to_machine_code(&self) -> Option<usize> {
        let is_call = |node: &Node| *node.kind() == NodeKind::Unary(token::USR);
        self.nodes().find(is_call)?;
        let printed = self
            .action()
            .filter(|it| matches!(it.0, token::PRINT | token::LPRINT));
        let items = printed.into_iter().flat_map(|it| it.1.children());
        let call = self.conditions().into_iter().chain(items).find(is_call)?;
        Some(call.span().end)
    }

    pub fn conditions(&self) -> Vec<Node<'_>> {
        self.tree.as_ref().map(Tree::conditions).unwrap_or_default()
    }

    /// Every node, each after its children.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.iter().flat_map(Tree::nodes)
    }

    /// The keyword and the operand of a statement that names a line.
    pub fn line_operand(&self) -> Option<(u8, Node<'_>)> {
        use token::{GOSUB, GOTO, LIST, LLIST, RUN};
        let (keyword, action) = self.action()?;
        matches!(keyword, GOTO | GOSUB | RUN | LIST | LLIST).then_some(())?;
        Some((keyword, action.last_child()?))
    }

    /// The variable of a FOR or a NEXT, whichever `keyword` is.
    pub fn loop_variable(&self, keyword: u8) -> Option<(&str, Node<'_>)> {
        let (_, action) = self.action().filter(|action| action.0 == keyword)?;
        action.children().first()?.variable()
    }

    /// Its size in memory, with its header.
    pub fn size(&self) -> usize {
        program::HEADER_SIZE + self.bytes.len()
    }
}

pub struct Program {
    /// In stored order. A line is named by its index here.
    pub lines: Vec<Line>,
    /// The variables that are there before it starts.
    pub saved: Vec<Variable>,
    pub autostart: Option<u16>,
    /// The highest number up to each line, which rises even where the numbers are out of order.
    highest: Vec<u16>,
}

impl Program {
    pub fn from_memory(memory: &Memory) -> Self {
        let lines = program::lines(memory).map(|line| (line.number, line.bytes));
        Self::new(lines, variables::all(memory), image::autostart_line(memory))
    }

    pub(super) fn new<'a>(
        stored: impl Iterator<Item = (u16, &'a [u8])>,
        saved: Vec<Variable>,
        autostart: Option<u16>,
    ) -> Self {
        let (mut lines, mut highest) = (Vec::new(), Vec::new());
        let mut address = usize::from(sysvars::PROGRAM);
        for (number, bytes) in stored {
            let line = Line {
                number,
                address,
                bytes: bytes.to_vec(),
                tree: syntax::parse(bytes),
            };
            address += line.size();
            highest.push(number.max(highest.last().copied().unwrap_or(0)));
            lines.push(line);
        }
        Self {
            lines,
            saved,
            autostart,
            highest,
        }
    }

    /// If the program gives VAL a string that is not written out there, any of its strings may be
    /// a formula. These are their words, each with a line that has it.
    pub(super) fn words_in_formulas(&self) -> HashMap<String, usize> {
        let is_text = |node: Node| matches!(node.kind(), NodeKind::Text(_));
        let is_formula = |node: Node| {
            *node.kind() == NodeKind::Unary(token::VAL) && !node.last_child().is_some_and(is_text)
        };
        let mut words = HashMap::new();
        if self.lines.iter().flat_map(Line::nodes).any(is_formula) {
            for (index, line) in self.lines.iter().enumerate() {
                for node in line.nodes() {
                    if let NodeKind::Text(codes) = node.kind() {
                        let found = codes.split(|&code| !charset::is_alphanumeric(code));
                        words.extend(found.map(|word| (charset::to_text(word), index)));
                    }
                }
            }
        }
        words
    }

    /// Where a jump to `number` lands: at the first line with that number or a higher one, or else
    /// just past the last line.
    pub fn landing(&self, number: u16) -> usize {
        self.highest.partition_point(|&highest| highest < number)
    }
}
