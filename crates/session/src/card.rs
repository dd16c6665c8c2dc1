//! A folder on disk as the ZXpand's card.
//!
//! The machine sees the folder as it was when it first looked, and keeps its own changes in its
//! state. Only the run that the user is watching brings the disk up to date with those, so a replay
//! writes nothing. No name from the machine becomes a path as it stands: it is found among the
//! entries of a folder, which leave out links, or else it is checked to be a plain 8.3 name.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zeddy_addons::{
    CardFolder, CardNews, Change, Entry, Failure, Kind, MOST_CARD_BYTES, is_name_character,
    is_short_name,
};

use crate::files::{Files, IfExists};
use crate::program::Source;
use crate::settings::SettingKey;
use crate::{Emulator, Error, Options};
use crate::{Notice, Remedy, phrase};

/// A web page has none for a card, and need not download the code for one.
const HAS_FOLDERS: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
/// Lists the files that programs have made, so that each can change its own in a later run. A line
/// is a file's CRC-32, its path and its maker, with tabs between.
const REGISTER: &str = ".zeddy-card";
const MOST_ENTRIES: usize = 10_000;
/// Of all that one run reads.
const MOST_BYTES_KEPT: usize = 16 * MOST_CARD_BYTES;

#[derive(Debug)]
pub(crate) struct Card {
    root: PathBuf,
    is_writable: bool,
    /// The name of the program that was opened.
    maker: String,
    seen: Mutex<Seen>,
}

#[derive(Debug, Default)]
struct Seen {
    entries: BTreeMap<String, Arc<[Entry]>>,
    /// Where each entry is on disk.
    places: BTreeMap<String, PathBuf>,
    contents: BTreeMap<String, Option<Arc<[u8]>>>,
    bytes_kept: usize,
    /// The changes that the disk has been given.
    written: BTreeMap<String, Change>,
    last_refusal: Option<(String, Failure)>,
}

