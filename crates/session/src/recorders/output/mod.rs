//! The files that a command is asked to write. Two rules keep them from destroying anything:
//!
//! - No file that has been read is written, whatever its name.
//! - Any other is replaced only if it is empty, or plainly of the kind being written, or by force.
//!
//! Each is checked before the work begins, so that none fails at the end of a long run, and again
//! as it is written, since the run may have read or made the file.

mod content;

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::files::{Contents, FileKind, Files, IfExists, cannot_write};
use crate::{Error, ErrorKind, Notice, Remedy, phrase};
pub use content::Content;
pub(crate) use content::SOUND_MARK;

/// What one command has been asked to write so far.
#[derive(Debug)]
pub struct Outputs {
    files: Files,
    is_forced: bool,
    /// Each with what asked for it.
    claimed: Vec<(PathBuf, String)>,
}

impl Outputs {
    /// If `is_forced`, a file of another kind may be replaced, but never one that has been read.
    pub fn new(files: Files, is_forced: bool) -> Self {
        Self {
            files,
            is_forced,
            claimed: Vec::new(),
        }
    }

    /// Checks that `path` may be written with `content`. `asker` is what the front end calls the
    /// output. The path `-` is standard output.
    pub fn claim(&mut self, asker: &str, path: &Path, content: Content) -> Result<Output, Error> {
        let output = self.claim_rewrite(asker, path, content)?;
        output.check_unread()?;
        Ok(Output {
            rewrites: false,
            ..output
        })
    }

    /// [`Self::claim`] for a command whose job is to write anew a file that it has read.
    pub fn claim_rewrite(
        &mut self,
        asker: &str,
        path: &Path,
        content: Content,
    ) -> Result<Output, Error> {
        let output = Output {
            files: self.files.clone(),
            path: path.into(),
            asker: asker.into(),
            content,
            is_forced: self.is_forced,
            rewrites: true,
        };
        let mut place = path.to_owned();
        if !output.is_standard_output() {
            // Many outputs can share a device, such as /dev/null.
            if output.is_device() {
                return Ok(output);
            }
            output.check_writable()?;
            // That it is being read is the better reason, since force does not overcome it.
            output
                .check_kind()
                .or_else(|error| output.check_unread().and(Err(error)))?;
            place = self.files.resolve(path);
        }
        if let Some((_, other)) = self.claimed.iter().find(|(claimed, _)| *claimed == place) {
            return Err(output.error(output.refusal(format!("{other} writes there too"))));
        }
        self.claimed.push((place, asker.to_owned()));
        Ok(output)
    }

    /// Whether an output goes to standard output, which must then carry nothing else.
    pub fn use_standard_output(&self) -> bool {
        self.claimed.iter().any(|(path, _)| path == "-")
    }
}

/// A file that has been found safe to write, or standard output.
#[derive(Clone, Debug)]
pub struct Output {
    files: Files,
    path: PathBuf,
    asker: String,
    content: Content,
    is_forced: bool,
    /// It may have been read.
    rewrites: bool,
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn files(&self) -> &Files {
        &self.files
    }

    pub fn is_standard_output(&self) -> bool {
        self.path == Path::new("-")
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        self.stream(&mut |file| file.write_all(bytes))
    }

    /// [`Self::write`] for contents that are made bit by bit.
    pub fn stream(&self, contents: Contents) -> Result<(), Error> {
        if !self.is_standard_output() {
            // A state that was loaded during the run is being carried on.
            let is_state = || Content::of_file(&self.files, &self.path) == Some(Content::State);
            if !(self.rewrites || self.content == Content::State && is_state()) {
                self.check_unread()?;
            }
            self.check_kind()?;
            let written = self.files.stream(&self.path, IfExists::Replace, contents);
            return written.map_err(|error| cannot_write(&self.path, error));
        }
        let mut out = io::BufWriter::new(io::stdout());
        match contents(&mut out).and_then(|()| out.flush()) {
            // Whoever was reading, `head` perhaps, has all that they want.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(self.error(error)),
            _ => Ok(()),
        }
    }

    pub fn error(&self, problem: impl Into<Notice>) -> Error {
        Error::new(ErrorKind::File, problem.into().about(self))
    }

    fn is_device(&self) -> bool {
        let file = self.files.metadata(&self.path);
        // A link that leads nowhere has no size of its own to show it.
        file.is_ok_and(|it| it.kind == FileKind::Other && it.bytes == 0)
    }

    /// A write that is abandoned changes nothing.
    fn check_writable(&self) -> Result<(), Error> {
        const ABANDONED: io::ErrorKind = io::ErrorKind::Interrupted;
        match self.files.stream(
            &self.path,
            IfExists::Replace,
            &mut |_| Err(ABANDONED.into()),
        ) {
            Err(error) if error.kind() != ABANDONED => Err(cannot_write(&self.path, error)),
            _ => Ok(()),
        }
    }

    fn check_unread(&self) -> Result<(), Error> {
        if !self.is_standard_output() && self.files.has_read(&self.path) {
            let held = Content::of_file(&self.files, &self.path)
                .map_or(String::new(), |held| format!(" and is {}", held.name()));
            let problem = format!("this file is being read{held}, and writing it would destroy it");
            return Err(self.error(self.refusal(problem)));
        }
        Ok(())
    }

    fn check_kind(&self) -> Result<(), Error> {
        let file = self.files.metadata(&self.path);
        if self.is_forced || !file.is_ok_and(|it| it.kind == FileKind::File && it.bytes > 0) {
            return Ok(());
        }
        let new = self.content.name();
        let problem = match Content::of_file(&self.files, &self.path) {
            Some(held) if held == self.content => return Ok(()),
            Some(held) => format!(
                "this file is {}, and would be replaced by {new}",
                held.name()
            ),
            None => format!("this file is not {new}, and would be replaced by one"),
        };
        Err(self.error(
            self.refusal(problem)
                .or(phrase!["replace it with ", Remedy::Force]),
        ))
    }

    fn refusal(&self, problem: String) -> Notice {
        Notice::new(problem).advise(format!("give {} a file name of its own", self.asker))
    }
}

impl fmt::Display for Output {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.is_standard_output() {
            true => formatter.write_str("standard output"),
            false => self.path.display().fmt(formatter),
        }
    }
}
