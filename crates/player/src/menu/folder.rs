//! A folder that is being looked in, and what has been typed to narrow it.

use std::path::{Path, PathBuf, is_separator};

use super::entry::{Entry, Wanted};
use super::search::{self, Found};
use crate::host::Host;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Folder {
    pub path: PathBuf,
    pub wanted: Wanted,
    /// Part of a name.
    pub typed: String,
    pub entries: Result<Vec<Entry>, String>,
    /// What the search has found so far. It only grows, so no row moves from under the user.
    below: Vec<Entry>,
    pub search: Progress,
    /// The search has left some folders out.
    pub is_too_large: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    NotBegun,
    Running,
    Done,
}

impl Folder {
    pub(super) fn read(host: &dyn Host, path: &Path, wanted: Wanted) -> Self {
        let path = host.resolve(path);
        Self {
            entries: Entry::list(host.files(), &path, wanted).map_err(|error| error.to_string()),
            path,
            wanted,
            typed: String::new(),
            below: Vec::new(),
            search: Progress::NotBegun,
            is_too_large: false,
        }
    }

    /// Whether what has been typed is a name to look for below, and not the start of a path.
    pub(super) fn is_searched(&self) -> bool {
        !(self.typed.is_empty()
            || self.typed.starts_with(['.', '~'])
            || self.typed.contains(is_separator))
    }

    /// Returns true if the page is to show any of it.
    pub(super) fn add(&mut self, found: Vec<Found>) -> bool {
        let (known, typed) = (self.below.len(), self.typed.to_lowercase());
        for found in found {
            match found {
                Found::Entries(entries) => self.below.extend(entries),
                Found::TooMuch => self.is_too_large = true,
            }
        }
        self.is_searched()
            && self.below[known..]
                .iter()
                .any(|it| search::is_match(it, &typed))
    }

    /// The entries of the folders below, and the programs inside tapes, that match what is typed.
    pub(super) fn matches_below(&self) -> impl Iterator<Item = &Entry> {
        let typed = self.typed.to_lowercase();
        let below = if self.is_searched() {
            &self.below[..]
        } else {
            &[]
        };
        below.iter().filter(move |it| search::is_match(it, &typed))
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
        let is_shown = |entry: &&Entry| match self.wanted {
            Wanted::Card if entry.is_file => false,
            _ if typed.is_empty() => entry.is_usual,
            _ => entry.lower_case_name.contains(&typed),
        };
        let mut entries = Vec::from_iter(self.entries.iter().flatten().filter(is_shown));
        entries.sort_by_key(|entry| {
            let name = &entry.lower_case_name;
            (*name != typed, !name.starts_with(&typed))
        });
        entries
    }
}
