//! The card's files as a run first found them.
//!
//! No name from the machine becomes a path as it stands. It is found among the entries of a folder,
//! which leave out links.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zeddy_addons::{CardFolder, Entry, Kind, MAX_CARD_BYTES, is_short_name};
use zeddy_tape::{Format, name};

use super::keeper::KEPT_FOLDER;
use super::names::ShortNames;
use crate::files::{FileKind, Files, ZipFiles};
use crate::load::source::is_named_as_program;

/// Of all that one run reads.
const MAX_BYTES_HELD: usize = 16 * MAX_CARD_BYTES;

#[derive(Debug)]
pub(super) struct Folder {
    pub top: Place,
    /// The file of the program that was opened, and the program's name, if this is the folder
    /// that it lies in. Otherwise the user chose the folder, and it may be written.
    pub beside: Option<(PathBuf, Vec<u8>)>,
    seen: Mutex<Seen>,
}

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub files: Files,
    pub path: PathBuf,
}

/// All by the card's own paths.
#[derive(Debug, Default)]
struct Seen {
    listings: HashMap<String, Arc<Listing>>,
    places: HashMap<String, Place>,
    contents: HashMap<String, Option<Arc<[u8]>>>,
    bytes_held: usize,
}

#[derive(Debug)]
struct Listing {
    entries: Arc<[Entry]>,
    /// Each entry's index, by both of its names.
    indexes: HashMap<String, usize>,
}

impl Folder {
    pub(super) fn new(top: Place, beside: Option<(PathBuf, Vec<u8>)>) -> Self {
        Self {
            top,
            beside,
            seen: Mutex::default(),
        }
    }

    /// Whether the program merely lies among the user's own files, so that only tapes are shown.
    pub(super) fn is_personal(&self) -> bool {
        let Place { files, path } = &self.top;
        let is_personal = || {
            let real = files.resolve(path);
            let name = real.file_name().unwrap_or_default();
            // By name, since such folders are also found on other disks and in the cloud.
            ["Desktop", "Documents", "Downloads"]
                .iter()
                .any(|it| name.eq_ignore_ascii_case(it))
                || files
                    .personal_folders()
                    .iter()
                    .any(|it| files.resolve(it) == real)
        };
        self.beside.is_some() && is_personal()
    }

    /// Where a path is, if it was there at first or has been put there.
    pub(super) fn place(&self, path: &str) -> Option<Place> {
        if path.is_empty() {
            return Some(self.top.clone());
        }
        self.listing(path.rsplit_once('/').map_or("", |(folder, _)| folder));
        self.seen().places.get(path).cloned()
    }

