//! The grammar of expressions. Open brackets and waiting operators are kept on
//! a stack of our own, so that no depth of nesting can overflow the real one.

use std::ops::Range;

use super::NodeKind;
use super::literal::StringRole;
use super::operators::{Type, priority, result_type};
use super::parser::{Parse, Parser};
use super::symbol::{is_at, skip_spaces};
use super::words::is_constant;
use crate::charset::token::*;
use crate::charset::{
    self, CLOSE_BRACKET, COMMA, DOLLAR, MINUS, OPEN_BRACKET, PLUS, POINT, QUOTE, SPACE,
};

/// Something that waits for the operand now being read.
enum Pending {
    /// `left` is the type of a binary operator's first operand.
    Operator {
        code: u8,
        left: Option<Type>,
        symbols: Range<usize>,
    },
    /// `start` is where the item now being read inside it begins.
    Bracket { kind: Bracket, start: usize },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Group,
    NumberSubscripts,
    /// After a string variable, which may be an array.
    StringSubscripts,
    /// After any other string.
    Slice,
    /// After the TO in either of those.
    SliceEnd,
}

enum Next {
    Operand,
    /// An operator or a closing bracket, after a value of this type.
    Operator(Type),
    End(Type),
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parse<Type> {
        self.finish(&mut Vec::new(), Next::Operand, false)
    }

    pub(super) fn expression_of(&mut self, wanted: Type) -> Parse<()> {
        let start = self.at;
        let found = self.expression()?;
        self.require(wanted, found, start)
    }

    /// The variable, element or slice that LET or INPUT assigns to.
    pub(super) fn target(&mut self) -> Parse<Type> {
        if !self.peek().is_some_and(charset::is_letter) {
            return Err(self.unexpected("a variable"));
        }
        let in_name = |code| charset::is_alphanumeric(code) || code == SPACE;
        let end = (self.at..)
            .find(|&at| !is_at(self.symbols, at, in_name))
            .unwrap_or(self.at);
        let words = (self.at..end).filter(|&at| !self.is_boundary(at) && self.is_boundary(at - 1));
        if words.clone().nth(1).is_some()
            && words.clone().any(|at| self.whole_keyword_at(at).is_some())
        {
            self.note_one_name(self.at..end);
        }
        let mut stack = Vec::new();
        let next = self.variable(end, &mut stack)?;
        self.finish(&mut stack, next, true)
    }

    fn finish(&mut self, stack: &mut Vec<Pending>, mut next: Next, target: bool) -> Parse<Type> {
        loop {
            next = match next {
                Next::Operand => self.operand(stack)?,
                Next::Operator(Type::String) if self.accept(OPEN_BRACKET) => {
                    self.tree.open_round_last();
                    self.slice_item(Bracket::Slice, stack)
                }
                Next::Operator(value) if target && stack.is_empty() => return Ok(value),
                Next::Operator(value) => self.operator(value, stack)?,
                Next::End(value) => return Ok(value),
            }
        }
    }

    fn operand(&mut self, stack: &mut Vec<Pending>) -> Parse<Next> {
        let first = self.peek();
        let start = self.at;
        let keyword = self.accept_keyword_or_leave_name(|c| is_function(c) || is_constant(c));
        match keyword.or(first) {
            Some(code @ (RND | PI | INKEY)) => {
                self.tree.leaf(NodeKind::Nullary(code), self.last_place());
                Ok(Next::Operator(match code {
                    INKEY => Type::String,
                    _ => Type::Number,
                }))
            }
            Some(code) if keyword.is_some() || self.accept(MINUS) => {
                self.open_node();
                stack.push(Pending::Operator {
                    code,
                    left: None,
                    symbols: start..self.at,
                });
                Ok(Next::Operand)
            }
            Some(OPEN_BRACKET) => {
                self.copy();
                self.open_node();
                Ok(self.open(Bracket::Group, stack))
            }
            Some(QUOTE) => {
                self.string_literal(role_of_string(stack))?;
                Ok(Next::Operator(Type::String))
            }
            Some(code) if charset::is_digit(code) || code == POINT => {
                self.number_literal()?;
                Ok(Next::Operator(Type::Number))
            }
            Some(code) if charset::is_letter(code) => {
                let is_known = self.known_name_end(start).is_some();
                if !is_known && self.whole_keyword_at(start).is_some() {
                    return Err(self.unexpected("a number or a string"));
                }
                let end = self.name_end();
                if !is_known
                    && self.symbols[start..end]
                        .iter()
                        .any(|symbol| symbol.is_plain(SPACE))
                {
                    self.note_one_name(start..end);
                }
                self.variable(end, stack)
            }
            _ => Err(self.unexpected("a number or a string")),
        }
    }

    fn note_one_name(&mut self, name: Range<usize>) {
        let message = format!("{} was taken to be one name", self.text(name.clone()));
        self.notes.push(self.error(name, message));
    }

    /// A name that ends at `end`, with its `$` and its opening bracket if it has them.
    fn variable(&mut self, end: usize, stack: &mut Vec<Pending>) -> Parse<Next> {
        let (start, first) = (self.at, self.codes.len());
        let mut length = 0;
        while self.peek().is_some() && self.at < end {
            self.copy();
            length += 1;
        }
        if length > 1 && matches!(self.peek(), Some(DOLLAR | OPEN_BRACKET)) {
            return Err(self.long_name_error(start..self.at));
        }
        let is_string = self.accept(DOLLAR);
        let suffix = match self.peek() {
            _ if is_string => "$",
            Some(OPEN_BRACKET) => "()",
            _ => "",
        };
        self.name_leaf(first, suffix);
        let has_bracket = self.accept(OPEN_BRACKET);
        if has_bracket {
            self.tree.open_round_last();
        }
        Ok(match (is_string, has_bracket) {
            (true, true) => self.slice_item(Bracket::StringSubscripts, stack),
            (true, false) => Next::Operator(Type::String),
            (false, true) => self.open(Bracket::NumberSubscripts, stack),
            (false, false) => Next::Operator(Type::Number),
        })
    }

