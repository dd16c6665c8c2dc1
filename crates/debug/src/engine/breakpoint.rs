//! Breakpoints and watchpoints.

use std::cell::Cell;
use std::fmt;
use std::ops::RangeInclusive;

use zeddy_basic::program;
use zeddy_machine::{Machine, Transfer};

use super::hits::HitCondition;
use crate::expression::evaluation::Expression;
use crate::expression::variable_part::VariablePart;
use crate::symbols::debug_info::{DebugInfo, Scope};
use crate::symbols::source_map::SourceLine;

/// What a watchpoint on the bus listens to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Memory,
    /// A port below 256 matches whatever is on the high half of the address bus.
    Ports,
}

/// A place to stop, or a change to stop at.
#[derive(Clone, Debug)]
pub struct Breakpoint {
    pub(crate) kind: Kind,
    /// What the user calls its line, if not by a BASIC line's number.
    place: Option<String>,
    pub(crate) condition: Option<Expression>,
    pub(crate) hit_condition: Option<HitCondition>,
    /// How often running forwards has reached it while its condition held.
    pub(crate) hits: Cell<u64>,
    /// It is deleted once it has stopped the program.
    pub(crate) is_temporary: bool,
    /// What to log in place of stopping: pieces of text, each perhaps followed by a value.
    message: Option<Vec<(String, Option<Expression>)>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Line(u16),
    /// A line inside a macro has many addresses.
    Code(Vec<u16>),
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
            place: None,
            condition: None,
            hit_condition: None,
            hits: Cell::new(0),
            is_temporary: false,
            message: None,
        }
    }

    pub fn line(number: u16, machine: &Machine, info: &DebugInfo) -> Result<Self, String> {
        let next = program::lines(machine.memory())
            .map(|line| line.number)
            .find(|&line| line >= number);
        let listing = info.symbols.listing.as_ref();
        match (next, listing.filter(|it| !it.lines.unnumbered.is_empty())) {
            (Some(line), _) if line == number => Ok(Self {
                place: listing.and_then(|it| it.place(number)),
                ..Self::new(Kind::Line(number))
            }),
            (_, Some(listing)) => Err(format!(
                "there is no line {number}; for that row of the file, write {}:{number}",
                listing.name()
            )),
            (Some(line), _) => Err(format!("there is no line {number}; the next is {line}")),
            (None, _) => Err(format!(
                "there is no line {number}; for machine code, write `break *{number}`"
            )),
        }
    }

    pub fn address(address: u16) -> Self {
        Self::new(Kind::Code(vec![address]))
    }

    /// At the first line from `wanted` on that made code, which it also gives.
    pub fn source_line(wanted: SourceLine, info: &DebugInfo) -> Result<(Self, SourceLine), String> {
        let no_code = || {
            format!(
                "there is no code at or after {}",
                info.source_map.place(wanted)
            )
        };
        let (line, addresses) = info.source_map.code_from(wanted).ok_or_else(no_code)?;
        let place = Some(info.source_map.place(line));
        let point = Self::new(Kind::Code(addresses));
        Ok((Self { place, ..point }, line))
    }

    /// At a BASIC line by its number, label or row, at `*ADDRESS`, or at the routine that a symbol names.
    pub fn named(place: &str, machine: &Machine, info: &DebugInfo) -> Result<Self, String> {
        if let Some(line) = info.listed_line(place)? {
            return Self::line(line, machine, info);
        }
        match (place.strip_prefix('*'), place.parse()) {
            (Some(address), _) => Ok(Self::address(info.value(address, machine)?)),
            (_, Ok(line)) => Self::line(line, machine, info),
            _ => Ok(Self::address(
                info.source_map.past_prologue(info.value(place, machine)?),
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

    /// Stops only at these of its hits.
    #[must_use]
    pub fn counting(self, condition: HitCondition) -> Self {
        Self {
            hit_condition: Some(condition),
            ..self
        }
    }

    /// Counts a hit, and says whether it is one to stop at.
    pub(crate) fn hit(&self) -> bool {
        self.hits.update(|hits| hits + 1);
        self.hit_condition
            .is_none_or(|it| it.holds(self.hits.get()))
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
        matches!(self.kind, Kind::Code(_) | Kind::Bus { .. })
    }

    pub(crate) fn addresses(&self) -> &[u16] {
        match &self.kind {
            Kind::Code(addresses) => addresses,
            _ => &[],
        }
    }

    fn scope(&self, pc: u16) -> Scope {
        Scope::at(self.addresses().first().copied().unwrap_or(pc))
    }

    /// The variable that it watches, if any.
    pub(crate) fn watched(&self) -> Option<&VariablePart> {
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
            Kind::Line(_) if let Some(place) = &self.place => write!(formatter, "at {place}")?,
            Kind::Line(line) => write!(formatter, "at line {line}")?,
            Kind::Code(addresses) => {
                write!(formatter, "at ")?;
                self.place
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
        if let Some(condition) = &self.condition {
            write!(formatter, " if {}", condition.text())?;
        }
        if let Some(condition) = self.hit_condition {
            write!(formatter, ", {condition} ({} so far)", self.hits.get())?;
        }
        formatter.write_str(if self.is_temporary { ", once" } else { "" })
    }
}
