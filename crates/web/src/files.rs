//! The player's files, which the script keeps: see `site/files.js`.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};
use zeddy_player::{Host, Metadata};
use zeddy_session::{Error, Options};
use zeddy_session::{Source, Storage, is_named_as_program};

use crate::message::ask;

/// What is in this folder outlasts the page.
const KEPT_FOLDER: &str = "/browser";

/// What SAVE writes is downloaded, and stays in the page for LOAD.
pub const STORAGE: Storage = Storage {
    programs_in: |folder| {
        let entries = Files.list(folder).unwrap_or_default().into_iter();
        let files = entries.filter_map(|(path, is_folder)| (!is_folder).then_some(path));
        files.filter(|path| is_named_as_program(path)).collect()
    },
    open,
    save: |folder, stem, extension, bytes| {
        let path = folder.join(format!("{stem}.{extension}"));
        let written = Files.write(&path, bytes);
        written.map_err(|problem| Error::in_file(&path, problem))?;
        Ok(path)
    },
    read: |path, limit| Files.read(path, limit),
    length: |path| Some(Files.metadata(path).filter(|it| !it.is_folder)?.bytes),
    real_path: |path| {
        Files
            .metadata(path)
            .map(|_| Files.resolve(path))
            .ok_or_else(missing)
    },
};

fn open(path: &Path, options: &Options) -> Result<Source, Error> {
    let bytes = Files.read(path, u64::MAX);
    let bytes = bytes.map_err(|error| Error::in_file(path, error))?;
    Source::from_file_bytes(&bytes, path, options)
}

fn missing() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "no such file")
}

pub struct Files;

impl Files {
    fn ask(&self, action: &str, path: &Path, bytes: &[u8]) -> (Value, Vec<u8>) {
        let path = self.resolve(path);
        ask(json!({ action: path.to_string_lossy() }), bytes)
    }
}

impl Host for Files {
    fn settings_file(&self) -> PathBuf {
        self.data_path("settings.toml")
    }

    fn data_path(&self, name: &str) -> PathBuf {
        Path::new(KEPT_FOLDER).join(name)
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let limit = u32::try_from(limit).unwrap_or(u32::MAX);
        let (is_found, bytes) = self.ask("read", path, &limit.to_le_bytes());
        (is_found == true).then_some(bytes).ok_or_else(missing)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        match self.ask("write", path, bytes).0 {
            Value::String(problem) => Err(problem),
            _ => Ok(()),
        }
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.ask("remove", path, &[]);
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let (entries, _) = self.ask("list", folder, &[]);
        let entry = |entry: &Value| Some((entry[0].as_str()?.into(), entry[1] == true));
        let entries = entries.as_array().into_iter().flatten();
        Ok(entries.filter_map(entry).collect())
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let (file, _) = self.ask("metadata", path, &[]);
        Some(Metadata {
            is_folder: file["isFolder"].as_bool()?,
            bytes: file["bytes"].as_u64()?,
            modified: Duration::from_millis(file["modified"].as_u64()?),
            age: Duration::from_millis(file["age"].as_u64().unwrap_or(0)),
        })
    }

    fn random_seed(&self) -> u16 {
        let (number, _) = ask(json!({ "random": true }), &[]);
        number.as_u64().unwrap_or(0) as u16
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        Path::new("/").join(path).components().collect()
    }
}
