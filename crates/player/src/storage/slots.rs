//! The nine slots for saved states that each program has.
//!
//! A slot's file is `NAME-N.state`. If a different program of the same name has taken that, it is
//! `NAME-CHECKSUM-N.state`, with a checksum of this program's place. A state holds no path, so
//! `NAME-N.owner` beside it says which file's it is.

use std::path::{Path, PathBuf};

use zeddy_session::files::Metadata;
use zeddy_session::{Emulator, Error, path_in_old_state};

use crate::host::Host;
use crate::program::{ProgramName, read_state};
use crate::text::ago;

pub(crate) const SLOTS: u8 = 9;
const OWNER: &str = "owner";

/// One slot of the program that `emulator` holds.
pub(crate) struct Slot<'a> {
    pub host: &'a dyn Host,
    pub emulator: &'a Emulator,
    pub number: u8,
}

impl Slot<'_> {
    /// The file to load, if there is one.
    pub(crate) fn saved_file(&self) -> Option<PathBuf> {
        // A state whose program is no longer in its place is taken to have moved with it.
        let has_moved =
            |path: &Path| self.host.keeps_opened_files() && !self.host.files().exists(path);
        let path = self.file(|owner| owner.is_none_or(has_moved));
        self.host.files().metadata(&path).ok().map(|_| path)
    }

    /// The file to save in, which is marked as this program's.
    pub(crate) fn take(&self) -> Result<PathBuf, Error> {
        let path = self.file(|_| false);
        let owner = self.place().map(|(path, _)| path).unwrap_or_default();
        let owner = owner.display().to_string();
        (self.host.files()).store(&path.with_extension(OWNER), owner.as_bytes())?;
        Ok(path)
    }

    pub(crate) fn metadata(&self) -> Option<Metadata> {
        self.host.files().metadata(&self.saved_file()?).ok()
    }

    /// "empty", or how long ago it was saved.
    pub(crate) fn describe(&self) -> String {
        (self.metadata()).map_or("empty".into(), |it| format!("saved {}", ago(it.age)))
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
                let program = |it: &Emulator| Some(it.source()?.program().image().to_vec());
                // Where files do not last, a program has no place but its bytes.
                let is_same =
                    !self.host.keeps_opened_files() && program(&saved) == program(self.emulator);
                owner == place
                    || is_same
                    || may_share(owner.as_ref().map(|(path, _)| path.as_path()))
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
