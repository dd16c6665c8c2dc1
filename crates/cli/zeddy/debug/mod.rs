//! `zeddy debug`: a prompt with gdb's habits, beside the window or alone.

mod reader;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use zeddy_debug::{Console, DebugInfo, Debugger};
use zeddy_emulator::internal::Session;
use zeddy_emulator::{Error, ErrorKind};
use zeddy_player::Player;
use zeddy_window::Window;

use crate::run::{self, Started, windowed};
use crate::status::{Status, say};
use reader::CommandReader;

/// How often a debugger that waits for a command looks for a signal.
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct Args {
    /// Take commands from this file first; repeatable
    #[arg(
        short = 'x',
        long = "commands",
        value_name = "FILE",
        help_heading = "Debugging"
    )]
    command_files: Vec<PathBuf>,
    /// Names and source lines, from a pasmo, sjasmplus or z88dk file; repeatable [default: found beside the tape]
    #[arg(long, value_name = "FILE", help_heading = "Debugging")]
    symbols: Vec<PathBuf>,
    #[command(flatten)]
    run: run::Args,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let script = reader::read_scripts(&args.command_files)?;
    let has_window = !args.run.headless && windowed::has_display();
    let inputs = [&args.command_files[..], &args.symbols].concat();
    let mut started = Started::new(
        args.run.file.as_deref(),
        &args.run,
        args.run.options(false),
        false,
        &inputs,
    )?;
    if started.uses_standard_output {
        let problem = "the debugger answers on standard output; give each output a file name";
        return Err(Error::new(ErrorKind::Argument, problem).into());
    }
    let emulator = &mut started.session.emulator;
    let info = DebugInfo::load(emulator, args.run.file.as_deref(), &args.symbols)?;
    if !args.run.headless && !has_window {
        say("there is no display, so the debugger runs alone");
    }
    if emulator.machine().firmware().table().is_none() {
        say("zeddy does not know this ROM, so only the Z80 commands work");
    }
    let console = Console::new(Debugger::new(emulator, info, has_window));
    let reader = CommandReader::start(script, console.words());
    // After the reader has started, since its line editor takes the signal for itself.
    let ctrl_c = Arc::clone(&console.debugger.pause_request);
    signal_hook::flag::register(signal_hook::consts::SIGINT, ctrl_c)?;
    started.session.stop = crate::signals::catch_all_but_ctrl_c();
    let mut repl = Repl {
        console,
        reader,
        wrong_commands: 0,
    };
    if has_window {
        let mut player = windowed::player(started, &args.run, Vec::new())?;
        let outcome = repl.run_in_window(&mut player);
        reader::restore_terminal();
        return Ok(repl.status(windowed::finish(player, outcome)));
    }
    started.record_gif(&args.run);
    let outcome = repl.run_alone(&mut started.session);
    reader::restore_terminal();
    Ok(repl.status(run::finish(&mut started.session, outcome)))
}

/// Passes commands from the reader to the console, and its answers to standard output.
struct Repl {
    console: Console,
    reader: CommandReader,
    /// Those that no one typed, and so that no one was there to correct.
    wrong_commands: u32,
}

impl Repl {
    fn status(&self, of_run: Status) -> Status {
        if of_run != Status::Success || self.wrong_commands == 0 {
            return of_run;
        }
        say(format_args!(
            "{} of the script's commands failed",
            self.wrong_commands
        ));
        Status::WrongArguments
    }

    fn run_alone(&mut self, session: &mut Session) -> anyhow::Result<Status> {
        while self.serve(session, SIGNAL_CHECK_INTERVAL)? {
            let next_frame = session.emulator.t_states() + session.emulator.frame_t_states();
            self.console.debugger.advance(session, next_frame);
            run::show_notices(session);
        }
        Ok(session
            .stop
            .cause()
            .map_or(Status::Success, |_| Status::Interrupted))
    }

    fn run_in_window(&mut self, player: &mut Player) -> anyhow::Result<()> {
        let mut window = Window::open(player).map_err(anyhow::Error::msg)?;
        let mut is_open = true;
        while is_open && self.serve(&mut player.session, Duration::ZERO)? {
            let debugger = &mut self.console.debugger;
            let paused = "Paused by the debugger: type continue in the terminal.";
            player.messages.host_line = (!debugger.is_running()).then(|| paused.into());
            let advance = &mut |session: &mut Session, end| Ok(debugger.advance(session, end));
            is_open = window.frame(player, advance).map_err(anyhow::Error::msg)?;
            windowed::show_log(player);
        }
        Ok(())
    }

    /// If the program is paused, says where, and waits a while for a command. False means quit.
    fn serve(&mut self, session: &mut Session, wait: Duration) -> io::Result<bool> {
        if session.stop.cause().is_some() || self.console.debugger.is_running() {
            return Ok(session.stop.cause().is_none());
        }
        let pause = self.console.take_pause(&session.emulator);
        io::stdout().write_all(pause.unwrap_or_default().as_bytes())?;
        let (line, is_typed) = match self.reader.read(wait) {
            Ok(line) => line,
            Err(error) => return Ok(error == RecvTimeoutError::Timeout),
        };
        // Ctrl-C while nothing ran is not for this command.
        self.console
            .debugger
            .pause_request
            .store(false, Ordering::Relaxed);
        let Some(answer) = self.console.execute(session, &line) else {
            return Ok(false);
        };
        self.wrong_commands += u32::from(answer.is_err() && !is_typed);
        let text = answer.unwrap_or_else(|problem| format!("error: {problem}\n"));
        io::stdout().write_all(text.as_bytes()).map(|()| true)
    }
}
