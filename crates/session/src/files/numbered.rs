//! Files that are named for a program, and never replaced: GAME.p, then GAME-2.p, GAME-3.p...
//! The highest number is the latest.

use std::io::{self, ErrorKind::AlreadyExists, Read, Write};
use std::path::{Path, PathBuf};

use super::handle::Files;
use super::system::{Contents, FileKind, IfExists};
use crate::Error;

/// A bound on what a program that saves in an endless loop can leave behind.
const MAX_NUMBER: u32 = 999;

/// A file name, less its extension, for a program of this name.
pub fn file_stem_for(name: &str) -> String {
    const WINDOWS_DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];
    let harmless = |(place, character): (usize, char)| {
        let kept = character.is_ascii_alphanumeric() || (place > 0 && " -+()".contains(character));
        if kept { character } else { '_' }
    };
    let stem: String = name.trim().chars().enumerate().map(harmless).collect();
    let letters = stem
        .strip_suffix(|character: char| character.is_ascii_digit())
        .unwrap_or(&stem);
    if stem.is_empty() || WINDOWS_DEVICES.contains(&letters) {
        stem + "_"
    } else {
        stem
    }
}

/// The file that [`write_latest`] last wrote under this name, if it is still there.
pub(crate) fn latest(files: &Files, folder: &Path, stem: &str, extension: &str) -> Option<PathBuf> {
    let highest = numbers_in(files, folder, stem, extension)
        .into_iter()
        .max()?;
    Some(folder.join(file_name(stem, highest, extension))).filter(|path| files.is_file(path))
}

/// Writes STEM.EXTENSION in `folder`, or the next number, unless the latest holds the same bytes.
/// Nothing is ever replaced, and no link is followed out of the folder.
pub(crate) fn write_latest(
    files: &Files,
    folder: &Path,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf, Error> {
    let contents: Contents = &mut |file| file.write_all(bytes);
    match latest(files, folder, stem, extension).filter(|path| holds(files, path, contents)) {
        Some(path) => Ok(path),
        None => add(files, folder, stem, extension, contents),
    }
}

/// `write_latest` for files whose order does not matter: any number that holds the same will do.
pub fn write_numbered(
    files: &Files,
    folder: &Path,
    stem: &str,
    extension: &str,
    contents: Contents,
) -> Result<PathBuf, Error> {
    let numbers = numbers_in(files, folder, stem, extension).into_iter();
    let mut all = numbers.map(|number| folder.join(file_name(stem, number, extension)));
    match all.find(|path| holds(files, path, contents)) {
        Some(path) => Ok(path),
        None => add(files, folder, stem, extension, contents),
    }
}

fn add(
    files: &Files,
    folder: &Path,
    stem: &str,
    extension: &str,
    contents: Contents,
) -> Result<PathBuf, Error> {
    files.make_folder(folder)?;
    // A program called GAME-2 must not pass for a later GAME.
    let is_ambiguous = split_number(stem)
        .is_some_and(|(other, _)| latest(files, folder, other, extension).is_some());
    let highest = numbers_in(files, folder, stem, extension).into_iter().max();
    let first = highest.map_or(1 + u32::from(is_ambiguous), |highest| highest + 1);
    // Another zeddy may be saving too.
    for number in first..=MAX_NUMBER {
        let path = folder.join(file_name(stem, number, extension));
        match files.stream(&path, IfExists::Fail, contents) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == AlreadyExists => {}
            Err(error) => return Err(Error::in_file(folder, error)),
        }
    }
    let problem = format!("its files named {stem} have reached number {MAX_NUMBER}");
    Err(Error::in_file(folder, problem))
}

fn file_name(stem: &str, number: u32, extension: &str) -> String {
    match number {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{number}.{extension}"),
    }
}

/// `GAME-2` as `GAME` and 2.
fn split_number(stem: &str) -> Option<(&str, u32)> {
    let (name, digits) = stem.rsplit_once('-')?;
    let number: u32 = digits.parse().ok()?;
    ((2..=MAX_NUMBER).contains(&number) && digits == number.to_string()).then_some((name, number))
}

fn numbers_in(files: &Files, folder: &Path, stem: &str, extension: &str) -> Vec<u32> {
    let number_of = |name: &str| match name.strip_suffix(extension)?.strip_suffix('.')? {
        found if found == stem => Some(1),
        found => split_number(found).and_then(|(name, number)| (name == stem).then_some(number)),
    };
    let entries = files.list(folder).into_iter().flatten();
    entries
        .filter_map(|entry| number_of(entry.path.file_name()?.to_str()?))
        .collect()
}

/// Whether `path` is an ordinary file, and no link, that has just these contents.
pub(crate) fn holds(files: &Files, path: &Path, contents: Contents) -> bool {
    let is_plain = files
        .metadata(path)
        .is_ok_and(|it| it.kind == FileKind::File && !it.is_link);
    is_plain
        && files.unrecorded().open(path).is_ok_and(|file| {
            let mut rest = Comparison(io::BufReader::new(file));
            contents(&mut rest).is_ok() && rest.0.read(&mut [0]).is_ok_and(|count| count == 0)
        })
}

/// Fails as soon as what is written differs from what is read.
struct Comparison<R>(R);

impl<R: Read> Write for Comparison<R> {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let mut old = vec![0; new.len()];
        self.0.read_exact(&mut old)?;
        (old == new)
            .then_some(new.len())
            .ok_or(io::ErrorKind::InvalidData.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
