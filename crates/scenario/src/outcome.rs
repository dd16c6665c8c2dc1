//! What came of running a scenario.

use zeddy_machine::Picture;

use crate::scenario::File;

#[derive(Clone, Debug)]
pub struct Outcome {
    /// The scenario's file.
    pub file: String,
    /// The file, the scenario's name and its variant.
    pub name: String,
    pub verdict: Verdict,
    /// The emulated time from the end of loading.
    pub t_states: u64,
    /// How many of the run's files come before this one's.
    pub file_index: usize,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Passed,
    Skipped(String),
    /// The program did not do as expected.
    Failed(Box<Failure>),
    /// The scenario could not be run.
    Error(Box<Failure>),
}

#[derive(Clone, Debug, Default)]
pub struct Failure {
    /// The scenario's line, counted from 1, and how its listing shows it.
    pub line: usize,
    pub excerpt: String,
    pub message: String,
    /// Expected against found, as lines that begin with `-`, `+` or a space.
    pub diff: Vec<String>,
    /// What the program was doing, to follow "the program".
    pub situation: Option<String>,
    /// The BASIC line that was running, or that ran last, and its text.
    pub basic_line: Option<(u16, String)>,
    pub screen: Option<Vec<String>>,
    /// The PNG files that were written.
    pub pictures: Vec<String>,
    pub notes: Vec<String>,
}

impl Failure {
    pub(crate) fn at(file: &File, at: usize, message: impl ToString) -> Box<Self> {
        const LONGEST_EXCERPT: usize = 120;
        let line = file
            .text
            .bytes()
            .take(at)
            .filter(|&byte| byte == b'\n')
            .count();
        let excerpt = file.text.lines().nth(line).unwrap_or_default().trim();
        Box::new(Self {
            line: line + 1,
            excerpt: excerpt
                .chars()
                .take(LONGEST_EXCERPT)
                .collect::<String>()
                .replace(char::is_control, " "),
            message: message.to_string(),
            ..Self::default()
        })
    }
}

/// Why a step failed.
#[derive(Default)]
pub(crate) struct Mismatch {
    pub message: String,
    /// What follows the message, if it names something of the command's.
    pub advice: Option<zeddy_session::Phrase>,
    pub diff: Vec<String>,
    /// The expected picture, and the one found.
    pub pictures: Option<Box<[Picture; 2]>>,
}

impl<T: std::fmt::Display> From<T> for Mismatch {
    fn from(message: T) -> Self {
        Self {
            message: message.to_string(),
            ..Self::default()
        }
    }
}
