//! Reading and writing whole files, with errors that say what to do.

use std::io::{self, ErrorKind};
use std::path::Path;

use zeddy_basic::text::{decode, with_newlines};

use super::handle::Files;
use super::system::IfExists;
use crate::Error;

/// Stops a wrong or endless file from filling the memory.
const MAX_WHOLE_FILE_BYTES: u64 = 32 << 20;

impl Files {
    /// All of a small file, such as a scenario, a snapshot or symbols.
    pub fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Error> {
        match self.read(path, MAX_WHOLE_FILE_BYTES + 1) {
            Ok(bytes) if bytes.len() as u64 > MAX_WHOLE_FILE_BYTES => {
                Err(Error::in_file(path, "it is over the limit of 32 MB"))
            }
            Ok(bytes) => Ok(bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(Error::in_file(
                path,
                "there is no such file; check its name",
            )),
            Err(error) => Err(Error::in_file(path, error)),
        }
    }

    /// A small file's text, with `\n` line ends.
    pub fn read_text(&self, path: &Path) -> Result<String, Error> {
        Ok(with_newlines(&decode(&self.read_bytes(path)?)))
    }

    /// Writes or replaces all of a file, or changes nothing. This is for zeddy's own files: a name
    /// that the user gave is claimed as an [`Output`](crate::Output).
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.stream(path, IfExists::Replace, &mut |file| file.write_all(bytes))
            .map_err(|error| cannot_write(path, error))
    }

    /// [`Self::write`], making the file's folder if need be.
    pub fn store(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.make_folder(path.parent().unwrap_or(path))?;
        self.write(path, bytes)
    }

    /// Makes a folder and those above it, unless they exist.
    pub fn make_folder(&self, path: &Path) -> Result<(), Error> {
        let made = self.system.make_folder(path);
        made.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Error::in_file(path, "this is a file, not a folder"),
            _ => Error::in_file(path, error),
        })
    }
}

pub(crate) fn cannot_write(path: &Path, error: io::Error) -> Error {
    let fix = match error.kind() {
        ErrorKind::NotFound => {
            return Error::in_file(path, "its folder does not exist; create that first");
        }
        ErrorKind::IsADirectory => "name a file",
        // A host that words a refusal for itself says what to do.
        ErrorKind::QuotaExceeded if error.get_ref().is_some() => {
            return Error::new(crate::ErrorKind::File, error);
        }
        _ => "choose a place that can be written",
    };
    Error::in_file(path, format!("{error}; {fix}"))
}
