//! Expectations about the screen's text and the TV's picture.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use zeddy_basic::screen;
use zeddy_machine::{Border, Picture};
use zeddy_session::Emulator;
use zeddy_session::files::Files;
use zeddy_session::{Pattern, encode_png, paper_picture};
use zeddy_session::{Phrase, Remedy, phrase};

use super::{Facts, Result, differs};
use crate::outcome::Mismatch;
use crate::pictures;
use crate::scenario::shown;
use crate::update::{Snapshot, Target};

fn accept() -> Option<Phrase> {
    Some(phrase![
        "if that is right, run with ",
        Remedy::UpdateSnapshots
    ])
}

pub(crate) fn text(
    emulator: &Emulator,
    pattern: &Pattern,
    row: Option<usize>,
    column: Option<usize>,
) -> Result {
    let cells = screen::cells(&emulator.machine().basic_memory());
    let is_wanted = |place: (usize, usize)| {
        row.is_none_or(|row| row == place.0) && column.is_none_or(|column| column == place.1)
    };
    if pattern.places(&cells).any(is_wanted) {
        return Ok(());
    }
    let mut mismatch = match (row, column) {
        (Some(row), Some(column)) => differs(
            format!("the text at row {row}, column {column}"),
            pattern,
            pattern.counterpart(&cells, row, column),
        ),
        (Some(row), None) => differs(
            format!("row {row}"),
            pattern,
            format!("\"{}\"", screen::row_text(&cells[row])),
        ),
        (None, _) => format!("the text {pattern} is not on the screen").into(),
    };
    if let Some((row, column)) = pattern.places(&cells).next() {
        mismatch.message += &format!("; that text is at row {row}, column {column}");
    } else if let Some((row, column)) = pattern.place_in_either_video(&cells) {
        let found = pattern.counterpart(&cells, row, column);
        mismatch.message += &format!("; row {row} has {found} (lower case means inverse video)");
    }
    Err(mismatch)
}

/// Inverse video counts too: otherwise text in lower case would be absent from almost any screen.
pub(crate) fn absent(emulator: &Emulator, pattern: &Pattern) -> Result {
    match pattern.place_in_either_video(&screen::cells(&emulator.machine().basic_memory())) {
        Some((row, column)) => Err(format!(
            "the text {pattern} should be absent, and is at row {row}, column {column}"
        )
        .into()),
        None => Ok(()),
    }
}

pub(crate) fn inline(
    facts: &Facts,
    expected: &str,
    span: &Range<usize>,
    updates: Option<&mut Vec<Snapshot>>,
) -> Result {
    let target = || Target::Inline(Arc::clone(facts.file), span.clone());
    settle(whole(facts.emulator, expected), updates, || {
        (target(), screen_text(facts.emulator).into())
    })
}

pub(crate) fn snapshot(facts: &Facts, name: &str, updates: Option<&mut Vec<Snapshot>>) -> Result {
    let path = snapshot_path(facts, name);
    let result =
        existing(&path).and_then(|()| whole(facts.emulator, &Files::disk().read_text(&path)?));
    settle(result, updates, || {
        (Target::File(path), screen_text(facts.emulator).into())
    })
}

/// The expected picture's size chooses the border, so any of zeddy's screenshots will do.
pub(crate) fn picture(facts: &Facts, name: &str, updates: Option<&mut Vec<Snapshot>>) -> Result {
    let path = snapshot_path(facts, name);
    let expected = expected_picture(&path);
    let (frame, model) = (
        facts.emulator.machine().next_frame(),
        facts.emulator.machine().model(),
    );
    let border = expected
        .as_ref()
        .ok()
        .and_then(|expected| pictures::border_of(expected, model));
    let found = frame.picture(model, border.unwrap_or(Border::Normal));
    compare_pictures(expected, found, path, updates)
}

pub(crate) fn paper(facts: &Facts, name: &str, updates: Option<&mut Vec<Snapshot>>) -> Result {
    let paper = facts.emulator.machine().paper();
    if paper.is_empty() {
        return Err("nothing was printed".to_owned().into());
    }
    let path = snapshot_path(facts, name);
    let expected = expected_picture(&path);
    compare_pictures(expected, paper_picture(&paper), path, updates)
}

