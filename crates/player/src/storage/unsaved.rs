//! Keeping a program that was typed and never saved.
//!
//! It is written to a file of its own after each change, so a crash loses nothing either. SAVE
//! removes the file. Any that are left are offered, newest first, until the user has dealt with them.
//! Each file is claimed by one player at a time, so two at once never share one.

use std::path::{Path, PathBuf};

use zeddy_basic::{Memory, image, program, sysvars, word_at};
use zeddy_machine::{Machine, T_STATES_PER_SECOND};

use crate::host::{Claim, Host, unused_path, unused_paths};

const FOLDER: &str = "unsaved";
const CDFLAG_SLOW_WANTED: u8 = 0x40;
/// Enough to type a long pasted line, and list the program after it.
const LONGEST_ENTRY: u64 = 600 * T_STATES_PER_SECOND;

#[derive(Default)]
pub struct Unsaved {
    /// Where the program in the machine is kept, if it has been typed in.
    file: Option<(PathBuf, Claim)>,
    unwritten: Option<Vec<u8>>,
    /// From earlier programs and runs, oldest first.
    offers: Vec<(PathBuf, Claim)>,
}

impl Unsaved {
    pub fn new(host: &dyn Host) -> Self {
        let files = host
            .files()
            .list(&host.data_path(FOLDER))
            .unwrap_or_default();
        let mut offers: Vec<_> = files
            .into_iter()
            .map(|entry| entry.path)
            .filter(|path| path.extension().is_some_and(|extension| extension == "p"))
            .filter_map(|path| host.claim(&path).map(|claim| (path, claim)))
            .collect();
        offers.sort_by_cached_key(|(path, _)| {
            (
                host.files().metadata(path).ok().map(|file| file.modified),
                path.clone(),
            )
        });
        Self {
            offers,
            ..Self::default()
        }
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    pub fn offer(&self) -> Option<&Path> {
        self.offers.last().map(|(path, _)| path.as_path())
    }

    /// The program in `memory` has been changed by the user.
    pub fn note_change(&mut self, memory: &Memory) {
        self.unwritten = tape_image(memory);
    }

    /// The same for the program in a machine.
    pub fn note_change_in(&mut self, machine: &Machine) {
        self.unwritten = image_in(machine);
    }

    /// The editor can take seconds over a line. If the run ends meanwhile, a copy finishes it.
    pub fn note_line_being_entered(&mut self, machine: &Machine) {
        let mut copy = machine.clone();
        let deadline = copy.clock() + LONGEST_ENTRY;
        while copy.prompt().is_none() && copy.run_until(deadline).is_some() {}
        if copy.prompt().is_some() && !program::area(&copy.basic_memory()).is_empty() {
            self.note_change_in(&copy);
        }
    }

    /// The user has a file of their own now.
    pub fn note_saved(&mut self, host: &dyn Host) {
        self.unwritten = None;
        // If this fails, the program is merely offered once more.
        self.file
            .take()
            .map(|(path, _claim)| host.files().remove(&path));
    }

    /// Writes the last change, if that is still to do.
    pub fn write(&mut self, host: &dyn Host) -> Result<(), String> {
        let Some(bytes) = self.unwritten.take() else {
            return Ok(());
        };
        let folder = host.data_path(FOLDER);
        let (path, _) = self.file.get_or_insert_with(|| {
            unused_paths(host, &folder, "typed", "p")
                .filter_map(|path| host.claim(&path).map(|claim| (path, claim)))
                // Another player may have written it and gone, just before the claim.
                .find(|(path, _)| !host.files().exists(path))
                .expect("a folder holds only so many files")
        });
        let written = host
            .files()
            .store(path, &bytes)
            .map_err(|error| error.to_string());
        self.file.take_if(|(path, _)| !host.files().exists(path));
        written.map_err(|why| format!("No copy of your program can be kept, so SAVE it: {why}"))
    }

    /// The machine no longer holds the program.
    pub fn leave(&mut self) {
        self.offers.extend(self.file.take());
    }

    /// The machine holds this offered program again.
    pub fn resume(&mut self, path: &Path) {
        self.file = self.offers.extract_if(.., |offer| offer.0 == path).next();
    }

    /// Stops offering a program. Its file is only moved aside.
    pub fn dismiss(&mut self, host: &dyn Host) -> Result<Option<PathBuf>, String> {
        let Some((path, _claim)) = self.offers.pop() else {
            return Ok(None);
        };
        let fail = |error| format!("{}: {error}", path.display());
        let folder = host.data_path(FOLDER).join("dismissed");
        let new_path = unused_path(host, &folder, "typed", "p");
        host.files()
            .store(
                &new_path,
                &host.files().read(&path, u64::MAX).map_err(fail)?,
            )
            .map_err(|error| error.to_string())?;
        host.files().remove(&path).map_err(fail)?;
        Ok(Some(new_path))
    }
}

/// The program as a tape's bytes. A ZX80's is known by its content when it is opened.
pub fn image_in(machine: &Machine) -> Option<Vec<u8>> {
    if machine.is_zx80_basic() {
        return Some(machine.program_in_memory(&[]).image().to_vec());
    }
    tape_image(&machine.basic_memory())
}

/// The bytes of a .p file that does not start itself.
pub fn tape_image(memory: &Memory) -> Option<Vec<u8>> {
    let end = word_at(memory, sysvars::E_LINE);
    let mut bytes = memory
        .get(image::START.into()..end.into())
        .filter(|_| end > sysvars::PROGRAM)?
        .to_vec();
    image::clear_autostart(&mut bytes);
    // As during SAVE, the display is off and no key is waiting. Only the choice of mode is kept.
    bytes[image::offset(sysvars::CDFLAG)] &= CDFLAG_SLOW_WANTED;
    Some(bytes)
}
