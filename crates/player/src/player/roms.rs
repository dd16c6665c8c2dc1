//! Putting ROMs on the shelf, and taking from it what a program turns out to need.

use std::path::{Path, PathBuf};

use zeddy_addons::KnownBoard;
use zeddy_machine::{Event, FirmwareKind, RomNeed};
use zeddy_session::settings::{Setting, SettingKey};
use zeddy_session::{Emulator, Error, Notice, Options, StartChoice};

use super::state::{Player, Refusal};
use crate::remedy::find_rom_beside;
use crate::storage::shelf::{Rom, asks_for, identify};

impl Player {
    pub(super) fn use_rom(&mut self, path: &Path) {
        let refusal = self.refusal.take().filter(|it| self.waits_for_rom(it));
        match (self.shelf.add(&*self.host, path), refusal) {
            (Ok((rom, warning)), refusal) => {
                match refusal {
                    Some(refusal) => self.retry_with(&rom, refusal),
                    None => self.give_to_program(&rom),
                }
                warning.into_iter().for_each(|it| self.messages.say(it));
            }
            (Err(error), Some(refusal)) => {
                // The next choice is still for what was refused.
                self.messages.complain(Notice::from(error).without_advice());
                self.messages.problems.push(refusal.problem.clone());
                self.refusal = Some(refusal);
            }
            (Err(error), None) => self.messages.complain(error),
        }
    }

    fn waits_for_rom(&self, refusal: &Refusal) -> bool {
        let keys = [SettingKey::Rom, SettingKey::BoardRom];
        self.messages.problems.contains(&refusal.problem)
            && keys.into_iter().any(|key| asks_for(&refusal.problem, key))
            // If it was a ROM that was refused, the new one takes its place.
            && !names_rom(&refusal.changes)
    }

    fn retry_with(&mut self, rom: &Rom, refusal: Refusal) {
        self.try_to_open(refusal.command, refusal.changes);
        if (self.refusal.as_ref()).is_some_and(|it| it.problem == refusal.problem) {
            let news = format!("The shelf now has {}, but that is not the one", rom.title());
            self.messages.say(news);
        }
    }

    fn give_to_program(&mut self, rom: &Rom) {
        let (options, source) = (self.emulator().options(), self.emulator().source());
        if let Some(board) = rom.board() {
            let is_in_the_way = |path: &PathBuf| {
                let mut others = self.shelf.boards();
                others.any(|(it, other)| overlap(board, other) && it.is_in(self.host.files(), path))
            };
            let mut boards = options.board_roms.clone();
            boards.retain(|path| !is_in_the_way(path));
            boards.push(rom.path.clone());
            return self.change_settings(vec![Setting::BoardRom(boards)]);
        }
        let tried =
            source.map(|it| Emulator::launch(Some(it.clone()), &options.clone().rom(&rom.path)));
        if matches!(tried, Some(Err(error)) if asks_for(error.notice(), SettingKey::Rom)) {
            return self.messages.say(format!(
                "The shelf now has {}, for the programs that need it. This one can't use it; \
                 to run it by itself, reset the machine and choose it again.",
                rom.title()
            ));
        }
        self.change_settings(vec![Setting::Rom(Some(rom.path.clone()))]);
    }

    /// Makes a machine with the ROMs that it needs, unless `changes` say which it is to have.
    pub(super) fn with_roms(
        &self,
        options: &Options,
        changes: &[Setting],
        launch: impl Fn(&Options) -> Result<Emulator, Error>,
    ) -> Result<Emulator, Error> {
        match names_rom(changes) {
            true => launch(options),
            false => self.shelf.launch(options, launch),
        }
    }

    /// A ROM from a flag or the settings file has been supplied, as much as one that was chosen.
    pub(super) fn shelve_given_roms(&mut self) {
        for path in self.defaults.rom.iter().chain(&self.defaults.board_roms) {
            if identify(self.host.files(), path).is_some() {
                // It is in use whether or not a copy can be kept.
                let _ = self.shelf.add(&*self.host, path);
            }
        }
    }

    /// Looks on the shelf for what an event says is lacking. Returns true if the program is to
    /// start again with that, so that the user need hear no more of it.
    pub(super) fn meet_rom_need(&mut self, event: &Event) -> bool {
        match *event {
            Event::NeedsOriginalRom(RomNeed::Entry(_) | RomNeed::PseudoHiRes) => {
                // Typed work and a game from a state would not be where they were.
                let is_as_loaded = self.loaded.library_key.is_some()
                    && self.keeping.typed.is_none()
                    && !self.emulator().is_from_state();
                let is_ours = self.machine().firmware().kind() == FirmwareKind::Ours;
                let rom = self.shelf.find(FirmwareKind::Original);
                let rom = rom.filter(|_| is_as_loaded && is_ours);
                self.loaded.needed_rom = rom.map(|it| it.path.clone());
            }
            // Several boards answer at one address, so the user is to say whether this is it.
            Event::NeedsOriginalRom(RomNeed::Board(address)) => {
                let boards = self.shelf.boards();
                let there = boards.filter(|(_, board)| addresses(board).contains(&address.into()));
                let nearest = there.min_by_key(|(_, board)| board.size);
                self.loaded.nearby_rom = nearest.map(|(rom, _)| rom.path.clone());
            }
            _ => {}
        }
        self.loaded.needed_rom.is_some()
    }

    /// The choice is remembered, so next time the program has its ROM from the start.
    pub(super) fn restart_with_needed_rom(&mut self) {
        let Some(path) = self.loaded.needed_rom.take() else {
            return;
        };
        let mut options = self.emulator().options().clone();
        if options.start == StartChoice::UnlessTape {
            options.start = StartChoice::Start;
        }
        self.change_settings_of(options, vec![Setting::Rom(Some(path))]);
        if self.machine().firmware().kind() == FirmwareKind::Original {
            self.messages
                .say("This program needs Sinclair's ROM, and has been given it from the shelf");
        }
    }

    /// Finds Sinclair's ROM for the button of a notice that asks for it.
    pub(super) fn find_original_rom(&mut self) {
        let shelved = self
            .shelf
            .find(FirmwareKind::Original)
            .map(|it| it.path.clone());
        let beside = || find_rom_beside(&*self.host, self.source_path()?);
        let is_ours = self.machine().firmware().kind() == FirmwareKind::Ours;
        self.loaded.nearby_rom = is_ours.then(|| shelved.or_else(beside)).flatten();
    }
}

fn names_rom(changes: &[Setting]) -> bool {
    changes.iter().any(|it| it.key() == SettingKey::Rom)
}

fn addresses(board: &KnownBoard) -> std::ops::Range<usize> {
    usize::from(board.address)..usize::from(board.address) + board.size
}

fn overlap(one: &KnownBoard, other: &KnownBoard) -> bool {
    let (one, other) = (addresses(one), addresses(other));
    one.start < other.end && other.start < one.end
}
