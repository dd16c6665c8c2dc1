//! From the program's rows to its stored lines.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::binary_line;
use super::directives::Directives;
use super::escapes::{self, Guess, Labels, Read};
use super::formulas::{self, Flow};
use super::include::{Includer, ReadFile, Request};
use super::numbering::{self, Numbered};
use super::remark_code::{self, Mentions, Verdict};
use super::source_map::{SourceLine, SourceMap};
use crate::charset::{self, NEWLINE, token};
use crate::diagnostic::Findings;
use crate::dialect::Dialect;
use crate::import::margin;
use crate::import::place::Place;
use crate::import::rows::{Head, MAX_PROGRAM_TEXT, Row, Treatment, is_blank, last_keyword};
use crate::program::HEADER_SIZE;
use crate::syntax::{self, Finding, Names, Statement, slips};
use crate::variables;

/// How the text is to be read.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub dialect: Dialect,
    /// Whether the dialect was detected, not stated.
    pub guessed: bool,
    pub symbols: &'a BTreeMap<String, u16>,
    pub read_file: ReadFile<'a>,
}

struct Stored<'a> {
    number: u16,
    row: &'a Row,
    bytes: Vec<u8>,
    /// Where each byte is in the row.
    places: Vec<Range<usize>>,
    has_errors: bool,
    /// Where the statement is in the row, if the row alone gave all its bytes.
    statement: Option<Range<usize>>,
}

impl Stored<'_> {
    fn into_source_line(self) -> SourceLine {
        let passage = &self.row.passage;
        let head = Head::of(&passage.text);
        let number_end = head.step.or(head.number).map_or(0, |digits| digits.end);
        SourceLine {
            number: self.number,
            span: passage.source_span(0..passage.text.trim_end().len()),
            number_span: passage.source_span(0..number_end),
            bytes: self.bytes,
            places: Vec::from_iter(self.places.into_iter().map(|it| passage.source_span(it))),
            has_errors: self.has_errors,
        }
    }
}

/// The program's lines, with their places in the text.
pub(crate) fn store(
    rows: &[Row],
    directives: &Directives,
    reading: Reading,
    findings: &mut Findings,
) -> SourceMap {
    let (numbered, mut labels) = numbering::number(rows, directives.exact_numbering, findings);
    let autostart = directives.autostart.and_then(|(start, directive)| {
        let number = numbering::line_of(start, &numbered, &labels);
        let number = number.map_err(|problem| findings.error(directive.finding(problem)));
        Some((number.ok()?, directive.source_span(0..directive.text.len())))
    });
    for (name, &address) in reading.symbols {
        labels.entry(name).or_insert(address);
    }
    let mut storer = Storer {
        reading,
        labels,
        names: saved_names(&directives.variables),
        is_padded: is_padded(rows),
        guesses_noted: HashSet::new(),
        includer: Includer::new(reading.read_file),
        slip_budget: 1000,
        findings,
    };
    // Each line is read again later, so that only one line's symbols are held at a time.
    let mut size = 0;
    for line in &numbered {
        let symbols = storer.read(line.row.text(), line.start).symbols;
        size += symbols.len();
        if size > MAX_PROGRAM_TEXT {
            let message = "the program is too big for a ZX81 by here";
            storer.findings.error(line.row.passage.finding(message));
            return SourceMap::default();
        }
        storer.names.learn(&symbols);
    }
    let mut lines: Vec<_> = numbered.iter().map(|it| storer.store(it)).collect();
    let mut replaced = Vec::new();
    if !directives.exact_numbering {
        lines = in_order(lines, &mut replaced, storer.findings);
    }
    storer.add_binary_lines(&mut lines, directives);
    storer.read_formulas(&mut lines, &directives.variables);
    storer.read_machine_code(&mut lines);
    let label = |row: &Row| {
        let name = Head::of(row.text()).label?;
        let number = *storer.labels.get(&row.text()[name.clone()])?;
        Some((row.passage.source_span(name), number))
    };
    SourceMap {
        lines: lines.into_iter().map(Stored::into_source_line).collect(),
        replaced: replaced.into_iter().map(Stored::into_source_line).collect(),
        labels: rows.iter().filter_map(label).collect(),
        autostart,
        allowed: directives.allowed.clone(),
        variables: directives.variables.clone(),
    }
}

