//! Comparing what a step expects with what the machine holds.

pub(crate) mod hang;
pub(crate) mod paper;
pub(crate) mod registers;
pub(crate) mod screen;
pub(crate) mod sound;
pub(crate) mod variables;

use std::fmt::Display;
use std::sync::Arc;

use zeddy_basic::word_at;
use zeddy_machine::Prompt;
use zeddy_session::Emulator;
use zeddy_z80::Z80;

use crate::event_log::EventLog;
use crate::outcome::Mismatch;
use crate::scenario::{Bounds, Contents, Expectation, File, State, Variant};
use crate::update::Snapshot;

type Result = std::result::Result<(), Mismatch>;

/// All that an expectation can be about.
pub(crate) struct Facts<'a> {
    pub emulator: &'a Emulator,
    pub cpu: &'a Z80,
    pub t_states: u64,
    pub stack_depth: u64,
    pub least_free_memory: Option<u16>,
    pub events: &'a EventLog,
    pub heard: &'a sound::NoteFinder,
    pub file: &'a Arc<File>,
    pub variant: &'a Variant,
}

/// Given `updates`, a snapshot that differs is added to them and is no failure.
pub(crate) fn check(
    expectation: &Expectation,
    facts: &Facts,
    updates: Option<&mut Vec<Snapshot>>,
) -> Result {
    let emulator = facts.emulator;
    match expectation {
        Expectation::Text {
            pattern,
            row,
            column,
        } => screen::text(emulator, pattern, *row, *column),
        Expectation::Absent(pattern) => screen::absent(emulator, pattern),
        Expectation::Screen { text, span } => screen::inline(facts, text, span, updates),
        Expectation::Snapshot(name) => screen::snapshot(facts, name, updates),
        Expectation::Picture(name) => screen::picture(facts, name, updates),
        Expectation::Report(expected) => match emulator.report() {
            Some(found) if expected.matches(found) => Ok(()),
            Some(found) => Err(differs(
                "the report",
                expected,
                format!("{found} ({})", emulator.explain(found)),
            )),
            None => Err(differs("the report", expected, "no report")),
        },
        Expectation::State(expected) => equal(
            "the machine's state",
            expected.name(),
            state(emulator, facts.events).name(),
        ),
        Expectation::Hangs(expected) => match (hang::find(emulator).0, expected) {
            (Some(line), false) => Err(format!(
                "the program hangs at {}, in a loop that nothing leaves and that changes nothing",
                emulator.line_name(line)
            )
            .into()),
            (None, true) => Err("the program does not hang".into()),
            _ => Ok(()),
        },
        Expectation::Line(expected) => {
            let name = |line| emulator.listing().short_name(line);
            match emulator.current_line() {
                Some(found) if found == *expected => Ok(()),
                found => Err(differs(
                    "the BASIC line",
                    name(*expected),
                    found.map_or("no line".into(), name),
                )),
            }
        }
        Expectation::Variable {
            name,
            subscripts,
            value,
        } => variables::check(&emulator.machine().basic_memory(), name, subscripts, value),
        Expectation::Memory {
            name,
            address,
            contents,
        } => memory(emulator, name, *address, contents),
        Expectation::Register(register, bounds) => {
            within(register, *bounds, register.get(facts.cpu))
        }
        Expectation::TStates(bounds) if bounds.contains(facts.t_states) => Ok(()),
        Expectation::TStates(bounds) => {
            Err(differs("the count of T-states", bounds, facts.t_states))
        }
        Expectation::StackDepth(bounds) if bounds.contains(facts.stack_depth) => Ok(()),
        Expectation::StackDepth(bounds) => {
            Err(differs("the depth of the stack", bounds, facts.stack_depth))
        }
        Expectation::FreeMemory(bounds) => match facts.least_free_memory {
            Some(bytes) if bounds.contains(bytes.into()) => Ok(()),
            Some(bytes) => Err(differs("the least free memory", bounds, bytes)),
            None => Err(differs(
                "the least free memory",
                bounds,
                "no ZX81 BASIC line has run",
            )),
        },
        Expectation::Sound(expected) => sound::check(facts.heard, expected),
        Expectation::PaperText(expected) => paper::text(emulator, expected),
        Expectation::PaperPicture(name) => screen::paper(facts, name, updates),
        Expectation::OneOf(choices) => one_of(choices, facts),
        Expectation::Saved(name) => match &facts.events.saved[..] {
            saved if saved.iter().any(|saved| saved.eq_ignore_ascii_case(name)) => Ok(()),
            [] => Err(differs("what was saved", name, "nothing")),
            saved => Err(differs("what was saved", name, saved.join(", "))),
        },
    }
}

