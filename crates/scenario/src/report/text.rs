//! Outcomes for people.

use zeddy_basic::screen::COLUMNS;
use zeddy_session::screen_codes;

use super::seconds;
use crate::{Failure, Outcome, Summary, Verdict};

/// The word for a verdict.
pub fn label(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "PASS",
        Verdict::Skipped(_) => "SKIP",
        Verdict::Failed(_) => "FAIL",
        Verdict::Error(_) => "ERROR",
    }
}

/// What follows the label: the name, and the emulated time or the reason for a skip.
pub fn headline(outcome: &Outcome) -> String {
    match &outcome.verdict {
        Verdict::Skipped(reason) => format!("{} ({reason})", outcome.name),
        Verdict::Error(_) => outcome.name.clone(),
        _ => format!(
            "{} ({:.1} s emulated)",
            outcome.name,
            seconds(outcome.t_states)
        ),
    }
}

/// A failure in full, as lines. The first is in the form that editors can jump to.
pub fn explanation(file: &str, failure: &Failure) -> Vec<String> {
    let mut lines: Vec<_> = format!("{file}:{}: {}", failure.line, failure.message)
        .lines()
        .map(Into::into)
        .collect();
    if !failure.excerpt.is_empty() {
        lines.push(format!("{:>5} │ {}", failure.line, failure.excerpt));
    }
    if !failure.diff.is_empty() {
        lines.extend([String::new(), "- expected, + found".into()]);
        lines.extend(failure.diff.iter().cloned());
    }
    if let Some(situation) = &failure.situation {
        lines.extend([String::new(), format!("The program {situation}.")]);
    }
    lines.extend(failure.basic_line.iter().map(|(_, shown)| shown.clone()));
    if let Some(screen) = &failure.screen {
        let edge = "─".repeat(COLUMNS);
        lines.push(format!("   ┌{edge}┐"));
        for (number, row) in screen.iter().enumerate() {
            let cells = screen_codes(row).map_or(COLUMNS, |codes| codes.len());
            lines.push(format!(
                "{number:>3}│{row}{}│",
                " ".repeat(COLUMNS.saturating_sub(cells))
            ));
        }
        lines.push(format!("   └{edge}┘"));
    }
    lines.extend(
        failure
            .pictures
            .iter()
            .map(|path| format!("picture: {path}")),
    );
    lines.extend(
        failure
            .notes
            .iter()
            .flat_map(|note| note.lines())
            .map(Into::into),
    );
    lines
}

/// The closing lines: what was updated, what was covered, and the counts.
pub fn summary(summary: &Summary) -> Vec<String> {
    const MAX_MISSED_LISTED: usize = 20;
    let mut lines: Vec<_> = summary
        .updated
        .iter()
        .map(|name| format!("updated {name}"))
        .collect();
    lines.extend(
        summary
            .update_errors
            .iter()
            .map(|error| format!("not updated: {error}")),
    );
    for (name, total, missed) in summary.coverage.listings() {
        let mut line = format!("{name}: {} of {total} lines ran", total - missed.len());
        if !missed.is_empty() {
            let numbers: Vec<_> = missed
                .iter()
                .take(MAX_MISSED_LISTED)
                .map(|&number| summary.coverage.line_name(&name, number))
                .collect();
            let more = if missed.len() > numbers.len() {
                " ..."
            } else {
                ""
            };
            line += &format!("; never run: {}{more}", numbers.join(" "));
        }
        lines.push(line);
    }
    lines.extend(
        summary
            .coverage
            .notes
            .iter()
            .map(|note| format!("note: {note}")),
    );
    let others = [
        (summary.failed, "failed"),
        (summary.errors, "could not run"),
        (summary.skipped, "skipped"),
    ];
    let others = others.into_iter().filter(|(count, _)| *count > 0);
    let others: String = others
        .map(|(count, what)| format!(", {count} {what}"))
        .collect();
    lines.push(format!("{} passed{others}", summary.passed));
    lines
}
