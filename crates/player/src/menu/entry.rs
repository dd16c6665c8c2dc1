//! One thing that can be chosen in a folder, and the kinds of thing that can be looked for.

use std::path::{Path, PathBuf};

use zeddy_session::files::{self, FileKind, Files};
use zeddy_session::is_named_as_program;
use zeddy_tape::Format;

use crate::program::ROM_EXTENSIONS;
use crate::storage::shelf::identify;
use crate::text::{file_name, natural_order};

/// Besides those of tapes and listings.
const PROGRAM_EXTENSIONS: [&str; 3] = ["txt", "state", "rom"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Program,
    Rom,
    /// A folder to be the ZXpand's card.
    Card,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub path: PathBuf,
    pub is_file: bool,
    /// The file's, or the program's.
    pub lower_case_name: String,
    /// Whether it is shown before its name is typed.
    pub is_usual: bool,
    /// What it is, if it is a ROM that zeddy knows and one is wanted.
    pub rom: Option<&'static str>,
    /// Its place and its name, if it is one of the programs in the file.
    pub program: Option<(usize, String)>,
}

impl Entry {
    /// What a folder holds: known ROMs, folders and files, each in natural order.
    pub(super) fn list(files: &Files, folder: &Path, wanted: Wanted) -> std::io::Result<Vec<Self>> {
        let entries = files.list(folder)?.into_iter();
        let mut entries = Vec::from_iter(entries.map(|it| Self::new(files, it, wanted)));
        entries.sort_by_cached_key(|it| {
            let name = &it.lower_case_name;
            (
                it.rom.is_none(),
                it.is_file,
                natural_order(name),
                name.clone(),
            )
        });
        Ok(entries)
    }

    fn new(files: &Files, files::Entry { path, kind }: files::Entry, wanted: Wanted) -> Self {
        let (name, is_file) = (file_name(&path).to_lowercase(), kind != FileKind::Folder);
        let extension = name.rsplit_once('.').map_or("", |(_, it)| it);
        let is_of_the_kind = match wanted {
            // Sound files and snapshots too, which need not be the ZX81's.
            Wanted::Program => {
                Format::of_extension(extension).is_some()
                    || PROGRAM_EXTENSIONS.contains(&extension)
                    || is_named_as_program(&path)
            }
            Wanted::Rom => ROM_EXTENSIONS.contains(&extension),
            Wanted::Card => false,
        };
        let may_be_rom = wanted == Wanted::Rom && is_of_the_kind;
        Self {
            is_usual: !name.starts_with('.') && (!is_file || is_of_the_kind),
            rom: may_be_rom.then(|| identify(files, &path)).flatten(),
            lower_case_name: name,
            program: None,
            is_file,
            path,
        }
    }

    pub(super) fn label(&self) -> String {
        match &self.program {
            Some((_, name)) => name.clone(),
            None => file_name(&self.path) + if self.is_file { "" } else { "/" },
        }
    }
}
