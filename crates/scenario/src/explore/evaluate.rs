//! Working out an expression beside the machine, to guess at inputs and to see how near an IF came
//! to going the other way. It only guides the search, so the host's arithmetic is near enough.

use std::cmp::Ordering;

use zeddy_basic::charset::{self, token};
use zeddy_basic::syntax::{Node, NodeKind};
use zeddy_basic::variables::{self, Value as Stored};
use zeddy_basic::{Float, Memory};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Number(f64),
    Text(Vec<u8>),
    Array(Stored),
    /// The ends of a slice, where they are given.
    Slice(Option<f64>, Option<f64>),
    /// It depends on chance, the keys or machine code, or would stop with a report.
    Unknown,
}

/// How far a condition is from holding, and from failing. One of them is zero if it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Distances {
    pub to_true: f64,
    pub to_false: f64,
}

impl Distances {
    fn of(value: &Value) -> Self {
        match *value {
            Value::Number(number) => Self {
                to_true: f64::from(number == 0.0),
                to_false: number.abs(),
            },
            _ => Self {
                to_true: 1.0,
                to_false: 1.0,
            },
        }
    }

    fn not(self) -> Self {
        Self {
            to_true: self.to_false,
            to_false: self.to_true,
        }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            to_true: self.to_true + other.to_true,
            to_false: self.to_false.min(other.to_false),
        }
    }

    pub(super) fn holds(self) -> Option<bool> {
        (self.to_true == 0.0 || self.to_false == 0.0).then_some(self.to_true == 0.0)
    }
}

/// What names stand for. With the default, only constants have values.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope<'a> {
    pub memory: Option<&'a Memory>,
    /// Stands for every simple numeric variable, so that `W$(I)` can be any row of its table.
    pub counter: Option<f64>,
}

impl<'a> Scope<'a> {
    pub(super) fn of(memory: &'a Memory) -> Self {
        Self {
            memory: Some(memory),
            counter: None,
        }
    }

    pub(super) fn value(self, node: Node) -> Value {
        self.evaluate(node).0
    }

    pub(super) fn distances(self, condition: Node) -> Distances {
        self.evaluate(condition).1
    }

    fn evaluate(self, node: Node) -> (Value, Distances) {
        node.fold(|node, operands: &[(Value, Distances)]| {
            let distances = match (node.kind(), operands) {
                (NodeKind::Group, [(_, inside)]) => Some(*inside),
                (NodeKind::Unary(token::NOT), [(_, inside)]) => Some(inside.not()),
                (NodeKind::Binary(token::AND), [(_, a), (_, b)]) => Some(a.and(*b)),
                (NodeKind::Binary(token::OR), [(_, a), (_, b)]) => Some(a.not().and(b.not()).not()),
                (NodeKind::Binary(operator), [(a, _), (b, _)]) => compare(*operator, a, b),
                _ => None,
            };
            let value = match (node.kind(), distances.and_then(Distances::holds)) {
                (NodeKind::Binary(operator), Some(holds)) if is_comparison(*operator) => {
                    Some(Value::Number(holds.into()))
                }
                (kind, _) => self.combine(kind, operands),
            };
            let value = value.filter(|it| !matches!(it, Value::Number(it) if !it.is_finite()));
            let value = value.unwrap_or(Value::Unknown);
            let distances = distances.unwrap_or_else(|| Distances::of(&value));
            (value, distances)
        })
    }

    fn combine(self, kind: &NodeKind, operands: &[(Value, Distances)]) -> Option<Value> {
        use Value::{Number, Text};
        Some(match (kind, operands) {
            (NodeKind::Number(number), _) => Number(number.to_f64()),
            // The operand of VAL has the expression that it spells under it.
            (NodeKind::Group | NodeKind::Text(_), [(inside, _)]) => inside.clone(),
            (NodeKind::Text(codes), _) => Text(codes.clone()),
            (NodeKind::Name(name), _) => self.variable(name)?,
            (NodeKind::Nullary(token::PI), _) => Number(std::f64::consts::PI),
            (NodeKind::Unary(function), [(operand, _)]) => self.apply(*function, operand)?,
            (NodeKind::Binary(operator), [(a, _), (b, _)]) => operate(*operator, a, b)?,
            (NodeKind::Omitted, _) => Value::Slice(None, None),
            (NodeKind::To, [(from, _), (to, _)]) => {
                let end = |end: &Value| match *end {
                    Number(end) => Some(Some(end)),
                    Value::Slice(..) => Some(None),
                    _ => None,
                };
                Value::Slice(end(from)?, end(to)?)
            }
            (NodeKind::Subscript, [(whole, _), items @ ..]) => {
                subscript(whole, &Vec::from_iter(items.iter().map(|(it, _)| it)))?
            }
            _ => return None,
        })
    }

