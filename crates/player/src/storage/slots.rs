//! The nine slots for saved states that each program has.
//!
//! A slot's file is `NAME-N.state`. If a different program of the same name has taken that, it is
//! `NAME-CHECKSUM-N.state`, with a checksum of this program's place. A state holds no path, so
//! `NAME-N.owner` beside it says which file's it is.

use std::path::{Path, PathBuf};

use zeddy_session::{Emulator, path_in_old_state};

use crate::host::Host;
use crate::program::{ProgramName, read_state};

pub const SLOTS: u8 = 9;
const OWNER: &str = "owner";

/// One slot of the program that `emulator` holds.
pub struct Slot<'a> {
    pub host: &'a dyn Host,
    pub emulator: &'a Emulator,
    pub number: u8,
}

impl Slot<'_> {
    /// The file to load, if there is one.
    pub fn saved_file(&self) -> Option<PathBuf> {
        // A state whose program is no longer in its place is taken to have moved with it.
        let has_moved = |path: &Path| !self.host.files().exists(path);
        let path = self.file(|owner| owner.is_none_or(has_moved));
        self.host.files().metadata(&path).ok().map(|_| path)
    }

    pub fn save(&self) -> Result<String, String> {
        let path = self.file(|_| false);
        let owner = self.place().map(|(path, _)| path).unwrap_or_default();
        let files = self.host.files();
        files
            .store(
                &path.with_extension(OWNER),
                owner.display().to_string().as_bytes(),
            )
            .and_then(|()| files.store(&path, &self.emulator.save_state()))
            .map_err(|error| error.to_string())?;
        Ok(format!("Saved slot {} in {}", self.number, path.display()))
    }

    /// "empty", or how long ago it was saved.
    pub fn describe(&self) -> String {
        let Some(saved) = self
            .saved_file()
            .and_then(|path| self.host.files().metadata(&path).ok())
        else {
            return "empty".into();
        };
        match saved.age.as_secs() / 60 {
            0 => "saved just now".into(),
            minutes @ 1..120 => format!("saved {minutes} min ago"),
            minutes @ 120..2880 => format!("saved {} hours ago", minutes / 60),
            minutes => format!("saved {} days ago", minutes / 1440),
        }
    }

    /// `may_share` is asked about a state that is another file's, or whose file is not known.
    fn file(&self, may_share: impl Fn(Option<&Path>) -> bool) -> PathBuf {
        let (stem, number) = (ProgramName::of(self.emulator).stem, self.number);
        let place = self.place();
        let checksum = place.as_ref().map_or(0, |(path, index)| {
            crc32fast::hash(format!("{}#{index}", path.display()).as_bytes())
        });
        let [plain, own] = [stem.clone(), format!("{stem}-{checksum:08x}")].map(|name| {
            self.host
                .data_path(&format!("states/{name}-{number}.state"))
        });
        let is_ours = || match read_state(self.host.files(), &plain, self.emulator.options()) {
            Ok(saved) => {
                let owner = self.owner_of(&plain, &saved);
                owner == place || may_share(owner.as_ref().map(|(path, _)| path.as_path()))
            }
            Err(_) => may_share(None),
        };
        let is_free = |path| !self.host.files().exists(path);
        if is_free(&own) && (is_free(&plain) || is_ours()) {
            plain
        } else {
            own
        }
    }

    /// A program's file and its place on that tape. A built-in one is the same from anywhere.
    fn place(&self) -> Option<(PathBuf, usize)> {
        let source = self
            .emulator
            .source()
            .filter(|it| it.built_in().is_none())?;
        Some((self.host.resolve(source.path.as_ref()?), source.index))
    }

    /// The same, for the program that was `saved` in `file`.
    fn owner_of(&self, file: &Path, saved: &Emulator) -> Option<(PathBuf, usize)> {
        let files = self.host.files();
        let path = match files.read_text(&file.with_extension(OWNER)) {
            Ok(text) => (!text.is_empty()).then(|| text.into()),
            Err(_) => path_in_old_state(&files.read_bytes(file).ok()?),
        };
        let source = saved.source().filter(|it| it.built_in().is_none())?;
        Some((self.host.resolve(&path?), source.index))
    }
}
