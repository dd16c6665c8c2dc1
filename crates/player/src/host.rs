//! What a player needs from the place where it runs.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::preview::{Preview, PreviewJob};

/// Files by their paths, on a disk or wherever else the host keeps them.
pub trait Host {
    fn settings_file(&self) -> PathBuf;

    /// A file or folder among the data that is kept between runs.
    fn data_path(&self, name: &str) -> PathBuf;

    /// The file's first `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// Writes all of the file or none of it, and makes its folder if need be.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// What a folder holds, each with whether it is a folder too.
    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>>;

    /// None if nothing has this name.
    fn metadata(&self, path: &Path) -> Option<Metadata>;

    fn random_seed(&self) -> u16;

    /// The one name for a place: absolute, and with no `~`, `..` or link.
    fn resolve(&self, path: &Path) -> PathBuf {
        path.into()
    }

    /// Runs a job that takes up to a second, where it holds up no key. A host that has no such
    /// place gives no previews.
    fn start_preview(&self, _job: PreviewJob) -> Receiver<Preview> {
        channel().1
    }

    /// Takes a name for this player alone, unless another that is still running has it.
    fn claim(&self, _path: &Path) -> Option<Claim> {
        Some(Box::new(()))
    }
}

/// A name is claimed until this is dropped.
pub type Claim = Box<dyn Any>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    pub is_folder: bool,
    pub bytes: u64,
    /// When it was last written, from any fixed instant.
    pub modified: Duration,
    /// How long ago that was.
    pub age: Duration,
}

/// `STEM-1.EXTENSION`, `STEM-2.EXTENSION` and so on, without the names that are in use.
pub fn unused_paths(
    host: &dyn Host,
    folder: &Path,
    stem: &str,
    extension: &str,
) -> impl Iterator<Item = PathBuf> {
    (1u64..)
        .map(move |number| folder.join(format!("{stem}-{number}.{extension}")))
        .filter(|path| host.metadata(path).is_none())
}

pub fn unused_path(host: &dyn Host, folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let first = unused_paths(host, folder, stem, extension).next();
    first.expect("a folder holds only so many files")
}
