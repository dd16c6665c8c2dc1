//! What a state file holds. Users' files hold these types, in this order, so they never change:
//! anything more goes in a chunk with a new tag.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zeddy_addons::Chunks;
use zeddy_machine::saved::{self, SavedInput};
use zeddy_tape::{Format, Program, Signal, Tape};

/// The machine's own [`Chunks`].
pub(super) const MACHINE: &str = "machine";
/// A [`SavedTape`] for each tape that the other chunks name. The first is in the deck.
pub(super) const TAPES: &str = "tapes";
/// A [`SavedSource`], if a program was loaded.
pub(super) const PROGRAM: &str = "program";
/// The RAMTOP that the user chose, if they did.
pub(super) const RAMTOP: &str = "ramtop";
/// [`Past`].
pub(super) const PAST: &str = "past";

/// The program that was loaded, for restarting it.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedSource {
    /// With no folder.
    pub name: String,
    pub built_in: Option<String>,
    pub tape: u32,
    pub index: u32,
}

/// The run's anchor and its inputs since, from which it is made again to fit an add-on.
#[derive(Serialize, Deserialize)]
pub(super) struct Past {
    pub machine: Chunks,
    pub tape: u32,
    pub inputs: Vec<(u64, SavedInput)>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum SavedTape {
    /// The name and the image of each.
    Programs(Vec<(Vec<u8>, Vec<u8>)>),
    /// For a tape that holds more than its programs, such as signal for a program's own loader.
    Tzx(Vec<u8>),
    /// As `Programs`, and whether each is a ZX80's.
    WithZx80(Vec<(Vec<u8>, Vec<u8>, bool)>),
}

/// All of version 1. Version 2 is this, and then [`saved::v2::Extras`].
#[derive(Deserialize)]
pub(super) struct OldContents {
    machine: saved::v1::Machine,
    tape: SavedTape,
    source: Option<OldSource>,
}

#[derive(Deserialize)]
struct OldSource {
    name: String,
    path: Option<String>,
    built_in: Option<String>,
    /// Absent if it is the tape in the deck.
    tape: Option<SavedTape>,
    index: u32,
}

impl OldContents {
    pub(super) fn into_path(self) -> Option<String> {
        self.source?.path
    }

    pub(super) fn upgrade(self, extras: &saved::v2::Extras) -> Chunks {
        let mut chunks = Chunks::default();
        let mut tapes = vec![self.tape];
        if let Some(old) = self.source {
            tapes.extend(old.tape);
            let source = SavedSource {
                name: old.name,
                built_in: old.built_in,
                tape: tapes.len() as u32 - 1,
                index: old.index,
            };
            chunks.put(PROGRAM, &source);
        }
        chunks.put(MACHINE, &saved::upgrade(&self.machine, extras));
        chunks.put(TAPES, &tapes);
        chunks
    }
}

/// The last part of a path, from any system.
pub(super) fn without_folders(name: &str) -> String {
    let last = Path::new(name.rsplit(['/', '\\']).next().unwrap_or_default());
    last.file_name().unwrap_or_default().display().to_string()
}

fn holds_zx80(tape: &Tape) -> bool {
    tape.programs().iter().any(Program::is_zx80)
}

pub(super) fn save_tape(tape: &Tape) -> SavedTape {
    if holds_zx80(tape) {
        let saved = |it: &Program| (it.name().to_vec(), it.image().to_vec(), it.is_zx80());
        return SavedTape::WithZx80(tape.programs().iter().map(saved).collect());
    }
    let mut tzx = Vec::new();
    // Bytes that follow a program on the tape make it longer than its programs alone.
    let bare = Tape::from_iter(tape.programs().iter().cloned());
    let has_more =
        tape.holds_loader_data() || Signal::new(tape).length() != Signal::new(&bare).length();
    if has_more && zeddy_tape::write(tape, Format::Tzx, &mut tzx).is_ok() {
        return SavedTape::Tzx(tzx);
    }
    SavedTape::Programs(
        tape.programs()
            .iter()
            .map(|it| (it.name().to_vec(), it.image().to_vec()))
            .collect(),
    )
}

pub(super) fn load_tape(saved: SavedTape) -> Option<Arc<Tape>> {
    let tape = match saved {
        SavedTape::Programs(programs) => programs
            .iter()
            .map(|(name, image)| Program::new(name, image))
            .collect(),
        SavedTape::WithZx80(programs) => programs
            .iter()
            .map(|(name, image, is_zx80)| match is_zx80 {
                true => Program::zx80(name, image),
                false => Program::new(name, image),
            })
            .collect(),
        SavedTape::Tzx(bytes) => zeddy_tape::read_bytes(&bytes, "state.tzx"),
    };
    tape.ok().map(Arc::new)
}