    fn variable(self, name: &str) -> Option<Value> {
        if let Some(counter) = self.counter.filter(|_| !name.ends_with(['$', ')'])) {
            return Some(Value::Number(counter));
        }
        Some(match variables::find(self.memory?, name)?.value {
            Stored::Number(value) | Stored::Loop { value, .. } => Value::Number(value.to_f64()),
            Stored::String(codes) => Value::Text(codes),
            Stored::CharacterArray {
                dimensions,
                elements,
            } if dimensions.len() == 1 => Value::Text(elements),
            array => Value::Array(array),
        })
    }

    /// Logarithms and the like are left out, since hosts round them differently.
    fn apply(self, function: u8, operand: &Value) -> Option<Value> {
        use Value::{Number, Text};
        Some(match (function, operand) {
            (charset::MINUS, Number(x)) => Number(-x),
            (token::NOT, Number(x)) => Number(f64::from(*x == 0.0)),
            (token::INT, Number(x)) => Number(x.floor()),
            (token::ABS, Number(x)) => Number(x.abs()),
            (token::SGN, Number(x)) => Number(f64::from(*x > 0.0) - f64::from(*x < 0.0)),
            (token::SQR, Number(x)) => Number(x.sqrt()),
            (token::PEEK, Number(x)) => Number((*self.memory?.get(x.round() as usize)?).into()),
            (token::CHR, Number(x)) => Text(vec![u8::try_from(x.round() as i64).ok()?]),
            (token::STR, Number(x)) => Text(digits(*x)?),
            (token::VAL, Number(x)) => Number(*x),
            (token::VAL, Text(codes)) => Number(number_in(codes)?),
            (token::CODE, Text(codes)) => Number(codes.first().map_or(0.0, |&code| code.into())),
            (token::LEN, Text(codes)) => Number(codes.len() as f64),
            _ => return None,
        })
    }
}

pub(super) fn is_comparison(operator: u8) -> bool {
    matches!(operator, charset::GREATER..=charset::EQUALS | token::LESS_OR_EQUAL..=token::NOT_EQUAL)
}

/// A number as PRINT shows it.
pub(super) fn digits(number: f64) -> Option<Vec<u8>> {
    charset::from_screen_text(&Float::from_f64(number).ok()?.to_string()).ok()
}

pub(super) fn number_in(codes: &[u8]) -> Option<f64> {
    let number: f64 = charset::to_text(codes).trim().parse().ok()?;
    number.is_finite().then_some(number)
}

fn operate(operator: u8, a: &Value, b: &Value) -> Option<Value> {
    use Value::{Number, Text};
    Some(match (operator, a, b) {
        (charset::PLUS, Text(a), Text(b)) => Text([&a[..], b].concat()),
        (charset::PLUS, Number(a), Number(b)) => Number(a + b),
        (charset::MINUS, Number(a), Number(b)) => Number(a - b),
        (charset::STAR, Number(a), Number(b)) => Number(a * b),
        (charset::SLASH, Number(a), Number(b)) => Number(a / b),
        (token::POWER, Number(a), Number(b)) if b.fract() == 0.0 && (0.0..64.0).contains(b) => {
            Number(std::iter::repeat_n(a, *b as usize).product())
        }
        (token::AND, Text(_), Number(0.0)) => Text(Vec::new()),
        (token::AND, _, Number(0.0)) => Number(0.0),
        (token::AND, a, Number(_)) | (token::OR, a, Number(0.0)) => a.clone(),
        (token::OR, _, Number(_)) => Number(1.0),
        _ => return None,
    })
}

