//! Rewriting snapshots. Nothing is written until every scenario has run, so no scenario sees
//! another's changes and the result does not depend on their order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use zeddy_basic::text::decode;
use zeddy_session::Error;
use zeddy_session::files::Files;

use crate::scenario::{File, shown};

/// What one scenario found for one snapshot.
pub(crate) struct Snapshot {
    pub target: Target,
    pub contents: Vec<u8>,
    pub has_changed: bool,
}

pub(crate) enum Target {
    File(PathBuf),
    /// A string in a scenario file.
    Inline(Arc<File>, Range<usize>),
}

/// A file, and for a string in a scenario its offset.
type Key = (PathBuf, Option<usize>);

#[derive(Default)]
pub(crate) struct Updates {
    /// The checksum of what was first found for each snapshot, and who found it.
    claims: BTreeMap<Key, (u32, String)>,
    changes: BTreeMap<Key, Snapshot>,
}

impl Updates {
    /// Takes a scenario's snapshot, unless an earlier scenario found something else for it.
    pub(crate) fn claim(&mut self, snapshot: Snapshot, claimant: &str) -> Result<(), String> {
        let key = match &snapshot.target {
            Target::File(path) => (path.clone(), None),
            Target::Inline(file, span) => (file.path.clone(), Some(span.start)),
        };
        let checksum = crc32fast::hash(&snapshot.contents);
        let (first_checksum, first) = self
            .claims
            .entry(key.clone())
            .or_insert_with(|| (checksum, claimant.into()));
        if *first_checksum != checksum {
            self.changes.remove(&key);
            return Err(format!(
                "the snapshot in {} was not updated, since this screen differs from that of `{first}`; \
                 give each its own file, as in snapshot = \"screen-{{seed}}.txt\"",
                shown(&key.0)
            ));
        }
        if snapshot.has_changed && first == claimant {
            self.changes.insert(key, snapshot);
        }
        Ok(())
    }

    /// Gives the name of each file that was written, or the reason why it could not be.
    pub(crate) fn write(self) -> Vec<Result<String, Error>> {
        let mut results = Vec::new();
        let mut edited = BTreeMap::new();
        // From the end backwards, so that an edit moves no span that is still to come.
        for Snapshot {
            target, contents, ..
        } in self.changes.into_values().rev()
        {
            match target {
                Target::File(path) => results.push(write_file(path, &contents)),
                Target::Inline(file, span) => {
                    let (_, text) = edited
                        .entry(file.path.clone())
                        .or_insert_with(|| (Arc::clone(&file), file.text.clone()));
                    let line_end = if file.text.contains("\r\n") {
                        "\r\n"
                    } else {
                        "\n"
                    };
                    text.replace_range(
                        span,
                        &quote_screen(&String::from_utf8_lossy(&contents)).replace('\n', line_end),
                    );
                }
            }
        }
        results.reverse();
        results.extend(
            edited
                .into_values()
                .map(|(file, text)| rewrite_scenario(&file, &text)),
        );
        results
    }
}

/// A screen as a TOML string. It needs no escapes, since the ZX81 has no apostrophe.
pub(crate) fn quote_screen(screen: &str) -> String {
    format!("'''\n{screen}'''")
}

fn write_file(path: PathBuf, contents: &[u8]) -> Result<String, Error> {
    Files::disk().store(&path, contents).map(|()| shown(&path))
}

fn rewrite_scenario(file: &File, text: &str) -> Result<String, Error> {
    if decode(&Files::disk().read_bytes(&file.path)?) != file.text {
        return Err(Error::in_file(
            &file.path,
            "it was edited during the run, so it was left alone; run again",
        ));
    }
    write_file(file.path.clone(), text.as_bytes())
}