struct Storer<'a> {
    reading: Reading<'a>,
    labels: Labels<'a>,
    names: Names,
    is_padded: bool,
    guesses_noted: HashSet<Guess>,
    includer: Includer<'a>,
    /// How many more faulty lines are searched for slips, which costs many parses of each.
    slip_budget: usize,
    findings: &'a mut Findings,
}

impl Storer<'_> {
    fn read(&self, text: &str, start: usize) -> Read {
        escapes::read_statement(text, start, self.reading.dialect, &self.labels)
    }

    fn store<'r>(&mut self, line: &Numbered<'r>) -> Stored<'r> {
        let (row, passage) = (line.row, &line.row.passage);
        let end = self.statement_end(line);
        let read = self.read(&row.text()[..end], line.start);
        for (guess, span) in &read.guesses {
            if self.reading.guessed {
                self.note_once(*guess, row, span.clone());
            }
        }
        let (requests, is_remark) = (requests(row, &read), read.is_remark);
        let Statement {
            mut codes,
            places,
            notes,
        } = match statement(read, row.treatment, &self.names) {
            Ok(statement) => statement,
            Err(errors) => return self.store_faulty(line, end, errors),
        };
        for note in notes {
            self.findings.note(passage.locate(note));
        }
        if self.reading.guessed && !is_remark && spells_string_keyword(&codes) {
            self.note_once(Guess::SpeltKeyword, row, line.start..end);
        }
        for request in &requests {
            let result = if is_remark && row.treatment != Treatment::Raw {
                self.includer.insert(request, &mut codes)
            } else {
                let error = request.name.finding("a file can be included only in a REM");
                Err(error.with_help("put #!include just above a line such as `1 REM`"))
            };
            match result {
                Ok(note) => self.findings.note(note),
                Err(error) => self.findings.error(error),
            }
        }
        Stored {
            number: line.number,
            row,
            bytes: codes,
            places,
            has_errors: false,
            statement: requests.is_empty().then_some(line.start..end),
        }
    }

    /// Reports a line's errors, as slips where they are that, and guesses at what it was to be.
    fn store_faulty<'r>(
        &mut self,
        line: &Numbered<'r>,
        end: usize,
        mut errors: Vec<Finding>,
    ) -> Stored<'r> {
        let row = line.row;
        let read = self.read(&row.text()[..end], line.start);
        let mut meant = None;
        if row.is_checked() && read.errors.is_empty() && self.slip_budget > 0 {
            self.slip_budget -= 1;
            slips::Diagnosis { errors, meant } =
                slips::diagnose(row.text(), &read.symbols, &self.names);
        }
        for error in errors {
            self.findings.error(row.passage.locate(error));
        }
        let (bytes, places) = meant.map_or_else(
            || {
                let symbols = syntax::loose::with_keywords(&read.symbols).into_iter();
                symbols.map(|it| (it.code, it.span)).unzip()
            },
            |meant| (meant.codes, meant.places),
        );
        Stored {
            number: line.number,
            row,
            bytes,
            places,
            has_errors: true,
            statement: None,
        }
    }

    /// Where a row's statement ends, before any note in the margin or padding.
    fn statement_end(&mut self, line: &Numbered) -> usize {
        let (row, text) = (line.row, line.row.text());
        let is_valid =
            |text: &str| statement(self.read(text, 0), row.treatment, &self.names).is_ok();
        if row.treatment != Treatment::Raw
            && let Some((end, note)) = margin::find(&text[line.start..], &self.names, is_valid)
        {
            let note = row.passage.part(line.start + note..text.len());
            let message = format!("skipped as a note in the margin: `{}`", note.excerpt());
            self.findings.note(note.finding(message));
            return line.start + end;
        }
        if !self.is_padded && row.includes.is_empty() {
            return text.len();
        }
        let end = text.trim_end_matches(is_blank).len().max(line.start);
        if self.is_padded && has_spare_spaces(text) && is_remark(text) {
            self.note_once(Guess::Padding, row, end..text.len());
        }
        end
    }

    fn note_once(&mut self, guess: Guess, row: &Row, span: Range<usize>) {
        if self.guesses_noted.insert(guess) {
            self.findings.note(row.passage.locate(guess.note(span)));
        }
    }

    /// Such a line replaces no other, since programs hide code in several lines with one number.
    fn add_binary_lines<'r>(&mut self, lines: &mut Vec<Stored<'r>>, directives: &Directives<'r>) {
        for &row in &directives.binary_lines {
            match binary_line::decode(row) {
                Ok((number, bytes)) => lines.push(Stored {
                    number,
                    row,
                    bytes,
                    places: Vec::new(),
                    has_errors: false,
                    statement: None,
                }),
                Err(error) => self.findings.error(error),
            }
        }
        let rank = |line: &Stored| {
            if directives.exact_numbering {
                0
            } else {
                line.number
            }
        };
        lines.sort_by_key(|line| (rank(line), line.row.source_offset()));
    }

    /// Looks again at each string that can reach VAL through a variable.
    fn read_formulas(&mut self, lines: &mut [Stored], saved_variables: &[u8]) {
        let flow = Flow::of(lines.iter().map(|line| &line.bytes[..]), saved_variables);
        for literals in flow.literals().chunk_by(|a, b| a.line == b.line) {
            let line = &mut lines[literals[0].line];
            let (Some(statement), passage) = (line.statement.clone(), &line.row.passage) else {
                continue;
            };
            let symbols = self
                .read(&passage.text[..statement.end], statement.start)
                .symbols;
            for literal in literals {
                let quoted = literal.span.start - 1..=literal.span.end;
                let Some([open, .., close]) = line.places.get(quoted) else {
                    continue;
                };
                let place = open.end..close.start;
                let index = |at| symbols.partition_point(|symbol| symbol.span.start < at);
                let text = &symbols[index(place.start)..index(place.end)];
                let Some(tokenized) = flow.tokenized(text, &self.names) else {
                    continue;
                };
                let is_sure = !literal.is_sliced && !formulas::splits_a_word(text, &tokenized);
                self.findings
                    .note(passage.locate(formulas::note(place, is_sure)));
                if is_sure {
                    line.bytes
                        .splice(literal.span.clone(), tokenized.iter().map(|it| it.code));
                    line.places.splice(
                        literal.span.clone(),
                        tokenized.into_iter().map(|it| it.span),
                    );
                }
            }
        }
    }

    /// Looks again at each REM whose bytes the program uses.
    fn read_machine_code(&mut self, lines: &mut [Stored]) {
        let mentions = Mentions::of(lines.iter().map(|line| &line.bytes[..]));
        let mut offset = 0;
        for line in lines {
            let is_used = line.row.is_checked() && mentions.use_remark(offset, &line.bytes);
            if let Some(statement) = line.statement.clone().filter(|_| is_used) {
                let passage = &line.row.passage;
                let symbols = self
                    .read(&passage.text[..statement.end], statement.start)
                    .symbols;
                // All but REM and NEWLINE were copied from the last of the symbols.
                let text = &symbols[symbols.len() - (line.bytes.len() - 2)..];
                match remark_code::judge(text, &mentions, self.reading.dialect) {
                    Verdict::Plain => {}
                    Verdict::Letters(note) => self.findings.note(passage.locate(note)),
                    Verdict::Unknowable(error) => self.findings.error(passage.locate(error)),
                    Verdict::Tokens(codes, note) => {
                        line.bytes = [&[token::REM], &codes[..], &[NEWLINE]].concat();
                        line.places.truncate(1);
                        self.findings.note(passage.locate(note));
                    }
                }
            }
            offset += HEADER_SIZE + line.bytes.len();
        }
    }
}

