//! `zeddy run`.

mod addons;
mod args;
mod flags;
mod headless;
mod profile;
mod record;
mod start;
mod stdin;
pub(crate) mod windowed;

use crate::status::{Status, say};

use std::io::{self, IsTerminal};

pub(crate) use args::Args;
pub(crate) use flags::{FlagSet, Flags};
pub(crate) use start::{Started, finish};
pub(crate) use stdin::StdinLines;
use windowed::Display;

use crate::window::WHY_NO_DISPLAY;

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let display = Display::choose(&args)?;
    let started = if display == Display::Printed {
        let interactive = !args.headless && io::stdin().is_terminal();
        Started::new(
            args.file.as_deref(),
            &args,
            args.options(),
            interactive,
            &[],
        )?
    } else {
        windowed::start(&args)?
    };
    if !args.headless && !args.window.terminal && display != Display::Window {
        say(format_args!(
            "{WHY_NO_DISPLAY}, so this runs in the terminal"
        ));
    }
    match display {
        Display::Printed => windowed::run_printed(started, &args),
        _ => windowed::run(display, started, &args),
    }
}
