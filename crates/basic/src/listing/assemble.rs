//! From the program's rows to its stored lines, and from those to an image.

use std::collections::{BTreeMap, HashSet};

use super::diagnostic::Findings;
use super::directives::{Directives, Setting};
use super::escapes::{self, Guess, Read};
use super::numbering::{self, Numbered};
use super::rows::{Row, Treatment, is_blank};
use super::{BuildOptions, Dialect};
use crate::charset::{self, NEWLINE};
use crate::image::{self, Parts};
use crate::program::Lines;
use crate::syntax::{self, Finding, Names, Statement};
use crate::{screen, sysvars, variables};

/// How the text is to be read.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub dialect: Dialect,
    /// Whether the dialect was detected, not stated.
    pub guessed: bool,
}

/// The source offset at which each line begins.
pub(super) type Origins = BTreeMap<u16, usize>;

struct Stored<'a> {
    number: u16,
    row: &'a Row,
    bytes: Vec<u8>,
}

/// The image, or None if there were errors.
pub(super) fn image(
    rows: &[Row],
    directives: &Directives,
    reading: Reading,
    options: &BuildOptions,
    findings: &mut Findings,
) -> Option<(Vec<u8>, Origins)> {
    let mut lines = stored_lines(rows, directives, reading, findings);
    if !directives.exact_numbering {
        lines = in_order(lines, findings);
    }
    let mut program = Vec::new();
    for line in &lines {
        program.extend(line.number.to_be_bytes());
        program.extend((line.bytes.len() as u16).to_le_bytes());
        program.extend(&line.bytes);
    }
    program.extend(&directives.program_tail);

    let cells = directives.screen(reading.dialect, findings);
    let collapsed = options.collapsed_screen || directives.collapsed_screen;
    let display_file = directives
        .display_bytes
        .clone()
        .unwrap_or_else(|| screen::display_file(&cells, collapsed));
    let mut parts = Parts {
        program: &program,
        display_file: &display_file,
        variables: &directives.variables,
        autostart: None,
        margin: directives.margin.unwrap_or(sysvars::MARGIN_60_HZ),
    };
    if parts.size() > image::MAX_SIZE {
        let (size, most) = (parts.size(), image::MAX_SIZE);
        findings.file_error(format!(
            "the program is too big: {size} bytes, where {most} fit in 48K"
        ));
    }
    if findings.has_errors() {
        return None;
    }
    parts.autostart = autostart_address(&program, directives, options, findings);

    let mut image = parts.assemble();
    apply_settings(&mut image, &parts, directives, options);
    // The smallest machine code programs end inside the system variables.
    let e_line = crate::word_at(&image::to_memory(&image), sysvars::E_LINE);
    if program.is_empty() && (sysvars::PRBUFF..=sysvars::PROGRAM).contains(&e_line) {
        image.truncate(image::offset(e_line));
    }
    let origins = lines
        .iter()
        .rev()
        .map(|line| (line.number, line.row.passage.source_offset(0)));
    Some((image, origins.collect()))
}

fn stored_lines<'a>(
    rows: &'a [Row],
    directives: &Directives,
    reading: Reading,
    findings: &mut Findings,
) -> Vec<Stored<'a>> {
    let (numbered, labels) = numbering::number(rows, directives.exact_numbering, findings);
    let padded = is_padded(rows);
    let read = |line: &Numbered| {
        let text = line.row.text();
        let text = if padded {
            &text[..text.trim_end_matches(is_blank).len().max(line.start)]
        } else {
            text
        };
        escapes::read_statement(text, line.start, reading.dialect, &labels)
    };

    // Each line is read twice, so that only one line's symbols are held at a time.
    let mut names = saved_names(&directives.variables);
    let mut size = 0;
    for line in &numbered {
        let symbols = read(line).symbols;
        size += symbols.len();
        if size > super::rows::MOST_PROGRAM_TEXT {
            findings.error(
                line.row
                    .passage
                    .finding("the program is too big for a ZX81 by here"),
            );
            return Vec::new();
        }
        names.learn(&symbols);
    }

    let mut guesses_noted = HashSet::new();
    let mut stored = Vec::new();
    for line in &numbered {
        let passage = &line.row.passage;
        let read = read(line);
        for (guess, span) in &read.guesses {
            if reading.guessed && guesses_noted.insert(*guess) {
                findings.note(passage.locate(guess_note(*guess, span.clone())));
            }
        }
        match statement(read, line.row.treatment, &names) {
            Ok(Statement { codes, notes }) => {
                notes
                    .into_iter()
                    .for_each(|note| findings.note(passage.locate(note)));
                stored.push(Stored {
                    number: line.number,
                    row: line.row,
                    bytes: codes,
                });
            }
            Err(errors) => errors
                .into_iter()
                .for_each(|e| findings.error(passage.locate(e))),
        }
    }
    stored
}