fn compare_pictures(
    expected: std::result::Result<Picture, Mismatch>,
    found: Picture,
    path: PathBuf,
    updates: Option<&mut Vec<Snapshot>>,
) -> Result {
    let result = expected.and_then(|expected| {
        let problem = match (expected.width, expected.height) {
            _ if expected == found => return Ok(()),
            size if size == (found.width, found.height) => {
                format!(
                    "{} pixels differ",
                    pictures::count_differences(&expected, &found)
                )
            }
            (width, height) => {
                format!("it is {width}×{height}, and the machine gives no picture of that size")
            }
        };
        let message = format!("the picture is not as in {}: {problem}", shown(&path));
        Err(Mismatch {
            advice: accept(),
            pictures: Some(Box::new([expected, found.clone()])),
            ..message.into()
        })
    });
    settle(result, updates, || (Target::File(path), encode_png(&found)))
}

/// The screen's rows, each with a line end, without the blank ones at the bottom.
pub(crate) fn screen_text(emulator: &Emulator) -> String {
    text_of(&screen::cells(&emulator.machine().basic_memory()))
}

pub(crate) fn text_of(cells: &screen::Cells) -> String {
    tidy(&cells.map(|row| screen::row_text(&row)).join("\n"))
}

/// Editors add and strip trailing spaces and lines, so those mean nothing.
fn tidy(text: &str) -> String {
    text.trim_end()
        .lines()
        .map(|row| row.trim_end().to_owned() + "\n")
        .collect()
}

/// A row with its number, which is no part of what is compared.
struct Row<'a>((usize, &'a str));

impl PartialEq for Row<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.1 == other.0.1
    }
}

fn whole(emulator: &Emulator, expected: &str) -> Result {
    let (expected, found) = (tidy(expected), screen_text(emulator));
    if expected == found {
        return Ok(());
    }
    let [old, new] =
        [&expected, &found].map(|text| Vec::from_iter(text.lines().enumerate().map(Row)));
    let diff = diff::slice(&old, &new).into_iter().map(|change| {
        let (sign, Row((number, text))) = match change {
            diff::Result::Left(row) => ('-', row),
            diff::Result::Both(_, row) => (' ', row),
            diff::Result::Right(row) => ('+', row),
        };
        format!("{sign} {number:2}│{text}")
    });
    Err(Mismatch {
        message: "the screen is not as expected".into(),
        advice: accept(),
        diff: diff.collect(),
        pictures: Some(Box::new(
            [&expected, &found].map(|text| pictures::of_text(text, emulator.memory())),
        )),
    })
}

fn settle(
    result: Result,
    updates: Option<&mut Vec<Snapshot>>,
    found: impl FnOnce() -> (Target, Vec<u8>),
) -> Result {
    let Some(updates) = updates else {
        return result;
    };
    let (target, contents) = found();
    updates.push(Snapshot {
        target,
        contents,
        has_changed: result.is_err(),
    });
    Ok(())
}

fn expected_picture(
    path: &std::path::Path,
) -> std::result::Result<zeddy_machine::Picture, Mismatch> {
    existing(path)?;
    pictures::read_png(path).map_err(|error| Mismatch {
        advice: Some(phrase![
            "run with ",
            Remedy::UpdateSnapshots,
            " to write it again"
        ]),
        ..error.into()
    })
}

fn existing(path: &std::path::Path) -> Result {
    if Files::disk().exists(path) {
        return Ok(());
    }
    Err(Mismatch {
        advice: Some(phrase![
            "run with ",
            Remedy::UpdateSnapshots,
            " to write it"
        ]),
        ..format!("there is no snapshot {}", shown(path)).into()
    })
}

fn snapshot_path(facts: &Facts, name: &str) -> PathBuf {
    let name = facts
        .variant
        .labels()
        .into_iter()
        .fold(name.to_owned(), |name, (key, value)| {
            let value = value.unwrap_or("default".into());
            // A ROM is known by its file's stem.
            let word = value
                .rsplit(['/', '\\', '$'])
                .next()
                .and_then(|file| file.split('.').next());
            name.replace(&format!("{{{key}}}"), word.unwrap_or_default())
        });
    facts.file.resolve(&name)
}
