//! What the firmware is doing.

use zeddy_basic::{Memory, Report, charset, screen, sysvars, word_at};

const FLAGX_IN_INPUT: u8 = 0x20;
const FLAGX_NUMERIC: u8 = 0x40;

/// Why the firmware waits for a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// The editor.
    Command,
    Input {
        numeric: bool,
    },
    /// A program or command has ended, and its report is on the screen.
    Report(Report),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// From power-on or a reset to the first cursor.
    Starting,
    Waiting(Prompt),
    /// Dealing with a key.
    Editing,
    /// Between refusing a line and showing it again with its marker.
    Refusing,
    Running,
    /// Inside USR, or in the rest of the line that called it.
    MachineCode {
        since: u64,
    },
    Paused,
    Loading,
    Saving,
    /// Between the end of a program and the wait that shows its report.
    Reporting(Report),
}

impl Prompt {
    /// The prompt of an editor that is known to be waiting, with no report to show.
    pub(crate) fn of_editor(memory: &Memory) -> Self {
        Self::of_flags(memory[usize::from(sysvars::FLAGX)])
    }

    /// The same, from FLAGX.
    pub(crate) fn of_flags(flags: u8) -> Self {
        if flags & FLAGX_IN_INPUT == 0 {
            Self::Command
        } else {
            Self::Input {
                numeric: flags & FLAGX_NUMERIC != 0,
            }
        }
    }

    /// For a ROM with no table: the prompt that the bottom of the screen shows, if any.
    pub(crate) fn on_screen(memory: &Memory) -> Option<Self> {
        const CURSORS: [u8; 4] = [0xAB, 0xAC, 0xB0, 0xB1];
        if word_at(memory, sysvars::D_FILE) < sysvars::PROGRAM {
            return None;
        }
        let cells = screen::cells(memory);
        let lower_rows = usize::from(memory[usize::from(sysvars::DF_SZ)]).min(screen::ROWS);
        let lower = &cells[screen::ROWS - lower_rows..];
        if let Some(report) = lower
            .last()
            .and_then(|row| Report::parse(&screen::row_text(row)))
        {
            return Some(Self::Report(report));
        }
        let shows_cursor = lower
            .as_flattened()
            .iter()
            .any(|code| CURSORS.contains(code));
        // A line that has been entered stays on the screen a while, but has lost its cursor.
        let edit_line = word_at(memory, sysvars::E_LINE)..word_at(memory, sysvars::STKBOT);
        let has_cursor = edit_line
            .into_iter()
            .any(|address| memory[usize::from(address)] == charset::CURSOR);
        (shows_cursor && has_cursor).then(|| Self::of_editor(memory))
    }
}
