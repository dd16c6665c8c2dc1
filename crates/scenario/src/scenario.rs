//! What a scenario file says, once it has been read and found to make sense.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_addons::Joystick;
use zeddy_machine::{Input, Keys};
use zeddy_session::{Goal, Pattern};
use zeddy_session::{Model, Options, Ram, Report};

use crate::check::registers::Register;

/// What `rom` calls zeddy's own firmware, and the ROM that the user supplies.
pub(crate) const OWN_ROM: &str = "zeddy";
pub(crate) const USERS_ROM: &str = "$ZEDDY_ROM";
/// The emulated time that a step may take, unless the scenario says otherwise.
pub(crate) const DEFAULT_TIMEOUT_SECONDS: u32 = 600;

/// A scenario file. Places in it are byte offsets into `text`, and are called `at`.
#[derive(Default)]
pub(crate) struct File {
    pub path: PathBuf,
    pub text: String,
}

impl File {
    /// A path that the file names. Backslashes part folders too, so that it works on any system.
    pub(crate) fn resolve(&self, name: &str) -> PathBuf {
        self.path
            .parent()
            .unwrap_or(Path::new(""))
            .join(name.replace('\\', "/"))
    }
}

/// A path as results show it: the same on every system.
pub(crate) fn shown(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path);
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

#[derive(Clone)]
pub(crate) struct Scenario {
    pub file: Arc<File>,
    pub at: usize,
    pub name: Option<String>,
    /// With its place. None starts at the K cursor.
    pub program: Option<(usize, Program)>,
    /// All but what the variants choose.
    pub options: Options,
    pub roms: Vec<String>,
    pub models: Vec<Model>,
    pub rams: Vec<Ram>,
    pub seeds: Arc<[u16]>,
    pub allowed: Vec<Incident>,
    pub symbol_files: Vec<PathBuf>,
    /// Those that a file gives to all its scenarios are shared, as the seeds are.
    pub steps: Vec<Arc<Step>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Program {
    /// A path relative to the scenario, or a built-in program's name.
    Named(String),
    Listing(Arc<str>),
}

/// One choice from each of a scenario's lists. None leaves the default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variant {
    pub rom: Option<String>,
    pub model: Option<Model>,
    pub ram: Option<Ram>,
    pub seed: Option<u16>,
}

impl Variant {
    /// Each setting's name, and its value as a word.
    pub(crate) fn labels(&self) -> [(&'static str, Option<String>); 4] {
        [
            ("rom", self.rom.clone()),
            ("model", self.model.map(|model| model.to_string())),
            ("ram", self.ram.map(|ram| ram.to_string())),
            ("seed", self.seed.map(|seed| seed.to_string())),
        ]
    }
}

impl Scenario {
    pub(crate) fn new(file: Arc<File>, options: Options) -> Self {
        Self {
            file,
            at: 0,
            name: None,
            program: None,
            options,
            roms: Vec::new(),
            models: Vec::new(),
            symbol_files: Vec::new(),
            rams: Vec::new(),
            seeds: Arc::default(),
            allowed: Vec::new(),
            steps: Vec::new(),
        }
    }

    /// For steps that come from no file. What they name is found from the current folder.
    pub(crate) fn without_steps(options: Options) -> Self {
        Self::new(Arc::default(), options)
    }

    /// Whether any step expects something of this kind.
    pub(crate) fn expects(&self, is_kind: fn(&Expectation) -> bool) -> bool {
        let expectations = self.steps.iter().flat_map(|step| &step.expectations);
        expectations.flat_map(|(_, it)| it.leaves()).any(is_kind)
    }

    /// `rom` is the file that the variant's ROM has turned out to mean.
    pub(crate) fn options_for(&self, variant: &Variant, rom: Option<PathBuf>) -> Options {
        let mut options = self.options.clone();
        (options.rom, options.model, options.ram, options.seed) =
            (rom, variant.model, variant.ram, variant.seed);
        options
    }

    pub(crate) fn variant_count(&self) -> usize {
        self.list_lengths()
            .into_iter()
            .map(|length| length.max(1))
            .product()
    }

    /// The seed varies fastest.
    pub(crate) fn variant(&self, mut index: usize) -> Variant {
        fn choose<T: Clone>(list: &[T], index: &mut usize) -> Option<T> {
            let choice = list.get(index.checked_rem(list.len())?).cloned();
            *index /= list.len();
            choice
        }
        Variant {
            seed: choose(&self.seeds, &mut index),
            ram: choose(&self.rams, &mut index),
            model: choose(&self.models, &mut index),
            rom: choose(&self.roms, &mut index),
        }
    }

    /// As in `tests/game.toml: a win [model=zx81 seed=3]`. Only what varies is named.
    pub(crate) fn title(&self, variant: &Variant) -> String {
        let mut title = shown(&self.file.path);
        if let Some(name) = &self.name {
            title += &format!(": {name}");
        }
        let varying = variant
            .labels()
            .into_iter()
            .zip(self.list_lengths())
            .filter(|(_, length)| *length > 1);
        let labels: Vec<_> = varying
            .filter_map(|((key, value), _)| Some(format!("{key}={}", value?)))
            .collect();
        if !labels.is_empty() {
            title += &format!(" [{}]", labels.join(" "));
        }
        title
    }

    fn list_lengths(&self) -> [usize; 4] {
        [
            self.roms.len(),
            self.models.len(),
            self.rams.len(),
            self.seeds.len(),
        ]
    }
}

/// Something that fails a scenario unless it is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Incident {
    Reset,
    /// The editor or INPUT would not take a line.
    Refusal,
    Report(ReportPattern),
}

