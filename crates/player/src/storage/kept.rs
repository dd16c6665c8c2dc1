//! One machine that has been kept, and its files.
//!
//! `undo/N.toml` says what it is, `N.state` is an ordinary saved state, and `N.p` is the program
//! if that was typed and has not been saved. Either of the last two may be missing.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use toml_edit::{Array, DocumentMut, value};
use zeddy_session::files::IfExists;
use zeddy_session::settings::{Choices, Setting, SettingKey};
use zeddy_session::{Error, Notice};

use crate::host::{Claim, Host};
use crate::program::MAX_STATE_BYTES;

pub(super) const FOLDER: &str = "undo";
const VERSION: i64 = 1;
const LABEL: &str = "toml";
const STATE: &str = "state";
const PROGRAM: &str = "p";

/// What a state does not say of itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub title: String,
    /// The program's name in the library.
    pub key: Option<String>,
    pub file: Option<PathBuf>,
    /// Whether the user had done anything with it.
    pub is_played: bool,
    /// The slot that it was in, if it is a state that was saved over.
    pub slot: Option<PathBuf>,
    /// What is needed to go on with it, such as the user's ROM.
    pub settings: Choices,
}

#[derive(Default)]
pub(crate) struct Kept {
    pub id: u32,
    pub label: Label,
    /// A tape of the program, while that is typed work with no file of its own.
    pub program: Option<Vec<u8>>,
    /// The settings that were changed as it was left, with their old values.
    pub old_settings: Vec<Setting>,
    /// Held for this run's own machines, so that they outlast a full disk and another player.
    pub(super) state: Option<Vec<u8>>,
    pub(super) state_bytes: u64,
    /// Its files, less their extensions.
    pub(super) stem: Option<PathBuf>,
    pub(super) claim: Option<Claim>,
    pub(super) is_written: bool,
}

impl Kept {
    /// With the time at which it was last written.
    pub(super) fn read(host: &dyn Host, stem: PathBuf) -> Option<(Duration, Self)> {
        let files = host.files();
        drop(host.claim(&stem)?);
        let label = match files.read_text(&stem.with_extension(LABEL)) {
            Ok(text) => Label::parse(&text),
            Err(_) => None,
        };
        let [state, program] =
            [STATE, PROGRAM].map(|it| files.metadata(&stem.with_extension(it)).ok());
        let kept = Self {
            label: label.unwrap_or_else(|| Label {
                title: "Typed program".into(),
                ..Label::default()
            }),
            program: files.read_bytes(&stem.with_extension(PROGRAM)).ok(),
            state_bytes: state.map_or(0, |it| it.bytes),
            stem: Some(stem),
            is_written: true,
            ..Self::default()
        };
        Some((state.or(program)?.modified, kept))
    }

    /// Where there are no locks, it may be another player's present machine, and have moved on.
    pub(super) fn reread_program(&mut self, host: &dyn Host) {
        if let Some(stem) = self.stem.as_ref().filter(|_| self.claim.is_none())
            && let Ok(program) = host.files().read_bytes(&stem.with_extension(PROGRAM))
        {
            self.program = Some(program);
        }
    }

    pub(crate) fn has_state(&self) -> bool {
        self.state_bytes > 0
    }

    pub(crate) fn state_file(&self) -> Option<PathBuf> {
        Some(self.stem.as_ref()?.with_extension(STATE)).filter(|_| self.has_state())
    }

    pub(crate) fn program_file(&self) -> Option<PathBuf> {
        let path = self.stem.as_ref()?.with_extension(PROGRAM);
        (self.program.is_some() && self.is_written).then_some(path)
    }

    pub(crate) fn state(&self, host: &dyn Host) -> Result<Vec<u8>, Error> {
        let path = self.state_file().unwrap_or_default();
        let read = || host.files().read(&path, MAX_STATE_BYTES);
        let state = self.state.clone().map_or_else(read, Ok);
        state.map_err(|error| Error::in_file(&path, error))
    }

