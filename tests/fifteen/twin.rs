//! A model and an emulator that get the same replies, and are compared after each.

use std::fmt::Debug;

use zeddy_basic::{Float, Memory, charset, sysvars, variables, word_at};
use zeddy_fifteen::listing::{Edition, Model, Number, Puzzle, Value, Variables};
use zeddy_fifteen::{Board, Rules, solver};
use zeddy_session::StartChoice;
use zeddy_session::{Emulator, Options, Stop};
use zeddy_test_support::data;

pub(crate) fn our_firmware() -> Options {
    Options::default()
}

pub(crate) fn original_rom() -> Options {
    Options::default().rom(data::original_rom())
}

/// The variables in the emulator's memory, in the model's terms.
pub(crate) fn variables_in(memory: &Memory) -> Variables {
    let number = |float: Float| Number::from_bytes(float.to_bytes());
    let convert = |variable: variables::Variable| match variable.value {
        variables::Value::Number(value) => (variable.name, Value::Number(number(value))),
        variables::Value::Loop {
            value,
            limit,
            step,
            line,
        } => {
            let [value, limit, step] = [value, limit, step].map(number);
            (
                variable.name,
                Value::Counter {
                    value,
                    limit,
                    step,
                    line: line - 1,
                },
            )
        }
        variables::Value::NumberArray {
            dimensions,
            elements,
        } => {
            let values = elements.into_iter().map(number).collect();
            (variable.name + "()", Value::Array { dimensions, values })
        }
        variables::Value::String(codes)
        | variables::Value::CharacterArray {
            elements: codes, ..
        } => (variable.name, Value::Text(charset::to_text(&codes))),
    };
    Variables(variables::all(memory).into_iter().map(convert).collect())
}

fn same<T: PartialEq + Debug>(what: &str, model: T, emulator: T) -> Result<(), String> {
    if model == emulator {
        return Ok(());
    }
    Err(format!(
        "{what} differs\n   model: {model:?}\nemulator: {emulator:?}"
    ))
}

pub(crate) struct Twin<M> {
    pub model: M,
    pub emulator: Emulator,
    /// How the game began and every reply since, so that a failure can be played again.
    history: String,
}

/// Starts a built-in program in FAST mode, which spares the long tests the cost of the picture.
pub(crate) fn run_fast(program: &str, options: &Options, seed: u16) -> Emulator {
    let mut options = options.clone();
    options.start = StartChoice::Never;
    let mut emulator = Emulator::open(program, &options).unwrap();
    emulator.type_text("FAST\n").unwrap();
    emulator.run().unwrap();
    emulator.poke(sysvars::SEED, &seed.to_le_bytes());
    emulator.type_text("RUN\n").unwrap();
    emulator
}

impl Twin<Puzzle> {
    /// As [`Self::deal`], in FAST mode.
    pub(crate) fn deal_fast(options: &Options, seed: u16) -> Self {
        let history = format!("in FAST mode: fifteen --seed {seed}");
        Self::start(
            Puzzle::run(Edition::Original, seed),
            run_fast("fifteen", options, seed),
            history,
        )
    }

    /// The original listing, at its first INPUT.
    pub(crate) fn deal(options: &Options, seed: u16) -> Self {
        let emulator = Emulator::open("fifteen", &options.clone().seed(seed)).unwrap();
        Self::start(
            Puzzle::run(Edition::Original, seed),
            emulator,
            format!("fifteen --seed {seed}"),
        )
    }
}

impl<M: Model> Twin<M> {
    pub(crate) fn start(model: M, emulator: Emulator, history: String) -> Self {
        let mut twin = Self::unchecked(model, emulator, history);
        twin.assert_agreed();
        twin
    }

    pub(crate) fn unchecked(model: M, emulator: Emulator, history: String) -> Self {
        Self {
            model,
            emulator,
            history,
        }
    }

    /// Runs the emulator until it waits, and returns the first difference from the model.
    pub(crate) fn compare(&mut self) -> Result<(), String> {
        let report = match self.emulator.run().map_err(|error| error.to_string())? {
            Stop::Input => None,
            Stop::Report(report) => Some(report.to_string()),
            other => return Err(format!("the program is not running: {other:?}")),
        };
        same(
            "the report",
            self.model.report().map(|report| report.to_string()),
            report,
        )?;
        let memory = self.emulator.memory();
        let (expected, found) = (self.model.variables(), variables_in(memory));
        let unmodelled = found
            .0
            .keys()
            .filter(|name| !M::SCRATCH_VARIABLES.contains(&name.as_str()));
        for name in expected.0.keys().chain(unmodelled) {
            same(name, expected.0.get(name), found.0.get(name))?;
        }
        if let Some(seed) = self.model.seed() {
            same("SEED", seed, word_at(memory, sysvars::SEED))?;
        }
        for (row, (expected, found)) in self
            .model
            .screen()
            .iter()
            .zip(self.emulator.screen())
            .enumerate()
        {
            same(&format!("row {row}"), expected, &found)?;
        }
        Ok(())
    }

    fn assert_agreed(&mut self) {
        if let Err(difference) = self.compare() {
            panic!("{}\n{difference}", self.history);
        }
    }

    /// Answers both, without comparing them.
    pub(crate) fn give(&mut self, reply: &str) {
        self.history += &format!(" --input={reply}");
        self.model.reply(reply);
        if let Err(error) = self.emulator.reply(reply) {
            panic!("{}\n{error}", self.history);
        }
    }

    pub(crate) fn reply(&mut self, reply: impl ToString) {
        self.give(&reply.to_string());
        self.assert_agreed();
    }

    pub(crate) fn board(&self) -> Board {
        self.model.board().unwrap()
    }

    /// Lets the solver play the game out.
    pub(crate) fn win(&mut self, rules: Rules) {
        for tile in solver::quick(&self.board(), rules).unwrap() {
            self.reply(tile);
        }
        assert!(self.board().is_solved() && self.model.report().is_some());
    }

    pub(crate) fn report(&self) -> Option<String> {
        self.model.report().map(|report| report.to_string())
    }
}

/// Any tile next to the blank.
pub(crate) fn legal_move(board: &Board, rules: Rules, random: &mut fastrand::Rng) -> String {
    random
        .choice(Vec::from_iter(board.movable(rules)))
        .unwrap()
        .to_string()
}

/// The tile, if any, that only the original's rules let move.
pub(crate) fn wrapping_tile(board: &Board) -> Option<u8> {
    board
        .movable(Rules::Wrap)
        .find(|&tile| !board.can_slide(tile, Rules::Plain))
}

/// For the programs that read a string: none of these is a tile that can move.
pub(crate) const NONSENSE: [&str; 14] = [
    "",
    "Q",
    "RND",
    "99",
    "100",
    "-1",
    "1.5",
    "1E99",
    "1+",
    " ",
    "1A",
    "/",
    "1 2",
    "TWELVE OR SO",
];
