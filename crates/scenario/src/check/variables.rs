//! Expectations about BASIC's variables.

use zeddy_basic::variables::{self, Value as Stored, Variable};
use zeddy_basic::{Float, Memory, charset};

use super::{Result, differs};
use crate::read::closest;
use crate::scenario::Value;

/// A variable, or a part of an array.
#[derive(Clone, Copy)]
struct Part<'a> {
    dimensions: &'a [u16],
    elements: Elements<'a>,
}

#[derive(Clone, Copy)]
enum Elements<'a> {
    Numbers(&'a [Float]),
    Codes(&'a [u8]),
}

pub(crate) fn check(memory: &Memory, name: &str, subscripts: &[u16], expected: &Value) -> Result {
    let is_array = !subscripts.is_empty() || matches!(expected, Value::List(_));
    let variable = variables::find(
        memory,
        &format!("{name}{}", if is_array { "()" } else { "" }),
    );
    let variable = variable.ok_or_else(|| missing(memory, name, is_array))?;
    let mut part = Part::of(&variable);
    for &subscript in subscripts {
        part = part
            .item(subscript)
            .ok_or_else(|| format!("{} is outside {variable}", label(name, subscripts)))?;
    }
    compare(name, subscripts, part, expected)
}

fn missing(memory: &Memory, name: &str, is_array: bool) -> String {
    const MAX_LISTED: usize = 30;
    let all = variables::all(memory);
    let names: Vec<_> = all.iter().map(|variable| &*variable.name).collect();
    let help = match closest(name, names.iter().copied()) {
        Some(found) if found == name => format!("{name} is a single number"),
        Some(found) => format!("did you mean {found}?"),
        None if names.is_empty() => "the program has none".into(),
        None => format!(
            "the program has {}",
            names[..names.len().min(MAX_LISTED)].join(", ")
        ),
    };
    format!(
        "there is no {} {name}; {help}",
        if is_array { "array" } else { "variable" }
    )
}

fn compare(name: &str, subscripts: &[u16], part: Part, expected: &Value) -> Result {
    let label = || label(name, subscripts);
    match (expected, part.elements, part.dimensions) {
        (Value::List(items), _, [size, ..]) if items.len() == usize::from(*size) => {
            (1..=*size).zip(items).try_for_each(|(subscript, item)| {
                let part = part
                    .item(subscript)
                    .ok_or_else(|| format!("{} is cut short in memory", label()))?;
                compare(name, &[subscripts, &[subscript]].concat(), part, item)
            })
        }
        (Value::List(items), _, [size, ..]) => Err(differs(
            format!("the size of {}", label()),
            items.len(),
            size,
        )),
        (Value::List(_), _, []) => Err(format!("{} is a single value, not a list", label()).into()),
        (Value::Text(expected), Elements::Codes(codes), _) => super::equal(
            label(),
            format!("\"{expected}\""),
            format!("\"{}\"", charset::to_text(codes)),
        ),
        (_, Elements::Numbers(&[found]), []) => compare_number(&label(), expected, found),
        _ => Err(format!(
            "{} is an array; give a list of its elements, or subscripts",
            label()
        )
        .into()),
    }
}

fn compare_number(label: &str, expected: &Value, found: Float) -> Result {
    let exact = found.to_f64();
    let expected = match expected {
        Value::Exactly(expected) if *expected != exact && prints_as(found, *expected) => {
            let mut mismatch = differs(label, expected, exact);
            mismatch.message +=
                &format!("; write {expected}.0 to compare only the digits that PRINT shows");
            return Err(mismatch);
        }
        Value::Exactly(expected) if *expected != exact => expected.to_string(),
        Value::About(expected) if !prints_as(found, *expected) => expected.to_string(),
        Value::Between(range) if !range.contains(&exact) => {
            format!("from {} to {}", range.start(), range.end())
        }
        _ => return Ok(()),
    };
    Err(differs(label, expected, found))
}

fn prints_as(found: Float, expected: f64) -> bool {
    Float::from_f64(expected).is_ok_and(|expected| expected.to_string() == found.to_string())
}

pub(crate) fn label(name: &str, subscripts: &[u16]) -> String {
    let subscripts: Vec<_> = subscripts.iter().map(u16::to_string).collect();
    if subscripts.is_empty() {
        name.into()
    } else {
        format!("{name}({})", subscripts.join(","))
    }
}

impl<'a> Part<'a> {
    fn of(variable: &'a Variable) -> Self {
        let elements = match &variable.value {
            Stored::Number(value) | Stored::Loop { value, .. } => {
                Elements::Numbers(std::slice::from_ref(value))
            }
            Stored::NumberArray { elements, .. } => Elements::Numbers(elements),
            Stored::String(codes)
            | Stored::CharacterArray {
                elements: codes, ..
            } => Elements::Codes(codes),
        };
        Self {
            dimensions: variable.value.dimensions(),
            elements,
        }
    }

    /// The part with this first subscript, which counts from 1.
    fn item(self, subscript: u16) -> Option<Self> {
        let (_, dimensions) = self.dimensions.split_first()?;
        let size = dimensions
            .iter()
            .try_fold(1usize, |size, &length| size.checked_mul(length.into()))?;
        let start = usize::from(subscript.checked_sub(1)?).checked_mul(size)?;
        let elements = match self.elements {
            Elements::Numbers(numbers) => Elements::Numbers(numbers.get(start..)?.get(..size)?),
            Elements::Codes(codes) => Elements::Codes(codes.get(start..)?.get(..size)?),
        };
        Some(Self {
            dimensions,
            elements,
        })
    }
}
