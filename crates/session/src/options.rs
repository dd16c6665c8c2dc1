//! Which machine to build, and how to start a program on it.

use std::path::PathBuf;
use std::sync::Arc;

use zeddy_addons::{Addon, Fitted, Selection};
use zeddy_machine::{Model, Ram};

use crate::files::Files;
use crate::{Error, ErrorKind};

/// Whether to start a program that has no autostart line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StartChoice {
    /// By RUN, or by GOTO if it holds variables.
    #[default]
    Start,
    /// By GOTO, whatever the tape says.
    At(u16),
    /// Listings and built-in programs only.
    UnlessTape,
    /// Not even a program that has an autostart line.
    Never,
}

/// How to set up an [`Emulator`](crate::Emulator). The defaults suit the program that is loaded.
///
/// ```
/// use zeddy_session::{Model, Options, Ram};
///
/// let options = Options::default().model(Model::Zx81).ram(Ram::K1).seed(7);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    #[doc(hidden)]
    pub model: Option<Model>,
    #[doc(hidden)]
    pub ram: Option<Ram>,
    #[doc(hidden)]
    pub ramtop: Option<u16>,
    #[doc(hidden)]
    pub rom: Option<PathBuf>,
    /// The ROM itself. `rom` is then only what messages call it.
    #[doc(hidden)]
    pub rom_image: Option<Arc<[u8]>>,
    #[doc(hidden)]
    pub seed: Option<u16>,
    #[doc(hidden)]
    pub dialect: Option<String>,
    /// The name or number of one of a tape's programs.
    #[doc(hidden)]
    pub program: Option<String>,
    #[doc(hidden)]
    pub start: StartChoice,
    #[doc(hidden)]
    pub real_tape: bool,
    #[doc(hidden)]
    pub save_dir: Option<PathBuf>,
    #[doc(hidden)]
    pub timeout_seconds: u32,
    #[doc(hidden)]
    pub addons: Selection,
    /// Each as `--board-rom` takes it.
    #[doc(hidden)]
    pub board_roms: Vec<PathBuf>,
    #[doc(hidden)]
    pub card: Option<PathBuf>,
    /// What the program writes on the card never reaches its folder.
    #[doc(hidden)]
    pub card_is_scratch: bool,
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub const LOWEST_RAMTOP: u16 = 0x4100;

    /// The default is the machine that a cartridge, a ROM or a tape is for, and the TS1000 for a
    /// listing. The ZX80 needs [`Self::rom`].
    #[must_use]
    pub fn model(self, model: Model) -> Self {
        Self {
            model: Some(model),
            ..self
        }
    }

    /// The default is 16K, or more if the program needs it.
    #[must_use]
    pub fn ram(self, ram: Ram) -> Self {
        Self {
            ram: Some(ram),
            ..self
        }
    }

    /// Sets RAMTOP before the program is loaded, as POKE and NEW would. A lower one keeps memory
    /// from BASIC, and one above 32768 gives it more. The default RAM is enough for it.
    #[must_use]
    pub fn ramtop(self, address: u16) -> Self {
        Self {
            ramtop: Some(address),
            ..self
        }
    }

    /// Runs this ROM file in place of zeddy's own firmware.
    #[must_use]
    pub fn rom(self, path: impl Into<PathBuf>) -> Self {
        Self {
            rom: Some(path.into()),
            rom_image: None,
            ..self
        }
    }

    /// [`Self::rom`] with the file's contents.
    #[must_use]
    pub fn rom_bytes(self, image: &[u8]) -> Self {
        Self {
            rom_image: Some(image.into()),
            ..self.rom("the ROM")
        }
    }

    /// Fits add-ons, named as for `--with`, such as `"zonx,kempston"`. Others still fit themselves
    /// when a program uses them, unless `none` is among the names.
    pub fn addons(self, names: &str) -> Result<Self, Error> {
        let addons = names
            .parse()
            .map_err(|problem| Error::new(ErrorKind::Argument, problem))?;
        Ok(Self { addons, ..self })
    }

    /// Sets SEED, and FRAMES from it, before the program starts. The default is as it was saved.
    #[must_use]
    pub fn seed(self, seed: u16) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Reads a listing in this dialect, named as for `--dialect`. The default is to detect it.
    #[must_use]
    pub fn dialect(self, name: impl Into<String>) -> Self {
        Self {
            dialect: Some(name.into()),
            ..self
        }
    }

    /// Makes SAVE write its files in this folder. By default it writes none.
    #[must_use]
    pub fn save_dir(self, path: impl Into<PathBuf>) -> Self {
        Self {
            save_dir: Some(path.into()),
            ..self
        }
    }

    /// Fits a board with this ROM, named as for `--board-rom`. Call it again for another board.
    #[must_use]
    pub fn board_rom(mut self, path: impl Into<PathBuf>) -> Self {
        self.board_roms.push(path.into());
        self
    }

    /// Fits a ZXpand with this folder as its card, on which a program may make files. By default a
    /// program that uses the card can only read its own folder.
    #[must_use]
    pub fn card(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            card: Some(folder.into()),
            ..self
        }
    }

    /// The emulated seconds after which one call gives up. The default is an hour.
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
