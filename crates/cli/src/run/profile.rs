//! `--profile` and `--trace`. They write to standard error, which leaves standard output to the
//! screen, or to a file.

use std::path::{Path, PathBuf};

use zeddy_debug::{DebugInfo, ProfileOutputs, Profiler};
use zeddy_session::{Content, Outputs, Session};
use zeddy_session::{Emulator, Error, ErrorKind};

#[derive(clap::Args)]
#[group(id = "profile-options")]
pub(crate) struct Args {
    /// At the end, list the program with each line's count and share of the time, and then machine code's routines and lines [default: on standard error]
    #[arg(
        long,
        value_name = "FILE",
        require_equals = true,
        help_heading = "Measuring"
    )]
    profile: Option<Option<PathBuf>>,
    /// At the end, write machine code's T-states by chain of calls, for a flame graph
    #[arg(long, value_name = "FILE", help_heading = "Measuring")]
    folded_stacks: Option<PathBuf>,
    /// Log each line on standard error as it starts, with the emulated seconds
    #[arg(long, help_heading = "Measuring")]
    trace: bool,
    /// Names and source lines, from a pasmo, sjasmplus or z88dk file; repeatable [default: found beside the tape]
    #[arg(long, value_name = "FILE", help_heading = "Measuring")]
    pub symbols: Vec<PathBuf>,
}

impl Args {
    /// Nothing, if nothing is measured.
    pub(crate) fn debug_info(
        &self,
        emulator: &mut Emulator,
        program: Option<&Path>,
    ) -> Result<Option<DebugInfo>, Error> {
        if self.profile.is_none() && self.folded_stacks.is_none() && !self.trace {
            return Ok(None);
        }
        if emulator.machine().firmware().table().is_none() {
            let problem = "--profile and --trace know only ZX81 BASIC, and can't follow a ZX80 or a ROM that zeddy does not know; use its own firmware or a ZX81's ROM";
            return Err(Error::new(ErrorKind::Argument, problem));
        }
        zeddy_debug::toolchain::load(emulator, program, &self.symbols).map(Some)
    }

    pub(crate) fn observe(
        &self,
        session: &mut Session,
        outputs: &mut Outputs,
        info: DebugInfo,
    ) -> Result<(), Error> {
        let mut claim = |option, path: &Option<PathBuf>, content| {
            path.as_deref()
                .map(|path| outputs.claim(option, path, content))
                .transpose()
        };
        let outputs = ProfileOutputs {
            tables: self
                .profile
                .as_ref()
                .map(|path| claim("--profile", path, Content::Profile))
                .transpose()?,
            folded_stacks: claim(
                "--folded-stacks",
                &self.folded_stacks,
                Content::FoldedStacks,
            )?,
            trace: self.trace,
        };
        session.add_observer(Profiler::new(outputs, info));
        Ok(())
    }
}