/// A line's bytes after its header.
pub(super) fn statement(
    read: Read,
    treatment: Treatment,
    names: &Names,
) -> Result<Statement, Vec<Finding>> {
    let mut errors = read.errors;
    if treatment != Treatment::Checked || !errors.is_empty() {
        errors.extend(
            read.symbols
                .iter()
                .filter_map(|s| syntax::foreign_character(s, true)),
        );
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let loose = || syntax::loose::tokenize(&read.symbols);
    let mut statement = match treatment {
        Treatment::Checked => syntax::tokenize(&read.symbols, names)?,
        Treatment::Unchecked => {
            let codes = syntax::loose::with_hidden_numbers(&loose()).map_err(|overflow| {
                let start = read.symbols.first().map_or(0, |first| first.span.start);
                vec![Finding::new(start..start, overflow.to_string())]
            })?;
            Statement {
                codes,
                notes: Vec::new(),
            }
        }
        Treatment::Raw => {
            return Ok(Statement {
                codes: loose(),
                notes: Vec::new(),
            });
        }
    };
    statement.codes.push(NEWLINE);
    Ok(statement)
}

/// The names of the variables saved with the program.
pub(super) fn saved_names(area: &[u8]) -> Names {
    let mut names = Names::default();
    for variable in variables::parse(area, 0) {
        if variable.value.as_number().is_some() {
            names.insert(&charset::from_screen_text(&variable.name).unwrap_or_default());
        }
    }
    names
}

/// Whether lines end in spaces where spaces mean nothing. Then those after a REM are not its own.
fn is_padded(rows: &[Row]) -> bool {
    rows.iter().any(|row| {
        row.text().ends_with(is_blank) && !row.text().to_ascii_uppercase().contains("REM")
    })
}

fn guess_note(guess: Guess, span: std::ops::Range<usize>) -> Finding {
    let note = |message| Finding::new(span, message);
    match guess {
        Guess::LowerCase => note("lower case in strings and REM was stored as capitals")
            .with_help("to store it as inverse, use --dialect zmakebas"),
        Guess::Tab => note("each tab in a string or REM was stored as one space"),
        Guess::Hash => note("`#` was stored as the pound sign, as ZXText2P does"),
        Guess::Typography => note("typographic signs were stored as the ZX81's nearest"),
    }
}

/// Sorts the lines as the editor would: a later line replaces one with the same number.
fn in_order<'a>(lines: Vec<Stored<'a>>, findings: &mut Findings) -> Vec<Stored<'a>> {
    let mut sorted = BTreeMap::new();
    let mut previous = 0;
    for line in lines {
        let (number, passage) = (line.number, &line.row.passage);
        if sorted.insert(number, line).is_some() {
            findings.note(passage.finding(format!("this replaces an earlier line {number}")));
        } else if number < previous {
            let message = format!("line {number} is out of order, and was moved to its place");
            findings.note(passage.finding(message));
        }
        previous = number;
    }
    sorted.into_values().collect()
}

fn autostart_address(
    program: &[u8],
    directives: &Directives,
    options: &BuildOptions,
    findings: &mut Findings,
) -> Option<u16> {
    let wanted = options
        .autostart
        .or(directives.autostart.map(|(number, _)| number))?;
    let exact = Lines::new(program).find(|line| line.number == wanted);
    let line = exact.or_else(|| Lines::new(program).find(|line| line.number > wanted));
    let message = format!("there is no line {wanted} to start at");
    match (
        line,
        directives.autostart.filter(|_| options.autostart.is_none()),
    ) {
        (Some(line), _) if line.number == wanted => {}
        (Some(line), _) => {
            findings.file_note(format!("{message}, so line {} is used", line.number))
        }
        (None, Some((_, directive))) => findings.error(directive.finding(message)),
        (None, None) => findings.file_error(message),
    }
    line.map(|line| line.address)
}

/// Writes the directives' system variables, and then the options that override them.
fn apply_settings(
    image: &mut [u8],
    parts: &Parts,
    directives: &Directives,
    options: &BuildOptions,
) {
    if let (Some(last), Some(byte)) = (image.last_mut(), directives.last_byte) {
        *last = byte;
    }
    let mut write = |address, bytes: &[u8]| {
        image[image::offset(address)..][..bytes.len()].copy_from_slice(bytes);
    };
    let d_file = sysvars::PROGRAM + parts.program.len() as u16;
    // The saved print position is an address in the screen as the listing has it.
    let is_reshaped = options.collapsed_screen
        && !directives.collapsed_screen
        && directives.display_bytes.is_none();
    for (variable, setting) in &directives.system_variables {
        if is_reshaped && matches!(variable.address, sysvars::DF_CC | sysvars::S_POSN) {
            continue;
        }
        match setting {
            Setting::Bytes(bytes) => write(variable.address, bytes),
            Setting::PastDisplayFile(offset) => {
                write(
                    variable.address,
                    &d_file.wrapping_add(*offset).to_le_bytes(),
                );
            }
        }
    }
    if let Some(margin) = options.margin {
        write(sysvars::MARGIN, &[margin]);
    }
    if let (Some(_), Some(address)) = (options.autostart, parts.autostart) {
        write(sysvars::NXTLIN, &address.to_le_bytes());
    }
}
