//! `#!` lines, which carry what a tape holds besides its lines. Where zx81-bastop has a
//! directive for the job, ours is the same.

use std::ops::Range;

use super::escapes;
use crate::diagnostic::Findings;
use crate::dialect::Dialect;
use crate::import::passage::Passage;
use crate::import::rows::{Row, is_binary_line};
use crate::screen::{self, Cells};
use crate::syntax::{self, Finding};
use crate::sysvars::{self, SystemVariable};
use crate::{charset, image};

#[derive(Default)]
pub(crate) struct Directives<'a> {
    /// Whether there were any.
    pub any: bool,
    pub binary_lines: Vec<&'a Row>,
    /// Where each rule is that `#!allow` names. They mean nothing to a build.
    pub allowed: Vec<Range<usize>>,
    pub dialect: Option<Dialect>,
    /// A line's number or `@label`.
    pub autostart: Option<(&'a str, &'a Passage)>,
    pub margin: Option<u8>,
    /// Lines stay in the order written, may share a number, and may go up to 16383.
    pub exact_numbering: bool,
    /// Bytes between the last line and the display file.
    pub program_tail: Vec<u8>,
    pub collapsed_screen: bool,
    screen_rows: Vec<&'a Passage>,
    /// The whole display file, for one that is not 24 rows of text.
    pub display_bytes: Option<Vec<u8>>,
    pub variables: Vec<u8>,
    /// The image's last byte, if it is not the variables' end marker.
    pub last_byte: Option<u8>,
    pub system_variables: Vec<(&'static SystemVariable, Setting)>,
}

/// A value for a system variable.
pub(crate) enum Setting {
    Bytes(Vec<u8>),
    /// An address this far past D_FILE, so that it follows an edit of the program.
    PastDisplayFile(u16),
}

pub(crate) const ALLOW: &str = "#!allow";
pub(crate) const SCREEN_ROW: &str = "#!dfile:";

pub(crate) fn read<'a>(rows: &'a [Row], findings: &mut Findings) -> Directives<'a> {
    let (binary_lines, lines): (_, Vec<_>) =
        rows.iter().partition(|row| is_binary_line(row.text()));
    let mut directives = Directives {
        binary_lines,
        any: lines.iter().any(|row| !row.text().starts_with(ALLOW)),
        ..Directives::default()
    };
    for Row { passage: line, .. } in lines {
        let text = &line.text["#!".len()..];
        let (name, value) = text.split_once([':', '=', ' ']).unwrap_or((text, ""));
        match directives.obey(name.trim(), value.trim(), line) {
            Ok(true) => {}
            Ok(false) => findings.note(line.finding("skipped: zeddy has no such directive")),
            Err(message) => findings.error(line.finding(message)),
        }
    }
    directives
}

impl<'a> Directives<'a> {
    /// A tape may have no lines; its listing then has at least a directive.
    pub(crate) fn allows_empty_program(&self) -> bool {
        self.dialect.is_some() || !self.variables.is_empty() || !self.binary_lines.is_empty()
    }

