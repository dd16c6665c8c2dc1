//! The machine's state as text.

use zeddy_basic::sysvars::SystemVariable;
use zeddy_basic::variables::{Value, Variable};
use zeddy_basic::{charset, program};
use zeddy_machine::{Machine, T_STATES_PER_SECOND};
use zeddy_session::Emulator;

use super::reasons::describe;
use crate::engine::backtrace::StackFrame;
use crate::engine::debugger::{Debugger, Pause};
use crate::engine::reason::StopReason;
use crate::expression::basic::BasicValue;
use crate::expression::evaluation::Evaluation;
use crate::expression::variable_part::VariablePart;
use crate::stacks;
use crate::symbols::debug_info::DebugInfo;
use crate::symbols::source_map::{SourceLine, SourceMap};
use crate::z80::disassembler::{disassemble, hex};
use crate::z80::registers::Register;

/// On each side of the line that `list` is asked for.
const LINES_AROUND: usize = 4;
const MAX_REPEATS_SHOWN: usize = 3;
const INNER_FRAMES_SHOWN: usize = 12;
const OUTER_FRAMES_SHOWN: usize = 4;
const BYTES_PER_ROW: usize = 16;

/// Why the program has stopped, and where.
pub(super) fn pause(emulator: &Emulator, debugger: &Debugger, pause: &Pause) -> String {
    let (machine, reasons) = (emulator.machine(), pause.reasons.iter());
    let mut text: String = reasons
        .filter_map(|it| Some(describe(it, emulator, debugger)? + "\n"))
        .collect();
    if pause.reasons.contains(&StopReason::Paused) {
        // The terminal has echoed ^C.
        text.insert(0, '\n');
    }
    let source_map = &debugger.info.source_map;
    if let Some(line) = source_map.line_at(machine.cpu().pc) {
        text += &format!(
            "{}  {}\n",
            source_map.place(line),
            source_map.text(line).trim()
        );
    } else if !(pause.is_at_instruction && pause.reasons == [StopReason::Arrived]) {
        text.extend(
            stacks::line(machine)
                .map(|line| debugger.info.basic_line(&machine.basic_memory(), line) + "\n"),
        );
    }
    if pause.is_at_instruction {
        text += &instructions(machine, &debugger.info, machine.cpu().pc, 1);
    }
    text
}

/// `range` is empty, a line, or two with a comma. Nothing if it is none of those.
pub(super) fn listing(machine: &Machine, info: &DebugInfo, range: &str) -> Option<String> {
    let current = stacks::line(machine);
    let numbers: Vec<u16> = program::lines(machine.memory())
        .map(|line| line.number)
        .collect();
    let place = |number: u16| {
        numbers
            .iter()
            .position(|&line| line >= number)
            .unwrap_or(numbers.len())
    };
    let (first, end) = match range.split_once(',') {
        Some((first, last)) => (
            place(first.trim().parse().ok()?),
            place(last.trim().parse::<u16>().ok()?.saturating_add(1)),
        ),
        None => {
            let middle = place(if range.is_empty() {
                current.unwrap_or(0)
            } else {
                range.parse().ok()?
            });
            (
                middle.saturating_sub(LINES_AROUND),
                middle + LINES_AROUND + 1,
            )
        }
    };
    let row = |&number: &u16| {
        format!(
            "{} {}\n",
            if Some(number) == current { "=>" } else { "  " },
            match info.listed_place(number) {
                Some(_) => info.basic_line(&machine.basic_memory(), number),
                None => stacks::line_text(&machine.basic_memory(), number),
            }
        )
    };
    let rows: String = numbers.iter().take(end).skip(first).map(row).collect();
    Some(if rows.is_empty() {
        "No lines.\n".into()
    } else {
        rows
    })
}

/// From `first` to `last`, or else around `first`.
pub(super) fn source(
    machine: &Machine,
    source_map: &SourceMap,
    first: SourceLine,
    last: Option<u32>,
) -> Result<String, String> {
    let (file, around) = (source_map.file(first.file), LINES_AROUND as u32);
    let count = file.lines().len() as u32;
    if count == 0 {
        return Err(format!("{} can't be read", file.path.display()));
    } else if first.number > count {
        return Err(format!("{} has only {count} lines", file.name()));
    }
    let (start, end) = last.map_or(
        (first.number.saturating_sub(around), first.number + around),
        |last| (first.number, last),
    );
    let row = |number| {
        let line = SourceLine { number, ..first };
        let mark = if source_map.line_at(machine.cpu().pc) == Some(line) {
            "=>"
        } else {
            "  "
        };
        format!("{mark} {number:>4} {}", source_map.text(line))
            .trim_end()
            .to_owned()
            + "\n"
    };
    Ok((start.max(1)..=end.min(count)).map(row).collect())
}

