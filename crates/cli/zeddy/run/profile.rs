//! `--profile` and `--trace`. They write to standard error, which leaves standard output to the
//! screen, or to a file.

use std::path::PathBuf;

use zeddy_debug::{Profile, Trace};
use zeddy_emulator::internal::{Content, Outputs, Session};
use zeddy_emulator::{Error, ErrorKind};

#[derive(clap::Args)]
#[group(id = "profile-options")]
pub struct Args {
    /// At the end, list the program with each line's count and share of the time [default: on standard error]
    #[arg(
        long,
        value_name = "FILE",
        require_equals = true,
        help_heading = "Measuring"
    )]
    profile: Option<Option<PathBuf>>,
    /// Log each BASIC line on standard error as it starts, with the emulated seconds
    #[arg(long, help_heading = "Measuring")]
    trace: bool,
}

impl Args {
    pub fn observe(&self, session: &mut Session, outputs: &mut Outputs) -> Result<(), Error> {
        let is_wanted = self.profile.is_some() || self.trace;
        if is_wanted && session.emulator.machine().firmware().table().is_none() {
            let problem = "--profile and --trace can't follow BASIC on a ROM that zeddy does not know; use its own firmware or Sinclair's third edition";
            return Err(Error::new(ErrorKind::Argument, problem));
        }
        if let Some(path) = &self.profile {
            let claim = |path| outputs.claim("--profile", path, Content::Other);
            session.add_observer(Profile::new(path.as_deref().map(claim).transpose()?));
        }
        if self.trace {
            session.add_observer(Trace::default());
        }
        Ok(())
    }
}
