//! A folder as the ZXpand's card.
//!
//! The machine sees the folder as it was when it first looked, and keeps its own changes in its
//! state. Only the run that the user is watching brings the folder up to date with those, so a replay
//! writes nothing. The card is busy until then, so the program hears of a write that fails.

mod folder;
mod keeper;
mod names;
mod slot;

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zeddy_addons::{CardFolder, Change, Failure, is_short_name};

use crate::load::source::Source;
use crate::settings::SettingKey;
use crate::{Error, Notice, Options, Remedy, phrase};
use folder::{Folder, Place};
use keeper::Keeper;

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
        let path = files.resolve(path);
        let notice = Notice::new(format!("{cause} in {}", path.display())).naming(path);
        if !self.folder.is_personal() {
            return notice;
        }
        notice
            .advise("a program can read only tapes there, so move it and its files to a folder of their own")
            .or(phrase!["name the folder with ", Remedy::Choose(SettingKey::Card)])
    }
}
