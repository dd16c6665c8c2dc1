//! `zeddy debug` and `zeddy dap`: the debugger at a prompt or in an editor, beside the window or alone.

mod command_reader;
pub(crate) mod dap;
pub(crate) mod prompt;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::status::Status;
use zeddy_debug::Debugger;
use zeddy_player::Player;
use zeddy_session::Session;
use zeddy_session::{Error, ErrorKind, Notice};

use crate::run::{self, Started, windowed};
use crate::window::{WHY_NO_DISPLAY, Window, has_display};

/// How often a debugger that waits for a command looks for a signal.
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Take commands from this file first; repeatable
    #[arg(
        short = 'x',
        long = "commands",
        value_name = "FILE",
        help_heading = "Debugging"
    )]
    command_files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) run: run::Args,
}

impl Args {
    fn start(
        &self,
        wording: zeddy_session::Wording,
        say: &mut dyn FnMut(&str),
    ) -> anyhow::Result<(Started, Debugger)> {
        let run = &self.run;
        let has_window = !run.headless && has_display();
        let launch = |file: Option<&Path>, options| {
            Started::new(file, run, options, false, &self.command_files)
        };
        let mut started = match has_window {
            true => windowed::start_with_settings(run, run.choices(), launch)?,
            false => launch(run.file.as_deref(), run.options())?,
        };
        if started.uses_standard_output {
            let problem = "the debugger answers on standard output; give each output a file name";
            return Err(Error::new(ErrorKind::Argument, problem).into());
        }
        let emulator = &mut started.session.emulator;
        let info =
            zeddy_debug::toolchain::load(emulator, run.file.as_deref(), &run.profile.symbols)?;

        if !run.headless && !has_window {
            say(&format!("{WHY_NO_DISPLAY}, so the debugger runs alone"));
        }
        if emulator.machine().firmware().table().is_none() {
            say(
                "the BASIC commands know only ZX81 BASIC on a ROM that zeddy knows, so only the Z80 commands work",
            );
        }
        let mut info = info;
        info.wording = Some(wording);
        let debugger = Debugger::new(emulator, info, has_window);
        Ok((started, debugger))
    }
}

/// Where the debugger's commands come from, and its answers go.
trait FrontEnd {
    /// For the window to show.
    const PAUSED: &str;

    fn debugger(&mut self) -> &mut Debugger;

    /// Passes answers on, and takes commands. It may wait so long for one. False means quit.
    fn serve(&mut self, session: &mut Session, wait: Duration) -> io::Result<bool>;

    fn say(&mut self, notice: Notice);
}

/// Runs until the front end quits, the window closes or a signal comes, and writes the run's files.
fn drive(
    mut started: Started,
    args: &run::Args,
    front: &mut impl FrontEnd,
) -> anyhow::Result<Status> {
    if !front.debugger().has_window {
        let outcome = run_alone(&mut started.session, front);
        return Ok(run::finish(&mut started.session, outcome));
    }
    let mut player = windowed::player(started, args)?;
    let outcome = match Window::open(&player) {
        Ok(window) => run_in_window(window, &mut player, front),
        Err(cause) => {
            front.say(Notice::new(format!(
                "no window could be opened ({cause}), so the debugger runs alone"
            )));
            front.debugger().has_window = false;
            run_alone(&mut player.session, front).map(drop)
        }
    };
    Ok(windowed::finish(player, outcome))
}

fn run_alone(session: &mut Session, front: &mut impl FrontEnd) -> anyhow::Result<Status> {
    while session.stop.cause().is_none() {
        session
            .emulator
            .take_notices()
            .into_iter()
            .for_each(|notice| front.say(notice));
        if !front.serve(session, SIGNAL_CHECK_INTERVAL)? {
            return Ok(Status::Success);
        }
        let next_frame = session.emulator.t_states() + session.emulator.frame_t_states();
        front.debugger().advance(session, next_frame);
    }
    Ok(Status::Interrupted)
}

fn run_in_window<F: FrontEnd>(
    mut window: Window,
    player: &mut Player,
    front: &mut F,
) -> anyhow::Result<()> {
    let mut is_open = true;
    while is_open && front.serve(&mut player.session, Duration::ZERO)? {
        let debugger = front.debugger();
        player.messages.host_line = (!debugger.is_running()).then(|| F::PAUSED.into());
        let advance = &mut |session: &mut Session, end| Ok(debugger.advance(session, end));
        is_open = window.frame(player, advance).map_err(anyhow::Error::msg)?;
        player
            .messages
            .take_log()
            .into_iter()
            .for_each(|message| front.say(message));
    }
    Ok(())
}