impl Card {
    /// The folder that the options name, or else the program's own, which can only be read.
    fn for_run(source: Option<&Source>, options: &Options) -> Result<Option<Arc<Self>>, Error> {
        let path = source.and_then(|source| source.path.as_deref());
        let root = match (&options.card, path.filter(|path| path.is_file())) {
            (Some(folder), _) if folder.is_dir() => folder.clone(),
            (Some(other), _) => {
                let problem = "there is no such folder; the card is a folder, which may be empty";
                return Err(Error::in_file(other, problem));
            }
            (None, Some(path)) => Path::new(".").join(path).with_file_name(""),
            (None, None) => return Ok(None),
        };
        let name = path.and_then(Path::file_stem).unwrap_or_default();
        Ok(Some(Arc::new(Self {
            root,
            is_writable: options.card.is_some(),
            maker: name
                .to_string_lossy()
                .to_uppercase()
                .replace(char::is_control, " "),
            seen: Mutex::default(),
        })))
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where a path is on disk, if it was there at first or has been put there.
    fn place(&self, path: &str) -> Option<PathBuf> {
        if path.is_empty() {
            return Some(self.root.clone());
        }
        self.entries(path.rsplit_once('/').map_or("", |(folder, _)| folder));
        self.seen().places.get(path).cloned()
    }

    fn register(&self) -> BTreeSet<String> {
        let bytes = read_plain_file(&self.root.join(REGISTER)).unwrap_or_default();
        let text = zeddy_basic::text::decode(&bytes);
        text.lines().map(Into::into).collect()
    }

    fn register_line(&self, path: &str, contents: &[u8]) -> String {
        format!("{:08x}\t{path}\t{}", crc32fast::hash(contents), self.maker)
    }

    /// The line which says that this program made a file, if no one has changed the file since.
    fn proof_of_making(
        &self,
        register: &BTreeSet<String>,
        path: &str,
        place: &Path,
    ) -> Option<String> {
        let ending = format!("\t{path}\t{}", self.maker);
        register.iter().find(|line| line.ends_with(&ending))?;
        let line = self.register_line(path, &read_plain_file(place)?);
        register.contains(&line).then_some(line)
    }

    fn list(&self, path: &str, place: &Path) -> Vec<(Entry, PathBuf)> {
        let found = place.read_dir().into_iter().flatten().flatten();
        let mut found: Vec<_> = found
            .take(MOST_ENTRIES)
            .map(|entry| (entry.file_name().to_string_lossy().to_uppercase(), entry))
            .filter(|(name, _)| !name.starts_with('.'))
            .collect();
        // Those that need no other name keep their own.
        found.sort_by_cached_key(|(name, entry)| (!is_short_name(name), entry.file_name()));
        let (register, mut taken) = (self.register(), BTreeSet::new());
        let describe = |(long_name, entry): (String, fs::DirEntry)| {
            let name = short_name(&long_name, &mut taken);
            // This does not follow a link.
            let kind = match entry.metadata() {
                Ok(it) if it.is_dir() => Kind::Folder,
                Ok(it) if it.is_file() && it.len() <= MOST_CARD_BYTES as u64 => Kind::File {
                    size: it.len() as u32,
                    is_own: !it.permissions().readonly()
                        && self
                            .proof_of_making(&register, &join(path, &name), &entry.path())
                            .is_some(),
                },
                _ => Kind::Other,
            };
            (
                Entry {
                    name,
                    long_name,
                    kind,
                },
                entry.path(),
            )
        };
        found.into_iter().map(describe).collect()
    }

    /// Makes one change on disk, and gives its place there.
    fn write(&self, path: &str, change: &Change) -> io::Result<PathBuf> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let folder = self.place(folder).filter(|_| is_short_name(name));
        let folder = folder.ok_or(io::ErrorKind::NotFound)?;
        // A replay must still find what was there before.
        self.read(path);
        let place = self.place(path).unwrap_or_else(|| folder.join(name));
        let mut register = self.register();
        let proof = self.proof_of_making(&register, path, &place);
        let is_own = proof.is_some_and(|line| register.remove(&line));
        match change {
            Change::Folder if place.symlink_metadata().is_ok_and(|it| it.is_dir()) => {}
            Change::Folder => fs::create_dir(&place)?,
            Change::Deleted if is_own => fs::remove_file(&place)?,
            Change::Deleted => {}
            Change::File(bytes) => {
                put(&place, bytes, is_own)?;
                register.insert(self.register_line(path, bytes));
            }
        }
        let lines: String = register.into_iter().map(|line| line + "\n").collect();
        put(&self.root.join(REGISTER), lines.as_bytes(), true)?;
        self.seen().places.insert(path.into(), place.clone());
        Ok(place)
    }
}

impl CardFolder for Card {
    fn entries(&self, path: &str) -> Arc<[Entry]> {
        if let Some(entries) = self.seen().entries.get(path) {
            return Arc::clone(entries);
        }
        let is_folder = |place: &PathBuf| {
            path.is_empty() || place.symlink_metadata().is_ok_and(|it| it.is_dir())
        };
        let place = self.place(path).filter(is_folder);
        let listed = place.map_or_else(Vec::new, |place| self.list(path, &place));
        let mut seen = self.seen();
        for (entry, place) in listed.iter().filter(|(entry, _)| entry.kind != Kind::Other) {
            seen.places.insert(join(path, &entry.name), place.clone());
        }
        let entries = listed.into_iter().map(|(entry, _)| entry).collect();
        Arc::clone(seen.entries.entry(path.into()).or_insert(entries))
    }

    fn read(&self, path: &str) -> Option<Arc<[u8]>> {
        if let Some(contents) = self.seen().contents.get(path) {
            return contents.clone();
        }
        let place = self
            .place(path)
            .filter(|_| self.seen().bytes_kept < MOST_BYTES_KEPT);
        let contents: Option<Arc<[u8]>> = place.and_then(|it| read_plain_file(&it)).map(Into::into);
        let mut seen = self.seen();
        seen.bytes_kept += contents.as_ref().map_or(0, |bytes| bytes.len());
        seen.contents.entry(path.into()).or_insert(contents).clone()
    }

    fn is_writable(&self) -> bool {
        self.is_writable
    }
}

impl Emulator {
    pub(crate) fn open_card(&mut self) -> Result<(), Error> {
        if HAS_FOLDERS {
            self.insert_card(Card::for_run(self.source.as_deref(), &self.options)?);
        }
        Ok(())
    }

