//! Writing files so that a failure loses nothing.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use zeddy_machine::Picture;

use crate::Error;

/// Writes a temporary file beside `path` and renames it, so `path` is never half written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    stream_atomically(path, |file| file.write_all(bytes))
}

/// [`write_atomically`] for contents that may be too large to hold in memory.
pub(crate) fn stream_atomically(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    let replace = || {
        let Some((mut file, path)) = replacement_for(path)? else {
            return write(&mut File::create(path)?);
        };
        write(file.as_file_mut())?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    replace().map_err(|error| cannot_write(path, error))
}

/// Finds out whether `path` can be written, and changes nothing.
pub(crate) fn check_writable(path: &Path) -> Result<(), Error> {
    replacement_for(path)
        .map(drop)
        .map_err(|error| cannot_write(path, error))
}

/// An empty file that can take the place of `path`, and the name to give it. A device or pipe,
/// such as /dev/stdout, has none, since it must be written and not replaced.
fn replacement_for(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let existing = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        existing => Some(existing?),
    };
    let is_named_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match &existing {
        _ if is_named_as_folder || path.is_dir() => {
            return Err(io::Error::new(
                io::ErrorKind::IsADirectory,
                "this is a folder",
            ));
        }
        Some(existing) if !existing.is_file() => return Ok(None),
        // A rename would replace it all the same.
        Some(existing) if existing.permissions().readonly() => {
            return Err(io::Error::other("this file is read-only"));
        }
        _ => {}
    }
    let path = real_path(path)?;
    let file = temporary_in(path.parent().unwrap_or(&path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Some((file, path)))
}

/// One name for a file, whether or not it exists yet. Through a link, it is the file at the far end.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let name = path.file_name().ok_or(error)?;
        let folder = Path::new(".").join(path).with_file_name("");
        Ok(folder.canonicalize()?.join(name))
    })
}

fn cannot_write(path: &Path, error: io::Error) -> Error {
    let fix = match error.kind() {
        io::ErrorKind::NotFound => {
            return Error::in_file(path, "its folder does not exist; create that first");
        }
        io::ErrorKind::IsADirectory => "name a file",
        _ => "choose a place that can be written",
    };
    Error::in_file(path, format!("{error}; {fix}"))
}

/// Created as any file is, since a temporary file's own permissions are private.
pub(crate) fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".zeddy-")
        .make_in(folder, |path| File::create_new(path))
}

/// The bytes of a PNG file.
pub fn encode_png(picture: &Picture) -> Vec<u8> {
    let rgb: Vec<u8> = picture
        .pixels
        .iter()
        .flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1))
        .collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&rgb))
        .expect("a picture has as many pixels as its size says");
    bytes
}
