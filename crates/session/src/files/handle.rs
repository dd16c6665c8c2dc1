//! The way to a file system, which remembers what has been read.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt;
use std::io::{self};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use zeddy_tape::Seekable;

use super::disk::Disk;
use super::system::{Contents, Entry, FileKind, FileSystem, IfExists, Metadata, Scratch};

/// A [`FileSystem`], and the files that have been read from it. Clones share both.
#[derive(Clone)]
pub struct Files {
    pub(super) system: Arc<dyn FileSystem>,
    read: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Files {
    pub fn new(system: impl FileSystem + 'static) -> Self {
        Self {
            system: Arc::new(system),
            read: Arc::default(),
        }
    }

    /// A process has one disk, so no part of it can read a file without the rest knowing.
    pub fn disk() -> Self {
        static DISK: LazyLock<Files> = LazyLock::new(|| Files::new(Disk));
        DISK.clone()
    }

    /// Takes back [`Self::note_read`], for a file that turned out to be of no use.
    pub fn forget_read(&self, path: &Path) {
        self.read_so_far().remove(path);
    }

    /// The same files, for a look that makes no use of what it sees.
    pub fn unrecorded(&self) -> Self {
        Self {
            system: Arc::clone(&self.system),
            read: Arc::default(),
        }
    }

    fn read_so_far(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a file as read, because it will be, or because it is read by other means.
    pub fn note_read(&self, path: &Path) {
        self.read_so_far().insert(path.into());
    }

    /// Whether this file has been read, under any name or link.
    pub fn has_read(&self, path: &Path) -> bool {
        let read = self.read_so_far();
        self.is_file(path) && read.iter().any(|other| self.is_same(path, other))
    }

    /// Whether two names are of one thing, which exists.
    pub fn is_same(&self, one: &Path, other: &Path) -> bool {
        let identity = |path| self.metadata(path).ok().map(|it| it.identity);
        match (identity(one), identity(other)) {
            (Some(Some(one)), Some(Some(other))) => one == other,
            (Some(_), Some(_)) => self.resolve(one) == self.resolve(other),
            _ => false,
        }
    }

    pub fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>> {
        self.system.open(path).inspect(|_| self.note_read(path))
    }

    /// A file's first `limit` bytes, so that a huge or endless one can't fill the memory.
    pub fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = self.system.read(path, limit);
        bytes.inspect(|_| self.note_read(path))
    }

    pub fn stream(&self, path: &Path, if_exists: IfExists, contents: Contents) -> io::Result<()> {
        self.system.write(path, if_exists, contents)
    }

    /// Moves a file to a name that nothing has.
    pub fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.system.rename(from, to)
    }

    pub fn remove(&self, path: &Path) -> io::Result<()> {
        self.system.remove(path)
    }

    /// What a folder holds, in any order.
    pub fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        self.system.list(folder)
    }

    pub fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.system.metadata(path)
    }

    pub fn kind(&self, path: &Path) -> Option<FileKind> {
        self.metadata(path).ok().map(|it| it.kind)
    }

    /// Whether anything has this name, if only a link that leads nowhere.
    pub fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_some()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::Folder)
    }

    /// The one name of something that exists: absolute, and with no `..` or link.
    pub fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.system.real_path(path)
    }

    /// [`Self::real_path`], as far as the path exists.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        let whole = Path::new(".").join(path);
        let from = |start: &Path| {
            let mut real = self.real_path(start).ok()?;
            real.extend(whole.strip_prefix(start).ok()?);
            Some(real)
        };
        whole.ancestors().find_map(from).unwrap_or(path.into())
    }

    /// What the user calls a file.
    pub fn name_of(&self, path: &Path) -> String {
        self.system.name_of(path)
    }

    /// See [`FileSystem::has_folders`].
    pub fn has_folders(&self) -> bool {
        self.system.has_folders()
    }

    /// The news that a file has been written for the user.
    pub fn saved_as(&self, path: &Path) -> String {
        let verb = if self.has_folders() {
            "saved"
        } else {
            "downloaded"
        };
        format!("{verb} {}", self.name_of(path))
    }

    pub(crate) fn lock(&self, path: &Path) -> Option<Box<dyn Any>> {
        self.system.lock(path)
    }

    pub(crate) fn personal_folders(&self) -> Vec<PathBuf> {
        self.system.personal_folders()
    }

    pub(crate) fn scratch(&self) -> io::Result<Box<dyn Scratch>> {
        self.system.scratch()
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.system.fmt(formatter)
    }
}