/// Runaway recursion and a wrecked stack both have thousands of frames, of which the ends matter.
pub(super) fn backtrace(machine: &Machine, info: &DebugInfo, frames: &[StackFrame]) -> String {
    let mut runs = Vec::new();
    let mut depth = 0;
    for run in frames.chunk_by(PartialEq::eq) {
        match run.len() {
            ..=MAX_REPEATS_SHOWN => runs.extend((depth..depth + run.len()).map(|at| (at, 1))),
            count => runs.push((depth, count)),
        }
        depth += run.len();
    }
    let rows = |runs: &[(usize, usize)]| {
        String::from_iter(runs.iter().map(|&(depth, count)| {
            let row = format!("#{depth} {}\n", frame(machine, info, frames[depth]));
            match count {
                1 => row,
                _ => row + &format!("   and the same {} more times\n", count - 1),
            }
        }))
    };
    let (inner, outer) = (
        INNER_FRAMES_SHOWN,
        runs.len().saturating_sub(OUTER_FRAMES_SHOWN),
    );
    if outer <= inner + 1 {
        return rows(&runs);
    }
    let left_out = runs[outer].0 - runs[inner].0;
    rows(&runs[..inner]) + &format!("   and {left_out} more frames\n") + &rows(&runs[outer..])
}

fn frame(machine: &Machine, info: &DebugInfo, frame: StackFrame) -> String {
    match frame {
        StackFrame::Basic(line) => info.basic_line(&machine.basic_memory(), line),
        StackFrame::Code {
            address,
            entry,
            is_display,
        } => {
            let routine = info.routine_at(address, entry);
            let routine = routine.map_or(String::new(), |name| format!(" in {name}"));
            let display = if is_display {
                ", making the display"
            } else {
                ""
            };
            let (place, line) = (info.code_address(address), info.at_line(address));
            format!("{place}{routine}{line}{display}")
        }
    }
}

pub(super) fn variable(machine: &Machine, info: &DebugInfo, variable: &Variable) -> String {
    let name = &variable.name;
    match &variable.value {
        Value::Loop {
            value,
            limit,
            step,
            line,
        } => {
            format!(
                "{name} = {value}, in FOR {name} TO {limit} STEP {step} of {}\n",
                info.line_name(line.wrapping_sub(1))
            )
        }
        Value::Number(value) => format!("{name} = {value}\n"),
        Value::String(codes) => format!("{name} = {}\n", BasicValue::Text(codes.clone())),
        _ => {
            let elements = VariablePart::parse(&format!("{name}()"), machine)
                .map(|place| place.read(machine.memory()));
            format!(
                "{variable} = {}\n",
                Evaluation::Basic(elements.unwrap_or_default()).summary()
            )
        }
    }
}

pub(super) fn system_variable(variable: &SystemVariable, value: &Evaluation) -> String {
    format!("{:<8} at {} = {value}\n", variable.name, variable.address)
}

pub(super) fn registers(machine: &Machine) -> String {
    let cpu = machine.cpu();
    let value = |name: &str| Register::named(name).map_or(0, |register| register.get(cpu));
    let row = |info: &[&str]| {
        info.iter()
            .map(|name| format!("{name:<3} ${:04X}", value(name)))
            .collect::<Vec<_>>()
            .join("  ")
    };
    let flags: String = "SZ5H3PNC"
        .chars()
        .zip(0..)
        .map(|(flag, place)| {
            if value("f") << place & 0x80 != 0 {
                flag
            } else {
                '-'
            }
        })
        .collect();
    let interrupts = if cpu.iff1 { "on" } else { "off" };
    format!(
        "{}\n{}\n{}\nflags {flags}  i ${:02X}  r ${:02X}  im {}  interrupts {interrupts}{}\n",
        row(&["af", "bc", "de", "hl"]),
        row(&["af'", "bc'", "de'", "hl'"]),
        row(&["pc", "sp", "ix", "iy"]),
        cpu.i,
        cpu.r(),
        cpu.interrupt_mode,
        if cpu.halted { "  halted" } else { "" },
    )
}

pub(super) fn beam(machine: &Machine) -> String {
    let ((line, t_states), clock) = (machine.beam(), machine.clock());
    let (frame, seconds) = (
        machine.frames_shown(),
        clock as f64 / T_STATES_PER_SECOND as f64,
    );
    format!(
        "frame {frame}, line {line}, {t_states} T after line sync; {clock} T ({seconds:.3} s) since power-on\n"
    )
}

pub(super) fn instructions(machine: &Machine, info: &DebugInfo, mut at: u16, count: u16) -> String {
    let row = |_| {
        let instruction = disassemble(machine.memory(), at);
        let mark = if at == machine.cpu().pc { "=>" } else { "  " };
        let text = info.instruction_text(&instruction);
        let row = format!(
            "{mark} {}  {:<11}  {text}\n",
            info.code_address(at),
            hex(&instruction.bytes),
        );
        at = instruction.next_address();
        row
    };
    (0..count).map(row).collect()
}

pub(super) fn dump(machine: &Machine, start: u16, count: u16) -> String {
    let bytes: Vec<u8> = machine.memory()[start.into()..]
        .iter()
        .copied()
        .take(count.into())
        .collect();
    let row = |(bytes, at): (&[u8], u16)| {
        let text: String = bytes
            .iter()
            .map(|&code| {
                match (
                    charset::to_char(code),
                    charset::to_char(code & !charset::INVERSE),
                ) {
                    (Some(glyph), _) => glyph,
                    (_, Some(letter @ 'A'..='Z')) => letter.to_ascii_lowercase(),
                    _ => '·',
                }
            })
            .collect();
        format!("${at:04X}  {:<47}  {}\n", hex(bytes), text.trim_end())
    };
    bytes
        .chunks(BYTES_PER_ROW)
        .zip((start..=u16::MAX).step_by(BYTES_PER_ROW))
        .map(row)
        .collect()
}
