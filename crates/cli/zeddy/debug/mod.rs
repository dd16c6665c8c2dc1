//! `zeddy debug`: a prompt with gdb's habits, beside the window or alone.

mod commands;
mod console;
mod prompt;
mod views;

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::TryRecvError;

use zeddy_emulator::Emulator;
use zeddy_emulator::internal::machine::{Event, T_STATES_PER_SECOND};
use zeddy_emulator::internal::{Session, Symbols};
use zeddy_player::Player;
use zeddy_window::Window;

use crate::run::{self, Started, windowed};
use crate::status::{Status, say};
use console::Console;
use prompt::Prompt;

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
    /// Names for addresses, from a pasmo, sjasmplus or z88dk file; repeatable
    #[arg(long, value_name = "FILE", help_heading = "Debugging")]
    symbols: Vec<PathBuf>,
    #[command(flatten)]
    run: run::Args,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let script = prompt::read_scripts(&args.command_files)?;
    let symbols: Vec<Symbols> = args
        .symbols
        .iter()
        .map(|path| Symbols::read(path))
        .collect::<Result<_, _>>()?;
    let has_window = !args.run.headless && windowed::has_display();
    let inputs = [&args.command_files[..], &args.symbols].concat();
    let mut started = Started::new(
        args.run.file.as_deref(),
        &args.run,
        args.run.options(false),
        false,
        &inputs,
    )?;
    if !args.run.headless && !has_window {
        say("there is no display, so the debugger runs alone");
    }
    let console = Console::new(&mut started.session.emulator, &symbols, has_window);
    let prompt = Prompt::start(script, console.words());
    // After the prompt has started, since its line editor takes the signal for itself.
    let ctrl_c = Arc::default();
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&ctrl_c))?;
    let mut desk = Desk {
        console,
        prompt,
        ctrl_c,
        is_asking: false,
        events: Vec::new(),
        failure: Rc::default(),
    };
    let failure = Rc::clone(&desk.failure);
    let written = || failure.take().map_or(Ok(()), |error| Err(error.into()));
    if has_window {
        started.session.stop = crate::signals::catch_all_but_ctrl_c();
        let mut player = windowed::player(started, &args.run, Vec::new())?;
        let outcome = desk.run_in_window(&mut player).map_err(anyhow::Error::msg);
        prompt::restore_terminal();
        return Ok(windowed::finish(player, outcome.and_then(|()| written())));
    }
    started.record_gif(&args.run);
    desk.run_alone(&mut started.session);
    prompt::restore_terminal();
    Ok(run::finish(
        &mut started.session,
        written().map(|()| Status::Success),
    ))
}

/// Passes commands from the prompt to the console, and its answers to standard output.
struct Desk {
    console: Console,
    prompt: Prompt,
    ctrl_c: Arc<AtomicBool>,
    is_asking: bool,
    /// Those of one instant, which a window takes one at a time.
    events: Vec<Event>,
    failure: Rc<RefCell<Option<io::Error>>>,
}

impl Desk {
    fn run_alone(&mut self, session: &mut Session) {
        while self.serve(&mut session.emulator, true) {
            if !self.console.is_running() {
                continue;
            }
            let emulator = &mut session.emulator;
            // Short enough for Ctrl-C to feel immediate when every bus cycle is watched.
            let events = self
                .console
                .advance(emulator, emulator.t_states() + T_STATES_PER_SECOND / 60);
            for observer in &mut session.observers {
                events
                    .iter()
                    .for_each(|event| observer.event(emulator, event));
                observer.advanced(emulator);
            }
            run::show_notices(session);
        }
    }

    /// Prints what is due, and takes a command if the program is paused. False means quit.
    fn serve(&mut self, emulator: &mut Emulator, may_block: bool) -> bool {
        if self.ctrl_c.swap(false, Ordering::Relaxed) {
            self.console.interrupt(emulator);
        }
        if let Err(error) = io::stdout().write_all(self.console.take_output().as_bytes()) {
            self.failure.replace(Some(error));
            return false;
        }
        if self.console.is_running() {
            return true;
        }
        if !std::mem::replace(&mut self.is_asking, true) {
            self.prompt.ask();
        }
        match self.prompt.answer(may_block) {
            Ok(line) => {
                self.is_asking = false;
                self.console.obey(emulator, &line)
            }
            Err(error) => error == TryRecvError::Empty,
        }
    }

    fn run_in_window(&mut self, player: &mut Player) -> Result<(), String> {
        let mut window = Window::open(player)?;
        let mut is_open = true;
        while is_open && self.serve(&mut player.session.emulator, false) {
            let paused = "Paused by the debugger: type continue in the terminal.";
            player.messages.host_line = (!self.console.is_running()).then(|| paused.into());
            let mut clock = player.emulator().t_states();
            is_open = window.frame(player, &mut |session, deadline| {
                if session.emulator.t_states() != clock {
                    self.console.adopt(&mut session.emulator);
                }
                if self.events.is_empty() && self.console.is_running() {
                    self.events = self.console.advance(&mut session.emulator, deadline);
                    self.events.reverse();
                }
                clock = session.emulator.t_states();
                Ok(self.events.pop())
            })?;
            windowed::show_log(player);
        }
        Ok(())
    }
}
