//! Changing the files on a card, so that none is ever lost.
//!
//! Whatever is replaced or deleted is first kept in a folder that programs can't see. Each step is
//! whole or not at all, and a step that fails is the last, so a file is always in one place or both.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::files::{FileKind, Files, IfExists, numbered};

/// At the top of the card. Its name is too long for a program to make.
pub(super) const KEPT_FOLDER: &str = "zeddy-kept";
/// A bound on what a program that saves in an endless loop can leave behind in one run.
const MAX_KEPT_BYTES: u64 = 256 << 20;
/// What even the smallest file takes of a disk.
const BLOCK_BYTES: u64 = 4096;

#[derive(Debug)]
pub(super) struct Keeper {
    files: Files,
    root: PathBuf,
    /// The number of the last copy that this run kept of each file.
    numbers: HashMap<PathBuf, u32>,
    kept_bytes: u64,
}

impl Keeper {
    pub(super) fn new(files: &Files, root: &Path) -> Self {
        Self {
            files: files.clone(),
            root: root.into(),
            numbers: HashMap::new(),
            kept_bytes: 0,
        }
    }

    /// Gives the place where the old file is kept, if there was one.
    pub(super) fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<Option<PathBuf>> {
        let files = self.files.clone();
        let write = |if_exists| files.stream(path, if_exists, &mut |file| file.write_all(bytes));
        if !files.exists(path) {
            match write(IfExists::Fail) {
                // Another zeddy has just made it.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                written => return written.map(|()| None),
            }
        }
        if numbered::holds(&files, path, &mut |file| file.write_all(bytes)) {
            return Ok(None);
        }
        let _lock = self.lock()?;
        let kept = self.keep(path, &|copy| {
            files.stream(copy, IfExists::Fail, &mut |file| {
                io::copy(&mut files.open(path)?, file).map(drop)
            })
        })?;
        let if_exists = kept.as_ref().map_or(IfExists::Fail, |_| IfExists::Replace);
        write(if_exists).map(|()| kept)
    }

    /// Gives the place where the file is kept, unless it had gone already.
    pub(super) fn delete(&mut self, path: &Path) -> io::Result<Option<PathBuf>> {
        let (files, _lock) = (self.files.clone(), self.lock()?);
        self.keep(path, &|kept| files.rename(path, kept))
    }

    pub(super) fn make_folder(&self, path: &Path) -> io::Result<()> {
        if self.files.metadata(path).is_ok_and(|it| it.is_link) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.files.make_folder(path).map_err(io::Error::other)
    }

    /// Another zeddy's file must not arrive between the keeping of the old one and its replacement.
    fn lock(&self) -> io::Result<impl Sized + use<>> {
        let folder = self.root.join(KEPT_FOLDER);
        self.make_folder(&folder)?;
        Ok(self.files.lock(&folder.join(".lock")))
    }

    /// Has `put` give the file at `path` a new name among those kept: `SUB/SC.DAT` becomes
    /// `zeddy-kept/SUB/SC-1.DAT`, or the next number that is free.
    fn keep(
        &mut self,
        path: &Path,
        put: &dyn Fn(&Path) -> io::Result<()>,
    ) -> io::Result<Option<PathBuf>> {
        let old = match self.files.metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            old => old?,
        };
        if old.kind != FileKind::File || old.is_link || old.is_read_only {
            return Err(io::Error::other("it is not a file that may be changed"));
        }
        self.kept_bytes += old.bytes.max(BLOCK_BYTES);
        if self.kept_bytes > MAX_KEPT_BYTES {
            let megabytes = MAX_KEPT_BYTES >> 20;
            return Err(io::Error::other(format!(
                "this run has replaced {megabytes} MB of files"
            )));
        }
        let inside = path.strip_prefix(&self.root).map_err(io::Error::other)?;
        let plain = self.root.join(KEPT_FOLDER).join(inside);
        self.make_folder(plain.parent().unwrap_or(&plain))?;
        let number = self.numbers.entry(path.into()).or_default();
        loop {
            *number += 1;
            let mut name = plain.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            let kept = plain
                .with_file_name(name)
                .with_added_extension(plain.extension().unwrap_or_default());
            if !self.files.exists(&kept) {
                return put(&kept).map(|()| Some(kept));
            }
        }
    }
}
