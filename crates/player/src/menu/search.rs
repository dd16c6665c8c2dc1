//! Finding all that is below a folder, and the programs inside its tapes.
//!
//! It does not depend on what has been typed, so it is done once, and each key only narrows it.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use zeddy_session::files::Files;
use zeddy_session::{Options, Source};
use zeddy_tape::Format;

use super::entry::{Entry, Wanted};
use crate::text::file_name;

/// A search that began at the top of a disk has to end somewhere.
const MAX_FOLDERS: usize = 20_000;
const MAX_ENTRIES: usize = 200_000;
/// A larger archive holds recordings, which take seconds to hear.
const LARGEST_TAPE_BYTES: u64 = 1 << 20;

pub(super) enum Found {
    Entries(Vec<Entry>),
    /// There is more than will be looked at.
    TooMuch,
}

/// Each step looks in one folder or one tape. Nearer folders come first, and tapes last.
pub(super) struct Search {
    options: Options,
    wanted: Wanted,
    folders: VecDeque<PathBuf>,
    tapes: VecDeque<Entry>,
    /// By their real paths, since a link may lead back up.
    visited: HashSet<PathBuf>,
    entries: usize,
}

impl Search {
    pub(super) fn new(files: &Files, top: &Path, wanted: Wanted) -> Self {
        let mut options = Options::default();
        options.files = files.unrecorded();
        Self {
            options,
            wanted,
            folders: [top.to_owned()].into(),
            tapes: VecDeque::new(),
            visited: HashSet::new(),
            entries: 0,
        }
    }

    fn look_in_folder(&mut self, folder: &Path) -> Vec<Entry> {
        let (files, is_top) = (&self.options.files, self.visited.is_empty());
        if !self.visited.insert(files.resolve(folder)) {
            return Vec::new();
        }
        let mut entries = Entry::list(files, folder, self.wanted).unwrap_or_default();
        entries.retain(|it| it.is_usual);
        for entry in &entries {
            match Format::of_file_name(&entry.lower_case_name) {
                _ if !entry.is_file => self.folders.push_back(entry.path.clone()),
                // The other kinds hold no name, or are too slow to read.
                Some(Format::Tzx | Format::T81 | Format::P81 | Format::Zip) => {
                    self.tapes.push_back(entry.clone())
                }
                _ => {}
            }
        }
        self.entries += entries.len();
        // The top folder's own are on the page already.
        if is_top { Vec::new() } else { entries }
    }

    fn look_in_tape(&self, tape: &Entry) -> Option<Vec<Entry>> {
        // A pipe or a device has no size, and might never end.
        let bytes = self.options.files.metadata(&tape.path).ok()?.bytes;
        let is_quick = (1..=LARGEST_TAPE_BYTES).contains(&bytes);
        let source = is_quick
            .then(|| Source::open(&tape.path, &self.options))?
            .ok()?;
        let names = source.tape.programs().iter().map(|it| it.name_text());
        let entry = |(index, name): (usize, String)| Entry {
            lower_case_name: name.to_lowercase(),
            program: Some((index, name)),
            ..tape.clone()
        };
        Some(names.enumerate().map(entry).collect())
    }
}

impl Iterator for Search {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        let Some(folder) = self.folders.pop_front() else {
            let tape = self.tapes.pop_front()?;
            return Some(Found::Entries(self.look_in_tape(&tape).unwrap_or_default()));
        };
        if self.visited.len() >= MAX_FOLDERS || self.entries >= MAX_ENTRIES {
            self.folders.clear();
            return Some(Found::TooMuch);
        }
        Some(Found::Entries(self.look_in_folder(&folder)))
    }
}

/// Whether the search for `typed` gives this entry. A program is left out if its file is given.
pub(super) fn is_match(entry: &Entry, typed: &str) -> bool {
    let is_in_file_name = || file_name(&entry.path).to_lowercase().contains(typed);
    entry.lower_case_name.contains(typed) && !(entry.program.is_some() && is_in_file_name())
}
