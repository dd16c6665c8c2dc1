//! The BASIC program as a file for the editor: its own listing, or one that is written for a tape.
//!
//! Editors keep breakpoints by path from run to run, so each tape's listing has a path of its own
//! that stays the same.

use std::path::{Path, PathBuf};

use zeddy_basic::listing::SourceLines;
use zeddy_basic::program;
use zeddy_debug::stacks;
use zeddy_session::files::Files;
use zeddy_session::{Emulator, Error, Listing, Origin};

/// Beside a tape's listing, this file holds the tape's path.
const TAPE_NOTE: &str = "tape.txt";

/// The folder that has a subfolder for each tape's listing.
pub struct TapeListings(pub PathBuf);

impl TapeListings {
    pub(crate) fn holds(&self, path: &Path) -> bool {
        let disk = Files::disk();
        disk.resolve(path).starts_with(disk.resolve(&self.0))
    }

    /// The tape that a file is the listing of. The listing alone lacks its variables and code.
    pub fn tape_of(&self, listing: &Path) -> Option<String> {
        let note = Some(listing.with_file_name(TAPE_NOTE)).filter(|_| self.holds(listing))?;
        Files::disk().read_text(&note).ok()
    }

    /// Lists the program, which must have been loaded.
    pub(crate) fn write(&self, emulator: &Emulator) -> Result<Listing, Error> {
        let (source, disk) = (emulator.source(), Files::disk());
        let name = source.map_or("program", |source| &source.name);
        let tape = source.and_then(|source| match (&source.path, &source.origin) {
            (Some(path), _) => Some(disk.resolve(path).display().to_string()),
            (_, Origin::BuiltIn(built_in)) => Some(built_in.name.into()),
            _ => None,
        });
        let key = format!(
            "{} {}",
            tape.as_deref().unwrap_or(name),
            source.map_or(0, |it| it.index)
        );
        let folder = self
            .0
            .join(format!("{:08x}", crc32fast::hash(key.as_bytes())));
        let stem = Path::new(name).file_stem().unwrap_or_default();
        let path = folder.join(format!("{}.bas", stem.display()));

        let memory = &emulator.machine().basic_memory();
        let numbers = Vec::from_iter(program::lines(memory).map(|line| line.number));
        let text = String::from_iter(
            numbers
                .iter()
                .map(|&it| stacks::line_text(memory, it) + "\n"),
        );
        disk.store(&path, text.as_bytes())?;
        if let Some(tape) = tape {
            disk.store(&folder.join(TAPE_NOTE), tape.as_bytes())?;
        }
        // Of lines that share a number, the first is the one that a jump finds.
        let rows = numbers.into_iter().enumerate().rev();
        let lines = SourceLines {
            rows: rows.map(|(index, line)| (line, index + 1)).collect(),
            ..SourceLines::default()
        };
        Ok(Listing { path, lines })
    }
}
