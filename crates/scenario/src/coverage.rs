//! Which lines of each listing the scenarios ran, as LCOV.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use zeddy_basic::charset::token;
use zeddy_basic::{image, program};
use zeddy_emulator::internal::{Origin, Source};

use crate::scenario::shown;

/// The counts for each listing that is a file. Tapes and built-in programs have no text to mark.
#[derive(Debug, Default)]
pub struct Coverage {
    listings: BTreeMap<PathBuf, BTreeMap<u16, Line>>,
}

#[derive(Debug)]
struct Line {
    /// Its line in the text file.
    row: usize,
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
                    .filter_map(|line| Some((line.number, *source_lines.get(&line.number)?)));
                rows.map(|(number, row)| (number, Line { row, runs: 0 }))
                    .collect()
            });
        for (number, runs) in counts {
            lines.entry(*number).and_modify(|line| line.runs += runs);
        }
    }

    /// Each listing's name, its count of lines, and the numbers of those that never ran.
    pub fn listings(&self) -> impl Iterator<Item = (String, usize, Vec<u16>)> {
        self.listings.iter().map(|(path, lines)| {
            let missed = lines
                .iter()
                .filter(|(_, line)| line.runs == 0)
                .map(|(number, _)| *number);
            (shown(path), lines.len(), missed.collect())
        })
    }

    pub fn to_lcov(&self) -> String {
        let mut lcov = String::new();
        for (path, lines) in &self.listings {
            // Where BASIC lines share a row of the text, the row is as good as its worst.
            let mut rows = BTreeMap::new();
            for &Line { row, runs } in lines.values() {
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

/// One name for a file however scenarios reach it, and the one that coverage services expect.
fn from_current_folder(path: &Path) -> PathBuf {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let inside = Path::new(".")
        .canonicalize()
        .ok()
        .and_then(|folder| path.strip_prefix(folder).ok().map(Path::to_owned));
    inside.unwrap_or(path)
}
