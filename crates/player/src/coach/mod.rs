//! Help for the player of a Fifteen program: a few lines under the picture, hints, playing the
//! game out, arrows and clicks that slide tiles, and a guard against slips.
//!
//! It reads the board from the emulator's memory and acts only by typing, as the player could.

mod game;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use zeddy_fifteen::solver::{Hint, Hints};
use zeddy_fifteen::{BLANK, Board, Rules};
use zeddy_machine::{Activity, Input, Prompt};
use zeddy_session::Emulator;
use zeddy_session::reply;

use crate::command::{Button, CoachAction, Command};
use crate::press::{Key, Press};

use game::Game;

/// What the user has to play with.
#[derive(Clone, Copy)]
pub(crate) enum Device {
    Keyboard,
    /// A mouse, as well as a keyboard.
    Pointer,
    Touch,
}

/// How long each board stays up while a game is played out, in frames of real time.
const FRAMES_TO_LOOK: u32 = 8;

#[derive(Default)]
pub(crate) struct Coach {
    hints: Hints,
    round: Round,
    /// The last move was the solver's. This outlasts the round, to say who won it.
    solver_moved: bool,
}

/// What is known about the game under way. It is forgotten when the program stops.
#[derive(Default)]
struct Round {
    /// The board at the last INPUT. Between two, the one in memory may be halfway through a move.
    board: Option<Board>,
    hint: Option<Hint>,
    /// A reply that was kept from the program. It is shown until the next key or click.
    slip: Option<String>,
    /// These wait for the next INPUT.
    hint_wanted: bool,
    clicks: VecDeque<(usize, usize)>,
    /// While the game is played out: the frames until the next move.
    playing_out: Option<u32>,
}

impl Coach {
    pub(crate) fn new(hints: Hints) -> Self {
        Self {
            hints,
            ..Self::default()
        }
    }

    /// The program waits for a move, with this board.
    fn take_turn(&mut self, game: Game, board: Board, emulator: &mut Emulator) {
        let round = &mut self.round;
        if round.board.as_ref() != Some(&board) {
            round.hint = None;
        }
        self.solver_moved = false;
        let mut next_move = || self.hints.next(&board, game.rules()).ok().flatten();
        if let Some((row, column)) = round.clicks.pop_front() {
            let tile = game
                .tile_at(&board, row, column)
                .filter(|&tile| tile != BLANK);
            tile.inspect(|&tile| type_move(emulator, tile));
        } else if std::mem::take(&mut round.hint_wanted) {
            round.hint = next_move();
        } else if let Some(frames) = round.playing_out {
            round.playing_out = frames.checked_sub(1).or_else(|| {
                type_move(emulator, next_move()?.tile);
                self.solver_moved = true;
                Some(FRAMES_TO_LOOK)
            });
        }
        round.board = Some(board);
    }

    fn lines_in_play(&self, game: Game, board: &Board, device: Device) -> Vec<String> {
        let advice = match self.round.hint {
            _ if self.round.playing_out.is_some() => "Playing the game out.".to_owned(),
            _ if let Some(reply) = &self.round.slip => {
                format!("{reply} is not a tile. Type a number from 1 to 15, or use the arrows.")
            }
            Some(Hint {
                tile,
                moves_left,
                wraps,
            }) => {
                let way = if wraps { ", round the edge" } else { "" };
                let rest = match moves_left {
                    1 => "That wins.".to_owned(),
                    _ => format!("{moves_left} moves to go."),
                };
                format!("Hint: move {tile}{way}. {rest}")
            }
            None => match device {
                Device::Keyboard => {
                    "Slide one with an arrow key, or type its number and Enter. 0 quits."
                }
                Device::Pointer => {
                    "Slide one with an arrow key or a click, or type its number and Enter. 0 quits."
                }
                Device::Touch => "Tap one to slide it, or type its number and NEW LINE. 0 quits.",
            }
            .to_owned(),
        };
        let goal = match (board.is_solvable(Rules::Plain), game.rules()) {
            (false, Rules::Plain) => "This board cannot be solved.".to_owned(),
            _ => format!(
                "Put the tiles in order, 1 to {} row by row, with the gap last.",
                board.cells().len() - 1
            ),
        };
        let needs_wrap = game.rules() == Rules::Wrap && !board.is_solvable(Rules::Plain);
        let wrap =
            "This deal needs one wrap-around move, between a row's end and the next row's start.";
        let wrap = needs_wrap.then(|| wrap.to_owned());
        [goal, advice].into_iter().chain(wrap).collect()
    }

