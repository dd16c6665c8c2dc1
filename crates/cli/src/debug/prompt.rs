//! `zeddy debug`: a prompt with gdb's habits.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::command_reader::{self, CommandReader};
use crate::status::{Status, print, say};
use zeddy_debug::Debugger;
use zeddy_debug::console::Console;
use zeddy_session::{Notice, Session};

use super::{Args, FrontEnd};

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let script = command_reader::read_scripts(&args.command_files)?;
    let (mut started, debugger) = args.start(crate::as_flag, &mut |text| say(text))?;
    let console = Console::new(debugger);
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
    let outcome = super::drive(started, &args.run, &mut repl);
    command_reader::restore_terminal();
    if matches!(outcome, Ok(Status::Success)) && repl.wrong_commands > 0 {
        say(format_args!(
            "{} of the script's commands failed",
            repl.wrong_commands
        ));
        return Ok(Status::WrongArguments);
    }
    outcome
}

/// Passes commands from the reader to the console, and its answers to standard output.
struct Repl {
    console: Console,
    reader: CommandReader,
    /// Those that no one typed, and so that no one was there to correct.
    wrong_commands: u32,
}

impl FrontEnd for Repl {
    const PAUSED: &str = "Paused by the debugger: type continue in the terminal.";

    fn debugger(&mut self) -> &mut Debugger {
        &mut self.console.debugger
    }

    fn serve(&mut self, session: &mut Session, wait: Duration) -> io::Result<bool> {
        if self.console.debugger.is_running() {
            return Ok(true);
        }
        let pause = self.console.take_pause(&session.emulator);
        print(pause.unwrap_or_default())?;
        let (line, is_typed) = match self.reader.read(wait) {
            Ok(line) => line,
            Err(error) => return Ok(error == RecvTimeoutError::Timeout),
        };
        // Ctrl-C while nothing ran is not for this command.
        self.debugger()
            .pause_request
            .store(false, Ordering::Relaxed);
        let Some(answer) = self.console.execute(session, &line) else {
            return Ok(false);
        };
        self.wrong_commands += u32::from(answer.is_err() && !is_typed);
        let text = answer.unwrap_or_else(|problem| format!("error: {problem}\n"));
        print(text).map(|()| true)
    }

    fn say(&mut self, notice: Notice) {
        say(notice);
    }
}
