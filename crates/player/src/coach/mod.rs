//! Help for the player of a Fifteen program: a few lines under the picture, hints, playing the
//! game out, clicks on tiles, and a way back after a slip.
//!
//! It reads the board from the emulator's memory and acts only by typing, as the player could.

mod game;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use zeddy_emulator::Emulator;
use zeddy_emulator::internal::reply;
use zeddy_fifteen::solver::{Hint, Hints};
use zeddy_fifteen::{BLANK, Board, Rules};
use zeddy_machine::{Activity, Input, Prompt};

use crate::command::Command;
use crate::keyboard::{Key, Press};
use crate::status::Button;
use game::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoachAction {
    Hint,
    PlayOut,
    NewGame,
    LastBoard,
}

/// How long each board stays up while a game is played out, in frames of real time.
const FRAMES_TO_LOOK: u32 = 8;

#[derive(Default)]
pub struct Coach {
    hints: Hints,
    round: Round,
}

/// What is known about the game under way. It is forgotten when the program stops.
#[derive(Default)]
struct Round {
    /// The board at the last INPUT. Between two, the one in memory may be halfway through a move.
    board: Option<Board>,
    hint: Option<Hint>,
    /// These wait for the next INPUT.
    hint_wanted: bool,
    clicks: VecDeque<(usize, usize)>,
    /// While the game is played out: the frames until the next move.
    playing_out: Option<u32>,
}

impl Coach {
    pub fn new(hints: Hints) -> Self {
        Self {
            hints,
            round: Round::default(),
        }
    }

    /// The program waits for a move, with this board.
    fn take_turn(&mut self, game: Game, board: Board, emulator: &mut Emulator) {
        let round = &mut self.round;
        if round.board.as_ref() != Some(&board) {
            round.hint = None;
        }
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
                Some(FRAMES_TO_LOOK)
            });
        }
        round.board = Some(board);
    }

    fn lines_in_play(&self, game: Game, board: &Board) -> Vec<String> {
        let advice = match self.round.hint {
            _ if self.round.playing_out.is_some() => "Playing the game out.".to_owned(),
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
            None => {
                "Click a tile beside the gap, or type its number and Enter. 0 quits.".to_owned()
            }
        };
        let outlook = match (board.is_solvable(Rules::Plain), game.rules()) {
            (true, Rules::Plain) => None,
            (true, Rules::Wrap) => Some("This board needs no wrap-around move."),
            (false, Rules::Wrap) => Some(
                "This board needs a wrap-around move: from the end of one row to the start of the next, or back.",
            ),
            (false, Rules::Plain) => Some("This board cannot be solved."),
        };
        [advice]
            .into_iter()
            .chain(outlook.map(String::from))
            .collect()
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
    pub fn update(&mut self, emulator: &mut Emulator, is_running: bool) {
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

    pub fn forget_round(&mut self) {
        self.round = Round::default();
    }

    pub fn lines(&self, emulator: &Emulator) -> Vec<String> {
        let Some(game) = Game::in_memory(emulator) else {
            return Vec::new();
        };
        match (emulator.machine().prompt(), &self.round.board) {
            (Some(Prompt::Report(report)), _) => Vec::from_iter(game.explain(report, emulator)),
            (_, Some(board)) => self.lines_in_play(game, board),
            (Some(Prompt::Input { .. }), None) if game == Game::Cs50 => {
                vec!["Type the board's size, from 3 to 9, and Enter. 0 quits.".to_owned()]
            }
            _ => Vec::new(),
        }
    }

    /// What the user can ask for now. While a button is offered, its key does not reach the machine.
    pub fn buttons(&self, emulator: &Emulator) -> Vec<Button> {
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

    pub fn action_for(&self, press: &Press, emulator: &Emulator) -> Option<CoachAction> {
        let key = match press.key {
            _ if press.alt => return None,
            Key::Enter => "Enter".into(),
            _ => press.symbol?.to_ascii_uppercase().to_string(),
        };
        let buttons = self.buttons(emulator);
        buttons.into_iter().find_map(|button| match button.command {
            Command::Coach(action) if button.key == key => Some(action),
            _ => None,
        })
    }

    pub fn act(&mut self, action: CoachAction, emulator: &mut Emulator) {
        let Some(game) = Game::in_memory(emulator) else {
            return;
        };
        let round = &mut self.round;
        match action {
            CoachAction::Hint => (round.hint_wanted, round.playing_out) = (true, None),
            CoachAction::PlayOut => round.playing_out = round.playing_out.xor(Some(0)),
            CoachAction::NewGame => type_command(emulator, "RUN"),
            CoachAction::LastBoard => {
                type_command(emulator, &format!("GOTO {}", game.drawing_line()))
            }
        }
    }

    pub fn click(&mut self, row: usize, column: usize) {
        if self.round.board.is_some() {
            self.round.playing_out = None;
            self.round.clicks.push_back((row, column));
        }
    }
}
