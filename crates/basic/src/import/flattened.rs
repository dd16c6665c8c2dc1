//! Listings that a web page has flattened: `10 CLS 20 PRINT A 30 GOTO 10`.
//!
//! Outside strings and REM, no valid statement has a number and then a statement's keyword, so
//! that is where a line begins. Inside a REM it is a guess, and the numbers must rise.

use std::ops::Range;

use super::passage::Passage;
use super::place::Place;
use super::rows::{FENCES, Head, Row, is_blank, is_surely_basic, leading_statement};
use crate::diagnostic::Findings;
use crate::syntax::Finding;

/// Gives a flattened Markdown page's fences lines of their own again. None for other text.
pub(crate) fn restore_page(document: &Passage) -> Option<Passage> {
    let text = &document.text;
    if text.lines().any(is_surely_basic) {
        return None;
    }
    let is_one_line = !text.trim().contains('\n');
    let (mut page, mut was_flattened) = (Passage::default(), false);
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let mut from = start;
        let has_fence = FENCES.iter().any(|fence| line.contains(fence));
        if (is_one_line || has_fence) && !candidates(line).is_empty() {
            was_flattened = true;
            // Its heading would make a comment of the whole page.
            if line.trim_start().starts_with('#') && (has_fence || candidates(line).len() > 1) {
                from = end - line.trim_start().trim_start_matches('#').len();
            }
            for fence in fences(line) {
                for cut in [start + fence.start, start + fence.end] {
                    page.push_part(document, from..cut);
                    page.push("\n", document.source_offset(cut));
                    from = cut;
                }
            }
        }
        page.push_part(document, from..end);
    }
    was_flattened.then_some(page)
}

/// Each fence that begins or ends a word of a line, with the language that it names.
fn fences(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    line.split_inclusive(is_blank).filter_map(move |word| {
        let start = end;
        end += word.len();
        let word = word.trim_end_matches(is_blank);
        let fence = FENCES.into_iter().find(|fence| word.contains(fence))?;
        let (before, after) = word.split_once(fence)?;
        let after = after.trim_start_matches(['`', '~']);
        // A word with a fence at each end is code within a sentence.
        let is_fence = after.is_empty() || before.is_empty() && !after.contains(fence);
        let is_language = after.starts_with(char::is_alphabetic);
        let length = word.len() - if is_language { 0 } else { after.len() };
        is_fence.then_some(start + before.len()..start + length)
    })
}

/// Cuts off the title of a flattened listing, and an `a)` or `eg:` before any listing.
pub(crate) fn detach_titles(rows: Vec<Row>) -> Vec<Row> {
    let first_line = rows.iter().position(|row| is_surely_basic(row.text()));
    let first_number = first_line
        .map(|index| &rows[index])
        .filter(|row| !row.follows_blank)
        .and_then(|row| Head::of(row.text()).line_number(row.text()));
    let mut detached = Vec::with_capacity(rows.len());
    for (index, row) in rows.into_iter().enumerate() {
        let text = row.text();
        let start = match first_line {
            _ if row.is_directive() => None,
            None => match candidates(text)[..] {
                [(at, first), (_, second), ..] if first < second => Some(at),
                _ => None,
            },
            Some(first_line) if index + 1 == first_line => {
                candidates(text).first().and_then(|&(at, number)| {
                    let tag = text[..at].trim_end_matches(is_blank);
                    let is_tag = tag.ends_with([')', ':']) && !tag.contains(is_blank);
                    let is_basic = text[at..].chars().take(7).all(|it| !it.is_lowercase());
                    (is_tag && is_basic && Some(number) < first_number).then_some(at)
                })
            }
            Some(_) => None,
        };
        match start {
            Some(at) => detached.extend([row.part(0..at), row.part(at..text.len())]),
            None => detached.push(row),
        }
    }
    detached
}

/// `was_flattened` if the page round the rows showed that it was.
pub(crate) fn unflatten(rows: Vec<Row>, was_flattened: bool, findings: &mut Findings) -> Vec<Row> {
    let is_alone = rows.len() == 1 || was_flattened;
    let mut lines = Vec::with_capacity(rows.len());
    for row in rows {
        let starts = if row.is_checked() {
            line_starts(row.text(), is_alone)
        } else {
            Vec::new()
        };
        if starts.is_empty() {
            lines.push(row);
            continue;
        }
        let message = format!(
            "this was split into {} lines at its line numbers",
            starts.len() + 1
        );
        let help = "if it came from a web page, runs of spaces in its strings may have been lost";
        findings.note(row.passage.finding(message).with_help(help));
        let mut from = 0;
        for start in starts
            .iter()
            .map(|start| start.at)
            .chain([row.text().len()])
        {
            let end = from + row.text()[from..start].trim_end_matches(is_blank).len();
            lines.push(row.part(from..end));
            from = start;
        }
        for start in starts.iter().filter(|start| start.ends_remark) {
            let message = format!(
                "line {} was taken to begin here, and end the REM",
                start.number
            );
            findings.note(
                row.passage
                    .locate(Finding::new(start.at..start.at, message)),
            );
        }
    }
    lines
}

/// Whether this row would be split; `is_alone` if it is the whole listing.
pub(crate) fn would_split(text: &str, is_alone: bool) -> bool {
    !line_starts(text, is_alone).is_empty()
}

struct Start {
    at: usize,
    number: u32,
    ends_remark: bool,
}

/// Where the second and later lines begin. A REM may well quote a line, so a row that opens with
/// one is split only if it is the whole listing or has several more.
fn line_starts(text: &str, is_alone: bool) -> Vec<Start> {
    let Some(mut current) = Head::of(text).line_number(text) else {
        return Vec::new();
    };
    let candidates = candidates(text);
    let mut starts: Vec<Start> = Vec::new();
    let mut place = Place::default();
    let is_lower_case =
        |at: usize| text[at..][Head::of(&text[at..]).end..].starts_with(char::is_lowercase);
    let in_capitals = !is_lower_case(0);
    for (index, &(at, number)) in candidates.iter().enumerate() {
        place.advance(text, at);
        let next = candidates[index + 1..]
            .iter()
            .take(8)
            .map(|&(_, number)| number);
        let is_start = if place.in_remark {
            let rises = number > current
                && next
                    .filter(|&next| next > current)
                    .take(1)
                    .all(|next| next > number);
            rises && (is_alone || !starts.is_empty() || candidates.len() > 2)
        } else {
            // A note in the margin may say "at 100 print the score".
            !(place.in_string || in_capitals && is_lower_case(at))
        };
        if is_start {
            starts.push(Start {
                at,
                number,
                ends_remark: place.in_remark,
            });
            current = number;
            place = Place::line_start(at);
        }
    }
    starts
}

/// Each place where a space, a line number and a statement's keyword follow one another.
fn candidates(text: &str) -> Vec<(usize, u32)> {
    let after_blanks = text
        .match_indices(is_blank)
        .map(|(at, blank)| at + blank.len());
    let candidate = |at: usize| {
        let rest = &text[at..];
        let digits = rest.bytes().take(5).take_while(u8::is_ascii_digit).count();
        let number = rest[..digits].parse().ok().filter(|_| digits < 5)?;
        let statement = rest[digits..].trim_start_matches(is_blank);
        let (_, after) = leading_statement(statement)?;
        // `PLAYER 2 LETTERS` is a name, but `20LETA=1` is a line.
        let is_spaced = statement.len() < rest.len() - digits;
        (!is_spaced || !after.starts_with(char::is_alphabetic)).then_some((at, number))
    };
    after_blanks.filter_map(candidate).collect()
}
