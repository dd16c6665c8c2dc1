//! What the coach knows about each of the three listings: its variables, screen and line numbers.

use std::sync::LazyLock;

use zeddy_basic::{Report, image, program};
use zeddy_fifteen::{Board, Rules};
use zeddy_session::Emulator;

use crate::press::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Game {
    Original,
    Mended,
    Cs50,
}

/// Each game's program as it is stored in memory.
static PROGRAMS: LazyLock<[(Game, Vec<u8>); 3]> = LazyLock::new(|| {
    let names = [
        (Game::Original, "fifteen"),
        (Game::Mended, "fifteen-mended"),
        (Game::Cs50, "fifteen-cs50"),
    ];
    names.map(|(game, name)| {
        let built_in = zeddy_programs::find(name).expect("the games are built in");
        (
            game,
            program::area(&image::to_memory(built_in.tape)).to_vec(),
        )
    })
});

impl Game {
    /// The game whose lines the machine holds, however they got there. An edited one is none,
    /// since its rules may have changed.
    pub(super) fn in_memory(emulator: &Emulator) -> Option<Self> {
        let memory = emulator.machine().basic_memory();
        let lines = program::area(&memory);
        PROGRAMS
            .iter()
            .find(|(_, program)| program == lines)
            .map(|&(game, _)| game)
    }

    pub(super) fn rules(self) -> Rules {
        if self == Self::Original {
            Rules::Wrap
        } else {
            Rules::Plain
        }
    }

    /// None unless the game's array holds every tile once.
    pub(super) fn board(self, emulator: &Emulator) -> Option<Board> {
        let tiles = emulator.numbers(if self == Self::Cs50 { "B" } else { "A" })?;
        Board::new(&Vec::from_iter(tiles.iter().map(|&tile| tile as usize))).ok()
    }

    /// The tile that is drawn at, just above or just left of a place on the screen.
    pub(super) fn tile_at(
        self,
        board: &Board,
        screen_row: usize,
        screen_column: usize,
    ) -> Option<u8> {
        let left = if self == Self::Cs50 { 0 } else { 16 };
        let row = board.rows().nth(screen_row.checked_sub(2)? / 2)?;
        row.get(screen_column.checked_sub(left)? / 3).copied()
    }

    /// The line that draws the board and asks for a move.
    pub(super) fn drawing_line(self) -> u16 {
        if self == Self::Cs50 { 100 } else { 120 }
    }

    /// Whether a stopped game could go on from [`Self::drawing_line`]. BREAK can stop it in the
    /// middle of the deal or of a move.
    pub(super) fn can_resume(self, emulator: &Emulator) -> bool {
        let Some(board) = self.board(emulator).filter(|board| !board.is_solved()) else {
            return false;
        };
        let holds = |name, value: usize| emulator.number(name) == Some(value as f64);
        let (size, blank) = (board.size(), board.blank());
        board.is_solvable(self.rules())
            && emulator.number("M").is_some()
            && (self != Self::Cs50 || holds("R", blank / size + 1) && holds("C", blank % size + 1))
    }

    pub(super) fn is_won(self, report: Report) -> bool {
        (report.code, report.line) == (9, if self == Self::Cs50 { 210 } else { 870 })
    }

    /// The original stops when its complaints about illegal moves have filled the screen.
    pub(super) fn has_filled_screen(self, report: Report) -> bool {
        self == Self::Original && matches!((report.code, report.line), (5, 185 | 190))
    }

    /// The tile that an arrow key would slide: the one on the other side of the gap.
    pub(super) fn tile_moved_by(self, arrow: Key, board: &Board) -> Option<u8> {
        let (size, gap) = (board.size(), board.blank());
        let cell = match arrow {
            Key::Left => gap + 1,
            Key::Right => gap.checked_sub(1)?,
            Key::Up => gap + size,
            Key::Down => gap.checked_sub(size)?,
            _ => return None,
        };
        // One press too many must not go round the edge, and make the board need a second wrap.
        let rules = if board.is_solvable(Rules::Plain) {
            Rules::Plain
        } else {
            self.rules()
        };
        let tile = *board.cells().get(cell)?;
        board.can_slide(tile, rules).then_some(tile)
    }

    /// What a report means in this game, where there is more to say than its code does.
    pub(super) fn explain(
        self,
        report: Report,
        emulator: &Emulator,
        solver_won: bool,
    ) -> Option<String> {
        let moves = || emulator.number("M").unwrap_or_default();
        let winner = if solver_won { "The solver" } else { "You" };
        Some(match (self, report.code, report.line) {
            (Self::Original, ..) if self.is_won(report) => format!(
                "{winner} won in {} moves. The listing does not count the last.",
                moves() + 1.0
            ),
            _ if self.is_won(report) => format!("{winner} won in {} moves.", moves()),
            (_, 9, _) => "You typed 0, which quits.".into(),
            (Self::Original, 2, 150) => {
                "The listing takes a letter for the name of a variable, and stops.".into()
            }
            (Self::Original, 3, 210) => {
                "No tile has that number, and the listing does not check.".into()
            }
            _ => return None,
        })
    }
}
