//! The page's files, which the script keeps: see `site/files.js`.

use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use serde_json::{Value, json};
use zeddy_player::Host;
use zeddy_session::files::{
    Contents, Entry, FileKind, FileSystem, Files, IfExists, Metadata, Seekable, from_top,
};

use crate::message::ask;

/// What is in this folder outlasts the page. What is written anywhere else is downloaded.
const KEPT_FOLDER: &str = "/browser";

pub(crate) fn files() -> &'static Files {
    static FILES: LazyLock<Files> = LazyLock::new(|| Files::new(PageFiles));
    &FILES
}

/// The page, as the player's host.
pub(crate) struct Browser {
    /// A tag with a program of its own keeps its undo apart, so it never offers another's work.
    pub game: Option<String>,
}

impl Host for Browser {
    fn files(&self) -> &Files {
        files()
    }

    fn settings_file(&self) -> PathBuf {
        self.data_path("settings.toml")
    }

    fn data_path(&self, name: &str) -> PathBuf {
        Path::new(KEPT_FOLDER).join(name)
    }

    fn undo_path(&self, name: &str) -> PathBuf {
        let Some(game) = &self.game else {
            return self.data_path(name);
        };
        let checksum = crc32fast::hash(game.as_bytes());
        self.data_path(&format!("games/{checksum:08x}/{name}"))
    }

    fn save_folder(&self) -> PathBuf {
        "/".into()
    }

    /// A site has about 5 MB in all, and most of that is left for slots, drafts and other games.
    fn undo_bytes(&self) -> u64 {
        if self.game.is_some() {
            150 << 10
        } else {
            1500 << 10
        }
    }

    fn keeps_opened_files(&self) -> bool {
        false
    }

    fn random_seed(&self) -> u16 {
        let (number, _) = ask(json!({ "random": true }), &[]);
        number.as_u64().unwrap_or(0) as u16
    }
}

/// A folder here is only the start of some files' paths.
#[derive(Debug)]
struct PageFiles;

impl FileSystem for PageFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>> {
        Ok(Box::new(Cursor::new(self.read(path, u64::MAX)?)))
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let limit = u32::try_from(limit).unwrap_or(u32::MAX);
        let (is_found, bytes) = ask_about("read", path, &limit.to_le_bytes());
        (is_found == true).then_some(bytes).ok_or_else(missing)
    }

    fn write(&self, path: &Path, if_exists: IfExists, contents: Contents) -> io::Result<()> {
        if if_exists == IfExists::Fail && self.metadata(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let mut bytes = Vec::new();
        contents(&mut bytes)?;
        match ask_about("write", path, &bytes).0 {
            Value::String(problem) => Err(io::Error::new(ErrorKind::QuotaExceeded, problem)),
            _ => Ok(()),
        }
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let bytes = self.read(from, u64::MAX)?;
        self.write(to, IfExists::Fail, &mut |file| file.write_all(&bytes))?;
        self.remove(from)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        ask_about("remove", path, &[]);
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let (entries, _) = ask_about("list", folder, &[]);
        let entry = |entry: &Value| {
            let (path, kind) = (entry[0].as_str()?.into(), kind_of(&entry[1]));
            Some(Entry { path, kind })
        };
        let entries = entries.as_array().into_iter().flatten();
        Ok(entries.filter_map(entry).collect())
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let (file, _) = ask_about("metadata", path, &[]);
        let milliseconds = |name| Duration::from_millis(file[name].as_u64().unwrap_or(0));
        Ok(Metadata {
            kind: kind_of(&file["isFolder"]),
            bytes: file["bytes"].as_u64().ok_or_else(missing)?,
            modified: milliseconds("modified"),
            age: milliseconds("age"),
            ..Metadata::default()
        })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.metadata(path).map(|_| from_top(path))
    }

    fn has_folders(&self) -> bool {
        false
    }

    fn name_of(&self, path: &Path) -> String {
        path.file_name().unwrap_or_default().display().to_string()
    }
}

fn ask_about(action: &str, path: &Path, bytes: &[u8]) -> (Value, Vec<u8>) {
    ask(json!({ action: from_top(path).to_string_lossy() }), bytes)
}

fn kind_of(is_folder: &Value) -> FileKind {
    if is_folder == true {
        FileKind::Folder
    } else {
        FileKind::File
    }
}

fn missing() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "no such file")
}
