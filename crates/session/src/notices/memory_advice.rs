//! Telling from a program, or from how it stops, that it wants other memory, and what to try.

use zeddy_basic::analysis::{Line, Program, Value, constant, evaluate};
use zeddy_basic::charset::token;
use zeddy_basic::syntax::{Node, NodeKind};
use zeddy_basic::{Memory, Report, program, screen, sysvars, word_at};
use zeddy_machine::{Event, Ram};

use crate::settings::{Setting, SettingKey};
use crate::{Emulator, Notice, Remedy, phrase};

const OUT_OF_MEMORY: u8 = 4;
/// A program that refuses to run stops within this many lines of its test, counting that one.
const LINES_TO_REFUSE: usize = 4;

impl Emulator {
    /// What to tell the user, if this event may have come of the size of RAM or of RAMTOP.
    pub(crate) fn memory_advice(&self, event: &Event) -> Option<Notice> {
        if self.machine.is_zx80_basic() {
            return None;
        }
        let (memory, ram) = (self.memory(), self.machine.ram_with_addons());
        let ramtop = word_at(memory, sysvars::RAMTOP);
        let trying = |cause: &str, remedy| Notice::new(cause).advise(phrase!["try ", remedy]);
        match *event {
            Event::Report(report) if report.code == OUT_OF_MEMORY => {
                let cause = "BASIC has run out of memory";
                let program = self.source.as_ref().map(|it| it.program());
                let arrays = program.map_or(0, |it| it.ram_with_arrays_kb());
                let more = match ramtop {
                    _ if ram < Ram::K16 => Ram::K16,
                    _ if ramtop < 0x8000 && self.options.ramtop.is_some() => {
                        let advice = phrase!["try a higher ", Remedy::Change(SettingKey::Ramtop)];
                        return Some(Notice::new(cause).advise(advice));
                    }
                    ..0xC000 => Ram::K32,
                    0xC000..0xFF00 => Ram::K48,
                    _ => return None,
                };
                Some(trying(
                    cause,
                    remedy_for(more.max(Ram::at_least(arrays)).top(), ram),
                ))
            }
            Event::Report(report) => {
                if let Some((line, wanted)) = failed_ramtop_test(memory, report) {
                    let cause = format!("{} wants another RAMTOP", self.line_name(line));
                    return Some(trying(&cause, remedy_for(wanted, ram)));
                }
                let asked = kilobytes_asked_for(memory).unwrap_or(ram.kilobytes() + 1);
                let top = Ram::at_least(asked).max(Ram::K16).top();
                (asks_for_memory(memory) && ramtop < top)
                    .then(|| trying("the program asks for more memory", remedy_for(top, ram)))
            }
            Event::Ready => {
                let (line, wanted) = pokes_over_stack(memory)?;
                let cause = format!("{} POKEs over the stack", self.line_name(line));
                Some(trying(&cause, Remedy::set(Setting::Ramtop(Some(wanted)))))
            }
            _ => None,
        }
    }
}

/// The settings that give this RAMTOP, for a machine that has `ram`.
pub(crate) fn remedy_for(ramtop: u16, ram: Ram) -> Remedy {
    let needed = Ram::under(ramtop);
    let (more, top) = (Setting::Ram(Some(needed)), Setting::Ramtop(Some(ramtop)));
    Remedy::Set(match needed {
        Ram::K16 if ram < Ram::K16 && ramtop == Ram::K16.top() => vec![more],
        _ if needed > ram.min(Ram::K16) => vec![more, top],
        _ => vec![top],
    })
}

/// Whether the screen says, in English, that there is too little memory.
pub(crate) fn asks_for_memory(memory: &Memory) -> bool {
    let words = words_on_screen(memory);
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    has(&["RAM", "RAMPACK", "MEMORY"])
        && (has(&[
            "NEED",
            "NEEDS",
            "NEEDED",
            "REQUIRES",
            "REQUIRED",
            "INSUFFICIENT",
        ]) || has(&["NOT"]) && has(&["ENOUGH"]))
}

/// The first size of RAM on the screen, as in `32K`.
fn kilobytes_asked_for(memory: &Memory) -> Option<usize> {
    let size = |word: &String| word.trim_end_matches('B').strip_suffix('K')?.parse().ok();
    words_on_screen(memory).iter().find_map(size)
}

