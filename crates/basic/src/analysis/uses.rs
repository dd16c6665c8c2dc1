//! Every place where a program names a variable, and what it does with it there.

use std::collections::HashMap;
use std::ops::Range;

use super::program::{Line, Program};
use crate::charset::{self, DOLLAR, NUMBER, OPEN_BRACKET, QUOTE, token};
use crate::syntax::NodeKind;
use crate::variables::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Read,
    /// LET, INPUT or DIM makes it.
    Set,
    /// LET or INPUT changes an element or a slice, which must be there already.
    SetPart,
    For,
    Next,
    /// In a line that is not ZX81 BASIC, or that machine code reads. Either may do anything with it.
    Unknown,
}

impl Role {
    pub(super) fn makes_it(self) -> bool {
        matches!(self, Self::Set | Self::For)
    }

    pub(super) fn may_make_it(self) -> bool {
        self.makes_it() || self == Self::Unknown
    }
}

pub(super) struct Use {
    pub line: usize,
    /// The bytes of the name.
    pub span: Range<usize>,
    /// An index among the names.
    pub variable: usize,
    pub role: Role,
}

#[derive(Default)]
pub(super) struct Uses {
    /// In the program's order.
    all: Vec<Use>,
    names: Vec<String>,
    indices: HashMap<String, usize>,
    /// Each variable that is saved with the program, and whether it is a loop's.
    pub saved: Vec<(usize, bool)>,
}

impl Uses {
    pub(super) fn of(program: &Program) -> Self {
        let mut uses = Self::default();
        for (index, line) in program.lines.iter().enumerate() {
            match line.tree {
                Some(_) => uses.add_tree(index, line),
                None => uses.add_words(index, &line.bytes),
            }
        }
        for variable in &program.saved {
            let is_array = matches!(variable.value, Value::NumberArray { .. });
            let index = uses.index(&[&*variable.name, if is_array { "()" } else { "" }].concat());
            let is_loop = matches!(variable.value, Value::Loop { .. });
            uses.saved.push((index, is_loop));
        }
        uses
    }

    pub(super) fn all(&self) -> &[Use] {
        &self.all
    }

    /// Each name, as [`NodeKind::Name`] has it.
    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn name(&self, variable: usize) -> &str {
        &self.names[variable]
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    fn index(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.indices.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    fn add(&mut self, line: usize, span: Range<usize>, name: &str, role: Role) {
        let variable = self.index(name);
        self.all.push(Use {
            line,
            span,
            variable,
            role,
        });
    }

    fn add_tree(&mut self, index: usize, line: &Line) {
        let target = line.action().and_then(|(keyword, action)| {
            let first = *action.children().first()?;
            let role = match keyword {
                token::LET | token::INPUT if *first.kind() == NodeKind::Subscript => Role::SetPart,
                token::LET | token::INPUT | token::DIM => Role::Set,
                token::FOR => Role::For,
                token::NEXT => Role::Next,
                _ => return None,
            };
            Some((first.span().start, role))
        });
        let handed_over = line.handed_to_machine_code().unwrap_or(usize::MAX);
        for node in line.nodes() {
            if let NodeKind::Name(name) = node.kind() {
                let role = match target {
                    Some((start, role)) if start == node.span().start => role,
                    _ if node.span().start >= handed_over => Role::Unknown,
                    _ => Role::Read,
                };
                self.add(index, node.span(), name, role);
            }
        }
    }

    fn add_words(&mut self, line: usize, bytes: &[u8]) {
        let run = |from: usize, test: fn(u8) -> bool| {
            from + (bytes[from..].iter()).take_while(|&&it| test(it)).count()
        };
        let mut at = 0;
        while let Some(&code) = bytes.get(at) {
            at = match code {
                NUMBER => at + 6,
                QUOTE => run(at + 1, |code| code != QUOTE) + 1,
                _ if charset::is_letter(code) => {
                    let end = run(at, charset::is_alphanumeric);
                    let suffix = match bytes.get(end) {
                        Some(&DOLLAR) => "$",
                        Some(&OPEN_BRACKET) => "()",
                        _ => "",
                    };
                    let name = charset::to_text(&bytes[at..end]) + suffix;
                    self.add(line, at..end, &name, Role::Unknown);
                    end
                }
                _ => at + 1,
            };
        }
    }
}
