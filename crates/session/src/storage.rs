//! Where programs, their included files and ROMs are kept.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::program::{Source, is_named_as_program};
use crate::{Error, Options, namesakes};

/// How a user, LOAD and SAVE reach files. A host with no disk, such as a web page, has its own.
#[derive(Clone, Copy, Debug)]
pub struct Storage {
    /// The ordinary files in a folder that are named as tapes or listings.
    pub programs_in: fn(&Path) -> Vec<PathBuf>,
    pub open: fn(&Path, &Options) -> Result<Source, Error>,
    /// Writes bytes in a folder, under a name that is made from a stem and an extension.
    pub save: fn(&Path, &str, &str, &[u8]) -> Result<PathBuf, Error>,
    /// A file's first so many bytes.
    pub read: fn(&Path, u64) -> io::Result<Vec<u8>>,
    /// None unless it is an ordinary file.
    pub length: fn(&Path) -> Option<u64>,
    /// The one name of a file or folder that exists, with its links followed.
    pub real_path: fn(&Path) -> io::Result<PathBuf>,
}

impl Storage {
    pub const DISK: Self = Self {
        programs_in: |folder| {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let paths = entries.map(|entry| entry.path());
            paths
                .filter(|path| is_named_as_program(path) && path.is_file())
                .collect()
        },
        open: |path, options| Source::open_with_progress(path, options, &mut |_| {}),
        save: namesakes::write_new,
        read: read_start,
        length: |path| Some(path.metadata().ok().filter(|it| it.is_file())?.len()),
        real_path: Path::canonicalize,
    };
}

/// A file's first `limit` bytes, so that a huge or endless one can't fill the memory.
pub fn read_start(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
