//! LET from outside the program. It changes the variable that is named, and no other.

use zeddy_basic::variables::{self, Value, Variable};
use zeddy_basic::{Memory, sysvars, word_at};
use zeddy_machine::{Input, Machine};

use super::scratch::{has_only_variables, run, tokenize};
use crate::stacks;

/// What the machine stack must have to itself after a variable has grown.
const STACK_ROOM: u16 = 64;

/// The pokes that do `LET assignment`. Only between lines can the variables change in size, and
/// `to_next_line` tells the user how to get there.
pub fn assignment(
    machine: &Machine,
    assignment: &str,
    to_next_line: &str,
) -> Result<Vec<Input>, String> {
    let scratch = run(machine, &tokenize(&format!("LET {assignment}"))?)?;
    let (before, after) = (machine.memory(), scratch.memory());
    let new = assigned(after, assignment).ok_or("the expression destroyed the variables")?;
    let old = assigned(before, assignment);
    if let Some(old) = old.as_ref().filter(|old| old.size == new.size) {
        return Ok(vec![poke(old.address, stored(after, &new))]);
    }
    let table = machine.firmware().table();
    let is_between = table.is_some_and(|it| [it.line, it.report].contains(&machine.cpu().pc));
    if !is_between || stacks::is_at_command(machine) {
        return Err(format!(
            "that would move variables in the middle of a line; {to_next_line} first"
        ));
    }
    if !has_only_variables(before) {
        return Err("that would move the data which the program keeps among the variables".into());
    }
    let mut bytes = Vec::new();
    for kept in variables::all(before) {
        if old.as_ref().is_none_or(|old| old.address != kept.address) {
            bytes.extend(stored(before, &kept));
        }
    }
    bytes.extend(stored(after, &new));
    bytes.push(variables::END_MARKER);
    let start = word_at(before, sysvars::VARS);
    let end = u16::try_from(usize::from(start) + bytes.len())
        .ok()
        .filter(|end| end.saturating_add(STACK_ROOM) <= machine.cpu().sp)
        .ok_or("the machine has no room for that")?;
    // Between lines the edit line and the calculator's stack are empty, and follow the variables.
    let pointers = [sysvars::E_LINE, sysvars::STKBOT, sysvars::STKEND];
    let pointers = pointers.map(|address| poke(address, &end.to_le_bytes()));
    Ok([poke(start, &bytes)].into_iter().chain(pointers).collect())
}

/// The variable on the left of an assignment. `A` and `A(1)` are not the same one.
fn assigned(memory: &Memory, assignment: &str) -> Option<Variable> {
    let (name, rest) = assignment.split_at(assignment.find(['(', '='])?);
    if rest.starts_with('(') && !name.contains('$') {
        return variables::find(memory, &format!("{name}()"));
    }
    variables::find(memory, name).filter(|it| !matches!(it.value, Value::NumberArray { .. }))
}

fn stored<'m>(memory: &'m Memory, variable: &Variable) -> &'m [u8] {
    &memory[variable.address.into()..][..variable.size.into()]
}

fn poke(address: u16, bytes: &[u8]) -> Input {
    let bytes = bytes.into();
    Input::Poke { address, bytes }
}
