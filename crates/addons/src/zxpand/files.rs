//! The card's files: those of its folder, under the changes that the program has made.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::folder::{CardFolder, Change, Entry, Kind, MAX_CARD_BYTES, is_short_name};

/// A bound on what a program that writes in an endless loop can leave behind.
const MAX_CHANGES: usize = 1000;
const MAX_PATH_DEPTH: usize = 16;

/// Why a command failed. The card answers with these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Failure {
    #[error("the card is full")]
    Full = 0x41,
    #[error("there is no card")]
    NoCard = 0x43,
    #[error("there is no such file")]
    NoFile = 0x44,
    #[error("there is no such folder")]
    NoFolder = 0x45,
    #[error("a name has up to 8 letters or digits, and then a dot and up to 3")]
    BadName = 0x46,
    #[error("that is read-only, or is no file")]
    Denied = 0x47,
    #[error("that file exists already")]
    Exists = 0x48,
    #[error("the command has a wrong argument")]
    BadArgument = 0x49,
    #[error("the card can only be read")]
    WriteProtected = 0x4A,
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// The folder in the slot. Every copy of a machine has the same one, so it is never compared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slot(pub Option<Arc<dyn CardFolder>>);

impl PartialEq for Slot {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Slot {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OpenFile {
    pub path: String,
    pub position: u32,
    /// For a file that is being written. It reaches the card when it is closed.
    pub written: Option<Vec<u8>>,
}

/// What to do when a file that is to be made exists already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IfExists {
    Fail,
    BackUp,
    Replace,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Files {
    pub slot: Slot,
    /// The path from which names are found.
    pub current: String,
    pub open: Option<OpenFile>,
    pub changes: BTreeMap<String, Change>,
    /// There is a change that the machine's owner has not been told of. The card is busy until then.
    pub has_changed: bool,
}

impl Files {
    /// What is in the folder `name` and matches `pattern`, with the folders first.
    pub(super) fn list(&self, name: &str, pattern: &str) -> Outcome<Vec<Entry>> {
        let path = self.find_folder(name)?;
        let mut entries = self.entries(&path)?;
        if !path.is_empty() {
            entries.push(entry("..", Kind::Folder));
        }
        entries.retain(|it| it.kind != Kind::Other && matches(pattern, &it.name));
        entries
            .sort_by_cached_key(|it| (it.kind != Kind::Folder, it.name != "..", it.name.clone()));
        Ok(entries)
    }

    pub(super) fn enter(&mut self, name: &str) -> Outcome {
        self.current = self.find_folder(name)?;
        Ok(())
    }

    pub(super) fn make_folder(&mut self, name: &str) -> Outcome {
        let path = self.find_new(name)?;
        self.change(path, Change::Folder)
    }

    pub(super) fn has_file(&self, name: &str) -> bool {
        matches!(self.find(name), Ok((_, Some(Kind::File { .. }))))
    }

    /// Gives the file's size.
    pub(super) fn open(&mut self, name: &str) -> Outcome<u32> {
        self.close()?;
        let (path, Some(Kind::File { .. })) = self.find(name)? else {
            return Err(Failure::NoFile);
        };
        let size = self.contents(&path)?.len();
        self.open = Some(OpenFile {
            path,
            position: 0,
            written: None,
        });
        Ok(size as u32)
    }

    pub(super) fn create(&mut self, name: &str, if_exists: IfExists) -> Outcome {
        self.close()?;
        let path = match (self.find_new(name), if_exists) {
            (Err(Failure::Exists), IfExists::Replace) => self.find_changeable(name)?,
            (Err(Failure::Exists), IfExists::BackUp) => {
                let path = self.find_changeable(name)?;
                let (folder, name) = split(&path);
                let stem = name.split('.').next().unwrap_or(name);
                let backup = format!("/{}.BAK", join(folder, stem));
                let backup = self
                    .find_new(&backup)
                    .or_else(|_| self.find_changeable(&backup))?;
                self.change(backup, Change::File(self.contents(&path)?))?;
                path
            }
            (found, _) => found?,
        };
        self.open = Some(OpenFile {
            path,
            position: 0,
            written: Some(Vec::new()),
        });
        Ok(())
    }

