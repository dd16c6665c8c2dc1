//! `zeddy info`.

use std::path::PathBuf;

use zeddy_basic::{program, sysvars, variables, word_at};
use zeddy_session::Options;
use zeddy_session::{Origin, Source};
use zeddy_tape::Program;

use crate::files::batch::{self, count};
use crate::status::{Status, print};

const MAX_VARIABLES: usize = 20;
const LONGEST_VARIABLE: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// Tapes, listings, built-in names, or folders to search
    #[arg(value_name = "PROGRAM", required = true)]
    paths: Vec<PathBuf>,
    /// Show only this one of a tape's programs
    #[arg(long, value_name = "NAME|NUMBER")]
    program: Option<String>,
    /// Read listings in this dialect [default: detected]
    #[arg(long, value_name = "NAME")]
    dialect: Option<zeddy_basic::listing::Dialect>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut options = Options::default();
    options.program = args.program;
    options.dialect = args.dialect.map(|dialect| dialect.to_string());
    let mut separator = "";
    batch::each(&args.paths, &options, "read", |source| {
        let text = describe(source, options.program.is_some());
        let separator = std::mem::replace(&mut separator, "\n");
        print(format_args!("{separator}{text}"))?;
        Ok(())
    })
}

fn describe(source: &Source, only_chosen: bool) -> String {
    let name = zeddy_session::printable_line(&source.name);
    if let Some(cartridge) = &source.cartridge {
        let kilobytes = cartridge.image().len() / 1024;
        return format!("{name}: TS1500 cartridge of {kilobytes}K\n");
    }
    let tape = &source.tape;
    let programs = count(tape.programs().len(), "program");
    let kind = match (&source.origin, tape.format()) {
        (Origin::BuiltIn(_), _) => "built-in program".to_owned(),
        (_, Some(format)) if tape.holds_loader_data() => {
            format!("{format} file with {programs}, and data for a program's own loader")
        }
        (_, Some(format)) => format!("{format} file with {programs}"),
        _ if source.machine.is_some() => "saved state".to_owned(),
        _ => "listing".to_owned(),
    };
    let mut text = format!("{name}: {kind}\n");
    for note in tape.notes() {
        text += &format!("  {note}\n");
    }
    for (index, program) in tape.programs().iter().enumerate() {
        if !only_chosen || index == source.index {
            text += &format!("  {} \"{}\"\n", index + 1, program.name_text());
            for (label, fact) in facts(program, &source.smallest(index)) {
                text += &format!("    {label:12}{fact}\n");
            }
        }
    }
    text
}

fn facts(program: &Program, smallest: &Program) -> [(&'static str, String); 5] {
    let memory = program.basic_memory();
    let lines = count(program::lines(&memory).count(), "line");
    let mut ram = match (smallest.ram_needed_kb(), smallest.ram_with_arrays_kb()) {
        (to_load, in_all) if in_all > to_load => {
            format!("{in_all}K with its arrays (loads in {to_load}K)")
        }
        (to_load, _) => format!("{to_load}K"),
    };
    let least = smallest.collapsed().ram_needed_kb();
    if least < smallest.ram_needed_kb() && smallest.fitted_to(least).is_ok() {
        ram += &format!("; `zeddy convert --ram {least}k` makes a tape that loads in {least}K");
    }
    let autostart = match (program.autostart_line(), program.first_line()) {
        (Some(line), _) if word_at(&memory, sysvars::NXTLIN) < sysvars::PROGRAM => {
            format!("line {line}, which is hidden in the system variables")
        }
        (Some(line), _) => format!("line {line}"),
        (None, Some(first)) if program.holds_variables() => {
            format!("none; start it with GOTO {first}, as RUN would clear its variables")
        }
        (None, Some(_)) => "none; start it with RUN".to_owned(),
        (None, None) => "none".to_owned(),
    };
    let machine = if program.is_zx80() {
        "ZX80"
    } else if program.saved_at_60_hz() {
        "TS1000 (60 Hz)"
    } else {
        "ZX81 (50 Hz)"
    };
    [
        ("Size:", format!("{} bytes, {lines}", program.image().len())),
        ("RAM needed:", ram),
        ("Autostart:", autostart),
        ("Variables:", summary_of_variables(&memory)),
        ("Machine:", machine.to_owned()),
    ]
}

fn summary_of_variables(memory: &zeddy_basic::Memory) -> String {
    let variables = variables::all(memory);
    let shorten = |variable: &variables::Variable| {
        let text = variable.to_string();
        match text.char_indices().nth(LONGEST_VARIABLE) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text,
        }
    };
    let mut shown: Vec<_> = variables.iter().take(MAX_VARIABLES).map(shorten).collect();
    if variables.len() > MAX_VARIABLES {
        shown.push(format!("and {} more", variables.len() - MAX_VARIABLES));
    }
    // Machine code and pictures are sometimes kept among the variables.
    let parsed: usize = variables
        .iter()
        .map(|variable| usize::from(variable.size))
        .sum();
    match variables::area(memory).len() - parsed {
        0 if shown.is_empty() => return "none".to_owned(),
        0 => {}
        bytes => shown.push(format!("{} of other data", count(bytes, "byte"))),
    }
    shown.join(", ")
}
