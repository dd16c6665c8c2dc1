//! What an expression can be worth, as far as that is known without running the program.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::program::Program;
use super::uses::Uses;
use crate::Float;
use crate::charset::token::*;
use crate::charset::{EQUALS, GREATER, LESS, MINUS, PLUS, SLASH, STAR};
use crate::syntax::{Node, NodeKind};

/// More possible values than this are kept only as their bounds.
const MAX_CHOICES: usize = 64;
/// A constant that is defined by way of more variables than this is not found.
const ROUNDS: usize = 3;

pub(super) const PI_VALUE: Float = Float::from_bytes([0x82, 0x49, 0x0F, 0xDA, 0xA2]);

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// One of these numbers, to the bit.
    OneOf(Vec<Float>),
    /// A number from the first to the second. Either may be infinite.
    Between(f64, f64),
    Text(Vec<u8>),
    Unknown,
}

impl Value {
    pub(super) fn exactly(number: impl Into<Float>) -> Self {
        Self::OneOf(vec![number.into()])
    }

    pub(super) fn of_truth(truth: Option<bool>) -> Self {
        match truth {
            Some(truth) => Self::exactly(i32::from(truth)),
            None => Self::OneOf(vec![Float::ZERO, Float::ONE]),
        }
    }

    fn one_of(mut numbers: Vec<Float>) -> Self {
        numbers.sort_by(|a, b| a.to_f64().total_cmp(&b.to_f64()));
        numbers.dedup();
        match &numbers[..] {
            [low, .., high] if numbers.len() > MAX_CHOICES => {
                Self::Between(low.to_f64(), high.to_f64())
            }
            _ => Self::OneOf(numbers),
        }
    }

    /// The number, if it can be only one.
    pub fn number(&self) -> Option<Float> {
        match self {
            Self::OneOf(numbers) if numbers.len() == 1 => Some(numbers[0]),
            _ => None,
        }
    }

    /// The address or line number that it gives, if it can give only one.
    pub fn word(&self) -> Option<u16> {
        as_word(self.number()?)
    }

    pub(super) fn bounds(&self) -> (f64, f64) {
        match self {
            Self::OneOf(numbers) => (numbers[0].to_f64(), numbers[numbers.len() - 1].to_f64()),
            &Self::Between(low, high) => (low, high),
            _ => (f64::NEG_INFINITY, f64::INFINITY),
        }
    }

    /// Whether it might be in the range, once it is rounded to a whole number.
    pub(super) fn may_be_in(&self, range: RangeInclusive<f64>) -> bool {
        if let Self::OneOf(numbers) = self {
            return (numbers.iter()).any(|number| range.contains(&number.to_f64().round()));
        }
        let (low, high) = self.bounds();
        low.round() <= *range.end() && high.round() >= *range.start()
    }

    /// Whether IF takes it as true, if that is the same for all that it can be.
    pub(super) fn truth(&self) -> Option<bool> {
        let (low, high) = self.bounds();
        match self {
            Self::OneOf(numbers) if !numbers.iter().any(|it| it.is_zero()) => Some(true),
            _ if low == 0.0 && high == 0.0 => Some(false),
            _ => (low > 0.0 || high < 0.0).then_some(true),
        }
    }

    fn or(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::OneOf(one), Self::OneOf(other)) => Self::one_of([&one[..], other].concat()),
            (Self::Text(_) | Self::Unknown, _) | (_, Self::Text(_) | Self::Unknown) => {
                Self::Unknown
            }
            _ => {
                let (one, other) = (self.bounds(), other.bounds());
                Self::Between(one.0.min(other.0), one.1.max(other.1))
            }
        }
    }
}

/// A number as BASIC rounds it for an address or a line number, unless it is out of range.
pub(super) fn as_word(number: Float) -> Option<u16> {
    let rounded = number.to_f64().round();
    (!number.is_negative() && rounded <= f64::from(u16::MAX)).then_some(rounded as u16)
}

pub(super) fn is_comparison(operator: u8) -> bool {
    matches!(
        operator,
        EQUALS | LESS | GREATER | LESS_OR_EQUAL | GREATER_OR_EQUAL | NOT_EQUAL
    )
}

/// Whether a comparison holds when its left side is so placed against its right.
pub(super) fn holds(comparison: u8, order: Ordering) -> bool {
    match order {
        Ordering::Less => matches!(comparison, LESS | LESS_OR_EQUAL | NOT_EQUAL),
        Ordering::Equal => matches!(comparison, EQUALS | LESS_OR_EQUAL | GREATER_OR_EQUAL),
        Ordering::Greater => matches!(comparison, GREATER | GREATER_OR_EQUAL | NOT_EQUAL),
    }
}

