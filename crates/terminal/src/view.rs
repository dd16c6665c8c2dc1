//! The terminal's rows: the ZX81's characters, and the status beside or under them.

use std::fmt::Write;

use crossterm::style::{Attribute, Color, SetBackgroundColor, SetForegroundColor};
use zeddy_basic::charset::{self, INVERSE};
use zeddy_basic::screen::{self, COLUMNS, ROWS};
use zeddy_player::text::wrap;
use zeddy_player::{Command, Player, SHORTCUTS, Status, Tone};

/// The characters, and a column of border on each side.
const SCREEN_WIDTH: usize = COLUMNS + 2;
const GAP: usize = 2;
const NARROWEST_PANEL: usize = 20;
/// Fixed entries of the 256-colour table. A theme may have changed the first sixteen.
const INK: Color = Color::AnsiValue(16);
const PAPER: Color = Color::AnsiValue(231);

#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub size: (u16, u16),
    pub has_colour: bool,
    pub shows_help: bool,
}

impl View {
    /// No row is wider than the terminal, and there are no more than it has.
    pub(crate) fn rows(&self, player: &Player) -> Vec<String> {
        // A serial line has no size of its own.
        let (width, height) = if self.size.0 == 0 || self.size.1 == 0 {
            (80, ROWS)
        } else {
            (self.size.0.into(), self.size.1.into())
        };
        if width < SCREEN_WIDTH {
            return wrap("Widen the terminal. Ctrl+C quits.", width)
                .into_iter()
                .take(height)
                .collect();
        }
        let cells = player
            .cells_with_pending_text()
            .unwrap_or_else(|| screen::cells(&player.machine().basic_memory()));
        let mut shown = cells.to_vec();
        // A short terminal loses blank rows first, since the line being typed is at the bottom.
        while shown.len() > height {
            shown.remove(
                shown
                    .iter()
                    .rposition(|row| *row == [charset::SPACE; COLUMNS])
                    .unwrap_or(0),
            );
        }
        let mut rows: Vec<_> = shown.iter().map(|row| self.screen_row(row)).collect();
        if width >= SCREEN_WIDTH + GAP + NARROWEST_PANEL {
            let panel = self.panel(&player.status(), width - SCREEN_WIDTH - GAP - 1);
            rows.resize(rows.len().max(panel.len()), " ".repeat(SCREEN_WIDTH));
            rows.iter_mut()
                .zip(panel)
                .for_each(|(row, text)| *row += &(" ".repeat(GAP) + &text));
        } else {
            rows.extend(self.panel(&player.status(), width - 1));
        }
        rows.truncate(height);
        rows
    }

    fn screen_row(&self, codes: &[u8]) -> String {
        let mut row = String::new();
        if self.has_colour {
            let _ = write!(
                row,
                "{}{}",
                SetForegroundColor(INK),
                SetBackgroundColor(PAPER)
            );
        }
        row.push(' ');
        let mut is_reversed = false;
        for &code in codes.iter().chain(&[charset::SPACE]) {
            let (glyph, is_inverse) = glyph(code);
            if std::mem::replace(&mut is_reversed, is_inverse) != is_inverse {
                let _ = write!(
                    row,
                    "{}",
                    if is_inverse {
                        Attribute::Reverse
                    } else {
                        Attribute::NoReverse
                    }
                );
            }
            row.push(glyph);
        }
        row + &Attribute::Reset.to_string()
    }

    fn panel(&self, status: &Status, columns: usize) -> Vec<String> {
        let recording = if status.recording { "  recording" } else { "" };
        let mut lines = vec![(Tone::Plain, status.program.clone())];
        lines.push((
            Tone::Tip,
            format!("{}  {}{recording}", status.machine, status.speed),
        ));
        lines.extend(status.doing.clone());
        lines.push((Tone::Plain, String::new()));
        let key = |key: &str, label: &str| (Tone::Plain, format!("{key:<7} {label}"));
        if self.shows_help {
            let usable = SHORTCUTS
                .into_iter()
                .filter(|(_, command, _)| !command.needs_window() && *command != Command::Quit);
            lines.extend(usable.map(|(_, command, label)| key(&command.key_name(), label)));
            lines.extend([
                key("Tab", "EDIT"),
                key("Insert", "GRAPHICS"),
                key("Alt+key", "SHIFT+key"),
            ]);
        } else {
            lines.extend(
                status
                    .lines
                    .iter()
                    .cloned()
                    .chain([(Tone::Plain, String::new())]),
            );
            let buttons = status
                .buttons
                .iter()
                .filter(|button| !button.key.is_empty());
            lines.extend(buttons.map(|button| key(&button.key, &button.label)));
        }
        lines.extend([
            key(
                "F1",
                if self.shows_help {
                    "Hide these keys"
                } else {
                    "More keys"
                },
            ),
            key("Ctrl+C", "Quit"),
        ]);
        let rows = lines.into_iter().flat_map(|(tone, line)| {
            wrap(
                &zeddy_session::printable_line(line.replace('\t', " ")),
                columns,
            )
            .into_iter()
            .map(move |row| self.in_tone(tone, row))
        });
        rows.collect()
    }

    fn in_tone(&self, tone: Tone, text: String) -> String {
        let style = match tone {
            Tone::Tip => Attribute::Dim.to_string(),
            Tone::News if self.has_colour => SetForegroundColor(Color::DarkYellow).to_string(),
            Tone::Problem if self.has_colour => SetForegroundColor(Color::Red).to_string(),
            _ => return text,
        };
        format!("{style}{text}{}", Attribute::Reset)
    }
}

/// The character to print, and whether in reverse.
fn glyph(code: u8) -> (char, bool) {
    let is_inverse = code & INVERSE != 0;
    match code & !INVERSE {
        // Few fonts have the half-grey blocks.
        8..=10 => ('▒', is_inverse),
        plain => (charset::to_char(plain).unwrap_or('?'), is_inverse),
    }
}
