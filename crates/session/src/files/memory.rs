//! Files in memory, for tests. Any change to them can be made to fail.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use zeddy_tape::Seekable;

use super::system::{Contents, Entry, FileKind, FileSystem, IfExists, Metadata, from_top};

/// Clones share their files. The current folder is `/`.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(Arc<Mutex<Tree>>);

#[derive(Debug, Default)]
struct Tree {
    /// All but the top folder.
    nodes: BTreeMap<PathBuf, Node>,
    /// How many changes have been tried. It serves as the clock.
    changes: u64,
    failing: Range<u64>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    /// A folder has none.
    bytes: Option<Arc<[u8]>>,
    modified: u64,
}

impl MemoryFiles {
    /// Lets `after` more changes through, and then fails `count` of them, as a full disk would.
    pub fn fail_changes(&self, after: u64, count: u64) {
        let mut tree = self.tree();
        let first = tree.changes + after;
        tree.failing = first..first.saturating_add(count);
    }

    /// How many changes have been tried: writes, renames, removals and new folders.
    pub fn changes(&self) -> u64 {
        self.tree().changes
    }

    /// Every file, by its whole path.
    pub fn all(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let file =
            |(path, node): (&PathBuf, &Node)| Some((path.clone(), node.bytes.as_ref()?.to_vec()));
        self.tree().nodes.iter().filter_map(file).collect()
    }

    fn tree(&self) -> MutexGuard<'_, Tree> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tree {
    fn find(&self, path: &Path) -> io::Result<Node> {
        let path = from_top(path);
        let top = path.parent().is_none().then(Node::default);
        let node = self.nodes.get(&path).cloned().or(top);
        node.ok_or(ErrorKind::NotFound.into())
    }

    fn change(&mut self) -> io::Result<()> {
        self.changes += 1;
        match self.failing.contains(&(self.changes - 1)) {
            true => Err(ErrorKind::StorageFull.into()),
            false => Ok(()),
        }
    }

    fn put(
        &mut self,
        path: &Path,
        if_exists: IfExists,
        bytes: Option<Arc<[u8]>>,
    ) -> io::Result<()> {
        let path = from_top(path);
        match (self.find(&path), if_exists) {
            (Ok(_), IfExists::Fail) => return Err(ErrorKind::AlreadyExists.into()),
            (Ok(Node { bytes: None, .. }), _) => return Err(ErrorKind::IsADirectory.into()),
            _ if self.find(&path.join(".."))?.bytes.is_some() => {
                return Err(ErrorKind::NotADirectory.into());
            }
            _ => self.change()?,
        }
        let modified = self.changes;
        self.nodes.insert(path, Node { bytes, modified });
        Ok(())
    }
}

impl Node {
    fn kind(&self) -> FileKind {
        match self.bytes {
            Some(_) => FileKind::File,
            None => FileKind::Folder,
        }
    }

    fn file(self) -> io::Result<Arc<[u8]>> {
        self.bytes.ok_or(ErrorKind::IsADirectory.into())
    }
}

impl FileSystem for MemoryFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>> {
        Ok(Box::new(Cursor::new(self.tree().find(path)?.file()?)))
    }

    fn write(&self, path: &Path, if_exists: IfExists, contents: Contents) -> io::Result<()> {
        let mut bytes = Vec::new();
        contents(&mut bytes)?;
        self.tree().put(path, if_exists, Some(bytes.into()))
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        let (mut tree, mut folder) = (self.tree(), PathBuf::new());
        for name in &from_top(path) {
            folder.push(name);
            if !tree.find(&folder).is_ok_and(|it| it.bytes.is_none()) {
                tree.put(&folder, IfExists::Fail, None)?;
            }
        }
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut tree = self.tree();
        let bytes = tree.find(from)?.file()?;
        tree.put(to, IfExists::Fail, Some(bytes))?;
        tree.nodes.remove(&from_top(from));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut tree = self.tree();
        tree.find(path)?.file()?;
        tree.change()?;
        tree.nodes.remove(&from_top(path));
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let (tree, parent) = (self.tree(), from_top(folder));
        tree.find(folder)?;
        let entry = |(path, node): (&PathBuf, &Node)| {
            let name = path
                .file_name()
                .filter(|_| path.parent() == Some(&parent))?;
            let (path, kind) = (folder.join(name), node.kind());
            Some(Entry { path, kind })
        };
        Ok(tree.nodes.iter().filter_map(entry).collect())
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let tree = self.tree();
        let node = tree.find(path)?;
        Ok(Metadata {
            kind: node.kind(),
            bytes: node.bytes.map_or(0, |bytes| bytes.len() as u64),
            modified: Duration::from_secs(node.modified),
            age: Duration::from_secs(tree.changes - node.modified),
            ..Metadata::default()
        })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.tree().find(path).map(|_| from_top(path))
    }
}
