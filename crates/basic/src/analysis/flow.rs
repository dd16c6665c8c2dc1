//! The flow graph: from which line a program can get to which.
//!
//! A node is a line's index. Two more follow the last line: the program's end, and a hub that
//! leads to every line, so that a jump that can't be worked out needs only one edge. RETURN has no
//! edges. Instead a GOSUB has one to its next line, if its subroutine can return.

use std::collections::{HashMap, VecDeque};

use fixedbitset::FixedBitSet;

use super::conditions::{self, verdict};
use super::program::{Line, Program};
use super::values::{Value, Values, as_word};
use crate::charset::token::*;

/// A jump that can land on more lines than this is taken to go anywhere.
const MAX_TARGETS: usize = 64;
/// How many IFs in a row are tried together, to see whether they cover every case.
const MAX_ALTERNATIVES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// On to the next line, or past the body of a FOR that does not run.
    Onward,
    Jump,
    /// A jump that is worked out as the program runs, and may never go this way.
    Computed,
    Call,
    /// From a GOSUB to its next line, by way of the subroutine.
    AfterCall,
    /// A jump that deletes the variables.
    Run,
    /// From NEXT back into its loop.
    Loop,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub to: usize,
    pub way: Way,
}

pub(super) struct Flow {
    /// The edges out of each node.
    pub edges: Vec<Vec<Edge>>,
    /// The line that the tape starts itself at, if it does, and the first line.
    pub entries: Vec<usize>,
    /// The nodes that some path from an entry gets to.
    pub reached: FixedBitSet,
    /// The nodes from which a path gets to a RETURN, stepping over subroutines.
    pub returning: FixedBitSet,
}

impl Flow {
    pub(super) fn of(program: &Program, values: &Values) -> Self {
        let count = program.lines.len();
        let mut edges: Vec<_> = (0..count).map(|at| leaving(program, values, at)).collect();
        let to_every_line = (0..count).map(|to| Edge {
            to,
            way: Way::Computed,
        });
        edges.extend([Vec::new(), to_every_line.collect()]);
        add_loops(program, values, &mut edges);

        let may_return = |&at: &usize| {
            let line = &program.lines[at];
            line.keyword() == Some(RETURN) || line.tree.is_none()
        };
        let returning = walk(&reversed(&edges), (0..count).filter(may_return), |way| {
            way != Way::Call
        });
        for edges in &mut edges {
            let returns = |edge: &Edge| edge.way == Way::Call && returning.contains(edge.to);
            if !edges.iter().any(returns) {
                edges.retain(|edge| edge.way != Way::AfterCall);
            }
        }
        let autostart = program.autostart.map(|number| program.landing(number));
        let entries = Vec::from_iter(autostart.into_iter().chain([0]));
        Self {
            reached: walk(&edges, entries.iter().copied(), |way| way != Way::Loop),
            edges,
            entries,
            returning,
        }
    }
}

/// The nodes that can be reached from `starts` by the ways that are `allowed`.
pub(super) fn walk(
    edges: &[Vec<Edge>],
    starts: impl IntoIterator<Item = usize>,
    allowed: impl Fn(Way) -> bool,
) -> FixedBitSet {
    let mut seen = FixedBitSet::with_capacity(edges.len());
    let mut waiting = Vec::from_iter(starts);
    while let Some(at) = waiting.pop() {
        if !seen.put(at) {
            let onward = edges[at].iter().filter(|edge| allowed(edge.way));
            waiting.extend(onward.map(|edge| edge.to));
        }
    }
    seen
}

pub(super) fn reversed(edges: &[Vec<Edge>]) -> Vec<Vec<Edge>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, edges) in edges.iter().enumerate() {
        for edge in edges {
            reversed[edge.to].push(Edge { to: from, ..*edge });
        }
    }
    reversed
}

/// Carries sets along the edges until none grows. `carry` changes a copy of a node's set into what
/// goes along one of its edges.
pub(super) fn propagate(
    edges: &[Vec<Edge>],
    sets: &mut [FixedBitSet],
    starts: impl Iterator<Item = usize>,
    carry: impl Fn(usize, Edge, &mut FixedBitSet),
) {
    let mut waiting = VecDeque::from_iter(starts);
    let mut is_waiting = FixedBitSet::with_capacity(edges.len());
    is_waiting.extend(waiting.iter().copied());
    let mut carried = FixedBitSet::new();
    while let Some(from) = waiting.pop_front() {
        is_waiting.remove(from);
        for &edge in &edges[from] {
            carried.clone_from(&sets[from]);
            carry(from, edge, &mut carried);
            if !carried.is_subset(&sets[edge.to]) {
                sets[edge.to].union_with(&carried);
                if !is_waiting.put(edge.to) {
                    waiting.push_back(edge.to);
                }
            }
        }
    }
}

