//! All that the menu is told of the player.

use std::path::{Path, PathBuf};

use zeddy_machine::Machine;
use zeddy_session::Emulator;
use zeddy_session::settings::{Settings, Speed};

use crate::coach::Coach;
use crate::host::Host;
use crate::program::ProgramName;
use crate::storage::library::Library;
use crate::storage::shelf::Shelf;
use crate::storage::slots::Slot;
use crate::storage::undo::Undo;

pub(crate) struct Context<'a> {
    pub emulator: &'a Emulator,
    pub host: &'a dyn Host,
    pub settings: &'a Settings,
    pub library: &'a Library,
    pub shelf: &'a Shelf,
    /// The ROM of every program that has none of its own.
    pub default_rom: Option<&'a PathBuf>,
    pub undo: &'a Undo,
    pub coach: &'a Coach,
    pub name: &'a ProgramName,
    /// Whether the library can keep choices for the loaded program.
    pub is_in_library: bool,
    pub save_folder: &'a Path,
    pub slot_number: u8,
    pub speed: Speed,
    /// Whether the user has done anything with the loaded program.
    pub is_played: bool,
    pub is_paused: bool,
    pub is_recording: bool,
}

impl Context<'_> {
    pub(super) fn machine(&self) -> &Machine {
        self.emulator.machine()
    }

    pub(super) fn slot(&self, number: u8) -> Slot<'_> {
        Slot {
            host: self.host,
            emulator: self.emulator,
            number,
        }
    }
}
