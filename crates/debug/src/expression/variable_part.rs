//! Naming a BASIC variable, or a part of one, and reading it.

use std::fmt;

use zeddy_basic::Memory;
use zeddy_basic::variables::{self, Value};
use zeddy_machine::Machine;

use super::basic::{BasicValue, evaluate};

/// A BASIC variable, a whole array, or one element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariablePart {
    name: String,
    subscripts: Vec<u16>,
}

impl VariablePart {
    /// `X`, `A$`, `A()` or `A(I,2)`. Subscripts are worked out now, once. The variable itself
    /// need not exist yet.
    pub fn parse(text: &str, machine: &Machine) -> Result<Self, String> {
        let text = text.trim().to_ascii_uppercase();
        let (name, inside) = text
            .strip_suffix(')')
            .and_then(|text| text.split_once('('))
            .unwrap_or((&text, ""));
        let name = name.replace(' ', "");
        let is_name = match name.as_bytes() {
            [letter, b'$'] => letter.is_ascii_alphabetic(),
            [letter, rest @ ..] => {
                letter.is_ascii_alphabetic() && rest.iter().all(u8::is_ascii_alphanumeric)
            }
            [] => false,
        };
        if !is_name {
            return Err(format!(
                "`{text}` is not a variable; name one such as X, A$, A() or A(3)"
            ));
        }
        let mut depth = 0;
        let parts = inside.split(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ',' && depth == 0
        });
        let subscripts = parts.filter(|_| !inside.trim().is_empty()).map(|part| {
            match evaluate(machine, part)? {
                BasicValue::Number(number) if (1.0..65536.0).contains(&number.to_f64().round()) => {
                    Ok(number.to_f64().round() as u16)
                }
                other => Err(format!("{other} is not a subscript; they count from 1")),
            }
        });
        let name = if text.ends_with(')') {
            name + "()"
        } else {
            name
        };
        Ok(Self {
            name,
            subscripts: subscripts.collect::<Result<_, String>>()?,
        })
    }

    /// A whole variable, or the part of an array that these subscripts choose.
    pub fn of(variable: &variables::Variable, subscripts: Vec<u16>) -> Self {
        let brackets = if variable.value.dimensions().is_empty() {
            ""
        } else {
            "()"
        };
        Self {
            name: format!("{}{brackets}", variable.name),
            subscripts,
        }
    }

    /// Nothing if there is no such variable or element. An array has an answer for each element,
    /// or for each row of characters.
    pub fn read(&self, memory: &Memory) -> Vec<BasicValue> {
        variables::find(memory, &self.name)
            .map_or(Vec::new(), |variable| self.read_from(variable.value))
    }

    pub fn read_from(&self, value: Value) -> Vec<BasicValue> {
        let (dimensions, elements): (Vec<u16>, Vec<BasicValue>) = match value {
            Value::Number(value) | Value::Loop { value, .. } => {
                (Vec::new(), vec![BasicValue::Number(value)])
            }
            Value::NumberArray {
                dimensions,
                elements,
            } => (
                dimensions,
                elements.into_iter().map(BasicValue::Number).collect(),
            ),
            Value::String(codes) => self.characters(vec![codes.len() as u16], &codes),
            Value::CharacterArray {
                dimensions,
                elements,
            } => self.characters(dimensions, &elements),
        };
        if self.subscripts.len() > dimensions.len() {
            return Vec::new();
        }
        let chosen = self.subscripts.iter().zip(dimensions).try_fold(
            &elements[..],
            |part, (&subscript, size)| {
                part.chunks(part.len().checked_div(size.into())?.max(1))
                    .nth(usize::from(subscript) - 1)
            },
        );
        chosen.unwrap_or_default().to_vec()
    }

    /// Rows of text, or single characters if there is a subscript for every dimension.
    fn characters(&self, mut dimensions: Vec<u16>, codes: &[u8]) -> (Vec<u16>, Vec<BasicValue>) {
        let width = if self.subscripts.len() < dimensions.len() {
            dimensions.pop().unwrap_or(1)
        } else {
            1
        };
        let rows = codes
            .chunks(usize::from(width).max(1))
            .map(|row| BasicValue::Text(row.into()));
        (
            dimensions,
            if codes.is_empty() {
                vec![BasicValue::Text(Vec::new())]
            } else {
                rows.collect()
            },
        )
    }
}

impl fmt::Display for VariablePart {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.name.strip_suffix("()") {
            Some(name) => write!(
                formatter,
                "{name}({})",
                self.subscripts
                    .iter()
                    .map(u16::to_string)
                    .collect::<Vec<_>>()
                    .join(",")
            ),
            None => formatter.write_str(&self.name),
        }
    }
}
