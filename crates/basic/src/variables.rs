//! BASIC's variables, read from memory.

use std::fmt;

use crate::charset::{self, INVERSE};
use crate::{Float, Memory, sysvars, word_at};

/// The byte that follows the last variable.
pub const END_MARKER: u8 = 0x80;

/// One variable and its place in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// In capitals, ending in `$` for a string or an array of characters: `A`, `SCORE`, `A$`.
    pub name: String,
    /// The address of the first byte of its name.
    pub address: u16,
    /// The bytes that it takes, name included.
    pub size: u16,
    pub value: Value,
}

/// What a variable holds. In an array, the last subscript varies fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(Float),
    /// The control variable of a FOR loop. `line` is one more than the FOR's own number.
    Loop {
        value: Float,
        limit: Float,
        step: Float,
        line: u16,
    },
    String(Vec<u8>),
    NumberArray {
        dimensions: Vec<u16>,
        elements: Vec<Float>,
    },
    CharacterArray {
        dimensions: Vec<u16>,
        elements: Vec<u8>,
    },
}

impl Value {
    /// The value of a number or of a loop's control variable.
    pub fn as_number(&self) -> Option<Float> {
        match *self {
            Self::Number(value) | Self::Loop { value, .. } => Some(value),
            _ => None,
        }
    }

    /// An array's sizes; none for anything else.
    pub fn dimensions(&self) -> &[u16] {
        match self {
            Self::NumberArray { dimensions, .. } | Self::CharacterArray { dimensions, .. } => {
                dimensions
            }
            _ => &[],
        }
    }

    /// The index among an array's elements of these subscripts, which count from 1.
    pub fn element_index(&self, subscripts: &[u16]) -> Option<usize> {
        let dimensions = self.dimensions();
        if dimensions.is_empty() || dimensions.len() != subscripts.len() {
            return None;
        }
        dimensions
            .iter()
            .zip(subscripts)
            .try_fold(0usize, |index, (&size, &subscript)| {
                let offset = subscript.checked_sub(1).filter(|&offset| offset < size)?;
                index.checked_mul(size.into())?.checked_add(offset.into())
            })
    }
}

/// A one-line summary: `A=1`, `A$="HI"`, or an array's name and sizes, `A(4,4)`.
impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match &self.value {
            Value::Number(value) => write!(f, "{name}={value}"),
            Value::Loop {
                value, limit, step, ..
            } => {
                write!(f, "{name}={value} (TO {limit} STEP {step})")
            }
            Value::String(codes) => write!(f, "{name}=\"{}\"", charset::to_text(codes)),
            array => {
                let sizes: Vec<_> = array.dimensions().iter().map(u16::to_string).collect();
                write!(f, "{name}({})", sizes.join(","))
            }
        }
    }
}

/// The bytes from VARS up to the end marker, which is just below E_LINE and is left out.
pub fn area(memory: &Memory) -> &[u8] {
    let start = word_at(memory, sysvars::VARS);
    let end = word_at(memory, sysvars::E_LINE)
        .saturating_sub(1)
        .max(start);
    &memory[start.into()..end.into()]
}

/// Every variable, in stored order, up to the first bytes that are not one.
pub fn all(memory: &Memory) -> Vec<Variable> {
    parse(area(memory), word_at(memory, sysvars::VARS))
}

/// The variables in an area that starts at `address`.
pub fn parse(area: &[u8], address: u16) -> Vec<Variable> {
    Vec::from_iter(entries(area, address).map_while(|(address, bytes)| parse_one(bytes, address)))
}

/// Each variable's address and bytes, which are found without reading its value.
fn entries(mut area: &[u8], mut address: u16) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (&first, rest) = area.split_first()?;
        let size = match first >> 5 {
            _ if !charset::is_letter(letter_of(first)) => return None,
            kind::NUMBER => 6,
            kind::LONG_NAMED_NUMBER => 7 + rest.iter().position(|code| code & INVERSE != 0)?,
            kind::LOOP => 18,
            0 | 1 => return None,
            _ => 3 + usize::from(u16::from_le_bytes(*rest.first_chunk()?)),
        };
        let entry = (address, area.split_off(..size)?);
        address = address.wrapping_add(size as u16);
        Some(entry)
    })
}

fn letter_of(first: u8) -> u8 {
    first & 0x1F | 0x20
}

