//! A run that is watched, in a window or a terminal.

use std::path::PathBuf;

use crate::status::{Status, say};
use anyhow::{Context, bail};
use zeddy_desktop::Store;
use zeddy_fifteen::solver::{Cache, Hints};
use zeddy_player::{Arrows, Keywords, Player, Scale, Settings, Setup, Speed, Volume};
use zeddy_session::{End, Origin, Screenshot, Session};
use zeddy_session::{Error, ErrorKind};

use super::{Started, headless};
use crate::window::{Window, has_display};

#[derive(clap::Args)]
#[group(id = "window-options")]
pub struct Args {
    /// auto, max, or a multiple of the real pace [default: auto for the built-in games, otherwise 1]
    #[arg(long, value_name = "auto|max|N", help_heading = "Window")]
    speed: Option<Speed>,
    /// The size of a pixel when the window opens [default: 3]
    #[arg(long, value_name = "N", help_heading = "Window")]
    scale: Option<Scale>,
    /// Fill the screen, as F11 does
    #[arg(long, help_heading = "Window")]
    full_screen: bool,
    /// Look like a TV, with scan lines
    #[arg(long, value_name = "true|false", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true, help_heading = "Window")]
    tv: Option<bool>,
    /// Show the ZX81's keyboard
    #[arg(long, value_name = "true|false", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true, help_heading = "Window")]
    keyboard: Option<bool>,
    /// Spell keywords out, or enter them with one key as on the machine [default: spelt]
    #[arg(long, value_name = "spelt|one-key", help_heading = "Window")]
    keywords: Option<Keywords>,
    /// A game's keys for up, down, left, right and Space [default: 7,6,5,8,SPACE]
    #[arg(long, value_name = "KEYS", help_heading = "Window")]
    arrows: Option<Arrows>,
    /// Load and start the program again whenever its file is saved
    #[arg(
        long,
        requires = "file",
        conflicts_with = "headless",
        help_heading = "Window"
    )]
    watch: bool,
    /// Run in this terminal, with live keys, in place of a window
    #[arg(long, conflicts_with = "headless", help_heading = "Window")]
    pub terminal: bool,
    /// Record the run as an animated GIF
    #[arg(long, value_name = "FILE.gif", help_heading = "At the end")]
    pub gif: Option<PathBuf>,
}

/// Where a run is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    Window,
    Terminal,
    /// Nowhere: the screen is printed at the end, and at each INPUT if someone is typing.
    Printed,
}

