//! The BASIC program as a source for the editor: the listing's own file, or a tape's lines as text.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use zeddy_basic::program;
use zeddy_session::Emulator;
use zeddy_session::Origin;
use zeddy_session::files::Files;

use crate::client::Reply;
use zeddy_debug::stacks;

const REFERENCE: u32 = 1;

#[derive(Default)]
pub(crate) struct Listing {
    source: Value,
    /// For each BASIC line, the line of the text where it begins, from 1.
    rows: BTreeMap<u16, u32>,
    /// Only if there is no file.
    text: Option<String>,
}

impl Listing {
    /// The program must have been loaded.
    pub fn of(emulator: &Emulator) -> Self {
        let source = emulator.source();
        if let Some(source) = source
            && let (Some(path), Origin::Listing { source_lines }) = (&source.path, &source.origin)
        {
            let rows = source_lines.iter().map(|(&line, &row)| (line, row as u32));
            let path = std::path::absolute(path).unwrap_or(path.clone());
            return Self {
                source: source_at(&path),
                rows: rows.collect(),
                text: None,
            };
        }
        let memory = &emulator.machine().basic_memory();
        let numbers: Vec<u16> = program::lines(memory).map(|line| line.number).collect();
        let name = source.and_then(|source| Path::new(&source.name).file_stem());
        let name = format!(
            "{}.bas",
            name.map_or("program".into(), |it| it.to_string_lossy())
        );
        Self {
            source: json!({"name": name, "sourceReference": REFERENCE, "origin": "listed from the tape"}),
            text: Some(
                numbers
                    .iter()
                    .map(|&line| stacks::line_text(memory, line) + "\n")
                    .collect(),
            ),
            rows: numbers.into_iter().zip(1..).collect(),
        }
    }

    /// Whether a source that the editor names is this one.
    pub fn is(&self, source: &Value) -> bool {
        let real = |source: &Value| {
            Files::disk()
                .real_path(source["path"].as_str()?.as_ref())
                .ok()
        };
        match self.text {
            Some(_) => source["sourceReference"] == REFERENCE,
            None => real(source).is_some() && real(source) == real(&self.source),
        }
    }

    pub fn place(&self, line: u16) -> Option<(Value, u32)> {
        Some((self.source.clone(), *self.rows.get(&line)?))
    }

    /// The first BASIC line that begins at or after a line of the text, and where it begins.
    pub fn line_from(&self, row: u32) -> Option<(u16, u32)> {
        let later = self.rows.iter().filter(|(_, first)| **first >= row);
        later
            .min_by_key(|(_, first)| **first)
            .map(|(&line, &row)| (line, row))
    }

    pub fn content(&self) -> Reply {
        let text = self
            .text
            .as_ref()
            .ok_or("the listing is a file, which the editor can read")?;
        Ok(json!({"content": text, "mimeType": "text/x-zx81-basic"}))
    }
}

pub(crate) fn source_at(path: &Path) -> Value {
    let (name, path) = (path.file_name().unwrap_or_default(), path.to_string_lossy());
    // Editors on Windows don't know a file by the long form of its path.
    json!({"name": name.to_string_lossy(), "path": path.strip_prefix(r"\\?\").unwrap_or(&path)})
}
