//! The disk. Between the core and the hosts, nothing else calls `std::fs`.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use tempfile::{NamedTempFile, TempPath};
use zeddy_tape::Seekable;

use super::system::{Contents, Entry, FileKind, FileSystem, IfExists, Metadata, Scratch};

#[derive(Debug)]
pub(super) struct Disk;

impl FileSystem for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>> {
        Ok(Box::new(File::open(path)?))
    }

    /// The file has no name until it is whole, so a process that is killed leaves nothing behind.
    fn write(&self, path: &Path, if_exists: IfExists, contents: Contents) -> io::Result<()> {
        let existing = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            existing => Some(existing?).filter(|_| if_exists == IfExists::Replace),
        };
        let is_named_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if is_named_as_folder || existing.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(io::Error::new(ErrorKind::IsADirectory, "this is a folder"));
        }
        let path = match &existing {
            // A device or pipe, such as /dev/stdout, must be written and not replaced.
            Some(existing) if !existing.is_file() => return fill(&File::create(path)?, contents),
            // A rename would replace it all the same.
            Some(existing) if existing.permissions().readonly() => {
                return Err(io::Error::other("this file is read-only"));
            }
            Some(_) => path.canonicalize()?,
            None => Path::new(".").join(path),
        };
        let folder = path.parent().unwrap_or(&path);
        let nameless = tempfile::tempfile_in(folder).map_err(without_path)?;
        fill(&nameless, contents)?;
        let named = give_name(nameless, folder)?;
        if let Some(existing) = existing {
            fs::set_permissions(&named, existing.permissions())?;
        }
        Ok(match if_exists {
            IfExists::Replace => named.persist(path),
            IfExists::Fail => named.persist_noclobber(path),
        }?)
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        // The standard library has no rename that refuses to replace.
        let mut from = TempPath::try_from_path(from)?;
        from.disable_cleanup(true);
        Ok(from.persist_noclobber(to)?)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let entries = folder.read_dir()?.flatten().map(|entry| {
            let path = entry.path();
            // An entry knows its own kind, so only a link costs a look at the file.
            let kind = match entry.file_type() {
                Ok(kind) if !kind.is_symlink() => Ok(kind),
                _ => path.metadata().map(|it| it.file_type()),
            };
            let kind = kind.map_or(FileKind::Other, kind_of);
            Entry { path, kind }
        });
        Ok(entries.collect())
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let own = path.symlink_metadata()?;
        let is_link = own.is_symlink();
        let file = is_link.then(|| path.metadata().ok());
        let file = file.flatten().unwrap_or(own);
        let modified = file.modified().unwrap_or(UNIX_EPOCH);
        Ok(Metadata {
            kind: kind_of(file.file_type()),
            is_link,
            is_read_only: file.permissions().readonly(),
            bytes: file.len(),
            modified: modified.duration_since(UNIX_EPOCH).unwrap_or_default(),
            age: modified.elapsed().unwrap_or_default(),
            #[cfg(unix)]
            identity: {
                use std::os::unix::fs::MetadataExt;
                Some((file.dev(), file.ino()))
            },
            #[cfg(not(unix))]
            identity: None,
        })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    /// The system lets go of it when the process ends, even by a crash.
    fn lock(&self, path: &Path) -> Option<Box<dyn Any>> {
        let file = File::create_new(path).or_else(|_| File::open(path)).ok()?;
        file.lock().ok().map(|()| Box::new(file) as _)
    }

    fn personal_folders(&self) -> Vec<PathBuf> {
        let Some(user) = directories::UserDirs::new() else {
            return Vec::new();
        };
        let others = [user.desktop_dir(), user.document_dir(), user.download_dir()];
        // From a folder above the home, all of that could be reached.
        let homes = user.home_dir().ancestors();
        homes
            .chain(others.into_iter().flatten())
            .map(Into::into)
            .collect()
    }

    fn scratch(&self) -> io::Result<Box<dyn Scratch>> {
        Ok(Box::new(tempfile::tempfile()?))
    }
}

fn kind_of(kind: fs::FileType) -> FileKind {
    match kind {
        _ if kind.is_file() => FileKind::File,
        _ if kind.is_dir() => FileKind::Folder,
        _ => FileKind::Other,
    }
}

fn fill(file: &File, contents: Contents) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    contents(&mut writer)?;
    writer.flush()
}

/// Gives a whole file a temporary name, from which it can be renamed. Where it can't be linked into
/// the folder, it is copied there.
fn give_name(mut nameless: File, folder: &Path) -> io::Result<TempPath> {
    let mut names = tempfile::Builder::new();
    names.prefix(".zeddy-");
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, linkat};
        use std::os::fd::AsRawFd;
        nameless.sync_all()?;
        let open = format!("/proc/self/fd/{}", nameless.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &open, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        if let Ok(linked) = names.make_in(folder, link) {
            return Ok(linked.into_temp_path());
        }
    }
    // It is created as any file is, since a temporary file's own permissions are private.
    let mut copy: NamedTempFile = names.make_in(folder, |name| File::create_new(name))?;
    nameless.rewind()?;
    io::copy(&mut nameless, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    Ok(copy.into_temp_path())
}

/// A temporary file's name would mean nothing to the user.
fn without_path(error: io::Error) -> io::Error {
    match error.get_ref() {
        Some(_) => error.kind().into(),
        None => error,
    }
}