    pub(super) fn note_place(&self, path: &str, place: Place) {
        self.seen().places.insert(path.into(), place);
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn listing(&self, path: &str) -> Arc<Listing> {
        if let Some(listing) = self.seen().listings.get(path) {
            return Arc::clone(listing);
        }
        let mut found = match self.place(path) {
            Some(_) if path.is_empty() => self.at_top(),
            Some(place) => place.children(),
            None => Vec::new(),
        };
        // Those that need no other name keep their own.
        found.sort_by_cached_key(|it| {
            (
                !is_short_name(&it.name()),
                it.path.file_name().map(ToOwned::to_owned),
            )
        });
        let (mut names, mut entries, mut seen) = (ShortNames::default(), Vec::new(), self.seen());
        for place in found {
            let (long_name, kind) = (place.name(), place.kind());
            let name = names.give(&long_name);
            if kind != Kind::Other {
                let whole = format!("{path}/{name}");
                seen.places
                    .insert(whole.trim_start_matches('/').into(), place);
            }
            entries.push(Entry {
                name,
                long_name,
                kind,
            });
        }
        // The last to be added wins: a short name, or else the first of that long one.
        let numbered = || entries.iter().enumerate().rev();
        let long_names = numbered().map(|(index, it)| (it.long_name.clone(), index));
        let indexes = long_names
            .chain(numbered().map(|(index, it)| (it.name.clone(), index)))
            .collect();
        let listing = Arc::new(Listing {
            entries: entries.into(),
            indexes,
        });
        Arc::clone(seen.listings.entry(path.into()).or_insert(listing))
    }

    /// What is beside a zipped program is found as if the zip had been unpacked where it lies.
    fn at_top(&self) -> Vec<Place> {
        let mut found = self.top.children();
        if self.is_personal() {
            found.retain(Place::is_tape);
        }
        let zipped = self
            .folder_in_zip()
            .map(|it| it.children())
            .unwrap_or_default();
        let hidden: HashSet<_> = zipped.iter().map(Place::name).collect();
        found.retain(|it| !hidden.contains(&it.name()));
        found.extend(zipped);
        found
    }

    fn folder_in_zip(&self) -> Option<Place> {
        let (file, program) = self.beside.as_ref()?;
        let zip = ZipFiles::open(self.top.files.open(file).ok()?)?;
        let rank = |path: &&Path| {
            let is_other = name::from_file_name(&path.to_string_lossy()) != *program;
            (!is_named_as_program(path), is_other, path.iter().count())
        };
        let path = zip.file_paths().min_by_key(rank)?.parent()?.into();
        Some(Place {
            files: Files::new(zip),
            path,
        })
    }
}

impl CardFolder for Folder {
    fn entries(&self, folder: &str) -> Arc<[Entry]> {
        Arc::clone(&self.listing(folder).entries)
    }

    fn entry(&self, folder: &str, name: &str) -> Option<Entry> {
        let listing = self.listing(folder);
        Some(listing.entries[*listing.indexes.get(name)?].clone())
    }

    fn read(&self, path: &str) -> Option<Arc<[u8]>> {
        if let Some(contents) = self.seen().contents.get(path) {
            return contents.clone();
        }
        let place = self
            .place(path)
            .filter(|it| matches!(it.kind(), Kind::File { .. }));
        let place = place.filter(|_| self.seen().bytes_held < MAX_BYTES_HELD);
        let contents = place.and_then(|it| it.files.read(&it.path, MAX_CARD_BYTES as u64).ok());
        let mut seen = self.seen();
        seen.bytes_held += contents.as_ref().map_or(0, Vec::len);
        seen.contents
            .entry(path.into())
            .or_insert(contents.map(Into::into))
            .clone()
    }

    fn is_writable(&self) -> bool {
        self.beside.is_none()
    }
}

impl Place {
    pub(super) fn at(&self, path: PathBuf) -> Self {
        Self {
            files: self.files.clone(),
            path,
        }
    }

    fn name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_uppercase()
    }

    fn children(&self) -> Vec<Self> {
        let entries = self.files.list(&self.path).into_iter().flatten();
        let is_shown =
            |name: String| !name.starts_with('.') && !name.eq_ignore_ascii_case(KEPT_FOLDER);
        entries
            .map(|it| self.at(it.path))
            .filter(|it| is_shown(it.name()))
            .collect()
    }

    fn kind(&self) -> Kind {
        match self
            .files
            .metadata(&self.path)
            .ok()
            .filter(|it| !it.is_link)
        {
            Some(it) if it.kind == FileKind::Folder => Kind::Folder,
            Some(it) if it.kind == FileKind::File && it.bytes <= MAX_CARD_BYTES as u64 => {
                Kind::File {
                    size: it.bytes as u32,
                    is_read_only: it.is_read_only,
                }
            }
            _ => Kind::Other,
        }
    }

    /// A recording or a zip may be anything of the user's.
    fn is_tape(&self) -> bool {
        use Format::{O, P, P81, T81, Tzx};
        matches!(
            Format::of_file_name(&self.name()),
            Some(P | P81 | O | Tzx | T81)
        ) && self.files.is_file(&self.path)
    }
}
