//! Variables that are used before they are set, or set and never used.

use std::collections::HashSet;

use fixedbitset::FixedBitSet;

use super::Linter;
use super::suggestions::Suggester;
use crate::analysis::facts::Facts;
use crate::analysis::flow::{self, Way};
use crate::analysis::rules::{Rule, Severity};
use crate::analysis::uses::{Role, Use};
use crate::charset::{SEMICOLON, token};
use crate::syntax::Finding;

/// A set of variables has two bits for each: that it is there, and that it is a loop's.
fn bit(variable: usize, is_loop: bool) -> usize {
    2 * variable + usize::from(is_loop)
}

/// The bits that a use sets.
fn made_by(it: &Use) -> impl Iterator<Item = usize> + use<> {
    let is_loop = matches!(it.role, Role::For | Role::Unknown);
    let is_there = it.role.may_make_it().then(|| bit(it.variable, false));
    is_there
        .into_iter()
        .chain(is_loop.then(|| bit(it.variable, true)))
}

/// For each node, the variables that some path to it has set.
fn set_on_entry(facts: &Facts, saved: &FixedBitSet) -> Vec<FixedBitSet> {
    let (flow, lines) = (&facts.flow, &facts.program.lines);
    let empty = vec![FixedBitSet::with_capacity(saved.len()); flow.edges.len()];
    let mut made = vec![Vec::new(); flow.edges.len()];
    for it in facts.uses.all() {
        made[it.line].extend(made_by(it));
    }

    // What may be set between each node and a RETURN, so that a GOSUB learns it of its own
    // subroutine, and nothing of that subroutine's other callers.
    let mut by_return = empty.clone();
    for (set, made) in by_return.iter_mut().zip(&made) {
        set.extend(made.iter().copied());
    }
    let mut back = flow::reversed(&flow.edges);
    flow.returning.zeroes().for_each(|node| back[node].clear());
    flow::propagate(
        &back,
        &mut by_return,
        flow.returning.ones().rev(),
        |_, _, _| {},
    );

    let mut sets = empty;
    for &entry in &flow.entries {
        sets[entry].union_with(saved);
    }
    flow::propagate(
        &flow.edges,
        &mut sets,
        flow.reached.ones(),
        |from, edge, set| {
            let clears =
                (lines.get(from)).is_some_and(|it| it.bytes.first() == Some(&token::CLEAR));
            if clears || edge.way == Way::Run {
                set.clear();
            }
            set.extend(made[from].iter().copied());
            if edge.way == Way::AfterCall {
                let calls = flow.edges[from].iter().filter(|it| it.way == Way::Call);
                calls.for_each(|call| set.union_with(&by_return[call.to]));
            }
        },
    );
    sets
}

/// A variable as a sentence names it.
fn described(name: &str) -> String {
    match name.strip_suffix("()") {
        Some(letter) => format!("the array {letter}"),
        None => name.to_owned(),
    }
}

