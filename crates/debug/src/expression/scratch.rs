//! Running one BASIC statement on a scratch machine that has the program's memory.

use zeddy_basic::charset::{self, token};
use zeddy_basic::listing::{BuildOptions, Dialect, build};
use zeddy_basic::program::{self, HIGHEST_STORED_LINE};
use zeddy_basic::{Memory, Report, image, sysvars, variables, word_at};
use zeddy_machine::{Config, Event, Input, Machine, Ram, T_STATES_PER_SECOND, Transfer};
use zeddy_z80::Register;

use crate::z80::calls::Step;

/// The statement ends here, below everything that the firmware moves.
const LINE_END: u16 = 0x4000;
const MAX_LINE_BYTES: usize = 0xF00;
/// The scratch machine's own stack lies above.
const COPIED_UP_TO: usize = 0xFF00;
/// Where the variables go if the program has other uses for their area.
const SPARE_VARIABLES: u16 = 0x8000;
const MAX_SPARE_BYTES: usize = 0x7000;
const TIME_LIMIT: u64 = 20 * T_STATES_PER_SECOND;

/// A statement's stored bytes, with its hidden numbers and its NEWLINE.
pub(super) fn tokenize(statement: &str) -> Result<Vec<u8>, String> {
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
        [line] if line.bytes.len() <= MAX_LINE_BYTES => Ok(line.bytes.to_vec()),
        _ => Err("give one expression, of a line's length at most".into()),
    }
}

/// Whether the variables area holds variables and its end marker, and nothing else. Many programs
/// in machine code keep their own data there.
pub(super) fn has_only_variables(memory: &Memory) -> bool {
    let (start, end) = (
        word_at(memory, sysvars::VARS),
        word_at(memory, sysvars::E_LINE),
    );
    start >= sysvars::PROGRAM
        && usize::from(end) == usize::from(start) + variable_bytes(memory).len() + 1
        && memory[usize::from(end) - 1] == variables::END_MARKER
}

/// The variables area, up to the first bytes that are no variable.
fn variable_bytes(memory: &Memory) -> &[u8] {
    let sizes = variables::all(memory)
        .into_iter()
        .map(|it| usize::from(it.size));
    &variables::area(memory)[..sizes.sum()]
}

/// The scratch machine once the statement has run. Every PEEK sees the real machine's byte.
pub(super) fn run(machine: &Machine, statement: &[u8]) -> Result<Machine, String> {
    let (mut scratch, report) = prepare(machine, statement)?;
    let may_peek = statement
        .iter()
        .any(|it| [token::PEEK, token::VAL].contains(it));
    let peek = may_peek.then(|| find_peek(machine)).flatten();
    scratch.set_breakpoints(&[report, peek.unwrap_or(report)]);
    while let Some(event) = scratch.run_until(TIME_LIMIT) {
        if event == Event::Breakpoint(report) {
            let report = Report::from_memory(scratch.memory());
            return match report.is_error() {
                true => Err(format!("report {:X}: {}", report.code, report.meaning())),
                false => Ok(scratch),
            };
        }
        if Some(event) == peek.map(Event::Breakpoint)
            && let Some(address) = step_and_read(&mut scratch)
        {
            scratch.cpu_mut().main[Register::A] = machine.memory()[usize::from(address)];
        }
    }
    Err("the expression gave no answer; the memory may be half way through a change".into())
}

/// The instruction with which this firmware's PEEK loads A, found by watching it work.
fn find_peek(machine: &Machine) -> Option<u16> {
    /// The firmware has no reason of its own to read it.
    const ADDRESS: u16 = 0x2468;
    let (mut trial, _) = prepare(machine, &tokenize(&format!("RAND PEEK {ADDRESS}")).ok()?).ok()?;
    while trial.clock() < T_STATES_PER_SECOND {
        let pc = trial.cpu().pc;
        if step_and_read(&mut trial) == Some(ADDRESS) {
            return Some(pc);
        }
    }
    None
}

/// Runs an instruction, and gives the last address that it read.
fn step_and_read(machine: &mut Machine) -> Option<u16> {
    let mut read = None;
    Step::run(machine, |transfer, address, _| {
        if transfer == Transfer::Read {
            read = Some(address);
        }
    });
    read
}

/// A machine that has just loaded the memory from a tape which starts at this statement, and the
/// address at which it will report.
fn prepare(machine: &Machine, statement: &[u8]) -> Result<(Machine, u16), String> {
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
    let line_start = LINE_END - line.len() as u16;

    let mut own_variables = variable_bytes(memory).to_vec();
    let mut start = word_at(memory, sysvars::VARS);
    if !has_only_variables(memory) {
        start = SPARE_VARIABLES;
        if own_variables.len() > MAX_SPARE_BYTES {
            return Err("the variables are half way through a change; `step` first".into());
        }
    }
    own_variables.push(variables::END_MARKER);
    let end = start + own_variables.len() as u16;

    let copy =
        |addresses: std::ops::Range<usize>| (addresses.start as u16, memory[addresses].to_vec());
    let word = |address, value: u16| (address, value.to_le_bytes().to_vec());
    for (address, bytes) in [
        copy(0x2000..0x4000),
        copy(sysvars::RAMTOP.into()..sysvars::MODE.into()),
        copy(image::START.into()..COPIED_UP_TO),
        (line_start, line),
        (start, own_variables),
        word(sysvars::NXTLIN, line_start),
        word(sysvars::VARS, start),
        word(sysvars::E_LINE, end),
        word(sysvars::STKBOT, end),
        word(sysvars::STKEND, end),
        word(sysvars::MEM, sysvars::MEMBOT),
        // Not at an INPUT, and in FAST mode.
        (sysvars::FLAGX, vec![0]),
        (sysvars::CDFLAG, vec![0]),
    ] {
        scratch.apply(Input::Poke { address, bytes });
    }
    scratch.cpu_mut().pc = table.tape_done;
    Ok((scratch, table.report))
}