impl Incident {
    pub(crate) fn covers(self, happened: Self) -> bool {
        match (self, happened) {
            (Self::Report(allowed), Self::Report(report)) if allowed.line.is_none() => {
                allowed.code == report.code
            }
            _ => self == happened,
        }
    }
}

impl fmt::Display for Incident {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Reset => formatter.write_str("reset"),
            Self::Refusal => formatter.write_str("refusal"),
            Self::Report(pattern) => pattern.fmt(formatter),
        }
    }
}

/// A report's code, and perhaps its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ReportPattern {
    pub code: u8,
    pub line: Option<u16>,
}

impl ReportPattern {
    pub(crate) fn matches(self, report: Report) -> bool {
        self.code == report.code && self.line.is_none_or(|line| line == report.line)
    }
}

impl From<Report> for ReportPattern {
    fn from(report: Report) -> Self {
        Self {
            code: report.code,
            line: Some(report.line),
        }
    }
}

impl fmt::Display for ReportPattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let text = Report {
            code: self.code,
            line: self.line.unwrap_or(0),
        }
        .to_string();
        formatter.write_str(if self.line.is_some() {
            &text
        } else {
            text.trim_end_matches("/0")
        })
    }
}

/// The fields are in the order in which they take effect.
#[derive(Clone, Default)]
pub(crate) struct Step {
    pub at: usize,
    pub pokes: Vec<Input>,
    /// Each is what follows a LET.
    pub assignments: Vec<String>,
    pub registers: Vec<(Register, u16)>,
    pub release: Keys,
    pub hold: Keys,
    pub joystick: Option<Joystick>,
    pub inputs: Vec<Input>,
    pub run: Run,
    pub timeout_seconds: Option<u32>,
    pub allowed: Vec<Incident>,
    /// Each with its place, in the file's order.
    pub expectations: Vec<(usize, Expectation)>,
}

impl Step {
    /// The reports and refusals that it expects, which are then no surprise.
    pub(crate) fn expected_incidents(&self) -> Vec<Incident> {
        let expectations = self.expectations.iter().flat_map(|(_, it)| it.leaves());
        let incident = |expectation: &Expectation| match expectation {
            Expectation::Report(pattern) => Some(Incident::Report(*pattern)),
            Expectation::State(State::Refused) => Some(Incident::Refusal),
            _ => None,
        };
        expectations.filter_map(incident).collect()
    }

    pub(crate) fn only_expects(&self) -> bool {
        let prepares =
            !self.pokes.is_empty() || !self.assignments.is_empty() || !self.registers.is_empty();
        let holds = !(self.release | self.hold).is_empty() || self.joystick.is_some();
        matches!(self.run, Run::No) && !prepares && !holds
    }
}

/// How far a step takes the machine.
#[derive(Clone, Default)]
pub(crate) enum Run {
    #[default]
    No,
    Frames(u32),
    TStates(u64),
    Until {
        goal: Goal,
        times: u32,
    },
    Call {
        address: u16,
        /// From just above the return address.
        stack: Vec<u8>,
        /// Pressed in turn while the routine runs.
        keys: Vec<Keys>,
        keeps_display: bool,
    },
}

#[derive(Clone)]
pub(crate) enum Expectation {
    Text {
        pattern: Pattern,
        row: Option<usize>,
        column: Option<usize>,
    },
    Absent(Pattern),
    /// `span` is the string in the file, which an update replaces.
    Screen {
        text: String,
        span: Range<usize>,
    },
    Snapshot(String),
    Picture(String),
    Report(ReportPattern),
    State(State),
    Hangs(bool),
    Line(u16),
    Variable {
        name: String,
        subscripts: Vec<u16>,
        value: Value,
    },
    Memory {
        name: String,
        address: u16,
        contents: Contents,
    },
    Register(Register, Bounds),
    TStates(Bounds),
    StackDepth(Bounds),
    FreeMemory(Bounds),
    Saved(String),
    Sound(Sound),
    PaperText(String),
    PaperPicture(String),
    /// All the expectations of at least one list hold.
    OneOf(Vec<Vec<Expectation>>),
}

impl Expectation {
    /// This, or all that it is a choice among.
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::OneOf(choices) => choices.iter().flatten().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Sound {
    Any,
    Silence,
    /// Notes in this order, perhaps with others between, each within its range of hertz.
    Notes(Vec<RangeInclusive<f64>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Running,
    Input,
    Report,
    Editor,
    Refused,
}

impl State {
    pub(crate) const NAMES: [(&str, Self); 5] = [
        ("running", Self::Running),
        ("input", Self::Input),
        ("report", Self::Report),
        ("editor", Self::Editor),
        ("refused", Self::Refused),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// What a BASIC variable should hold.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Exactly(f64),
    /// The same in the eight digits that PRINT shows.
    About(f64),
    Between(RangeInclusive<f64>),
    /// Screen text.
    Text(String),
    List(Vec<Value>),
}

#[derive(Clone, Debug)]
pub(crate) enum Contents {
    Bytes(Vec<u8>),
    Byte(Bounds),
    Word(Bounds),
}

/// The whole numbers that will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub min: u64,
    pub max: u64,
}

impl Bounds {
    pub(crate) fn contains(self, value: u64) -> bool {
        (self.min..=self.max).contains(&value)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.min, self.max) {
            (min, max) if min == max => write!(formatter, "{min}"),
            (0, max) => write!(formatter, "at most {max}"),
            (min, u64::MAX) => write!(formatter, "at least {min}"),
            (min, max) => write!(formatter, "from {min} to {max}"),
        }
    }
}
