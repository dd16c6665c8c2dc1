//! Reading the small files that people and their tools write: scenarios, snapshots and symbols.

mod included;

use std::io;
use std::path::Path;

use zeddy_basic::text::{decode, with_newlines};

use crate::Error;
use crate::storage::read_start;
pub use included::read_included;

/// Stops a wrong or endless file from filling the memory.
const MOST_BYTES: u64 = 32 << 20;

/// A file's bytes.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    match read_start(path, MOST_BYTES + 1) {
        Ok(bytes) if bytes.len() as u64 > MOST_BYTES => {
            Err(Error::in_file(path, "it is over the limit of 32 MB"))
        }
        Ok(bytes) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Error::in_file(
            path,
            "there is no such file; check its name",
        )),
        Err(error) => Err(Error::in_file(path, error)),
    }
}

/// A file's text, with `\n` line ends.
pub fn read_text(path: &Path) -> Result<String, Error> {
    Ok(with_newlines(&decode(&read_bytes(path)?)))
}
