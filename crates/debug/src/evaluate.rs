//! BASIC expressions, worked out by the firmware itself on a scratch copy of the memory.
//!
//! So the answer is the machine's own to the last bit, and the program is not disturbed.

use std::fmt;

use zeddy_basic::listing::{BuildOptions, Dialect, build};
use zeddy_basic::program::{self, HIGHEST_STORED_LINE};
use zeddy_basic::{Float, Report, charset, image, sysvars, variables, word_at};
use zeddy_machine::{Config, Event, Input, Machine, Ram, T_STATES_PER_SECOND};

/// Below everything that the firmware moves, and above the largest firmware.
const SCRATCH_LINE: u16 = 0x3000;
const LONGEST_LINE: usize = 0xF00;
/// The scratch machine's own stack lies above.
const COPIED_UP_TO: usize = 0xFF00;
const RESULT: &str = "DEBUGGERSANSWER";
const TIME_LIMIT: u64 = 20 * T_STATES_PER_SECOND;
/// What the machine stack must have to itself after a variable has grown.
const STACK_ROOM: u16 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BasicValue {
    Number(Float),
    Text(Vec<u8>),
}

impl fmt::Display for BasicValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(codes) => write!(formatter, "\"{}\"", charset::to_text(codes)),
        }
    }
}

pub fn evaluate(machine: &Machine, expression: &str) -> Result<BasicValue, String> {
    let lost = || "the expression destroyed the variables".to_owned();
    let as_number = tokenize(&format!("LET {RESULT}={expression}"));
    if let Ok(line) = as_number {
        return variables::number(run(machine, &line)?.memory(), RESULT)
            .map(BasicValue::Number)
            .ok_or_else(lost);
    }
    // A name that is in use may be an array, which would cut or pad the answer.
    let is_array = |name: &String| {
        variables::find(machine.memory(), name).is_some_and(|it| !it.value.dimensions().is_empty())
    };
    let name = ('A'..='Z')
        .map(|letter| format!("{letter}$"))
        .find(|name| !is_array(name))
        .ok_or("all 26 string names are arrays")?;
    let line = tokenize(&format!("LET {name}={expression}")).or(as_number)?;
    variables::string(run(machine, &line)?.memory(), &name)
        .map(BasicValue::Text)
        .ok_or_else(lost)
}

/// A number's expression, checked but not yet run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Condition(Vec<u8>);

impl Condition {
    pub fn new(expression: &str) -> Result<Self, String> {
        tokenize(&format!("LET {RESULT}={expression}")).map(Self)
    }

    pub fn holds(&self, machine: &Machine) -> Result<bool, String> {
        Ok(variables::number(run(machine, &self.0)?.memory(), RESULT)
            .is_some_and(|value| !value.is_zero()))
    }
}

/// The pokes that do `LET assignment`. Only between lines can the variables change in size, and
/// `to_next_line` tells the user how to get there.
pub fn assignment(
    machine: &Machine,
    assignment: &str,
    to_next_line: &str,
) -> Result<Vec<Input>, String> {
    let scratch = run(machine, &tokenize(&format!("LET {assignment}"))?)?;
    let (before, after) = (machine.memory(), scratch.memory());
    let start = word_at(before, sysvars::VARS);
    let layout = |memory| {
        variables::all(memory)
            .into_iter()
            .map(|it| (it.name, it.address, it.size))
            .collect::<Vec<_>>()
    };
    let mut bytes = variables::area(after).to_vec();
    if layout(before) == layout(after) {
        return Ok(vec![Input::Poke {
            address: start,
            bytes,
        }]);
    }
    let table = machine.firmware().table();
    if !table.is_some_and(|it| [it.line, it.report].contains(&machine.cpu().pc)) {
        return Err(format!(
            "that would move variables in the middle of a line; {to_next_line} first"
        ));
    }
    bytes.push(variables::END_MARKER);
    let end = word_at(after, sysvars::E_LINE);
    if end.saturating_add(STACK_ROOM) > machine.cpu().sp {
        return Err("the machine has no room for that".into());
    }
    // Between lines the edit line and the calculator's stack are empty, and follow the variables.
    let pointers = [sysvars::E_LINE, sysvars::STKBOT, sysvars::STKEND];
    let pointers = pointers.map(|address| Input::Poke {
        address,
        bytes: end.to_le_bytes().into(),
    });
    Ok([Input::Poke {
        address: start,
        bytes,
    }]
    .into_iter()
    .chain(pointers)
    .collect())
}

/// A statement's stored bytes, with its hidden numbers and its NEWLINE.
fn tokenize(statement: &str) -> Result<Vec<u8>, String> {
    let options = BuildOptions {
        dialect: Some(Dialect::Zeddy),
        ..BuildOptions::default()
    };
    let built = build(format!("1 {statement}").as_bytes(), &options).map_err(|failure| {
        let error = &failure.errors[0];
        error.help.as_ref().map_or_else(
            || error.message.clone(),
            |help| format!("{}; {help}", error.message),
        )
    })?;
    let memory = image::to_memory(&built.image);
    match program::lines(&memory).collect::<Vec<_>>()[..] {
        [line] if line.bytes.len() <= LONGEST_LINE => Ok(line.bytes.to_vec()),
        _ => Err("give one expression, of a line's length at most".into()),
    }
}

/// Runs one line as if the memory had just been loaded from a tape that starts there.
fn run(machine: &Machine, statement: &[u8]) -> Result<Machine, String> {
    let no_table =
        || "only ZX81 BASIC can be evaluated, and only on a ROM that zeddy knows".to_owned();
    let table = machine.firmware().table().ok_or_else(no_table)?;
    let config = Config {
        model: machine.model(),
        ram: Ram::K56,
        firmware: machine.firmware().clone(),
        ..Config::default()
    };
    let mut scratch = Machine::listening(config, Some(u16::MAX)).ok_or_else(no_table)?;
    let memory = machine.memory();
    let number = word_at(memory, sysvars::PPC).min(HIGHEST_STORED_LINE);
    let mut statement = statement.to_vec();
    if let Some(keyword) = statement.first_mut() {
        *keyword = machine.firmware().keymap().statement_code(*keyword);
    }
    let line = [
        &number.to_be_bytes()[..],
        &(statement.len() as u16).to_le_bytes(),
        &statement,
        &[charset::NEWLINE],
    ]
    .concat();
    let copy =
        |addresses: std::ops::Range<usize>| (addresses.start as u16, memory[addresses].to_vec());
    for (address, bytes) in [
        copy(0x2000..0x4000),
        copy(sysvars::RAMTOP.into()..sysvars::MODE.into()),
        copy(image::START.into()..COPIED_UP_TO),
        (SCRATCH_LINE, line),
        (sysvars::NXTLIN, SCRATCH_LINE.to_le_bytes().into()),
        (sysvars::MEM, sysvars::MEMBOT.to_le_bytes().into()),
        // Not at an INPUT, and in FAST mode.
        (sysvars::FLAGX, vec![0]),
        (sysvars::CDFLAG, vec![0]),
    ] {
        scratch.apply(Input::Poke { address, bytes });
    }
    scratch.cpu_mut().pc = table.tape_done;
    scratch.set_breakpoints(&[table.report]);
    while let Some(event) = scratch.run_until(TIME_LIMIT) {
        if event == Event::Breakpoint(table.report) {
            let report = Report::from_memory(scratch.memory());
            return if report.is_error() {
                Err(format!("report {:X}: {}", report.code, report.meaning()))
            } else {
                Ok(scratch)
            };
        }
    }
    Err("the expression gave no answer; the memory may be half way through a change".into())
}
