//! The options of `zeddy run`.

use std::path::PathBuf;

use zeddy_machine::Border;
use zeddy_session::{Model, Options, Ram};
use zeddy_session::{StartChoice, parse_number};

use super::{addons, profile, record, windowed};

#[derive(clap::Args)]
#[group(id = "run-options")]
pub struct Args {
    /// A tape (.p .p81 .t81 .tzx .wav .zip), a listing, or a built-in name such as `fifteen`
    #[arg(id = "file", value_name = "PROGRAM")]
    pub file: Option<PathBuf>,

    /// No window, no sound, full speed; prints the screen at the end
    #[arg(long)]
    pub headless: bool,

    /// ts1000 (60 Hz), zx81 (50 Hz), ts1500, or zx80 with --rom [default: the machine that the tape or ROM is for; ts1000 for a listing]
    #[arg(long, help_heading = "Machine")]
    pub model: Option<Model>,
    /// 1k, 2k, 16k, 32k, 48k or 56k [default: 16k, or more if the tape needs it]
    #[arg(long, value_name = "SIZE", help_heading = "Machine")]
    pub ram: Option<Ram>,
    /// Set RAMTOP before loading, as POKE and NEW would [default: the end of RAM, up to 32768; higher if the tape needs it]
    #[arg(long, value_name = "ADDRESS", value_parser = address, help_heading = "Machine")]
    pub ramtop: Option<u16>,
    /// Run this ROM in place of zeddy's own firmware [env: ZEDDY_ROM]
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    pub rom: Option<PathBuf>,

    /// Go on from a saved state, in place of loading a program
    #[arg(long, value_name = "FILE", help_heading = "Loading")]
    #[arg(conflicts_with_all = ["file", "model", "ram", "ramtop", "program", "dialect", "start", "no_start", "seed"])]
    pub state: Option<PathBuf>,
    /// Which of a tape's programs to load
    #[arg(long, value_name = "NAME|NUMBER", help_heading = "Loading")]
    pub program: Option<String>,
    /// The dialect of a listing [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Loading")]
    pub dialect: Option<String>,
    /// Start a tape that has no autostart line: by RUN, or by GOTO if it holds variables or LINE is given
    #[arg(
        long,
        value_name = "LINE",
        require_equals = true,
        overrides_with = "no_start",
        help_heading = "Loading"
    )]
    #[arg(value_parser = clap::value_parser!(u16).range(..=9999))]
    pub start: Option<Option<u16>>,
    /// Load the program without starting it
    #[arg(long, help_heading = "Loading")]
    pub no_start: bool,
    /// Play the tape's signal, with its stripes, in place of loading at once
    #[arg(long, help_heading = "Loading")]
    pub real_tape: bool,
    /// Where SAVE writes its files [default: the current folder]
    #[arg(long, value_name = "FOLDER", help_heading = "Loading")]
    pub save_dir: Option<PathBuf>,
    /// Set SEED, and FRAMES from it, before the program starts [default: as saved; random in play]
    #[arg(long, value_name = "N", help_heading = "Loading")]
    pub seed: Option<u16>,

    /// The next reply to INPUT; repeat it for more [default, headless: lines of standard input]
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        help_heading = "Running"
    )]
    pub input: Vec<String>,
    /// Keys to press after loading; \n is NEWLINE
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        help_heading = "Running"
    )]
    pub keys: Vec<String>,
    /// Run for N frames' worth of emulated time after loading
    #[arg(long, value_name = "N", help_heading = "Running")]
    pub frames: Option<u32>,
    /// Give up a headless run after this much emulated time [default: 3600]
    #[arg(long, value_name = "SECONDS", help_heading = "Running")]
    pub timeout: Option<u32>,

    /// Write the last frame
    #[arg(long, value_name = "FILE.png", help_heading = "At the end")]
    pub screenshot: Option<PathBuf>,
    /// How much of the border shows: none, small, normal or full [default: normal]
    #[arg(long, value_name = "SIZE", help_heading = "Machine")]
    pub border: Option<Border>,
    /// Write the 65,536 bytes that the processor sees
    #[arg(long, value_name = "FILE", help_heading = "At the end")]
    pub dump_memory: Option<PathBuf>,
    /// Write the machine's state, for --state
    #[arg(long, value_name = "FILE", help_heading = "At the end")]
    pub save_state: Option<PathBuf>,

    #[command(flatten)]
    pub addons: addons::Args,
    #[command(flatten)]
    pub record: record::Args,
    #[command(flatten)]
    pub profile: profile::Args,
    #[command(flatten)]
    pub window: windowed::Args,
}

fn address(text: &str) -> Result<u16, &'static str> {
    parse_number(text)
        .and_then(|number| number.try_into().ok())
        .ok_or("give an address up to 65535, such as 28000 or 0xC000")
}

impl Args {
    /// Plain `zeddy` plays the game.
    pub fn or_fifteen(mut self) -> Self {
        if self.state.is_none() {
            self.file.get_or_insert_with(|| "fifteen".into());
        }
        self
    }

    /// `watched` is for a window, where a tape that does not start itself is left to its user.
    pub fn options(&self, watched: bool) -> Options {
        let mut options =
            Options::default().save_dir(self.save_dir.as_deref().unwrap_or(".".as_ref()));
        options.model = self.model;
        options.ram = self.ram;
        options.ramtop = self.ramtop;
        let rom_variable = std::env::var_os("ZEDDY_ROM").filter(|path| !path.is_empty());
        options.rom = self.rom.clone().or(rom_variable.map(PathBuf::from));
        options.program = self.program.clone();
        options.dialect = self.dialect.clone();
        options.real_tape = self.real_tape;
        options.seed = self.seed;
        options.timeout_seconds = self.timeout.unwrap_or(options.timeout_seconds);
        options.start = match self.start {
            _ if self.no_start => StartChoice::Never,
            Some(Some(line)) => StartChoice::At(line),
            None if watched => StartChoice::UnlessTape,
            Some(None) | None => StartChoice::Start,
        };
        self.addons.configure(&mut options);
        options
    }
}
