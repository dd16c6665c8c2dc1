//! Where a BASIC program is: its line, its GOSUBs and its loops.

use zeddy_basic::charset::{self, token};
use zeddy_basic::program::{self, HIGHEST_STORED_LINE};
use zeddy_basic::variables::{self, Value, Variable};
use zeddy_basic::{Memory, sysvars, word_at};
use zeddy_machine::{Activity, Machine, Prompt};

/// Below this is the ROM.
pub(crate) const RAM_START: u16 = 0x2000;
/// A longer REM of machine code is only counted.
const MAX_CODE_SHOWN: usize = 24;
/// The high byte that marks the bottom of the GOSUB stack.
const END_MARK: u16 = 0x3E;

/// Whether the firmware is about to start a line.
pub(crate) fn is_at_line(machine: &Machine) -> bool {
    let table = machine.firmware().table();
    table.is_some_and(|table| table.line == machine.cpu().pc)
}

/// Whether that line is a command, such as the RUN that starts a program.
pub(crate) fn is_at_command(machine: &Machine) -> bool {
    let word = |address| word_at(machine.memory(), address);
    is_at_line(machine) && word(sysvars::NXTLIN) >= word(sysvars::D_FILE)
}

/// Whether no statement is under way.
pub(crate) fn is_between_lines(machine: &Machine) -> bool {
    let (table, pc) = (machine.firmware().table(), machine.cpu().pc);
    table.is_some_and(|it| [it.line, it.report].contains(&pc)) || machine.prompt().is_some()
}

/// Whether the program's own machine code is running, or something that it has called.
pub fn is_in_code(machine: &Machine) -> bool {
    matches!(machine.activity(), Activity::MachineCode { .. })
        || (RAM_START..0x8000).contains(&machine.cpu().pc)
        || machine.firmware().table().is_none()
}

/// The line that is about to run if the machine is between two, or else the one that ran last.
/// That of a command is above `HIGHEST_STORED_LINE`.
pub(crate) fn current_line(machine: &Machine) -> u16 {
    let memory = machine.memory();
    if is_at_line(machine) {
        word_at(memory, word_at(memory, sysvars::NXTLIN)).swap_bytes()
    } else {
        word_at(memory, sysvars::PPC)
    }
}

/// [`current_line`], unless that is a command's.
pub(crate) fn line(machine: &Machine) -> Option<u16> {
    Some(current_line(machine)).filter(|&line| line <= HIGHEST_STORED_LINE)
}

/// A line as a listing shows it, with its number in four columns.
pub fn line_text(memory: &Memory, number: u16) -> String {
    let text = program::line(memory, number).map(|line| line.text());
    format!("{number:>4} {}", text.unwrap_or_default().trim())
}

/// [`line_text`], but a long REM of machine code is given by its size.
pub(crate) fn short_line_text(memory: &Memory, number: u16) -> String {
    let is_text = |&code: &u8| charset::is_displayable(code) || code >= token::QUOTE_IMAGE;
    let is_mostly_tokens = |codes: &[u8]| {
        4 * codes.iter().filter(|&&it| it >= token::QUOTE_IMAGE).count() > codes.len()
    };
    match program::line(memory, number).map(|line| line.bytes) {
        Some([token::REM, code @ .., _])
            if code.len() > MAX_CODE_SHOWN
                && (!code.iter().all(is_text) || is_mostly_tokens(code)) =>
        {
            format!("{number:>4} REM ({} bytes of machine code)", code.len())
        }
        _ => line_text(memory, number),
    }
}

/// The lines of the GOSUBs that have yet to return, innermost first.
pub fn gosubs(memory: &Memory) -> Vec<u16> {
    let first = word_at(memory, sysvars::ERR_SP).saturating_add(2);
    let entries = (first..word_at(memory, sysvars::RAMTOP))
        .step_by(2)
        .map(|address| word_at(memory, address));
    // Each holds the number after its GOSUB's own.
    entries
        .take_while(|entry| entry >> 8 != END_MARK)
        .map(|entry| entry.wrapping_sub(1))
        .map(|line| if line > HIGHEST_STORED_LINE { 0 } else { line })
        .collect()
}

/// The control variables of FOR loops. The machine keeps no more than these of a loop's state.
pub(crate) fn loops(memory: &Memory) -> Vec<Variable> {
    variables::all(memory)
        .into_iter()
        .filter(|it| matches!(it.value, Value::Loop { .. }))
        .collect()
}

pub fn is_at_input(machine: &Machine) -> bool {
    matches!(machine.activity(), Activity::Waiting(Prompt::Input { .. }))
}
