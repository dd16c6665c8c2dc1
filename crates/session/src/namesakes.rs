//! Files that are named for a program, and never replaced: GAME.p, then GAME-2.p, GAME-3.p...
//! The highest number is the latest.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind::AlreadyExists, Read, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// A bound on what a program that saves in an endless loop can leave behind.
const MOST_NAMESAKES: u32 = 999;

/// A file name, less its extension, for a program of this name.
pub fn file_stem_for(name: &str) -> String {
    const WINDOWS_DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];
    let harmless = |(place, sign): (usize, char)| {
        let kept = sign.is_ascii_alphanumeric() || (place > 0 && " -+()".contains(sign));
        if kept { sign } else { '_' }
    };
    let stem: String = name.trim().chars().enumerate().map(harmless).collect();
    let letters = stem
        .strip_suffix(|sign: char| sign.is_ascii_digit())
        .unwrap_or(&stem);
    if stem.is_empty() || WINDOWS_DEVICES.contains(&letters) {
        stem + "_"
    } else {
        stem
    }
}

/// The file that [`write_new`] last wrote under this name, if it is still there.
pub(crate) fn latest(folder: &Path, stem: &str, extension: &str) -> Option<PathBuf> {
    let highest = numbers_in(folder, stem, extension).into_iter().max()?;
    Some(folder.join(file_name(stem, highest, extension))).filter(|path| path.is_file())
}

/// Writes STEM.EXTENSION in `folder`, or the next number, unless the latest holds the same bytes.
/// Nothing is ever replaced, and no link is followed out of the folder.
pub(crate) fn write_new(
    folder: &Path,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf, Error> {
    let latest = latest(folder, stem, extension);
    add(folder, stem, extension, latest, |file| {
        file.write_all(bytes)
    })
}

/// `write_new` for contents that are made bit by bit, and whose order does not matter: any
/// namesake that holds the same bytes will do.
pub fn stream_new(
    folder: &Path,
    stem: &str,
    extension: &str,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<PathBuf, Error> {
    let numbers = numbers_in(folder, stem, extension).into_iter();
    let all = numbers.map(|number| folder.join(file_name(stem, number, extension)));
    add(folder, stem, extension, all, write)
}

/// Adds the next namesake, unless one of `earlier` holds the same bytes.
fn add(
    folder: &Path,
    stem: &str,
    extension: &str,
    earlier: impl IntoIterator<Item = PathBuf>,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<PathBuf, Error> {
    let fail = |error: io::Error| Error::in_file(folder, error);
    std::fs::create_dir_all(folder).map_err(|error| match error.kind() {
        AlreadyExists => Error::in_file(folder, "this is a file, not a folder"),
        _ => fail(error),
    })?;
    let mut file = crate::files::temporary_in(folder).map_err(fail)?;
    write(file.as_file_mut()).map_err(fail)?;
    let is_same = |path: &PathBuf| are_equal(path, file.path()).unwrap_or(false);
    if let Some(path) = earlier.into_iter().find(is_same) {
        return Ok(path);
    }
    let taken = numbers_in(folder, stem, extension);
    // A program called GAME-2 must not pass for a later GAME.
    let is_ambiguous =
        split_number(stem).is_some_and(|(other, _)| latest(folder, other, extension).is_some());
    let first = taken
        .iter()
        .max()
        .map_or(1 + u32::from(is_ambiguous), |highest| highest + 1);
    file.as_file().sync_all().map_err(fail)?;
    // Another zeddy may be saving too.
    for number in first..=MOST_NAMESAKES {
        let path = folder.join(file_name(stem, number, extension));
        match file.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(refused) if refused.error.kind() == AlreadyExists => file = refused.file,
            Err(refused) => return Err(Error::in_file(&path, refused.error)),
        }
    }
    let problem = format!("its files named {stem} have reached number {MOST_NAMESAKES}");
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
    ((2..=MOST_NAMESAKES).contains(&number) && digits == number.to_string())
        .then_some((name, number))
}

fn numbers_in(folder: &Path, stem: &str, extension: &str) -> Vec<u32> {
    let number_of = |name: &str| match name.strip_suffix(extension)?.strip_suffix('.')? {
        found if found == stem => Some(1),
        found => split_number(found).and_then(|(name, number)| (name == stem).then_some(number)),
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries
        .filter_map(|entry| number_of(entry.file_name().to_str()?))
        .collect()
}

fn are_equal(old: &Path, new: &Path) -> io::Result<bool> {
    let held = old.symlink_metadata()?;
    if !held.is_file() || held.len() != new.metadata()?.len() {
        return Ok(false);
    }
    let bytes = |path| File::open(path).map(|file| BufReader::new(file).bytes().map(Result::ok));
    Ok(bytes(old)?.eq(bytes(new)?))
}
