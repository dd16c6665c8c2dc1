//! Opening what a user names: a tape, a listing, a saved machine or a built-in program.

use std::io::{self, Cursor, Read};
use std::path::Path;

use zeddy_basic::program;
use zeddy_tape::{MAX_FILE_BYTES, Progress};

use crate::files::FileKind;
use crate::symbols::listing::LISTING_EXTENSIONS;
use crate::symbols::listing::Listing;
use crate::symbols::search::with_extensions;
use crate::{Error, Options};

use crate::load::reader::SourceReader;
use crate::load::source::{Origin, Source};

impl Source {
    /// Opens a file, or the built-in program of that name if there is no such file.
    pub fn open(path: &Path, options: &Options) -> Result<Self, Error> {
        Self::open_with_progress(path, options, &mut |_| {})
    }

    /// [`Self::open`], telling `progress` how far it has got with a recording.
    pub fn open_with_progress(
        path: &Path,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        Self::open_file(path, options, progress, false)
    }

    /// [`Self::open_with_progress`] for a listing: a damaged program gives its whole lines.
    pub fn salvage(
        path: &Path,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        Self::open_file(path, options, progress, true)
    }

    /// The program's own listing, or the one that lies beside a tape which was built from it.
    pub fn find_listing(&self, options: &Options) -> Option<Listing> {
        self.listing().or_else(|| {
            let paths = with_extensions(self.path.as_ref()?, &LISTING_EXTENSIONS, &options.files);
            paths.iter().find_map(|path| self.listing_in(path, options))
        })
    }

    /// The listing in another file, if that has just the lines of this program.
    pub fn listing_in(&self, path: &Path, options: &Options) -> Option<Listing> {
        let mut options = options.clone();
        options.program = None;
        let other = Self::open(path, &options).ok()?;
        let [own, others] = [self, &other].map(|it| it.program().basic_memory());
        let is_same = program::area(&own) == program::area(&others);
        other.listing().filter(|_| is_same)
    }

    fn open_file(
        path: &Path,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
        salvages: bool,
    ) -> Result<Self, Error> {
        let kind = options.files.kind(path);
        let is_file = kind == Some(FileKind::File);
        if let Some(built_in) = path
            .to_str()
            .and_then(zeddy_programs::find)
            .filter(|_| !is_file)
        {
            let source = Self::from_bytes(built_in.tape, built_in.name, options)?;
            return Ok(Self {
                origin: Origin::BuiltIn(built_in),
                ..source
            });
        }
        if kind == Some(FileKind::Folder) {
            return Err(Error::in_file(
                path,
                "this is a folder; name a tape or a listing in it",
            ));
        }
        let mut file = options
            .files
            .open(path)
            .map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => {
                    let names: Vec<_> = zeddy_programs::ALL.iter().map(|it| it.name).collect();
                    Error::in_file(
                        path,
                        format!(
                            "no such file; give a tape, a listing, or a built-in name ({})",
                            names.join(", ")
                        ),
                    )
                }
                _ => Error::in_file(path, error),
            })?;
        let name = options.files.name_of(path);
        let reader = SourceReader {
            name: &name,
            path: is_file.then_some(path),
            options,
            progress,
            salvages,
        };
        let source = if is_file {
            reader.read(&mut *file)?
        } else {
            // A pipe has no length and cannot be read twice.
            let mut bytes = Vec::new();
            file.take(MAX_FILE_BYTES + 1)
                .read_to_end(&mut bytes)
                .map_err(|error| Error::in_file(path, error))?;
            if bytes.len() as u64 > MAX_FILE_BYTES {
                return Err(Error::in_file(path, zeddy_tape::Error::TooLarge));
            }
            reader.read(&mut Cursor::new(bytes))?
        };
        Ok(Self {
            path: Some(path.to_owned()),
            ..source
        })
    }

    /// Opens the contents of any file that [`Self::open`] does, with no file system.
    pub fn from_bytes(bytes: &[u8], name: &str, options: &Options) -> Result<Self, Error> {
        let reader = SourceReader {
            name,
            path: None,
            options,
            progress: &mut |_| {},
            salvages: false,
        };
        reader.read(&mut Cursor::new(bytes))
    }
}
