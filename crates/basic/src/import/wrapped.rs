//! Lines that were broken over several rows: at 32 columns, as the screen and the printer show
//! them, or at a place where no line can end.

use super::place::Place;
use super::rows::{Head, Row, is_blank, is_surely_basic, last_keyword, leading_statement};
use crate::charset::token;
use crate::compile::escapes;
use crate::diagnostic::Findings;
use crate::dialect::Dialect;
use crate::screen::COLUMNS;

/// LIST puts a line's number at the right of this many columns.
const NUMBER_COLUMNS: usize = 4;
/// No row of the screen takes more text than this, even as escapes.
const LONGEST_ROW_BYTES: usize = 8 * COLUMNS;

pub(crate) fn join(rows: Vec<Row>, findings: &mut Findings) -> Vec<Row> {
    // With labels, rows have no numbers anyway.
    if rows.iter().any(Row::shows_automatic_numbers) {
        return rows;
    }
    let screen = Screen::of(&rows);
    let mut joined = Vec::with_capacity(rows.len());
    let mut screen_joins = Vec::new();
    let mut rows = rows.into_iter().peekable();
    while let Some(mut line) = rows.next() {
        let number = Head::of(line.text()).line_number(line.text());
        let Some(number) = number.filter(|_| is_surely_basic(line.text())) else {
            joined.push(line);
            continue;
        };
        let mut gap = screen.and_then(|screen| screen.gap_after_first(&line));
        let mut place = Place::default();
        while let Some(next) = rows.peek() {
            place.advance(line.text(), line.text().len());
            if !could_continue(&line, number, &place, next) {
                break;
            }
            let rest = screen
                .zip(gap)
                .and_then(|(screen, gap)| screen.continuation(gap, &place, next));
            let spaces = if let Some((spaces, next_gap)) = rest {
                screen_joins.push(next.passage.part(0..0));
                gap = Some(next_gap);
                spaces
            } else if place.in_code() && is_unfinished(line.text()) {
                let message = "this was joined to the unfinished line above";
                findings.note(next.passage.finding(message));
                gap = None;
                usize::from(line.text().ends_with(char::is_alphabetic))
            } else {
                break;
            };
            let end = line.passage.source_offset(line.text().len());
            line.passage.push(&" ".repeat(spaces), end);
            line.passage.push_part(&next.passage, 0..next.text().len());
            rows.next();
        }
        joined.push(line);
    }
    if let [first, more @ ..] = &screen_joins[..] {
        let rows = match more.len() {
            0 => "this row was".to_owned(),
            count => format!("this row and {count} more were"),
        };
        let message = format!("{rows} joined to the line above, as LIST wraps at 32 columns");
        findings.note(first.finding(message));
    }
    joined
}

/// Whether `next` is neither a line of its own nor prose.
fn could_continue(line: &Row, number: u32, place: &Place, next: &Row) -> bool {
    let text = next.text();
    let head = Head::of(text);
    let body = &text[head.end..];
    let is_later = head.line_number(text) > Some(number);
    let is_line = if is_surely_basic(text) {
        is_later || !place.in_string
    } else if head.number.is_some() {
        // A mistyped line must stay one, but `10 THEN STOP` can end another.
        let word = body.split(is_blank).next().unwrap_or_default();
        is_later
            && !place.in_string
            && !word.is_empty()
            && text[..head.end].ends_with(is_blank)
            && token::from_spelling(word).is_none()
    } else {
        let is_statement = leading_statement(body)
            .is_some_and(|(_, rest)| !rest.starts_with(char::is_alphanumeric));
        is_statement && place.in_code() && last_keyword(line.text()) != Some(token::THEN)
    };
    let has_lower_case = |text: &str| text.chars().take(LONGEST_ROW_BYTES).any(char::is_lowercase);
    let is_prose = !place.in_string && has_lower_case(text) && !has_lower_case(line.text());
    let is_apart = next.follows_blank || next.fence != line.fence || text.starts_with("#!");
    !(is_line || is_prose || is_apart)
}

fn is_unfinished(text: &str) -> bool {
    use token::{AND, OR, STEP, THEN, TO};
    let text = text.trim_end_matches(is_blank);
    text.ends_with(['=', '<', '>', '+', '-', '*', '/', '('])
        || matches!(last_keyword(text), Some(AND | OR | STEP | THEN | TO))
}

/// How a listing whose lines all fit in 32 columns lies on the page.
#[derive(Clone, Copy)]
struct Screen {
    /// The indent of the screen's first column.
    margin: usize,
    /// Whether numbers took four columns when the lines were wrapped.
    padded_numbers: bool,
    /// Whether they still do. Then this is LIST's own work, which breaks at the edge and not
    /// between words, so a short row has only lost its spaces.
    is_as_listed: bool,
}

impl Screen {
    fn of(rows: &[Row]) -> Option<Self> {
        let is_line = |row: &Row| is_surely_basic(row.text());
        let lines = || rows.iter().filter(|row| is_line(row));
        let (first, last) = (
            rows.iter().position(is_line)?,
            rows.iter().rposition(is_line)?,
        );
        let is_as_listed = lines().all(|row| row.indent + digits(row) == NUMBER_COLUMNS);
        let indents = rows[first..rows.len().min(last + 2)].iter();
        let margin = indents.map(|row| row.indent).min()?;
        let screens = [true, false].map(|padded_numbers| Self {
            margin: if is_as_listed { 0 } else { margin },
            padded_numbers,
            is_as_listed,
        });
        screens
            .into_iter()
            .find(|screen| lines().all(|row| screen.gap_after_first(row).is_some()))
    }

    /// The columns left free by a line's first row, if it fits.
    fn gap_after_first(self, row: &Row) -> Option<usize> {
        let padding = NUMBER_COLUMNS.saturating_sub(digits(row));
        gap_after(if self.padded_numbers { padding } else { 0 }, row.text())
    }

    /// If `next` goes on from a row that left `gap`, the spaces between them and its own gap.
    fn continuation(self, gap: usize, place: &Place, next: &Row) -> Option<(usize, usize)> {
        let indent = next.indent.saturating_sub(self.margin);
        // An editor may have trimmed a space from the last column.
        let is_full = gap <= 1 || self.is_as_listed && place.in_string;
        is_full.then_some((gap + indent, gap_after(indent, next.text())?))
    }
}

fn digits(row: &Row) -> usize {
    Head::of(row.text()).number.map_or(0, |digits| digits.len())
}

/// The columns left free by text that begins at `column`, if it fits.
fn gap_after(column: usize, text: &str) -> Option<usize> {
    if text.len() > LONGEST_ROW_BYTES {
        return None;
    }
    // An escape takes one column of the screen, but a text tool would count its characters.
    if column + text.chars().count() == COLUMNS {
        return Some(0);
    }
    COLUMNS.checked_sub(column + escapes::read_text(text, Dialect::Zeddy).symbols.len())
}
