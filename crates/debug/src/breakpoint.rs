//! Breakpoints and watchpoints.

use std::fmt;
use std::ops::RangeInclusive;

use zeddy_basic::variables::{self, Value};
use zeddy_basic::{Memory, program};
use zeddy_machine::{Machine, Transfer};

use crate::evaluate::{BasicValue, evaluate};
use crate::{DebugInfo, Expression, Scope, SourceLine};

/// What a watchpoint on the bus listens to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Memory,
    /// A port below 256 matches whatever is on the high half of the address bus.
    Ports,
}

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
        let parts = inside.split(|sign| {
            depth += i32::from(sign == '(') - i32::from(sign == ')');
            sign == ',' && depth == 0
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

/// A place to stop, or a change to stop at.
#[derive(Clone, Debug)]
pub struct Breakpoint {
    pub(crate) kind: Kind,
    pub(crate) condition: Option<Expression>,
    /// What to log in place of stopping: pieces of text, each perhaps followed by a value.
    message: Option<Vec<(String, Option<Expression>)>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Line(u16),
    /// A line inside a macro has many addresses.
    Code {
        addresses: Vec<u16>,
        place: Option<String>,
    },
    /// Looked at between lines.
    Variable(VariablePart),
    Bus {
        space: Space,
        addresses: RangeInclusive<u16>,
        reads: bool,
        writes: bool,
    },
}

impl Breakpoint {
    fn new(kind: Kind) -> Self {
        Self {
            kind,
            condition: None,
            message: None,
        }
    }

    pub fn line(number: u16, machine: &Machine) -> Result<Self, String> {
        match program::lines(machine.memory())
            .map(|line| line.number)
            .find(|&line| line >= number)
        {
            Some(line) if line == number => Ok(Self::new(Kind::Line(number))),
            Some(line) => Err(format!("there is no line {number}; the next is {line}")),
            None => Err(format!(
                "there is no line {number}; for machine code, write `break *{number}`"
            )),
        }
    }

    pub fn address(address: u16) -> Self {
        Self::new(Kind::Code {
            addresses: vec![address],
            place: None,
        })
    }

    /// At the first line from `wanted` on that made code, which it also gives.
    pub fn source_line(wanted: SourceLine, info: &DebugInfo) -> Result<(Self, SourceLine), String> {
        let no_code = || {
            format!(
                "there is no code at or after {}",
                info.sources.place(wanted)
            )
        };
        let (line, addresses) = info.sources.code_from(wanted).ok_or_else(no_code)?;
        let place = Some(info.sources.place(line));
        Ok((Self::new(Kind::Code { addresses, place }), line))
    }

    /// At a BASIC line by its number, at `*ADDRESS`, or at the routine that a symbol names.
    pub fn named(place: &str, machine: &Machine, info: &DebugInfo) -> Result<Self, String> {
        match (place.strip_prefix('*'), place.parse()) {
            (Some(address), _) => Ok(Self::address(info.value(address, machine)?)),
            (_, Ok(line)) => Self::line(line, machine),
            _ => Ok(Self::address(
                info.sources.past_prologue(info.value(place, machine)?),
            )),
        }
    }

    pub fn variable(place: VariablePart) -> Self {
        Self::new(Kind::Variable(place))
    }

    pub fn bus(space: Space, start: u16, size: u16, reads: bool, writes: bool) -> Self {
        let addresses = start..=start.saturating_add(size.saturating_sub(1));
        Self::new(Kind::Bus {
            space,
            addresses,
            reads,
            writes,
        })
    }

    /// Stops only while this expression is not zero. `pc` is where the program is now.
    pub fn when(self, expression: &str, info: &DebugInfo, pc: u16) -> Result<Self, String> {
        let condition = Expression::new(expression, info, self.scope(pc));
        condition.check(self.is_in_code())?;
        Ok(Self {
            condition: Some(condition),
            ..self
        })
    }

    /// Logs a message and runs on. Each `{expression}` in it is replaced by its value.
    pub fn logging(self, message: &str, info: &DebugInfo, pc: u16) -> Self {
        let piece = |piece: &str| match piece
            .strip_suffix('}')
            .and_then(|rest| rest.rsplit_once('{'))
        {
            Some((text, inside)) => (
                text.into(),
                Some(Expression::new(inside, info, self.scope(pc))),
            ),
            None => (piece.into(), None),
        };
        Self {
            message: Some(message.split_inclusive('}').map(piece).collect()),
            ..self
        }
    }

    /// What it logs, if it logs.
    pub(crate) fn message(&self, machine: &Machine) -> Option<String> {
        let piece = |(text, expression): &(String, Option<Expression>)| match expression
            .as_ref()
            .map(|it| it.evaluate(machine, self.is_in_code()))
        {
            Some(Ok(value)) => format!("{text}{}", value.summary()),
            Some(Err(problem)) => format!("{text}<{problem}>"),
            None => text.clone(),
        };
        Some(self.message.as_ref()?.iter().map(piece).collect())
    }

    pub(crate) fn is_in_code(&self) -> bool {
        matches!(self.kind, Kind::Code { .. } | Kind::Bus { .. })
    }

    pub(crate) fn addresses(&self) -> &[u16] {
        match &self.kind {
            Kind::Code { addresses, .. } => addresses,
            _ => &[],
        }
    }

    fn scope(&self, pc: u16) -> Scope {
        Scope::at(self.addresses().first().copied().unwrap_or(pc))
    }

    /// The variable that it watches, if any.
    pub fn place(&self) -> Option<&VariablePart> {
        if let Kind::Variable(place) = &self.kind {
            Some(place)
        } else {
            None
        }
    }

    pub(crate) fn catches(&self, transfer: Transfer, address: u16) -> bool {
        let Kind::Bus {
            space,
            addresses,
            reads,
            writes,
        } = &self.kind
        else {
            return false;
        };
        let is_wanted = match (space, transfer) {
            (Space::Memory, Transfer::Read) | (Space::Ports, Transfer::Input) => *reads,
            (Space::Memory, Transfer::Write) | (Space::Ports, Transfer::Output) => *writes,
            _ => false,
        };
        let is_short_port = *space == Space::Ports && *addresses.end() <= 0xFF;
        is_wanted
            && addresses.contains(&if is_short_port {
                address & 0xFF
            } else {
                address
            })
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.kind {
            Kind::Line(line) => write!(formatter, "at line {line}")?,
            Kind::Code { addresses, place } => {
                write!(formatter, "at ")?;
                place
                    .iter()
                    .try_for_each(|place| write!(formatter, "{place}, "))?;
                write!(formatter, "${:04X}", addresses[0])?;
                if addresses.len() > 1 {
                    write!(formatter, " and {} more", addresses.len() - 1)?;
                }
            }
            Kind::Variable(place) => write!(formatter, "when {place} changes")?,
            Kind::Bus {
                space,
                addresses,
                reads,
                writes,
            } => {
                let access = if !reads {
                    "writes to"
                } else if !writes {
                    "reads of"
                } else {
                    "reads and writes of"
                };
                let port = if *space == Space::Ports { "port " } else { "" };
                write!(formatter, "on {access} {port}${:04X}", addresses.start())?;
                if addresses.len() > 1 {
                    write!(formatter, "-${:04X}", addresses.end())?;
                }
            }
        }
        self.condition.as_ref().map_or(Ok(()), |condition| {
            write!(formatter, " if {}", condition.text())
        })
    }
}
