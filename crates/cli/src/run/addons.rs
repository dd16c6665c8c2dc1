//! The options of `zeddy run` for add-ons and sound.

use std::path::PathBuf;

use zeddy_addons::{Addon, Selection};
use zeddy_session::{Content, Outputs, PaperFile, Session, SoundFile};
use zeddy_session::{Error, Options};

#[derive(clap::Args)]
#[group(id = "addons-options")]
#[command(next_help_heading = "Add-ons and sound")]
pub struct Args {
    /// Fit these as well as what the program turns out to need: lowram, highram, topram, m1not,
    /// wrx, udg, chr128, qs-chars, chroma, zonx, qs-sound, kempston, zxpand, printer, refresh-int. With `none`, fit no others
    #[arg(long, value_name = "NAME,...")]
    with: Vec<Selection>,
    /// Fit a board with this ROM: dk'tronics, Kayde, Memotech or Quicksilva hi-res, G007, or the
    /// ZXpand's. Any other needs @ADDRESS after its name. Repeat it for more
    #[arg(long, value_name = "FILE")]
    board_rom: Vec<PathBuf>,
    /// Fit a ZXpand with this folder as its card [default: a program can only read its own folder]
    #[arg(long, value_name = "FOLDER")]
    card: Option<PathBuf>,
    /// Fit the ZX Printer, and write its paper at the end
    #[arg(long, value_name = "FILE.png")]
    printer: Option<PathBuf>,
    /// Record the sound, in a headless run too
    #[arg(long, value_name = "FILE.wav")]
    sound_file: Option<PathBuf>,
    /// How loud the sound is, from 0 to 100 [default: 100]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(..=100))]
    volume: Option<u8>,
    /// Play no sound; --sound-file still records it
    #[arg(long)]
    mute: bool,
}

impl Args {
    pub fn configure(&self, options: &mut Options) {
        options.board_roms = self.board_rom.clone();
        options.card = self.card.clone();
        let addons = &mut options.addons;
        for selection in &self.with {
            addons.fitted = addons.fitted | selection.fitted;
            addons.automatic &= selection.automatic;
        }
        if self.printer.is_some() {
            addons.fitted = addons.fitted.with(Addon::Printer);
        }
    }

    /// How loud the speaker is, if the flags say.
    pub fn speaker_volume(&self) -> Option<u8> {
        self.mute.then_some(0).or(self.volume)
    }

    /// What the sound's samples are multiplied by.
    fn gain(&self) -> f32 {
        f32::from(self.volume.unwrap_or(100)) / 100.0
    }

    pub fn observe(&self, session: &mut Session, outputs: &mut Outputs) -> Result<(), Error> {
        if let Some(path) = &self.sound_file {
            let output = outputs.claim("--sound-file", path, SoundFile::content_at(path))?;
            session.add_observer(SoundFile::new(output, self.gain())?);
        }
        if let Some(path) = &self.printer {
            session.add_observer(PaperFile::new(outputs.claim(
                "--printer",
                path,
                Content::Other,
            )?));
        }
        // A saved state brings add-ons of its own, which may not be all that are asked for.
        let emulator = &mut session.emulator;
        let lacking = emulator.options().addons.fitted - emulator.machine().fitted();
        if !lacking.is_empty() {
            emulator.machine_mut().fit_in_place(lacking);
        }
        Ok(())
    }
}
