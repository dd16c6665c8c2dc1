//! Why a tape could not be read or written.

use crate::{Format, MAX_FILE_BYTES, MAX_SOUND_SECONDS, Program, Timestamp};

/// The kinds of recording that this build reads.
const RECORDINGS: &str = match cfg!(feature = "compressed-sound") {
    true => ".wav, .flac, .mp3, .ogg",
    false => ".wav",
};

/// Each message is one line with the cause and the fix. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this is text, not a tape; if it is a listing, build a tape from it")]
    NotATape,
    #[error("the file is empty; download or copy it again")]
    Empty,
    #[error("{what} is cut off: {found} of its {expected} bytes are there; get a complete copy")]
    CutOff {
        what: String,
        found: u64,
        expected: u64,
    },
    #[error("{0}; the file is damaged, so get another copy")]
    Damaged(String),
    /// A program that cannot be loaded, but some of whose lines can be read.
    #[error("{cause}")]
    Partial {
        cause: Box<Error>,
        whole_lines: Program,
    },
    #[error("this is a ZX Spectrum tape, not a ZX81 one; use a Spectrum emulator")]
    Spectrum,
    #[error("a {0} file cannot hold a {1} program; write {2}, .tzx or .wav")]
    OtherMachine(Format, &'static str, Format),
    #[error(
        "this is not a ZX81 program; give a tape (.p, .p81, .tzx, .t81), a recording ({RECORDINGS}), a .z81, a .zip or a listing"
    )]
    NoProgram,
    #[error("this {0} holds no ZX81 program; check that it is the right file")]
    NoProgramIn(&'static str),
    #[error("this is {kind}, which zeddy does not read; {fix}")]
    Unsupported { kind: String, fix: &'static str },
    #[error(
        "the file is over the limit of {} MB for a tape image or listing; check that it is the right file",
        MAX_FILE_BYTES >> 20
    )]
    TooLarge,
    #[error(
        "the sound lasts {length}, over the limit of {} hours; split it into shorter parts",
        MAX_SOUND_SECONDS / 3600
    )]
    TooLong { length: Timestamp },
    /// The same, for sound that does not state its length.
    #[error(
        "the sound goes on past the limit of {} hours; split it into shorter parts",
        MAX_SOUND_SECONDS / 3600
    )]
    TooLongToFinish,
    /// A recording in which no program could be heard to its end.
    #[error("at {at} in the recording, {problem}")]
    Recording { at: Timestamp, problem: String },
    #[error(
        "no ZX81 signal was heard between 0:00.0 and the recording's end at {length}; check that it is of a ZX81 tape, and that it is not silent"
    )]
    NoSignal { length: Timestamp },
    #[error("{member}: {source}")]
    InZip { member: String, source: Box<Error> },
    #[error("the tape has no program {wanted}; choose by name or number from: {available}")]
    NoSuchProgram { wanted: String, available: String },
    #[error("a {format} file holds one program, and this tape has {count}")]
    SeveralPrograms { format: Format, count: usize },
    #[error("the program is {bytes} {} too big to load in {kilobytes}K", if *.bytes == 1 { "byte" } else { "bytes" })]
    TooBigFor { kilobytes: usize, bytes: usize },
    #[error("zeddy reads {0} files but does not write them; write .p, .p81, .tzx or .wav")]
    ReadOnly(Format),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// A program of the lines that are whole, if this is about one that is damaged or cut off.
    pub fn whole_lines(&self) -> Option<&Program> {
        match self {
            Self::Partial { whole_lines, .. } => Some(whole_lines),
            Self::InZip { source, .. } => source.whole_lines(),
            _ => None,
        }
    }

    pub(crate) fn leaving(self, whole_lines: Option<Program>) -> Self {
        match whole_lines {
            Some(whole_lines) => Self::Partial {
                cause: Box::new(self),
                whole_lines,
            },
            None => self,
        }
    }

    pub(crate) fn cut_off(what: impl Into<String>, found: usize, expected: usize) -> Self {
        Self::CutOff {
            what: what.into(),
            found: found as u64,
            expected: expected as u64,
        }
    }
}
