//! The syntax tree of one line, which the parser builds as it checks the grammar.
//!
//! Nodes are kept in one list with each after its children, so a subtree is a slice of it.
//! Nothing that walks or drops a tree needs to recurse, however deep its brackets go.

use std::ops::Range;

use crate::Float;

/// What a node stands for, and what its children are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// A statement's token, over its operands in the order written. An IF has only its condition:
    /// what follows THEN is the line's next statement.
    Statement(u8),
    /// AT or TAB, over its numbers.
    Position(u8),
    /// A literal, with its hidden value.
    Number(Float),
    /// The codes between quotes. As VAL's operand, its child is the expression that they spell.
    Text(Vec<u8>),
    /// A variable as [`variables::find`](crate::variables::find) takes it: `SCORE`, `A$` or `A()`.
    Name(String),
    /// RND, PI or INKEY$.
    Nullary(u8),
    /// A function, NOT or a minus sign, over its operand.
    Unary(u8),
    Binary(u8),
    /// Brackets round an expression.
    Group,
    /// An array or a string, and then each item in its brackets.
    Subscript,
    /// An item of a slice, over its two ends.
    To,
    /// The end of a slice that was left out.
    Omitted,
}

#[derive(Clone, Debug)]
struct Entry {
    kind: NodeKind,
    span: Range<usize>,
    /// How many entries the subtree has, with this one.
    size: usize,
}

/// A line's statements: any number of IFs, and at most one other.
#[derive(Clone, Debug, Default)]
pub struct Tree(Vec<Entry>);

impl Tree {
    pub fn statements(&self) -> Vec<Node<'_>> {
        subtrees(&self.0)
    }

    /// The statement that the line runs if its conditions hold. A line may end after THEN.
    pub fn action(&self) -> Option<Node<'_>> {
        let last = ending_at(&self.0)?;
        (*last.kind() != NodeKind::Statement(crate::charset::token::IF)).then_some(last)
    }

    /// The condition of each IF.
    pub fn conditions(&self) -> Vec<Node<'_>> {
        let ifs = &self.0[..self.0.len() - self.action().map_or(0, |it| it.0.len())];
        Vec::from_iter(subtrees(ifs).into_iter().filter_map(Node::last_child))
    }

    /// Every node, each after its children.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> {
        in_postorder(&self.0)
    }
}

/// A node with all that is under it.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a>(&'a [Entry]);

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.0[self.0.len() - 1]
    }

    pub fn kind(self) -> &'a NodeKind {
        &self.entry().kind
    }

    /// Its bytes, counted from the first after the line's header.
    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    pub fn children(self) -> Vec<Self> {
        subtrees(&self.0[..self.0.len() - 1])
    }

    /// The operand of a node that has one, or the right one of two.
    pub fn last_child(self) -> Option<Self> {
        ending_at(&self.0[..self.0.len() - 1])
    }

    /// Every node under this one, each after its children, and then this one.
    pub fn nodes(self) -> impl DoubleEndedIterator<Item = Node<'a>> + ExactSizeIterator {
        in_postorder(self.0)
    }

    /// Works a value out for each node from those of its children, and gives this node's.
    pub fn fold<T>(self, mut combine: impl FnMut(Node<'a>, &[T]) -> T) -> T {
        let mut values = Vec::new();
        for node in self.nodes() {
            let first = values.len() - node.child_count();
            let value = combine(node, &values[first..]);
            values.truncate(first);
            values.push(value);
        }
        values.pop().expect("a node has at least itself")
    }

    fn child_count(self) -> usize {
        last_to_first(&self.0[..self.0.len() - 1]).count()
    }

    /// What is inside any brackets round it.
    pub fn ungrouped(mut self) -> Self {
        while let (NodeKind::Group, Some(inside)) = (self.kind(), self.last_child()) {
            self = inside;
        }
        self
    }

    /// The variable, if this is one, or an element or a slice of one.
    pub fn variable(self) -> Option<(&'a str, Self)> {
        let first = Node(&self.0[..1]);
        let mut node = self;
        while *node.kind() == NodeKind::Subscript {
            node = last_to_first(&node.0[..node.0.len() - 1]).last()?;
        }
        match node.kind() {
            NodeKind::Name(name) => Some((name, first)),
            _ => None,
        }
    }

    /// Whether two nodes are written alike, wherever they are.
    pub fn is_like(self, other: Self) -> bool {
        let shape = |entry: &'a Entry| (&entry.kind, entry.size);
        self.0.len() == other.0.len() && self.0.iter().map(shape).eq(other.0.iter().map(shape))
    }
}

fn ending_at(entries: &[Entry]) -> Option<Node<'_>> {
    Some(Node(&entries[entries.len() - entries.last()?.size..]))
}

fn last_to_first(mut entries: &[Entry]) -> impl Iterator<Item = Node<'_>> {
    std::iter::from_fn(move || {
        let node = ending_at(entries)?;
        entries = &entries[..entries.len() - node.0.len()];
        Some(node)
    })
}

fn subtrees(entries: &[Entry]) -> Vec<Node<'_>> {
    let mut nodes: Vec<_> = last_to_first(entries).collect();
    nodes.reverse();
    nodes
}

fn in_postorder(
    entries: &[Entry],
) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
    let node = |(at, entry): (usize, &Entry)| Node(&entries[at + 1 - entry.size..=at]);
    entries.iter().enumerate().map(node)
}

/// A tree that is being built. A node is opened before its children, and closed after them.
#[derive(Default)]
pub(super) struct Builder {
    entries: Vec<Entry>,
    /// For each open node, its first entry and the start of its span.
    open: Vec<(usize, usize)>,
}

impl Builder {
    pub(super) fn leaf(&mut self, kind: NodeKind, span: Range<usize>) {
        self.entries.push(Entry {
            kind,
            span,
            size: 1,
        });
    }

    pub(super) fn open(&mut self, start: usize) {
        self.open.push((self.entries.len(), start));
    }

    /// Opens a node whose first child is the one just made.
    pub(super) fn open_round_last(&mut self) {
        let last = self.entries.last().expect("an operand comes first");
        self.open
            .push((self.entries.len() - last.size, last.span.start));
    }

    pub(super) fn close(&mut self, kind: NodeKind, end: usize) {
        let (first, start) = self.open.pop().expect("each node is closed once");
        self.entries.push(Entry {
            kind,
            span: start..end,
            size: self.entries.len() - first + 1,
        });
    }

    /// Closes a node that ends where its last child does.
    pub(super) fn close_after_last(&mut self, kind: NodeKind) {
        self.close(kind, self.entries.last().map_or(0, |last| last.span.end));
    }

    pub(super) fn graft(&mut self, other: Self) {
        self.entries.extend(other.entries);
    }

    pub(super) fn finish(self) -> Tree {
        Tree(self.entries)
    }
}
