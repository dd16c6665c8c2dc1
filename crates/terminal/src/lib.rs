//! A run in a text terminal, redrawn in place. Only the rows that change are sent.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod keys;
mod view;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, mpsc};
use std::time::{Duration, Instant};

use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use zeddy_desktop::RealTime;
use zeddy_player::{Command, Key, Player, Press};
use zeddy_session::Session;

use view::View;

/// The rewind key counts as held until it has not repeated for this long.
const REWIND_HOLD: Duration = Duration::from_millis(550);

static IS_TAKEN_OVER: AtomicBool = AtomicBool::new(false);

/// Whether both the keys and the screen are a terminal's.
pub fn has_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Shows the run until the user quits or a signal comes, and leaves the terminal as it was.
pub fn run(player: &mut Player) -> io::Result<()> {
    player.messages.has_no_menu = true;
    let _restorer = Takeover::begin()?;
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let view = View {
        size: terminal::size().unwrap_or_default(),
        has_colour,
        shows_help: false,
    };
    let mut terminal = Terminal {
        view,
        shown: Vec::new(),
        rewind_key: None,
    };
    let mut time = RealTime::default();
    let events = read_events();
    // A terminal that has hung up is no longer one, and need not have sent a signal.
    while !player.is_closing() && io::stdin().is_terminal() {
        time.run(player, &mut Session::advance);
        // The messages have been shown, and printing them would spoil the screen.
        player.messages.take_log();
        terminal.draw(player)?;
        time.sleep_until_next_frame();
        for event in events.try_iter() {
            terminal.handle(event?, player);
        }
        if let Some((key, _)) = terminal
            .rewind_key
            .take_if(|(_, pressed)| pressed.elapsed() > REWIND_HOLD)
        {
            player.release(key);
        }
    }
    Ok(())
}

/// Reads on a thread of its own, because crossterm never returns from a terminal that has hung up.
fn read_events() -> mpsc::Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        loop {
            let event = event::read();
            let has_failed = event.is_err();
            if sender.send(event).is_err() || has_failed {
                return;
            }
        }
    });
    receiver
}

struct Terminal {
    view: View,
    shown: Vec<String>,
    rewind_key: Option<(Key, Instant)>,
}

impl Terminal {
    fn handle(&mut self, event: Event, player: &mut Player) {
        match event {
            Event::Key(key) => keys::translate(key)
                .into_iter()
                .for_each(|press| self.press(press, player)),
            Event::Paste(text) => player.paste(&text),
            Event::Resize(width, height) => {
                (self.view.size, self.shown) = ((width, height), Vec::new())
            }
            _ => {}
        }
    }

    fn press(&mut self, press: Press, player: &mut Player) {
        match Command::of(&press) {
            // These two keys have their usual meanings in a terminal.
            Some(Command::CopyScreen) => _ = player.perform(Command::Quit),
            Some(Command::CopyListing) => self.shown.clear(),
            Some(Command::Menu) => self.view.shows_help = !self.view.shows_help,
            Some(command) if command.needs_window() => {}
            Some(command) => {
                if command == Command::Rewind {
                    self.rewind_key = Some((press.key, Instant::now()));
                }
                player.perform(command);
            }
            None => _ = player.press(press),
        }
    }

    fn draw(&mut self, player: &Player) -> io::Result<()> {
        let rows = self.view.rows(player);
        let mut output = Vec::new();
        for (number, row) in (0..).zip(&rows) {
            if self.shown.get(usize::from(number)) != Some(row) {
                queue!(
                    output,
                    cursor::MoveTo(0, number),
                    Print(row),
                    Clear(ClearType::UntilNewLine)
                )?;
            }
        }
        if rows.len() != self.shown.len() && rows.len() < self.view.size.1.into() {
            queue!(
                output,
                cursor::MoveTo(0, rows.len() as u16),
                Clear(ClearType::FromCursorDown)
            )?;
        }
        self.shown = rows;
        io::stdout().write_all(&output)?;
        io::stdout().flush()
    }
}

/// Raw keys and a screen of our own, for as long as this lasts.
struct Takeover;

impl Takeover {
    fn begin() -> io::Result<Self> {
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            // A panic's message would vanish with the screen that it was printed on.
            let print_panic = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                print_panic(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        IS_TAKEN_OVER.store(true, Ordering::Relaxed);
        let takeover = Self;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            cursor::Hide,
            Clear(ClearType::All)
        )?;
        // An old Windows console can't do this, and then a paste is simply typed.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN_OVER.swap(false, Ordering::Relaxed) {
        // If the terminal has gone, there is nothing to restore.
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(
            io::stdout(),
            SetAttribute(Attribute::Reset),
            cursor::Show,
            LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
