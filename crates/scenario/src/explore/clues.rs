//! What a program goes on to compare an input with.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use zeddy_basic::charset::token;
use zeddy_basic::syntax::{Node, NodeKind};

use super::evaluate::is_comparison;
use super::outline::Outline;

/// An input is rarely tested further than this from where it was taken.
const MAX_LINES: usize = 400;

/// What has been made of an input by the time that it is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    AsGiven,
    Code,
    Val,
    Length,
}

/// An expression that an input is compared with.
#[derive(Clone, Copy)]
pub(super) struct Clue {
    line: usize,
    node: usize,
    pub form: Form,
}

impl Clue {
    pub(super) fn expression(self, outline: &Outline) -> Option<Node<'_>> {
        outline.lines[self.line].tree.nodes().nth(self.node)
    }
}

/// The clues to what the line at `start` takes, nearest first. `caller` is the line that a RETURN
/// would go to, since one subroutine often reads the keys for every menu.
pub(super) fn clues(outline: &Outline, start: usize, caller: Option<u16>) -> Vec<Clue> {
    let Some(first) = outline.lines.get(start) else {
        return Vec::new();
    };
    let is_reply = first.command == token::INPUT;
    let mut derived = BTreeMap::from_iter(
        (first.assigns().filter(|_| is_reply)).map(|name| (name, Form::AsGiven)),
    );
    let (mut queue, mut seen) = (VecDeque::from([start]), BTreeSet::from([start]));
    let (mut clues, mut known) = (Vec::new(), Vec::<Node>::new());
    while let Some(place) = queue.pop_front().filter(|_| seen.len() < MAX_LINES) {
        let Some(line) = outline.lines.get(place) else {
            continue;
        };
        let form_of = |node| form_of(node, &derived, !is_reply);
        for (index, node) in line.tree.nodes().enumerate() {
            let (NodeKind::Binary(operator), &[left, right]) = (node.kind(), &node.children()[..])
            else {
                continue;
            };
            let sides = [
                (left, right, index - 1),
                (right, left, index - 1 - right.nodes().len()),
            ];
            for (input, other, node) in sides.into_iter().filter(|_| is_comparison(*operator)) {
                if let Some(form) = form_of(input)
                    && !known.iter().any(|it| it.is_like(other))
                {
                    known.push(other);
                    clues.push(Clue {
                        line: place,
                        node,
                        form,
                    });
                }
            }
        }
        match (line.command, line.assigns()) {
            (token::LET, Some(name)) => {
                derived.extend(line.operand().and_then(form_of).map(|form| (name, form)));
            }
            // From here on the variable holds another reply.
            (token::INPUT, name) if place != start && is_reply && name == first.assigns() => {
                continue;
            }
            _ => {}
        }
        let back = caller
            .filter(|_| line.command == token::RETURN)
            .map(|it| outline.landing(it));
        let next = outline.successors[place].iter().copied().chain(back);
        queue.extend(next.filter(|&next| seen.insert(next)));
    }
    clues
}

/// The form in which an expression holds the input, if it does.
fn form_of(node: Node, derived: &BTreeMap<&str, Form>, is_key: bool) -> Option<Form> {
    node.fold(|node, operands: &[Option<Form>]| {
        let inside = operands.iter().copied().flatten().next();
        match node.kind() {
            NodeKind::Name(name) => derived.get(name.as_str()).copied(),
            NodeKind::Nullary(token::INKEY) if is_key => Some(Form::AsGiven),
            NodeKind::Unary(token::CODE) => inside.and(Some(Form::Code)),
            NodeKind::Unary(token::VAL) => inside.and(Some(Form::Val)),
            NodeKind::Unary(token::LEN) => inside.and(Some(Form::Length)),
            NodeKind::Subscript => operands.first().copied().flatten(),
            NodeKind::Binary(operator) if is_comparison(*operator) => None,
            _ => inside,
        }
    })
}
