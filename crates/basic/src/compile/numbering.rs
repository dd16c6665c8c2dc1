//! Line numbers: those written, those given to lines without one, and labels.

use super::escapes::Labels;
use crate::diagnostic::Findings;
use crate::import::rows::{Head, Row, is_surely_basic};
use crate::program::HIGHEST_STORED_LINE;
use crate::syntax::{Finding, slips};

/// The highest number that the editor takes.
pub(crate) const HIGHEST_TYPED_LINE: u16 = 9999;
/// Lines without numbers are numbered as zmakebas does it.
const FIRST_AUTOMATIC: u32 = 10;
const AUTOMATIC_STEP: u32 = 2;

pub(crate) struct Numbered<'a> {
    pub row: &'a Row,
    pub number: u16,
    /// Where the statement begins in the row.
    pub start: usize,
    is_automatic: bool,
}

/// Reports each line number that has a letter for a digit, and reads on as if it had the digit.
pub(crate) fn mend_slips(rows: &mut [Row], findings: &mut Findings) {
    for row in rows {
        if let Some(slip) = slips::in_line_number(row.text())
            && let Some(fix) = &slip.fix
            && let mended = [&fix.texts[0], &row.text()[fix.span.end..]].concat()
            && is_surely_basic(&mended)
        {
            findings.error(row.passage.locate(slip));
            row.passage.text = mended;
        }
    }
}

/// Numbers every row that has a statement, and finds the labels.
pub(crate) fn number<'a>(
    rows: &'a [Row],
    exact_numbering: bool,
    findings: &mut Findings,
) -> (Vec<Numbered<'a>>, Labels<'a>) {
    let highest = if exact_numbering {
        HIGHEST_STORED_LINE
    } else {
        HIGHEST_TYPED_LINE
    };
    let (mut lines, mut labels) = (Vec::<Numbered>::new(), Labels::new());
    let (mut next_automatic, mut step) = (FIRST_AUTOMATIC, AUTOMATIC_STEP);
    let mut waiting_labels = Vec::new();
    for row in rows {
        let head = Head::of(row.text());
        let written = head.line_number(row.text());
        waiting_labels.extend(head.label.clone().map(|name| (row, name)));
        let has_statement = head.end < row.text().len() || !row.is_checked();
        let number = written.unwrap_or(next_automatic);
        if let Some(digits) = head.step {
            step = row.text()[digits.clone()].parse().unwrap_or(u32::MAX);
            if step == 0 {
                let error = Finding::new(digits, "line numbers must go up by 1 or more");
                findings.error(row.passage.locate(error));
            }
        }
        next_automatic = number.saturating_add(if has_statement { step } else { 0 });
        if !has_statement {
            for name in &row.includes {
                findings.error(name.finding("a file can be included only in a REM, just below"));
            }
            continue;
        }
        if number > highest.into() {
            let error = Finding::new(
                head.number.unwrap_or(0..0),
                format!("line numbers go up to {highest}"),
            );
            findings.error(row.passage.locate(error));
        }
        let number = number.min(highest.into()) as u16;
        define(&mut labels, &mut waiting_labels, number, findings);
        lines.push(Numbered {
            row,
            number,
            start: head.end,
            is_automatic: written.is_none(),
        });
    }
    define(
        &mut labels,
        &mut waiting_labels,
        next_automatic.min(highest.into()) as u16,
        findings,
    );
    let is_unexpected = !rows.iter().any(Row::shows_automatic_numbers);
    check_automatic(&lines, is_unexpected, findings);
    (lines, labels)
}

/// The line that a number or a `@label` stands for.
pub(crate) fn line_of(text: &str, lines: &[Numbered], labels: &Labels) -> Result<u16, String> {
    let Some(name) = text.strip_prefix('@') else {
        return text.parse().map_err(|_| format!("{text} is no line"));
    };
    match labels.get(name) {
        Some(&number) if lines.iter().any(|line| line.number == number) => Ok(number),
        Some(_) => Err(format!("no line follows the label {text}")),
        None => Err(format!("there is no label {text}")),
    }
}

fn define<'a>(
    labels: &mut Labels<'a>,
    waiting: &mut Vec<(&'a Row, std::ops::Range<usize>)>,
    number: u16,
    findings: &mut Findings,
) {
    for (row, span) in waiting.drain(..) {
        let name = &row.text()[span.clone()];
        if labels.insert(name, number).is_some() {
            let message = format!("the label @{name} is defined twice");
            findings.error(row.passage.locate(Finding::new(span, message)));
        }
    }
}

/// Notes the numbers that were made up, and refuses any that would move or replace a line.
fn check_automatic(lines: &[Numbered], is_unexpected: bool, findings: &mut Findings) {
    if lines.iter().all(|line| line.is_automatic) {
        if let (Some(first), true) = (lines.first(), is_unexpected) {
            let message = "the lines have no numbers, so they were numbered 10, 12, 14 and so on";
            findings.note(first.row.passage.finding(message));
        }
        return;
    }
    for (index, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.is_automatic)
    {
        let passage = &line.row.passage;
        if let Some(next) = lines
            .get(index + 1)
            .filter(|next| next.number <= line.number)
        {
            let message = format!(
                "this has no line number, and none is free before {}",
                next.number
            );
            findings.error(passage.finding(message).with_help("give it a number"));
        } else if is_unexpected {
            findings.note(
                passage.finding(format!("this has no number, so it is line {}", line.number)),
            );
        }
    }
}
