//! Where programs are kept.

use std::path::{Path, PathBuf};

use crate::program::{Source, is_named_as_program};
use crate::{Error, Options, namesakes};

/// How a user, LOAD and SAVE reach programs. A host with no disk, such as a web page, has its own.
#[derive(Clone, Copy, Debug)]
pub struct Storage {
    /// The ordinary files in a folder that are named as tapes or listings.
    pub programs_in: fn(&Path) -> Vec<PathBuf>,
    pub open: fn(&Path, &Options) -> Result<Source, Error>,
    /// Writes bytes in a folder, under a name that is made from a stem and an extension.
    pub save: fn(&Path, &str, &str, &[u8]) -> Result<PathBuf, Error>,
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
    };
}
