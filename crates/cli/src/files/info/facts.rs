//! What can be told of a file without running it.

use zeddy_basic::analysis::Sizes;
use zeddy_basic::variables::{self, Variable};
use zeddy_basic::{program, sysvars, word_at};
use zeddy_session::{Origin, Source};
use zeddy_tape::{Format, Program};

pub(super) struct FileFacts {
    pub name: String,
    pub kind: Kind,
    pub notes: Vec<String>,
    pub programs: Vec<ProgramFacts>,
}

pub(super) enum Kind {
    Tape {
        format: Format,
        programs: usize,
        has_loader_data: bool,
    },
    Cartridge {
        kilobytes: usize,
        hash: String,
    },
    BuiltIn,
    State,
    Listing,
}

pub(super) struct ProgramFacts {
    /// Its place in the file, from 1.
    pub number: usize,
    pub name: String,
    pub hash: String,
    pub bytes: usize,
    /// Each line's statement.
    pub lines: Vec<String>,
    /// A ZX80 keeps its program differently, and has none.
    pub sizes: Option<Sizes>,
    /// For 1K and 2K, by how many bytes it is too big to load, even with its screen collapsed.
    pub excesses: [(usize, usize); 2],
    pub kb_to_load: usize,
    pub kb_with_arrays: usize,
    /// The less RAM that it would load in, with the spaces taken out of its screen.
    pub kb_if_converted: Option<usize>,
    pub start: Start,
    pub variables: Vec<Variable>,
    /// Machine code and pictures are sometimes kept among the variables.
    pub other_data_bytes: usize,
    pub machine: &'static str,
}

pub(super) enum Start {
    Automatic {
        line: u16,
        /// What its author calls it.
        name: String,
        is_hidden: bool,
    },
    /// RUN would clear its variables.
    Goto(u16),
    Run,
    None,
}

impl FileFacts {
    pub(super) fn of(source: &Source, only_chosen: bool) -> Self {
        let tape = &source.tape;
        let kind = match (&source.cartridge, &source.origin, tape.format()) {
            (Some(cartridge), ..) => Kind::Cartridge {
                kilobytes: cartridge.image().len() / 1024,
                hash: sha1(cartridge.image()),
            },
            (_, Origin::BuiltIn(_), _) => Kind::BuiltIn,
            (_, _, Some(format)) => Kind::Tape {
                format,
                programs: tape.programs().len(),
                has_loader_data: tape.holds_loader_data(),
            },
            _ if source.machine.is_some() => Kind::State,
            _ => Kind::Listing,
        };
        let is_shown =
            |&index: &usize| source.cartridge.is_none() && (!only_chosen || index == source.index);
        let shown = (0..tape.programs().len()).filter(is_shown);
        Self {
            name: source.name.clone(),
            kind,
            notes: tape.notes().iter().map(ToString::to_string).collect(),
            programs: shown.map(|index| ProgramFacts::of(source, index)).collect(),
        }
    }
}

impl ProgramFacts {
    fn of(source: &Source, index: usize) -> Self {
        let (program, smallest) = (&source.tape.programs()[index], source.smallest(index));
        let memory = program.basic_memory();
        let variables = variables::all(&memory);
        let in_variables: usize = variables.iter().map(|it| usize::from(it.size)).sum();
        let listing = || source.choose(index)?.listing();
        let least = smallest.collapsed().ram_needed_kb();
        let least_bytes = program.collapsed().ram_needed_bytes();
        let can_shrink = least < smallest.ram_needed_kb() && smallest.fitted_to(least).is_ok();
        Self {
            number: index + 1,
            name: program.name_text(),
            hash: hash(program),
            bytes: program.image().len(),
            lines: program::lines(&memory).map(|line| line.text()).collect(),
            sizes: (!program.is_zx80()).then(|| Sizes::of(&memory)),
            excesses: [1, 2].map(|kb| (kb, least_bytes.saturating_sub(kb * 1024))),
            kb_to_load: smallest.ram_needed_kb(),
            kb_with_arrays: smallest.ram_with_arrays_kb(),
            kb_if_converted: can_shrink.then_some(least),
            start: match (program.autostart_line(), program.first_line()) {
                (Some(line), _) => Start::Automatic {
                    line,
                    name: listing().unwrap_or_default().line_name(line),
                    is_hidden: word_at(&memory, sysvars::NXTLIN) < sysvars::PROGRAM,
                },
                (None, Some(first)) if program.holds_variables() => Start::Goto(first),
                (None, Some(_)) => Start::Run,
                (None, None) => Start::None,
            },
            other_data_bytes: variables::area(&memory).len() - in_variables,
            variables,
            machine: match (program.is_zx80(), program.saved_at_60_hz()) {
                (true, _) => "ZX80",
                (_, true) => "TS1000 (60 Hz)",
                (_, false) => "ZX81 (50 Hz)",
            },
        }
    }
}

/// Of all its bytes, but for those that tell only of the machine and the moment that saved it.
fn hash(program: &Program) -> String {
    let is_incidental = |address: usize| {
        let ranges = [
            sysvars::LAST_K..=sysvars::MARGIN,
            sysvars::FRAMES..=sysvars::FRAMES + 1,
        ];
        !program.is_zx80() && ranges.iter().any(|it| it.contains(&(address as u16)))
    };
    let bytes = (usize::from(program.start_address())..).zip(program.image());
    let bytes = bytes.map(|(address, &byte)| if is_incidental(address) { 0 } else { byte });
    sha1(&Vec::from_iter(bytes))
}

fn sha1(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}
