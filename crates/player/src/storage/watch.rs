//! Noticing each time that a file is saved.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::host::Host;

/// Looking by name, unlike being notified, works when an editor saves by renaming a new file,
/// and on network drives.
const FRAMES_BETWEEN_LOOKS: u32 = 5;

type Stamp = Option<(Duration, u64)>;

#[derive(Debug)]
pub(crate) struct FileWatch {
    path: PathBuf,
    loaded: Stamp,
    seen: Stamp,
    frames: u32,
}

impl FileWatch {
    pub(crate) fn new(host: &dyn Host, path: PathBuf) -> Self {
        let stamp = stamp(host, &path);
        Self {
            path,
            loaded: stamp,
            seen: stamp,
            frames: 0,
        }
    }

    /// The file, if it has changed and has then been left alone: it may be written in pieces.
    pub(crate) fn poll(&mut self, host: &dyn Host) -> Option<PathBuf> {
        self.frames = (self.frames + 1) % FRAMES_BETWEEN_LOOKS;
        if self.frames != 0 {
            return None;
        }
        let now = stamp(host, &self.path);
        let is_settled = std::mem::replace(&mut self.seen, now) == now && now.is_some();
        (is_settled && std::mem::replace(&mut self.loaded, now) != now).then(|| self.path.clone())
    }
}

fn stamp(host: &dyn Host, path: &Path) -> Stamp {
    host.files()
        .metadata(path)
        .ok()
        .map(|file| (file.modified, file.bytes))
}
