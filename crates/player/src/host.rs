//! What a player needs from the place where it runs.

use std::any::Any;
use std::path::{Path, PathBuf};

use zeddy_session::files::Files;

pub trait Host {
    fn files(&self) -> &Files;

    fn settings_file(&self) -> PathBuf;

    /// A file or folder among the data that is kept between runs.
    fn data_path(&self, name: &str) -> PathBuf;

    /// Where SAVE and pictures go, unless the user has chosen.
    fn save_folder(&self) -> PathBuf;

    /// The same, for the machines and the typed work that are kept for undo.
    fn undo_path(&self, name: &str) -> PathBuf {
        self.data_path(name)
    }

    /// How much room the machines that are kept for undo may take.
    fn undo_bytes(&self) -> u64 {
        64 << 20
    }

    /// Whether a file that was opened is still there next time, unless the user has moved it.
    fn keeps_opened_files(&self) -> bool {
        true
    }

    fn random_seed(&self) -> u16;

    /// The one name for a place: absolute, and with no `~`, `..` or link.
    fn resolve(&self, path: &Path) -> PathBuf {
        self.files().resolve(path)
    }

    /// Runs a job to its end on another thread. A host that has none gives the job back, and the
    /// player does it between frames.
    fn spawn(&self, job: Job) -> Option<Job> {
        Some(job)
    }

    /// Takes a name for this player alone, unless another that is still running has it.
    fn claim(&self, _path: &Path) -> Option<Claim> {
        Some(Box::new(()))
    }
}

/// Each call does a little, and says whether there is more to do.
pub type Job = Box<dyn FnMut() -> bool + Send>;

/// A name is claimed until this is dropped.
pub type Claim = Box<dyn Any>;

/// The first of `STEM-1.EXTENSION`, `STEM-2.EXTENSION` and so on that is not in use.
pub(crate) fn unused_path(host: &dyn Host, folder: &Path, stem: &str, extension: &str) -> PathBuf {
    (1u64..)
        .map(|number| folder.join(format!("{stem}-{number}.{extension}")))
        .find(|path| !host.files().exists(path))
        .expect("a folder holds only so many files")
}
