//! Telling from a program, or from how it stops, that it wants other memory, and what to try.

use std::cmp::Ordering;

use zeddy_basic::charset::token;
use zeddy_basic::program::{self, Line};
use zeddy_basic::{Memory, Report, screen, sysvars, word_at};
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
                    let cause = format!("line {line} wants another RAMTOP");
                    return Some(trying(&cause, remedy_for(wanted, ram)));
                }
                let asked = kilobytes_asked_for(memory).unwrap_or(ram.kilobytes() + 1);
                let top = Ram::at_least(asked).max(Ram::K16).top();
                (asks_for_memory(memory) && ramtop < top)
                    .then(|| trying("the program asks for more memory", remedy_for(top, ram)))
            }
            Event::Ready => {
                let (line, wanted) = pokes_over_stack(memory)?;
                let cause = format!("line {line} POKEs over the stack");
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
    let words = text.split(|sign: char| !sign.is_ascii_alphanumeric());
    words.map(Into::into).collect()
}

/// The line whose test of RAMTOP has just led to this report, and a RAMTOP that passes it.
fn failed_ramtop_test(memory: &Memory, report: Report) -> Option<(u16, u16)> {
    let lines: Vec<Line> = program::lines(memory).collect();
    let last = lines.iter().position(|line| line.number == report.line)?;
    let ramtop = word_at(memory, sysvars::RAMTOP);
    let nearest = lines[..=last].iter().rev().take(LINES_TO_REFUSE);
    nearest.into_iter().find_map(|line| {
        let text = line.text();
        let (test, action) = text.strip_prefix("IF ")?.split_once(" THEN ")?;
        let (read, rest) = test.split_at(test.find(['<', '=', '>'])?);
        let (signs, number) = rest.split_at(rest.find(|sign| !"<=>".contains(sign))?);
        let unit = match (read.contains("16388"), read.contains("16389")) {
            (true, true) => 1,
            (false, true) if !read.contains("256") => 256,
            (false, true) => 1,
            _ => return None,
        };
        let number = leading_number(number)?;
        let holds = |value: u16| match value.cmp(&number) {
            Ordering::Less => signs.contains('<'),
            Ordering::Equal => signs.contains('='),
            Ordering::Greater => signs.contains('>'),
        };
        // A test that passes either jumps over the refusal, or does nothing.
        let passes = |value: u16| match action.strip_prefix("GOTO ").map(leading_number) {
            Some(Some(target)) if target > report.line => holds(value),
            _ => !holds(value),
        };
        let step = if unit == 1 { 256 } else { 1 };
        let near = [
            number,
            number.saturating_sub(step),
            number.saturating_add(step),
        ];
        let wanted = near.into_iter().find(|&value| passes(value))?;
        let wanted = wanted.checked_mul(unit)?;
        let is_refusal = report.code != 0 || report.line == line.number;
        (is_refusal && !passes(ramtop / unit) && wanted >= crate::Options::LOWEST_RAMTOP)
            .then_some((line.number, wanted))
    })
}

/// A line that would POKE its way through the stack, and a RAMTOP that keeps the stack below both
/// that and the machine code which the program calls.
fn pokes_over_stack(memory: &Memory) -> Option<(u16, u16)> {
    /// Under RAMTOP, by this much, is a return address that every statement needs.
    const IN_USE: u16 = 4;
    let in_use = word_at(memory, sysvars::RAMTOP).checked_sub(IN_USE)?;
    let free = word_at(memory, sysvars::STKEND)..in_use;
    let starting = |token: u8| {
        let lines = program::lines(memory).filter(move |line| line.bytes.first() == Some(&token));
        lines.map(|line| (line.number, line.text()))
    };
    let (poke, lowest) = starting(token::FOR).find_map(|(number, text)| {
        let (name, limits) = text.strip_prefix("FOR ")?.split_once('=')?;
        let (first, last) = limits.split_once(" TO ")?;
        let (first, last) = (leading_number(first)?, leading_number(last)?);
        let (low, high) = (first.min(last), first.max(last));
        let ending = format!("NEXT {name}");
        (free.contains(&low) && high >= in_use).then_some(())?;
        let (end, _) = starting(token::NEXT).find(|it| it.0 > number && it.1 == ending)?;
        let is_inside = |it: &(u16, String)| {
            (number..end).contains(&it.0) && it.1.starts_with(&format!("POKE {name},"))
        };
        Some((starting(token::POKE).find(is_inside)?.0, low))
    })?;
    let lines = program::lines(memory).map(|line| line.text());
    let calls = lines.filter_map(|text| leading_number(text.split_once("USR ")?.1));
    Some((
        poke,
        calls.filter(|it| free.contains(it)).fold(lowest, u16::min),
    ))
}

/// The number that `text` starts with, as it is or given to VAL.
fn leading_number(text: &str) -> Option<u16> {
    let text = text.trim_start().trim_start_matches("VAL \"");
    let end = text.find(|sign: char| !sign.is_ascii_digit());
    text[..end.unwrap_or(text.len())].parse().ok()
}
