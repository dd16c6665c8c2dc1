//! The directives for what an image holds besides its lines.

use super::line;
use crate::charset::{self, SPACE, token};
use crate::compile::directives::SCREEN_ROW;
use crate::dialect::Dialect;
use crate::image::{self, Parts};
use crate::program::Line;
use crate::sysvars::{self, SystemVariable};
use crate::{screen, variables};

const BYTES_A_LINE: usize = 24;

/// System variables that a program in plain BASIC can notice after it has loaded.
const NOTICEABLE: [u16; 7] = [
    sysvars::DF_CC,
    sysvars::DF_SZ,
    sysvars::MARGIN,
    sysvars::NXTLIN,
    sysvars::SEED,
    sysvars::S_POSN,
    sysvars::CDFLAG,
];

/// System variables that point past the program, and so move when it is edited.
const MOVING: [u16; 7] = [
    sysvars::DF_CC,
    sysvars::DEST,
    sysvars::CH_ADD,
    sysvars::X_PTR,
    sysvars::STKBOT,
    sysvars::STKEND,
    sysvars::NXTLIN,
];

/// An image cut at D_FILE and VARS, wherever they point.
pub(super) struct Sections<'a> {
    pub image: &'a [u8],
    pub program: &'a [u8],
    display_file: &'a [u8],
    pub variables: &'a [u8],
}

impl<'a> Sections<'a> {
    /// The image must go at least a byte past the system variables.
    pub(super) fn of(image: &'a [u8]) -> Self {
        let end = image.len() - 1;
        let target = |pointer| image::offset(word(image, pointer).max(sysvars::PROGRAM)).min(end);
        let d_file = target(sysvars::D_FILE);
        let vars = target(sysvars::VARS).max(d_file);
        Self {
            image,
            program: &image[image::SYSTEM_SIZE..d_file],
            display_file: &image[d_file..vars],
            variables: &image[vars..end],
        }
    }
}

fn word(image: &[u8], address: u16) -> u16 {
    u16::from_le_bytes([
        image[image::offset(address)],
        image[image::offset(address + 1)],
    ])
}

pub(super) fn write(sections: &Sections, lines: &[Line], tail: &[u8], dialect: Dialect) -> String {
    let mut directives = byte_lines("program-tail", tail);

    let next_line = word(sections.image, sysvars::NXTLIN);
    let is_first_with_number =
        |start: &&Line| lines.iter().find(|line| line.number == start.number) == Some(start);
    let start = lines
        .iter()
        .find(|line| line.address == next_line)
        .filter(is_first_with_number);
    directives.extend(start.map(|line| format!("#!basic-start={}", line.number)));

    let mut margin = sysvars::MARGIN_60_HZ;
    if sections.image[image::offset(sysvars::MARGIN)] == sysvars::MARGIN_50_HZ {
        margin = sysvars::MARGIN_50_HZ;
        directives.push("#!model=zx81".to_owned());
    }
    directives.extend(screen_lines(sections.display_file, dialect));
    directives.extend(variable_lines(sections.variables));
    if let Some(last) = sections
        .image
        .last()
        .filter(|&&last| last != variables::END_MARKER)
    {
        directives.push(format!("#!last-byte={last}"));
    }

    let parts = Parts {
        program: sections.program,
        display_file: sections.display_file,
        variables: sections.variables,
        autostart: start.map(|line| line.address),
        margin,
    };
    directives.extend(system_lines(sections, &parts.assemble(), lines, tail));
    directives
        .into_iter()
        .map(|directive| directive + "\n")
        .collect()
}

fn byte_list(bytes: &[u8]) -> String {
    format!(
        "[{}]",
        bytes
            .iter()
            .map(u8::to_string)
            .collect::<Vec<_>>()
            .join(",")
    )
}

fn byte_lines(name: &str, bytes: &[u8]) -> Vec<String> {
    bytes
        .chunks(BYTES_A_LINE)
        .map(|chunk| format!("#!{name}:{}", byte_list(chunk)))
        .collect()
}

fn screen_lines(file: &[u8], dialect: Dialect) -> Vec<String> {
    let cells = screen::cells_of(file);
    let is_text = cells
        .as_flattened()
        .iter()
        .all(|&code| charset::is_displayable(code));
    let mut lines = if is_text && file == screen::display_file(&cells, false) {
        Vec::new()
    } else if is_text && file == screen::display_file(&cells, true) {
        vec!["#!dfile-collapsed".to_owned()]
    } else if file.is_empty() {
        return vec!["#!dfile-bytes:[]".to_owned()];
    } else {
        return byte_lines("dfile-bytes", file);
    };
    let used = |row: &[u8]| {
        row.iter()
            .rposition(|&code| code != SPACE)
            .map_or(0, |last| last + 1)
    };
    let height = cells
        .iter()
        .rposition(|row| used(row) > 0)
        .map_or(0, |last| last + 1);
    let row_line = |row: &[u8]| {
        format!(
            "{SCREEN_ROW}{}",
            line::write_text(&row[..used(row)], dialect)
        )
    };
    lines.extend(cells[..height].iter().map(|row| row_line(row)));
    lines
}

/// Each variable's bytes, under a comment that says what it is.
fn variable_lines(mut area: &[u8]) -> Vec<String> {
    let mut lines = Vec::new();
    for variable in variables::parse(area, 0) {
        let (bytes, rest) = area.split_at(variable.size.into());
        let summary = variable.to_string();
        let cut = summary
            .char_indices()
            .nth(64)
            .map(|(at, _)| format!("{}...", &summary[..at]));
        lines.push(format!("# {}", cut.unwrap_or(summary)));
        lines.extend(byte_lines("basic-vars", bytes));
        area = rest;
    }
    lines.extend(byte_lines("basic-vars", area));
    lines
}

/// The system variables that differ from a fresh build's. Most are scratch, which only machine
/// code or PEEK can see, so they are left out for a program that has neither.
fn system_lines(sections: &Sections, fresh: &[u8], lines: &[Line], tail: &[u8]) -> Vec<String> {
    let image = sections.image;
    let differs = |pointer| word(image, pointer) != word(fresh, pointer);
    let next_line = word(image, sysvars::NXTLIN);
    let d_file = word(fresh, sysvars::D_FILE);
    let has_stray_start = differs(sysvars::NXTLIN) && next_line != 0;
    let looks_inside = |codes: &[u8]| codes.contains(&token::USR) || codes.contains(&token::PEEK);
    let keeps_all = !tail.is_empty()
        || differs(sysvars::D_FILE)
        || differs(sysvars::VARS)
        || differs(sysvars::E_LINE)
        || has_stray_start && next_line < d_file
        || lines.iter().any(|line| looks_inside(line.bytes))
        || looks_inside(sections.variables);

    let setting = |variable: &SystemVariable| {
        let range =
            image::offset(variable.address)..image::offset(variable.address + variable.size);
        let bytes = &image[range.clone()];
        if bytes == &fresh[range] || !(keeps_all || NOTICEABLE.contains(&variable.address)) {
            return None;
        }
        let value = match *bytes {
            [byte] => byte.to_string(),
            [low, high] => match u16::from_le_bytes([low, high]) {
                address if address >= d_file && MOVING.contains(&variable.address) => {
                    format!("D_FILE+{}", address - d_file)
                }
                word => word.to_string(),
            },
            _ => byte_list(bytes),
        };
        Some(format!("#!system-vars:{}={value}", variable.name))
    };
    let saved = sysvars::ALL
        .iter()
        .filter(|variable| variable.address >= image::START);
    saved.filter_map(setting).collect()
}