    /// Deals with a key that is about to be typed after `text`, if it is a move or would do harm.
    pub(crate) fn intercept(&mut self, press: &Press, text: &str, emulator: &mut Emulator) -> bool {
        let Some(game) = Game::in_memory(emulator) else {
            return false;
        };
        let is_arrow = matches!(press.key, Key::Up | Key::Down | Key::Left | Key::Right);
        let reply = text.trim();
        match emulator.machine().prompt() {
            // One key too many would wipe out the last screen.
            Some(Prompt::Report(report)) => {
                reply.is_empty() && (is_arrow || (press.is_enter() && game.is_won(report)))
            }
            Some(Prompt::Input { .. }) => {
                (self.round.slip, self.round.playing_out) = (None, None);
                // The original evaluates its reply, and stops at most that are no tile.
                let is_slip = game == Game::Original
                    && press.is_enter()
                    && !reply.parse::<u8>().is_ok_and(|tile| tile < 16);
                let board = game.board(emulator);
                match board.and_then(|board| game.tile_moved_by(press.key, &board)) {
                    Some(tile) => type_move(emulator, tile),
                    None if is_slip || is_arrow => emulator.apply(Input::ClearLine),
                    None => {}
                }
                self.round.slip = (is_slip && !reply.is_empty()).then(|| reply.to_owned());
                is_slip || is_arrow
            }
            _ => false,
        }
    }

    /// Draws the board again if the program has stopped only for want of room on the screen.
    pub(crate) fn recover(&mut self, emulator: &mut Emulator) {
        if let Some(Prompt::Report(report)) = emulator.machine().prompt()
            && Game::in_memory(emulator).is_some_and(|game| game.has_filled_screen(report))
        {
            self.act(CoachAction::LastBoard, emulator);
        }
    }

    /// What to say in place of the report that ends a game that was won.
    pub(crate) fn outcome(&self, emulator: &Emulator) -> Option<&'static str> {
        let Activity::Waiting(Prompt::Report(report)) = emulator.machine().activity() else {
            return None;
        };
        Game::in_memory(emulator)?
            .is_won(report)
            .then_some("Solved!")
    }
}

/// Types a tile's number, in place of anything that the player has begun.
fn type_move(emulator: &mut Emulator, tile: u8) {
    emulator.apply(Input::ClearLine);
    emulator.apply(Input::Reply(
        reply(&tile.to_string()).expect("digits can be typed"),
    ));
}

fn type_command(emulator: &mut Emulator, command: &str) {
    emulator.apply(Input::ClearLine);
    emulator
        .type_text(&format!("{command}\n"))
        .expect("our commands can be typed");
}

fn button(action: CoachAction, key: &str, label: &str) -> Button {
    Button {
        key: key.into(),
        ..Button::of(Command::Coach(action), label)
    }
}

impl Coach {
    /// Looks at the game once a frame. It acts only while the machine is running.
    pub(crate) fn update(&mut self, emulator: &mut Emulator, is_running: bool) {
        let stopped = matches!(
            emulator.machine().activity(),
            Activity::Waiting(Prompt::Report(_) | Prompt::Command)
        );
        let Some(game) = Game::in_memory(emulator).filter(|_| !stopped) else {
            self.round = Round::default();
            return;
        };
        let at_input = matches!(emulator.machine().prompt(), Some(Prompt::Input { .. }));
        if let Some(board) = at_input.then(|| game.board(emulator)).flatten() {
            if is_running {
                self.take_turn(game, board, emulator);
            } else {
                self.round.board = Some(board);
            }
        }
    }

