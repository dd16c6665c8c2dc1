//! What a place that holds files must be able to do.

use std::any::Any;
use std::fmt::Debug;
use std::io::{self, Cursor, Read, Seek, Write};
use std::panic::RefUnwindSafe;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use zeddy_tape::Seekable;

/// A place that holds files. Its users go through [`Files`](super::Files).
pub trait FileSystem: Debug + Send + Sync + RefUnwindSafe {
    /// What is opened can seek only if it is an ordinary file.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>>;

    /// Writes all of a file, or changes nothing. Its folder must exist.
    fn write(&self, path: &Path, if_exists: IfExists, contents: Contents) -> io::Result<()>;

    /// Makes a folder and those above it, unless they exist.
    fn make_folder(&self, path: &Path) -> io::Result<()>;

    /// Moves a file to a name that nothing has.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// What a folder holds, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>>;

    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    /// The one name of something that exists: absolute, and with no `..` or link.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// A file's first `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// What its user calls a file.
    fn name_of(&self, path: &Path) -> String {
        path.display().to_string()
    }

    /// Whether its user sees folders. In a web page they open files, and are given downloads.
    fn has_folders(&self) -> bool {
        true
    }

    /// Waits until no other process has this lock, and has it until the result is dropped.
    fn lock(&self, _path: &Path) -> Option<Box<dyn Any>> {
        None
    }

    /// The user's home, and the folders where their files of all kinds pile up.
    fn personal_folders(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Room for more than memory should hold. It has no name, and is gone when it is dropped.
    fn scratch(&self) -> io::Result<Box<dyn Scratch>> {
        Ok(Box::new(Cursor::new(Vec::new())))
    }
}

/// Makes a file's bytes, which may be too many to hold. It gives the same ones each time.
pub type Contents<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

pub trait Scratch: Read + Write + Seek {}
impl<T: Read + Write + Seek> Scratch for T {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfExists {
    /// Through a link, it is the file at the far end that is replaced.
    Replace,
    /// With [`io::ErrorKind::AlreadyExists`], even if it is only a link that has the name.
    Fail,
}

/// Of a link, the kind of what it leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileKind {
    #[default]
    File,
    Folder,
    /// A device, a pipe, or a link that leads nowhere.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub path: PathBuf,
    pub kind: FileKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    pub kind: FileKind,
    pub is_link: bool,
    pub is_read_only: bool,
    pub bytes: u64,
    /// When it was last written, from any fixed instant.
    pub modified: Duration,
    /// How long ago that was.
    pub age: Duration,
    /// What all the names of one file share, where it can have several: its device and inode.
    pub identity: Option<(u64, u64)>,
}

/// A path from `/`, with no `.` or `..`: its real one, where there are no links or current folder.
pub fn from_top(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => _ = whole.pop(),
            _ => {}
        }
    }
    whole
}
