//! What the game prints: one screen redrawn in place for a player, a plain transcript for a pipe.

use std::io::{self, IsTerminal, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{ContentStyle, Stylize};
use crossterm::terminal::{Clear, ClearType};
use zeddy_fifteen::cs50::{GREETING, Game, PROMPT, WON};
use zeddy_fifteen::solver::Hint;
use zeddy_fifteen::{BLANK, Rules};

use super::{Failure, tell};

/// The answer to the player's last line.
pub(super) enum Note {
    Complaint(&'static str),
    Hint(Hint),
}

impl Note {
    fn text(&self) -> String {
        match self {
            Self::Complaint(text) => (*text).to_owned(),
            Self::Hint(Hint {
                tile,
                moves_left: 1,
                ..
            }) => format!("Hint: move {tile} to win."),
            Self::Hint(Hint {
                tile, moves_left, ..
            }) => format!("Hint: move {tile} ({moves_left} moves to go)."),
        }
    }
}

pub(super) struct View {
    in_place: bool,
    colour: bool,
    /// Whether the terminal shows what the player types, the end of the line included.
    echoed: bool,
    /// How to get a random deal again.
    deal: Option<String>,
}

impl View {
    pub(super) fn greet(deal: Option<String>) -> Result<Self, Failure> {
        let setting = |name| std::env::var_os(name).unwrap_or_default();
        let echoed = io::stdin().is_terminal() && io::stdout().is_terminal();
        let in_place = echoed && setting("TERM") != "dumb";
        let colour = in_place && setting("NO_COLOR").is_empty();
        if in_place {
            // Scrolling, where clearing would not, keeps what was on the screen in the scrollback.
            let rows = crossterm::terminal::size().map_or(0, |(_, rows)| rows);
            print(&"\n".repeat(rows.saturating_sub(1).into()))?;
        } else {
            print(&format!("{GREETING}\n"))?;
            deal.iter().for_each(tell);
        }
        Ok(Self {
            in_place,
            colour,
            echoed,
            deal,
        })
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.echoed
    }

    pub(super) fn prompt(&self, game: &Game, note: Option<Note>) -> Result<(), Failure> {
        if !self.in_place {
            let note = note.map(|note| note.text() + "\n").unwrap_or_default();
            return print(&format!("{note}\n{}\n{PROMPT}", game.draw()));
        }
        let plain = ContentStyle::new();
        let (status, hinted) = match &note {
            Some(note @ Note::Complaint(_)) => (self.paint(note.text(), plain.dark_red()), None),
            Some(note @ Note::Hint(hint)) => (
                self.paint(note.text(), plain.dark_yellow()),
                Some(hint.tile),
            ),
            None => {
                let help = format!(
                    "Moves: {}. Type a tile's number, h for a hint, or 0 to quit.",
                    game.moves()
                );
                (self.paint(help, plain.dim()), None)
            }
        };
        self.redraw(game, hinted, &format!("{status}\n{PROMPT}"))
    }

    /// Ends the prompt's line, unless the player's Enter has.
    pub(super) fn replied(&self) -> Result<(), Failure> {
        if self.echoed { Ok(()) } else { self.end_line() }
    }

    pub(super) fn end_line(&self) -> Result<(), Failure> {
        print("\n")
    }

    pub(super) fn celebrate(&self, game: &Game) -> Result<(), Failure> {
        if !self.in_place {
            return print(&format!("\n{}\n{WON}\n", game.draw()));
        }
        let won = self.paint(WON.to_owned(), ContentStyle::new().dark_green().bold());
        self.redraw(game, None, &format!("Moves: {}.\n{won}\n", game.moves()))
    }

    fn redraw(&self, game: &Game, hinted: Option<u8>, footer: &str) -> Result<(), Failure> {
        let (board, plain) = (game.board(), ContentStyle::new());
        let tiles = game.draw_with(|tile, text| {
            let at_home = tile != BLANK && board.cell_of(tile) == Some(usize::from(tile) - 1);
            let style = match tile {
                BLANK => plain.dim(),
                _ if hinted == Some(tile) => plain.dark_yellow().reverse(),
                _ if at_home => plain.dark_green(),
                _ => plain.dark_cyan(),
            };
            let movable = board.can_slide(tile, Rules::Plain) && !game.won();
            self.paint(text, if movable { style.bold() } else { style })
        });
        let title = self.paint(GREETING.to_owned(), plain.bold());
        let deal = self
            .deal
            .clone()
            .map(|deal| self.paint(deal, plain.dim()) + "\n")
            .unwrap_or_default();
        queue!(io::stdout(), MoveTo(0, 0), Clear(ClearType::FromCursorDown))
            .map_err(Failure::output)?;
        print(&format!("{title}\n{deal}\n{tiles}\n{footer}"))
    }

    fn paint(&self, text: String, style: ContentStyle) -> String {
        if self.colour {
            style.apply(text).to_string()
        } else {
            text
        }
    }
}

pub(super) fn print(text: &str) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    let written = output
        .write_all(text.as_bytes())
        .and_then(|()| output.flush());
    written.map_err(Failure::output)
}
