//! Opening a file for a command that wants a listing's own text, and not the tape made from it.

use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use zeddy_basic::listing::{self, BuildOptions};
use zeddy_session::files::{Files, read_included};
use zeddy_session::symbols_named_in;
use zeddy_tape::{Program, Tape};

/// What a file holds. Only a .zip can have both, or several listings.
pub(super) struct Input {
    /// What to call it in a message.
    pub name: String,
    pub programs: Vec<Program>,
    pub listings: Vec<Text>,
}

pub(super) struct Text {
    pub name: String,
    pub bytes: Vec<u8>,
    /// None for one from a pipe or a .zip, which has no folder of its own.
    pub path: Option<PathBuf>,
}

impl Text {
    /// These options, with the assembler's symbols that it names.
    pub(super) fn options(&self, options: &BuildOptions) -> BuildOptions {
        let named = |path: &Path| symbols_named_in(&self.bytes, path, &Files::disk());
        BuildOptions {
            symbols: self.path.as_deref().map(named).unwrap_or_default(),
            ..options.clone()
        }
    }

    /// The bytes of a file that it includes.
    pub(super) fn included(&self, name: &str) -> Result<Vec<u8>, String> {
        match &self.path {
            Some(path) => read_included(path, name, &Files::disk()).map(|(_, bytes)| bytes),
            None => listing::no_files(name),
        }
    }
}

impl Input {
    /// The tape reader knows what a file is. The path `-` is standard input.
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let (files, is_stdin) = (Files::disk(), path == Path::new("-"));
        let is_file = !is_stdin && files.is_file(path);
        let name = match is_stdin {
            true => "<stdin>".to_owned(),
            false => path.display().to_string(),
        };
        let contents = if is_stdin {
            read_pipe(io::stdin(), &name)?
        } else if files.is_folder(path) {
            bail!("{name}: this is a folder; name a listing in it");
        } else {
            let file = files.open(path).with_context(|| name.clone())?;
            match is_file {
                true => zeddy_tape::open(BufReader::new(file), &name, |_| {}),
                false => read_pipe(file, &name)?,
            }
        };
        let mut contents = contents.map_err(|error| anyhow::anyhow!("{name}: {error}"))?;
        contents
            .listings
            .sort_by_cached_key(|it| std::cmp::Reverse(it.basic_lines().0));
        let text = |listing: zeddy_tape::Listing| Text {
            path: (is_file && listing.member.is_none()).then(|| path.to_owned()),
            name: listing.member.unwrap_or_else(|| name.clone()),
            bytes: listing.bytes,
        };
        Ok(Self {
            listings: contents.listings.into_iter().map(text).collect(),
            ..Self::of_tape(name.clone(), &contents.tape)
        })
    }

    pub(super) fn of_tape(name: String, tape: &Tape) -> Self {
        Self {
            name,
            programs: tape.programs().to_vec(),
            listings: Vec::new(),
        }
    }

    /// The listing with the most lines of BASIC.
    pub(super) fn into_listing(self) -> anyhow::Result<Text> {
        let name = self.name;
        let listing = self.listings.into_iter().next();
        listing.with_context(|| {
            format!("{name}: this is already a tape; `zeddy list` prints its listing")
        })
    }
}

/// Reads what cannot seek, and may never end.
fn read_pipe(
    pipe: impl Read,
    name: &str,
) -> anyhow::Result<Result<zeddy_tape::Contents, zeddy_tape::Error>> {
    let mut bytes = Vec::new();
    pipe.take(listing::MAX_SIZE as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| name.to_owned())?;
    Ok(zeddy_tape::open(Cursor::new(bytes), name, |_| {}))
}
