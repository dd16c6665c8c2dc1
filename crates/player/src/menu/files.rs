//! Choosing a file. A desktop's own dialog would need libraries that a user may not have.

use std::path::{Path, PathBuf, is_separator};

use zeddy_emulator::internal::is_named_as_program;

use super::{Effect, Mark, MenuView, Row};
use crate::command::Command;
use crate::host::Host;

/// Besides those of tapes and listings.
const PROGRAM_EXTENSIONS: [&str; 5] = ["txt", "state", "o", "80", "rom"];
const ROM_EXTENSIONS: [&str; 2] = ["rom", "bin"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Program,
    Rom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    pub path: PathBuf,
    pub wanted: Wanted,
    /// Part of a name, or a path.
    pub typed: String,
    /// Folders first, then files.
    entries: Result<Vec<Entry>, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    lower_case_name: String,
    path: PathBuf,
}

impl Folder {
    pub fn read(host: &dyn Host, path: &Path, wanted: Wanted) -> Self {
        let path = host.resolve(path);
        let entries = host
            .list(&path)
            .map_err(|error| error.to_string())
            .map(|entries| {
                let mut entries = Vec::from_iter(entries.into_iter().map(Entry::of));
                entries.sort();
                entries
            });
        Self {
            path,
            wanted,
            typed: String::new(),
            entries,
        }
    }

    pub fn view(&self, host: &dyn Host) -> MenuView {
        let typed = self.typed.to_lowercase();
        let extensions: &[&str] = if self.wanted == Wanted::Rom {
            &ROM_EXTENSIONS
        } else {
            &PROGRAM_EXTENSIONS
        };
        let is_shown = |entry: &&Entry| match entry.lower_case_name.rsplit_once('.') {
            _ if !typed.is_empty() => entry.lower_case_name.contains(&typed),
            _ if entry.lower_case_name.starts_with('.') => false,
            _ if self.wanted == Wanted::Program && is_named_as_program(&entry.path) => true,
            name => {
                !entry.is_file || name.is_some_and(|(_, extension)| extensions.contains(&extension))
            }
        };
        let mut entries: Vec<_> = self.entries.iter().flatten().filter(is_shown).collect();
        entries.sort_by_key(|entry| {
            (
                entry.lower_case_name != typed,
                !entry.lower_case_name.starts_with(&typed),
            )
        });
        let name = |entry: &Entry| {
            entry
                .path
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string()
        };
        let mut rows: Vec<_> = entries
            .into_iter()
            .map(|entry| self.row(name(entry), entry))
            .collect();

        if let Some(path) = self.typed_path() {
            let path = host.resolve(&path);
            let is_folder = host.metadata(&path).is_some_and(|it| it.is_folder);
            rows.insert(
                0,
                self.row(self.typed.clone(), &Entry::of((path, is_folder))),
            );
        } else if rows.is_empty() {
            let nothing = if typed.is_empty() {
                "Nothing to open here. Typing a name finds any file."
            } else {
                "No name has that in it"
            };
            rows.push(Row::new(
                self.entries
                    .as_ref()
                    .map_or_else(String::as_str, |_| nothing),
                Effect::Nothing,
            ));
        }
        if let Some(parent) = self.path.parent().filter(|_| typed.is_empty()) {
            rows.insert(
                0,
                Row {
                    mark: Mark::More,
                    ..Row::new("..", Effect::GoTo(parent.into())).detail("up a folder")
                },
            );
        }
        let place = if self.typed_path().is_some() {
            self.typed.clone()
        } else {
            self.path.join(&self.typed).display().to_string()
        };
        let hint = if typed.is_empty() {
            "  (type to search)"
        } else {
            ""
        };
        MenuView {
            title: format!("{place}_{hint}"),
            rows: rows.into(),
            ..MenuView::default()
        }
    }

    fn typed_path(&self) -> Option<PathBuf> {
        if self.typed.starts_with('~') {
            return Some(self.typed.clone().into());
        }
        (self.typed.contains(is_separator) || self.typed == "..")
            .then(|| self.path.join(&self.typed))
    }

    fn row(&self, label: String, entry: &Entry) -> Row {
        let path = entry.path.clone();
        match self.wanted {
            _ if !entry.is_file => Row {
                mark: Mark::More,
                ..Row::new(label + "/", Effect::GoTo(path))
            },
            Wanted::Program => Row::new(label, Effect::Close(Command::Open(path))),
            Wanted::Rom => Row::new(label, Effect::Close(Command::set("rom", path.display()))),
        }
    }
}

impl Entry {
    fn of((path, is_folder): (PathBuf, bool)) -> Self {
        let lower_case_name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        Self {
            is_file: !is_folder,
            lower_case_name,
            path,
        }
    }
}
