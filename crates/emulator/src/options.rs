//! Which machine to build.

use std::path::PathBuf;

use zeddy_session::StartChoice;

use crate::error::Error;
use crate::hardware::{Model, Ram};

/// How to set up an [`Emulator`](crate::Emulator). The defaults suit the program that is loaded.
///
/// ```
/// use zeddy_emulator::{Model, Options, Ram};
///
/// let options = Options::default().model(Model::Zx81).ram(Ram::K1).seed(7);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options(pub(crate) zeddy_session::Options);

impl Options {
    /// The default is the machine that a cartridge, a ROM or a tape is for, and the TS1000 for a
    /// listing. The ZX80 needs [`Self::rom`].
    #[must_use]
    pub fn model(self, model: Model) -> Self {
        Self(self.0.model(model.inner()))
    }

    /// The default is 16K, or more if the program needs it.
    #[must_use]
    pub fn ram(self, ram: Ram) -> Self {
        Self(self.0.ram(ram.inner()))
    }

    /// Sets RAMTOP before the program is loaded, as POKE and NEW would. A lower one keeps memory
    /// from BASIC, and one above 32768 gives it more. The default RAM is enough for it.
    #[must_use]
    pub fn ramtop(self, address: u16) -> Self {
        Self(self.0.ramtop(address))
    }

    /// Runs this ROM file in place of zeddy's own firmware.
    #[must_use]
    pub fn rom(self, path: impl Into<PathBuf>) -> Self {
        Self(self.0.rom(path))
    }

    /// [`Self::rom`] with the file's contents.
    #[must_use]
    pub fn rom_bytes(self, image: &[u8]) -> Self {
        Self(self.0.rom_bytes(image))
    }

    /// Fits add-ons, by name, such as `"zonx,kempston"`. Others still fit themselves
    /// when a program uses them, unless `none` is among the names.
    pub fn addons(mut self, names: &str) -> Result<Self, Error> {
        self.0.addons = names.parse().map_err(Error::argument)?;
        Ok(self)
    }

    /// Sets SEED, and FRAMES from it, before the program starts. The default is as it was saved.
    #[must_use]
    pub fn seed(self, seed: u16) -> Self {
        Self(self.0.seed(seed))
    }

    /// Starts the program by GOTO this line, which keeps any variables that were saved with it.
    #[must_use]
    pub fn start_line(mut self, line: u16) -> Self {
        self.0.start = StartChoice::At(line);
        self
    }

    /// Starts the program by RUN, which clears any variables that were saved with it.
    #[must_use]
    pub fn start_by_run(mut self) -> Self {
        self.0.start = StartChoice::Run;
        self
    }

    /// Loads the program without starting it.
    #[must_use]
    pub fn no_start(mut self) -> Self {
        self.0.start = StartChoice::Never;
        self
    }

    /// Reads a listing in the dialect of this name, such as `"zmakebas"`.
    /// The default is to detect it.
    #[must_use]
    pub fn dialect(mut self, name: impl Into<String>) -> Self {
        self.0.dialect = Some(name.into());
        self
    }

    /// Makes SAVE write its files in this folder. By default it writes none.
    #[must_use]
    pub fn save_dir(self, path: impl Into<PathBuf>) -> Self {
        Self(self.0.save_dir(path))
    }

    /// Fits a board with this ROM: `FILE`, `FILE@ADDRESS` or `FILE@BOARD`.
    /// Call it again for another board.
    #[must_use]
    pub fn board_rom(self, path: impl Into<PathBuf>) -> Self {
        Self(self.0.board_rom(path))
    }

    /// Fits a ZXpand with this folder as its card, on which a program may make files. By default a
    /// program that uses the card can only read its own folder.
    #[must_use]
    pub fn card(self, folder: impl Into<PathBuf>) -> Self {
        Self(self.0.card(folder))
    }

    /// The emulated seconds after which one call gives up. The default is an hour.
    #[must_use]
    pub fn timeout_seconds(self, timeout_seconds: u32) -> Self {
        Self(self.0.timeout_seconds(timeout_seconds))
    }
}
