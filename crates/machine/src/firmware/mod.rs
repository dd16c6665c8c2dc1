//! ROM images, and the little that the machine knows about each.

pub(crate) mod activity;
pub(crate) mod cartridge;
pub(crate) mod crash;
pub(crate) mod hooks;
pub(crate) mod profile;
pub(crate) mod ringo;
pub(crate) mod table;
pub(crate) mod view;
pub(crate) mod zx80_rom;

use std::fmt;
use std::sync::Arc;

use crate::{Cartridge, Keymap, Profile};
use table::{FirmwareKind, OURS, Table};

/// The ZX80's, the ZX81's and the TK85's.
const ROM_SIZES: [usize; 3] = [0x1000, 0x2000, 0x2800];
const RESET: u16 = 0;

#[derive(Debug, thiserror::Error)]
#[error("a ROM has 4096, 8192 or 10240 bytes, and this file has {0}")]
pub struct RomSizeError(pub u64);

#[derive(Clone, PartialEq, Eq)]
pub struct Firmware {
    image: Arc<[u8]>,
    kind: FirmwareKind,
    table: Option<Table>,
    profile: Option<&'static Profile>,
    cartridge: Option<Cartridge>,
}

impl Default for Firmware {
    /// zeddy's own.
    fn default() -> Self {
        Self::ours(zeddy_roms::IMAGE, OURS)
    }
}

impl Firmware {
    pub(crate) fn ours(image: &[u8], table: Table) -> Self {
        Self {
            image: image.into(),
            kind: FirmwareKind::Ours,
            table: Some(table),
            profile: None,
            cartridge: None,
        }
    }

    /// A user's ROM, recognised by its contents.
    pub fn from_image(image: &[u8]) -> Result<Self, RomSizeError> {
        if image == zeddy_roms::IMAGE {
            return Ok(Self::default());
        }
        if !ROM_SIZES.contains(&image.len()) {
            return Err(RomSizeError(image.len() as u64));
        }
        let profile = Profile::of_checksum(crc32fast::hash(image));
        Ok(Self {
            image: image.into(),
            kind: profile.map_or(FirmwareKind::Unknown, |profile| profile.kind),
            table: profile.and_then(|profile| profile.table),
            profile,
            cartridge: None,
        })
    }

    #[must_use]
    pub fn with_cartridge(self, cartridge: Option<Cartridge>) -> Self {
        Self { cartridge, ..self }
    }

    pub fn cartridge(&self) -> Option<&Cartridge> {
        self.cartridge.as_ref()
    }

    /// The cartridge's bytes from `address` on, if it answers there.
    pub(crate) fn cartridge_from(&self, address: u16) -> Option<&[u8]> {
        self.cartridge.as_ref()?.bytes_from(address)
    }

    /// What is known of a user's ROM.
    pub fn profile(&self) -> Option<&'static Profile> {
        self.profile
    }

    pub fn keymap(&self) -> Keymap {
        self.profile.map_or(Keymap::Zx81, |profile| profile.keymap)
    }

    /// Where LOAD starts to listen.
    pub(crate) fn load_address(&self) -> Option<u16> {
        let on_zx80 = (self.kind == FirmwareKind::Zx80).then_some(zx80_rom::LOAD);
        self.table.map(|table| table.load).or(on_zx80)
    }

    /// Whether the machine can tell what it is doing only from the screen and the signals.
    pub fn is_unknown(&self) -> bool {
        self.kind == FirmwareKind::Unknown
    }

    pub fn image(&self) -> &[u8] {
        &self.image
    }

    pub fn kind(&self) -> FirmwareKind {
        self.kind
    }

    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// The image's CRC-32.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.image)
    }

    fn hooks(&self) -> impl Iterator<Item = (u16, Hook)> {
        let hooks = self.table.into_iter().flat_map(|table| {
            [
                (table.line, Hook::Line),
                (table.key_wait, Hook::KeyWait),
                (table.key_taken, Hook::KeyTaken),
                (table.report, Hook::Report),
                (table.syntax_error, Hook::SyntaxError),
                (table.load, Hook::Load),
                (table.save, Hook::Save),
                (table.pause, Hook::Pause),
                (table.pause_end, Hook::PauseEnd),
                (table.inkey, Hook::Inkey),
                (table.usr, Hook::Usr),
            ]
        });
        let on_ringo = self.table.filter(|_| self.keymap() == Keymap::Ringo);
        let hooks = hooks.chain(on_ringo.into_iter().flat_map(|table| {
            [
                (table.key_wait + ringo::MIRROR, Hook::KeyWait),
                (table.key_taken + ringo::MIRROR, Hook::KeyTaken),
            ]
        }));
        let on_zx80 = zx80_rom::HOOKS
            .into_iter()
            .filter(|_| self.kind == FirmwareKind::Zx80);
        let on_zx80 = on_zx80.map(|address| (address, Hook::Zx80));
        hooks
            .chain(on_zx80)
            .chain(
                self.cartridge
                    .as_ref()
                    .map(|_| (Cartridge::ENTRY, Hook::Cartridge)),
            )
            .chain([(RESET, Hook::Reset)])
    }

    pub(crate) fn hook_addresses(&self) -> impl Iterator<Item = u16> {
        self.hooks().map(|(address, _)| address)
    }

    pub(crate) fn hook_at(&self, pc: u16) -> Option<Hook> {
        self.hooks()
            .find(|&(address, _)| address == pc)
            .map(|(_, hook)| hook)
    }
}

impl fmt::Debug for Firmware {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "Firmware({:?}, CRC-32 {:08x})",
            self.kind,
            self.checksum()
        )
    }
}

/// One of the places in a [`Table`], address 0, a place in the ZX80's ROM, or a cartridge's entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    KeyWait,
    KeyTaken,
    Line,
    Report,
    SyntaxError,
    Load,
    Save,
    Pause,
    PauseEnd,
    Inkey,
    Usr,
    Reset,
    Zx80,
    Cartridge,
}
