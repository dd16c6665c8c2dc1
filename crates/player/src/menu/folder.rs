//! A folder that is being looked in, and what has been typed to narrow it.

use std::path::{Path, PathBuf, is_separator};

use zeddy_session::files::{self, FileKind};
use zeddy_session::is_named_as_program;
use zeddy_tape::Format;

use crate::host::Host;
use crate::program::ROM_EXTENSIONS;

/// Besides those of tapes and listings.
const PROGRAM_EXTENSIONS: [&str; 5] = ["txt", "state", "o", "80", "rom"];
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Program,
    Rom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Folder {
    pub path: PathBuf,
    pub wanted: Wanted,
    /// Part of a name.
    pub typed: String,
    /// Folders first, then files.
    pub entries: Result<Vec<Entry>, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub is_file: bool,
    lower_case_name: String,
    pub path: PathBuf,
}

impl Folder {
    pub(super) fn read(host: &dyn Host, path: &Path, wanted: Wanted) -> Self {
        let path = host.resolve(path);
        let entries = host.files().list(&path).map(|entries| {
            let mut entries = Vec::from_iter(entries.into_iter().map(
                |files::Entry { path, kind }| Entry {
                    is_file: kind != FileKind::Folder,
                    lower_case_name: name_of(&path).to_lowercase(),
                    path,
                },
            ));
            entries.sort_unstable();
            entries
        });
        Self {
            path,
            wanted,
            typed: String::new(),
            entries: entries.map_err(|error| error.to_string()),
        }
    }

    /// Adds to what is typed. A folder's name and a slash lead into that folder, as in a shell.
    pub(super) fn type_text(&mut self, host: &dyn Host, text: &str) {
        let mut typed = std::mem::take(&mut self.typed) + text;
        if let Some(slash) = typed.rfind(is_separator) {
            let folder = Path::new(&typed[..=slash]);
            let folder = host.resolve(&match folder.starts_with("~") {
                true => folder.into(),
                false => self.path.join(folder),
            });
            if host.files().is_folder(&folder) {
                *self = Self::read(host, &folder, self.wanted);
                typed.drain(..=slash);
            }
        }
        self.typed = typed;
    }

    /// Types as much as all the names that begin so have in common.
    pub(super) fn complete(&mut self, host: &dyn Host) {
        let typed = self.typed.to_lowercase();
        let entries = self.matches().into_iter();
        let names = entries
            .filter(|entry| entry.lower_case_name.starts_with(&typed))
            .map(Entry::label);
        let common = names.reduce(|common, name| {
            let pairs = common.chars().zip(name.chars());
            pairs
                .map_while(|(a, b)| a.to_lowercase().eq(b.to_lowercase()).then_some(a))
                .collect()
        });
        if let Some(common) = common {
            self.typed.clear();
            self.type_text(host, &common);
        }
    }

    /// The entries to show, with the best matches first. Typing a name finds a file of any kind.
    pub(super) fn matches(&self) -> Vec<&Entry> {
        let typed = self.typed.to_lowercase();
        let extensions: &[&str] = match self.wanted {
            Wanted::Program => &PROGRAM_EXTENSIONS,
            Wanted::Rom => &ROM_EXTENSIONS,
        };
        let is_shown = |entry: &&Entry| match entry.lower_case_name.rsplit_once('.') {
            _ if !typed.is_empty() => entry.lower_case_name.contains(&typed),
            _ if entry.lower_case_name.starts_with('.') => false,
            _ if self.wanted == Wanted::Program && is_program(&entry.path) => true,
            name => !entry.is_file || name.is_some_and(|(_, it)| extensions.contains(&it)),
        };
        let mut entries = Vec::from_iter(self.entries.iter().flatten().filter(is_shown));
        entries.sort_by_key(|entry| {
            let name = &entry.lower_case_name;
            (*name != typed, !name.starts_with(&typed))
        });
        entries
    }
}

impl Entry {
    pub(super) fn label(&self) -> String {
        name_of(&self.path) + if self.is_file { "" } else { "/" }
    }
}

/// Sound files and snapshots too, which need not be the ZX81's.
fn is_program(path: &Path) -> bool {
    is_named_as_program(path) || Format::of_file_name(&name_of(path)).is_some()
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