/// The value of an expression. `known` is asked first about each node, and so supplies variables.
pub fn evaluate(expression: Node, known: impl Fn(Node) -> Option<Value>) -> Value {
    expression.fold(|node, children| known(node).unwrap_or_else(|| combine(node, children)))
}

/// The value of an expression in which nothing is known of any variable.
pub fn constant(expression: Node) -> Value {
    evaluate(expression, |_| None)
}

/// A node's value, from those of its children.
pub(super) fn combine(node: Node, children: &[Value]) -> Value {
    match (node.kind(), children) {
        (&NodeKind::Number(number), _) => Value::exactly(number),
        (NodeKind::Text(_) | NodeKind::Group, [inside]) => inside.clone(),
        (NodeKind::Text(codes), _) => Value::Text(codes.clone()),
        (NodeKind::Nullary(PI), _) => Value::exactly(PI_VALUE),
        (NodeKind::Nullary(RND), _) => Value::Between(0.0, 65535.0 / 65536.0),
        (&NodeKind::Unary(function), [operand]) => unary(function, operand),
        (&NodeKind::Binary(operator), [left, right]) => binary(operator, left, right),
        _ => Value::Unknown,
    }
}

fn unary(function: u8, operand: &Value) -> Value {
    let (low, high) = operand.bounds();
    let each = |numbers: &[Float], apply: fn(Float) -> Float| {
        Value::one_of(numbers.iter().copied().map(apply).collect())
    };
    let whole = |number: f64| Float::from_f64(number.floor()).unwrap_or_default();
    match (function, operand) {
        (NOT, _) => Value::of_truth(operand.truth().map(|truth| !truth)),
        (CODE, Value::Text(codes)) => Value::exactly(codes.first().map_or(0, |&it| i32::from(it))),
        (LEN, Value::Text(codes)) => Value::exactly(codes.len() as i32),
        (CODE | PEEK, _) => Value::Between(0.0, 255.0),
        (LEN | USR, _) => Value::Between(0.0, 65535.0),
        (VAL, Value::Text(_)) => Value::Unknown,
        (VAL, _) => operand.clone(),
        (MINUS, Value::OneOf(numbers)) => each(numbers, |number| -number),
        (MINUS, _) => Value::Between(-high, -low),
        (ABS, Value::OneOf(numbers)) => each(numbers, Float::abs),
        (ABS, _) => Value::Between(low.max(-high).max(0.0), high.max(-low)),
        (SGN, _) => {
            let sign = |bound: f64| i32::from(bound > 0.0) - i32::from(bound < 0.0);
            Value::OneOf((sign(low)..=sign(high)).map(Float::from).collect())
        }
        (INT, Value::OneOf(numbers)) => {
            Value::one_of(numbers.iter().map(|it| whole(it.to_f64())).collect())
        }
        (INT, _) if high - low < MAX_CHOICES as f64 => {
            let steps = 0..=(high.floor() - low.floor()) as u32;
            Value::one_of(steps.map(|step| whole(low + f64::from(step))).collect())
        }
        (INT, _) => Value::Between(low.floor(), high.floor()),
        _ => Value::Unknown,
    }
}

fn binary(operator: u8, left: &Value, right: &Value) -> Value {
    match (operator, left, right) {
        (AND, Value::Text(_), _) | (POWER, ..) => Value::Unknown,
        (AND | OR, ..) => {
            // The right side either settles the result, or lets the left side through.
            let settles = operator == OR;
            let settled = Value::of_truth(Some(settles));
            match right.truth() {
                Some(truth) if truth == settles => settled,
                Some(_) => left.clone(),
                None => left.or(&settled),
            }
        }
        (_, Value::Text(left), Value::Text(right)) if is_comparison(operator) => {
            Value::of_truth(Some(holds(operator, left.cmp(right))))
        }
        (_, Value::Text(_), _) | (_, _, Value::Text(_)) if !is_comparison(operator) => {
            Value::Unknown
        }
        (_, Value::OneOf(lefts), Value::OneOf(rights))
            if lefts.len() * rights.len() <= 4 * MAX_CHOICES =>
        {
            let with = |&left| {
                rights
                    .iter()
                    .map(move |&right| exact(operator, left, right))
            };
            let results: Option<_> = lefts.iter().flat_map(with).collect();
            results.map_or(Value::Unknown, Value::one_of)
        }
        _ => bounded(operator, left.bounds(), right.bounds()),
    }
}

