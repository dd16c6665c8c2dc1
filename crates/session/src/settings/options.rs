//! Which machine to build, and how to start a program on it.

use std::path::PathBuf;
use std::sync::Arc;

use zeddy_addons::{Addon, Fitted, Selection};
use zeddy_machine::{Model, Ram};

use crate::files::Files;

/// Whether to start a program that has no autostart line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum StartChoice {
    /// By RUN, or by GOTO if it holds variables.
    #[default]
    Start,
    /// By RUN, whatever the tape says or holds.
    Run,
    /// By GOTO, whatever the tape says.
    At(u16),
    /// The same, for `@label` or `FILE:ROW` in the program's listing.
    AtPlace(String),
    /// Listings and built-in programs only.
    UnlessTape,
    /// Not even a program that has an autostart line.
    Never,
}

impl StartChoice {
    /// Whether it takes the place of a tape's autostart line, or of a saved machine.
    pub(crate) fn overrides(&self) -> bool {
        !matches!(self, Self::Start | Self::UnlessTape)
    }
}

/// What a launch is given. The table of settings says what each field means.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    pub model: Option<Model>,
    pub ram: Option<Ram>,
    pub ramtop: Option<u16>,
    pub rom: Option<PathBuf>,
    /// The ROM itself. `rom` is then only what messages call it.
    pub rom_image: Option<Arc<[u8]>>,
    pub seed: Option<u16>,
    pub dialect: Option<String>,
    /// The name or number of one of a tape's programs.
    pub program: Option<String>,
    pub start: StartChoice,
    pub real_tape: bool,
    pub save_dir: Option<PathBuf>,
    /// One more folder for LOAD to look in.
    pub load_dir: Option<PathBuf>,
    pub timeout_seconds: u32,
    pub addons: Selection,
    /// Each is `FILE`, `FILE@ADDRESS` or `FILE@BOARD`.
    pub board_roms: Vec<PathBuf>,
    pub card: Option<PathBuf>,
    /// What the program writes on the card never reaches its folder.
    pub card_is_scratch: bool,
    pub files: Files,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            model: None,
            ram: None,
            ramtop: None,
            rom: None,
            rom_image: None,
            seed: None,
            dialect: None,
            program: None,
            start: StartChoice::default(),
            real_tape: false,
            save_dir: None,
            load_dir: None,
            timeout_seconds: 3600,
            addons: Selection::default(),
            board_roms: Vec::new(),
            card: None,
            card_is_scratch: false,
            files: Files::disk(),
        }
    }
}

impl Options {
    /// Below this there is no room for the system variables, a screen and the stack.
    pub const LOWEST_RAMTOP: u16 = 0x4100;

    #[must_use]
    pub fn model(self, model: Model) -> Self {
        Self {
            model: Some(model),
            ..self
        }
    }

    #[must_use]
    pub fn ram(self, ram: Ram) -> Self {
        Self {
            ram: Some(ram),
            ..self
        }
    }

    #[must_use]
    pub fn ramtop(self, address: u16) -> Self {
        Self {
            ramtop: Some(address),
            ..self
        }
    }

    #[must_use]
    pub fn rom(self, path: impl Into<PathBuf>) -> Self {
        Self {
            rom: Some(path.into()),
            rom_image: None,
            ..self
        }
    }

    #[must_use]
    pub fn rom_bytes(self, image: &[u8]) -> Self {
        Self {
            rom_image: Some(image.into()),
            ..self.rom("the ROM")
        }
    }

    #[must_use]
    pub fn seed(self, seed: u16) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    #[must_use]
    pub fn save_dir(self, path: impl Into<PathBuf>) -> Self {
        Self {
            save_dir: Some(path.into()),
            ..self
        }
    }

    #[must_use]
    pub fn board_rom(mut self, path: impl Into<PathBuf>) -> Self {
        self.board_roms.push(path.into());
        self
    }

    #[must_use]
    pub fn card(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            card: Some(folder.into()),
            ..self
        }
    }

    #[must_use]
    pub fn timeout_seconds(self, timeout_seconds: u32) -> Self {
        Self {
            timeout_seconds,
            ..self
        }
    }

    /// The add-ons that were named, and the one that a card needs.
    pub(crate) fn fitted_addons(&self) -> Fitted {
        match self.card {
            Some(_) => self.addons.fitted.with(Addon::Zxpand),
            None => self.addons.fitted,
        }
    }
}
