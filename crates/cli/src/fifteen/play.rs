//! `fifteen D`: the game's loop.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use zeddy_basic::text::Lines;
use zeddy_fifteen::cs50::{Game, ILLEGAL};
use zeddy_fifteen::solver::{Cache, Hints};
use zeddy_fifteen::{Board, Rules};
use zeddy_session::Content;

use super::view::{Note, View};
use super::{Failure, PlayArguments, parse_size, usage};
use crate::as_flag;
use crate::force::Force;

pub(super) fn run(arguments: PlayArguments) -> Result<(), Failure> {
    let (size, shuffle) = match (arguments.size, arguments.shuffle) {
        (Some(size), shuffle) => (size, shuffle),
        // In `fifteen --shuffle 4`, the number can only be the size.
        (None, Some(Some(size))) => (size.to_string(), Some(None)),
        (None, _) => return Err(usage()),
    };
    let size = parse_size(&size)?;
    let seed = shuffle.map(|seed| seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
    let game = seed.map_or_else(
        || Game::init(size),
        |seed| Board::shuffled(size, seed).into(),
    );
    let log = Log::create(arguments.log, &arguments.force)?;
    let deal = seed.filter(|_| shuffle == Some(None));
    let deal =
        deal.map(|seed| format!("`fifteen {size} --shuffle {seed}` deals this board again."));
    play(game, View::greet(deal)?, log)
}

fn play(mut game: Game, view: View, mut log: Log) -> Result<(), Failure> {
    let mut input = Lines::new(io::stdin().lock());
    // Tables are for the player who is in no hurry; piped hints should be the same on every run.
    let mut hints = if view.is_interactive() {
        Hints::with_cache(Cache::of_user())
    } else {
        Hints::default()
    };
    let mut note = None;
    log.write(&game.log_entry())?;
    while !game.won() {
        view.prompt(&game, note.take())?;
        let line = input
            .read()
            .map_err(|error| Failure::io("read standard input", &error))?;
        let Some(line) = line else {
            view.end_line()?;
            return Err(Failure::GaveUp);
        };
        view.replied()?;
        let line = line.trim();
        match line.parse::<i64>() {
            Ok(0) => return Err(Failure::GaveUp),
            Ok(tile) => {
                if !game.move_tile(tile) {
                    note = Some(Note::Complaint(ILLEGAL));
                }
                log.write(&format!("{tile}\n{}", game.log_entry()))?;
            }
            Err(_) if line.is_empty() => {}
            Err(_) if ["h", "hint"].contains(&line.to_ascii_lowercase().as_str()) => {
                note = hints
                    .next(game.board(), Rules::Plain)
                    .ok()
                    .flatten()
                    .map(Note::Hint);
            }
            Err(_) => note = Some(Note::Complaint(ILLEGAL)),
        }
    }
    view.celebrate(&game)
}

/// The checker's log. It is written as the game goes, so it is whole however the game ends.
struct Log(Option<(File, PathBuf)>);

impl Log {
    fn create(path: Option<PathBuf>, force: &Force) -> Result<Self, Failure> {
        let Some(path) = path else {
            return Ok(Self(None));
        };
        let claimed = force.outputs().claim("--log", &path, Content::GameLog);
        claimed.map_err(|error| {
            let problem = error.notice().worded(as_flag);
            Failure::Io(format!("cannot create the log {problem}"))
        })?;
        match File::create(&path) {
            Ok(file) => Ok(Self(Some((file, path)))),
            Err(error) => Err(Failure::io(
                format_args!("create the log {}", path.display()),
                &error,
            )),
        }
    }

    fn write(&mut self, text: &str) -> Result<(), Failure> {
        let Some((file, path)) = &mut self.0 else {
            return Ok(());
        };
        let written = file.write_all(text.as_bytes());
        written
            .map_err(|error| Failure::io(format_args!("write the log {}", path.display()), &error))
    }
}
