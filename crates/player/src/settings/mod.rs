//! The user's choices, and where they are kept.

mod file;
mod values;

use std::path::PathBuf;
use std::str::FromStr;

use zeddy_emulator::{Model, Options, Ram};
use zeddy_machine::Border;

pub use values::{Arrows, Keywords, Scale, Speed, Volume};

const NAMES: &str =
    "model, ram, rom, speed, volume, scale, border, tv, keyboard, keywords and arrows";

/// `None` leaves the choice to the program that is loaded.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub model: Option<Model>,
    pub ram: Option<Ram>,
    pub rom: Option<PathBuf>,
    pub speed: Option<Speed>,
    pub volume: Volume,
    pub scale: Scale,
    pub border: Border,
    pub tv: bool,
    /// Whether the ZX81's keyboard is shown.
    pub keyboard: bool,
    pub keywords: Keywords,
    pub arrows: Arrows,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            model: None,
            ram: None,
            rom: None,
            speed: None,
            volume: Volume(100),
            scale: Scale(3),
            border: Border::default(),
            tv: false,
            keyboard: false,
            keywords: Keywords::default(),
            arrows: Arrows::default(),
        }
    }
}

impl Settings {
    /// Fills in what the flags have left open.
    pub fn configure(&self, options: &mut Options) {
        options.model = options.model.or(self.model);
        options.ram = options.ram.or(self.ram);
        options.rom = options.rom.take().or_else(|| self.rom.clone());
    }

    /// Sets one from its name and text in the file. No text gives the default.
    pub(crate) fn set(&mut self, name: &str, text: Option<&str>) -> Result<(), String> {
        fn parse<T: FromStr<Err: ToString>>(text: Option<&str>) -> Result<Option<T>, String> {
            text.map(str::parse)
                .transpose()
                .map_err(|error: T::Err| error.to_string())
        }
        let switch = || parse::<bool>(text).map_err(|_| format!("`{name}` must be true or false"));
        match name {
            "model" => self.model = parse(text)?,
            "ram" => self.ram = parse(text)?,
            "rom" => self.rom = parse(text)?,
            "speed" => self.speed = parse(text)?,
            "volume" => self.volume = parse(text)?.unwrap_or(Self::default().volume),
            "scale" => self.scale = parse(text)?.unwrap_or(Self::default().scale),
            "border" => self.border = parse(text)?.unwrap_or_default(),
            "tv" => self.tv = switch()?.unwrap_or_default(),
            "keyboard" => self.keyboard = switch()?.unwrap_or_default(),
            "keywords" => self.keywords = parse(text)?.unwrap_or_default(),
            "arrows" => self.arrows = parse(text)?.unwrap_or_default(),
            _ => return Err(format!("there is no setting `{name}`; there are {NAMES}")),
        }
        Ok(())
    }
}