    /// The program comes first, since it is the smallest part and the one that matters most.
    pub(super) fn write(&mut self, host: &dyn Host) -> Result<(), Notice> {
        let stem = match &self.stem {
            Some(stem) => stem.clone(),
            None => self.reserve_name(host)?,
        };
        let files = host.files();
        match &self.program {
            Some(program) => files.store(&stem.with_extension(PROGRAM), program)?,
            None => self.forget_program(host),
        }
        files.store(&stem.with_extension(LABEL), self.label.text().as_bytes())?;
        if let Some(state) = &self.state {
            files.store(&stem.with_extension(STATE), state)?;
        }
        self.is_written = true;
        Ok(())
    }

    /// The label is made first and never replaces a file, so no two players get one number.
    fn reserve_name(&mut self, host: &dyn Host) -> Result<PathBuf, Error> {
        let (files, folder) = (host.files(), host.undo_path(FOLDER));
        files.make_folder(&folder)?;
        let entries = files.list(&folder).into_iter().flatten();
        let numbers = entries.filter_map(|it| it.path.file_stem()?.to_str()?.parse::<u32>().ok());
        let mut number = u64::from(numbers.max().unwrap_or(0));
        loop {
            // A step of chance keeps a number from coming round again once its files have gone.
            number += 1 + u64::from(host.random_seed() % 100);
            let stem = folder.join(number.to_string());
            let Some(claim) = host.claim(&stem) else {
                continue;
            };
            match files.stream(&stem.with_extension(LABEL), IfExists::Fail, &mut |_| Ok(())) {
                Ok(()) => {
                    self.claim = Some(claim);
                    return Ok(self.stem.insert(stem).clone());
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Error::in_file(&folder, error)),
            }
        }
    }

    // If a removal fails, the file is merely offered once more.

    pub(super) fn forget_program(&mut self, host: &dyn Host) {
        self.program = None;
        self.remove(host, PROGRAM);
    }

    pub(super) fn forget_state(&mut self, host: &dyn Host) {
        (self.state, self.state_bytes) = (None, 0);
        self.remove(host, STATE);
    }

    /// Removes the label if nothing else is left, and says whether it did.
    pub(super) fn remove_if_empty(&self, host: &dyn Host) -> bool {
        let is_empty = !self.has_state() && self.program.is_none();
        if is_empty {
            self.remove(host, LABEL);
        }
        is_empty
    }

    fn remove(&self, host: &dyn Host, extension: &str) {
        if let Some(stem) = &self.stem {
            let _ = host.files().remove(&stem.with_extension(extension));
        }
    }
}

impl Label {
    fn text(&self) -> String {
        let mut document = DocumentMut::new();
        document["version"] = value(VERSION);
        document["title"] = value(&self.title);
        document["played"] = value(self.is_played);
        let text = |path: &Option<PathBuf>| Some(path.as_deref()?.display().to_string());
        for (name, text) in [
            ("program", self.key.clone()),
            ("file", text(&self.file)),
            ("slot", text(&self.slot)),
        ] {
            if let Some(text) = text {
                document[name] = value(text);
            }
        }
        for setting in self.settings.iter() {
            document[setting.key().row().name] = value(Array::from_iter(setting.words()));
        }
        document.to_string()
    }

    fn parse(text: &str) -> Option<Self> {
        let document: DocumentMut = text.parse().ok()?;
        let text = |name: &str| document.get(name)?.as_str();
        let settings = SettingKey::ALL.iter().flat_map(|key| {
            let words = document.get(key.row().name).and_then(|it| it.as_array());
            (words.into_iter().flatten()).filter_map(|word| key.parse(word.as_str()?).ok())
        });
        Some(Self {
            title: text("title")?.into(),
            key: text("program").map(String::from),
            file: text("file").map(|it| Path::new(it).into()),
            is_played: document.get("played")?.as_bool()?,
            slot: text("slot").map(PathBuf::from),
            settings: settings.collect(),
        })
    }
}
