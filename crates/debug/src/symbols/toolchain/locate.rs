//! Finding the source files that a tool's output names.

use std::path::{Path, PathBuf};

use zeddy_session::files::Files;

/// Where a file that a tool's output names is now. The tool may have run in the folder above, or
/// on another machine.
pub(super) fn locate(name: &str, beside: &Path) -> PathBuf {
    let name = PathBuf::from(name.replace('\\', "/"));
    let folder = beside.parent().unwrap_or(beside);
    let parts: Vec<_> = name.components().collect();
    let endings = (0..parts.len()).map(|first| PathBuf::from_iter(&parts[first..]));
    let mut places = endings
        .flat_map(|ending| ["", "..", "src", "../src"].map(|near| folder.join(near).join(&ending)));
    places
        .find(|path| Files::disk().is_file(path))
        .unwrap_or_else(|| folder.join(&name))
}
