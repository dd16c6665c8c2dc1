//! The table. A new setting is a new row here.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;

use zeddy_addons::{Addon, Selection};
use zeddy_machine::{Border, Model, Ram};

use super::define::define_settings;
use super::row::FrontEnd::{self, Library, Scenario, SettingsFile, Tag};
use super::row::Group::{AddonsAndSound, Loading, Machine, Running, Window};
use super::row::{Form, Row};
use super::values::{Arrows, Keywords, Paper, Speed, Value};
use super::values::{address, dialect, number, parsed, paths, start, switch};
use crate::settings::options::{Options, StartChoice};

define_settings! {
    Model(model: Option<Model> = None) => model, parsed::<Model>,
    Row::new("model", Form::Word, "zx81").flag("MODEL", Machine)
        .scope(&[Scenario, SettingsFile, Library, Tag]).needs_launch().in_state()
        .help("ts1000 (60 Hz), zx81 (50 Hz), ts1500, or zx80 with its ROM [default: the machine that the tape or ROM is for; ts1000 for a listing]");

    Ram(ram: Option<Ram> = None) => ram, parsed::<Ram>,
    Row::new("ram", Form::Word, "32k").flag("SIZE", Machine)
        .scope(&[Scenario, SettingsFile, Library, Tag]).needs_launch().in_state()
        .help("1k, 2k, 16k, 32k, 48k or 56k [default: 16k, or more if the tape needs it]");

    Ramtop(ramtop: Option<u16> = None) => ramtop, address,
    Row::new("ramtop", Form::Number, "0xC000").flag("ADDRESS", Machine)
        .scope(&[Scenario, SettingsFile, Library, Tag]).needs_launch().in_state()
        .help("Set RAMTOP before loading, as POKE and NEW would [default: the end of RAM, up to 32768; higher if the tape needs it]");

    Rom(rom: Option<PathBuf> = None) => rom, parsed::<PathBuf>,
    Row::new("rom", Form::Path, "zx81.rom").flag("FILE", Machine)
        .scope(&[Scenario, SettingsFile, Library]).needs_launch()
        .help("Run this ROM in place of zeddy's own firmware [env: ZEDDY_ROM]");

    Border(border: Border = Border::default()), parsed::<Border>,
    Row::new("border", Form::Word, "small").flag("SIZE", Machine).scope(&[SettingsFile, Tag])
        .help("How much of the border shows: none, small, normal or full [default: normal]");

    TapeProgram(tape_program: Option<String> = None) => program, parsed::<String>,
    Row::new("tape-program", Form::Word, "1").flag_named("program", "NAME|NUMBER", Loading)
        .scope(&[Scenario, Tag]).needs_launch().in_state()
        .help("Which of a tape's programs to load");

    Dialect(dialect: Option<String> = None) => dialect, dialect,
    Row::new("dialect", Form::Word, "zxtext2p").flag("NAME", Loading)
        .scope(&[Scenario]).needs_launch().in_state()
        .help("The dialect of a listing [default: detected]");

    Start(start: StartChoice = StartChoice::Start) => start, start,
    Row::new("start", Form::SwitchOrLine, "false").flag("LINE", Loading)
        .scope(&[Scenario]).needs_launch().in_state()
        .help("Start a tape that has no autostart line: by RUN, or by GOTO if it holds variables or LINE is given. `run` is always by RUN");

    RealTape(real_tape: bool = false) => real_tape, switch,
    Row::new("real-tape", Form::Switch, "true").flag("true|false", Loading)
        .scope(&[Scenario, SettingsFile, Tag])
        .help("Play the tape's signal, with its stripes, in place of loading at once");

    SaveDir(save_dir: Option<PathBuf> = None) => save_dir, parsed::<PathBuf>,
    Row::new("save-dir", Form::Path, "saved").flag("FOLDER", Loading).scope(&[SettingsFile])
        .help("Where SAVE writes its files, and the window its pictures [default: zeddy in your Documents folder; headless, the current folder]");

    Seed(seed: Option<u16> = None) => seed, number(0..=u16::MAX),
    Row::new("seed", Form::Number, "7").flag("N", Loading)
        .scope(&[Scenario, Tag]).needs_launch().in_state()
        .help("Set SEED, and FRAMES from it, before the program starts [default: as saved; random in play]");

    Timeout(timeout: u32 = Options::default().timeout_seconds) => timeout_seconds, number(1..=u32::MAX),
    Row::new("timeout", Form::Number, "90").flag("SECONDS", Running).scope(&[Scenario]).needs_launch()
        .help("Give up a headless run after this much emulated time [default: 3600]");

    Addons(addons: Selection = Selection::default()) => addons, parsed::<Selection>,
    Row::new("addons", Form::Words, "zonx").flag_named("with", "NAME,...", AddonsAndSound)
        .scope(&[Scenario, Tag]).needs_launch()
        .help(format!(
            "Fit these as well as what the program turns out to need: {}. With `none`, fit no others",
            Addon::ALL.map(Addon::name).join(", "),
        ));

    BoardRom(board_roms: Vec<PathBuf> = Vec::new()) => board_roms, paths,
    Row::new("board-rom", Form::Paths, "board.rom@8192").flag("FILE", AddonsAndSound)
        .scope(&[Scenario, Library]).needs_launch()
        .help("Fit a board with this ROM: dk'tronics, Kayde, Memotech or Quicksilva hi-res, G007, or the ZXpand's. Any other needs @ADDRESS after its name. Repeat it for more");

    Card(card: Option<PathBuf> = None) => card, parsed::<PathBuf>,
    Row::new("card", Form::Path, "card").flag("FOLDER", AddonsAndSound).scope(&[Scenario, Library]).needs_launch()
        .help("Fit a ZXpand with this folder as its card [default: a program can only read its own folder]");

    Volume(volume: u8 = 100), number(0..=100u8),
    Row::new("volume", Form::Number, "40").flag("PERCENT", AddonsAndSound).scope(&[SettingsFile])
        .help("How loud the sound is, from 0 to 100 [default: 100]");

    Speed(speed: Option<Speed> = None), parsed::<Speed>,
    Row::new("speed", Form::Word, "2").flag("auto|max|N", Window).scope(&[SettingsFile, Library, Tag])
        .help("auto, max, or a multiple of the real pace [default: auto for the built-in games, otherwise 1]");

    Scale(scale: u8 = 3), number(1..=12u8),
    Row::new("scale", Form::Number, "2").flag("N", Window).scope(&[SettingsFile])
        .help("The size of a pixel when the window opens [default: 3]");

    FullScreen(full_screen: bool = false), switch,
    Row::new("full-screen", Form::Switch, "true").flag("true|false", Window).scope(&[SettingsFile])
        .help("Fill the screen, as F11 does");

    Tv(tv: bool = false), switch,
    Row::new("tv", Form::Switch, "true").flag("true|false", Window).scope(&[SettingsFile, Tag])
        .help("Look like a TV, with scan lines");

    Keyboard(keyboard: bool = false), switch,
    Row::new("keyboard", Form::Switch, "true").flag("true|false", Window).scope(&[SettingsFile, Tag])
        .help("Show the ZX81's keyboard");

    Keywords(keywords: Keywords = Keywords::Spelt), parsed::<Keywords>,
    Row::new("keywords", Form::Word, "one-key").flag("spelt|one-key", Window).scope(&[SettingsFile, Tag])
        .help("Spell keywords out, or enter them with one key as on the machine [default: spelt]");

    Arrows(arrows: Arrows = Arrows::default()), parsed::<Arrows>,
    Row::new("arrows", Form::Word, "Q,A,O,P,M").flag("KEYS", Window).scope(&[SettingsFile, Library, Tag])
        .help("A game's keys for up, down, left, right and Space [default: 7,6,5,8,SPACE]");

    Smooth(smooth: bool = true), switch,
    Row::new("smooth", Form::Switch, "false").scope(&[SettingsFile])
        .help("Scale the picture to fill the window, and not by a whole number");

    Paper(paper: Paper = Paper::Soft), parsed::<Paper>,
    Row::new("paper", Form::Word, "white").scope(&[SettingsFile, Tag])
        .help("The shade of the picture's white: soft or white");

    Inverse(inverse: bool = false), switch,
    Row::new("inverse", Form::Switch, "true").scope(&[SettingsFile, Tag])
        .help("Show white on black");

    Status(status: bool = true), switch,
    Row::new("status", Form::Switch, "false").scope(&[SettingsFile, Tag])
        .help("Show the status panel");

    SidePanel(side_panel: bool = false), switch,
    Row::new("side-panel", Form::Switch, "true").scope(&[SettingsFile])
        .help("Show the listing, the variables and the printer's paper");
}