    /// Fills as much of `buffer` as the file has left, and says how much that was.
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> Outcome<usize> {
        let open = self.open.as_ref().filter(|open| open.written.is_none());
        let open = open.ok_or(Failure::BadArgument)?;
        let contents = self.contents(&open.path)?;
        let rest = contents.get(open.position as usize..).unwrap_or_default();
        let count = rest.len().min(buffer.len());
        buffer[..count].copy_from_slice(&rest[..count]);
        self.seek(open.position + count as u32)?;
        Ok(count)
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Outcome {
        let open = self.open.as_mut().ok_or(Failure::BadArgument)?;
        let written = open.written.as_mut().ok_or(Failure::BadArgument)?;
        // Every checkpoint holds a copy of the file while it is open.
        let start = open.position as usize;
        let end = start.saturating_add(bytes.len());
        if end > MAX_CARD_BYTES / 64 {
            return Err(Failure::Full);
        }
        written.resize(written.len().max(end), 0);
        written[start..end].copy_from_slice(bytes);
        open.position = end as u32;
        Ok(())
    }

    pub(super) fn seek(&mut self, position: u32) -> Outcome {
        self.open.as_mut().ok_or(Failure::BadArgument)?.position = position;
        Ok(())
    }

    pub(super) fn close(&mut self) -> Outcome {
        match self.open.take() {
            Some(OpenFile {
                path,
                written: Some(bytes),
                ..
            }) => self.change(path, Change::File(bytes.into())),
            _ => Ok(()),
        }
    }

    pub(super) fn delete(&mut self, name: &str) -> Outcome {
        let path = self.find_changeable(name)?;
        self.change(path, Change::Deleted)
    }

    pub(super) fn rename(&mut self, old: &str, new: &str) -> Outcome {
        let (old, new) = (self.find_changeable(old)?, self.find_new(new)?);
        self.change(new, Change::File(self.contents(&old)?))?;
        self.change(old, Change::Deleted)
    }

    fn folder(&self) -> Outcome<&dyn CardFolder> {
        self.slot.0.as_deref().ok_or(Failure::NoCard)
    }

    fn check_writable(&self) -> Outcome {
        let is_writable = self.folder()?.is_writable();
        is_writable.then_some(()).ok_or(Failure::WriteProtected)
    }

    fn change(&mut self, path: String, change: Change) -> Outcome {
        self.check_writable()?;
        let size = |change: &Change| match change {
            Change::File(bytes) => bytes.len(),
            _ => 0,
        };
        let others = || self.changes.iter().filter(|(other, _)| **other != path);
        let bytes: usize = others().map(|(_, change)| size(change)).sum();
        if others().count() >= MAX_CHANGES || bytes + size(&change) > MAX_CARD_BYTES {
            return Err(Failure::Full);
        }
        self.changes.insert(path, change);
        self.has_changed = true;
        Ok(())
    }

    fn contents(&self, path: &str) -> Outcome<Arc<[u8]>> {
        match self.changes.get(path) {
            Some(Change::File(bytes)) => Ok(Arc::clone(bytes)),
            Some(_) => Err(Failure::NoFile),
            None => self.folder()?.read(path).ok_or(Failure::NoFile),
        }
    }

    fn entries(&self, path: &str) -> Outcome<Vec<Entry>> {
        let mut entries = self.folder()?.entries(path).to_vec();
        for (changed, change) in &self.changes {
            let (folder, name) = split(changed);
            if folder != path {
                continue;
            }
            entries.retain(|it| it.name != name);
            entries.extend(kind_after(change).map(|kind| entry(name, kind)));
        }
        Ok(entries)
    }

    /// The path that a program's name means, and what is there. Each step is taken from a folder's
    /// entries, so no name leads anywhere else.
    fn find(&self, name: &str) -> Outcome<(String, Option<Kind>)> {
        self.folder()?;
        let start = if name.starts_with('/') {
            ""
        } else {
            &self.current
        };
        let (mut path, mut kind) = (start.to_owned(), Some(Kind::Folder));
        for step in name.split('/').filter(|step| !matches!(*step, "" | ".")) {
            if kind != Some(Kind::Folder) || (step == ".." && path.is_empty()) {
                return Err(Failure::NoFolder);
            }
            if step == ".." {
                path = split(&path).0.to_owned();
                continue;
            }
            let is_changed = self.changes.contains_key(&join(&path, step));
            let found = self.folder()?.entry(&path, step).filter(|_| !is_changed);
            path = join(&path, found.as_ref().map_or(step, |it| &it.name));
            kind = self
                .changes
                .get(&path)
                .map_or(found.map(|it| it.kind), kind_after);
        }
        Ok((path, kind))
    }

    fn find_folder(&self, name: &str) -> Outcome<String> {
        match self.find(name)? {
            (path, Some(Kind::Folder)) => Ok(path),
            _ => Err(Failure::NoFolder),
        }
    }

    /// The path for something that is to be made.
    fn find_new(&self, name: &str) -> Outcome<String> {
        self.check_writable()?;
        match self.find(name)? {
            (_, Some(_)) => Err(Failure::Exists),
            (path, None) if path.split('/').count() > MAX_PATH_DEPTH => Err(Failure::NoFolder),
            (path, None) if is_short_name(split(&path).1) => Ok(path),
            _ => Err(Failure::BadName),
        }
    }

    /// The path of a file that is to be changed.
    fn find_changeable(&self, name: &str) -> Outcome<String> {
        self.check_writable()?;
        match self.find(name)? {
            (
                path,
                Some(Kind::File {
                    is_read_only: false,
                    ..
                }),
            ) => Ok(path),
            (_, Some(_)) => Err(Failure::Denied),
            (_, None) => Err(Failure::NoFile),
        }
    }
}

fn kind_after(change: &Change) -> Option<Kind> {
    match change {
        Change::Folder => Some(Kind::Folder),
        Change::File(bytes) => Some(Kind::File {
            size: bytes.len() as u32,
            is_read_only: false,
        }),
        Change::Deleted => None,
    }
}

fn entry(name: &str, kind: Kind) -> Entry {
    Entry {
        name: name.into(),
        long_name: name.into(),
        kind,
    }
}

/// A path's folder, and its last name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() {
        name.into()
    } else {
        format!("{folder}/{name}")
    }
}

/// Whether `name` fits a pattern in which `?` is any character, and `*` any run of them.
fn matches(pattern: &str, name: &str) -> bool {
    // Whether the pattern so far can end after each count of the name's characters.
    let mut ends: Vec<bool> = (0..=name.len()).map(|count| count == 0).collect();
    for character in pattern.bytes() {
        let before = ends.clone();
        ends[0] &= character == b'*';
        for (place, found) in name.bytes().enumerate() {
            ends[place + 1] = match character {
                b'*' => before[place + 1] || ends[place],
                _ => before[place] && (character == b'?' || character == found),
            };
        }
    }
    ends[name.len()]
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_pattern_matches_whole_names() {
        let found = |pattern| ["A.P", "AB.P", "AB.PT3", "B"].map(|name| matches(pattern, name));
        assert_eq!(found("*"), [true; 4]);
        assert_eq!(found("*.P"), [true, true, false, false]);
        assert_eq!(found("A?.*"), [false, true, true, false]);
        assert_eq!(found("*B*"), [false, true, true, true]);
        assert_eq!(found(""), [false; 4]);
    }
}