    /// Makes a copy a replay of `first`, as far as the card goes: it
    /// finds the files as that did, and writes none.
    pub(crate) fn share_card_of(&mut self, first: &Self) {
        self.options.card_is_scratch = true;
        self.insert_card(first.card.clone());
    }

    fn insert_card(&mut self, card: Option<Arc<Card>>) {
        if HAS_FOLDERS {
            self.machine.insert_card(card.clone().map(|card| card as _));
            self.card = card;
        }
    }

    pub(crate) fn handle_card(&mut self, news: &CardNews) {
        self.write_card();
        let is_new = |card: &Card| {
            std::mem::replace(&mut card.seen().last_refusal, news.refusal.clone()) != news.refusal
        };
        let Some((name, failure)) = &news.refusal else {
            return;
        };
        if !self.card.as_deref().is_none_or(is_new) {
            return;
        }
        let cause = format!("the ZXpand refused \"{name}\": {failure}");
        self.notify(match (failure, &self.card) {
            (Failure::NoCard | Failure::WriteProtected, _) => Notice::new(cause)
                .advise(phrase!["give one with ", Remedy::Choose(SettingKey::Card)]),
            (Failure::NoFile | Failure::NoFolder, Some(card)) => {
                format!("{cause} in {}", card.root.display()).into()
            }
            (Failure::Exists, _) => {
                Notice::new(cause).advise("put > before the name to replace it")
            }
            _ => cause.into(),
        });
    }

    /// Gives the disk each of the machine's changes that it has not had.
    pub(crate) fn write_card(&mut self) {
        let Some(card) = self
            .card
            .as_ref()
            .filter(|card| HAS_FOLDERS && card.is_writable && !self.options.card_is_scratch)
        else {
            return;
        };
        let mut changes: Vec<_> = self.machine.addons().card_changes().collect();
        // A file that is renamed is written before it is deleted.
        changes.sort_by_key(|(_, change)| **change == Change::Deleted);
        for (path, change) in changes {
            let before = card.seen().written.insert(path.into(), change.clone());
            if before.as_ref() == Some(change) {
                continue;
            }
            self.notices.extend(
                match (card.write(path, change), change) {
                    (Ok(place), Change::File(_)) if before.is_none() => {
                        Some(format!("saved {}", place.display()))
                    }
                    (Ok(_), _) => None,
                    (Err(error), _) => Some(format!(
                        "{path} was not written in {}: {error}; the program sees it until it ends",
                        card.root.display()
                    )),
                }
                .map(Notice::new),
            );
        }
    }
}

fn join(folder: &str, name: &str) -> String {
    format!("{folder}/{name}").trim_start_matches('/').into()
}

/// An 8.3 name that is not yet taken: the name itself if it can be, or else one like `LONGNA-1.P`.
fn short_name(long_name: &str, taken: &mut BTreeSet<String>) -> String {
    let (stem, extension) = long_name.rsplit_once('.').unwrap_or((long_name, ""));
    let kept = |text: &str, most| -> String {
        text.chars()
            .filter(|&sign| is_name_character(sign))
            .take(most)
            .collect()
    };
    let alias = |number: u32| {
        let suffix = format!("-{number}");
        let name = format!(
            "{}{suffix}.{}",
            kept(stem, 8 - suffix.len()),
            kept(extension, 3)
        );
        name.trim_end_matches('.').to_owned()
    };
    let mut names = [long_name.to_owned()].into_iter().chain((1..).map(alias));
    names
        .find(|name| is_short_name(name) && taken.insert(name.clone()))
        .unwrap_or_default()
}

/// The contents of a file that is no link, device or pipe.
fn read_plain_file(path: &Path) -> Option<Vec<u8>> {
    path.symlink_metadata().ok().filter(|it| it.is_file())?;
    Files::disk().read(path, MOST_CARD_BYTES as u64).ok()
}

fn put(place: &Path, bytes: &[u8], may_replace: bool) -> io::Result<()> {
    let if_exists = if may_replace {
        IfExists::Replace
    } else {
        IfExists::Fail
    };
    Files::disk().stream(place, if_exists, &mut |file| file.write_all(bytes))
}
