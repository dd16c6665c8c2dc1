//! Opening the files that a command is given: one, many, or all that a folder holds.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use zeddy_session::{Error, Options};
use zeddy_session::{Source, is_named_as_program};
use zeddy_tape::Progress;

use crate::status::{Status, notice_of, say};

/// A file that is read sooner than this needs no progress bar.
const PATIENCE: Duration = Duration::from_millis(200);

/// One of [`Source`]'s ways to open a file.
type Opener = fn(&Path, &Options, &mut dyn FnMut(Progress)) -> Result<Source, Error>;

/// [`Source::open`], with a progress bar on a terminal while a long recording is decoded.
// Every run starts here. Unoptimised, it would call generic code from all over the program.
#[inline]
pub(crate) fn open(path: &Path, options: &Options) -> Result<Source, Error> {
    open_by(Source::open_with_progress, path, options)
}

#[inline]
fn open_by(opener: Opener, path: &Path, options: &Options) -> Result<Source, Error> {
    let start = Instant::now();
    let mut bar = None;
    let source = opener(path, options, &mut |progress| {
        if start.elapsed() >= PATIENCE {
            let bar = bar.get_or_insert_with(|| progress_bar(path));
            bar.set_length(progress.total_bytes);
            bar.set_position(progress.done_bytes);
        }
    });
    bar.inspect(ProgressBar::finish_and_clear);
    source
}

fn progress_bar(path: &Path) -> ProgressBar {
    let style = ProgressStyle::with_template("listening to {msg} {wide_bar} {percent}%");
    let name = zeddy_session::printable_line(path.file_name().unwrap_or_default().display());
    ProgressBar::no_length()
        .with_style(style.expect("the template is valid"))
        .with_message(name)
}

/// Whether the paths call for a heading above each file's output, and a count at the end.
pub(crate) fn is_many(paths: &[PathBuf]) -> bool {
    !matches!(paths, [path] if !path.is_dir())
}

/// Opens each file, shows its notes, and hands it to `action`.
///
/// Among many files a bad one is reported and passed. The count then says how many were
/// `done`, which is a word such as "converted".
pub(crate) fn each(
    paths: &[PathBuf],
    options: &Options,
    done: &str,
    action: impl FnMut(&Source) -> anyhow::Result<()>,
) -> anyhow::Result<Status> {
    each_by(Source::open_with_progress, paths, options, done, action)
}

/// [`each`], where a damaged program gives its whole lines. It still counts as a failure.
pub(crate) fn each_salvaged(
    paths: &[PathBuf],
    options: &Options,
    done: &str,
    action: impl FnMut(&Source) -> anyhow::Result<()>,
) -> anyhow::Result<Status> {
    each_by(Source::salvage, paths, options, done, action)
}

fn each_by(
    opener: Opener,
    paths: &[PathBuf],
    options: &Options,
    done: &str,
    mut action: impl FnMut(&Source) -> anyhow::Result<()>,
) -> anyhow::Result<Status> {
    let open = |path: &Path| open_by(opener, path, options);
    let mut act = |source: Source| {
        source.notes.iter().for_each(say);
        action(&source).map(|()| {
            if source.is_salvaged {
                Status::Failure
            } else {
                Status::Success
            }
        })
    };
    if !is_many(paths) {
        return act(open(&paths[0])?);
    }

    // The whole list is made first, so that files written meanwhile are not taken as input.
    let mut entries = Vec::new();
    paths
        .iter()
        .for_each(|path| gather(path, true, &mut entries));
    let (mut good, mut bad, mut skipped) = (0, 0, 0);
    for entry in entries {
        let opened = match entry {
            Entry::Program(path) => open(&path),
            Entry::Unreadable(error) => Err(error),
            Entry::Other(path) => match open(&path) {
                Ok(source) => Ok(source),
                Err(_) => {
                    skipped += 1;
                    continue;
                }
            },
        };
        match opened.map_err(anyhow::Error::from).and_then(&mut act) {
            Ok(Status::Success) => good += 1,
            Ok(_) => bad += 1,
            // Files have errors of their own type, so this is standard output.
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(error) => {
                say(notice_of(&error));
                bad += 1;
            }
        }
    }

    let mut summary = format!("{}: {good} {done}, {bad} failed", count(good + bad, "file"));
    if skipped > 0 {
        summary += &format!(
            "; skipped {} with no ZX81 program",
            count(skipped, "other file")
        );
    }
    say(summary);
    Ok(if bad == 0 && good > 0 {
        Status::Success
    } else {
        Status::Failure
    })
}

/// A number with its noun: "1 file", "2 files".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The files that are named, and those in the named folders that are named as programs. A folder
/// that cannot be read comes with its error.
pub(crate) fn named_as_programs(paths: &[PathBuf]) -> Vec<(PathBuf, Option<Error>)> {
    let of_path = |path: &PathBuf| {
        let mut entries = Vec::new();
        gather(path, true, &mut entries);
        Vec::from_iter(entries.into_iter().filter_map(|entry| match entry {
            Entry::Program(path) => Some((path, None)),
            Entry::Unreadable(error) => Some((path.clone(), Some(error))),
            Entry::Other(_) => None,
        }))
    };
    paths.iter().flat_map(of_path).collect()
}

enum Entry {
    /// Named by the user, or by its extension, so it is a fault if it is no program.
    Program(PathBuf),
    /// Anything else in a folder. Its content may yet show it to be a program.
    Other(PathBuf),
    Unreadable(Error),
}

fn gather(path: &Path, named_by_user: bool, entries: &mut Vec<Entry>) {
    // A link to a folder may lead round in a circle.
    if path.is_dir() && (named_by_user || !path.is_symlink()) {
        match visible_children(path) {
            Ok(children) => children
                .iter()
                .for_each(|child| gather(child, false, entries)),
            Err(error) => entries.push(Entry::Unreadable(Error::in_file(path, error))),
        }
    } else if named_by_user || (path.is_file() && is_named_as_program(path)) {
        entries.push(Entry::Program(path.to_owned()));
    } else if path.is_file() {
        entries.push(Entry::Other(path.to_owned()));
    }
}

fn visible_children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut children = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            children.push(entry.path());
        }
    }
    children.sort();
    Ok(children)
}
