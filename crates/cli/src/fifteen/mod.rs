//! `fifteen`: CS50's Game of Fifteen in the terminal, and a solver.

mod play;
mod solve;
mod view;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Args, Parser, Subcommand};
use zeddy_fifteen::SIZES;

const USAGE: &str = "Usage: fifteen d";

const STATUSES: &str = "\
Exit status:
  0  The game was won, or the board solved
  1  Wrong arguments
  2  A size outside 3 to 9, or numbers that are not a board
  3  The game was given up, or the board is unsolvable
  4  Reading or writing failed";

/// CS50's Game of Fifteen: slide the tiles into order
///
/// At the prompt, type the number of a tile next to the blank, h for a hint, or 0 to quit.
/// Moves may also be piped in, one a line.
#[derive(Parser)]
#[command(
    name = "fifteen",
    version,
    after_help = STATUSES,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    override_usage = "fifteen [OPTIONS] D\n       fifteen solve [OPTIONS] [TILES]..."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: PlayArguments,
}

#[derive(Subcommand)]
enum Command {
    /// Print the tiles to move, one a line
    #[command(after_help = STATUSES)]
    Solve(SolveArguments),
}

#[derive(Args)]
struct PlayArguments {
    /// The board's width and height, from 3 to 9
    #[arg(value_name = "D", allow_negative_numbers = true)]
    size: Option<String>,
    /// Write each board and move to FILE, as the course's checker reads them
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    force: crate::force::Force,
    /// Deal a random solvable board; the same SEED deals the same one
    #[arg(long, value_name = "SEED")]
    shuffle: Option<Option<u64>>,
}

#[derive(Args)]
struct SolveArguments {
    /// The board in row order, with 0 for the blank [default: read from standard input]
    #[arg(allow_negative_numbers = true)]
    tiles: Vec<String>,
    /// Solve the board that `fifteen D` starts with
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    size: Option<String>,
    /// With --size, solve the board that `fifteen D --shuffle SEED` deals
    #[arg(long, value_name = "SEED", requires = "size", conflicts_with = "tiles")]
    shuffle: Option<u64>,
    /// Use the 1980s listing's rules, where a tile can slide from the end of a row to the next row
    #[arg(long)]
    wrap: bool,
    /// Answer at once, without tables; a 4x4 solution may then not be the shortest
    #[arg(long)]
    fast: bool,
}

/// Every way to end but a win or a solution.
enum Failure {
    Arguments(String),
    Board(String),
    GaveUp,
    Unsolvable(String),
    Io(String),
    /// Whoever was reading our output has gone, which needs no message.
    OutputClosed,
}

impl Failure {
    fn io(action: impl Display, error: &io::Error) -> Self {
        Self::Io(format!("cannot {action}: {error}"))
    }

    fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::io("write to standard output", &error),
        }
    }

    fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Arguments(message) => (1, Some(message)),
            Self::Board(message) => (2, Some(message)),
            Self::GaveUp => (3, None),
            Self::Unsolvable(message) => (3, Some(message)),
            Self::Io(message) => (4, Some(format!("fifteen: {message}"))),
            Self::OutputClosed => (4, None),
        };
        if let Some(message) = message {
            tell(message);
        }
        ExitCode::from(status)
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", zeddy_session::printable(message));
}

fn parse_size(text: &str) -> Result<usize, Failure> {
    let size = text.trim().parse().ok().filter(|size| SIZES.contains(size));
    size.ok_or_else(|| Failure::Board("Board must be between 3 x 3 and 9 x 9, inclusive.".into()))
}

fn usage() -> Failure {
    Failure::Arguments(format!(
        "{USAGE}\nd is the board's size, from 3 to 9. See `fifteen --help`."
    ))
}

fn run() -> Result<(), Failure> {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(help) if !help.use_stderr() => return help.print().map_err(Failure::output),
        // A second plain word is the course's "wrong argument count".
        Err(error) if is_surplus_word(&error) => return Err(usage()),
        Err(error) => return Err(Failure::Arguments(error.to_string().trim_end().to_owned())),
    };
    match arguments.command {
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        None => play::run(arguments.play),
    }
}

fn is_surplus_word(error: &clap::Error) -> bool {
    let culprit = error
        .get(clap::error::ContextKind::InvalidArg)
        .map(ToString::to_string);
    match error.kind() {
        ErrorKind::UnknownArgument | ErrorKind::ArgumentConflict | ErrorKind::InvalidSubcommand => {
            !culprit.is_some_and(|argument| argument.starts_with("--") || argument.starts_with('['))
        }
        _ => false,
    }
}

pub fn main() -> ExitCode {
    run().map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
