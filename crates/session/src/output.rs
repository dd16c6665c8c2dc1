//! The files that a command is asked to write. Each is checked before the work begins, so that
//! none fails at the end of a long run, and none takes the place of what the user has made.

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::files::{Contents, FileKind, Files, IfExists, cannot_write};
use crate::program::{LISTING_EXTENSIONS, Origin, Source, is_named_as_program};
use crate::{Error, ErrorKind, Options, state_file};

/// A larger file is not opened to see whether it is a program, unless it is a recording.
const LARGEST_PROGRAM_BYTES: u64 = 1 << 20;

/// What a file holds. Each but the last is the user's work, and only its like may replace it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Tape,
    Listing,
    Scenario,
    State,
    /// A picture, a sound or a report, which another run would make again.
    Other,
}

impl Content {
    /// Judges a file by its name, and failing that by opening it.
    fn of_file(path: &Path) -> Self {
        let files = Files::disk().unrecorded();
        let size = match files.metadata(path) {
            Ok(file) if file.kind == FileKind::File && file.bytes > 0 => file.bytes,
            _ => return Self::Other,
        };
        let start = files.read(path, 64).unwrap_or_default();
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        // A .wav may be a tape, or only the sound of an earlier run.
        let is_sound = extension == "wav";
        match &*extension {
            _ if start.starts_with(state_file::MAGIC) => Self::State,
            "toml" => Self::Scenario,
            _ if LISTING_EXTENSIONS.contains(&&*extension) => Self::Listing,
            _ if is_named_as_program(path) && !is_sound => Self::Tape,
            _ if size > LARGEST_PROGRAM_BYTES && !is_sound => Self::Other,
            _ => match Source::open(path, &Options::default()).map(|it| it.origin) {
                Ok(Origin::Listing { .. }) => Self::Listing,
                Ok(_) => Self::Tape,
                Err(_) => Self::Other,
            },
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Tape => "a tape",
            Self::Listing => "a listing",
            Self::Scenario => "a scenario",
            Self::State => "a saved state",
            Self::Other => "something else",
        }
    }
}

/// What one command reads, and what it has been asked to write so far.
#[derive(Debug, Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    /// Each with the option that asked for it.
    claimed: Vec<(PathBuf, String)>,
}

impl Outputs {
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let real = |path: &Path| Files::disk().real_path(path).ok();
        Self {
            inputs: inputs
                .into_iter()
                .filter_map(|it| real(it.as_ref()))
                .collect(),
            claimed: Vec::new(),
        }
    }

    /// Checks that `path` may be written with `content`. `option` is what asked for it, such as
    /// `--screenshot`. The path `-` is standard output.
    pub fn claim(&mut self, option: &str, path: &Path, content: Content) -> Result<Output, Error> {
        let output = Output(path.to_owned());
        let refuse = |problem: &str| {
            let message = format!("{problem}; give {option} a file name of its own");
            Err(Error::new(ErrorKind::File, format!("{output}: {message}")))
        };
        let mut place = path.to_owned();
        if !output.is_standard_output() {
            let files = Files::disk();
            // Many outputs can share a device, such as /dev/null.
            if files.kind(path) == Some(FileKind::Other) {
                return Ok(output);
            }
            // A write that is abandoned changes nothing.
            match files.stream(path, IfExists::Replace, &mut |_| {
                Err(io::ErrorKind::Interrupted.into())
            }) {
                Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                    return Err(cannot_write(path, error));
                }
                _ => place = files.resolve(path),
            }
            if self.inputs.contains(&place) {
                return refuse("this file is being read, and writing it would destroy it");
            }
            let held = Content::of_file(path);
            if held != Content::Other && held != content {
                let (held, new) = (held.name(), content.name());
                return refuse(&format!(
                    "this file is {held}, and would be replaced by {new}"
                ));
            }
        }
        if let Some((_, other)) = self.claimed.iter().find(|(claimed, _)| *claimed == place) {
            return refuse(&format!("{other} writes there too"));
        }
        self.claimed.push((place, option.to_owned()));
        Ok(output)
    }

    /// Whether an output goes to standard output, which must then carry nothing else.
    pub fn use_standard_output(&self) -> bool {
        self.claimed.iter().any(|(path, _)| path == "-")
    }
}

/// A file that has been found safe to write, or standard output.
#[derive(Clone, Debug)]
pub struct Output(PathBuf);

impl Output {
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn is_standard_output(&self) -> bool {
        self.0 == Path::new("-")
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        self.stream(&mut |file| file.write_all(bytes))
    }

    /// [`Self::write`] for contents that are made bit by bit.
    pub fn stream(&self, contents: Contents) -> Result<(), Error> {
        if !self.is_standard_output() {
            let written = Files::disk().stream(&self.0, IfExists::Replace, contents);
            return written.map_err(|error| cannot_write(&self.0, error));
        }
        let mut out = io::BufWriter::new(io::stdout());
        match contents(&mut out).and_then(|()| out.flush()) {
            // Whoever was reading, `head` perhaps, has all that they want.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(self.error(error)),
            _ => Ok(()),
        }
    }

    pub fn error(&self, problem: impl fmt::Display) -> Error {
        Error::new(ErrorKind::File, format!("{self}: {problem}"))
    }
}

impl fmt::Display for Output {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.is_standard_output() {
            true => formatter.write_str("standard output"),
            false => self.0.display().fmt(formatter),
        }
    }
}
