//! Telling the program's rows from the title, prose and page furniture round them.
//!
//! A row that might be BASIC gone wrong is kept, so that it is reported and not lost.

use std::collections::HashSet;

use super::rows::{Head, Row, Treatment, is_surely_basic, leading_statement};
use crate::charset::token;
use crate::compile::include;
use crate::diagnostic::Findings;
use crate::syntax::{self, Finding};

/// A longer run of skipped rows gets one note instead of one each.
const MAX_NOTED_SINGLY: usize = 8;

/// A row of no more characters than this was not wrapped, even between words.
const SHORTEST_WRAPPED: usize = 24;

enum Verdict {
    Program,
    Skip,
    /// Part of a line that was wrapped.
    Fragment,
}

pub(super) struct Kept {
    pub rows: Vec<Row>,
    pub directives: Vec<Row>,
    /// Where each of the other rows was in the source.
    pub skipped: Vec<usize>,
}

/// The program's rows and the directives. Every other row is noted.
pub(super) fn keep_program(rows: Vec<Row>, is_page: bool, findings: &mut Findings) -> Kept {
    let (rows, directives) = take_directives(rows, findings);
    let layout = Layout::of(&rows, is_page);
    let verdicts: Vec<_> = (0..rows.len())
        .map(|index| layout.judge(&rows, index))
        .collect();

    let (mut program, mut skipped) = (Vec::new(), Vec::new());
    let mut offsets = Vec::new();
    for (row, verdict) in rows.into_iter().zip(verdicts) {
        match verdict {
            Verdict::Skip => {
                offsets.push(row.source_offset());
                skipped.push(row);
            }
            Verdict::Program => {
                note_skipped(&std::mem::take(&mut skipped), findings);
                program.push(row);
            }
            Verdict::Fragment => findings.error(
                row.passage
                    .finding("this has no line number, and is not a statement")
                    .with_help(
                        "if it is the rest of the line above, join them or end that line with \\; \
                     if it is a comment, begin it with #",
                    ),
            ),
        }
    }
    note_skipped(&skipped, findings);
    Kept {
        rows: program,
        directives,
        skipped: offsets,
    }
}

fn take_directives(rows: Vec<Row>, findings: &mut Findings) -> (Vec<Row>, Vec<Row>) {
    let (mut others, mut directives) = (Vec::new(), Vec::new());
    let (mut treatment, mut includes) = (Treatment::Checked, Vec::new());
    for row in rows {
        let is_named = |special: &Treatment| special.directive() == Some(row.text().trim_end());
        if let Some(special) = [Treatment::Unchecked, Treatment::Raw]
            .into_iter()
            .find(is_named)
        {
            treatment = special;
        } else if let Some(name) = include::name_in(&row.passage) {
            includes.push(name);
        } else if row.is_directive() {
            directives.push(row);
        } else {
            others.push(Row {
                treatment: std::mem::replace(&mut treatment, Treatment::Checked),
                includes: std::mem::take(&mut includes),
                ..row
            });
        }
    }
    for name in includes {
        findings.error(name.finding("there is no REM below this to put the file in"));
    }
    (others, directives)
}

fn note_skipped(rows: &[Row], findings: &mut Findings) {
    let note = |row: &Row, more: &str| -> Finding {
        let shown = row.passage.excerpt();
        row.passage
            .finding(format!("skipped as not BASIC: `{shown}`{more}"))
    };
    if rows.len() > MAX_NOTED_SINGLY {
        findings.note(note(
            &rows[0],
            &format!(" and the next {} lines", rows.len() - 1),
        ));
    } else {
        rows.iter().for_each(|row| findings.note(note(row, "")));
    }
}

/// Where the program lies among the rows.
struct Layout {
    /// The Markdown code blocks that hold BASIC. If there are any, nothing else counts.
    fences: HashSet<usize>,
    /// The first and last rows that are surely the program's.
    extent: Option<(usize, usize)>,
    /// Whether the program is written without line numbers.
    unnumbered: bool,
}

impl Layout {
    fn of(rows: &[Row], is_page: bool) -> Self {
        let is_numbered = |row: &Row| Head::of(row.text()).number.is_some();
        let has_labels = rows.iter().any(Row::shows_automatic_numbers);
        let has_numbers = rows
            .iter()
            .any(|row| is_numbered(row) && is_sure(row, false));
        // A stray RUN or COPY does not make a listing of some other file.
        let is_mostly_basic = || {
            let is_statement = |row: &&Row| is_sure(row, true);
            let statements = || rows.iter().filter(is_statement);
            statements().count() * 2 >= rows.len() || statements().any(|row| row.fence.is_some())
        };
        let unnumbered = has_labels || !has_numbers && !is_page && is_mostly_basic();
        let sure = || {
            rows.iter()
                .enumerate()
                .filter(|(_, row)| is_sure(row, unnumbered))
        };
        let fences: HashSet<_> = sure().filter_map(|(_, row)| row.fence).collect();
        let mut inside = sure().filter(|(_, row)| fences.is_empty() || row.fence.is_some());
        let first = inside.next().map(|(index, _)| index);
        let extent = first.map(|first| (first, inside.next_back().map_or(first, |(last, _)| last)));
        Self {
            fences,
            extent,
            unnumbered,
        }
    }

