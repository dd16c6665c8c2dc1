//! The ROMs that the user has supplied, each known by what it is.
//!
//! A copy of each is kept as `roms/CHECKSUM/NAME`, so the user's own file can be moved or deleted.

use std::path::{Path, PathBuf};

use zeddy_addons::KnownBoard;
use zeddy_machine::{FirmwareKind, Profile};
use zeddy_session::files::{FileKind, Files};
use zeddy_session::settings::SettingKey;
use zeddy_session::{Error, MAX_ROM_BYTES, Notice, Options, read_firmware};

use crate::host::Host;
use crate::text::file_name;

const FOLDER: &str = "roms";
/// No ROM that zeddy knows is longer.
const LONGEST_KNOWN_BYTES: u64 = 16 << 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf {
    /// The likeliest to be wanted come first.
    roms: Vec<Rom>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rom {
    pub path: PathBuf,
    pub role: Role,
    checksum: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Firmware(FirmwareKind),
    Board(&'static KnownBoard),
}

impl Shelf {
    pub(crate) fn open(host: &dyn Host) -> Self {
        let mut shelf = Self::default();
        shelf.refresh(host);
        shelf
    }

    /// Takes in what the user or another player has added or deleted meanwhile.
    pub(crate) fn refresh(&mut self, host: &dyn Host) {
        let files = host.files();
        self.roms.retain(|rom| files.is_file(&rom.path));
        let list = |folder: &Path| files.list(folder).unwrap_or_default();
        let folders = list(&host.resolve(&host.data_path(FOLDER)));
        for entry in folders.iter().flat_map(|folder| list(&folder.path)) {
            if entry.kind == FileKind::File
                && self.roms.iter().all(|rom| rom.path != entry.path)
                && let Ok((rom, _)) = Rom::read(files, &entry.path)
            {
                self.insert(rom);
            }
        }
    }

    /// Keeps a copy of a ROM that zeddy can use. If none can be written, the file itself serves
    /// for this run, and the notice says so.
    pub(crate) fn add(
        &mut self,
        host: &dyn Host,
        path: &Path,
    ) -> Result<(Rom, Option<Notice>), Error> {
        self.refresh(host);
        let (mut rom, image) = Rom::read(host.files(), path)?;
        if let Some(known) = self.roms.iter().find(|it| it.checksum == rom.checksum) {
            return Ok((known.clone(), None));
        }
        let folder = host.data_path(&format!("{FOLDER}/{:08x}", rom.checksum));
        let copy = folder.join(file_name(path));
        let stored = host.files().store(&copy, &image);
        rom.path = host.resolve(if stored.is_ok() { &copy } else { path });
        self.insert(rom.clone());
        let warning = |error| Notice::from(error).after("This ROM will not be remembered: ");
        Ok((rom, stored.err().map(warning)))
    }

    fn insert(&mut self, rom: Rom) {
        if self.roms.iter().all(|it| it.checksum != rom.checksum) {
            self.roms.push(rom);
            self.roms.sort_by_cached_key(|rom| {
                let is_usual = rom.checksum == Profile::EDITION_3.checksum;
                let is_clone =
                    Profile::of_checksum(rom.checksum).is_none_or(|it| it.model.is_some());
                (!is_usual, is_clone, rom.title())
            });
        }
    }

    pub(crate) fn firmware(&self) -> impl Iterator<Item = &Rom> {
        self.roms.iter().filter(|rom| rom.board().is_none())
    }

    pub(crate) fn boards(&self) -> impl Iterator<Item = (&Rom, &'static KnownBoard)> {
        self.roms.iter().filter_map(|rom| Some((rom, rom.board()?)))
    }

    /// The best firmware of a kind, such as Sinclair's for the ZX81.
    pub(crate) fn find(&self, kind: FirmwareKind) -> Option<&Rom> {
        self.roms
            .iter()
            .find(|rom| rom.role == Role::Firmware(kind))
    }

    /// Makes a machine by `launch`. If that is refused for its ROMs, it is tried with zeddy's own
    /// firmware and with each on the shelf. So what a tape, a model, a board or a state needs is
    /// decided in one place, by the code that would refuse it.
    pub(crate) fn launch<T>(
        &self,
        options: &Options,
        launch: impl Fn(&Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let first = self.launch_with_boards(options, &launch);
        if !lacks(&first, SettingKey::Rom) {
            return first;
        }
        let shelved = self.firmware().map(|rom| Some(rom.path.clone()));
        let others = [None].into_iter().chain(shelved);
        let mut attempts = others.filter(|rom| *rom != options.rom).map(|rom| {
            let mut options = options.clone();
            (options.rom, options.rom_image) = (rom, None);
            self.launch_with_boards(&options, &launch)
        });
        attempts
            .find(|it| !lacks(it, SettingKey::Rom))
            .unwrap_or(first)
    }

    /// A state may have been saved with boards. The fewest that will do are given.
    fn launch_with_boards<T>(
        &self,
        options: &Options,
        launch: &impl Fn(&Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let first = launch(options);
        if !lacks(&first, SettingKey::BoardRom) {
            return first;
        }
        let boards = Vec::from_iter(self.boards().map(|(rom, _)| rom.path.clone()));
        let mut choices = Vec::from_iter(1..1u32 << boards.len());
        choices.sort_by_key(|choice| choice.count_ones());
        let mut attempts = choices.into_iter().map(|choice| {
            let chosen = (0..).zip(&boards).filter(|(bit, _)| choice >> bit & 1 == 1);
            let mut options = options.clone();
            options.board_roms = chosen.map(|(_, path)| path.clone()).collect();
            launch(&options)
        });
        attempts.find(Result::is_ok).unwrap_or(first)
    }
}

impl Rom {
    fn read(files: &Files, path: &Path) -> Result<(Self, Vec<u8>), Error> {
        let image = files.read(path, MAX_ROM_BYTES).unwrap_or_default();
        let checksum = crc32fast::hash(&image);
        let role = match KnownBoard::of_checksum(checksum) {
            Some(board) => Role::Board(board),
            None => {
                let mut options = Options::default().rom(path);
                options.files = files.clone();
                Role::Firmware(read_firmware(&options)?.kind())
            }
        };
        let path = path.into();
        Ok((
            Self {
                path,
                role,
                checksum,
            },
            image,
        ))
    }

    pub(crate) fn board(&self) -> Option<&'static KnownBoard> {
        match self.role {
            Role::Board(board) => Some(board),
            Role::Firmware(_) => None,
        }
    }

    pub(crate) fn is(&self, checksum: u32) -> bool {
        self.checksum == checksum
    }

    /// Whether a file is another copy of it, or this one.
    pub(crate) fn is_in(&self, files: &Files, path: &Path) -> bool {
        (files.read(path, MAX_ROM_BYTES)).is_ok_and(|image| self.is(crc32fast::hash(&image)))
    }

    /// What it is, or else its file's name.
    pub(crate) fn title(&self) -> String {
        title_of(self.checksum).map_or_else(|| file_name(&self.path), String::from)
    }
}

/// What a file is, if it is a ROM that zeddy knows.
pub(crate) fn identify(files: &Files, path: &Path) -> Option<&'static str> {
    let file = files.metadata(path).ok()?;
    let may_be_rom = file.kind == FileKind::File
        && file.bytes <= LONGEST_KNOWN_BYTES
        && file.bytes.is_multiple_of(1024);
    let image = may_be_rom.then(|| files.unrecorded().read(path, file.bytes));
    title_of(crc32fast::hash(&image?.ok()?))
}

/// Such as "ZX80's ROM".
fn title_of(checksum: u32) -> Option<&'static str> {
    let firmware = Profile::of_checksum(checksum).map(|it| it.name);
    let title = firmware.or(KnownBoard::of_checksum(checksum).map(|it| it.title))?;
    Some(title.strip_prefix("the ").unwrap_or(title))
}

/// Whether another value of this setting is among a notice's remedies.
pub(crate) fn asks_for(notice: &Notice, key: SettingKey) -> bool {
    notice.remedies().any(|it| it.keys().contains(&key))
}

fn lacks<T>(attempt: &Result<T, Error>, key: SettingKey) -> bool {
    matches!(attempt, Err(error) if asks_for(error.notice(), key))
}
