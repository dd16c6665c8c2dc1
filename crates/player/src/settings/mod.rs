//! The user's choices, and where they are kept.

mod file;
mod values;

use std::path::PathBuf;
use std::str::FromStr;

use zeddy_machine::Border;
use zeddy_session::{Model, Options, Ram};

pub(crate) use file::{place, read_document, text_of};
pub use values::{Arrows, Keywords, Paper, Scale, Speed, Volume};

const NAMES: &str = "model, ram, ramtop, rom, real-tape, speed, volume, scale, border, smooth, paper, \
    inverse, tv, full-screen, status, side-panel, keyboard, keywords and arrows";

/// `None` leaves the choice to the program that is loaded.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub model: Option<Model>,
    pub ram: Option<Ram>,
    pub ramtop: Option<u16>,
    pub rom: Option<PathBuf>,
    /// Whether tapes are played, and not loaded at once.
    pub real_tape: bool,
    pub speed: Option<Speed>,
    pub volume: Volume,
    pub scale: Scale,
    pub border: Border,
    /// Whether the picture is scaled to fill the window, and not by a whole number.
    pub smooth: bool,
    pub paper: Paper,
    pub inverse: bool,
    pub tv: bool,
    pub full_screen: bool,
    /// Whether the status panel is shown.
    pub status: bool,
    pub side_panel: bool,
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
            ramtop: None,
            rom: None,
            real_tape: false,
            speed: None,
            volume: Volume(100),
            scale: Scale(3),
            border: Border::default(),
            smooth: true,
            paper: Paper::default(),
            inverse: false,
            tv: false,
            full_screen: false,
            status: true,
            side_panel: false,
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
        options.ramtop = options.ramtop.or(self.ramtop);
        options.real_tape |= self.real_tape;
        options.rom = options.rom.take().or_else(|| self.rom.clone());
    }

    /// One that is true or false, by its name in the file.
    pub(crate) fn switch(&mut self, name: &str) -> Option<&mut bool> {
        Some(match name {
            "real-tape" => &mut self.real_tape,
            "smooth" => &mut self.smooth,
            "inverse" => &mut self.inverse,
            "tv" => &mut self.tv,
            "full-screen" => &mut self.full_screen,
            "status" => &mut self.status,
            "side-panel" => &mut self.side_panel,
            "keyboard" => &mut self.keyboard,
            _ => return None,
        })
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.clone().switch(name).is_some_and(|is_on| *is_on)
    }

    /// The text of one that a program can have for itself, unless it is left to suit the program.
    pub(crate) fn text(&self, name: &str) -> Option<String> {
        Some(match name {
            "model" => self.model?.to_string(),
            "ram" => self.ram?.to_string(),
            "ramtop" => self.ramtop?.to_string(),
            "speed" => self.speed?.to_string(),
            "arrows" => self.arrows.to_string(),
            _ => return None,
        })
    }

    /// Sets one from its name and text in the file. No text gives the default.
    pub(crate) fn set(&mut self, name: &str, text: Option<&str>) -> Result<(), String> {
        fn parse<T: FromStr<Err: ToString>>(text: Option<&str>) -> Result<Option<T>, String> {
            text.map(str::parse)
                .transpose()
                .map_err(|error: T::Err| error.to_string())
        }
        if let Some(switch) = self.switch(name) {
            let value = parse(text).map_err(|_| format!("`{name}` must be true or false"))?;
            *switch = value.unwrap_or(Self::default().is_on(name));
            return Ok(());
        }
        match name {
            "model" => self.model = parse(text)?,
            "ram" => self.ram = parse(text)?,
            "ramtop" => {
                self.ramtop = parse(text).map_err(|_| "`ramtop` must be an address, up to 65535")?
            }
            "rom" => self.rom = parse(text)?,
            "speed" => self.speed = parse(text)?,
            "volume" => self.volume = parse(text)?.unwrap_or(Self::default().volume),
            "scale" => self.scale = parse(text)?.unwrap_or(Self::default().scale),
            "border" => self.border = parse(text)?.unwrap_or_default(),
            "paper" => self.paper = parse(text)?.unwrap_or_default(),
            "keywords" => self.keywords = parse(text)?.unwrap_or_default(),
            "arrows" => self.arrows = parse(text)?.unwrap_or_default(),
            _ => return Err(format!("there is no setting `{name}`; there are {NAMES}")),
        }
        Ok(())
    }
}