/// The lines on which a jump to this value can land. None if that could be almost any.
pub(super) fn landings(program: &Program, target: &Value) -> Option<Vec<usize>> {
    let mut lines = Vec::new();
    if let Value::OneOf(numbers) = target {
        let numbers = numbers.iter().copied().filter_map(as_word);
        lines.extend(numbers.map(|number| program.landing(number)));
        lines.dedup();
    } else {
        let (low, high) = target.bounds();
        let [first, last] = [low, high].map(|bound| program.landing(bound.round() as u16));
        (high.is_finite() && last - first < MAX_TARGETS).then_some(())?;
        lines.extend(first..=last);
    }
    Some(lines)
}

fn leaving(program: &Program, values: &Values, at: usize) -> Vec<Edge> {
    let (line, hub) = (&program.lines[at], program.lines.len() + 1);
    let edge = |to, way| Edge { to, way };
    let onward = edge(at + 1, Way::Onward);
    if line.tree.is_none() {
        let jumps = (line.bytes.iter()).any(|code| matches!(*code, GOTO | GOSUB | RUN | NEXT));
        return Vec::from_iter(
            jumps
                .then_some(edge(hub, Way::Computed))
                .into_iter()
                .chain([onward]),
        );
    }
    let certain = |condition| {
        verdict(condition)
            .filter(|it| !it.may_round)
            .map(|it| it.truth)
    };
    let truths: Vec<_> = line.conditions().into_iter().map(certain).collect();
    if truths.contains(&Some(false)) {
        return vec![onward];
    }
    let mut edges = Vec::new();
    match (line.keyword(), line.line_operand()) {
        (Some(keyword @ (GOTO | GOSUB | RUN)), operand) => {
            let target = operand.map_or(Value::exactly(0), |(_, it)| values.get(it));
            let way = match keyword {
                GOSUB => Way::Call,
                RUN => Way::Run,
                _ if target.number().is_some() => Way::Jump,
                _ => Way::Computed,
            };
            let lines = landings(program, &target).unwrap_or(vec![hub]);
            edges.extend(lines.into_iter().map(|to| edge(to, way)));
            edges.extend((keyword == GOSUB).then_some(edge(at + 1, Way::AfterCall)));
        }
        (Some(CONT), _) => edges.push(edge(hub, Way::Computed)),
        (Some(STOP | NEW | RETURN), _) => {}
        _ => return vec![onward],
    }
    if truths.contains(&None) && !is_last_alternative(&program.lines[..=at]) {
        edges.push(onward);
    }
    edges
}

/// Whether the lines end with IFs that leave, such as `IF A<5` and `IF A>=5`, and cover every case.
fn is_last_alternative(lines: &[Line]) -> bool {
    let leaves = |line: &&Line| matches!(line.keyword(), Some(GOTO | RUN | STOP | RETURN));
    let alternatives = lines.iter().rev().take(MAX_ALTERNATIVES).take_while(leaves);
    let conditions: Vec<_> = alternatives
        .map_while(|line| <[_; 1]>::try_from(line.conditions()).ok())
        .flatten()
        .collect();
    conditions.len() > 1 && conditions::any_holds(&conditions) == Some(true)
}

/// Joins each NEXT to the FORs above it that no plain NEXT has closed.
fn add_loops(program: &Program, values: &Values, edges: &mut [Vec<Edge>]) {
    let hub = program.lines.len() + 1;
    let mut open: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, line) in program.lines.iter().enumerate() {
        if let Some((name, _)) = line.loop_variable(FOR) {
            open.entry(name).or_default().push(at);
        } else if let Some((name, _)) = line.loop_variable(NEXT) {
            let starts = open.entry(name).or_default();
            let back = |to| Edge { to, way: Way::Loop };
            match starts.len() {
                1..=MAX_TARGETS => edges[at].extend(starts.iter().map(|start| back(start + 1))),
                _ => edges[at].push(back(hub)),
            }
            if !line.is_conditional() {
                for start in starts.drain(..) {
                    if !surely_runs(&program.lines[start], values) {
                        edges[start].push(Edge {
                            to: at + 1,
                            way: Way::Onward,
                        });
                    }
                }
            }
        }
    }
}

/// Whether a FOR goes into its loop.
fn surely_runs(line: &Line, values: &Values) -> bool {
    let operands = line.action().map(|it| it.1.children()).unwrap_or_default();
    let bounds = |index: usize| {
        operands
            .get(index)
            .map_or((1.0, 1.0), |&it| values.get(it).bounds())
    };
    let (first, last, step) = (bounds(1), bounds(2), bounds(3));
    step.0 >= 0.0 && first.1 <= last.0 || step.1 < 0.0 && first.0 >= last.1
}
