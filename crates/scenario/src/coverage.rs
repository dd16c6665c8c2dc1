//! Which lines of each listing and source file the scenarios ran, as LCOV.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use zeddy_basic::charset::token;
use zeddy_basic::{image, program};
use zeddy_debug::CodeProfile;
use zeddy_session::files::Files;
use zeddy_session::{Origin, Session, Source};

use crate::scenario::{Expectation, Scenario, shown};

pub(crate) type SourceCounts = BTreeMap<PathBuf, BTreeMap<u32, u64>>;

/// The counts for each listing that is a file, and for each source file of machine code.
#[derive(Debug, Default)]
pub struct Coverage {
    listings: BTreeMap<PathBuf, BTreeMap<u32, Line>>,
    /// Why some lines of machine code may be missing.
    pub(crate) notes: BTreeSet<String>,
}

#[derive(Debug)]
struct Line {
    /// Its line in the text file.
    row: usize,
    /// It has no number in the file.
    is_unnumbered: bool,
    runs: u64,
}

impl Coverage {
    pub(crate) fn add(&mut self, source: &Source, counts: &BTreeMap<u16, u64>) {
        let (Some(path), Origin::Listing { source_lines }) = (&source.path, &source.origin) else {
            return;
        };
        let lines = self
            .listings
            .entry(from_current_folder(path))
            .or_insert_with(|| {
                let memory = image::to_memory(source.program().image());
                // A GOSUB often lands just past a REM, which is no reason to call that untested.
                let statements =
                    program::lines(&memory).filter(|line| line.bytes.first() != Some(&token::REM));
                let rows = statements
                    .filter_map(|line| Some((line.number, *source_lines.rows.get(&line.number)?)));
                rows.map(|(number, row)| {
                    let is_unnumbered = source_lines.unnumbered.contains_key(&number);
                    (
                        number.into(),
                        Line {
                            row,
                            is_unnumbered,
                            runs: 0,
                        },
                    )
                })
                .collect()
            });
        for (number, runs) in counts {
            lines
                .entry((*number).into())
                .and_modify(|line| line.runs += runs);
        }
    }

    pub(crate) fn add_sources(&mut self, files: SourceCounts) {
        for (path, counts) in files {
            let lines = self.listings.entry(from_current_folder(&path)).or_default();
            for (number, runs) in counts {
                let row = number as usize;
                lines
                    .entry(number)
                    .or_insert(Line {
                        row,
                        is_unnumbered: false,
                        runs: 0,
                    })
                    .runs += runs;
            }
        }
    }

    /// Each listing's name, its count of lines, and the numbers of those that never ran.
    pub fn listings(&self) -> impl Iterator<Item = (String, usize, Vec<u32>)> {
        self.listings.iter().map(|(path, lines)| {
            let missed = lines
                .iter()
                .filter(|(_, line)| line.runs == 0)
                .map(|(number, _)| *number);
            (shown(path), lines.len(), missed.collect())
        })
    }

    /// What the author of one of those listings calls a line: its number, or `game.bas:4`.
    pub(crate) fn line_name(&self, listing: &str, number: u32) -> String {
        let found = self
            .listings
            .iter()
            .find(|(path, _)| shown(path) == listing);
        let place = found.and_then(|(path, lines)| {
            let line = lines.get(&number).filter(|line| line.is_unnumbered)?;
            Some(format!("{}:{}", path.file_name()?.display(), line.row))
        });
        place.unwrap_or_else(|| number.to_string())
    }

    pub fn to_lcov(&self) -> String {
        let mut lcov = String::new();
        for (path, lines) in &self.listings {
            // Where BASIC lines share a row of the text, the row is as good as its worst.
            let mut rows = BTreeMap::new();
            for &Line { row, runs, .. } in lines.values() {
                rows.entry(row)
                    .and_modify(|least: &mut u64| *least = runs.min(*least))
                    .or_insert(runs);
            }
            let _ = writeln!(lcov, "TN:\nSF:{}", shown(path));
            lcov.extend(rows.iter().map(|(row, runs)| format!("DA:{row},{runs}\n")));
            let hit = rows.values().filter(|&&runs| runs > 0).count();
            let _ = writeln!(lcov, "LF:{}\nLH:{hit}\nend_of_record", rows.len());
        }
        lcov
    }
}

/// Follows machine code from now on, if its lines are to be covered or its stack is checked.
/// Gives the notes on its symbol files.
pub(crate) fn follow_code(
    session: &mut Session,
    scenario: &Scenario,
    is_covered: bool,
) -> Vec<String> {
    session.emulator.take_notices();
    let program = session
        .emulator
        .source()
        .and_then(|source| source.path.clone());
    let load = || {
        zeddy_debug::toolchain::load(
            &mut session.emulator,
            program.as_deref(),
            &scenario.symbol_files,
        )
        .ok()
    };
    let info = is_covered.then(load).flatten().unwrap_or_default();
    let wants_stack = scenario.expects(|it| matches!(it, Expectation::StackDepth(_)));
    let wants_memory = scenario.expects(|it| matches!(it, Expectation::FreeMemory(_)));
    if !info.source_map.is_empty() || wants_stack || wants_memory {
        let mut profile = CodeProfile::new(info);
        if wants_memory {
            profile.measure_free_memory();
        }
        session.add_observer(profile);
    }
    let notes = session.emulator.take_notices();
    notes.iter().map(ToString::to_string).collect()
}

/// One name for a file however scenarios reach it, and the one that coverage services expect.
fn from_current_folder(path: &Path) -> PathBuf {
    let [path, folder] = [path, Path::new(".")].map(|it| Files::disk().resolve(it));
    path.strip_prefix(folder).unwrap_or(&path).into()
}
