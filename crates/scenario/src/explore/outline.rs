//! What the explorer knows of a program's lines before they run.

use std::collections::BTreeSet;

use zeddy_basic::charset::token;
use zeddy_basic::program::{self, HEADER_SIZE};
use zeddy_basic::syntax::{self, Node, NodeKind, Tree};
use zeddy_basic::{Memory, analysis, sysvars, word_at};

use super::evaluate::{Distances, Scope, Value};
use super::targets::{Stage, Target};

pub(super) struct Outline {
    pub lines: Vec<Line>,
    /// It is the program that was opened, and not one that this has loaded.
    pub is_first: bool,
    /// For each line, the places of those that can run next.
    pub successors: Vec<Vec<usize>>,
    /// The variables on which an IF or a jump depends.
    pub deciding: BTreeSet<String>,
}

pub(super) struct Line {
    pub number: u16,
    address: u16,
    length: u16,
    pub tree: Tree,
    /// The token of the statement that it runs if its conditions hold.
    pub command: u8,
    pub is_conditional: bool,
    /// The address of that token.
    command_address: u16,
    /// By INKEY$, PAUSE or a PEEK of LAST_K.
    pub reads_keys: bool,
    pub calls_code: bool,
    /// It is a RAND that takes its seed from the clock.
    pub takes_seed: bool,
}

impl Outline {
    pub(super) fn read(memory: &Memory, is_first: bool) -> Self {
        let lines: Vec<_> = program::lines(memory).map(Line::read).collect();
        let decisions = lines.iter().flat_map(|line| {
            let jump = line.operand().filter(|_| line.jumps());
            line.tree.conditions().into_iter().chain(jump)
        });
        Self {
            deciding: decisions.flat_map(names_in).map(Into::into).collect(),
            successors: analysis::successors(analysis::Program::from_memory(memory)),
            lines,
            is_first,
        }
    }

    /// The place of the line with this number that is about to run, if this is its program.
    pub(super) fn next_line(&self, memory: &Memory, number: u16, is_zx81: bool) -> Option<usize> {
        if !is_zx81 {
            return self.lines.iter().position(|line| line.number == number);
        }
        let address = word_at(memory, sysvars::NXTLIN);
        let place = (self.lines.binary_search_by_key(&address, |it| it.address)).ok()?;
        let (line, length) = (&self.lines[place], word_at(memory, address.wrapping_add(2)));
        (line.number == number && line.length == length).then_some(place)
    }

    /// The place of the line that a jump to this number comes to.
    pub(super) fn landing(&self, number: u16) -> usize {
        self.lines.partition_point(|line| line.number < number)
    }

    pub(super) fn target(&self, line: &Line, stage: Stage) -> Target {
        Target::line(self.is_first, line.number, stage)
    }

    pub(super) fn has(&self, kind: &NodeKind) -> bool {
        self.lines.iter().any(|line| has(&line.tree, kind))
    }
}

impl Line {
    fn read(stored: program::Line) -> Self {
        let tree = syntax::parse(stored.bytes).unwrap_or_default();
        let offset = tree.action().map_or(0, |action| action.span().start);
        let command = stored.bytes.get(offset).copied().unwrap_or_default();
        let constant = |node: Node| Scope::default().value(node);
        let peeks_keys = |node: Node| {
            let last_k = f64::from(sysvars::LAST_K);
            *node.kind() == NodeKind::Unary(token::PEEK)
                && matches!(node.last_child().map(constant),
                    Some(Value::Number(address)) if (last_k..=last_k + 1.0).contains(&address))
        };
        let seed = tree.action().and_then(Node::last_child).map(constant);
        Self {
            number: stored.number,
            address: stored.address,
            length: stored.bytes.len() as u16,
            command,
            is_conditional: !tree.conditions().is_empty(),
            command_address: stored.address.wrapping_add((HEADER_SIZE + offset) as u16),
            reads_keys: command == token::PAUSE
                || has(&tree, &NodeKind::Nullary(token::INKEY))
                || tree.nodes().any(peeks_keys),
            calls_code: has(&tree, &NodeKind::Unary(token::USR)),
            takes_seed: command == token::RAND && matches!(seed, None | Some(Value::Number(0.0))),
            tree,
        }
    }

    /// The last operand of its command.
    pub(super) fn operand(&self) -> Option<Node<'_>> {
        self.tree.action()?.last_child()
    }

    /// The variable that it gives a value to.
    pub(super) fn assigns(&self) -> Option<&str> {
        let assigns = matches!(self.command, token::LET | token::INPUT | token::FOR);
        let action = self.tree.action().filter(|_| assigns)?;
        Some(action.children().first()?.variable()?.0)
    }

    fn jumps(&self) -> bool {
        matches!(self.command, token::GOTO | token::GOSUB | token::RUN)
    }

    pub(super) fn draws(&self) -> bool {
        matches!(self.command, token::PRINT | token::PLOT | token::UNPLOT)
    }

    /// How near its conditions are to holding and to failing, as it is about to run.
    pub(super) fn distances(&self, memory: &Memory) -> Option<Distances> {
        let conditions = self.tree.conditions().into_iter();
        (conditions.map(|it| Scope::of(memory).distances(it))).reduce(Distances::and)
    }

    /// Whether the line, which has just run, went past its last THEN, if CH_ADD still shows that.
    pub(super) fn went_past_then(&self, memory: &Memory) -> Option<bool> {
        let read_to = word_at(memory, sysvars::CH_ADD);
        let into_line = read_to.wrapping_sub(self.address.wrapping_add(HEADER_SIZE as u16));
        (1..self.length)
            .contains(&into_line)
            .then_some(read_to > self.command_address)
    }
}

fn has(tree: &Tree, kind: &NodeKind) -> bool {
    tree.nodes().any(|node| node.kind() == kind)
}

pub(super) fn names_in(node: Node<'_>) -> impl Iterator<Item = &str> {
    node.nodes().filter_map(|node| match node.kind() {
        NodeKind::Name(name) => Some(name.as_str()),
        _ => None,
    })
}