/// No snapshot among the choices is updated, since no one can tell which was meant.
fn one_of(choices: &[Vec<Expectation>], facts: &Facts) -> Result {
    let mut all: Mismatch = format!("none of the {} choices holds", choices.len()).into();
    for (number, choice) in (1..).zip(choices) {
        let Err(mismatch) = choice.iter().try_for_each(|it| check(it, facts, None)) else {
            return Ok(());
        };
        all.diff.push(format!("  {number}: {}", mismatch.message));
        all.diff.extend(mismatch.diff);
    }
    Err(all)
}

fn differs(subject: impl Display, expected: impl Display, found: impl Display) -> Mismatch {
    Mismatch {
        advice: None,
        message: format!("{subject} is not as expected"),
        diff: vec![format!("- {expected}"), format!("+ {found}")],
        pictures: None,
    }
}

fn equal<T: PartialEq + Display>(subject: impl Display, expected: T, found: T) -> Result {
    if expected == found {
        Ok(())
    } else {
        Err(differs(subject, expected, found))
    }
}

fn within(subject: impl Display, bounds: Bounds, found: u16) -> Result {
    let in_both_bases = |value: u64| {
        if value < 10 {
            value.to_string()
        } else {
            format!("{value} (${value:02X})")
        }
    };
    if bounds.contains(found.into()) {
        return Ok(());
    }
    let expected = if bounds.min == bounds.max {
        in_both_bases(bounds.min)
    } else {
        bounds.to_string()
    };
    Err(differs(subject, expected, in_both_bases(found.into())))
}

pub(crate) fn state(emulator: &Emulator, events: &EventLog) -> State {
    match emulator.machine().prompt() {
        None => State::Running,
        Some(_) if events.is_refusing => State::Refused,
        Some(Prompt::Input { .. }) => State::Input,
        Some(Prompt::Report(_)) => State::Report,
        Some(Prompt::Command) => State::Editor,
    }
}

fn memory(emulator: &Emulator, name: &str, address: u16, contents: &Contents) -> Result {
    const ROW_BYTES: usize = 16;
    const MAX_ROWS: usize = 8;
    let subject = format!("the memory at {name} (${address:04X})");
    let found = &emulator.memory()[address.into()..];
    let expected = match contents {
        Contents::Byte(bounds) => return within(subject, *bounds, found[0].into()),
        Contents::Word(bounds) => {
            return within(subject, *bounds, word_at(emulator.memory(), address));
        }
        Contents::Bytes(expected) if found.starts_with(expected) => return Ok(()),
        Contents::Bytes(expected) => expected,
    };
    let rows = expected
        .chunks(ROW_BYTES)
        .zip(found[..expected.len()].chunks(ROW_BYTES));
    let wrong_rows = (usize::from(address)..)
        .step_by(ROW_BYTES)
        .zip(rows)
        .filter(|(_, (expected, found))| expected != found);
    let diff = wrong_rows
        .take(MAX_ROWS)
        .flat_map(|(address, (expected, found))| {
            [('-', expected), ('+', found)].map(|(sign, bytes)| {
                let hex: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
                format!("{sign} ${address:04X}: {}", hex.join(" "))
            })
        });
    Err(Mismatch {
        diff: diff.collect(),
        ..format!("{subject} is not as expected").into()
    })
}
