//! BASIC lines as the author of a listing knows them: `@loop` or `game.bas:4`.

use std::path::{Path, PathBuf};

use zeddy_basic::listing::{LineName, SourceLines};

use super::spelling::closest;

/// The extensions that mark a file as a listing. Its content is what counts, once it is opened.
pub const LISTING_EXTENSIONS: [&str; 2] = ["bas", "b81"];

/// The text that a program was built from. The default has no lines, and so names all by number.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub path: PathBuf,
    pub lines: SourceLines,
}

impl Listing {
    pub fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into()
    }

    /// Such as `game.bas:4`, for a line whose number is nowhere in the text.
    pub fn place(&self, line: u16) -> Option<String> {
        match self.lines.name(line) {
            LineName::Row(row) => Some(format!("{}:{row}", self.name())),
            LineName::Number(_) => None,
        }
    }

    /// What a message calls a line: `line 10`, or its [place](Self::place).
    pub fn line_name(&self, line: u16) -> String {
        self.place(line).unwrap_or_else(|| format!("line {line}"))
    }

    /// The same among others: `10`, or its place.
    pub fn short_name(&self, line: u16) -> String {
        self.place(line).unwrap_or_else(|| line.to_string())
    }

    /// What [`Self::find`] takes for a line that has no number. A label outlasts more edits than a row.
    pub fn reference(&self, line: u16) -> Option<String> {
        let place = self.place(line)?;
        Some(self.label(line).map_or(place, |label| format!("@{label}")))
    }

    /// A line that has no number, as it was written.
    pub fn written(&self, line: u16) -> Option<&str> {
        self.lines.unnumbered.get(&line).map(String::as_str)
    }

    /// The name in the `@name:` before a line.
    pub fn label(&self, line: u16) -> Option<&str> {
        let mut labels = self.lines.labels.iter();
        labels.find_map(|(name, &number)| (number == line).then_some(name.as_str()))
    }

    /// Whether a text is `@label`, or `FILE:ROW` with this file's name.
    pub fn is_named_in(&self, text: &str) -> bool {
        text.starts_with('@') || self.row_in(text).is_some()
    }

    /// The line that a number, `@label` or `FILE:ROW` stands for.
    pub fn find(&self, text: &str) -> Result<u16, String> {
        let (text, name) = (text.trim(), self.name());
        if let Some(label) = text.strip_prefix('@') {
            let labels = &self.lines.labels;
            let line = labels.get(label).ok_or_else(|| {
                match closest(label, labels.keys().map(String::as_str)) {
                    Some(meant) => format!("there is no label {text}; did you mean @{meant}?"),
                    None => format!("there is no label {text} in {name}"),
                }
            })?;
            let has_line = self.lines.rows.contains_key(line);
            let no_line = || format!("no line follows the label {text}");
            return has_line.then_some(*line).ok_or_else(no_line);
        }
        match self.row_in(text).map(str::parse) {
            Some(Ok(row)) => (self.lines.line_from(row).map(|(line, _)| line))
                .ok_or_else(|| format!("there is no BASIC line at or after {text}")),
            _ => text.parse().map_err(|_| {
                format!("`{text}` is not a line; give its number, its @label or {name}:ROW")
            }),
        }
    }

    fn row_in<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (file, row) = text.rsplit_once(':')?;
        let file = Path::new(file.trim().trim_matches('"'));
        (file.file_name()? == self.path.file_name()?).then_some(row.trim())
    }
}