impl Linter<'_> {
    pub(super) fn variables(&mut self) {
        let uses = &self.facts.uses;
        let mut saved = FixedBitSet::with_capacity(2 * uses.names().len());
        for &(variable, is_loop) in &uses.saved {
            saved.extend([bit(variable, false), bit(variable, is_loop)]);
        }
        let mut ever_set = saved.clone();
        ever_set.extend(uses.all().iter().flat_map(made_by));
        let suggester = Suggester::new(uses, |variable| ever_set.contains(bit(variable, false)));
        let sets = set_on_entry(self.facts, &saved);
        let mut first_setter = vec![None; saved.len()];
        for it in uses.all().iter().rev() {
            made_by(it).for_each(|bit| first_setter[bit] = Some(it.line));
        }

        let mut faults = Vec::new();
        let mut lines_with_fault = vec![0; saved.len()];
        let mut seen = HashSet::new();
        for it in uses.all().iter().filter(|it| !it.role.may_make_it()) {
            let needed = bit(it.variable, it.role == Role::Next);
            let is_reached = self.facts.flow.reached.contains(it.line);
            let set = if is_reached {
                &sets[it.line]
            } else {
                &ever_set
            };
            if !set.contains(needed) && seen.insert((it.line, needed)) {
                lines_with_fault[needed] += 1;
                faults.push((it, needed, set));
            }
        }
        for (it, needed, set) in faults {
            let is_set = |variable| set.contains(bit(variable, false));
            let suggest =
                |linter: &Self, finding| linter.with_suggestion(finding, it, &suggester, &is_set);
            match (it.role, ever_set.contains(needed)) {
                (Role::Next, has_for) => self.next_without_for(it, has_for),
                (_, true) => self.used_before_set(it, first_setter[needed], suggest),
                (_, false) => self.unset(it, lines_with_fault[needed], suggest),
            }
        }
        let mut mentions = vec![0; uses.names().len()];
        uses.all().iter().for_each(|it| mentions[it.variable] += 1);
        self.unread(&mentions, &suggester);
        for it in uses.all().iter().filter(|it| it.role == Role::Unknown) {
            if mentions[it.variable] == 1 && !saved.contains(bit(it.variable, false)) {
                self.lone_argument(it);
            }
        }
        self.for_without_next();
        self.digits_for_variables(&suggester);
    }

    fn unset(&mut self, it: &Use, lines: usize, suggest: impl Fn(&Self, Finding) -> Finding) {
        let name = self.facts.uses.name(it.variable);
        let (message, help) = match name.strip_suffix("()") {
            Some(letter) => (
                format!("no DIM makes the array {letter}"),
                format!("put DIM {letter}(size) before this line"),
            ),
            None => (
                format!("nothing sets {name}"),
                "give it a value first, with LET or INPUT".to_owned(),
            ),
        };
        let finding = self.finding(it.line, it.span.clone(), message);
        let finding = suggest(self, finding.with_help(help));
        // Machine code can make variables. A slip is seldom made twice.
        let is_certain = finding.fix.as_ref().is_some_and(|fix| fix.is_certain);
        let severity = match self.facts.has_hidden_ways && lines > 1 && !is_certain {
            true => Severity::Note,
            false => Severity::Warning,
        };
        self.report_as(severity, Rule::UnsetVariable, it.line, finding);
    }

    /// A name that is handed to a toolkit and is nowhere else. Its commands are names too: they
    /// come first, or before a `;`.
    fn lone_argument(&mut self, it: &Use) {
        let line = &self.facts.program.lines[it.line];
        let Some(start) = line.handed_to_machine_code() else {
            return;
        };
        let is_printed = matches!(line.keyword(), Some(token::PRINT | token::LPRINT));
        let is_first = !(line.nodes()).any(|node| {
            (start..it.span.start).contains(&node.span().start) && node.last_child().is_none()
        });
        if !is_printed || !is_first && line.bytes.get(it.span.end) != Some(&SEMICOLON) {
            let name = described(self.facts.uses.name(it.variable));
            let message = format!("nothing sets {name}, unless the machine code does");
            let finding = self.finding(it.line, it.span.clone(), message);
            self.report_as(Severity::Note, Rule::UnsetVariable, it.line, finding);
        }
    }

    fn used_before_set(
        &mut self,
        it: &Use,
        setter: Option<usize>,
        suggest: impl Fn(&Self, Finding) -> Finding,
    ) {
        let name = described(self.facts.uses.name(it.variable));
        let message = format!("no path sets {name} before this line");
        let help = match setter {
            Some(line) if line == it.line => "give it a first value before this line".to_owned(),
            Some(line) => format!("{} sets it, but not in time", self.name(line)),
            None => "it is saved with the program, but RUN or CLEAR has deleted it".to_owned(),
        };
        let mut finding = (self.finding(it.line, it.span.clone(), message)).with_help(help);
        if setter == Some(it.line) {
            finding = suggest(self, finding);
        }
        self.report_as(
            self.severity_of_paths(),
            Rule::UsedBeforeSet,
            it.line,
            finding,
        );
    }

    /// Machine code can jump to a line, and so make a path that the flow graph lacks.
    fn severity_of_paths(&self) -> Severity {
        match self.facts.has_hidden_ways {
            true => Severity::Note,
            false => Severity::Warning,
        }
    }

    fn next_without_for(&mut self, it: &Use, has_for: bool) {
        let name = self.facts.uses.name(it.variable);
        let (message, severity) = if has_for {
            let message = format!("no path runs a FOR {name} before this NEXT");
            (message, self.severity_of_paths())
        } else {
            (format!("NEXT {name} has no FOR {name}"), Severity::Warning)
        };
        let finding = self.finding(it.line, it.span.clone(), message);
        let finding = match self.open_loop(it.line).filter(|&open| open != name) {
            Some(open) => finding.suggest(vec![open.to_owned()], false),
            None => finding,
        };
        self.report_as(severity, Rule::NextWithoutFor, it.line, finding);
    }

    /// The variable of the nearest FOR above a line whose NEXT is not above it too.
    fn open_loop(&self, line: usize) -> Option<&str> {
        const MAX_LINES_BACK: usize = 200;
        let mut closed = HashSet::new();
        let above = self.facts.program.lines[..line].iter().rev();
        above.take(MAX_LINES_BACK).find_map(|line| {
            closed.extend(line.loop_variable(token::NEXT).map(|it| it.0));
            let (name, _) = line.loop_variable(token::FOR)?;
            (!closed.contains(name)).then_some(name)
        })
    }

    fn for_without_next(&mut self) {
        let uses = &self.facts.uses;
        let may_close = |it: &&Use| matches!(it.role, Role::Next | Role::Unknown);
        let closed: HashSet<_> = uses
            .all()
            .iter()
            .filter(may_close)
            .map(|it| it.variable)
            .collect();
        for it in uses.all() {
            if it.role == Role::For && !closed.contains(&it.variable) {
                let name = uses.name(it.variable);
                let message = format!("there is no NEXT {name}, so this loop never repeats");
                let finding = self.finding(it.line, it.span.clone(), message);
                self.report(Rule::ForWithoutNext, it.line, finding);
            }
        }
    }

    fn unread(&mut self, mentions: &[usize], suggester: &Suggester) {
        let uses = &self.facts.uses;
        let is_write = |it: &&Use| matches!(it.role, Role::Set | Role::SetPart);
        let others = uses.all().iter().filter(|it| !is_write(it));
        let mut done: HashSet<_> = others.map(|it| it.variable).collect();
        let read = done.clone();
        let in_formulas = self.facts.program.words_in_formulas();
        for it in uses.all().iter().filter(|it| done.insert(it.variable)) {
            let name = uses.name(it.variable);
            // INPUT into a variable that is never read is how a program waits for NEWLINE.
            let line = &self.facts.program.lines[it.line];
            let waits = line.keyword() == Some(token::INPUT);
            let near = suggester.misspellings(name, |variable| read.contains(&variable));
            // Machine code can read variables, but a name that is written only once is suspect.
            let is_lone = mentions[it.variable] == 1 && !line.calls(token::USR);
            let may_be_read =
                self.facts.has_hidden_ways && !is_lone || waits && name.ends_with('$');
            if in_formulas.contains_key(name.trim_end_matches(['$', '(', ')']))
                || may_be_read && near.is_empty()
            {
                continue;
            }
            let message = format!("no line reads {}", described(name));
            let mut finding = self.finding(it.line, it.span.clone(), message);
            let near = Vec::from_iter(near.into_iter().filter(|name| suggester.is_set(name)));
            if !near.is_empty() {
                finding = finding.suggest(near, false);
            }
            self.report(Rule::UnreadVariable, it.line, finding);
        }
    }
}
