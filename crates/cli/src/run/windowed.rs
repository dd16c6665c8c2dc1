//! A run that is watched, in a window or a terminal.

use std::path::{Path, PathBuf};

use crate::status::{Status, say};
use anyhow::{Context, bail};
use zeddy_desktop::Store;
use zeddy_fifteen::solver::{Cache, Hints};
use zeddy_player::{Player, Setup};
use zeddy_session::settings::{Choices, Setting};
use zeddy_session::{End, Origin, Session};
use zeddy_session::{Error, ErrorKind, Options, StartChoice};

use super::args::Args;
use super::headless;
use super::start::{self, Started};
use crate::window::{Window, has_display};

/// Where a run is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Display {
    Window,
    Terminal,
    /// Nowhere: the screen is printed at the end, and at each INPUT if someone is typing.
    Printed,
}

impl Display {
    pub(crate) fn choose(args: &Args) -> anyhow::Result<Self> {
        Ok(if args.headless {
            Self::Printed
        } else if args.window.terminal {
            if !zeddy_terminal::has_terminal() {
                bail!(
                    "--terminal needs a terminal for both input and output; use --headless in a script, or ssh -t"
                );
            }
            Self::Terminal
        } else if has_display() {
            Self::Window
        } else {
            Self::in_place_of_window(args)
        })
    }

    /// A built-in game only asks for numbers, so it plays as well line by line, and ends by itself.
    fn in_place_of_window(args: &Args) -> Self {
        let is_built_in = |path: &PathBuf| path.to_str().and_then(zeddy_programs::find).is_some();
        let is_scripted = args.frames.is_some() || !args.input.is_empty() || !args.keys.is_empty();
        let needs_live_keys =
            args.window.watch || !(is_scripted || args.file.as_ref().is_some_and(is_built_in));
        if needs_live_keys && zeddy_terminal::has_terminal() {
            Self::Terminal
        } else {
            Self::Printed
        }
    }
}

/// Starts a session by `launch`, with the user's settings wherever `flags` leave a choice.
pub(crate) fn start_with_settings(
    args: &Args,
    mut flags: Choices,
    launch: impl Fn(Option<&Path>, Options) -> Result<Started, Error>,
) -> Result<Started, Error> {
    if args.addons.mute {
        flags.add(Setting::Volume(0));
    }
    let store = Store::of_user();
    let mut setup = Setup::new(&store, flags);
    setup.watch = args.file.clone().filter(|_| args.window.watch);
    setup.hints = Hints::with_cache(Cache::of_user());
    let started = match setup.launch(&store, |options| launch(args.file.as_deref(), options)) {
        // The next save may mend a listing.
        Err(error) if setup.watch.as_ref().is_some_and(|file| file.is_file()) => {
            setup.problems.push(error.notice().clone());
            (setup.launch(&store, |options| launch(None, options))).map_err(|_| error)?
        }
        started => started?,
    };
    Ok(Started { setup, ..started })
}

pub(crate) fn start(args: &Args) -> Result<Started, Error> {
    let mut flags = args.choices();
    // A tape that does not start itself is left to the person who is watching.
    flags.add_default(Setting::Start(StartChoice::UnlessTape));
    start_with_settings(args, flags, |file, options| {
        Started::new(file, args, options, true, &[])
    })
}

/// Shows the run until its user ends it. A window that will not open gives way to the terminal.
pub(crate) fn run(display: Display, mut started: Started, args: &Args) -> anyhow::Result<Status> {
    started.session.stop = crate::signals::catch_all();
    let uses_standard_output = started.uses_standard_output;
    let mut player = player(started, args)?;
    let outcome = match (display == Display::Window).then(|| Window::open(&player)) {
        Some(Ok(window)) => run_window(window, &mut player),
        failure => {
            if let Some(Err(cause)) = failure {
                say(format_args!(
                    "no window could be opened ({cause}), so this runs in the terminal"
                ));
                if Display::in_place_of_window(args) == Display::Printed {
                    let session = player.session;
                    return run_printed(
                        Started {
                            session,
                            uses_standard_output,
                            setup: Setup::default(),
                        },
                        args,
                    );
                }
            }

            zeddy_terminal::run(&mut player).context("the terminal")
        }
    };
    Ok(finish(player, outcome))
}

pub(crate) fn run_printed(mut started: Started, args: &Args) -> anyhow::Result<Status> {
    if args.window.watch {
        bail!("--watch needs a window or a terminal to show the program in");
    }
    let outcome = headless::run(&mut started, args);
    Ok(start::finish(&mut started.session, outcome))
}

/// A player for the run, with the user's settings and folders.
pub(crate) fn player(started: Started, args: &Args) -> anyhow::Result<Player> {
    let source = started.session.emulator.source();
    if args.window.watch && source.is_some_and(|source| matches!(source.origin, Origin::BuiltIn(_)))
    {
        let problem = "--watch needs a file, and a built-in program has none";
        return Err(Error::new(ErrorKind::Argument, problem).into());
    }
    let setup = started.setup;
    setup.problems.iter().for_each(say);
    let mut player = Player::new(started.session, Store::of_user(), setup);
    player.messages.wording = Some(crate::as_flag);
    Ok(player)
}

/// Prints the messages that a window has shown.
pub(crate) fn show_log(player: &mut Player) {
    player.messages.take_log().into_iter().for_each(say);
}

/// Writes the player's files and the run's, and gives the status of the whole run.
pub(crate) fn finish(mut player: Player, outcome: anyhow::Result<()>) -> Status {
    player.finish();
    let has_failed = player.messages.has_new_problem();
    show_log(&mut player);

    let session = &mut player.session;
    let status = outcome.map(|()| match session.end() {
        _ if has_failed => Status::Failure,
        Some(End::Complete) => headless::status_of(&session.emulator),
        _ => Status::Success,
    });
    start::finish(session, status)
}

fn run_window(mut window: Window, player: &mut Player) -> anyhow::Result<()> {
    loop {
        let is_open = window.frame(player, &mut Session::advance);
        show_log(player);
        if !is_open.map_err(anyhow::Error::msg)? {
            return Ok(());
        }
    }
}