impl SettingKey {
    /// The settings that a front end offers, each with its name there.
    pub fn offered_by(front_end: FrontEnd) -> impl Iterator<Item = (Self, Cow<'static, str>)> {
        let named = move |&key: &Self| Some((key, key.row().name_in(front_end)?));
        Self::ALL.iter().filter_map(named)
    }

    /// The setting that a front end offers under this name.
    pub fn named(front_end: FrontEnd, name: &str) -> Option<Self> {
        Self::offered_by(front_end).find_map(|(key, known)| (known == name).then_some(key))
    }

    /// Reads one word. The error says what is wrong, and what would be right.
    pub fn parse(self, word: impl AsRef<OsStr>) -> Result<Setting, String> {
        let mut setting = self.parse_text(&word.as_ref().to_string_lossy())?;
        // A file's name need not be Unicode.
        setting.paths_mut().fill(word.as_ref().into());
        Ok(setting)
    }

    /// This setting turned on or off, if it is a switch.
    pub fn switched(self, is_on: bool) -> Option<Setting> {
        let is_switch = self.row().form.is_switch();
        self.parse(is_on.to_string()).ok().filter(|_| is_switch)
    }

    pub fn default_value(self) -> Setting {
        Settings::default().get(self)
    }
}

impl Setting {
    /// Puts it in a launch's options, if it is part of a launch.
    pub fn configure(self, options: &mut Options) {
        if let Self::Rom(_) = self {
            options.rom_image = None;
        }
        self.set_option(options);
    }

    /// Whether TOML and JSON write its value with no quotes.
    pub fn is_bare(&self) -> bool {
        let is_word = matches!(
            self,
            Self::Start(StartChoice::Run | StartChoice::AtPlace(_))
        );
        matches!(
            self.key().row().form,
            Form::Switch | Form::SwitchOrLine | Form::Number
        ) && !is_word
    }
}

/// The value alone.
impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.words().join(","))
    }
}

impl Settings {
    /// Puts all that is part of a launch in its options.
    pub fn configure(&self, options: &mut Options) {
        for &key in SettingKey::ALL {
            self.get(key).configure(options);
        }
    }

    /// Whether this is a switch that is on.
    pub fn is_on(&self, key: SettingKey) -> bool {
        key.switched(true) == Some(self.get(key))
    }
}