/// Finds a variable by name, whatever its letter case and spaces.
///
/// `A()` is the array. `A` is the number, or the array if there is no such number. `A$` and
/// `A$()` are the same: a letter names a string or an array of characters, never both.
pub fn find(memory: &Memory, name: &str) -> Option<Variable> {
    let name = name.replace(' ', "").to_ascii_uppercase();
    let (name, wants_array) = name
        .strip_suffix("()")
        .map_or((&*name, false), |name| (name, true));
    let is_array = |variable: &Variable| matches!(variable.value, Value::NumberArray { .. });
    let initial = charset::from_char(name.chars().next()?)?;
    entries(area(memory), word_at(memory, sysvars::VARS))
        .filter(|(_, bytes)| letter_of(bytes[0]) == initial)
        .filter_map(|(address, bytes)| parse_one(bytes, address))
        .filter(|variable| variable.name == name)
        .filter(|variable| !wants_array || variable.value.as_number().is_none())
        .min_by_key(is_array)
}

/// The value of a numeric variable.
pub fn number(memory: &Memory, name: &str) -> Option<Float> {
    find(memory, name)?.value.as_number()
}

/// The elements of the numeric array with this letter.
pub fn number_array(memory: &Memory, name: &str) -> Option<Vec<Float>> {
    match find(memory, &format!("{}()", name.trim_end_matches("()")))?.value {
        Value::NumberArray { elements, .. } => Some(elements),
        _ => None,
    }
}

/// The codes in a string, or in a whole array of characters.
pub fn string(memory: &Memory, name: &str) -> Option<Vec<u8>> {
    match find(memory, name)?.value {
        Value::String(codes)
        | Value::CharacterArray {
            elements: codes, ..
        } => Some(codes),
        _ => None,
    }
}

/// The top three bits of a variable's first byte.
pub(crate) mod kind {
    pub(crate) const STRING: u8 = 0b010;
    pub(crate) const NUMBER: u8 = 0b011;
    pub(crate) const NUMBER_ARRAY: u8 = 0b100;
    pub(crate) const LONG_NAMED_NUMBER: u8 = 0b101;
    pub(crate) const CHARACTER_ARRAY: u8 = 0b110;
    pub(crate) const LOOP: u8 = 0b111;
}

fn parse_one(area: &[u8], address: u16) -> Option<Variable> {
    let mut rest = Fields(area);
    let [first] = rest.take()?;
    let mut name = charset::to_text(&[letter_of(first)]);
    let kind = first >> 5;
    if matches!(kind, kind::STRING | kind::CHARACTER_ARRAY) {
        name.push('$');
    }
    let value = match kind {
        kind::NUMBER => Value::Number(rest.float()?),
        kind::LONG_NAMED_NUMBER => {
            let last = rest.0.iter().position(|code| code & INVERSE != 0)?;
            for code in rest.slice(last + 1)? {
                charset::push_screen_text(&mut name, code & !INVERSE);
            }
            Value::Number(rest.float()?)
        }
        kind::LOOP => {
            let (value, limit, step) = (rest.float()?, rest.float()?, rest.float()?);
            Value::Loop {
                value,
                limit,
                step,
                line: rest.word()?,
            }
        }
        kind::STRING => Value::String(rest.counted()?.to_vec()),
        kind::NUMBER_ARRAY | kind::CHARACTER_ARRAY => parse_array(kind, rest.counted()?)?,
        _ => return None,
    };
    let size = u16::try_from(area.len() - rest.0.len()).ok()?;
    Some(Variable {
        name,
        address,
        size,
        value,
    })
}

fn parse_array(kind: u8, bytes: &[u8]) -> Option<Value> {
    let mut rest = Fields(bytes);
    let [count] = rest.take()?;
    let dimensions = (0..count).map(|_| rest.word()).collect::<Option<_>>()?;
    let value = if kind == kind::NUMBER_ARRAY {
        Value::NumberArray {
            dimensions,
            elements: std::iter::from_fn(|| rest.float()).collect(),
        }
    } else {
        Value::CharacterArray {
            dimensions,
            elements: rest.0.to_vec(),
        }
    };
    Some(value)
}

struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn slice(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.slice(N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    fn float(&mut self) -> Option<Float> {
        self.take().map(Float::from_bytes)
    }

    /// A length word and that many bytes.
    fn counted(&mut self) -> Option<&'a [u8]> {
        let length = self.word()?;
        self.slice(length.into())
    }
}
