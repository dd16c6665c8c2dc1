//! Finding scenario files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};
use zeddy_session::Error;

/// A file that may hold scenarios.
#[derive(Clone, Debug)]
pub struct Found {
    pub path: PathBuf,
    /// It was asked for by name, so it is an error if it holds none.
    pub is_named: bool,
}

/// The files that are named, and the `.toml` files under the folders, each once and in order.
pub fn discover(paths: &[PathBuf]) -> Result<Vec<Found>, Error> {
    let mut files = Vec::new();
    for path in paths {
        if !path.exists() {
            return Err(Error::in_file(
                path,
                "there is no such file or folder; name scenarios, or folders that hold them",
            ));
        }
        let walk = WalkDir::new(path)
            .follow_links(true)
            .sort_by(|a, b| a.file_name().cmp(b.file_name()));
        for entry in walk
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry))
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.depth() == 0 || is_toml(entry.path()) => {
                    files.push(Found {
                        is_named: entry.depth() == 0,
                        path: entry
                            .path()
                            .strip_prefix(".")
                            .unwrap_or(entry.path())
                            .into(),
                    });
                }
                Ok(_) => {}
                // A link that loops or dangles hides no scenario, unless it is named like one.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error)
                    if error
                        .path()
                        .is_some_and(|path| !path.exists() && !is_toml(path)) => {}
                Err(error) => return Err(Error::in_file(path, error)),
            }
        }
    }
    if paths.len() > 1 {
        let mut seen = HashSet::new();
        files.retain(|file| {
            seen.insert(
                file.path
                    .canonicalize()
                    .unwrap_or_else(|_| file.path.clone()),
            )
        });
    }
    Ok(files)
}

fn is_toml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn is_ignored(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || matches!(&*name, "target" | "node_modules" | "Cargo.toml")
}
