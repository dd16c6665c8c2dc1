//! What a file turns out to hold.

use crate::{Error, Snapshot, Tape};

/// It has at least one program or listing. Only a zip can have both.
#[derive(Debug, Default)]
pub struct Contents {
    /// Its programs, and the warnings about the whole file.
    pub tape: Tape,
    /// Text to be tried as listings.
    pub listings: Vec<Listing>,
    /// The whole machine, if the tape's one program was taken from a snapshot.
    pub snapshot: Option<Box<Snapshot>>,
}

/// Text that has yet to be built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Its name in a zip, if it came from one.
    pub member: Option<String>,
    pub bytes: Vec<u8>,
}

impl Listing {
    /// How many of its lines start with a number and a common keyword, and how many it has.
    pub fn basic_lines(&self) -> (usize, usize) {
        const KEYWORDS: [&str; 8] = ["REM", "LET", "PRINT", "INPUT", "GO", "FOR", "IF", "CLS"];
        let is_basic = |line: &&str| {
            let statement = line.trim_start_matches(|next: char| next.is_ascii_digit());
            let starts_with = |keyword: &&str| {
                let start = statement.trim_start().get(..keyword.len());
                start.is_some_and(|start| start.eq_ignore_ascii_case(keyword))
            };
            statement.len() < line.len() && KEYWORDS.iter().any(starts_with)
        };
        let text = zeddy_basic::text::decode(&self.bytes);
        let lines = text.split(['\r', '\n']).map(str::trim);
        let lines = lines.filter(|line| !line.is_empty());
        (lines.clone().filter(is_basic).count(), lines.count())
    }
}

impl Contents {
    /// For a caller that has no use for listings.
    pub fn into_tape(self) -> Result<Tape, Error> {
        if self.tape.programs().is_empty() {
            return Err(Error::NotATape);
        }
        Ok(self.tape)
    }
}

impl From<Tape> for Contents {
    fn from(tape: Tape) -> Self {
        Self {
            tape,
            ..Self::default()
        }
    }
}