/// None if the machine would stop with a report.
fn exact(operator: u8, left: Float, right: Float) -> Option<Float> {
    let truth = match operator {
        PLUS => return left.plus(right).ok(),
        MINUS => return left.minus(right).ok(),
        STAR => return left.times(right).ok(),
        SLASH => return left.divided_by(right).ok(),
        EQUALS | NOT_EQUAL => left.equals(right).ok()? == (operator == EQUALS),
        GREATER | LESS_OR_EQUAL => left.is_greater_than(right).ok()? == (operator == GREATER),
        _ => left.is_less_than(right).ok()? == (operator == LESS),
    };
    Some(i32::from(truth).into())
}

fn bounded(operator: u8, left: (f64, f64), right: (f64, f64)) -> Value {
    let apply: fn(f64, f64) -> f64 = match operator {
        PLUS => |a, b| a + b,
        MINUS => |a, b| a - b,
        STAR => |a, b| a * b,
        SLASH if right.0 > 0.0 || right.1 < 0.0 => |a, b| a / b,
        SLASH => return Value::Unknown,
        _ => {
            let orders = [
                (Ordering::Less, left.0 < right.1),
                (Ordering::Equal, left.0 <= right.1 && right.0 <= left.1),
                (Ordering::Greater, left.1 > right.0),
            ];
            let may = |truth| (orders.iter()).any(|it| it.1 && holds(operator, it.0) == truth);
            return Value::of_truth((may(true) != may(false)).then(|| may(true)));
        }
    };
    let corners = [left.0, left.1].map(|a| [apply(a, right.0), apply(a, right.1)]);
    let corners = corners.as_flattened();
    if corners.iter().any(|corner| corner.is_nan()) {
        return Value::Unknown;
    }
    let most = |pick: fn(f64, f64) -> f64| corners.iter().copied().fold(corners[0], pick);
    Value::Between(most(f64::min), most(f64::max))
}

/// All that each numeric variable is ever set to, anywhere in a program.
#[derive(Default)]
pub(super) struct Values(HashMap<String, Value>);

impl Values {
    pub(super) fn of(program: &Program, uses: &Uses) -> Self {
        let mut values = Self::default();
        // Each round is right given the last, which starts by knowing nothing.
        for _ in 0..ROUNDS {
            let mut next: HashMap<&str, Value> = HashMap::new();
            let mut add = |name, value: &dyn Fn() -> Value| match next.get_mut(name) {
                Some(Value::Unknown) => {}
                Some(known) => *known = known.or(&value()),
                None => drop(next.insert(name, value())),
            };
            for variable in &program.saved {
                let value = variable.value.as_number();
                add(&*variable.name, &|| {
                    value.map_or(Value::Unknown, Value::exactly)
                });
            }
            for it in uses.all() {
                if it.role.may_make_it() {
                    let action = program.lines[it.line]
                        .action()
                        .filter(|_| it.role.makes_it());
                    add(uses.name(it.variable), &|| values.assigned(action));
                }
            }
            next.retain(|name, value| *value != Value::Unknown && !name.ends_with(['$', ')']));
            let next = next.into_iter().map(|(name, value)| (name.into(), value));
            values = Self(next.collect());
        }
        values
    }

    /// What a statement gives its variable.
    fn assigned(&self, action: Option<(u8, Node)>) -> Value {
        match action {
            Some((LET, action)) => action
                .last_child()
                .map_or(Value::Unknown, |it| self.get(it)),
            Some((FOR, action)) => {
                let operands = action.children();
                let step = operands
                    .get(3)
                    .map_or(Value::exactly(1), |&it| self.get(it));
                let first = self.get(operands[1]);
                let past_last = binary(PLUS, &self.get(operands[2]), &step);
                let (low, high) = first.or(&past_last).bounds();
                Value::Between(low, high)
            }
            _ => Value::Unknown,
        }
    }

    pub(super) fn get(&self, expression: Node) -> Value {
        evaluate(expression, |node| self.of_variable(node))
    }

    pub(super) fn of_variable(&self, node: Node) -> Option<Value> {
        match node.kind() {
            NodeKind::Name(name) => self.0.get(name).cloned(),
            _ => None,
        }
    }

    /// Calls `visit` for each node of an expression or a statement, with its children's values.
    pub(super) fn visit<'a>(&self, root: Node<'a>, mut visit: impl FnMut(Node<'a>, &[Value])) {
        root.fold(|node, children| {
            visit(node, children);
            (self.of_variable(node)).unwrap_or_else(|| combine(node, children))
        });
    }
}