    fn judge(&self, rows: &[Row], index: usize) -> Verdict {
        let row = &rows[index];
        if !self.fences.is_empty() && !row.fence.is_some_and(|fence| self.fences.contains(&fence)) {
            return Verdict::Skip;
        }
        let head = Head::of(row.text());
        let body = row.text()[head.end..].trim_end();
        let is_inside = self
            .extent
            .is_some_and(|(first, last)| (first..=last).contains(&index));
        let is_after = self.extent.is_some_and(|(_, last)| index == last + 1) && !row.follows_blank;
        let is_program = match head.line_number(row.text()) {
            _ if is_sure(row, self.unnumbered) => true,
            Some(_) if body.is_empty() && head.step.is_some() && self.unnumbered => true,
            Some(_) if body.is_empty() && could_be_tail(rows, index) => return Verdict::Fragment,
            Some(_)
                if body.is_empty()
                    || body.starts_with(['.', ',', ')']) && (!is_inside || is_mixed_case(body)) =>
            {
                false
            }
            Some(number) => is_inside || looks_like_code(body) || self.adjoins(rows, index, number),
            None if self.unnumbered => self.extent.is_some() && looks_like_code(body),
            // RUN under a listing tells the reader what to type next.
            None if is_after && matches!(&*body.to_ascii_uppercase(), "RUN" | "LIST") => false,
            None if !is_inside && !is_after => false,
            None if is_unnumbered_statement(body) => true,
            None if looks_like_code(body) || begins_with_keyword(body) => return Verdict::Fragment,
            None if could_be_tail(rows, index) || is_inside && could_be_damaged_code(body) => {
                return Verdict::Fragment;
            }
            None => false,
        };
        if is_program {
            Verdict::Program
        } else {
            Verdict::Skip
        }
    }

    /// Whether a numbered row outside the program could be its first or last line, mistyped.
    fn adjoins(&self, rows: &[Row], index: usize, number: u32) -> bool {
        let text = rows[index].text();
        let head = Head::of(text);
        let is_spaced = head
            .number
            .as_ref()
            .is_some_and(|digits| digits.end < head.end);
        let number_at = |at: usize| Head::of(rows[at].text()).line_number(rows[at].text());
        let in_sequence = match self.extent {
            Some((first, _)) if index < first => {
                !rows[index + 1].follows_blank && Some(number) < number_at(first)
            }
            Some((_, last)) => !rows[index].follows_blank && Some(number) > number_at(last),
            None => true,
        };
        in_sequence && is_spaced && (has_code_punctuation(text) || !is_mixed_case(text))
    }
}

fn is_sure(row: &Row, unnumbered: bool) -> bool {
    let text = row.text();
    let head = Head::of(text);
    let is_escaped = head.number.is_some() && text[head.end..].starts_with(['\\', '[']);
    !row.is_checked()
        || !row.includes.is_empty()
        || is_surely_basic(text)
        || is_escaped
        || unnumbered && is_unnumbered_statement(text)
}

/// Whether a row in capitals follows close on a line that may have been wrapped.
fn could_be_tail(rows: &[Row], index: usize) -> bool {
    let (row, above) = (&rows[index], rows[..index].last());
    let may_go_on = |text: &str| {
        is_surely_basic(text)
            && (text.chars().nth(SHORTEST_WRAPPED).is_some()
                || text.trim_end().ends_with([';', ',']))
    };
    above.is_some_and(|above| may_go_on(above.text()) && above.fence == row.fence)
        && !row.follows_blank
        && row.text().contains(char::is_alphanumeric)
        && !row.text().contains(char::is_lowercase)
}

fn is_unnumbered_statement(text: &str) -> bool {
    leading_statement(text).is_some_and(|(_, rest)| {
        let keyword = &text[..text.len() - rest.len()];
        let runs_on = rest.starts_with(char::is_alphabetic);
        // "Print this page" is prose, unless it has the signs of a statement.
        has_code_punctuation(rest) || !runs_on && !is_mixed_case(keyword)
    })
}

fn looks_like_code(text: &str) -> bool {
    let outside_strings = text.split('"').next().unwrap_or_default();
    let word = text
        .split(|c: char| !c.is_ascii_alphabetic())
        .next()
        .unwrap_or_default();
    let is_foreign = syntax::is_foreign_statement(&word.to_ascii_uppercase());
    !is_mixed_case(outside_strings) && (is_foreign || has_code_punctuation(text))
}

/// A weaker test, for rows in the midst of the program: a piece of an expression, or a statement
/// after a misread line number such as `l00`.
fn could_be_damaged_code(text: &str) -> bool {
    let is_statement = |word| token::from_spelling(word).is_some_and(token::is_statement);
    let mut words = text.split_whitespace().skip(1).take(2);
    let after_first = text
        .split_once(char::is_whitespace)
        .map_or(text, |(_, rest)| rest);
    !is_mixed_case(after_first)
        && (text.contains(['+', '(', ')', '<', '>', ',']) && !is_mixed_case(text)
            || words.any(is_statement) && text.contains(char::is_numeric))
}

fn has_code_punctuation(text: &str) -> bool {
    // A rule of equals signs is decoration.
    text.contains(['=', '"', ';', '$'])
        && text.contains(char::is_alphanumeric)
        && !text.contains("==")
}

fn begins_with_keyword(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    token::from_spelling(word).is_some_and(|code| code != token::POWER) && !is_mixed_case(text)
}

fn is_mixed_case(text: &str) -> bool {
    text.contains(char::is_lowercase) && text.contains(char::is_uppercase)
}
