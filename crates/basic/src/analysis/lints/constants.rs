//! Values that are known to be out of range, and conditions that are known to hold or to fail.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::Linter;
use crate::analysis::addresses::Access;
use crate::analysis::conditions::verdict;
use crate::analysis::program::Line;
use crate::analysis::rules::Rule;
use crate::analysis::uses::Role;
use crate::analysis::values::Value;
use crate::charset::token::*;
use crate::charset::{self, SLASH};
use crate::syntax::{Fix, Node, NodeKind};
use crate::sysvars;

/// What an operand is for, and the whole numbers that the machine takes there.
struct Limit {
    what: &'static str,
    range: RangeInclusive<i32>,
    ignores_sign: bool,
}

impl Limit {
    fn new(what: &'static str, range: RangeInclusive<i32>) -> Self {
        Self {
            what,
            range,
            ignores_sign: false,
        }
    }

    fn of_screen(what: &'static str, last: i32) -> Self {
        Self {
            ignores_sign: true,
            ..Self::new(what, 0..=last)
        }
    }

    fn refuses(&self, value: &Value) -> bool {
        let last = f64::from(*self.range.end());
        let first = if self.ignores_sign {
            -last
        } else {
            f64::from(*self.range.start())
        };
        !value.may_be_in(first..=last)
    }
}

/// For each array that only DIM makes, the largest that each of its sizes is ever made.
type Shapes<'a> = HashMap<&'a str, Option<Vec<f64>>>;

impl<'a> Linter<'a> {
    pub(super) fn constants(&mut self) {
        let facts = self.facts;
        let shapes = self.shapes();
        let frees_rows = |it: &Access| it.keyword == POKE && it.may_touch_word(sysvars::DF_SZ);
        let has_24_rows = facts.has_hidden_ways || facts.accesses.iter().any(frees_rows);
        for (index, line) in facts.program.lines.iter().enumerate() {
            let Some(tree) = line.tree.as_ref() else {
                continue;
            };
            if line.handed_to_machine_code().is_some() {
                continue;
            }
            for condition in tree.conditions() {
                self.condition(index, condition);
            }
            for statement in tree.statements() {
                facts.values.visit(statement, |node, values| {
                    self.operands(index, node, values, has_24_rows);
                    self.domain(index, node, values);
                    self.subscripts(index, line, node, values, &shapes);
                });
            }
        }
    }

    fn condition(&mut self, line: usize, condition: Node) {
        let Some(verdict) = verdict(condition) else {
            return;
        };
        let caveat = if verdict.may_round {
            ", but for rounding"
        } else {
            ""
        };
        let message = format!("this condition is always {}{caveat}", verdict.truth);
        let mut finding = self.finding(line, condition.span(), message);
        if let Some(quotient) = verdict.quotient {
            let inside = self.written(line, quotient.ungrouped().span());
            let meant = format!("INT ({inside})");
            finding.help = Some(format!(
                "division leaves a fraction; did you mean `{meant}`?"
            ));
            let span = self.map.lines[line].place(quotient.span());
            finding.fix = Some(Fix::new(span, meant, false));
        }
        self.report(Rule::ConstantCondition, line, finding);
    }

    fn operands(&mut self, line: usize, node: Node, values: &[Value], has_24_rows: bool) {
        use NodeKind::{Position, Statement, Unary};
        let word = |what| Limit::new(what, 0..=65535);
        let limits = match node.kind() {
            Position(AT) => vec![
                Limit::of_screen("AT's row", if has_24_rows { 23 } else { 21 }),
                Limit::of_screen("AT's column", 31),
            ],
            Statement(PLOT | UNPLOT) => vec![
                Limit::of_screen("a point's x", 63),
                Limit::of_screen("a point's y", 43),
            ],
            Position(TAB) => vec![Limit::new("TAB's column", 0..=255)],
            Unary(CHR) => vec![Limit::new("a character's code", 0..=255)],
            Unary(PEEK) => vec![word("an address")],
            Statement(POKE) => vec![word("an address"), Limit::new("a byte", -255..=255)],
            Statement(GOTO | GOSUB | RUN | LIST | LLIST) => vec![word("a line number")],
            Statement(PAUSE) => vec![word("a pause")],
            Statement(RAND) => vec![word("a seed")],
            _ => return,
        };
        for (index, (limit, value)) in limits.iter().zip(values).enumerate() {
            self.limit(line, node, index, limit, value);
        }
    }

