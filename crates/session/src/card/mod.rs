//! A folder as the ZXpand's card.
//!
//! The machine sees the folder as it was when it first looked, and keeps its own changes in its
//! state. Only the run that the user is watching brings the folder up to date with those, so a replay
//! writes nothing. The card is busy until then, so the program hears of a write that fails.

mod folder;
mod keeper;
mod names;

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zeddy_addons::{CardFolder, CardNews, Change, Failure, is_short_name};

use crate::program::Source;
use crate::settings::SettingKey;
use crate::{Emulator, Error, Notice, Options, Remedy, phrase};
use folder::{Folder, Place};
use keeper::Keeper;

/// A program that tries one name after another is not followed for ever.
const MAX_REFUSALS_TOLD: usize = 20;

#[derive(Debug)]
pub(crate) struct Card {
    folder: Arc<Folder>,
    progress: Mutex<Progress>,
}

#[derive(Debug)]
struct Progress {
    keeper: Keeper,
    /// The changes that the folder has been given.
    written: BTreeMap<String, Change>,
    /// The paths whose first old file the user has been told of.
    kept: HashSet<String>,
    refusals: HashSet<(String, Failure)>,
    has_failed: bool,
}

impl Card {
    /// The folder that the options name, or else the program's own, which can only be read.
    fn for_run(source: Option<&Source>, options: &Options) -> Result<Option<Self>, Error> {
        let files = options.files.clone();
        let file = source.and_then(|it| Some((it.path.clone()?, it.program().name().to_vec())));
        let (path, beside) = match (&options.card, file.filter(|it| files.is_file(&it.0))) {
            (Some(folder), _) if files.is_folder(folder) => (folder.clone(), None),
            (Some(other), _) => {
                let problem = "there is no such folder; the card is a folder, which may be empty";
                return Err(Error::in_file(other, problem));
            }
            (None, Some(file)) => (Path::new(".").join(&file.0).with_file_name(""), Some(file)),
            (None, None) => return Ok(None),
        };
        Ok(Some(Self {
            progress: Mutex::new(Progress {
                keeper: Keeper::new(&files, &path),
                written: BTreeMap::new(),
                kept: HashSet::new(),
                refusals: HashSet::new(),
                has_failed: false,
            }),
            folder: Arc::new(Folder::new(Place { files, path }, beside)),
        }))
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes one change in the folder, unless it has been made. Gives what the user should know.
    fn write(&self, path: &str, change: &Change) -> io::Result<Option<String>> {
        let mut progress = self.progress();
        if progress.written.get(path) == Some(change) {
            return Ok(None);
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let folder = self.folder.place(folder).filter(|_| is_short_name(name));
        let folder = folder.ok_or(io::ErrorKind::NotFound)?;
        // A replay must still find what was there before.
        self.folder.read(path);
        let place = self
            .folder
            .place(path)
            .unwrap_or_else(|| folder.at(folder.path.join(name)));
        let (done, kept) = match change {
            Change::Folder => (
                "made",
                progress.keeper.make_folder(&place.path).map(|()| None)?,
            ),
            Change::File(bytes) => ("saved", progress.keeper.write(&place.path, bytes)?),
            Change::Deleted => ("removed", progress.keeper.delete(&place.path)?),
        };
        let is_first = progress
            .written
            .insert(path.into(), change.clone())
            .is_none();
        let done = format!("{done} {}", place.path.display());
        self.folder.note_place(path, place);
        Ok(match kept.filter(|_| progress.kept.insert(path.into())) {
            Some(kept) => Some(format!(
                "{done}, and kept the old file as {}",
                kept.display()
            )),
            None => (is_first && matches!(change, Change::File(_))).then_some(done),
        })
    }

    /// Where the program looked for a file that is not there.
    fn explain_missing(&self, cause: &str) -> Notice {
        let Place { files, path } = &self.folder.top;
        let notice = Notice::new(format!("{cause} in {}", files.resolve(path).display()));
        if !self.folder.is_personal() {
            return notice;
        }
        notice
            .advise("a program can read only tapes there, so move it and its files to a folder of their own")
            .or(phrase!["name the folder with ", Remedy::Choose(SettingKey::Card)])
    }
}

impl Emulator {
    pub(crate) fn open_card(&mut self) -> Result<(), Error> {
        let card = Card::for_run(self.source.as_deref(), &self.options)?;
        self.insert_card(card.map(Arc::new));
        Ok(())
    }

    /// Makes a copy a replay of `first`, as far as the card goes: it
    /// finds the files as that did, and writes none.
    pub(crate) fn share_card_of(&mut self, first: &Self) {
        self.options.card_is_scratch = true;
        self.insert_card(first.card.clone());
    }

    /// Whether the card's folder could not be given one of this run's changes.
    pub fn card_has_failed(&self) -> bool {
        self.card
            .as_ref()
            .is_some_and(|it| it.progress().has_failed)
    }

    fn insert_card(&mut self, card: Option<Arc<Card>>) {
        let folder = card.as_ref().map(|card| Arc::clone(&card.folder) as _);
        self.machine.insert_card(folder);
        self.card = card;
    }

    pub(crate) fn handle_card(&mut self, news: &CardNews) {
        self.write_card();
        let is_news = |refusal: &&(String, Failure)| {
            self.card.as_ref().is_none_or(|card| {
                let told = &mut card.progress().refusals;
                told.len() < MAX_REFUSALS_TOLD && told.insert((*refusal).clone())
            })
        };
        let Some((name, failure)) = news.refusal.as_ref().filter(is_news) else {
            return;
        };
        let cause = format!("the ZXpand refused \"{name}\": {failure}");
        self.notify(match (failure, &self.card) {
            (Failure::NoCard | Failure::WriteProtected, _) => Notice::new(cause)
                .advise(phrase!["give one with ", Remedy::Choose(SettingKey::Card)]),
            (Failure::NoFile | Failure::NoFolder, Some(card)) => card.explain_missing(&cause),
            (Failure::Exists, _) => {
                Notice::new(cause).advise("put > before the name to replace it")
            }
            _ => cause.into(),
        });
    }

    /// Gives the folder each of the machine's changes that it has not had, up to one that fails.
    pub(crate) fn write_card(&mut self) {
        let is_written =
            |card: &Arc<Card>| card.folder.is_writable() && !self.options.card_is_scratch;
        let Some(card) = self.card.clone().filter(is_written) else {
            return;
        };
        let mut changes: Vec<_> = self.machine.addons().card_changes().collect();
        // A file that is renamed is written before it is deleted.
        changes.sort_by_key(|(_, change)| **change == Change::Deleted);
        let failure =
            changes
                .into_iter()
                .find_map(|(path, change)| match card.write(path, change) {
                    Ok(news) => {
                        self.notices.extend(news.map(Notice::new));
                        None
                    }
                    Err(error) => Some(format!(
                        "{path} was not changed in {}: {error}",
                        card.folder.top.path.display()
                    )),
                });
        if let Some(failure) = failure {
            self.notify(
                Notice::new(failure).advise("the program has been told that the card is full"),
            );
            card.progress().has_failed = true;
            self.machine
                .fail_card_write(card.progress().written.clone());
            self.note_change();
        }
    }
}
