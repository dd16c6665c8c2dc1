//! Conditions that come out the same whatever the variables hold.
//!
//! What the program sets its variables to is left out on purpose: a switch such as `LET DEBUG=0`
//! is no fault.

use std::cmp::Ordering;

use super::values::{Value, constant, evaluate, holds, is_comparison};
use crate::Float;
use crate::charset::{SLASH, STAR, token};
use crate::syntax::{Node, NodeKind};

/// Trying cases takes the cube of a condition's size, so a bigger one gets only the plain test.
const MAX_NODES: usize = 100;

/// The one answer that a condition can give.
pub(super) struct Verdict<'a> {
    pub truth: bool,
    /// The `(S/2)` of a `(S/2)*2=S`, which has lost its INT, if the answer comes of that.
    pub quotient: Option<Node<'a>>,
    /// Whether rounding could now and then give the other answer.
    pub may_round: bool,
}

pub(super) fn verdict(condition: Node<'_>) -> Option<Verdict<'_>> {
    let plainly = |truth| Verdict {
        truth,
        quotient: None,
        may_round: false,
    };
    if let Some(truth) = constant(condition).truth() {
        return Some(plainly(truth));
    }
    if condition.nodes().len() > MAX_NODES {
        return None;
    }
    if let Some(truth) = any_holds(&[condition]) {
        return Some(plainly(truth));
    }
    let identity = condition.nodes().find_map(Identity::of)?;
    let known = |node: Node| Identity::of(node).map(|it| Value::of_truth(Some(it.truth)));
    Some(Verdict {
        truth: evaluate(condition, known).truth()?,
        quotient: identity.quotient,
        may_round: (condition.nodes().filter_map(Identity::of)).any(|it| !it.is_exact),
    })
}

/// Whether one of the conditions holds, if trying each case of something that they compare with
/// constants shows that to be always so, or never.
pub(super) fn any_holds(conditions: &[Node]) -> Option<bool> {
    let size: usize = conditions.iter().map(|it| it.nodes().len()).sum();
    if size > MAX_NODES {
        return None;
    }
    let nodes = conditions.iter().flat_map(|condition| condition.nodes());
    let tests: Vec<_> = nodes.filter_map(test_against_constant).collect();
    tests.iter().enumerate().find_map(|(index, &(subject, _))| {
        let is_subject = |test: &&(Node, Value)| test.0.is_like(subject);
        let limits: Vec<_> = tests.iter().filter(is_subject).map(|it| &it.1).collect();
        if limits.len() < 2 || tests[..index].iter().any(|it| is_subject(&it)) {
            return None;
        }
        let mut answers = cases(&limits).into_iter().map(|case| {
            let known = |node: Node| node.is_like(subject).then(|| case.clone());
            let truths = conditions.iter().map(|&it| evaluate(it, known).truth());
            let truths: Vec<_> = truths.collect();
            let any = truths.contains(&Some(true));
            (any || !truths.contains(&None)).then_some(any)
        });
        let first = answers.next()??;
        answers.all(|it| it == Some(first)).then_some(first)
    })
}

/// What a comparison tests, and the constant that it tests it against.
fn test_against_constant(node: Node<'_>) -> Option<(Node<'_>, Value)> {
    let (_, [left, right]) = comparison(node)?;
    [(left, right), (right, left)]
        .into_iter()
        .find_map(|(subject, other)| {
            let limit = constant(other);
            let is_constant = limit.number().is_some() || matches!(limit, Value::Text(_));
            (is_constant && is_repeatable(subject)).then(|| (subject.ungrouped(), limit))
        })
}

/// Each limit, and a value in each gap that they leave.
fn cases(limits: &[&Value]) -> Vec<Value> {
    let mut cases: Vec<Value> = limits.iter().copied().cloned().collect();
    let mut numbers = Vec::new();
    for limit in limits {
        match limit {
            Value::Text(codes) => {
                cases.extend([Vec::new(), [&codes[..], &[0]].concat()].map(Value::Text));
            }
            _ => numbers.extend(limit.number().map(Float::to_f64)),
        }
    }
    numbers.sort_by(f64::total_cmp);
    if let (Some(low), Some(high)) = (numbers.first(), numbers.last()) {
        let outside = [low - low.abs() - 1.0, high + high.abs() + 1.0];
        let between = numbers.windows(2).map(|pair| pair[0].midpoint(pair[1]));
        let case = |number| Float::from_f64(number).map_or(Value::Unknown, Value::exactly);
        cases.extend(between.chain(outside).map(case));
    }
    cases
}

fn comparison(node: Node<'_>) -> Option<(u8, [Node<'_>; 2])> {
    match *node.kind() {
        NodeKind::Binary(operator) if is_comparison(operator) => {
            Some((operator, node.children().try_into().ok()?))
        }
        _ => None,
    }
}

/// Whether working it out twice running gives the same value.
fn is_repeatable(expression: Node) -> bool {
    use NodeKind::{Nullary, Unary};
    use token::{INKEY, PEEK, RND, USR, VAL};
    (expression.nodes())
        .all(|it| !matches!(it.kind(), Nullary(RND | INKEY) | Unary(PEEK | USR | VAL)))
}

/// A comparison of something with itself.
struct Identity<'a> {
    truth: bool,
    quotient: Option<Node<'a>>,
    is_exact: bool,
}

impl<'a> Identity<'a> {
    fn of(node: Node<'a>) -> Option<Self> {
        let (operator, sides) = comparison(node)?;
        let [left, right] = sides.map(Scaled::of);
        let is_same = left.base.is_like(right.base)
            && left.over * right.under == right.over * left.under
            && is_repeatable(left.base);
        is_same.then(|| Self {
            truth: holds(operator, Ordering::Equal),
            quotient: left.quotient.or(right.quotient),
            is_exact: left.is_exact && right.is_exact || sides[0].is_like(sides[1]),
        })
    }
}

/// An expression that is multiplied and divided by constants.
struct Scaled<'a> {
    base: Node<'a>,
    over: f64,
    under: f64,
    /// A division whose result is then multiplied.
    quotient: Option<Node<'a>>,
    /// Only powers of two leave every bit as it was.
    is_exact: bool,
}

impl<'a> Scaled<'a> {
    fn of(expression: Node<'a>) -> Self {
        let mut scaled = Self {
            base: expression,
            over: 1.0,
            under: 1.0,
            quotient: None,
            is_exact: true,
        };
        loop {
            let outer = scaled.base;
            scaled.base = outer.ungrouped();
            let (&NodeKind::Binary(operator @ (STAR | SLASH)), &[left, right]) =
                (scaled.base.kind(), &scaled.base.children()[..])
            else {
                return scaled;
            };
            let (inner, factor) = match (constant(left).number(), constant(right).number()) {
                (_, Some(factor)) if !factor.is_zero() => (left, factor),
                (Some(factor), _) if !factor.is_zero() && operator == STAR => (right, factor),
                _ => return scaled,
            };
            if operator == STAR {
                scaled.over *= factor.to_f64();
            } else {
                scaled.under *= factor.to_f64();
                scaled.quotient = Some(outer).filter(|_| scaled.over != 1.0);
            }
            scaled.is_exact &= factor.abs().to_bytes()[1..] == [0; 4];
            scaled.base = inner;
        }
    }
}
