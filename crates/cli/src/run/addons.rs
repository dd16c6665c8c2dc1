//! The options of `zeddy run` for add-ons and sound.

use std::path::PathBuf;

use zeddy_session::Error;
use zeddy_session::{Content, Outputs, PaperFile, Session, SoundFile};

#[derive(clap::Args)]
#[group(id = "addons-options")]
#[command(next_help_heading = "Add-ons and sound")]
pub(crate) struct Args {
    /// Fit the ZX Printer, and write its paper at the end
    #[arg(long, value_name = "FILE.png")]
    pub printer: Option<PathBuf>,
    /// Record the sound, in a headless run too
    #[arg(long, value_name = "FILE.wav")]
    sound_file: Option<PathBuf>,
    /// Play no sound; --sound-file still records it
    #[arg(long)]
    pub mute: bool,
}

impl Args {
    pub(crate) fn observe(
        &self,
        session: &mut Session,
        outputs: &mut Outputs,
        volume: u8,
    ) -> Result<(), Error> {
        if let Some(path) = &self.sound_file {
            let output = outputs.claim("--sound-file", path, Content::Sound)?;
            session.add_observer(SoundFile::new(output, f32::from(volume) / 100.0)?);
        }
        if let Some(path) = &self.printer {
            session.add_observer(PaperFile::new(outputs.claim(
                "--printer",
                path,
                Content::Picture,
            )?));
        }
        // A saved state brings add-ons of its own, which may not be all that are asked for.
        let emulator = &mut session.emulator;
        emulator.plug_in(emulator.options().addons.fitted);
        Ok(())
    }
}
