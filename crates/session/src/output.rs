//! The files that a command is asked to write. Each is checked before the work begins, so that
//! none fails at the end of a long run, and none takes the place of what the user has made.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::files::{check_writable, real_path, stream_atomically};
use crate::program::{LISTING_EXTENSIONS, Origin, Source, is_named_as_program};
use crate::storage::read_start;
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
        let size = match path.metadata() {
            Ok(file) if file.is_file() && file.len() > 0 => file.len(),
            _ => return Self::Other,
        };
        let start = read_start(path, 64).unwrap_or_default();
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
        let real = |path: &Path| path.canonicalize().ok().filter(|path| path.is_file());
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
            check_writable(path)?;
            // Many outputs can share a device, such as /dev/null.
            if path.exists() && !path.is_file() {
                return Ok(output);
            }
            place = real_path(path).unwrap_or(place);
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
        self.copy(bytes)
    }

    /// [`Self::write`] for contents that are made bit by bit, by a writer that may need to seek.
    pub fn stream(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Error> {
        if !self.is_standard_output() && (self.0.is_file() || !self.0.exists()) {
            return stream_atomically(&self.0, write);
        }
        // A pipe can't seek.
        let whole = tempfile::tempfile().and_then(|mut file| {
            write(&mut file)?;
            file.rewind().map(|()| file)
        });
        self.copy(whole.map_err(|error| self.error(error))?)
    }

    pub(crate) fn copy(&self, mut contents: impl Read) -> Result<(), Error> {
        if !self.is_standard_output() {
            return stream_atomically(&self.0, |file| io::copy(&mut contents, file).map(drop));
        }
        match io::copy(&mut contents, &mut io::stdout()).and_then(|_| io::stdout().flush()) {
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