fn words_on_screen(memory: &Memory) -> Vec<String> {
    let text = screen::rows(memory).join(" ").to_ascii_uppercase();
    // Inverse digits are in brackets.
    let text = text.replace(['[', ']'], "");
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    words.map(Into::into).collect()
}

/// The line whose test of RAMTOP has just led to this report, and a RAMTOP that passes it.
fn failed_ramtop_test(memory: &Memory, report: Report) -> Option<(u16, u16)> {
    program::lines(memory).find(|line| line.bytes.contains(&token::PEEK))?;
    let program = Program::from_memory(memory);
    let last = program
        .lines
        .iter()
        .position(|it| it.number == report.line)?;
    let mut nearest = program.lines[..=last].iter().rev().take(LINES_TO_REFUSE);
    nearest.find_map(|line| {
        let test = *line.conditions().first()?;
        // A test that passes either jumps over the refusal, or does nothing.
        let jump = line.line_operand().filter(|it| it.0 == token::GOTO);
        let jumps_over = jump.and_then(|it| constant(it.1).word()) > Some(report.line);
        let passes = |ramtop| Some(with_ramtop(test, ramtop)? == jumps_over);
        let is_refusal = report.code != 0 || report.line == line.number;
        (is_refusal && !passes(word_at(memory, sysvars::RAMTOP))?).then_some(())?;

        let limit = test
            .ungrouped()
            .children()
            .into_iter()
            .find_map(|it| constant(it).word())?;
        // A test of the high byte alone counts in pages.
        let limit = if limit < 256 { limit * 256 } else { limit };
        let near = [limit, limit.saturating_sub(256), limit.saturating_add(256)];
        let wanted = near.into_iter().find(|&it| passes(it) == Some(true))?;
        (wanted >= crate::Options::LOWEST_RAMTOP).then_some((line.number, wanted))
    })
}

/// Whether a condition holds, if RAMTOP settles that.
fn with_ramtop(condition: Node, ramtop: u16) -> Option<bool> {
    let peeked = |node: Node| {
        let address = node
            .last_child()
            .filter(|_| *node.kind() == NodeKind::Unary(token::PEEK))?;
        let offset = constant(address).word()?.checked_sub(sysvars::RAMTOP)?;
        let byte = *ramtop.to_le_bytes().get(usize::from(offset))?;
        Some(Value::OneOf(vec![i32::from(byte).into()]))
    };
    Some(!evaluate(condition, peeked).number()?.is_zero())
}

/// A line that would POKE its way through the stack, and a RAMTOP that keeps the stack below both
/// that and the machine code which the program calls.
fn pokes_over_stack(memory: &Memory) -> Option<(u16, u16)> {
    /// Under RAMTOP, by this much, is a return address that every statement needs.
    const IN_USE: u16 = 4;
    let in_use = word_at(memory, sysvars::RAMTOP).checked_sub(IN_USE)?;
    let free = word_at(memory, sysvars::STKEND)..in_use;
    // Every start comes here, and few programs need their trees made.
    program::lines(memory).find(|line| line.bytes.first() == Some(&token::POKE))?;
    let lines = Program::from_memory(memory).lines;
    let (poke, lowest) = lines.iter().enumerate().find_map(|(index, line)| {
        let (name, _) = line.loop_variable(token::FOR)?;
        let operands = line.action()?.1.children();
        let (first, last) = (constant(operands[1]).word()?, constant(operands[2]).word()?);
        let (low, high) = (first.min(last), first.max(last));
        (free.contains(&low) && high >= in_use).then_some(())?;
        let ends = |line: &Line| {
            line.loop_variable(token::NEXT)
                .is_some_and(|it| it.0 == name)
        };
        let body = &lines[index..][..lines[index..].iter().position(ends)?];
        let pokes_there = |line: &&Line| {
            let poke = line
                .action()
                .filter(|it| it.0 == token::POKE && !line.is_conditional());
            poke.and_then(|it| it.1.children()[0].variable())
                .is_some_and(|it| it.0 == name)
        };
        Some((body.iter().find(pokes_there)?.number, low))
    })?;
    let calls = lines.iter().flat_map(Line::nodes);
    let calls = calls.filter(|node| *node.kind() == NodeKind::Unary(token::USR));
    let addresses = calls.filter_map(|call| constant(call.last_child()?).word());
    Some((
        poke,
        addresses
            .filter(|it| free.contains(it))
            .fold(lowest, u16::min),
    ))
}
