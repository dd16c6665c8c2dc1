//! Lines that are missing, repeated or out of reach, and RETURN with no GOSUB.

use std::collections::VecDeque;

use super::{Lint, Linter};
use crate::analysis::flow::{self, Way};
use crate::analysis::rules::Rule;
use crate::analysis::values::constant;
use crate::charset::token::{self, GOSUB, GOTO, RETURN, RUN, USR};
use crate::compile::source_map::SourceLine;
use crate::listing::LineName;
use crate::syntax::{Finding, spelling};

impl Linter<'_> {
    pub(super) fn jumps(&mut self) {
        self.missing_lines();
        self.returns_without_gosub();
        self.duplicate_lines();
        if !self.facts.has_hidden_ways {
            self.unreachable();
        }
    }

    fn missing_lines(&mut self) {
        let program = &self.facts.program;
        for (index, line) in program.lines.iter().enumerate() {
            let Some((keyword @ (GOTO | GOSUB | RUN), operand)) = line.line_operand() else {
                continue;
            };
            let Some(number) = constant(operand).word().filter(|&number| number > 0) else {
                continue;
            };
            let landing = program.lines.get(program.landing(number));
            let missing = format!("there is no line {number}");
            let finding = match landing.map(|line| line.number) {
                Some(next) if next == number => continue,
                Some(next) => {
                    let keyword = token::spelling(keyword).unwrap_or_default();
                    let name = self.names.name(next);
                    let message = format!("{missing}, so this {keyword} goes to {name}");
                    let finding = self.finding(index, operand.span(), message);
                    finding.suggest(vec![next.to_string()], false)
                }
                None => {
                    let message = format!("{missing} and none after it, so this ends the program");
                    self.finding(index, operand.span(), message)
                }
            };
            self.report(Rule::MissingLine, index, finding);
        }
    }

    fn unreachable(&mut self) {
        let (lines, reached) = (&self.facts.program.lines, &self.facts.flow.reached);
        let indices = Vec::from_iter(0..lines.len());
        for run in indices.chunk_by(|&a, &b| reached[a] == reached[b]) {
            let mut dead = run
                .iter()
                .filter(|&&at| !reached[at] && !lines[at].is_remark());
            let Some(&first) = dead.next() else {
                continue;
            };
            let last = dead.next_back().copied().unwrap_or(first);
            let mut ends = vec![self.name(first), self.name(last)];
            ends.dedup();
            let message = format!("nothing reaches {}", LineName::join(&ends, " to "));
            let finding = Finding::new(self.map.lines[first].span.clone(), message);
            self.report(Rule::Unreachable, first, finding);
        }
    }

    fn returns_without_gosub(&mut self) {
        let (lines, flow) = (&self.facts.program.lines, &self.facts.flow);
        let calls = flow.edges.iter().flatten().filter(|it| it.way == Way::Call);
        let called = flow::walk(&flow.edges, calls.map(|it| it.to), |_| true);

        // A program that is saved with its variables is started by a GOTO, to we know not where.
        let program = &self.facts.program;
        let start =
            (program.autostart.is_some() || program.saved.is_empty()).then(|| flow.entries[0]);
        // The main program is what can be reached by sure steps, and with no GOSUB waiting.
        let mut came_from = vec![None; flow.edges.len()];
        let mut waiting = VecDeque::from_iter(start.map(|start| (start, start)));
        while let Some((from, at)) = waiting.pop_front() {
            let Some(line) = lines.get(at).filter(|_| came_from[at].is_none()) else {
                continue;
            };
            came_from[at] = Some(from);
            // Machine code need not come back.
            if line.tree.is_some() && !line.calls(USR) {
                let is_sure = |way| !matches!(way, Way::Call | Way::Computed | Way::Loop);
                let edges = flow.edges[at].iter().filter(|edge| is_sure(edge.way));
                waiting.extend(edges.map(|edge| (at, edge.to)));
            }
        }

        for (at, line) in lines.iter().enumerate() {
            // In a subroutine that the main program shares, an IF may tell the two apart.
            let may_be_guarded = line.is_conditional() && called[at];
            let Some((RETURN, action)) = line.action() else {
                continue;
            };
            if came_from[at].is_none() || may_be_guarded {
                continue;
            }
            let path = std::iter::successors(Some(at), |&at| came_from[at].filter(|&it| it != at));
            let help = match path
                .take(MAX_PATH)
                .find(|&at| !called[at])
                .filter(|_| called[at])
            {
                Some(last) => format!(
                    "the main program runs on from {} into the subroutine; end it with STOP",
                    self.name(last)
                ),
                None => "call these lines with GOSUB, not GOTO, or end them with STOP".to_owned(),
            };
            let message = "this RETURN can be reached with no GOSUB";
            let finding = self.finding(at, action.span(), message).with_help(help);
            self.report(Rule::ReturnWithoutGosub, at, finding);
        }
    }

    fn duplicate_lines(&mut self) {
        let mut written: Vec<_> = self.map.lines.iter().chain(&self.map.replaced).collect();
        written.sort_by_key(|line| line.span.start);
        let position =
            |line: &SourceLine| written.partition_point(|it| it.span.start < line.span.start);
        for earlier in &self.map.replaced {
            let later = &self.map.lines[self.facts.program.landing(earlier.number)];
            let message = format!(
                "there are two lines numbered {}, and only the later is kept",
                later.number
            );
            // The slip is in whichever of the two is out of its place.
            let meant = [later, earlier].into_iter().find_map(|line| {
                let at = position(line);
                let before = at.checked_sub(1).map_or(0, |it| written[it].number);
                let after = written
                    .get(at + 1)
                    .map_or(before.saturating_add(100), |it| it.number);
                Some((line, number_meant(line.number, before, after)?))
            });
            let finding = match meant {
                Some((line, number)) => Finding::new(line.number_span.clone(), message)
                    .suggest(vec![number.to_string()], false),
                None => Finding::new(later.number_span.clone(), message)
                    .with_help("give one another number, or delete it"),
            };
            self.lints.push(Lint::new(Rule::DuplicateLine, finding));
        }
    }
}

/// How far back along a path is searched for where it left the main program.
const MAX_PATH: usize = 1000;

/// A number between its neighbours' that is one digit out from the one written, and roundest.
fn number_meant(written: u16, before: u16, after: u16) -> Option<u16> {
    const MAX_GAP: usize = 1000;
    let digits = written.to_string();
    let between = (before + 1..after)
        .take(MAX_GAP)
        .filter(|_| !(before..=after).contains(&written));
    let near = between.filter(|number| spelling::is_one_out(&number.to_string(), &digits));
    near.min_by_key(|number| number % 10 != 0)
}
