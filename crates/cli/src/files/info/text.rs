//! The facts for a person to read.

use zeddy_basic::analysis::LineSize;
use zeddy_basic::variables::Variable;
use zeddy_session::printable_line;

use super::facts::{FileFacts, Kind, ProgramFacts, Start};
use crate::files::batch::count;

const MAX_VARIABLES: usize = 20;
const LONGEST_VARIABLE: usize = 32;
const LONGEST_LINE: usize = 60;

pub(super) fn file(facts: &FileFacts, with_lines: bool) -> String {
    let kind = match &facts.kind {
        Kind::Cartridge { kilobytes, .. } => format!("TS1500 cartridge of {kilobytes}K"),
        Kind::Tape {
            format,
            programs,
            has_loader_data,
        } => {
            let more = if *has_loader_data {
                ", and data for a program's own loader"
            } else {
                ""
            };
            format!("{format} file with {}{more}", count(*programs, "program"))
        }
        Kind::BuiltIn => "built-in program".into(),
        Kind::State => "saved state".into(),
        Kind::Listing => "listing".into(),
    };
    let mut text = format!("{}: {kind}\n", printable_line(&facts.name));
    text.extend(facts.notes.iter().map(|note| format!("  {note}\n")));
    for program in &facts.programs {
        text += &format!("  {} \"{}\"\n", program.number, program.name);
        text.extend(
            rows(program)
                .into_iter()
                .map(|(label, fact)| format!("    {label:12}{fact}\n")),
        );
        text.extend(line_table(program).filter(|_| with_lines));
    }
    text
}

fn rows(program: &ProgramFacts) -> Vec<(&'static str, String)> {
    let mut ram = match (program.kb_to_load, program.kb_with_arrays) {
        (to_load, in_all) if in_all > to_load => {
            format!("{in_all}K with its arrays (loads in {to_load}K)")
        }
        (to_load, _) => format!("{to_load}K"),
    };
    if let Some(least) = program.kb_if_converted {
        ram += &format!("; `zeddy convert --ram {least}k` makes a tape that loads in {least}K");
    }
    let autostart = match &program.start {
        Start::Automatic {
            name,
            is_hidden: true,
            ..
        } => format!("{name}, which is hidden in the system variables"),
        Start::Automatic { name, .. } => name.clone(),
        Start::Goto(first) => {
            format!("none; start it with GOTO {first}, as RUN would clear its variables")
        }
        Start::Run => "none; start it with RUN".into(),
        Start::None => "none".into(),
    };
    let mut rows = vec![
        (
            "Size:",
            format!(
                "{} bytes, {}",
                program.bytes,
                count(program.lines.len(), "line")
            ),
        ),
        ("RAM needed:", ram),
        ("Autostart:", autostart),
        ("Variables:", variables(program)),
        ("Machine:", program.machine.into()),
    ];
    if let Some(sizes) = &program.sizes {
        let parts = format!(
            "program {} (hidden numbers {}), variables {}, screen {}, system {}",
            sizes.program,
            sizes.hidden_numbers(),
            sizes.variables,
            sizes.screen,
            sizes.system
        );
        let fit = program.excesses.map(|(kb, bytes)| match bytes {
            0 => format!("loads in {kb}K"),
            _ => format!("misses {kb}K by {}", count(bytes, "byte")),
        });
        rows.extend([("Bytes:", parts), ("Small RAM:", fit.join(", "))]);
    }
    rows
}

fn line_table(program: &ProgramFacts) -> Option<String> {
    let row = |(text, size): (&String, &LineSize)| {
        let text = String::from_iter(text.trim().chars().take(LONGEST_LINE));
        format!(
            "{:>9}{:>8}  {:>4} {text}\n",
            size.bytes, size.hidden, size.number
        )
    };
    let rows = program.lines.iter().zip(&program.sizes.as_ref()?.lines);
    Some(format!(
        "    bytes  hidden\n{}",
        String::from_iter(rows.map(row))
    ))
}

fn variables(program: &ProgramFacts) -> String {
    let shorten = |variable: &Variable| {
        let text = variable.to_string();
        match text.char_indices().nth(LONGEST_VARIABLE) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text,
        }
    };
    let mut shown = Vec::from_iter(program.variables.iter().take(MAX_VARIABLES).map(shorten));
    if program.variables.len() > MAX_VARIABLES {
        shown.push(format!(
            "and {} more",
            program.variables.len() - MAX_VARIABLES
        ));
    }
    match program.other_data_bytes {
        0 if shown.is_empty() => return "none".into(),
        0 => {}
        bytes => shown.push(format!("{} of other data", count(bytes, "byte"))),
    }
    shown.join(", ")
}
