//! The options of `zeddy run`.

use std::path::PathBuf;

use zeddy_addons::{Addon, Fitted, Selection};
use zeddy_session::Options;
use zeddy_session::settings::{Choices, Setting, SettingKey, Settings};

use super::flags::{FlagSet, Flags};
use super::{addons, profile, record};

#[derive(clap::Args)]
#[group(id = "run-options")]
pub(crate) struct Args {
    /// A tape (.p .p81 .t81 .tzx .wav .zip), a listing, or a built-in name such as `fifteen`
    #[arg(id = "file", value_name = "PROGRAM")]
    pub file: Option<PathBuf>,

    /// No window, no sound, full speed; prints the screen at the end
    #[arg(long)]
    pub headless: bool,

    #[command(flatten)]
    pub flags: Flags<Args>,

    /// Go on from a saved state, in place of loading a program
    #[arg(long, value_name = "FILE", help_heading = "Loading")]
    #[arg(conflicts_with = "file")]
    pub state: Option<PathBuf>,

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

    /// Write the last frame
    #[arg(long, value_name = "FILE.png", help_heading = "At the end")]
    pub screenshot: Option<PathBuf>,
    /// Write the 65,536 bytes that the processor sees
    #[arg(long, value_name = "FILE", help_heading = "At the end")]
    pub dump_memory: Option<PathBuf>,
    /// Write the machine's state, for --state
    #[arg(long, value_name = "FILE", help_heading = "At the end")]
    pub save_state: Option<PathBuf>,
    #[command(flatten, next_help_heading = "At the end")]
    pub force: crate::force::Force,

    #[command(flatten)]
    pub addons: addons::Args,
    #[command(flatten)]
    pub record: record::Args,
    #[command(flatten)]
    pub profile: profile::Args,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(clap::Args)]
#[group(id = "window-options")]
pub(crate) struct WindowArgs {
    /// Load and start the program again whenever its file is saved
    #[arg(
        long,
        requires = "file",
        conflicts_with = "headless",
        help_heading = "Window"
    )]
    pub watch: bool,
    /// Run in this terminal, with live keys, in place of a window
    #[arg(long, conflicts_with = "headless", help_heading = "Window")]
    pub terminal: bool,
    /// Record the run as an animated GIF
    #[arg(long, value_name = "FILE.gif", help_heading = "At the end")]
    pub gif: Option<PathBuf>,
}

impl FlagSet for Args {
    const HAS_STATE: bool = true;

    fn has(_: SettingKey) -> bool {
        true
    }
}

impl Args {
    /// Plain `zeddy` plays the game.
    pub(crate) fn or_fifteen(mut self) -> Self {
        if self.state.is_none() {
            self.file.get_or_insert_with(|| "fifteen".into());
        }
        self
    }

    /// The settings that the flags give, with those that other options and the environment imply.
    pub(crate) fn choices(&self) -> Choices {
        let mut choices = self.flags.choices();
        if self.addons.printer.is_some() {
            choices.add(Setting::Addons(Selection {
                fitted: Fitted::NONE.with(Addon::Printer),
                ..Selection::default()
            }));
        }
        choices
    }

    /// No saved setting is among these, so a run that no one watches is the same for every user.
    pub(crate) fn settings(&self) -> Settings {
        self.choices().over(&Settings {
            save_dir: Some(".".into()),
            ..Settings::default()
        })
    }

    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        self.settings().configure(&mut options);
        options
    }
}
