//! `zeddy drive`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_scenario::drive::{Driver, drive};
use zeddy_session::settings::{FrontEnd, SettingKey};
use zeddy_session::{Content, Emulator, Error, StopRequest, Symbols};

use crate::files::batch;
use crate::force::Force;
use crate::remedies::as_flag;
use crate::run::{FlagSet, Flags, StdinLines};
use crate::signals;
use crate::status::{Status, say};

#[derive(clap::Args)]
#[command(
    after_help = r#"Each line of standard input is a step, such as {"reply": 5}, and gets one line of JSON back."#
)]
pub(crate) struct Args {
    /// A tape, a listing, or a built-in name such as `fifteen` [default: start at the K cursor]
    #[arg(id = "file", value_name = "PROGRAM")]
    file: Option<PathBuf>,
    /// Names for addresses, from a pasmo, sjasmplus or z88dk file; repeatable
    #[arg(long, value_name = "FILE")]
    symbols: Vec<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    flags: Flags<Args>,
    /// Go on from a saved state, in place of loading a program
    #[arg(
        long,
        value_name = "FILE",
        help_heading = "Loading",
        conflicts_with = "file"
    )]
    state: Option<PathBuf>,
}

impl FlagSet for Args {
    const HAS_STATE: bool = true;

    fn has(key: SettingKey) -> bool {
        key == SettingKey::SaveDir || key.row().is_offered_by(FrontEnd::Scenario)
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let options = args.flags.options();
    let symbols = args
        .symbols
        .iter()
        .map(|path| Symbols::read(path).map(Arc::new));
    let symbols = symbols.collect::<Result<_, _>>()?;
    let source = args.file.as_deref().map(|path| batch::open(path, &options));
    let emulator = match &args.state {
        Some(path) => Emulator::open_state(path, &options)?,
        None => Emulator::launch(source.transpose()?.map(Arc::new), &options)?,
    };
    let stop = signals::catch();
    drive(emulator, symbols, as_flag, &stop, |driver| {
        converse(driver, &args, &stop)
    })?
}

fn converse(driver: &mut Driver, args: &Args, stop: &StopRequest) -> anyhow::Result<Status> {
    let mut write_picture = |path: &Path, png: &[u8]| -> Result<(), Error> {
        let mut outputs = args.force.outputs();
        outputs.claim("the answer", "-".as_ref(), Content::Picture)?;
        outputs
            .claim("`screenshot`", path, Content::Picture)?
            .write(png)
    };
    let mut lines = StdinLines::default();
    loop {
        driver
            .emulator_mut()
            .take_notices()
            .into_iter()
            .for_each(say);
        let Some(line) = lines.read(stop)? else {
            return Ok(Status::Success);
        };
        let answer = driver.answer(&line, &mut write_picture) + "\n";
        io::stdout().write_all(answer.as_bytes())?;
    }
}
