//! The kinds of file, and their extensions.

/// A kind of file that holds programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One program's memory, with no name. Also called .81.
    P,
    /// One program's name and memory.
    P81,
    /// One ZX80 program's memory. Also called .80.
    O,
    Tzx,
    /// EightyOne's tape.
    T81,
    /// Any of the above, spelled in hexadecimal.
    Hex,
    /// EightyOne's snapshot.
    Z81,
    Wav,
    Flac,
    Mp3,
    Ogg,
    /// An archive of any of the others, and of listings.
    Zip,
}

impl Format {
    /// The format that a file's extension names, in either letter case.
    pub fn of_file_name(file_name: &str) -> Option<Self> {
        Self::of_extension(file_name.rsplit_once('.')?.1)
    }

    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "p" | "81" => Self::P,
            "p81" => Self::P81,
            "o" | "80" => Self::O,
            "tzx" => Self::Tzx,
            "t81" => Self::T81,
            "hex" => Self::Hex,
            "z81" => Self::Z81,
            "wav" => Self::Wav,
            "flac" => Self::Flac,
            "mp3" => Self::Mp3,
            "ogg" | "oga" => Self::Ogg,
            "zip" => Self::Zip,
            _ => return None,
        })
    }

    /// Whether it is a program's bytes alone, with no signature.
    pub(crate) fn is_bare(self) -> bool {
        matches!(self, Self::P | Self::P81 | Self::O)
    }

    /// Whether [`write`](crate::write) can write it.
    pub fn is_written(self) -> bool {
        matches!(self, Self::P | Self::P81 | Self::O | Self::Tzx | Self::Wav)
    }

    /// Whether a file with its extension is meant to hold a program. The others are shared with
    /// music, with compilers, with Intel's hex records, and with some emulators' notes.
    pub fn has_own_extension(self) -> bool {
        (self.is_written() && self != Self::O) || matches!(self, Self::T81 | Self::Zip)
    }

    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::P => "p",
            Self::P81 => "p81",
            Self::O => "o",
            Self::Tzx => "tzx",
            Self::T81 => "t81",
            Self::Hex => "hex",
            Self::Z81 => "z81",
            Self::Wav => "wav",
            Self::Flac => "flac",
            Self::Mp3 => "mp3",
            Self::Ogg => "ogg",
            Self::Zip => "zip",
        }
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, ".{}", self.extension())
    }
}
