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
            .map_or(Vec::new(), |variable| self.read_from(&variable.value))
    }

    /// [`Self::read`] for a value at hand. It takes time only for the part that is chosen.
    pub fn read_from(&self, value: &Value) -> Vec<BasicValue> {
        let numbers = |all| {
            let chosen = self.choose(value.dimensions(), all).iter();
            chosen.copied().map(BasicValue::Number).collect()
        };
        match value {
            Value::Number(value) | Value::Loop { value, .. } => {
                numbers(std::slice::from_ref(value))
            }
            Value::NumberArray { elements, .. } => numbers(elements),
            Value::String(codes) if self.subscripts.is_empty() => {
                vec![BasicValue::Text(codes.clone())]
            }
            Value::String(codes) => self.characters(&[codes.len() as u16], codes),
            Value::CharacterArray {
                dimensions,
                elements,
            } => self.characters(dimensions, elements),
        }
    }

    /// Rows of text, or a single character if there is a subscript for every dimension.
    fn characters(&self, dimensions: &[u16], codes: &[u8]) -> Vec<BasicValue> {
        let width = usize::from(*dimensions.last().unwrap_or(&1)).max(1);
        let rows = self.choose(dimensions, codes).chunks(width);
        rows.map(|row| BasicValue::Text(row.into())).collect()
    }

    /// The elements that the subscripts lead to.
    fn choose<'e, T>(&self, dimensions: &[u16], elements: &'e [T]) -> &'e [T] {
        let mut sizes = dimensions.iter();
        let chosen = self
            .subscripts
            .iter()
            .try_fold(elements, |part, &subscript| {
                let length = part.len().checked_div((*sizes.next()?).into())?;
                part.chunks(length.max(1)).nth(usize::from(subscript) - 1)
            });
        chosen.unwrap_or_default()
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
