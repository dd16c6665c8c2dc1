//! The files that a listing may include. A listing can come from anyone, so it gets only ordinary
//! files in its own folder or below it, and none that is hidden.

use std::io;
use std::path::{Component, Path, PathBuf};

use zeddy_basic::image;

use super::handle::Files;

/// The file called `name` beside `listing`: its real path and its bytes, or why it is refused.
pub fn read_included(
    listing: &Path,
    name: &str,
    files: &Files,
) -> Result<(PathBuf, Vec<u8>), String> {
    const OUTSIDE: &str = "a listing may read only files in its own folder or below, and no hidden \
                           ones; copy the file there";
    let is_plain = |path: &Path| {
        path.components().all(|part| match part {
            Component::Normal(part) => !part.to_string_lossy().starts_with('.'),
            _ => part == Component::CurDir,
        })
    };
    // A listing written on Windows should build anywhere.
    let name = PathBuf::from(name.replace('\\', "/"));
    // Checked before any file is, so that the answer tells nothing of what is outside.
    if !is_plain(&name) {
        return Err(OUTSIDE.to_owned());
    }
    let explain = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => "there is no such file beside the listing".to_owned(),
        _ => error.to_string(),
    };
    let folder = files
        .real_path(&listing.with_file_name("."))
        .map_err(explain)?;
    let path = files.real_path(&folder.join(name)).map_err(explain)?;
    if !path.strip_prefix(&folder).is_ok_and(is_plain) {
        return Err(format!("it is a link, and {OUTSIDE}"));
    }
    if !files.is_file(&path) {
        return Err("it is not an ordinary file".to_owned());
    }
    // One byte too many is enough for the listing to be refused.
    let bytes = files
        .read(&path, image::MAX_SIZE as u64 + 1)
        .map_err(explain)?;
    Ok((path, bytes))
}
