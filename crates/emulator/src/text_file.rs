//! Reading the small files that people and their tools write: scenarios, snapshots and symbols.

mod included;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use zeddy_basic::text::{decode, with_newlines};

use crate::Error;
pub use included::read_included;

/// Stops a wrong or endless file from filling the memory.
const MOST_BYTES: u64 = 32 << 20;

/// A file's bytes.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(size) if size as u64 > MOST_BYTES => {
            Err(Error::in_file(path, "it is over the limit of 32 MB"))
        }
        Ok(_) => Ok(bytes),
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
