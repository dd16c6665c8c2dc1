//! The commands that make, change and delete breakpoints and watchpoints.

use zeddy_basic::program;
use zeddy_machine::Machine;

use super::commands::Action;
use crate::engine::breakpoint::{Breakpoint, Space};
use crate::engine::change::Target;
use crate::engine::debugger::Debugger;
use crate::expression::evaluation::Location;
use crate::expression::variable_part::VariablePart;
use crate::symbols::debug_info::{DebugInfo, Scope};
use crate::symbols::source_map::SourceLine;

pub(super) fn add(
    debugger: &mut Debugger,
    machine: &Machine,
    action: Action,
    text: &str,
) -> Result<String, String> {
    let (place, condition) = match text.to_ascii_lowercase().find(" if ") {
        Some(at) => (text[..at].trim(), Some(&text[at + 4..])),
        None => (text, None),
    };
    let (kind, mut point) = match action {
        Action::Watch { reads, writes } => (
            "Watchpoint",
            watchpoint(debugger, machine, place, reads, writes)?,
        ),
        _ => ("Breakpoint", breakpoint(&debugger.info, machine, place)?),
    };
    if let Some(condition) = condition {
        point = point.when(condition, &debugger.info, machine.cpu().pc)?;
    }
    point.is_temporary = action == Action::Break { is_temporary: true };
    let description = point.to_string();
    Ok(format!("{kind} {} {description}.\n", debugger.add(point)))
}

pub(super) fn breakpoint(
    info: &DebugInfo,
    machine: &Machine,
    place: &str,
) -> Result<Breakpoint, String> {
    match source_line(info, machine, place)? {
        Some(line) => Ok(Breakpoint::source_line(line, info)?.0),
        None => Breakpoint::named(place, machine, info),
    }
}

fn watchpoint(
    debugger: &Debugger,
    machine: &Machine,
    place: &str,
    reads: bool,
    writes: bool,
) -> Result<Breakpoint, String> {
    let value = |text: &str| debugger.info.value(text, machine);
    let bus = |space, start, size| Ok(Breakpoint::bus(space, start, size, reads, writes));
    if let Some(port) = place.strip_prefix("port ") {
        return bus(Space::Ports, value(port)?, 1);
    }
    if let Some(range) = place.strip_prefix('*') {
        let (start, size) = match range.split_once(',') {
            Some((start, size)) => (value(start)?, Some(value(size)?)),
            None => (value(range)?, None),
        };
        let size = size.or(debugger.info.data_size(start)).unwrap_or(1);
        return bus(Space::Memory, start, size);
    }
    match debugger.target(machine, place, Scope::at(machine.cpu().pc))? {
        Target::One(location) | Target::Array(location) => match location {
            Location::Memory { address, size } => bus(Space::Memory, address, size),
            Location::Register(_) => Err("a register can't be watched".into()),
        },
        Target::Basic if reads => Err(
            "only memory and ports can be watched for reads: write *ADDRESS or port PORT".into(),
        ),
        Target::Basic => Ok(Breakpoint::variable(VariablePart::parse(place, machine)?)),
    }
}

/// `FILE:LINE` in machine code's source, or a number alone if the program is paused in such a file
/// and BASIC has no such line.
pub(super) fn source_line(
    info: &DebugInfo,
    machine: &Machine,
    place: &str,
) -> Result<Option<SourceLine>, String> {
    if info.listed_line(place)?.is_some() {
        return Ok(None);
    }
    if let Some((file, number)) = place.rsplit_once(':') {
        let file = info
            .source_map
            .find_file(file.trim().trim_matches('"').as_ref());
        let file = file.map_err(|it| info.worded(&it))?;
        let number =
            (number.trim().parse()).map_err(|_| format!("`{number}` is not a line's number"))?;
        return Ok(Some(SourceLine { file, number }));
    }
    let is_basics = place
        .parse()
        .is_ok_and(|number| program::line(machine.memory(), number).is_some());
    let here = info
        .source_map
        .line_at(machine.cpu().pc)
        .filter(|_| !is_basics);
    Ok(here
        .zip(place.parse().ok())
        .map(|(here, number)| SourceLine { number, ..here }))
}

pub(super) fn delete(debugger: &mut Debugger, text: &str) -> Result<(), String> {
    let numbers: Vec<u32> = match text {
        "" => debugger.breakpoints().keys().copied().collect(),
        _ => (text.split_whitespace().map(|word| number(debugger, word)))
            .collect::<Result<_, _>>()?,
    };
    numbers.into_iter().for_each(|it| debugger.remove(it));
    Ok(())
}

pub(super) fn ignore(debugger: &mut Debugger, word: &str, count: u32) -> Result<String, String> {
    let number = number(debugger, word)?;
    debugger.ignore(number, count);
    Ok(format!("{number} {}\n", debugger.breakpoints()[&number]))
}

fn number(debugger: &Debugger, word: &str) -> Result<u32, String> {
    let number = word
        .parse()
        .ok()
        .filter(|it| debugger.breakpoints().contains_key(it));
    number.ok_or_else(|| format!("there is no breakpoint {word}; `info breakpoints` numbers them"))
}
