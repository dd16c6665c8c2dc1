//! Choosing a file. A desktop's own dialog would need libraries that a user may not have.

use std::path::{Path, PathBuf, is_separator};

use zeddy_session::files::{self, FileKind};
use zeddy_session::is_named_as_program;
use zeddy_session::settings::Setting;
use zeddy_tape::Format;

use super::{Effect, Field, Mark, MenuView, Page, Row, help};
use crate::command::Command;
use crate::host::Host;
use crate::library::Library;
use crate::preview::Subject;

/// Besides those of tapes and listings.
const PROGRAM_EXTENSIONS: [&str; 5] = ["txt", "state", "o", "80", "rom"];
pub const ROM_EXTENSIONS: [&str; 2] = ["rom", "bin"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Program,
    Rom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    pub path: PathBuf,
    pub wanted: Wanted,
    /// Part of a name.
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
    pub fn type_text(&mut self, host: &dyn Host, text: &str) {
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
    pub fn complete(&mut self, host: &dyn Host) {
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

    pub fn view(&self, library: &Library) -> MenuView {
        let mut rows = Vec::new();
        if self.typed.is_empty()
            && self.wanted == Wanted::Program
            && !library.recent_files().is_empty()
        {
            rows.push(Row::page("Recent files", Page::Recent));
        }
        if let Some(parent) = self
            .path
            .parent()
            .filter(|_| matches!(&*self.typed, "" | ".."))
        {
            rows.push(folder_row("..".into(), parent).detail("up a folder"));
        }
        if self.typed == "~" {
            rows.push(folder_row("~".into(), "~".as_ref()).detail("your home folder"));
        }
        let entries = self.matches();
        if entries.is_empty() && (rows.is_empty() || self.typed.is_empty()) {
            let nothing = match &self.entries {
                Err(problem) => problem,
                Ok(_) if self.typed.is_empty() => "Nothing to open here",
                Ok(_) if self.typed.contains(is_separator) => "There is no such folder",
                Ok(_) => "No name has that in it",
            };
            rows.push(Row::new(nothing, Effect::Nothing));
        }
        rows.extend(entries.into_iter().map(|entry| match self.wanted {
            _ if !entry.is_file => folder_row(entry.label(), &entry.path),
            Wanted::Program => file_row(&entry.path),
            Wanted::Rom => Row::new(
                entry.label(),
                Effect::Close(Command::set(Setting::Rom(Some(entry.path.clone())))),
            ),
        }));
        let (title, help) = match self.wanted {
            Wanted::Program => ("Open a file", help::FILES),
            Wanted::Rom => ("Choose a ROM", help::ROM),
        };
        MenuView {
            field: Some(Field {
                fixed: self.path.join("").display().to_string(),
                typed: self.typed.clone(),
                hint: "Type a name or a path. Tab completes it",
            }),
            ..MenuView::new(title, rows, help)
        }
    }

    /// The entries to show, with the best matches first. Typing a name finds a file of any kind.
    fn matches(&self) -> Vec<&Entry> {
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
    fn label(&self) -> String {
        name_of(&self.path) + if self.is_file { "" } else { "/" }
    }
}

/// The recent files that are still there, each with its folder's name.
pub fn recent(host: &dyn Host, library: &Library) -> Vec<Row> {
    let files = library.recent_files().into_iter();
    files
        .filter(|path| host.files().exists(path))
        .map(|path| file_row(&path).detail(path.parent().map_or(String::new(), name_of)))
        .collect()
}

/// Sound files and snapshots too, which need not be the ZX81's.
fn is_program(path: &Path) -> bool {
    is_named_as_program(path) || Format::of_file_name(&name_of(path)).is_some()
}

fn file_row(path: &Path) -> Row {
    Row::new(name_of(path), Effect::Close(Command::Open(path.into())))
        .showing(Subject::File(path.into()))
}

fn folder_row(label: String, path: &Path) -> Row {
    Row {
        mark: Mark::More,
        ..Row::new(label, Effect::GoTo(path.into()))
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
