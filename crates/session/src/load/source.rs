//! A program that has been opened, and where it came from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_basic::listing::SourceLines;
use zeddy_basic::{image, program};
use zeddy_machine::Cartridge;
use zeddy_programs::BuiltIn;
use zeddy_tape::{Format, Program, Snapshot, Tape};

use crate::symbols::listing::{LISTING_EXTENSIONS, Listing};
use crate::{Error, Notice};

/// Whether a file's extension is that of a tape or a listing.
pub fn is_named_as_program(path: &Path) -> bool {
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    Format::of_extension(&extension).is_some_and(Format::has_own_extension)
        || LISTING_EXTENSIONS.contains(&extension.as_str())
}

/// What a program was made from.
#[derive(Clone, Debug)]
pub enum Origin {
    Tape,
    Listing { source_lines: SourceLines },
    BuiltIn(&'static BuiltIn),
}

/// The machine that a [`Source`]'s program was found in.
#[derive(Clone, Debug)]
pub enum SavedMachine {
    /// The bytes of one of zeddy's own states.
    State(Arc<[u8]>),
    /// EightyOne's.
    Snapshot(Arc<Snapshot>),
}

/// A tape that is ready to load, and where it came from.
#[derive(Clone, Debug)]
pub struct Source {
    /// What to call it in a message.
    pub name: String,
    pub path: Option<PathBuf>,
    /// What the chosen program was made from.
    pub origin: Origin,
    pub tape: Arc<Tape>,
    /// Which of the tape's programs to load.
    pub index: usize,
    /// Guesses and skipped parts that the user should be told of.
    pub notes: Vec<Notice>,
    /// The tape's programs that were built from listings, by their places on it.
    pub listings: BTreeMap<usize, Origin>,
    pub machine: Option<SavedMachine>,
    /// If the file is a cartridge, its tape holds only an empty program.
    pub cartridge: Option<Cartridge>,
    /// Whether a program is only the whole lines of a damaged one. See [`Self::salvage`].
    pub is_salvaged: bool,
}

impl Source {
    /// A tape's first program, with nothing to tell of it.
    pub fn of_tape(name: &str, tape: Arc<Tape>) -> Self {
        Self {
            name: name.to_owned(),
            path: None,
            origin: Origin::Tape,
            tape,
            index: 0,
            notes: Vec::new(),
            listings: BTreeMap::new(),
            machine: None,
            cartridge: None,
            is_salvaged: false,
        }
    }

    /// A line for each program of the tape or zip, for a menu: `2 "MAZE" (listing, 1K)`.
    pub fn choices(&self) -> Vec<String> {
        let describe = |(index, program): (usize, &Program)| {
            let kind = if self.listings.contains_key(&index) {
                "listing, "
            } else {
                ""
            };
            let (name, kilobytes) = (
                program.name_text(),
                self.smallest(index).ram_with_arrays_kb(),
            );
            format!("{} \"{name}\" ({kind}{kilobytes}K)", index + 1)
        };
        self.tape
            .programs()
            .iter()
            .enumerate()
            .map(describe)
            .collect()
    }

    /// One of the tape's programs, as the smallest machine would be given it. A listing is built
    /// for the RAM that it is to run in.
    pub fn smallest(&self, index: usize) -> Program {
        let program = &self.tape.programs()[index];
        if self.listings.contains_key(&index) {
            program.collapsed()
        } else {
            program.clone()
        }
    }

    /// The same file with another of its [`Self::choices`] chosen, counted from 0.
    pub fn choose(&self, index: usize) -> Option<Self> {
        let origin = match self.origin {
            Origin::BuiltIn(_) => &self.origin,
            _ => self.listings.get(&index).unwrap_or(&Origin::Tape),
        };
        (index < self.tape.programs().len()).then(|| Self {
            origin: origin.clone(),
            index,
            ..self.clone()
        })
    }

    pub fn program(&self) -> &Program {
        &self.tape.programs()[self.index]
    }

    /// What the chosen program's lines are called, if it was built from a listing.
    pub fn listing(&self) -> Option<Listing> {
        let Origin::Listing { source_lines } = &self.origin else {
            return None;
        };
        let path = self
            .path
            .clone()
            .unwrap_or_else(|| self.name.clone().into());
        Some(Listing {
            path,
            lines: source_lines.clone(),
        })
    }

    /// Refuses a cartridge, for a tool that reads programs from tapes.
    pub fn require_tape(&self) -> Result<(), Error> {
        let problem = "this is a TS1500 cartridge, which holds no tape to list or convert; `zeddy run` runs it";
        match self.cartridge {
            Some(_) => Err(Error::in_file(self.name.as_ref(), problem)),
            None => Ok(()),
        }
    }

    /// The built-in program with the same lines, however this one was loaded.
    pub fn built_in(&self) -> Option<&'static BuiltIn> {
        let memory = self.program().basic_memory();
        zeddy_programs::ALL
            .iter()
            .find(|it| program::area(&image::to_memory(it.tape)) == program::area(&memory))
    }
}