    /// The gap's row and column, from 1.
    pub(crate) fn gap(&self) -> Option<(usize, usize)> {
        let board = self.round.board.as_ref()?;
        let (place, size) = (board.blank(), board.size());
        Some((place / size + 1, place % size + 1))
    }

    /// Whether its lines answer something that the user has just done.
    pub(crate) fn has_news(&self) -> bool {
        self.round.hint.is_some() || self.round.slip.is_some()
    }

    pub(crate) fn forget_round(&mut self) {
        (self.round, self.solver_moved) = Default::default();
    }

    pub(crate) fn lines(&self, emulator: &Emulator, device: Device) -> Vec<String> {
        let Some(game) = Game::in_memory(emulator) else {
            return Vec::new();
        };
        match (emulator.machine().prompt(), &self.round.board) {
            (Some(Prompt::Report(report)), _) => {
                Vec::from_iter(game.explain(report, emulator, self.solver_moved))
            }
            (_, Some(board)) => self.lines_in_play(game, board, device),
            (Some(Prompt::Input { .. }), None) if game == Game::Cs50 => {
                vec!["Type the board's size, from 3 to 9, and Enter. 0 quits.".to_owned()]
            }
            _ => Vec::new(),
        }
    }

    /// What the user can ask for now. While a button is offered, its key does not reach the machine.
    pub(crate) fn buttons(&self, emulator: &Emulator) -> Vec<Button> {
        let Some(game) = Game::in_memory(emulator) else {
            return Vec::new();
        };
        if let Some(Prompt::Report(_)) = emulator.machine().prompt() {
            // Enter is not for a new game: one press too many would wipe out the winning screen.
            let resume = game
                .can_resume(emulator)
                .then(|| button(CoachAction::LastBoard, "Enter", "Last board"));
            return resume
                .into_iter()
                .chain([button(CoachAction::NewGame, "N", "New game")])
                .collect();
        }
        // These keys are kept during the deal too: typed ahead, a letter would stop the original.
        if self.round.board.is_none() && emulator.report().is_some() {
            return Vec::new();
        }
        let play_out = if self.round.playing_out.is_some() {
            "Stop playing"
        } else {
            "Play it out"
        };
        vec![
            button(CoachAction::Hint, "H", "Hint"),
            button(CoachAction::PlayOut, "P", play_out),
        ]
    }

    pub(crate) fn action_for(&self, press: &Press, emulator: &Emulator) -> Option<CoachAction> {
        let key = match press.key {
            _ if press.alt => return None,
            Key::Enter => "Enter".into(),
            // On a Russian layout, say, it is the key in the letter's place.
            Key::Char(label) if press.symbol.is_some_and(|symbol| !symbol.is_ascii()) => {
                label.to_ascii_uppercase().to_string()
            }
            _ => press.symbol?.to_ascii_uppercase().to_string(),
        };
        let buttons = self.buttons(emulator);
        buttons.into_iter().find_map(|button| match button.command {
            Command::Coach(action) if button.key == key => Some(action),
            _ => None,
        })
    }

    pub(crate) fn act(&mut self, action: CoachAction, emulator: &mut Emulator) {
        let Some(game) = Game::in_memory(emulator) else {
            return;
        };
        let round = &mut self.round;
        round.slip = None;
        match action {
            CoachAction::Hint => (round.hint_wanted, round.playing_out) = (true, None),
            CoachAction::PlayOut => round.playing_out = round.playing_out.xor(Some(0)),
            CoachAction::NewGame => type_command(emulator, "RUN"),
            CoachAction::LastBoard => {
                type_command(emulator, &format!("GOTO {}", game.drawing_line()))
            }
        }
    }

    pub(crate) fn click(&mut self, row: usize, column: usize) {
        if self.round.board.is_some() {
            (self.round.slip, self.round.playing_out) = (None, None);
            self.round.clicks.push_back((row, column));
        }
    }
}
