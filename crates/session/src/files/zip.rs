//! A zip as a file system, which can only be read.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Cursor, ErrorKind};
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};

use zeddy_tape::{Archive, Seekable};

use super::system::{Contents, Entry, FileKind, FileSystem, IfExists, Metadata, from_top};

/// A file is unpacked whole, and a small zip can hold a huge one.
const MAX_FILE_BYTES: u64 = 32 << 20;

pub(crate) struct ZipFiles {
    archive: AssertUnwindSafe<Archive<'static>>,
    /// Each file's place in the archive, and its size. A folder has neither.
    paths: BTreeMap<PathBuf, Option<(usize, u64)>>,
}

impl ZipFiles {
    pub(crate) fn open(file: Box<dyn Seekable>) -> Option<Self> {
        let (archive, mut paths) = (Archive::open(file)?, BTreeMap::new());
        for (index, (name, bytes)) in archive.files().enumerate() {
            // Some of Windows' tools write its own separator.
            let path = from_top(name.replace('\\', "/").as_ref());
            paths.extend(path.ancestors().skip(1).map(|it| (it.into(), None)));
            paths.entry(path).or_insert(Some((index, bytes)));
        }
        let archive = AssertUnwindSafe(archive);
        Some(Self { archive, paths })
    }

    /// The whole path of every file.
    pub(crate) fn file_paths(&self) -> impl Iterator<Item = &Path> {
        let files = self.paths.iter().filter(|(_, file)| file.is_some());
        files.map(|(path, _)| &**path)
    }

    fn find(&self, path: &Path) -> io::Result<Option<(usize, u64)>> {
        let found = self.paths.get(&from_top(path)).copied();
        found.ok_or(ErrorKind::NotFound.into())
    }
}

impl FileSystem for ZipFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>> {
        let bytes = match self.find(path)?.ok_or(ErrorKind::IsADirectory)? {
            (index, ..=MAX_FILE_BYTES) => self.archive.read(index).map_err(io::Error::other)?,
            _ => return Err(ErrorKind::FileTooLarge.into()),
        };
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn write(&self, _: &Path, _: IfExists, _: Contents) -> io::Result<()> {
        Err(ErrorKind::ReadOnlyFilesystem.into())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Err(ErrorKind::ReadOnlyFilesystem.into())
    }

    fn rename(&self, _: &Path, _: &Path) -> io::Result<()> {
        Err(ErrorKind::ReadOnlyFilesystem.into())
    }

    fn remove(&self, _: &Path) -> io::Result<()> {
        Err(ErrorKind::ReadOnlyFilesystem.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let folder = self.real_path(folder)?;
        let inside = self.paths.keys().filter(|it| it.parent() == Some(&folder));
        let entry = |path: &PathBuf| {
            let (path, kind) = (path.clone(), self.metadata(path)?.kind);
            Ok(Entry { path, kind })
        };
        inside.map(entry).collect()
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let file = self.find(path)?;
        Ok(Metadata {
            kind: file.map_or(FileKind::Folder, |_| FileKind::File),
            bytes: file.map_or(0, |(_, bytes)| bytes),
            is_read_only: true,
            ..Metadata::default()
        })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.find(path).map(|_| from_top(path))
    }
}

impl fmt::Debug for ZipFiles {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("ZipFiles")
    }
}
