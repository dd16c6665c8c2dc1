//! `fifteen solve`: reads a board and prints the tiles to move.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use zeddy_basic::text::Lines;
use zeddy_fifteen::cs50::Game;
use zeddy_fifteen::solver::{Cache, Layout, Origin, Tables, Unsolvable, quick};
use zeddy_fifteen::{Board, Rules};

use super::view::print;
use super::{Failure, SolveArguments, parse_size, tell};

/// Far more than the largest board takes, however it is laid out.
const MAX_LINES: usize = 1000;

pub(super) fn run(arguments: &SolveArguments) -> Result<(), Failure> {
    let board = chosen_board(arguments)?;
    let rules = if arguments.wrap {
        Rules::Wrap
    } else {
        Rules::Plain
    };
    let worth_tables = board.size() == 4 && board.is_solvable(rules) && !board.is_solved();
    let moves = if worth_tables && !arguments.fast {
        shortest(&board, rules)
    } else {
        quick(&board, rules)
    };
    let moves = moves.map_err(|Unsolvable| unsolvable(&board))?;
    match print(&String::from_iter(
        moves.iter().map(|tile| format!("{tile}\n")),
    )) {
        // The reader has all the moves it wants, as in `fifteen solve ... | head -1`.
        Err(Failure::OutputClosed) => Ok(()),
        result => result,
    }
}

fn chosen_board(arguments: &SolveArguments) -> Result<Board, Failure> {
    let size = arguments.size.as_deref().map(parse_size).transpose()?;
    let board = match (size, arguments.shuffle) {
        _ if !arguments.tiles.is_empty() => parse_board(&arguments.tiles)?,
        (Some(size), Some(seed)) => Board::shuffled(size, seed),
        (Some(size), None) => Game::init(size).board().clone(),
        (None, _) => parse_board(&piped_lines()?)?,
    };
    match size {
        Some(size) if size != board.size() => {
            let (wanted, given) = (size * size, board.cells().len());
            Err(not_a_board(format!(
                "--size {size} needs {wanted} numbers, not {given}"
            )))
        }
        _ => Ok(board),
    }
}

fn piped_lines() -> Result<Vec<String>, Failure> {
    let mut lines: Vec<String> = Vec::new();
    if !io::stdin().is_terminal() {
        let mut input = Lines::new(io::stdin().lock());
        let piped = std::iter::from_fn(|| input.read().transpose()).take(MAX_LINES);
        lines = piped
            .collect::<io::Result<_>>()
            .map_err(|error| Failure::io("read standard input", &error))?;
    }
    if lines.iter().all(|line| line.trim().is_empty()) {
        let examples = "Usage: fifteen solve 8 7 6 5 4 3 2 1 0\n       fifteen solve --size D";
        return Err(Failure::Arguments(format!(
            "fifteen: solve needs a board\n{examples}"
        )));
    }
    Ok(lines)
}

/// Takes a board as people write or paste one: from the game's screen, its log, or an array.
fn parse_board(texts: &[String]) -> Result<Board, Failure> {
    let separates = |symbol: char| symbol.is_whitespace() || ",;|/[]()\"".contains(symbol);
    let words = texts
        .iter()
        .flat_map(|text| text.split(separates))
        .filter(|word| !word.is_empty());
    let number = |(index, word): (usize, &str)| match word {
        "_" => Ok(0),
        _ => word.parse().map_err(|_| {
            let (place, word) = (index + 1, String::from_iter(word.chars().take(20)));
            not_a_board(format!(
                "{word:?}, in place {place}, is neither a tile's number nor 0 for the blank"
            ))
        }),
    };
    let numbers: Vec<usize> = words.enumerate().map(number).collect::<Result<_, _>>()?;
    Board::new(&numbers).map_err(|error| not_a_board(error.to_string()))
}

fn not_a_board(reason: String) -> Failure {
    Failure::Board(format!("fifteen: {reason}"))
}

fn unsolvable(board: &Board) -> Failure {
    let advice = if board.is_solvable(Rules::Wrap) {
        "Swap any two tiles, or add --wrap to use the listing's wrap-around moves."
    } else {
        "Swapping any two tiles would make it solvable."
    };
    Failure::Unsolvable(format!("fifteen: {Unsolvable}. {advice}"))
}

/// A bar on standard error, which hides itself if that is not a terminal.
fn progress(bar: ProgressBar, template: &str) -> ProgressBar {
    bar.with_style(ProgressStyle::with_template(template).expect("a valid template"))
}

fn tables(rules: Rules) -> Tables {
    let (cache, layout) = (Cache::of_user(), Layout::large(rules));
    let template = "Building the 4x4 tables, once only {wide_bar} {percent:>3}%";
    let mut bar = None;
    let (tables, origin) = cache.tables(layout, |done| {
        let start = || progress(ProgressBar::new(layout.entries() as u64), template);
        bar.get_or_insert_with(start).set_position(done as u64);
    });
    bar.inspect(ProgressBar::finish_and_clear);
    if let Origin::NotSaved(error) = origin {
        tell(format_args!(
            "fifteen: cannot keep the tables in {}: {error}\nSet ZEDDY_CACHE_DIR to a folder that can hold them.",
            cache.path(layout).display()
        ));
    }
    tables
}

fn shortest(board: &Board, rules: Rules) -> Result<Vec<u8>, Unsolvable> {
    let tables = tables(rules);
    let template = "{spinner} Looking for a solution of {pos} moves (--fast answers at once)";
    let spinner = progress(ProgressBar::new_spinner(), template);
    spinner.enable_steady_tick(Duration::from_millis(100));
    let moves = tables.shortest(board, |length| spinner.set_position(length.into()));
    spinner.finish_and_clear();
    moves
}
