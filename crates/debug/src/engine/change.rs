//! Changing a paused program: all that was asked, or nothing, and never more.

use zeddy_basic::{program, sysvars, variables};
use zeddy_machine::{Input, Machine, T_STATES_PER_SECOND};
use zeddy_session::{Emulator, End, Session};

use crate::expression::assignment::assignment;
use crate::expression::evaluation::{Expression, Location};
use crate::stacks;
use crate::symbols::debug_info::{DebugInfo, Scope};
use crate::z80::registers::Register;

/// What is to be set or watched.
pub(crate) enum Target {
    /// A variable of BASIC's, which need not exist yet.
    Basic,
    One(Location),
    Array(Location),
}

impl Target {
    /// Any name could be a new BASIC variable, so one that is more likely a slip is refused.
    pub(crate) fn of(
        text: &str,
        machine: &Machine,
        info: &DebugInfo,
        scope: Scope,
        is_in_code: bool,
    ) -> Result<Self, String> {
        let expression = Expression::new(text, info, scope);
        match expression.location(machine, is_in_code) {
            Some(location) if expression.is_array() => return Ok(Self::Array(location)),
            Some(location) => return Ok(Self::One(location)),
            None => {}
        }
        let name = text.split(['(', '[']).next().unwrap_or_default().trim();
        if is_basics(name, machine) {
            return Ok(Self::Basic);
        }
        if is_in_code {
            info.parse(text, scope)?;
            return Err(format!(
                "`{}` is no register, and no whole number in RAM",
                text.trim()
            ));
        }
        if sysvars::find(name).is_some() {
            let name = name.to_uppercase();
            return Err(format!(
                "{name} is the system's variable, and not the program's; use `poke {name} BYTE` or `watch *{name}`"
            ));
        }
        let is_lower_case = name.contains(char::is_lowercase);
        if is_lower_case && Register::named(name).is_some_and(Register::is_pair) {
            return Err(format!(
                "`{name}` is a register; use `set register {name}=VALUE`"
            ));
        }
        match info.suggestion(name) {
            Some(_) if is_lower_case && !info.symbols.has(name) => Err(info.unknown(name)),
            _ => Ok(Self::Basic),
        }
    }
}

/// Whether BASIC has such a variable, or a line that would make it.
fn is_basics(name: &str, machine: &Machine) -> bool {
    let capitals = name.to_uppercase().replace(' ', "");
    let makes_it = |line: program::Line| {
        let text = line.text().replace(' ', "") + "=";
        let forms = ["LET{}=", "INPUT{}=", "FOR{}=", "DIM{}("];
        forms
            .iter()
            .any(|it| text.contains(&it.replace("{}", &capitals)))
    };
    variables::find(machine.memory(), name).is_some()
        || program::lines(machine.memory()).any(makes_it)
}

pub(super) fn assign(emulator: &mut Emulator, text: &str) -> Result<(), String> {
    for poke in assignment(emulator.machine(), text, "`step` to the next line")? {
        emulator.apply(poke);
    }
    Ok(())
}

pub(super) fn store(emulator: &mut Emulator, location: Location, value: i64) -> Result<(), String> {
    let fits = |bytes: u16| {
        (1..=4).contains(&bytes) && (-1 << (8 * bytes - 1)..1 << (8 * bytes)).contains(&value)
    };
    match location {
        Location::Register(register) if fits(2) => {
            register.set(emulator.machine_mut().cpu_mut(), value as u16)?;
            emulator.note_change();
            Ok(())
        }
        Location::Memory { address, size } if fits(size) => {
            poke(emulator, address, &value.to_le_bytes()[..size.into()])
        }
        _ => Err(format!("{value} does not fit there")),
    }
}

pub(super) fn poke(emulator: &mut Emulator, address: u16, bytes: &[u8]) -> Result<(), String> {
    let old = emulator.memory()[address.into()..].get(..bytes.len());
    let old = old.ok_or("that runs past the end of the memory")?;
    // RAM is whatever takes a different byte, on a copy.
    let mut trial = emulator.machine().clone();
    trial.apply(Input::Poke {
        address,
        bytes: old.iter().map(|byte| !byte).collect(),
    });
    let mut pairs = trial.memory()[address.into()..].iter().zip(old);
    if let Some(offset) = pairs.position(|(new, old)| new == old) {
        return Err(format!(
            "there is no RAM at ${:04X}",
            usize::from(address) + offset
        ));
    }
    emulator.poke(address, bytes);
    Ok(())
}

/// Takes a machine that has only just loaded past its RUN, which would clear any variable that was
/// set before. What it has to tell of the first line is left for the next run.
pub fn reach_first_line(session: &mut Session) -> Result<(), End> {
    let deadline = session.emulator.t_states() + T_STATES_PER_SECOND;
    let machine = session.emulator.machine();
    if stacks::is_at_command(machine) && !machine.has_events() {
        session.advance_with(deadline, &mut |machine, end| {
            while !machine.has_events() && machine.clock() < end {
                machine.step(&mut ());
            }
            None
        })?;
    }
    Ok(())
}
