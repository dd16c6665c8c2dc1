//! Naming files as the editor does. It takes a file reached through a link for another file.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use zeddy_session::files::Files;

/// The real path of each folder that the editor has named, and the editor's.
#[derive(Default)]
pub(crate) struct EditorPaths(Vec<(PathBuf, PathBuf)>);

impl EditorPaths {
    pub(crate) fn learn(&mut self, path: &Path) {
        for named in path.ancestors().filter(|it| it.is_absolute()) {
            if let Ok(real) = Files::disk().real_path(named)
                && self.0.iter().all(|(known, _)| *known != real)
            {
                self.0.push((real, named.into()));
            }
        }
    }

    /// The protocol's `Source` for a file.
    pub(crate) fn source(&self, path: &Path) -> Value {
        let real = Files::disk().resolve(path);
        let spellings = self.0.iter().filter_map(|(folder, named)| {
            let rest = real.strip_prefix(folder).ok()?.components();
            Some((
                rest.clone().count(),
                PathBuf::from_iter(named.components().chain(rest)),
            ))
        });
        let path = spellings.min().map_or(real.clone(), |(_, path)| path);
        let (name, path) = (path.file_name().unwrap_or_default(), path.to_string_lossy());
        // Editors on Windows don't know a file by the long form of its path.
        json!({"name": name.to_string_lossy(), "path": path.strip_prefix(r"\\?\").unwrap_or(&path)})
    }
}
