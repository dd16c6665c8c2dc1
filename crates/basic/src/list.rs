//! From an image to a listing that builds back into it.
//!
//! Each line is written as plainly as it can be and then read back. If that gives other bytes,
//! it is written again with more escapes, so exactness never rests on foreseeing every case.

mod extras;
mod line;

use crate::compile::compile;
use crate::compile::escapes;
use crate::compile::lines;
use crate::compile::numbering::HIGHEST_TYPED_LINE;
use crate::compile::options::BuildOptions;
use crate::compile::remark_code::Mentions;
use crate::dialect;
use crate::dialect::Dialect;
use crate::import::flattened;
use crate::program::{Line, Lines};
use crate::syntax::Names;
use crate::{image, sysvars, variables};
use extras::Sections;
use line::Style;

/// zmakebas refuses a longer line, in characters, even one that is continued.
const ZMAKEBAS_LONGEST_LINE: usize = 2040;

/// A listing of an image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub text: String,
    /// What the dialect's own tool will not read as zeddy does.
    pub notes: Vec<String>,
}

/// Why an image could not be listed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    #[error("this is not a ZX81 program: its E_LINE does not say where it ends")]
    NotAProgram,
    #[error("the program is cut off: it has {found} of its {expected} bytes")]
    CutOff { found: usize, expected: usize },
    #[error("zeddy reads the {0} dialect but does not write it; choose from {names}", names = Dialect::WRITTEN.map(Dialect::name).join(", "))]
    DialectNotWritten(Dialect),
}

/// Lists a .p image. [`build`](crate::listing::build) gives back its program, variables and screen.
pub fn list(image: &[u8], dialect: Dialect) -> Result<Listed, ListError> {
    if !Dialect::WRITTEN.contains(&dialect) {
        return Err(ListError::DialectNotWritten(dialect));
    }
    let mut image = saved_part(image)?.to_vec();
    // E_LINE is listed, so building drops what is added here.
    let is_all_system = image.len() <= image::SYSTEM_SIZE;
    if is_all_system {
        image.resize(image::SYSTEM_SIZE, 0);
        image.push(variables::END_MARKER);
    }
    let sections = Sections::of(&image);
    let mut listed = write(&sections, dialect, Style::Plain);
    // A line was checked with the names of the plain listing, which escapes might have changed.
    if !is_all_system && !builds_back(&listed.text, &sections) {
        listed = write(&sections, dialect, Style::Bytes);
    }
    if is_all_system {
        let remark = "# This tape ends inside the system variables, which hold all of its code.\n";
        listed.text.insert_str(0, remark);
    }
    Ok(listed)
}

/// The image without the bytes that follow E_LINE.
fn saved_part(image: &[u8]) -> Result<&[u8], ListError> {
    let e_line = image
        .get(image::offset(sysvars::E_LINE)..)
        .and_then(<[u8]>::first_chunk);
    let e_line = e_line
        .map(|&word| u16::from_le_bytes(word))
        .filter(|&end| end >= image::LOWEST_END);
    let expected = image::offset(e_line.ok_or(ListError::NotAProgram)?);
    image.get(..expected).ok_or(ListError::CutOff {
        found: image.len(),
        expected,
    })
}

fn builds_back(text: &str, sections: &Sections) -> bool {
    let built = compile(text.as_bytes(), &BuildOptions::default(), &|_| {
        Err(String::new())
    });
    let built = built.ok().and_then(|compiled| compiled.built);
    sections.image.len() > image::MAX_SIZE
        || built.is_some_and(|(image, _)| {
            image.get(image::SYSTEM_SIZE..) == sections.image.get(image::SYSTEM_SIZE..)
        })
}

