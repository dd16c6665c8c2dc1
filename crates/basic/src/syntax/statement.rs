//! The grammar of statements.

use super::finding::{Finding, Statement};
use super::operators::Type;
use super::parser::{Parse, Parser};
use super::symbol::skip_spaces;
use super::{NodeKind, Tree};
use crate::charset::token::*;
use crate::charset::{self, CLOSE_BRACKET, COMMA, DOLLAR, EQUALS, OPEN_BRACKET, SEMICOLON, SPACE};

/// As much of a statement as could be read.
pub(super) struct Draft {
    pub statement: Statement,
    /// The errors that the parse went on after.
    pub errors: Vec<Finding>,
    pub stopped_by: Option<Finding>,
}

impl Parser<'_> {
    pub(super) fn into_statement(self) -> Result<Statement, Vec<Finding>> {
        let mut draft = self.into_draft();
        draft.errors.extend(draft.stopped_by);
        if draft.errors.is_empty() {
            Ok(draft.statement)
        } else {
            Err(draft.errors)
        }
    }

    pub(super) fn into_draft(mut self) -> Draft {
        Draft {
            stopped_by: self.statements().err(),
            errors: self.errors,
            statement: Statement {
                codes: self.codes,
                places: self.places,
                notes: self.notes,
            },
        }
    }

    pub(super) fn into_tree(mut self) -> Option<Tree> {
        self.statements().ok().map(|()| self.tree.finish())
    }

    /// Any number of `IF ... THEN`, and one other statement.
    fn statements(&mut self) -> Parse<()> {
        loop {
            self.peek();
            let start = self.at;
            let Some(keyword) = self.accept_keyword(is_statement) else {
                return Err(self.not_a_statement(start));
            };
            // `RUNS=1` is far more likely to lack its LET than to mean `RUN S=1`.
            if !matches!(keyword, LET | FOR | IF)
                && self.whole_keyword_at(start).is_none()
                && let Some(error) = self.missing_let(start)
            {
                match keyword {
                    REM => self
                        .notes
                        .push(self.error(start..self.at, "this was taken to be a REM")),
                    _ => return Err(error),
                }
            }
            self.open_node();
            self.operands(keyword)
                .map_err(|error| self.explain(keyword, start, error))?;
            self.close_node(NodeKind::Statement(keyword));
            // The editor lets the line end after THEN.
            if self.peek().is_none() {
                return Ok(());
            }
            if keyword != IF {
                return Err(self.explain(keyword, start, self.unexpected("the end of the line")));
            }
        }
    }

    fn operands(&mut self, keyword: u8) -> Parse<()> {
        match keyword {
            REM => self.remark(),
            PRINT | LPRINT => self.print_items()?,
            LET => {
                let target = self.target()?;
                self.expect(EQUALS)?;
                self.expression_of(target)?;
            }
            INPUT => {
                self.target()?;
            }
            IF => {
                self.number()?;
                self.expect(THEN)?;
            }
            FOR => {
                self.loop_variable()?;
                self.expect(EQUALS)?;
                self.number()?;
                self.expect(TO)?;
                self.number()?;
                if self.accept_keyword(|code| code == STEP).is_some() {
                    self.number()?;
                }
            }
            NEXT => self.loop_variable()?,
            DIM => {
                self.single_letter("an array's name")?;
                let first = self.codes.len() - 1;
                let suffix = if self.accept(DOLLAR) { "$" } else { "()" };
                self.name_leaf(first, suffix);
                self.tree.open_round_last();
                self.expect(OPEN_BRACKET)?;
                self.number()?;
                while self.accept(COMMA) {
                    self.number()?;
                }
                self.expect(CLOSE_BRACKET)?;
                self.close_node(NodeKind::Subscript);
            }
            POKE | PLOT | UNPLOT => self.two_numbers()?,
            GOTO | GOSUB | PAUSE => self.number()?,
            RUN | LIST | LLIST | RAND if self.peek().is_some() => self.number()?,
            LOAD | SAVE => self.expression_of(Type::String)?,
            _ => {}
        }
        Ok(())
    }

    fn remark(&mut self) {
        if self
            .symbols
            .get(self.at)
            .is_some_and(|symbol| symbol.is_plain(SPACE))
        {
            self.at += 1;
        }
        self.copy_text(self.symbols.len());
    }

    fn print_items(&mut self) -> Parse<()> {
        let is_separator = |code| code == SEMICOLON || code == COMMA;
        loop {
            while self.accept_if(is_separator) {}
            if self.peek().is_none() {
                return Ok(());
            }
            match self.print_position() {
                Some(keyword) => {
                    self.open_node();
                    if keyword == AT {
                        self.two_numbers()?;
                    } else {
                        self.number()?;
                    }
                    self.tree.close_after_last(NodeKind::Position(keyword));
                }
                None => {
                    self.expression()?;
                }
            }
            if !self.peek().is_none_or(is_separator) {
                return Err(self.unexpected("`;` or `,`"));
            }
        }
    }

    /// Stores AT or TAB, if one is next.
    fn print_position(&mut self) -> Option<u8> {
        let is_arctangent = super::symbol::keyword_at(self.symbols, self.at, |code| code == ATN)
            .is_some_and(|(_, end)| {
                !super::symbol::is_at(self.symbols, skip_spaces(self.symbols, end), |code| {
                    code == COMMA
                })
            });
        self.accept_keyword_or_leave_name(|code| code == TAB || code == AT && !is_arctangent)
    }

    fn number(&mut self) -> Parse<()> {
        self.expression_of(Type::Number)
    }

    fn two_numbers(&mut self) -> Parse<()> {
        self.number()?;
        self.expect(COMMA)?;
        self.number()
    }

    fn loop_variable(&mut self) -> Parse<()> {
        self.single_letter("a FOR loop's variable")?;
        self.name_leaf(self.codes.len() - 1, "");
        Ok(())
    }

    fn single_letter(&mut self, what: &str) -> Parse<()> {
        if !self.peek().is_some_and(charset::is_letter) {
            return Err(self.unexpected(what));
        }
        let end = self.word_end(self.at);
        if end > self.at + 1 {
            return Err(self.error(self.at..end, format!("{what} must be a single letter")));
        }
        self.copy();
        Ok(())
    }
}
