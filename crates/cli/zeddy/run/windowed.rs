//! A run that is watched, in a window or a terminal.

use std::path::PathBuf;

use anyhow::{Context, bail};
use zeddy_emulator::internal::machine::Event;
use zeddy_emulator::internal::{Observer, Origin, Screenshot};
use zeddy_emulator::{Emulator, Error, ErrorKind};
pub use zeddy_window::has_display;
use zeddy_window::{
    Arrows, Hook, Jump, Keywords, Player, Scale, Settings, Setup, Speed, Store, WindowError,
};

use super::{Started, headless};
use crate::status::{Status, say};

#[derive(clap::Args)]
#[group(id = "window-options")]
pub struct Args {
    /// auto, max, or a multiple of the real pace [default: auto for the built-in games, otherwise 1]
    #[arg(long, value_name = "auto|max|N", help_heading = "Window")]
    speed: Option<Speed>,
    /// The size of a pixel when the window opens [default: 3]
    #[arg(long, value_name = "N", help_heading = "Window")]
    scale: Option<Scale>,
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
            if !zeddy_window::has_terminal() {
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
        if needs_live_keys && zeddy_window::has_terminal() {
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
    Store::of_user().read().0.configure(&mut options);
    let error = match Started::new(args.file.as_deref(), args, options.clone(), true, &[]) {
        Ok(session) => return Ok((session, Vec::new())),
        Err(error) => error,
    };

    // A setting from another day must not lock the user out.
    let mut without_ram = options.clone();
    without_ram.ram = flagged.ram;
    let fallbacks = [
        (options.ram != flagged.ram, without_ram, "RAM size"),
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

/// Shows the run in a window until that is closed, with `extras` asked before the usual hooks.
pub fn run_with(
    started: &mut Started,
    args: &super::Args,
    extras: Vec<Box<dyn Hook>>,
) -> anyhow::Result<Status> {
    show(Display::Window, started, args, extras, Vec::new())?.map_err(anyhow::Error::msg)
}

/// Shows the run until its user ends it. A window that will not open gives way to the terminal.
pub fn run(
    display: Display,
    started: &mut Started,
    args: &super::Args,
    problems: Vec<String>,
) -> anyhow::Result<Status> {
    let cause = match show(display, started, args, Vec::new(), problems)? {
        Ok(status) => return Ok(status),
        Err(cause) => cause,
    };
    say(format_args!("{cause}, so this runs in the terminal"));
    match Display::in_place_of_window(args) {
        Display::Printed => run_printed(started, args),
        display => run(display, started, args, Vec::new()),
    }
}

pub fn run_printed(started: &mut Started, args: &super::Args) -> anyhow::Result<Status> {
    if args.window.watch {
        bail!("--watch needs a window or a terminal to show the program in");
    }
    headless::run(started, args)
}

/// The inner error says why no window could be opened.
fn show(
    display: Display,
    started: &mut Started,
    args: &super::Args,
    extras: Vec<Box<dyn Hook>>,
    mut problems: Vec<String>,
) -> anyhow::Result<Result<Status, String>> {
    let session = &mut started.session;
    let is_built_in = session
        .emulator
        .source()
        .is_some_and(|source| matches!(source.origin, Origin::BuiltIn(_)));
    if args.window.watch && is_built_in {
        return Err(Error::new(
            ErrorKind::Argument,
            "--watch needs a file, and a built-in program has none",
        )
        .into());
    }
    let store = Store::of_user();
    let (settings, wrong_settings) = store.read();
    problems.extend(wrong_settings);
    problems.iter().for_each(say);

    let mut all_hooks = extras;
    let (speaker, samples) = std::sync::mpsc::channel();
    let samples = (!args.addons.mute).then_some(samples);
    let is_recorded = session.observers.iter().any(|it| it.wants_sound());
    session.emulator.machine_mut().set_sound(is_recorded);
    all_hooks.push(Box::new(crate::coach::Coach::new()));
    all_hooks.push(Box::new(super::addons::live::Live::new(
        samples,
        is_recorded,
    )));
    let mut setup = Setup {
        settings: with_flags(settings, args),
        hooks: all_hooks,
        watch: args.file.clone().filter(|_| args.window.watch),
        frames: args.frames,
        seed: args.seed,
        problems,
        ..Setup::new(store)
    };
    setup.hooks.push(Box::new(Observers(
        &mut session.observers,
        speaker,
        args.addons.gain(),
    )));
    let mut player = Player::new(&mut session.emulator, setup);
    if let Some(output) = &started.gif {
        player.start_recording(output.path().to_owned());
    }
    let outcome = match display {
        Display::Window => match zeddy_window::run_in_window(&mut player, say) {
            Err(WindowError::CannotOpen(cause)) => {
                return Ok(Err(format!("no window could be opened ({cause})")));
            }
            Err(WindowError::Failed(cause)) => Err(anyhow::anyhow!("the window failed: {cause}")),
            Ok(()) => Ok(()),
        },
        _ => zeddy_window::run_in_terminal(&mut player).context("the terminal"),
    };
    player.finish();
    let has_failed = player.has_new_problem();
    player.take_log().into_iter().for_each(say);
    let picture = player.picture();
    outcome?;
    let status = match () {
        () if has_failed => Status::Failure,
        () if player.has_run_out() => headless::status_of(player.emulator().report()),
        () => Status::Success,
    };
    drop(player);
    if let Some(screenshot) = session.observer::<Screenshot>() {
        screenshot.shown = Some(picture);
    }
    Ok(Ok(status))
}

fn with_flags(saved: Settings, args: &super::Args) -> Settings {
    let flags = &args.window;
    Settings {
        model: args.model.or(saved.model),
        ram: args.ram.or(saved.ram),
        rom: args.rom.clone().or(saved.rom),
        border: args.border.unwrap_or(saved.border),
        speed: flags.speed.or(saved.speed),
        scale: flags.scale.unwrap_or(saved.scale),
        tv: flags.tv.unwrap_or(saved.tv),
        keyboard: flags.keyboard.unwrap_or(saved.keyboard),
        keywords: flags.keywords.unwrap_or(saved.keywords),
        arrows: flags.arrows.unwrap_or(saved.arrows),
    }
}

/// Lets a session's observers follow a watched run.
struct Observers<'a>(
    &'a mut [Box<dyn Observer>],
    std::sync::mpsc::Sender<Vec<f32>>,
    f32,
);

impl Hook for Observers<'_> {
    fn event(&mut self, emulator: &mut Emulator, event: &Event) {
        self.0
            .iter_mut()
            .for_each(|observer| observer.event(emulator, event));
    }

    fn advanced(&mut self, emulator: &mut Emulator) {
        let mut samples = Vec::new();
        emulator.machine_mut().take_sound(&mut samples);
        self.0
            .iter_mut()
            .for_each(|observer| observer.sound(&samples));
        let _ = self.1.send(samples.iter().map(|it| it * self.2).collect());
        self.0
            .iter_mut()
            .for_each(|observer| observer.advanced(emulator));
    }

    fn leaving(&mut self, emulator: &mut Emulator, _: Jump) {
        self.0
            .iter_mut()
            .for_each(|observer| observer.leaving(emulator));
    }

    fn jumped(&mut self, emulator: &mut Emulator, _: Jump) {
        self.0
            .iter_mut()
            .for_each(|observer| observer.begin(emulator));
    }
}
