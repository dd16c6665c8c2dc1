//! What an exploration gives.

use zeddy_basic::charset::token;
use zeddy_basic::listing::LineName;
use zeddy_session::{Error, Listing, Notice};

use super::fault::Fault;
use super::outline::{Line, Outline};
use super::search::Search;
use super::subject::Subject;
use super::targets::{Stage, Targets};
use super::write::Written;
use crate::record::spelling::quote;

pub const SUITE_FILE: &str = "suite.toml";

pub struct Exploration {
    /// The text of the suite, unless the program gave nothing to test.
    pub suite: Option<String>,
    pub scenarios: usize,
    /// What the lines are called.
    pub listing: Listing,
    pub faults: Vec<FoundFault>,
    /// The program's lines, but for each REM, since a jump often lands just past one.
    pub lines: Vec<u16>,
    /// Those that the suite does not reach.
    pub unreached: Vec<u16>,
    /// The IFs that it reaches whose conditions never held, and those that always did.
    pub never_held: Vec<u16>,
    pub always_held: Vec<u16>,
    /// The numeric INPUTs that it reaches. A letter given to one would stop any program.
    pub numeric_inputs: Vec<u16>,
    /// How many instructions of machine code it reaches.
    pub instructions: usize,
    /// The settings that it chose itself to get the program started, and why.
    pub adjustment: Option<Notice>,
    /// What the machine lacked for the program to go on.
    pub obstacles: Vec<Error>,
    /// Why scenarios were left out: each went otherwise when it was run from its text.
    pub left_out: Vec<String>,
    pub runs: u64,
}

pub struct FoundFault {
    pub fault: Fault,
    /// The seed, replies and keys that cause it, in words.
    pub inputs: Vec<String>,
    pub file_name: String,
    pub scenario: String,
}

pub(super) struct Lines {
    pub all: Vec<u16>,
    pub unreached: Vec<u16>,
}

impl Lines {
    pub(super) fn of(outline: &Outline, reached: &Targets) -> Self {
        let is_remark = |line: &&Line| line.command == token::REM && !line.is_conditional;
        let lines = outline.lines.iter().filter(|line| !is_remark(line));
        let is_missed = |line: &&Line| !reached.contains(outline.target(line, Stage::Begun));
        Self {
            all: lines.clone().map(|line| line.number).collect(),
            unreached: lines.filter(is_missed).map(|line| line.number).collect(),
        }
    }
}

impl Exploration {
    pub(super) fn of(
        subject: &Subject,
        adjustment: Option<Notice>,
        settings: &[String],
        all: Vec<Written>,
        search: Search,
    ) -> Self {
        let (outline, listing) = (&subject.outline, &subject.listing);
        let (mut faults, mut left_out, mut tables) = (Vec::new(), Vec::new(), Vec::new());
        let mut reached = Targets::default();
        for written in all {
            match written {
                Written::Fault {
                    fault,
                    inputs,
                    text,
                } => faults.push(FoundFault {
                    fault,
                    inputs,
                    file_name: fault.file_name(),
                    scenario: text,
                }),
                Written::Test { body, own, reaches } => {
                    let name = quote(&format!(
                        "{}: {}",
                        tables.len() + 1,
                        name(outline, &own, listing)
                    ));
                    tables.push(format!("\n[[scenario]]\nname = {name}\n{body}"));
                    reached.add(&reaches);
                }
                Written::LeftOut(reason) => left_out.push(reason),
            }
        }
        let has = |line: &Line, stage| reached.contains(outline.target(line, stage));
        let numbers = |is_wanted: &dyn Fn(&Line) -> bool| {
            let lines = outline.lines.iter().filter(|line| is_wanted(line));
            Vec::from_iter(lines.map(|line| line.number))
        };
        let only =
            |line: &Line, this, other| line.is_conditional && has(line, this) && !has(line, other);
        let takes_number = |line: &Line| {
            line.command == token::INPUT && line.assigns().is_some_and(|name| !name.ends_with('$'))
        };
        let Lines { all, unreached } = Lines::of(outline, &reached);
        let head = "# Written by `zeddy explore`. It expects what the program did, which may not be right.";
        Self {
            suite: (!tables.is_empty())
                .then(|| format!("{head}\n{}\n{}", settings.join("\n"), tables.concat())),
            scenarios: tables.len(),
            listing: listing.clone(),
            faults,
            lines: all,
            unreached,
            never_held: numbers(&|line| only(line, Stage::Skipped, Stage::Done)),
            always_held: numbers(&|line| only(line, Stage::Done, Stage::Skipped)),
            numeric_inputs: numbers(&|line| takes_number(line) && has(line, Stage::Done)),
            instructions: reached.iter().filter(|it| it.is_address()).count(),
            adjustment,
            obstacles: search.findings.obstacles,
            left_out,
            runs: search.runs,
        }
    }
}

/// What a scenario is there for.
fn name(outline: &Outline, own: &Targets, listing: &Listing) -> String {
    const MAX_RANGES: usize = 5;
    let mut numbers = Vec::from_iter(own.iter().filter_map(|it| it.line_number()));
    numbers.dedup();
    let all = Vec::from_iter(outline.lines.iter().map(|line| line.number));
    let ranges = ranges(&numbers, &all, listing);
    match numbers[..] {
        [] if own.iter().any(|it| it.is_address()) => "machine code".into(),
        [] => "a program that it loads".into(),
        [number] => listing.line_name(number),
        _ if ranges.len() > MAX_RANGES => {
            format!("lines {} and more", ranges[..MAX_RANGES].join(", "))
        }
        _ => format!("lines {}", ranges.join(", ")),
    }
}

/// Line numbers, with those that are neighbours among `all` joined, as in `10-30` or `game.bas:4-7`.
pub fn ranges(numbers: &[u16], all: &[u16], listing: &Listing) -> Vec<String> {
    let are_neighbours = |a: &u16, b: &u16| all.windows(2).any(|pair| pair == [*a, *b]);
    let name = |line| listing.short_name(line);
    let spell = |run: &[u16]| match *run {
        [first, .., last] => match [first, last].map(|line| listing.lines.name(line)) {
            [LineName::Row(_), LineName::Row(row)] => format!("{}-{row}", name(first)),
            [LineName::Row(_), _] => format!("{} to line {last}", name(first)),
            _ => format!("{first}-{}", name(last)),
        },
        _ => name(run[0]),
    };
    numbers.chunk_by(are_neighbours).map(spell).collect()
}