/// Whether codes have `STR$ ` or `CHR$ ` in letters. Other keywords are too like English to show
/// that the tool which wrote a listing spelt its tokens out.
fn spells_string_keyword(codes: &[u8]) -> bool {
    let mut words = codes
        .windows("CHR$ ".len())
        .filter(|word| word[3] == charset::DOLLAR);
    words.any(|word| matches!(&*charset::to_text(word), "STR$ " | "CHR$ "))
}

/// The files that a line asks for, in the order of their places in it.
fn requests(row: &Row, read: &Read) -> Vec<Request> {
    let in_brackets = read.includes.iter().map(|(symbols_before, name)| Request {
        name: row.passage.part(name.clone()),
        codes_after: read.symbols.len() - symbols_before,
    });
    let in_directives = row.includes.iter().map(|name| Request {
        name: name.clone(),
        codes_after: 0,
    });
    in_brackets.chain(in_directives).collect()
}

/// A line's bytes after its header.
pub(crate) fn statement(
    read: Read,
    treatment: Treatment,
    names: &Names,
) -> Result<Statement, Vec<Finding>> {
    let foreign = || {
        read.symbols
            .iter()
            .filter_map(|it| syntax::foreign_character(it, true))
    };
    let mut errors = read.errors;
    if treatment != Treatment::Checked || !errors.is_empty() {
        errors.extend(foreign());
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let loose = || syntax::loose::tokenize(&read.symbols);
    let without_notes = |codes| Statement {
        codes,
        places: Vec::new(),
        notes: Vec::new(),
    };
    let mut statement = match treatment {
        Treatment::Checked => syntax::tokenize(&read.symbols, names)?,
        Treatment::Unchecked => {
            let codes = syntax::loose::with_hidden_numbers(&loose()).map_err(|overflow| {
                let start = read.symbols.first().map_or(0, |first| first.span.start);
                vec![Finding::new(start..start, overflow.to_string())]
            })?;
            without_notes(codes)
        }
        Treatment::Raw => return Ok(without_notes(loose())),
    };
    statement.codes.push(NEWLINE);
    Ok(statement)
}

/// The names of the variables saved with the program.
pub(crate) fn saved_names(area: &[u8]) -> Names {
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
    rows.iter()
        .any(|row| has_spare_spaces(row.text()) && !is_remark(row.text()))
}

/// Whether text ends in blanks, other than the one space that LIST prints after a keyword.
fn has_spare_spaces(text: &str) -> bool {
    let spaces = text.chars().rev().take_while(|&it| is_blank(it)).count();
    // p2txt prints one after INKEY$ too.
    let is_spaced = |code| token::has_space_after(code) || code == token::INKEY;
    spaces > usize::from(last_keyword(text).is_some_and(is_spaced))
}

fn is_remark(text: &str) -> bool {
    let mut place = Place::default();
    place.advance(text, text.len());
    place.in_remark
}

/// Sorts the lines as the editor would: a later line replaces one with the same number.
fn in_order<'a>(
    lines: Vec<Stored<'a>>,
    replaced: &mut Vec<Stored<'a>>,
    findings: &mut Findings,
) -> Vec<Stored<'a>> {
    let mut sorted = BTreeMap::new();
    let mut previous = 0;
    for line in lines {
        let (number, passage) = (line.number, &line.row.passage);
        if let Some(earlier) = sorted.insert(number, line) {
            replaced.push(earlier);
            findings.note(passage.finding(format!("this replaces an earlier line {number}")));
        } else if number < previous {
            let message = format!("line {number} is out of order, and was moved to its place");
            findings.note(passage.finding(message));
        }
        previous = number;
    }
    sorted.into_values().collect()
}