impl Display {
    pub fn choose(args: &super::Args) -> anyhow::Result<Self> {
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
    fn in_place_of_window(args: &super::Args) -> Self {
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

/// Starts a session with the user's settings wherever the flags leave a choice. Also returns what
/// went wrong without stopping it.
pub fn start(args: &super::Args) -> anyhow::Result<(Started, Vec<String>)> {
    let flagged = args.options(true);
    let mut options = flagged.clone();
    Settings::read(&Store::of_user()).0.configure(&mut options);
    let error = match Started::new(args.file.as_deref(), args, options.clone(), true, &[]) {
        Ok(session) => return Ok((session, Vec::new())),
        Err(error) => error,
    };

    // A setting from another day must not lock the user out.
    let mut without_ram = options.clone();
    (without_ram.ram, without_ram.ramtop) = (flagged.ram, flagged.ramtop);
    let fallbacks = [
        (
            (options.ram, options.ramtop) != (flagged.ram, flagged.ramtop),
            without_ram,
            "RAM size",
        ),
        (options.rom != flagged.rom, flagged, "ROM"),
    ];
    for (_, fallback, what) in fallbacks.into_iter().filter(|(differs, ..)| *differs) {
        if let Ok(session) = Started::new(args.file.as_deref(), args, fallback, true, &[]) {
            let cause = error.to_string();
            let cause = cause
                .rsplit_once("; ")
                .map_or(&*cause, |(cause, _advice)| cause);
            return Ok((
                session,
                vec![format!("the {what} in your settings was not used: {cause}")],
            ));
        }
    }

    // The next save may mend a listing.
    if args.window.watch && args.file.as_ref().is_some_and(|file| file.is_file()) {
        let session = Started::new(None, args, options, true, &[]);
        return session
            .map(|session| (session, vec![format!("{error:#}")]))
            .map_err(|_| error);
    }
    Err(error)
}

/// Shows the run until its user ends it. A window that will not open gives way to the terminal.
pub fn run(
    display: Display,
    mut started: Started,
    args: &super::Args,
    problems: Vec<String>,
) -> anyhow::Result<Status> {
    started.session.stop = crate::signals::catch_all();
    let (gif, uses_standard_output) = (started.gif.clone(), started.uses_standard_output);
    let mut player = player(started, args, problems)?;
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
                            gif,
                            uses_standard_output,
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

pub fn run_printed(mut started: Started, args: &super::Args) -> anyhow::Result<Status> {
    if args.window.watch {
        bail!("--watch needs a window or a terminal to show the program in");
    }
    let outcome = headless::run(&mut started, args);
    Ok(super::finish(&mut started.session, outcome))
}

/// A player for the run, with the user's settings and folders.
pub fn player(
    started: Started,
    args: &super::Args,
    mut problems: Vec<String>,
) -> anyhow::Result<Player> {
    let source = started.session.emulator.source();
    if args.window.watch && source.is_some_and(|source| matches!(source.origin, Origin::BuiltIn(_)))
    {
        let problem = "--watch needs a file, and a built-in program has none";
        return Err(Error::new(ErrorKind::Argument, problem).into());
    }
    let store = Store::of_user();
    let (settings, wrong_settings) = Settings::read(&store);
    problems.extend(wrong_settings);
    problems.iter().for_each(say);
    let setup = Setup {
        settings: with_flags(settings, args),
        flagged: flagged(args),
        watch: args.file.clone().filter(|_| args.window.watch),
        gif: started.gif,
        seed: args.seed,
        problems,
        hints: Hints::with_cache(Cache::of_user()),
    };
    Ok(Player::new(started.session, store, setup))
}

/// Prints the messages that a window has shown.
pub fn show_log(player: &mut Player) {
    player.messages.take_log().into_iter().for_each(say);
}

/// Writes the player's files and the run's, and gives the status of the whole run.
pub fn finish(mut player: Player, outcome: anyhow::Result<()>) -> Status {
    player.finish();
    let has_failed = player.messages.has_new_problem();
    show_log(&mut player);
    let picture = player.picture();
    let session = &mut player.session;
    if let Some(screenshot) = session.observer::<Screenshot>() {
        screenshot.shown = Some(picture);
    }
    let status = outcome.map(|()| match session.end() {
        _ if has_failed => Status::Failure,
        Some(End::Complete) => headless::status_of(session.emulator.report()),
        _ => Status::Success,
    });
    super::finish(session, status)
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

fn with_flags(saved: Settings, args: &super::Args) -> Settings {
    let flags = &args.window;
    Settings {
        model: args.model.or(saved.model),
        ram: args.ram.or(saved.ram),
        rom: args.rom.clone().or(saved.rom.clone()),
        border: args.border.unwrap_or(saved.border),
        speed: flags.speed.or(saved.speed),
        volume: args.addons.speaker_volume().map_or(saved.volume, Volume),
        scale: flags.scale.unwrap_or(saved.scale),
        tv: flags.tv.unwrap_or(saved.tv),
        keyboard: flags.keyboard.unwrap_or(saved.keyboard),
        keywords: flags.keywords.unwrap_or(saved.keywords),
        arrows: flags.arrows.unwrap_or(saved.arrows),
        ramtop: args.ramtop.or(saved.ramtop),
        real_tape: args.real_tape || saved.real_tape,
        full_screen: flags.full_screen || saved.full_screen,
        ..saved
    }
}

/// The settings that a program can have for itself, and that a flag has given.
fn flagged(args: &super::Args) -> Vec<&'static str> {
    let flags = [
        args.model.map(|_| "model"),
        args.ram.map(|_| "ram"),
        args.ramtop.map(|_| "ramtop"),
        args.window.speed.map(|_| "speed"),
        args.window.arrows.map(|_| "arrows"),
    ];
    flags.into_iter().flatten().collect()
}