fn compare(operator: u8, a: &Value, b: &Value) -> Option<Distances> {
    let (order, gap) = match (a, b) {
        (Value::Number(a), Value::Number(b)) => (a.partial_cmp(b)?, (a - b).abs()),
        (Value::Text(a), Value::Text(b)) => {
            let alike = a.iter().zip(b).filter(|(a, b)| a == b).count();
            (a.cmp(b), (a.len().max(b.len()) - alike) as f64)
        }
        _ => return None,
    };
    // `wanted` is where the comparison holds, or where it fails if it is the opposite.
    let (wanted, is_opposite) = match operator {
        charset::EQUALS => (Ordering::Equal, false),
        charset::LESS => (Ordering::Less, false),
        charset::GREATER => (Ordering::Greater, false),
        token::NOT_EQUAL => (Ordering::Equal, true),
        token::GREATER_OR_EQUAL => (Ordering::Less, true),
        token::LESS_OR_EQUAL => (Ordering::Greater, true),
        _ => return None,
    };
    let (to_true, to_false) = match order == wanted {
        true => (0.0, gap + 1.0),
        false => (gap + 1.0, 0.0),
    };
    let distances = Distances { to_true, to_false };
    Some(if is_opposite {
        distances.not()
    } else {
        distances
    })
}

fn subscript(whole: &Value, items: &[&Value]) -> Option<Value> {
    let places = |items: &[&Value]| -> Option<Vec<u16>> {
        let place = |item: &&Value| match item {
            Value::Number(place) => Some(place.round() as u16),
            _ => None,
        };
        items.iter().map(place).collect()
    };
    match whole {
        Value::Text(codes) => slice(codes, items),
        Value::Array(array @ Stored::NumberArray { elements, .. }) => {
            let element = elements.get(array.element_index(&places(items)?)?)?;
            Some(Value::Number(element.to_f64()))
        }
        Value::Array(
            array @ Stored::CharacterArray {
                dimensions,
                elements,
            },
        ) => {
            let (&width, outer) = dimensions.split_last()?;
            let (row, rest) = items.split_at_checked(outer.len())?;
            let start = array.element_index(&[places(row)?, vec![1]].concat())?;
            slice(elements.get(start..)?.get(..width.into())?, rest)
        }
        _ => None,
    }
}

fn slice(codes: &[u8], items: &[&Value]) -> Option<Value> {
    let (from, to) = match items {
        [] => (None, None),
        [Value::Number(place)] => (Some(*place), Some(*place)),
        [Value::Slice(from, to)] => (*from, *to),
        _ => return None,
    };
    let from = from.map_or(1, |from| from.round() as usize);
    let to = to.map_or(codes.len(), |to| to.round() as usize);
    Some(Value::Text(match from > to {
        true => Vec::new(),
        false => codes.get(from.checked_sub(1)?..to)?.to_vec(),
    }))
}

#[cfg(test)]
mod tests {
    use zeddy_basic::{program, syntax};
    use zeddy_session::{Emulator, Options};

    use super::*;

    /// Whether the machine finds that a condition holds, and how far we find it from either.
    fn both_ways(condition: &str) -> (bool, Distances) {
        let listing = format!(
            "1 DIM W$(2,4)\n2 LET W$(2)=\"TAKE\"\n3 DIM A(2,2)\n4 LET A(2,1)=7\n\
             5 LET B$=\"GO EAST\"\n6 LET SCORE=40\n10 IF {condition} THEN STOP"
        );
        let mut zx81 = Emulator::from_listing(&listing, &Options::default()).unwrap();
        zx81.run().unwrap();
        let tree = syntax::parse(program::line(zx81.memory(), 10).unwrap().bytes).unwrap();
        let distances = Scope::of(zx81.memory()).distances(tree.conditions()[0]);
        (zx81.report().unwrap().code == 9, distances)
    }

    #[test]
    fn conditions_come_out_as_on_the_machine() {
        for condition in [
            "SCORE>=40 AND A(2,1)<>7",
            "NOT SCORE<=39 OR 0",
            "W$(2, TO 2)+B$(4 TO )=\"TAEAST\"",
            "W$(2)>W$(1)",
            "CODE B$(2)-LEN B$=VAL \"45\"",
            "(3 AND SCORE)*2**3=INT 24.5",
            "(\"X\" AND A(1,1))=\"\"",
            "VAL STR$ SCORE-40",
        ] {
            let (holds, distances) = both_ways(condition);
            assert_eq!(distances.holds(), Some(holds), "{condition}");
        }
    }

    #[test]
    fn the_distance_shrinks_as_a_condition_comes_nearer() {
        let distance = |condition| both_ways(condition).1.to_true;
        assert!(distance("SCORE>50") < distance("SCORE>100"));
        assert!(distance("B$=\"GO WEST\"") < distance("B$=\"GET KEY\""));
        assert!(distance("SCORE=0 AND A(2,1)=7") < distance("SCORE=0 AND A(2,1)=8"));
        assert_eq!(both_ways("RND>.5").1.holds(), None);
    }
}