fn write(sections: &Sections, dialect: Dialect, plainest: Style) -> Listed {
    let mut reader = Lines::new(sections.program);
    let lines: Vec<Line> = reader.by_ref().collect();
    let written = write_lines(&lines, sections, dialect, plainest);

    let mut text = String::new();
    let is_evident = dialect == Dialect::Zeddy
        && !lines.is_empty()
        && dialect::is_plainly_zeddy(written.iter().map(|(text, _)| text.as_str()))
        && written
            .iter()
            .all(|(text, _)| escapes::read_text(text, dialect).guesses.is_empty());
    if !is_evident {
        text += &format!("#!dialect={dialect}\n");
    }
    let is_typable = lines.is_sorted_by(|a, b| a.number < b.number)
        && lines
            .last()
            .is_none_or(|last| last.number <= HIGHEST_TYPED_LINE);
    if !is_typable {
        text += "#!exact-numbering\n";
    }
    for (line, style) in &written {
        if let Some(directive) = style.treatment().directive() {
            text.extend([directive, "\n"]);
        }
        text.extend([line, "\n"]);
    }
    let extras = extras::write(sections, &lines, reader.rest(), dialect);
    let notes = other_tools_notes(&lines, &written, &extras, dialect);
    Listed {
        text: text + &extras,
        notes,
    }
}

fn write_lines(
    lines: &[Line],
    sections: &Sections,
    dialect: Dialect,
    plainest: Style,
) -> Vec<(String, Style)> {
    let no_labels = escapes::Labels::new();
    let read = |text: &str| escapes::read_statement(text, 0, dialect, &no_labels);
    let mut names: Names = lines::saved_names(sections.variables);
    for line in lines {
        names.learn(&read(&line::write(line.bytes, dialect, Style::Plain)).symbols);
    }

    let mentions = Mentions::of(lines.iter().map(|line| line.bytes));
    let write_line = |line: &Line| {
        // Where a REM might be machine code, letters that spell a keyword would be read as one.
        let offset = usize::from(line.address.wrapping_sub(sysvars::PROGRAM));
        let plainest = if mentions.use_remark(offset, line.bytes) {
            plainest.max(Style::Guarded)
        } else {
            plainest
        };
        let numbered =
            |statement: &str| format!("{} {statement}", line.number).trim_end().to_owned();
        let exact = Style::ALL
            .into_iter()
            .filter(|&style| style >= plainest)
            .find_map(|style| {
                let statement = line::write(line.bytes, dialect, style);
                let stored = lines::statement(read(&statement), style.treatment(), &names).ok()?;
                let text = numbered(&statement);
                let is_split =
                    || style <= Style::Guarded && flattened::would_split(&text, lines.len() == 1);
                let is_exact = stored.codes == line.bytes && stored.notes.is_empty() && !is_split();
                is_exact.then_some((text, style))
            });
        exact.unwrap_or_else(|| {
            (
                numbered(&line::write(line.bytes, dialect, Style::Bytes)),
                Style::Bytes,
            )
        })
    };
    lines.iter().map(write_line).collect()
}

fn other_tools_notes(
    lines: &[Line],
    written: &[(String, Style)],
    extras: &str,
    dialect: Dialect,
) -> Vec<String> {
    if dialect == Dialect::Zeddy {
        return Vec::new();
    }
    let is_beyond_tool = |(text, style): &(String, Style)| {
        *style >= Style::Raw
            || dialect == Dialect::Zmakebas && text.len() > ZMAKEBAS_LONGEST_LINE
            || dialect == Dialect::Zxtext2p && line::is_beyond_zxtext2p(text)
    };
    let beyond = lines
        .iter()
        .zip(written)
        .filter(|(_, written)| is_beyond_tool(written));
    let numbers: Vec<String> = beyond.map(|(line, _)| line.number.to_string()).collect();

    let mut notes = Vec::new();
    if !numbers.is_empty() {
        notes.push(format!(
            "{dialect} itself cannot read line {} exactly; zeddy can",
            numbers.join(", ")
        ));
    }
    if extras.contains("#!basic-") {
        notes.push(format!(
            "{dialect} skips the #! lines that hold the autostart line and variables"
        ));
    }
    notes
}