    /// Acts on one directive, and tells whether its name is known.
    fn obey(&mut self, name: &str, value: &'a str, line: &'a Passage) -> Result<bool, String> {
        match name {
            "dialect" => self.dialect = Some(value.parse::<Dialect>().map_err(|e| e.to_string())?),
            "basic-start" if value.starts_with('@') || value.parse::<u16>().is_ok() => {
                self.autostart = Some((value, line));
            }
            "basic-start" => {
                return Err("expected a line number or a @label: #!basic-start=10".into());
            }
            "model" => {
                self.margin = Some(match &*value.to_ascii_lowercase() {
                    "zx81" => sysvars::MARGIN_50_HZ,
                    "ts1000" => sysvars::MARGIN_60_HZ,
                    _ => return Err("expected #!model=zx81 or #!model=ts1000".to_owned()),
                });
            }
            "allow" if value.is_empty() => return Err("name a rule: #!allow unreachable".into()),
            "allow" => {
                let mut start = line.text.trim_end().len() - value.len();
                for name in value.split([' ', ',']) {
                    let span = line.source_span(start..start + name.len());
                    self.allowed.extend((!name.is_empty()).then_some(span));
                    start += name.len() + 1;
                }
            }
            "exact-numbering" => self.exact_numbering = true,
            "program-tail" => self.program_tail.extend(byte_list(value)?),
            "dfile-collapsed" => self.collapsed_screen = true,
            "dfile" if line.text.starts_with(SCREEN_ROW) => self.screen_rows.push(line),
            "dfile-bytes" => self
                .display_bytes
                .get_or_insert_default()
                .extend(byte_list(value)?),
            "basic-vars" => self.variables.extend(byte_list(value)?),
            "last-byte" => self.last_byte = Some(value.parse().map_err(|_| "expected 0 to 255")?),
            "system-vars" => self.system_variables.push(setting(value)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The screen that the `#!dfile:` rows draw.
    pub(crate) fn screen(&self, dialect: Dialect, findings: &mut Findings) -> Cells {
        let mut cells = [[charset::SPACE; screen::COLUMNS]; screen::ROWS];
        if let Some(extra) = self.screen_rows.get(screen::ROWS) {
            findings.error(extra.finding("the screen has only 24 rows"));
        }
        for (row, line) in cells.iter_mut().zip(&self.screen_rows) {
            let line = line.part(SCREEN_ROW.len()..line.text.len());
            let mut read = escapes::read_text(line.text.trim_end(), dialect);
            for (column, symbol) in read.symbols.iter().enumerate() {
                read.errors.extend(syntax::foreign_character(symbol, true));
                let Some(cell) = row.get_mut(column) else {
                    read.errors.push(Finding::new(
                        symbol.span.clone(),
                        "a row has only 32 columns",
                    ));
                    break;
                };
                *cell = symbol.code;
            }
            read.errors
                .into_iter()
                .for_each(|error| findings.error(line.locate(error)));
        }
        cells
    }
}

fn byte_list(text: &str) -> Result<Vec<u8>, &'static str> {
    let inside = text
        .strip_prefix('[')
        .and_then(|text| text.strip_suffix(']'));
    let values = inside.map(|inside| inside.split(',').map(str::trim).filter(|v| !v.is_empty()));
    values
        .and_then(|values| values.map(|value| value.parse().ok()).collect())
        .ok_or("expected bytes from 0 to 255 in brackets, such as [102,131,96,0,0,0]")
}

/// Reads `NAME=5`, `NAME=[1,2]` or `NAME=D_FILE+5`.
fn setting(text: &str) -> Result<(&'static SystemVariable, Setting), String> {
    let (name, value) = text
        .split_once('=')
        .ok_or("expected a setting such as SEED=1")?;
    let (name, value) = (name.trim(), value.trim());
    let variable = sysvars::find(name)
        .filter(|variable| variable.address >= image::START)
        .ok_or_else(|| format!("a tape has no system variable called {name}"))?;
    let setting = match (value.strip_prefix("D_FILE+"), variable.size) {
        _ if value.starts_with('[') => Some(byte_list(value)?)
            .filter(|bytes| bytes.len() <= variable.size.into())
            .map(Setting::Bytes),
        (Some(offset), 2) => offset.parse().ok().map(Setting::PastDisplayFile),
        (None, 2) => value
            .parse()
            .ok()
            .map(|word: u16| Setting::Bytes(word.to_le_bytes().into())),
        _ => value.parse().ok().map(|byte| Setting::Bytes(vec![byte])),
    };
    let size = if variable.size == 1 {
        "1 byte".to_owned()
    } else {
        format!("{} bytes", variable.size)
    };
    Ok((
        variable,
        setting.ok_or_else(|| format!("this is no value for {name}, which has {size}"))?,
    ))
}