    /// Adds the node of the name that was stored from index `first`.
    pub(super) fn name_leaf(&mut self, first: usize, suffix: &str) {
        let codes = self.codes[first..].iter().copied();
        let letters = codes.filter(|&code| charset::is_alphanumeric(code));
        let mut name: String = letters.filter_map(charset::to_char).collect();
        name.push_str(suffix);
        self.leaf(NodeKind::Name(name), first);
    }

    fn open(&self, kind: Bracket, stack: &mut Vec<Pending>) -> Next {
        stack.push(Pending::Bracket {
            kind,
            start: self.at,
        });
        Next::Operand
    }

    /// The start of an item in a string's brackets, where either side of TO may be empty.
    fn slice_item(&mut self, mut kind: Bracket, stack: &mut Vec<Pending>) -> Next {
        if kind != Bracket::SliceEnd && self.accept_keyword_or_leave_name(|c| c == TO).is_some() {
            kind = Bracket::SliceEnd;
            self.open_node();
            let start = self.last_place().start;
            self.tree.leaf(NodeKind::Omitted, start..start);
        }
        let end = self.last_place().end;
        if self.accept(CLOSE_BRACKET) {
            if kind == Bracket::SliceEnd {
                self.tree.leaf(NodeKind::Omitted, end..end);
                self.tree.close_after_last(NodeKind::To);
            }
            self.close_node(NodeKind::Subscript);
            Next::Operator(Type::String)
        } else {
            self.open(kind, stack)
        }
    }

    fn operator(&mut self, value: Type, stack: &mut Vec<Pending>) -> Parse<Next> {
        let is_binary = |code| priority(code, true).is_some();
        let sign = self.peek();
        let start = self.at;
        let found = self
            .accept_keyword(is_binary)
            .or_else(|| sign.filter(|_| self.accept_if(is_binary)));
        let level = found.and_then(|code| priority(code, true)).unwrap_or(0);
        let value = self.reduce(value, level, stack)?;
        if let Some(code) = found {
            self.tree.open_round_last();
            stack.push(Pending::Operator {
                code,
                left: Some(value),
                symbols: start..self.at,
            });
            return Ok(Next::Operand);
        }
        match stack.pop() {
            Some(Pending::Bracket { kind, start }) => self.after_item(kind, start, value, stack),
            _ => Ok(Next::End(value)),
        }
    }

    /// Applies the waiting operators that bind at least as tightly as `level`.
    fn reduce(&mut self, mut value: Type, level: u8, stack: &mut Vec<Pending>) -> Parse<Type> {
        while let Some(Pending::Operator {
            code,
            left,
            symbols,
        }) = stack.last()
            && priority(*code, left.is_some()) >= Some(level)
        {
            value = result_type(*code, *left, value).map_err(|problem| {
                self.error(
                    symbols.clone(),
                    format!("`{}` {problem}", self.text(symbols.clone())),
                )
            })?;
            self.tree.close_after_last(match left {
                Some(_) => NodeKind::Binary(*code),
                None => NodeKind::Unary(*code),
            });
            stack.pop();
        }
        Ok(value)
    }

    fn after_item(
        &mut self,
        kind: Bracket,
        start: usize,
        value: Type,
        stack: &mut Vec<Pending>,
    ) -> Parse<Next> {
        use Bracket::*;
        if kind != Group {
            self.require(Type::Number, value, start)?;
        }
        Ok(match kind {
            NumberSubscripts if self.accept(COMMA) => self.open(kind, stack),
            StringSubscripts if self.accept(COMMA) => self.slice_item(kind, stack),
            StringSubscripts | Slice if self.accept_keyword(|code| code == TO).is_some() => {
                self.tree.open_round_last();
                self.slice_item(SliceEnd, stack)
            }
            _ => {
                self.expect(CLOSE_BRACKET)?;
                if kind == SliceEnd {
                    self.tree.close_after_last(NodeKind::To);
                }
                self.close_node(match kind {
                    Group => NodeKind::Group,
                    _ => NodeKind::Subscript,
                });
                Next::Operator(if matches!(kind, Group | NumberSubscripts) {
                    value
                } else {
                    Type::String
                })
            }
        })
    }

    /// Checks the type of the expression that was read from `start`.
    fn require(&self, wanted: Type, found: Type, start: usize) -> Parse<()> {
        if wanted == found {
            return Ok(());
        }
        let start = skip_spaces(self.symbols, start);
        let end = (start..self.at)
            .rfind(|&at| self.symbols[at].code != SPACE)
            .unwrap_or(start);
        let message = format!("expected {}, found {}", wanted.name(), found.name());
        Err(self
            .habit_at(self.at)
            .unwrap_or_else(|| self.error(start..end + 1, message)))
    }
}

/// What a string that is read now is for.
fn role_of_string(stack: &[Pending]) -> StringRole {
    let is_transparent = |pending: &&Pending| {
        matches!(
            pending,
            Pending::Bracket {
                kind: Bracket::Group,
                ..
            } | Pending::Operator { code: PLUS, .. }
        )
    };
    let mut nearest = stack.iter().rev().take(16).skip_while(is_transparent);
    let is_val = |pending| matches!(pending, Some(&Pending::Operator { code: VAL, .. }));
    if is_val(stack.last()) {
        StringRole::OperandOfVal
    } else if is_val(nearest.next()) {
        StringRole::JoinedForVal
    } else {
        StringRole::Text
    }
}
