//! Finding scenario files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use zeddy_session::Error;
use zeddy_session::files::{FileKind, Files};

/// A file that may hold scenarios.
#[derive(Clone, Debug)]
pub struct Found {
    pub path: PathBuf,
    /// It was asked for by name, so it is an error if it holds none.
    pub is_named: bool,
}

impl Found {
    fn at(path: &Path, is_named: bool) -> Self {
        let path = path.strip_prefix(".").unwrap_or(path).into();
        Self { path, is_named }
    }
}

/// The files that are named, and the `.toml` files under the folders, each once and in order.
pub fn discover(paths: &[PathBuf]) -> Result<Vec<Found>, Error> {
    let (files, mut found) = (Files::disk(), Vec::new());
    for path in paths {
        match files.kind(path) {
            Some(FileKind::Folder) => search(&files, path, &[], &mut found)?,
            Some(_) => found.push(Found::at(path, true)),
            None => {
                let problem =
                    "there is no such file or folder; name scenarios, or folders that hold them";
                return Err(Error::in_file(path, problem));
            }
        }
    }
    if paths.len() > 1 {
        let mut seen = HashSet::new();
        found.retain(|file| seen.insert(files.resolve(&file.path)));
    }
    Ok(found)
}

/// `above` has the real paths of the folders on the way here, since a link may lead back to one.
fn search(
    files: &Files,
    folder: &Path,
    above: &[PathBuf],
    found: &mut Vec<Found>,
) -> Result<(), Error> {
    let real = files.resolve(folder);
    if above.contains(&real) {
        return Ok(());
    }
    let above = [above, &[real]].concat();
    let mut entries = files
        .list(folder)
        .map_err(|error| Error::in_file(folder, error))?;
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    for entry in entries.iter().filter(|entry| !is_ignored(&entry.path)) {
        if entry.kind == FileKind::Folder {
            search(files, &entry.path, &above, found)?;
        } else if is_toml(&entry.path) {
            // A link that leads nowhere may have led to a scenario.
            files
                .real_path(&entry.path)
                .map_err(|error| Error::in_file(&entry.path, error))?;
            found.push(Found::at(&entry.path, false));
        }
    }
    Ok(())
}

fn is_toml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || matches!(&*name, "target" | "node_modules" | "Cargo.toml")
}