    /// Reports the child at `index` if all that it can be is outside the limit.
    fn limit(&mut self, line: usize, parent: Node, index: usize, limit: &Limit, value: &Value) {
        if limit.refuses(value) {
            let (what, first, last) = (limit.what, limit.range.start(), limit.range.end());
            let this = match value.number() {
                Some(number) => format!("{number}"),
                None => "this".to_owned(),
            };
            let message = format!("{this} is out of range: {what} goes from {first} to {last}");
            let finding = self.finding(line, parent.children()[index].span(), message);
            self.report(Rule::OutOfRange, line, finding);
        }
    }

    /// What arithmetic and VAL have no answer for.
    fn domain(&mut self, line: usize, node: Node, values: &[Value]) {
        let Some((operand, value)) = node.last_child().zip(values.last()) else {
            return;
        };
        let (rule, message) = match (node.kind(), value.bounds()) {
            (NodeKind::Binary(SLASH), (0.0, 0.0)) => (Rule::OutOfRange, "this divides by zero"),
            (NodeKind::Unary(SQR), (_, ..0.0)) => {
                (Rule::OutOfRange, "SQR takes no negative number")
            }
            (NodeKind::Unary(LN), (_, ..=0.0)) => (Rule::OutOfRange, "LN needs a positive number"),
            (NodeKind::Unary(VAL), _) if matches!(operand.kind(), NodeKind::Text(_)) => {
                if operand.last_child().is_some() {
                    return;
                }
                (
                    Rule::InvalidVal,
                    "VAL needs a numeric expression, and this is not one",
                )
            }
            _ => return,
        };
        self.report(rule, line, self.finding(line, operand.span(), message));
    }

    fn shapes(&self) -> Shapes<'a> {
        let (program, uses) = (&self.facts.program, &self.facts.uses);
        let mut shapes = Shapes::new();
        let mut add = |name, sizes: Option<Vec<f64>>| {
            let widen = |known: &mut Option<Vec<f64>>| {
                let both = known.take().zip(sizes.clone());
                *known = (both.filter(|(one, other)| one.len() == other.len()))
                    .map(|(one, other)| one.iter().zip(other).map(|(a, b)| a.max(b)).collect());
            };
            shapes
                .entry(name)
                .and_modify(widen)
                .or_insert(sizes.clone());
        };
        for (variable, &(index, _)) in program.saved.iter().zip(&uses.saved) {
            let sizes = Vec::from_iter(variable.value.dimensions().iter().map(|&it| it.into()));
            add(uses.name(index), Some(sizes).filter(|it| !it.is_empty()));
        }
        for it in uses.all().iter().filter(|it| it.role.may_make_it()) {
            let array = match (it.role, program.lines[it.line].action()) {
                (Role::Set, Some((DIM, action))) => action.last_child(),
                _ => None,
            };
            let size = |&size: &Node| self.facts.values.get(size).bounds().1.round();
            let sizes = array.map(|array| array.children()[1..].iter().map(size).collect());
            add(uses.name(it.variable), sizes);
        }
        shapes
    }

    fn subscripts(
        &mut self,
        index: usize,
        line: &Line,
        node: Node,
        values: &[Value],
        shapes: &Shapes,
    ) {
        if *node.kind() != NodeKind::Subscript {
            return;
        }
        let is_dim = matches!(line.action(), Some((DIM, it)) if it.span().end == node.span().end);
        let children = node.children();
        let shape = match children[0].kind() {
            NodeKind::Name(name) if !is_dim => shapes.get(&**name).and_then(Option::as_ref),
            _ => None,
        };
        let what = if is_dim { "a size" } else { "this subscript" };
        for (at, value) in values.iter().enumerate().skip(1) {
            let size = shape.and_then(|sizes| sizes.get(at - 1).copied());
            let last = size.map_or(65535, |size| size.clamp(1.0, 65535.0) as i32);
            self.limit(index, node, at, &Limit::new(what, 1..=last), value);
        }
        // An array of characters may leave out the last, and gives a whole row.
        let is_string = line.bytes[children[0].span()].contains(&charset::DOLLAR);
        let given = children.len() - 1;
        if let Some(wanted) = shape.map(Vec::len)
            && given != wanted
            && !(is_string && given + 1 == wanted)
        {
            let message = format!("this has {given} subscripts, but its DIM has {wanted}");
            let message = message.replacen("has 1 subscripts", "has 1 subscript", 1);
            self.report(
                Rule::OutOfRange,
                index,
                self.finding(index, node.span(), message),
            );
        }
    }
}
